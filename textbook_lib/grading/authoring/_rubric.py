"""What an author writes beside a solution notebook. docs/writing-exercises.md is the guide."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any, TypeVar, overload

import numpy as np

from ..cases import Comparison, Kind
from ._public_names import public_names

VERSION = 1
_Function = TypeVar("_Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class CaseMaker:
    title: str
    points: float
    count: int
    draw: Callable[[np.random.Generator], tuple[Any, ...]]


@dataclass(frozen=True)
class KnownMistake:
    title: str
    hint: str
    reread: str
    variants: list[Callable[..., Any]]


@dataclass(frozen=True)
class WorkedCase:
    arguments: tuple[Any, ...]
    steps: Callable[..., Iterable[tuple[str, Any]]]


@dataclass(frozen=True)
class WrittenRubric:
    points: float
    good_answer: list[str]


@dataclass(kw_only=True)
class Automatic:
    """What every question has that the grader marks."""

    name: str
    reread: str
    comparison: Comparison
    mistakes: list[KnownMistake] = field(default_factory=list)
    idea: str = ""
    plan: list[str] = field(default_factory=list)

    def hints(self, idea: str, plan: Iterable[str] = ()) -> None:
        """Give the first two steps of `check.hint`: the idea, and a plan as a list of sentences."""
        [self.idea], self.plan = _sentences([idea], "idea"), _sentences(plan, "plan")


@dataclass(kw_only=True)
class VariableRubric(Automatic):
    """A question that is answered in a variable. `Rubric.number` and `Rubric.choice` make it."""

    kind: Kind
    points: float
    options: list[str] = field(default_factory=list)

    def mistake(self, title: str, hint: str, *values: Any, reread: str = "") -> None:
        """Give the hint to an answer that has one of these values."""
        if not values:
            raise ValueError(f"Give the wrong value of the mistake {title!r}, after its hint.")
        variants: list[Callable[..., Any]] = [partial(lambda x: x, value) for value in values]
        words = " ".join(hint.split())
        self.mistakes.append(KnownMistake(title, words, reread or self.reread, variants))


@dataclass(kw_only=True)
class QuestionRubric(Automatic):
    """The cases and known mistakes of one function. `Rubric.question` makes it."""

    off_limits: list[str]
    groups: list[CaseMaker] = field(default_factory=list)
    acceptable: Callable[..., Any] | None = None
    tester: Callable[..., Any] | None = None
    worked_case: WorkedCase | None = None

    def test(self, tester: _Function) -> _Function:
        """Decorate a function that judges a result, in place of a comparison with the solution's.

        It takes the result and then the case's arguments, and uses `assert` with a message.
        """
        self.tester = tester
        return tester

    def worked(self, *arguments: Any) -> Callable[[_Function], _Function]:
        """Decorate a function that works through the case with these arguments, for `check.hint`.

        It yields a label and a value for each step. The last value must be the right result.
        """
        if any(map(callable, arguments)):
            raise TypeError("Give a small case's arguments, as in @question.worked([1, 2], 0.5).")

        def add(steps: _Function) -> _Function:
            self.worked_case = WorkedCase(arguments, steps)
            return steps

        return add

    def cases(
        self, title: str, *, points: float, count: int = 6
    ) -> Callable[[_Function], _Function]:
        """Decorate a function that takes a random generator and returns a tuple of arguments.

        It is called `count` times. An answer earns the points if it is right on all of those.
        """
        if not points > 0 or count < 2:
            raise ValueError(f"Give the group {title!r} points above 0 and a count of 2 or more.")

        def add(draw: _Function) -> _Function:
            self.groups.append(CaseMaker(title, points, count, draw))
            return draw

        return add

    def mistake(
        self, title: str, hint: str, *, reread: str = "", **keywords: Iterable[Any]
    ) -> Callable[[_Function], _Function]:
        """Decorate a wrong implementation. An answer with the same outcomes gets the hint.

        A keyword such as `limit=[10, 20]` lists values for a parameter that the function has
        after the question's own. Each value, or combination of values, is a variant.
        """
        if any(mistake.title == title for mistake in self.mistakes):
            raise ValueError(f"{self.name} has the mistake {title!r} twice. Use @….variant.")

        def add(wrong: _Function) -> _Function:
            words, variants = " ".join(hint.split()), _variants(title, wrong, keywords)
            self.mistakes.append(KnownMistake(title, words, reread or self.reread, variants))
            return wrong

        return add

    @overload
    def variant(self, wrong: _Function, /) -> _Function: ...
    @overload
    def variant(self, /, **keywords: Iterable[Any]) -> Callable[[_Function], _Function]: ...

    def variant(self, function: Any = None, /, **keywords: Iterable[Any]) -> Any:
        """Decorate another way to make the mistake above, which deserves the same hint.

        Write `@question.variant`, or `@question.variant(limit=[10, 20])` as for `mistake`.
        """
        if not self.mistakes:
            raise ValueError(f"A variant of {self.name} must follow a mistake.")

        def add(wrong: _Function) -> _Function:
            mistake = self.mistakes[-1]
            mistake.variants.extend(_variants(mistake.title, wrong, keywords))
            return wrong

        return add if function is None else add(function)

    def accept(self, acceptable: _Function) -> _Function:
        """Decorate a function that takes a case's arguments and returns all that is right.

        Use it where several results are. It returns `OneOf` or `Partition`, or a list with those.
        """
        self.acceptable = acceptable
        return acceptable


class Rubric:
    """The questions of one set. `version` is that of the rubric format, which is 1."""

    def __init__(self, *, version: int) -> None:
        if version != VERSION:
            raise ValueError(
                f"This textbook-lib reads rubrics of version {VERSION}, not {version!r}. Update it."
            )
        self.automatic: list[QuestionRubric | VariableRubric] = []
        self.written_questions: dict[str, WrittenRubric] = {}

    @property
    def questions(self) -> list[QuestionRubric]:
        """The functions."""
        return [each for each in self.automatic if isinstance(each, QuestionRubric)]

    def question(
        self,
        name: str,
        *,
        reread: str = "",
        off_limits: Iterable[Any] = (),
        relative: float = 1e-6,
        absolute: float = 1e-9,
        any_order: bool = False,
        ignore_zeros: bool = False,
    ) -> QuestionRubric:
        """Add the function called `name`.

        The result has the decorators `cases`, `mistake`, `variant`, `accept`, `test` and `worked`.

        Args:
            reread: Where its hints point: "07_smoothing#add-alpha" for a section, or any words.
            off_limits: Ready-made functions, methods or classes that do the question's job.
            relative: A number is right within this share of its size, or within `absolute`.
            absolute: Set it to 0 if the results can be tiny, as likelihoods are.
            any_order: The order of the result's items does not matter.
            ignore_zeros: In a dict, a key whose value is 0 is the same as no key.
        """
        self._check_name(name)
        if relative < 1e-10:
            raise ValueError(f"relative is {relative}. Choose 1e-10 or more: 12 digits are stored.")
        comparison = Comparison(relative, absolute, any_order, ignore_zeros)
        bans = [ban for each in off_limits for ban in public_names(each)]
        question = QuestionRubric(
            name=name, reread=reread, comparison=comparison, off_limits=list(dict.fromkeys(bans))
        )
        self.automatic.append(question)
        return question

    def number(
        self, name: str, *, points: float, within: float, reread: str = ""
    ) -> VariableRubric:
        """Add the variable called `name`, which must be `within` so much of the solution's."""
        if not 0 <= within < np.inf:
            raise ValueError(f"within is {within}. Give a distance, such as 0.001, or 0.")
        comparison = Comparison(absolute=within * (1 + 1e-9), relative=1e-10)  # for rounding error
        return self._variable(name, "number", points, reread, comparison, [])

    def choice(
        self,
        name: str,
        options: Iterable[str],
        *,
        points: float,
        several: bool = False,
        reread: str = "",
    ) -> VariableRubric:
        """Add the variable called `name`: one of the options or, with `several`, a list of them."""
        listed = _sentences(options, "options")
        if not 2 <= len(listed) == len({each.strip("()").casefold() for each in listed}):
            raise ValueError(f"Give {name} two or more options that differ in more than case.")
        kind: Kind = "choices" if several else "choice"
        return self._variable(name, kind, points, reread, Comparison(), listed)

    def _variable(
        self,
        name: str,
        kind: Kind,
        points: float,
        reread: str,
        comparison: Comparison,
        options: list[str],
    ) -> VariableRubric:
        self._check_name(name)
        if not points > 0:
            raise ValueError(f"Give {name} points above 0.")
        variable = VariableRubric(
            name=name,
            reread=reread,
            comparison=comparison,
            kind=kind,
            points=points,
            options=options,
        )
        self.automatic.append(variable)
        return variable

    def written(self, name: str, *, points: float, good_answer: Iterable[str] = ()) -> None:
        """Add the written question whose answer cell starts with `**Your answer (name):**`.

        `good_answer` lists the points that one makes. Students see them with `check.written`.
        """
        self._check_name(name)
        if not points > 0:
            raise ValueError(f"Give {name} points above 0.")
        self.written_questions[name] = WrittenRubric(points, _sentences(good_answer, "good_answer"))

    def _check_name(self, name: str) -> None:
        taken = [*(each.name for each in self.automatic), *self.written_questions]
        if not name.isidentifier() or name in taken:
            raise ValueError(f"{name!r} cannot name a question. Use a Python name, and only once.")
        if name == "check":
            raise ValueError("The notebook's own check() has that name. Choose another.")


