"""Finding the marks sheets of a folder, and reading their cells. Nothing here changes a mark."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from ...course import CourseError
from ..lms import Table, cell_name, read_number, write_number
from ._entries import COMMENT, TOTAL, owner
from ._grid import (
    ID,
    POLICY_TITLES,
    SEEN,
    STUDENT,
    WORKBOOKS,
    Grid,
    find_columns,
    is_header,
    read_grids,
    stated_maximum,
)
from ._record import Record, check_range, range_of

FILE_NAME, WORKBOOK_NAME = "marks.csv", "marks.xlsx"
ROW_ID = re.compile(r"v(\d+)-[0-9a-f]{12}-[0-9a-f]{8}")
NEARLY = 0.9  # how alike two ids are if up to two of their characters differ
_UNDECIDED = re.compile(r"'?-?[\d.,]+( or -?[\d.,]+)+\?")
_TEXTS, _OTHERS = (".csv", ".tsv", ".txt"), (".xls", ".ods", ".numbers")
_GENERATED = ("grades.csv", "gradebook.csv", "history.csv")


@dataclass(frozen=True)
class Cell:
    """A cell under a known title. `number` is None in a comment, a withdrawal or a blank."""

    row: str
    student: str
    column: str
    text: str
    number: float | None
    out_of: float  # or 0
    stated: float  # what its title says that it is out of
    stamp: str
    where: str

    @property
    def withdraws(self) -> bool:
        return self.text.rstrip("! ").lower() in ("withdraw", "withdrawn")

    @property
    def undecided(self) -> bool:
        """Whether it shows a disagreement, as in `1 or 2?`."""
        return self.column != COMMENT and bool(_UNDECIDED.fullmatch(self.text))


@dataclass
class Sheet:
    name: str
    grids: list[Grid]
    table: Table | None = None
    cells: list[Cell] = field(default_factory=list)


class Sheets:
    """The sheets in a folder, marks.csv first. Reading them reports every bad cell at once.

    `limits` has what each column of marks is out of, and `students` any who are new.
    """

    def __init__(
        self, record: Record, limits: Mapping[str, float], students: Sequence[str] = ()
    ) -> None:
        self.notices: list[str] = []
        self._record, self._limits = record, limits
        self._errors: list[str] = []
        self._rows_of: dict[str, list[str]] = defaultdict(list)  # by the student's name
        self._name_of: dict[str, str] = {}
        for attempt in record.attempts.values():
            self._rows_of[attempt.student].append(attempt.row)
            self._name_of[owner(attempt.row)] = attempt.student
        self._names = [*self._rows_of, *students]

        paths = sorted(record.folder.iterdir(), key=lambda path: (path.name != FILE_NAME, path))
        self.sheets = [sheet for path in paths if (sheet := self._open(path))]
        for sheet in self.sheets:
            for grid in sheet.grids:
                self._read(sheet, grid)
        stop_on(self._errors, record.folder)
        self.notices += [
            f"{path.relative_to(record.folder)} was not read, because it is in a folder. Put it "
            f"beside {FILE_NAME}, under a name of its own."
            for path in sorted(record.folder.glob("*/*[Mm]arks*"))
            if path.suffix.lower() in WORKBOOKS + _TEXTS + _OTHERS
        ]

    def _open(self, path: Path) -> Sheet | None:
        name, ending = path.name, path.suffix.lower()
        meant = "marks" in name.lower()
        if name.startswith((".", "~$")) or name in _GENERATED or not path.is_file():
            return None
        if meant and ending in _OTHERS:
            self.notices.append(f"{name} was not read. Save it as CSV or as .xlsx.")
        if ending not in WORKBOOKS + _TEXTS or not path.stat().st_size:
            return None
        try:
            sheet = Sheet(name, *read_grids(path, self._names))
        except CourseError as error:
            if name in (FILE_NAME, WORKBOOK_NAME):
                raise
            self.notices += [f"{name} was not read. {error}"] if meant else []
            return None
        cells = (cell for grid in sheet.grids for row in grid.rows for cell in row)
        return sheet if meant or any(map(ROW_ID.fullmatch, cells)) else None

    def _read(self, sheet: Sheet, grid: Grid) -> None:
        header = grid.rows[grid.header_row]
        grid.columns = find_columns(header, self._limits)
        for number, row in enumerate(grid.rows):
            if any(row) and not is_header(row) and (row_id := self._row_id(sheet, grid, number)):
                grid.ids[number] = row_id

        for column, places in grid.columns.items():
            for place in places if column not in (STUDENT, ID, SEEN) else []:
                self._read_column(sheet, grid, column, place)
        known = {place for places in grid.columns.values() for place in places}
        ignored = {
            f"'{title}'" if (title := grid.cell(grid.header_row, i)) else cell_name(0, i)[:-1]
            for number in grid.ids
            for i, text in enumerate(grid.rows[number])
            if text and i not in known
        }
        if ignored:
            self.notices.append(
                f"{sheet.name}: not read, because it is not one of this set's own columns: "
                f"column {', '.join(sorted(ignored))}."
            )

    def _row_id(self, sheet: Sheet, grid: Grid, number: int) -> str | None:
        """Return whose row this is, going by its id and checking by its name."""
        text = grid.cell(number, grid.columns[ID][0]).lower()
        student = grid.student(number)
        where = f"{sheet.name} {cell_name(number, grid.columns[ID][0])}"
        own, match = self._rows_of.get(student, []), ROW_ID.fullmatch(text)

        if text in self._record.attempts:
            if own and owner(text) not in map(owner, own):
                self._errors.append(
                    f"{where} is the id of {self._name_of[owner(text)]}, in the row of {student}. "
                    "Were only some of the columns sorted?"
                )
            return text
        close = get_close_matches(text, own, 1, cutoff=NEARLY)
        if found := close or (own if len(own) == 1 and not match else []):
            self.notices.append(
                f"{where} holds '{text}', and should hold {found[0]}. Its row was read as that of "
                f"{student}."
            )
            return found[0]
        if match and match[1] == "1":  # its marks are kept, in case that attempt turns up
            if _has_marks(grid, number):
                self.notices.append(
                    f"{where} ({student}) is not the id of any work that was graded here, so the "
                    "marks in its row do not count. Any that were read before are kept."
                )
            return text
        if match:
            self._errors.append(f"{where} is from a later version of textbook-lib. Upgrade it.")
        elif own or any(ROW_ID.search(cell) for cell in grid.rows[number]):
            self._errors.append(
                f"{where} should hold the row's id, and holds '{text}'. Undo the change, or "
                "delete the row to get a new one."
            )
        elif number > grid.header_row or _has_marks(grid, number):
            self.notices.append(f"{where} holds no student's id, so its row was not read.")
        return None

    def _read_column(self, sheet: Sheet, grid: Grid, column: str, place: int) -> None:
        texts = {number: grid.cell(number, place) for number in grid.ids}
        numbers = {row: read_number(text.rstrip("! ")) for row, text in texts.items()}
        out_of = self._limits.get(column, 0)
        stated = stated_maximum(grid.cell(grid.header_row, place)) or out_of
        stated = out_of if write_number(stated) == write_number(out_of) else stated
        # A mark that only fits today's maximum shows that the title is out of date.
        if not any(stated < (number or 0) <= out_of for number in numbers.values()):
            out_of = stated

        for row, text in texts.items():
            cell = Cell(
                grid.ids[row],
                grid.student(row),
                column,
                text,
                None if column == COMMENT else numbers[row],
                out_of,
                stated,
                grid.cell(row, grid.columns[SEEN][0]) if SEEN in grid.columns else "",
                f"{sheet.name} {cell_name(row, place)}",
            )
            sheet.cells.append(cell)
            if text and column != COMMENT and not (cell.undecided or cell.withdraws):
                self._check(cell)

    def _check(self, cell: Cell) -> None:
        about = f"{cell.where} ({cell.student}, {cell.column}) holds '{cell.text}'"
        if cell.number is None:
            self._errors.append(
                f"{about}, which is not a number. Enter one such as 2, 1.5 or 1,5, or the word "
                "withdraw. If the spreadsheet turned it into a date, set the cell's format back "
                "to General."
            )
            return
        try:
            if cell.column in POLICY_TITLES:
                check_range(cell.number, *range_of(cell.column, self._limits[TOTAL]), "a number")
            else:
                most = max(cell.out_of, math.ceil(round(100 * cell.out_of, 6)) / 100)
                check_range(cell.number, 0, most, "a mark")
        except CourseError as error:
            self._errors.append(f"{about}. {error}")


def _has_marks(grid: Grid, row: int) -> bool:
    marks = (places for name, places in grid.columns.items() if name not in (STUDENT, ID, SEEN))
    return any(grid.cell(row, place) for places in marks for place in places)


def stop_on(errors: list[str], folder: Path) -> None:
    if errors:
        listed = "".join(f"\n  {error}" for error in errors[:20])
        more = f"\n  and {len(errors) - 20} more" if len(errors) > 20 else ""
        raise CourseError(f"Mend the marks in {folder}, then run the command again:{listed}{more}")
