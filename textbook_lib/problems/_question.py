"""One draw of a problem: its statement, its exact answers and the wrong ones that it recognises."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

PRECISION = "a fraction, or a decimal to 3 significant figures"
_LARGEST_DENOMINATOR = 1000  # beyond it, the arithmetic is no longer a few minutes' work


class Redraw(Exception):
    """These numbers make a poor question, so others are drawn."""


@dataclass(frozen=True)
class Wrong:
    """The answer that a misconception gives. `reread` replaces the problem's own section."""

    value: Any
    hint: str
    reread: str = ""


class Number:
    """A box for a number. With `whole`, the student is told so, and must be exact."""

    def __init__(
        self, label: str, value: Fraction | int, *wrong: Wrong, whole: bool = False
    ) -> None:
        if not isinstance(value, Fraction | int):
            raise TypeError(f"the answer {value!r} is not exact. Use Fraction(a, b), not a / b")
        if whole and value.denominator != 1:
            raise ValueError(f"the answer {value} is not an integer. Leave out whole=True")
        self.label, self.value, self.wrong, self.whole = label, Fraction(value), wrong, whole

    @property
    def form(self) -> str:
        return "an integer" if self.whole else PRECISION

    def tolerance(self, value: Fraction | float) -> float:
        """Return how far from `value` a typed number may be: under a unit of its third figure."""
        if self.whole and value == round(value):
            return 0
        unit = 10.0 ** (math.floor(math.log10(abs(float(value)))) - 2) if value else 1e-6
        return 0.9 * (min(unit, 0.1) if self.whole else unit)

    def confuses(self, first: Fraction | float, second: Fraction | float) -> bool:
        """Say whether one typed number could be taken for both."""
        return abs(float(first - second)) <= self.tolerance(first) + self.tolerance(second)

    def is_fair(self) -> bool:
        values = [self.value, *(wrong.value for wrong in self.wrong)]
        return self.value.denominator <= _LARGEST_DENOMINATOR and not any(
            self.confuses(*pair) for pair in combinations(values, 2)
        )


class Choice:
    """One right option among several, which are shown in the order given."""

    form = "choose one"

    def __init__(self, label: str, options: Sequence[str], value: str, *wrong: Wrong) -> None:
        for option in (value, *(each.value for each in wrong)):
            if option not in options:
                raise ValueError(f"{option!r} is not one of the options {list(options)}")
        self.label, self.options, self.value, self.wrong = label, list(options), value, wrong

    def is_fair(self) -> bool:
        values = [self.value, *(wrong.value for wrong in self.wrong)]
        return all(len(set(each)) == len(each) for each in (values, self.options))


def row(
    labels: Sequence[str], values: Sequence[Fraction | int], *wrong: Wrong, whole: bool = False
) -> list[Number]:
    """Return a box for each entry of a small table. Each wrong answer is a whole row too.

    A misconception is recognised in the boxes where its number is its own. There must be one.
    """
    boxes, recognised = [], set()
    columns = zip(labels, values, *(each.value for each in wrong), strict=True)
    for label, value, *others in columns:
        box = Number(label, value, whole=whole)
        own = [
            index
            for index, other in enumerate(others)
            if sum(box.confuses(other, rival) for rival in (value, *others)) == 1
        ]
        box.wrong = tuple(Wrong(others[i], wrong[i].hint, wrong[i].reread) for i in own)
        boxes.append(box)
        recognised.update(own)
    if len(recognised) < len(wrong):
        raise Redraw
    return boxes


class Question:
    """A statement and a worked solution, in Markdown, and the parts to answer.

    `library` computes the parts' answers a second way, in order, for the tests.
    """

    def __init__(
        self,
        statement: str,
        *parts: Number | Choice,
        solution: str,
        library: Callable[[], Sequence[Any]] | None = None,
    ) -> None:
        if not parts or not all(isinstance(part, Number | Choice) for part in parts):
            raise TypeError("a Question needs a Number, a Choice or a *row(...) to answer")
        self.statement, self.solution = _unindented(statement), _unindented(solution)
        self.parts, self.library = parts, library

    @property
    def asked(self) -> tuple[str, ...]:
        """All that the student is given. Two draws are alike if this is."""
        return (self.statement, *(part.label for part in self.parts))


def _unindented(text: str) -> str:
    return "\n".join(line.strip() for line in text.strip().splitlines())
