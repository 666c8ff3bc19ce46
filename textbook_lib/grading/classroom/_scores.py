"""A student's grade: the judge's points together with the instructor's marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..cases import Judgement, Suite
from ..lms import Submission
from ._intake import Work
from ._marks import TOTAL, Marks, SheetQuestion

GRADED, AWAITING, RESUBMITTED, GRADER_ERROR = (
    "graded",
    "awaiting marks",
    "resubmitted",
    "grader error",
)


def questions_of(suite: Suite) -> list[SheetQuestion]:
    functions = [SheetQuestion(each.name, each.points) for each in suite.questions]
    return functions + [
        SheetQuestion(each.name, each.points, written=True) for each in suite.written
    ]


@dataclass(frozen=True)
class Score:
    submission: Submission
    work: Work
    judgement: Judgement | None
    marks: Marks
    questions: Sequence[SheetQuestion]
    late: bool | None  # None if the download does not tell

    @property
    def student(self) -> str:
        return self.submission.student

    @cached_property
    def points(self) -> dict[str, float | None]:
        """Each question's points, or None where there are none yet. A blank answer has 0."""
        found: dict[str, float] = {}
        if self.judgement:
            found = {result.name: result.points for result in self.judgement.questions}
            found |= {name: 0 for name, text in self.judgement.written.items() if not text}
        return {q.name: self.marks.points.get(q.column, found.get(q.name)) for q in self.questions}

    @property
    def override(self) -> float | None:
        """The total that the instructor set, if any."""
        return self.marks.points.get(TOTAL)

    @property
    def total(self) -> float | None:
        """The points so far, or None if nothing could be graded."""
        if self.override is not None:
            return self.override
        known = [points for points in self.points.values() if points is not None]
        return sum(known) if known else None

    @property
    def automatic(self) -> float | None:
        """The points of the function questions, with any overrides."""
        points = [self.points[q.name] for q in self.questions if not q.written]
        return None if None in points else sum(each or 0 for each in points)

    @property
    def status(self) -> str:
        if self.total is None:
            return self.work.problem
        if self.marks.earlier:
            return RESUBMITTED
        return GRADED if self.override is not None or None not in self.points.values() else AWAITING

    @property
    def notes(self) -> list[str]:
        """What the instructor should know about this submission."""
        notes = list(self.work.notes)
        if self.marks.earlier:
            notes.append(
                f"What you entered in {', '.join(self.marks.earlier)} was for an earlier attempt, "
                "and no longer counts. Put a mark or a comment in the student's new row."
            )
        return notes
