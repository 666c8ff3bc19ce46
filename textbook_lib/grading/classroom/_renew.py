"""Writing a folder's grades, feedback and report from its record, with no download or course."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from ..._files import locked, write
from ...course import CourseError
from ..record import (
    Change,
    Record,
    Score,
    changes,
    check_whole,
    merge,
    open_folder,
    scores,
    sync_sheet,
    unlisted,
    write_history,
)
from ._exports import Export, grades_csv
from ._pages import describe_policy, page_names, write_feedback, write_report


@dataclass(frozen=True)
class Renewed:
    scores: list[Score]
    changes: list[Change]  # since the files were last written
    notices: list[str]
    feedback_uploads: int
    export: Export | None
    policy: str


def alone_in(folder: Path) -> AbstractContextManager[None]:
    def give_way() -> None:
        raise CourseError(
            f"Another `textbook grade`, `mark` or `merge` is writing to {folder}. Wait for it to "
            "finish, and try again."
        )

    return locked(folder, give_way)


def renew(record: Record) -> Renewed:
    with alone_in(record.folder):
        return write_files(record)


def merge_copies(copies: Sequence[Path], out: Path) -> Renewed:
    """Add to `out` all that was entered in copies of it, and renew its files."""
    record = open_folder(out)
    with alone_in(out):
        notices, _ = sync_sheet(record)
        for copy in copies:
            notices += merge(record, copy)
            sync_sheet(record)  # which lacks the copy's marks, although nobody has erased them
        return write_files(record, notices)


def write_files(
    record: Record,
    notices: Sequence[str] = (),
    fill: Callable[[list[Score]], Export] | None = None,
) -> Renewed:
    """Take in the sheets and write every file. Lock the folder first. `fill` makes a gradebook."""
    out = record.folder
    record.refresh()
    check_whole(record)
    from_sheets, cells = sync_sheet(record)
    notices = list(dict.fromkeys([*from_sheets, *record.policy_conflicts(), *notices]))
    everyone = scores(record)
    if hidden := [score.student for score in everyone if score.hidden_regrades]:
        notices.append(
            f"A total that was set by hand hides a later regrade for: {', '.join(hidden)}. Change "
            "or withdraw it, or settle it with `textbook mark`."
        )
    write(out / "grades.csv", grades_csv(everyone, record.graded.questions))
    if export := fill(everyone) if fill else None:
        write(out / "gradebook.csv", export.data)
    elif (out / "gradebook.csv").exists():
        notices.append("gradebook.csv is from an earlier run. Grade with --gradebook to renew it.")

    pages = page_names(record.graded.attempts)
    old = {name for graded in record.classes() for name in page_names(graded.attempts).values()}
    for name in old - set(pages.values()):
        (out / "feedback" / name).unlink(missing_ok=True)
    uploads, left_out = write_feedback(record, everyone, pages)
    if left_out:
        notices.append(
            f"Not in feedback.zip, since the LMS could not deliver it in a form that opens: "
            f"{', '.join(left_out)}. Send them their pages from feedback/."
        )
    history = changes(record)
    new = unlisted(record, history)
    write_report(
        record,
        everyone,
        pages=pages,
        export=export,
        notices=notices,
        changes=new,
        cell_of=lambda score, column: cells[score.attempt.row, column],
    )
    write_history(record, history)
    return Renewed(everyone, new, notices, uploads, export, describe_policy(record))
