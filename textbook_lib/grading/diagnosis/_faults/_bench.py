"""Trying versions of an answer within a budget, and comparing what they give."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...cases import Outcome, Question, Runner
from ._listing import Edit

BUDGET = 700_000  # steps for one answer, which take up to about a second
RIGHT = -1  # stands beside the numbers of the known mistakes' variants
_FIRST_CASE, _ANY_CASE = 4_000, 40_000  # steps for one call
_AT_ONCE = 300  # calls, so that their outcomes fit in one reply


@dataclass(eq=False)
class Version:
    """The answer after some edits.

    Attributes:
        outcomes: By case, as far as it has been tried.
        like: `RIGHT` and the variants, less those from which it has differed.
    """

    text: str
    edits: tuple[Edit, ...] = ()
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    like: frozenset[int] = frozenset()

    @property
    def rank(self) -> int:
        return sum(edit.rank for edit in self.edits)


class Bench:
    """The side of the search that knows the right results. `run` never gets to see them."""

    def __init__(self, question: Question, run: Runner) -> None:
        self.question, self._run, self.left = question, run, BUDGET
        self.variants = [(each, v) for each in question.mistakes for v in each.variants]
        self._rights: dict[tuple[int, int], tuple[Outcome, bool]] = {}
        self._likes: dict[tuple[int, int, frozenset[int] | None], frozenset[int]] = {}

    def run(self, sources: Sequence[str], cases: Sequence[int]) -> list[list[Outcome]]:
        """Return the outcomes of as many of the sources as the budget allows."""
        arguments = [self.question.cases[i].arguments for i in cases]
        each, size = _ANY_CASE if len(cases) > 1 else _FIRST_CASE, _AT_ONCE // len(cases) + 1
        rows: list[list[Outcome]] = []
        for start in range(0, len(sources), size):
            if self.left > 0:
                some = sources[start : start + size]
                more, spent = self._run(self.question.name, some, arguments, each, self.left)
                self.left = self.left - spent if len(more) == len(some) else 0
                rows += more
        return rows

    def sift(self, versions: list[Version], order: list[int], wanted: set[int]) -> list[Version]:
        """Return the versions that are like something `wanted` on every case.

        Nearly all fall at the first case, and nearly all of the rest at the next few.
        """
        for version in versions:
            version.like = frozenset(wanted)
        for cases in filter(None, (order[:1], order[1:4], order[4:])):
            rows = self.run([version.text for version in versions], cases)
            for version, row in zip(versions, rows, strict=False):
                version.outcomes.update(zip(cases, row, strict=True))
                for i, outcome in zip(cases, row, strict=True):
                    version.like = version.like and self.like(i, outcome, version.like)
            versions = [version for version in versions[: len(rows)] if version.like]
        return versions

    def complete(self, versions: list[Version]) -> list[Version]:
        """Try versions on all cases, and return those that the budget was enough for."""
        cases = range(len(self.question.cases))
        waiting = [version for version in versions if len(version.outcomes) < len(cases)]
        for version, row in zip(waiting, self.run([v.text for v in waiting], cases), strict=False):
            version.outcomes = dict(enumerate(row))
        return [version for version in versions if len(version.outcomes) == len(cases)]

    def passes(self, i: int, outcome: Outcome) -> bool:
        return not outcome.changed and self._is_right(i, outcome)

    def passed(self, version: Version) -> set[int]:
        return {i for i, outcome in version.outcomes.items() if self.passes(i, outcome)}

    def like(self, i: int, outcome: Outcome, among: frozenset[int] | None = None) -> frozenset[int]:
        """Return which of `RIGHT` and the variants, or of those `among`, have this outcome."""
        if (key := (i, id(outcome), among)) not in self._likes:
            accepts = self.question.comparison.for_mistakes.accepts
            right = self._is_right(i, outcome)

            def same(number: int) -> bool:
                if number == RIGHT:
                    return self.passes(i, outcome)
                if (theirs := self.variants[number][1][i]) is None:
                    return right
                if theirs.error or outcome.error:
                    return theirs.error == outcome.error
                return accepts(theirs.value, outcome.value)

            self._likes[key] = frozenset(filter(same, among or range(RIGHT, len(self.variants))))
        return self._likes[key]

    def _is_right(self, i: int, outcome: Outcome) -> bool:
        if (i, id(outcome)) not in self._rights:
            expected, accepts = self.question.cases[i].expected, self.question.comparison.accepts
            right = not outcome.error and accepts(expected, outcome.value)
            self._rights[i, id(outcome)] = outcome, right  # held, so that its id stays its own
        return self._rights[i, id(outcome)][1]
