"""Bringing marks.csv up to date with the record. The instructor's own columns and order stay."""

import locale
from pathlib import Path

from ..._files import write
from ..._tables import inert
from ...course import CourseError
from ..lms import Table, cell_name, read_number, write_number
from ._entries import COMMENT, TOTAL, Entry, Shown, ShownCell, slot_of
from ._from_sheets import as_shown, current, says, stamp_of, take_in
from ._grid import ID, POLICY_TITLES, SEEN, STUDENT, Grid, find_columns, stated_maximum
from ._log import new_entry
from ._record import Record
from ._sheets import FILE_NAME, Sheet


def sync_sheet(record: Record) -> tuple[list[str], dict[tuple[str, str], str]]:
    """Take in the sheets and renew marks.csv. Return notices, and the name of each cell."""
    path = (record.folder / FILE_NAME).resolve()
    before = _contents(path)
    read = take_in(record)
    sheet = next((sheet for sheet in read.sheets if sheet.name == FILE_NAME), None)
    if not sheet and any(entry.by == FILE_NAME for entry in record.entries.values()):
        read.notices.append(f"{FILE_NAME} was missing. It has been made again, with every mark.")
    draft = _Draft(record, sheet)
    if data := draft.data():
        record.save(draft.shown)
        try:
            if _contents(path) != before:
                raise CourseError("It was saved just now. Run the command again.")
            write(path, data, durable=True)
        except CourseError as error:
            read.notices.append(f"{FILE_NAME} was not brought up to date. {error}")
    return read.notices, {
        (row, column): f"{FILE_NAME} {cell_name(number, places[0])}"
        for number, row in draft.grid.ids.items()
        for column, places in draft.grid.columns.items()
    }


class _Draft:
    """The changes that marks.csv needs."""

    def __init__(self, record: Record, sheet: Sheet | None) -> None:
        self._record, self._limits = record, record.limits()
        self._edits: dict[tuple[int, int], str] = {}
        self.shown: list[Entry] = []
        titles = self._titles()
        if sheet and sheet.table:
            self._table, self.grid = sheet.table, sheet.grids[0]
        else:
            header = list(titles.values())
            self._table = Table([header], delimiter=_list_separator())
            self.grid = Grid([header], 0, find_columns(header, self._limits))
        grid, self._width = self.grid, max(map(len, self.grid.rows))
        self._length = len(grid.rows)

        for column, limit in self._limits.items():
            for place in grid.columns.get(column, []):
                stated = stated_maximum(grid.cell(grid.header_row, place))
                if stated is not None and write_number(stated) != write_number(limit):
                    self._edits[grid.header_row, place] = titles[column]
        present = set(grid.ids.values())
        for attempt in record.graded.attempts:
            if attempt.row not in present:
                self._edits[self._length, grid.columns[STUDENT][0]] = inert(attempt.student)
                grid.ids[self._length] = attempt.row
                self._length += 1
        grid.rows = grid.rows + [[]] * (self._length - len(grid.rows))
        for column, title in titles.items():
            if column not in POLICY_TITLES or self._edits or self._is_in_use(column):
                self._place(column, title)
        for number, row in grid.ids.items():
            self._renew_row(number, row)

    def data(self) -> bytes | None:
        """Return the new file, or None if the old one will do."""
        if not self._edits:
            return None
        table = self._table
        added = [[""] * self._width] * (self._length - len(table.rows))
        rows = [[*row, *[""] * (self._width - len(row))] for row in table.written or table.rows]
        whole = Table(
            rows + added, table.header_row, table.delimiter, table.encoding, table.line_end
        )
        return whole.edited(self._edits)

    def _titles(self) -> dict[str, str]:
        def title(name: str, verb: str) -> str:
            return f"{name} ({verb} out of {write_number(self._limits[name])})"

        items = self._record.graded.questions
        written = {item.column: title(item.column, "mark") for item in items if item.written}
        names = [*(item.column for item in items if not item.written), TOTAL]
        overrides = {name: title(name, "override") for name in names}
        return {STUDENT: STUDENT, **written, COMMENT: COMMENT, **overrides, **POLICY_TITLES, ID: ID}

    def _is_in_use(self, column: str) -> bool:
        entries = self._record.entries.values()
        return bool(self._record.late_penalty) or any(entry.name == column for entry in entries)

    def _place(self, column: str, title: str) -> int:
        """Return where a column is, adding it at the right if need be."""
        if column not in self.grid.columns:
            self.grid.columns[column] = [self._width]
            self._edits[self.grid.header_row, self._width] = title
            self._width += 1
        return self.grid.columns[column][0]

    def _renew_row(self, number: int, row: str) -> None:
        record, grid = self._record, self.grid
        if grid.cell(number, grid.columns[ID][0]).lower() != row:
            self._edits[number, grid.columns[ID][0]] = row
        cells = {}
        for column, places in grid.columns.items():
            slot, out_of = slot_of(row, column), self._limits.get(column, 0)
            if column in (STUDENT, ID, SEEN) or not (entries := record.ever(slot)):
                continue
            text = current(record, slot, out_of)
            cells[column] = ShownCell(text, out_of, sorted(entry.id for entry in entries))
            for place in places:
                if not says(grid.cell(number, place), column, text):
                    self._edits[number, place] = self._spelt(column, text)
        stamp = grid.cell(number, grid.columns[SEEN][0]) if SEEN in grid.columns else ""
        if cells and as_shown(record, row, stamp) != cells:
            self.shown.append(new_entry(("shown", row, ""), "", Shown(cells)))
            self._edits[number, self._place(SEEN, SEEN)] = stamp_of(self.shown[-1])

    def _spelt(self, column: str, text: str) -> str:
        if column == COMMENT or read_number(text) is None:
            return inert(text)
        return text.replace(".", ",") if self._table.delimiter == ";" else text


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _list_separator() -> str:
    """Return the delimiter that this computer's spreadsheet expects of a CSV file."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
