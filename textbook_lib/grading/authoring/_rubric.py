"""What an author writes beside a solution notebook. docs/writing-exercises.md is the guide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from ..cases import Comparison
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


@dataclass
class QuestionRubric:
    """The cases and known mistakes of one function. `Rubric.question` makes it."""

    name: str
    reread: str
    comparison: Comparison
    off_limits: list[str]
    groups: list[CaseMaker] = field(default_factory=list)
    mistakes: list[KnownMistake] = field(default_factory=list)
    acceptable: Callable[..., Any] | None = None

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
        self, title: str, hint: str, *, reread: str = ""
    ) -> Callable[[_Function], _Function]:
        """Decorate a wrong implementation. An answer with the same outcomes gets the hint."""
        if any(mistake.title == title for mistake in self.mistakes):
            raise ValueError(f"{self.name} has the mistake {title!r} twice. Use @….variant.")

        def add(wrong: _Function) -> _Function:
            words = " ".join(hint.split())
            self.mistakes.append(KnownMistake(title, words, reread or self.reread, [wrong]))
            return wrong

        return add

    def variant(self, wrong: _Function) -> _Function:
        """Decorate another way to make the mistake above, which deserves the same hint."""
        if not self.mistakes:
            raise ValueError(f"A variant of {self.name} must follow a mistake.")
        self.mistakes[-1].variants.append(wrong)
        return wrong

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
        self.questions: list[QuestionRubric] = []
        self.written_points: dict[str, float] = {}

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

        The result has the decorators `cases`, `mistake`, `variant` and `accept`.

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
        question = QuestionRubric(name, reread, comparison, list(dict.fromkeys(bans)))
        self.questions.append(question)
        return question

    def written(self, name: str, *, points: float) -> None:
        """Add the written question whose answer cell starts with `**Your answer (name):**`."""
        self._check_name(name)
        if not points > 0:
            raise ValueError(f"Give {name} points above 0.")
        self.written_points[name] = points

    def _check_name(self, name: str) -> None:
        taken = [*(each.name for each in self.questions), *self.written_points]
        if not name.isidentifier() or name in taken:
            raise ValueError(f"{name!r} cannot name a question. Use a Python name, and only once.")
        if name == "check":
            raise ValueError("The notebook's own check() has that name. Choose another.")
