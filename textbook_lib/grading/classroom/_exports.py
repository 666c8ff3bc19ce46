"""The grades as files for other programs: grades.csv, and the instructor's gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..lms import Grade, Gradebook, csv_line, write_number
from ._marks import SheetQuestion
from ._scores import AWAITING, GRADED, Score


@dataclass(frozen=True)
class Export:
    """A filled-in gradebook."""

    data: bytes
    description: str
    left: dict[str, list[str]]  # the students whose cells were left alone, by reason


def grades_csv(scores: Sequence[Score], questions: Sequence[SheetQuestion]) -> str:
    def cell(points: float | None) -> str:
        return "" if points is None else write_number(points)

    maximum = cell(sum(question.points for question in questions))
    columns = [question.column for question in questions]
    rows = [["student", "total", "max_points", "status", "late", *columns, "id", "notes"]]
    for score in scores:
        late = {True: "yes", False: "no", None: ""}[score.late]
        start = [score.student, cell(score.total), maximum, score.status, late]
        points = [cell(each) for each in score.points.values()]
        rows.append([*start, *points, score.submission.id, " ".join(score.notes)])
    # Without the byte-order mark, Excel garbles any name that is not ASCII.
    return "\ufeff" + "".join(f"{csv_line(row)}\r\n" for row in rows)


def fill_gradebook(
    gradebook: Gradebook,
    scores: Sequence[Score],
    questions: Sequence[SheetQuestion],
    automatic_only: bool,
) -> Export:
    out_of = sum(question.points for question in questions)
    functions = sum(question.points for question in questions if not question.written)
    if automatic_only and gradebook.maximum == functions:
        out_of = functions  # the column was set up for the automatic marks
    maximum = gradebook.maximum or out_of

    def grade(score: Score) -> Grade:
        if score.status not in ((GRADED, AWAITING) if automatic_only else (GRADED,)):
            return Grade(score.submission, None, score.status, has_work=score.total is not None)
        if not automatic_only:
            return Grade(score.submission, score.total)
        if score.override is not None:
            return Grade(score.submission, None, "total set by hand, so not an automatic mark")
        return Grade(score.submission, score.automatic, AWAITING)

    filled = gradebook.fill([grade(score) for score in scores], maximum / out_of)
    what = "automatic marks" if automatic_only else "totals"
    description = f"{what} in “{gradebook.title}” for {filled.count} of {len(scores)}"
    if abs(maximum - out_of) > 1e-9:
        description += f", scaled from {write_number(out_of)} points to {write_number(maximum)}"
    if not gradebook.maximum:
        description += f", out of {write_number(out_of)} (the file gives no maximum: check yours)"
    left: dict[str, list[str]] = {}
    for student, reason in filled.left:
        left.setdefault(reason, []).append(student)
    return Export(filled.data, description, left)
