"""The form of a marks sheet, which reading and writing share: its rows and its columns' titles."""

import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...course import CourseError
from ..lms import Table, read_number, read_table
from ._entries import ADJUSTMENT, COMMENT, DAYS_LATE, EXTENSION, TOTAL

WORKBOOKS = (".xlsx", ".xlsm")
STUDENT, ID, SEEN = "student", "id", "seen"
POLICY_TITLES = {
    DAYS_LATE: DAYS_LATE,
    EXTENSION: f"{EXTENSION} (days)",
    ADJUSTMENT: f"{ADJUSTMENT} (points)",
}
TITLE = re.compile(r"(.+?) ?\((mark|override) out of ([\d.,]+)\)", re.IGNORECASE)


@dataclass
class Grid:
    """A CSV file or a worksheet."""

    rows: list[list[str]]
    header_row: int
    columns: dict[str, list[int]] = field(default_factory=dict)
    ids: dict[int, str] = field(default_factory=dict)  # of the rows that are students'

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def student(self, row: int) -> str:
        return without_guard(self.cell(row, self.columns[STUDENT][0]))


def read_grids(path: Path, names: list[str]) -> tuple[list[Grid], Table | None]:
    """Read a file's rows. The header may be anywhere, as it is after being sorted with them."""
    if path.suffix.lower() in WORKBOOKS:
        table, grids = None, _worksheets(path)
    else:
        table = read_table(path, is_header, names, header_within=None)
        grids = [Grid(table.rows, table.header_row)] if table else []
    if not grids:
        raise CourseError(
            f"{path} has lost its header, the row with 'student' and 'id'. Restore the row, or "
            "move the file away: the marks that were read from it before are kept."
        )
    return grids, table


def _worksheets(path: Path) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        workbook = load_workbook(path, data_only=True)
    except (OSError, KeyError, ValueError, SyntaxError, zipfile.BadZipFile):
        raise CourseError(f"Cannot read {path}. Save it again, or as CSV.") from None
    grids = []
    for sheet in workbook.worksheets:
        rows = [["" if v is None else str(v).strip() for v in row] for row in sheet.values]
        if headers := [number for number, row in enumerate(rows) if is_header(row)]:
            grids.append(Grid(rows, headers[0]))
    return grids


def is_header(row: list[str]) -> bool:
    return {STUDENT, ID} <= {_plain(title).lower() for title in row}


def find_columns(header: list[str], limits: Mapping[str, float]) -> dict[str, list[int]]:
    """Return the places of the sheet's own columns. One that only resembles them is not one.

    A title as it was written goes before one in other capitals, and that before a bare name.
    """
    fixed = {name: name for name in (STUDENT, ID, SEEN, COMMENT)} | POLICY_TITLES
    ranked: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for place, title in enumerate(map(_plain, header)):
        given = match[1] if (match := TITLE.fullmatch(title)) else None
        if given and given != TOTAL and f"{given}()" in limits:  # a name that is now reserved
            given += "()"
        for name in limits:
            if given and given.lower() == name.lower() and (given == name or given not in limits):
                ranked[name].append((0, place))
            # "Total" is what people call a sum of their own.
            elif title == name or (name != TOTAL and title.lower() == name.lower()):
                ranked[name].append((1 + (title != name), place))
        for name, own in fixed.items():
            if title.lower() == own:
                ranked[name].append((title != own, place))
    return {
        name: [place for rank, place in found if rank == min(found)[0]]
        for name, found in ranked.items()
    }


def stated_maximum(title: str) -> float | None:
    """Return what a column's title says that its marks are out of."""
    match = TITLE.fullmatch(_plain(title))
    return read_number(match[3]) if match else None


def without_guard(text: str) -> str:
    """Remove the apostrophe that keeps a spreadsheet from running a text as a formula."""
    return re.sub(r"^'(?=\s*[=+\-@＝＋－＠])", "", text)


def _plain(title: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", title).split())
