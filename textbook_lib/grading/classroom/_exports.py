"""The grades as files for other programs: grades.csv, and the instructor's gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..lms import Grade, Gradebook, Roster, csv_file, write_number
from ..record import ADJUSTMENT, AWAITING, EXTENSION, GRADED, Item, Record, Score
from ._class_list import ROSTER, submission_of


@dataclass(frozen=True)
class Export:
    """A filled-in gradebook."""

    data: bytes
    description: str
    left: dict[str, list[str]]  # the students whose cells were left alone, by reason


def grades_csv(scores: Sequence[Score], questions: Sequence[Item]) -> str:
    def cell(points: float | None) -> str:
        return "" if points is None else write_number(points)

    def policy(score: Score) -> list[float | None]:
        extension, adjustment = map(score.entered.get, (EXTENSION, ADJUSTMENT))
        return [score.days_late, extension, score.late_penalty, adjustment]

    in_use = any(any(policy(score)) for score in scores)
    columns = [question.column for question in questions]
    columns += ["days_late", EXTENSION, "late_penalty", ADJUSTMENT] * in_use
    rows = [["student", "total", "max_points", "status", "late", *columns, "id", "notes"]]
    for score in scores:
        late = {True: "yes", False: "no", None: ""}[score.late]
        start = [score.student, cell(score.total), cell(score.maximum), score.status, late]
        points = [None if name in score.dropped else each for name, each in score.points.items()]
        numbers = map(cell, points + policy(score) * in_use)
        rows.append([*start, *numbers, score.attempt.id, " ".join(score.notes)])
    return csv_file(rows)


def fill_gradebook(
    record: Record,
    gradebook: Gradebook,
    scores: Sequence[Score],
    automatic_only: bool,
    overwrite: bool,
) -> Export:
    """Make the file to import, and note its grades in the record as this folder's own."""
    out_of, functions = scores[0].maximum, scores[0].automatic_maximum
    if automatic_only and gradebook.maximum == functions:
        out_of = functions  # the column was set up for the automatic marks
    maximum = gradebook.maximum or out_of

    def grade(score: Score) -> Grade:
        submission = submission_of(score.attempt)
        if score.status not in ((GRADED, AWAITING) if automatic_only else (GRADED,)):
            return Grade(submission, None, score.status, has_work=score.has_work)
        if not automatic_only:
            return Grade(submission, score.total)
        if score.override is not None:
            return Grade(submission, None, "total set by hand, so not an automatic mark")
        return Grade(submission, score.automatic, AWAITING)

    key, roster = gradebook.column.key, Roster(record.graded.roster.get(ROSTER, ()))
    grades = list(map(grade, scores))
    filled = gradebook.fill(grades, maximum / out_of, record.exported(key), overwrite, roster)
    record.note_exported(key, filled.written, "textbook grade")
    what = "automatic marks" if automatic_only else "totals"
    description = f"{what} in “{gradebook.title}” for {len(filled.written)}"
    if filled.unchanged:
        description += f" ({filled.unchanged} more are there already)"
    if abs(maximum - out_of) > 1e-9:
        description += f", scaled from {write_number(out_of)} points to {write_number(maximum)}"
    if not gradebook.maximum:
        description += f", out of {write_number(out_of)} (the file gives no maximum: check yours)"
    if filled.capped:
        description += ". Moodle takes no more than the maximum, so that is all it gets for: "
        description += ", ".join(filled.capped)
    left: dict[str, list[str]] = {}
    for student, reason in filled.left:
        left.setdefault(reason, []).append(student)
    return Export(filled.data, description, left)