def _sentences(texts: Iterable[str], what: str) -> list[str]:
    listed = [] if isinstance(texts, str) else list(texts)
    if isinstance(texts, str) or not all(isinstance(each, str) for each in listed):
        raise TypeError(f"Give {what} as {'a string' if what == 'idea' else 'a list of strings'}.")
    return [" ".join(each.split()) for each in listed]


def _variants(
    title: str, wrong: Callable[..., Any], keywords: Mapping[str, Iterable[Any]]
) -> list[Callable[..., Any]]:
    """Return `wrong` with each combination of the keywords' values. The last varies fastest."""
    if not callable(wrong):
        raise TypeError(
            f"A variant of {title!r} is {wrong!r}, which is no function. A variant shares its "
            "mistake's title and hint, and takes only keywords, such as limit=[10, 20]."
        )
    if not keywords:
        return [wrong]
    _check_parameters(title, wrong, keywords)
    for name, values in keywords.items():
        if isinstance(values, str | Mapping) or not np.iterable(values):
            raise TypeError(f"The mistake {title!r} needs a list of values: write {name}=[…].")
    combinations = list(product(*keywords.values()))
    if not combinations:
        raise ValueError(f"The mistake {title!r} has an empty list. Give each keyword a value.")
    return [partial(wrong, **dict(zip(keywords, each, strict=True))) for each in combinations]


def _check_parameters(title: str, wrong: Callable[..., Any], names: Collection[str]) -> None:
    signature = inspect.signature(wrong)
    for name in names:
        try:
            signature.bind_partial(**{name: None})
        except TypeError:
            raise TypeError(
                f"The mistake {title!r} lists values for {name}, but its function takes "
                f"{signature}. Correct the keyword, or add it as the last parameter."
            ) from None
    # Cases are passed by position, so they cannot reach a parameter behind a keyword.
    for each in inspect.signature(partial(wrong, **dict.fromkeys(names))).parameters.values():
        if each.kind is each.KEYWORD_ONLY and each.default is each.empty:
            raise TypeError(
                f"In the mistake {title!r}, nothing gives {each.name} a value. Put the question's "
                "own parameters first, and list values for each of the others."
            )
