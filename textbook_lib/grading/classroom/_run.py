"""One run of `textbook grade`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from ..._files import digest, locked, write
from ...course import CourseError
from ..authoring import ExerciseSet
from ..judge import Launcher
from ..lms import PLAIN, Download, open_download, read_gradebook
from ._exports import Export, fill_gradebook, grades_csv
from ._intake import Work
from ._judging import judge_all
from ._marks import MarksSheet, Place
from ._pages import page_names, write_feedback, write_report
from ._scores import Score, questions_of
from ._store import Store, grader_fingerprint


@dataclass(frozen=True)
class Options:
    gradebook: Path | None = None
    column: str | None = None
    automatic_only: bool = False
    due: datetime | None = None
    jobs: int | None = None


@dataclass(frozen=True)
class Summary:
    layout: str
    scores: list[Score]
    judged_now: int
    feedback_uploads: int
    export: Export | None
    notices: list[str] = field(default_factory=list)


def grade_class(
    exercises: ExerciseSet, submissions: Path, out: Path, launcher: Launcher, options: Options
) -> Summary:
    """Grade a download into `out`. The instructor's own files are checked before any grading."""
    _check_paths(submissions, out, options.gradebook)
    gradebook = None
    if options.gradebook:
        gradebook = read_gradebook(options.gradebook, exercises.name, options.column)
    skip = [out, options.gradebook] if options.gradebook else [out]

    def give_way() -> None:
        raise CourseError(f"Another `textbook grade` is at work in {out}. Wait for it to finish.")

    with open_download(submissions, exercises.name, skip) as download, locked(out, give_way):
        store = Store(out, exercises.name)
        suite = exercises.suite(store.seed)
        questions = questions_of(suite)
        students = [submission.student for submission in download.submissions]
        MarksSheet(out, questions, students)
        inputs = {
            "set": digest(exercises.fingerprint + exercises.course.site_url()),
            "seed": digest(str(store.seed)),
            "grader": grader_fingerprint(),
            "launcher": type(launcher).__name__,
        }
        judged = judge_all(download.submissions, suite, launcher, store, inputs, options.jobs)

        places = {
            one.key: Place(one.key, one.student, each.work.digest)
            for one, each in zip(download.submissions, judged, strict=True)
        }
        sheet = MarksSheet(out, questions, students)  # again, as it may have been saved meanwhile
        sheet.check_names(list(places.values()))
        if sheet.add(list(places.values())):
            sheet = MarksSheet(out, questions, students)
        scores = [
            Score(
                one,
                each.work,
                each.judgement,
                sheet.marks(places[one.key]),
                questions,
                _is_late(each.work, options.due),
            )
            for one, each in zip(download.submissions, judged, strict=True)
        ]

        write(out / "grades.csv", grades_csv(scores, questions))
        export = None
        if gradebook:
            export = fill_gradebook(gradebook, scores, questions, options.automatic_only)
            write(out / "gradebook.csv", export.data)
        pages = page_names(scores)
        notices = sheet.notices + _notices(download, scores, out, options)
        notices += _drop_old_pages(store, out, {pages[s.submission.key]: s.student for s in scores})
        uploads = write_feedback(out, suite, scores, pages)
        write_report(
            out,
            suite,
            scores,
            questions,
            pages=pages,
            export=export,
            notices=notices,
            model_answers=exercises.blanked.model_answers,
            cell_of=lambda score, column: sheet.where(places[score.submission.key], column),
        )
    judged_now = sum(each.fresh for each in judged)
    return Summary(download.layout, scores, judged_now, uploads, export, notices)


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


def _is_late(work: Work, due: datetime | None) -> bool | None:
    time = work.upload.time
    return time.replace(second=0) > due if due and time else work.upload.late


def _notices(download: Download, scores: Sequence[Score], out: Path, options: Options) -> list[str]:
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
    if options.due and not any(score.work.upload.time for score in scores):
        notices.append("--due had no effect: only Blackboard and Brightspace give upload times.")
    if not options.gradebook and (out / "gradebook.csv").exists():
        notices.append("gradebook.csv is from an earlier run. Add --gradebook to renew it.")
    return notices


def _drop_old_pages(store: Store, out: Path, pages: dict[str, str]) -> list[str]:
    """Remove the pages of students who have left the download, and say who they are."""
    old = {name: student for name, student in store.pages.items() if name not in pages}
    for name in old:
        (out / "feedback" / Path(name).name).unlink(missing_ok=True)
    store.pages = pages
    gone = sorted(set(old.values()) - set(pages.values()))
    if not gone:
        return []
    return [
        f"In the last download but not in this one, so left out: {', '.join(gone)}. Their marks "
        "and results are kept, and come back with them."
    ]
