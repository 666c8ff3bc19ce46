"""Starting, opening and merging grading folders."""

import json
import secrets
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..._files import digest, write
from ...course import CourseError
from ._entries import MISSING, Attempt, Item, owner
from ._from_sheets import take_in
from ._log import VERSION
from ._record import Record
from ._sheets import Sheets
from ._to_sheet import sync_sheet
from ._version_1 import class_of

_GENERATED = ("grades.csv", "report.html", "feedback", "feedback.zip", "gradebook.csv")


def start_folder(folder: Path, set_name: str) -> Record:
    """Open a set's folder, or make it one. Lock the folder first."""
    if not (folder / "run.json").exists():
        if present := [name for name in (*_GENERATED, "history.csv") if (folder / name).exists()]:
            raise CourseError(
                f"{folder} already holds {present[0]}, and no run.json to show that this command "
                "wrote it. Move it away, or choose another folder with --out."
            )
        _write_run(folder, set_name, secrets.randbits(63))
    return _open(folder, set_name)


def open_folder(folder: Path) -> Record:
    """Open a folder that has been graded into, with all that its sheets say."""
    take_in(record := _open_graded(folder))
    return record


def _open_graded(folder: Path) -> Record:
    record = _open(folder) if (folder / "run.json").is_file() else None
    if not record or not record.graded.attempts:
        raise CourseError(
            f"{folder} holds no grades. Name the folder that you gave to `textbook grade` as --out."
        )
    return record


def _open(folder: Path, set_name: str | None = None) -> Record:
    run = _read_run(folder)
    if set_name not in (None, run["set"]):
        raise CourseError(
            f"{folder} holds the grades of {run['set']}. Give {set_name} a folder of its own with "
            "--out."
        )
    record = Record(folder, run["set"], run["seed"])
    check_whole(record)
    if run["version"] == 1:
        if not record.graded.attempts and (old := class_of(folder, run["set"], run["pages"])):
            record.set_graded(old, "version 1")
        _write_run(folder, run["set"], run["seed"])
    return record


def check_whole(record: Record) -> None:
    if record.damaged:
        raise CourseError(
            f"{record.damaged[0]} cannot be read, and may hold marks. If the folder is still being "
            "copied or synced, wait. Otherwise restore the file from a copy, or move it out of the "
            "folder to go on without it."
        )


def read_sheets_first(record: Record, questions: Sequence[Item], students: Sequence[str]) -> None:
    """Before grading, stop on a bad cell, and enter what was typed in sight of the old results.

    If the questions or their points have changed, the sheets wait until the record has those.
    """
    limits = record.limits(questions)
    Sheets(record, limits, students)
    if limits == record.limits():
        take_in(record)


def merge(record: Record, copy: Path) -> list[str]:
    """Add to a folder all that was entered in a copy of it. Return its sheets' notices."""
    other = _open_graded(copy)
    if other.set_name != record.set_name:
        raise CourseError(f"{copy} holds the grades of {other.set_name}, not of {record.set_name}.")
    notices = [f"In {copy}: {notice}" for notice in sync_sheet(other)[0]]
    for path in copy.glob("results/*.json"):
        if not (target := record.folder / "results" / path.name).exists():
            write(target, path.read_bytes())
    record.save(list(other.entries.values()))
    return notices


def new_attempt(key: str, student: str, notebook: str, **more: Any) -> Attempt:
    return Attempt(f"v1-{digest(key, 12)}-{notebook[:8]}", key, student, digest=notebook, **more)


def missing(key: str, student: str, id: str = "", layout: str = "") -> Attempt:
    """Return the row of a student who handed nothing in."""
    return new_attempt(key, student, "0" * 64, id=id, layout=layout, problem=MISSING)


def with_old_rows(record: Record, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Let students keep their marks if version 1 read their files' names as someone else's.

    Such a student is known by a notebook that nobody else has handed in.
    """
    owners = {attempt.key: owner(row) for row, attempt in record.attempts.items()}
    if record.graded.migrated:
        present = {owner(attempt.row) for attempt in attempts}
        old = record.graded.attempts
        uses = Counter(_notebook(attempt) for attempt in [*old, *attempts])
        gone = {_notebook(one): owner(one.row) for one in old if owner(one.row) not in present}
        for attempt in attempts:
            if uses[_notebook(attempt)] == 2 and _notebook(attempt) in gone:
                owners.setdefault(attempt.key, gone[_notebook(attempt)])
    return [
        replace(one, row=f"{owners.get(one.key, owner(one.row))}-{_notebook(one)}")
        for one in attempts
    ]


def _notebook(attempt: Attempt) -> str:
    return attempt.row.rpartition("-")[2]


def _write_run(folder: Path, set_name: str, seed: int) -> None:
    run = {"version": VERSION, "set": set_name, "seed": seed}
    write(folder / "run.json", json.dumps(run, indent=1) + "\n", durable=True, shared=True)


def _read_run(folder: Path) -> dict[str, Any]:
    path = folder / "run.json"
    try:
        run = json.loads(path.read_bytes())
        if run["version"] > VERSION:
            raise CourseError(f"{path} is from a later textbook-lib. Upgrade it.")
        if type(run["seed"]) is int and run["seed"] >= 0 and isinstance(run["set"], str):
            return {**run, "pages": dict(run.get("pages", {}))}
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise CourseError(
        f"{path} is missing or damaged, and it held the seed. Restore it, or start a new folder "
        "with --out and copy record/ and marks.csv there."
    )
