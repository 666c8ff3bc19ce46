"""The class of a folder of version 1, pieced together from its results, sheets and pages.

Its marks need no conversion: they are in its sheets, which are read like any others.
"""

import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from ..._files import digest
from ...course import CourseError
from ..lms import PLAIN, read_number, read_table
from ._entries import TOTAL, Attempt, Graded, Item, owner
from ._grid import ID, STUDENT, TITLE, find_columns, is_header, read_grids, without_guard
from ._results import read_result, with_result
from ._scores import GRADER_ERROR
from ._sheets import FILE_NAME, NEARLY, ROW_ID, WORKBOOK_NAME

_LAYOUTS = {name.lower(): name for name in (PLAIN, "Canvas", "Moodle", "Blackboard", "Brightspace")}
_Rows = dict[str, list[str]]
_PROBLEMS = ("no notebook", "unreadable", "too large", "wrong set", GRADER_ERROR)


def class_of(folder: Path, set_name: str, pages: Mapping[str, str]) -> Graded | None:
    """Return the class of the last run. `pages` has the student of each of its feedback pages."""
    students = list(pages.values())
    paths = [path for name in (WORKBOOK_NAME, FILE_NAME) if (path := folder / name).exists()]
    grids = [grid for path in paths for grid in read_grids(path, students)[0]]
    if not grids or not students:
        return None
    rows: _Rows = {}  # by the student's name
    by_owner: _Rows = {}
    for grid in grids:
        grid.columns = find_columns(grid.rows[grid.header_row], {})
        for number in range(len(grid.rows)):
            if ROW_ID.fullmatch(row := grid.cell(number, grid.columns[ID][0]).lower()):
                rows.setdefault(grid.student(number), []).append(row)
                by_owner.setdefault(owner(row), []).append(row)

    grades, replies = _grades(folder, students), _reply_prefixes(folder)
    attempts = []
    for page, student in pages.items():
        grade = grades.get(student, {})
        if last := _row(student, grade.get(ID, ""), rows, by_owner):
            attempt = _attempt(folder, last, student, grade)
            with suppress(OSError):
                prefix = replies.get(digest((folder / "feedback" / Path(page).name).read_bytes()))
                attempt = replace(attempt, reply_prefix=prefix or "")
            attempts.append(attempt)
    questions = _questions(folder, grids[-1].rows[grids[-1].header_row], attempts)
    layout = next((attempt.layout for attempt in attempts if attempt.layout != PLAIN), PLAIN)
    earlier = _earlier(rows, attempts)
    return Graded(set_name, layout, questions, attempts, migrated=True, earlier=earlier)


def _earlier(rows: _Rows, attempts: list[Attempt]) -> list[Attempt]:
    """Return the attempts that only a row is left of: replaced ones, and those of leavers."""
    now = {attempt.owner: attempt for attempt in attempts}
    last = {attempt.student: [attempt.row] for attempt in attempts}
    return [
        Attempt(row, one.key, one.student)
        for name, own in rows.items()
        for row in own
        if not get_close_matches(row, last.get(name, []), cutoff=NEARLY)
        for one in [now.get(owner(row)) or Attempt(row, owner(row), name)]
    ]


def _keys(student: str, lms_id: str) -> list[str]:
    return [f"{layout}:{name}" for layout in _LAYOUTS for name in (lms_id, student)]


def _row(student: str, lms_id: str, rows: _Rows, by_owner: _Rows) -> str | None:
    """Return a student's last row: by their key if it can be told, and else by their name."""
    owners = {f"v1-{digest(key, 12)}" for key in _keys(student, lms_id)}
    own = [row for each in owners for row in by_owner.get(each, [])] or rows.get(student)
    return own[-1] if own else None


def _attempt(folder: Path, row: str, student: str, grade: Mapping[str, str]) -> Attempt:
    name, lms_id = owner(row).removeprefix("v1-"), grade.get(ID, "")
    key = next((key for key in _keys(student, lms_id) if digest(key, 12) == name), owner(row))
    judgement, notebook = read_result(folder, name), ""
    if judgement:
        stored = json.loads((folder / "results" / f"{name}.json").read_bytes())
        key, notebook = stored["key"], stored["inputs"]["notebook"]
    layout = _LAYOUTS.get(key.partition(":")[0], PLAIN)
    late = {"yes": True, "no": False}.get(grade.get("late", ""))
    attempt = Attempt(row, key, student, lms_id, layout, late=late)

    status = grade.get("status", "")
    # A result is of an earlier attempt if the student has since sent something unreadable.
    judged = judgement and all(grade.get(each.name) != "" for each in judgement.questions)
    if not judgement or not judged or status in _PROBLEMS:
        notes = [grade.get("notes") or "There is no result. Run `textbook grade` again."]
        return replace(attempt, problem=status if status in _PROBLEMS else "no result", notes=notes)
    attempt = with_result(attempt, name, judgement)
    # Text that was found away from its heading made an answer await a mark, and was not stored.
    points = {name: each for name, each in attempt.points.items() if grade.get(name) != ""}
    return replace(attempt, row=f"{owner(row)}-{notebook[:8]}", digest=notebook, points=points)


def _questions(folder: Path, header: list[str], attempts: list[Attempt]) -> list[Item]:
    titles = [match for title in header if (match := TITLE.fullmatch(title)) and match[1] != TOTAL]
    items = [
        Item(name.removesuffix("()"), read_number(points) or 0, written=verb == "mark")
        for name, verb, points in (title.groups() for title in titles)
    ]
    name = next((attempt.result for attempt in attempts if attempt.result), "")
    if not (judgement := read_result(folder, name)):
        return sorted(items, key=lambda item: item.written)
    functions = [Item(result.name, result.max_points) for result in judgement.questions]
    return functions + [item for item in items if item.written and item.name in judgement.written]


def _grades(folder: Path, students: list[str]) -> dict[str, dict[str, str]]:
    with suppress(CourseError):  # it only adds detail, which the next run supplies anyway
        if table := read_table(folder / "grades.csv", is_header, students):
            rows = [dict(zip(table.header, row, strict=False)) for row in table.rows]
            return {without_guard(row.get(STUDENT, "")): row for row in rows}
    return {}


def _reply_prefixes(folder: Path) -> dict[str, str]:
    """Return how each page was named for the LMS, by the digest of the page."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(folder / "feedback.zip") as archive:
        names = archive.namelist()
        return {digest(archive.read(name)): name.removesuffix("feedback.html") for name in names}
    return {}
