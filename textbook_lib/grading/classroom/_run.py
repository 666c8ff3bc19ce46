"""One run of `textbook grade`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from ..._files import digest
from ...course import CourseError
from ..authoring import ExerciseSet
from ..cases import Suite
from ..judge import Launcher
from ..lms import (
    PLAIN,
    Download,
    Gradebook,
    Person,
    Submission,
    open_download,
    read_gradebook,
    read_roster,
)
from ..record import (
    MISSING,
    Attempt,
    Graded,
    Item,
    Record,
    Score,
    grader_fingerprint,
    new_attempt,
    read_sheets_first,
    start_folder,
    with_old_rows,
    with_result,
)
from ._class_list import GRADEBOOK, ROSTER, everyone, lasting, with_class_list
from ._exports import Export, fill_gradebook
from ._judging import Judged, judge_all
from ._renew import Renewed, alone_in, write_files

_BY = "textbook grade"


@dataclass(frozen=True)
class Options:
    """The policy (`due`, `late_penalty`, `dropped`) is remembered, so only a change is given."""

    gradebook: Path | None = None
    column: str | None = None
    automatic_only: bool = False
    due: datetime | None = None
    late_penalty: float | None = None
    dropped: Mapping[str, bool] = field(default_factory=dict)
    jobs: int | None = None
    roster: Path | None = None
    overwrite: bool = False


@dataclass(frozen=True)
class Summary:
    layout: str
    judged_now: int
    renewed: Renewed


def grade_class(
    exercises: ExerciseSet, submissions: Path, out: Path, launcher: Launcher, options: Options
) -> Summary:
    """Grade a download into `out`. The instructor's own files are checked before any grading."""
    _check_paths(submissions, out, options.gradebook)
    skip = [path for path in (out, options.gradebook, options.roster) if path]

    with open_download(submissions, exercises.name, skip) as download, alone_in(out):
        record = start_folder(out, exercises.name)
        gradebook, lists = _read_lists(record, download, options)
        suite = exercises.suite(record.seed)
        questions = _questions(suite, exercises)
        _check_dropped(record, questions, options.dropped)
        read_sheets_first(record, questions, [one.student for one in download.submissions])
        inputs = {
            "set": digest(exercises.fingerprint + exercises.course.site_url()),
            "seed": digest(str(record.seed)),
            "grader": grader_fingerprint(),
            "launcher": type(launcher).__name__,
        }
        judged = judge_all(download.submissions, suite, launcher, out, inputs, options.jobs)

        attempts = with_old_rows(record, list(map(_attempt, download.submissions, judged)))
        attempts, unclear = with_class_list(record, attempts, everyone(lists), bool(gradebook))
        left = _those_who_left(record, attempts)
        record.set_graded(Graded(suite.title, download.layout, questions, attempts, lists), _BY)
        record.set_policy(_BY, options.due, options.late_penalty, options.dropped)

        def fill(scores: list[Score]) -> Export:
            assert gradebook
            return fill_gradebook(
                record, gradebook, scores, options.automatic_only, options.overwrite
            )

        notices = _notices(download, record, options) + unclear + left
        renewed = write_files(record, notices, fill if gradebook else None)
    return Summary(download.layout, sum(each.fresh for each in judged), renewed)


def _check_paths(submissions: Path, out: Path, gradebook: Path | None) -> None:
    if submissions.resolve() in [(out / name).resolve() for name in (".", "feedback.zip")]:
        raise CourseError(
            "The results would be written over the submissions. Choose another --out."
        )
    written = [(out / name).resolve() for name in ("gradebook.csv", "grades.csv")]
    if gradebook and gradebook.resolve() in written:
        raise CourseError(
            f"{gradebook} is where the results go. Give the LMS's own export, under another name "
            "or in another folder."
        )


def _read_lists(
    record: Record, download: Download, options: Options
) -> tuple[Gradebook | None, dict[str, list[Person]]]:
    """Return the gradebook, and the people of it and of the roster. Each stands until the next."""
    names = [one.student for one in download.submissions]
    gradebook, lists = None, dict(record.graded.roster)
    if path := options.gradebook:
        gradebook = read_gradebook(
            path, record.set_name, options.column, lambda key: bool(record.exported(key)), names
        )
        lists[GRADEBOOK] = gradebook.roster.people
    if options.roster:
        lists[ROSTER] = list(map(lasting, read_roster(options.roster, names).people))
    return gradebook, lists


def _check_dropped(record: Record, questions: Sequence[Item], dropped: Mapping[str, bool]) -> None:
    names = [item.name for item in questions]
    if unknown := [name for name in dropped if name not in names]:
        raise CourseError(
            f"{record.set_name} has no question {unknown[0]!r}. It has: {', '.join(names)}."
        )
    if all(dropped.get(item.name, record.is_dropped(item)) for item in questions):
        raise CourseError("That would drop every question. Keep one, with --restore if need be.")


def _questions(suite: Suite, exercises: ExerciseSet) -> list[Item]:
    asked = exercises.asked(suite)
    return [
        *(Item(each.name, each.points, starter=each.starter) for each in suite.questions),
        *(Item(each.name, each.points, True, **vars(asked[each.name])) for each in suite.written),
    ]


def _attempt(submission: Submission, judged: Judged) -> Attempt:
    work, upload = judged.work, judged.work.upload
    attempt = new_attempt(
        submission.key,
        submission.student,
        work.digest,
        id=submission.id,
        layout=submission.layout,
        file=upload.entry.name,
        time=upload.time,
        late=upload.late,
        reply_prefix=upload.reply_prefix,
        sent=upload.entry.parts[0],
        problem=work.problem,
        notes=work.notes,
    )
    return with_result(attempt, judged.result, judged.judgement) if judged.judgement else attempt


def _those_who_left(record: Record, attempts: Sequence[Attempt]) -> list[str]:
    present = {attempt.owner for attempt in attempts if attempt.problem != MISSING}
    before = [attempt for attempt in record.graded.attempts if attempt.problem != MISSING]
    if not (gone := [attempt.student for attempt in before if attempt.owner not in present]):
        return []
    return [
        f"In the last download but not in this one, so left out: {', '.join(gone)}. Their marks "
        "and results are kept, and come back with them."
    ]


def _notices(download: Download, record: Record, options: Options) -> list[str]:
    notices = []
    if download.other_files:
        notices.append(f"Not taken for any student's work: {', '.join(download.other_files)}.")
    for one in download.submissions:
        count = sum(upload.entry.name.endswith(".ipynb") for upload in one.attempts[0])
        if one.layout == PLAIN and count > 3:
            notices.append(
                f"{one.student} was taken for one student, but has {count} notebooks. If they are "
                "several students', move them up out of that folder."
            )
    attempts = record.graded.attempts
    timed = any(attempt.time for attempt in attempts)
    told = any(attempt.late is not None for attempt in attempts)
    if (options.due and not timed) or (options.late_penalty and not timed and not told):
        notices.append(
            "This download does not say for certain when work was handed in. Enter the days late "
            "in marks.csv or, for Moodle, give its worksheet with --gradebook."
        )
    untimed = [one.student for one in attempts if one.file and not one.time and one.late is None]
    if record.due and timed and untimed:
        notices.append(
            f"It is not known when these handed in: {', '.join(untimed)}. If any was late, enter "
            "the days in marks.csv."
        )
    if record.late_penalty and timed and not record.due:
        notices.append("The late penalty needs the deadline. Give it with --due.")
    return notices
