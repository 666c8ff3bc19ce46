"""The marks sheet: written marks, overrides and comments. It belongs to the instructor.

A row is for one attempt by one student, and is known by its id, which no spreadsheet mistakes for
a number or a date. Rows and columns are only ever added.
"""

import locale
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..._files import digest, write
from ...course import CourseError
from ..lms import Table, cell_name, read_number, read_table, write_number

FILE_NAME = "marks.csv"
WORKBOOK_NAME = "marks.xlsx"
TOTAL = "total"
COMMENT = "comment"
_ROW_ID = re.compile(r"v(\d+)-([0-9a-f]{12})-([0-9a-f]{8})")
_RESERVED = {"student", "id", "status", "late", "max_points", "notes", TOTAL, COMMENT}


@dataclass(frozen=True)
class SheetQuestion:
    """A question as the sheets know it: a column of marks."""

    name: str
    points: float
    written: bool = False

    @property
    def column(self) -> str:
        """The name of its column, which must not be one of the sheets' own."""
        return f"{self.name}()" if self.name.lower() in _RESERVED else self.name


@dataclass(frozen=True)
class Place:
    """Whom a row is for. `attempt` is a digest of what they sent."""

    key: str
    student: str
    attempt: str

    @property
    def row_id(self) -> str:
        return f"v1-{digest(self.key, 12)}-{self.attempt[:8]}"


@dataclass
class Marks:
    """What the instructor has entered for one attempt."""

    points: dict[str, float] = field(default_factory=dict)  # by column, with TOTAL
    comment: str = ""
    earlier: list[str] = field(default_factory=list)  # cells that are for an earlier attempt


@dataclass(frozen=True)
class _Entry:
    value: float | str
    where: str


class MarksSheet:
    """The marks in a folder. Reading it reports every bad cell at once."""

    def __init__(
        self, folder: Path, questions: Sequence[SheetQuestion], names: Sequence[str]
    ) -> None:
        self.notices: list[str] = []
        self._path = folder / FILE_NAME
        self._questions = questions
        self._names = set(names)
        self._limits = {question.column: question.points for question in questions}
        self._limits[TOTAL] = sum(question.points for question in questions)
        self._entries: dict[str, dict[str, dict[str, _Entry]]] = defaultdict(dict)
        self._rows: dict[str, tuple[str, int, dict[str, int]]] = {}
        self._labels: dict[str, str] = {}
        self._errors: list[str] = []

        self._table = self._read_csv(names)
        if self._table:
            self._take(FILE_NAME, self._table.rows, self._table.header_row)
        if (folder / WORKBOOK_NAME).exists():
            for rows, header_row in _read_workbook(folder / WORKBOOK_NAME):
                self._take(WORKBOOK_NAME, rows, header_row)
        for ending in ("xls", "ods", "numbers", "txt"):
            if (folder / f"marks.{ending}").exists():
                self.notices.append(f"marks.{ending} was not read. Save it as {FILE_NAME}.")
        _stop_on(self._errors, folder)

    def marks(self, place: Place) -> Marks:
        attempts = self._entries.get(place.row_id.split("-")[1], {})
        own = attempts.get(place.row_id, {})
        points = {name: e.value for name, e in own.items() if not isinstance(e.value, str)}
        comment = str(own[COMMENT].value) if COMMENT in own else ""
        # Anything in the new row shows that the instructor has seen the new attempt.
        earlier = [] if own else [e.where for row in attempts.values() for e in row.values()]
        return Marks(points, comment, earlier)

    def where(self, place: Place, column: str) -> str:
        """Return the name of the cell that takes this student's mark."""
        file, row, columns = self._rows.get(place.row_id, ("", 0, {}))
        return f"{file} {cell_name(row, columns[column])}" if column in columns else FILE_NAME

    def check_names(self, places: Sequence[Place]) -> None:
        """Refuse a sheet whose names have parted from their ids, as after sorting one column."""
        errors = []
        for place in places:
            label = self._labels.get(place.row_id, "")
            if label != place.student and label in self._names:
                errors.append(
                    f"{self.where(place, 'id')} is the id of {place.student}, in the row of "
                    f"{label}. Were only some of the columns sorted?"
                )
        _stop_on(errors, self._path.parent)

    def add(self, places: Sequence[Place]) -> bool:
        """Give each new attempt a row and each new question a column. Tell whether any was new."""
        titles = self._titles()
        new = [place for place in places if place.row_id not in self._rows]
        if self._table:
            table = self._table
        elif new:
            table = Table([list(titles.values())], delimiter=_list_separator())
        else:
            return False

        columns = self._columns(table.header)
        width = max(map(len, table.rows))
        missing = [name for name in titles if name not in columns]
        if not new and not missing:
            return False
        columns |= {name: width + i for i, name in enumerate(missing)}
        rows = []
        for place in new:
            rows.append([""] * (width + len(missing)))
            rows[-1][columns["student"]], rows[-1][columns["id"]] = place.student, place.row_id
        headings = {(table.header_row, columns[name]): titles[name] for name in missing}
        write(self._path.resolve(), table.edited(headings, rows), durable=True)
        return True

    def _titles(self) -> dict[str, str]:
        def title(name: str, verb: str) -> str:
            return f"{name} ({verb} out of {write_number(self._limits[name])})"

        written = {q.column: title(q.column, "mark") for q in self._questions if q.written}
        names = [*(q.column for q in self._questions if not q.written), TOTAL]
        overrides = {name: title(name, "override") for name in names}
        return {"student": "student", **written, COMMENT: COMMENT, **overrides, "id": "id"}

    def _read_csv(self, names: Sequence[str]) -> Table | None:
        if not self._path.exists():
            return None
        if table := read_table(self._path, _is_header, names):
            return table
        raise CourseError(
            f"{self._path} has lost its header, the row with 'student' and 'id'. Restore the row, "
            "or move the file away to get a new sheet."
        )

    def _columns(self, header: list[str]) -> dict[str, int]:
        return {name: i for i, title in enumerate(header) if (name := self._column_name(title))}

    def _column_name(self, title: str) -> str:
        name = re.sub(r"(?s)\s*\((?!\)).*", "", unicodedata.normalize("NFKC", title))
        known = [*self._limits, "student", "id", COMMENT]
        return name if name in known else next((k for k in known if k.lower() == name.lower()), "")

    def _take(self, file: str, rows: list[list[str]], header_row: int) -> None:
        header = rows[header_row]
        columns = self._columns(header)
        ignored = set()
        for number, row in enumerate(rows[header_row + 1 :], header_row + 1):
            cells = dict(enumerate(row))
            row_id = cells.get(columns["id"], "").lower()
            student = cells.get(columns["student"], "").removeprefix("'")
            if not any(row) or _is_header(row):
                continue
            match = _ROW_ID.fullmatch(row_id)
            if not match or match[1] != "1":
                self._bad_id(f"{file} {cell_name(number, columns['id'])}", row, row_id, student)
                continue
            self._rows[row_id] = (file, number, columns)
            self._labels[row_id] = student
            entries = self._entries[match[2]].setdefault(row_id, {})
            for i, text in enumerate(row):
                title = header[i] if i < len(header) else ""
                if not text or (name := self._column_name(title)) in ("student", "id"):
                    continue
                where = f"{file} {cell_name(number, i)}"
                if name:
                    self._enter(entries, name, text, where, student)
                else:
                    ignored.add(f"'{title}'" if title else cell_name(0, i)[:-1])
        if ignored:
            self.notices.append(
                f"{file}: not read, because no question has that name: "
                f"column {', '.join(sorted(ignored))}."
            )

    def _bad_id(self, where: str, row: list[str], row_id: str, student: str) -> None:
        if _ROW_ID.fullmatch(row_id):
            self._errors.append(f"{where} is from a later version of textbook-lib. Upgrade it.")
        elif student in self._names or any(_ROW_ID.search(cell) for cell in row):
            self._errors.append(
                f"{where} should hold the row's id, and holds '{row_id}'. Undo the change, or "
                "delete the row to get a new one."
            )
        else:
            self.notices.append(f"{where} holds no student's id, so its row was not read.")

    def _enter(
        self, entries: dict[str, _Entry], name: str, text: str, where: str, student: str
    ) -> None:
        value: float | str | None = text if name == COMMENT else read_number(text)
        about = f"{where} ({student}, {name}) holds '{text}'"
        if value is None:
            self._errors.append(
                f"{about}, which is not a number. Enter one such as 2, 1.5 or 1,5. If the "
                "spreadsheet turned it into a date, set the cell's format back to General."
            )
        elif not isinstance(value, str) and not 0 <= value <= self._limits[name] + 1e-9:
            limit = write_number(self._limits[name])
            self._errors.append(f"{about}. Enter a mark from 0 to {limit}.")
        elif (first := entries.setdefault(name, _Entry(value, where))).value != value:
            self._errors.append(f"{about}, which differs from {first.where}. Clear one of them.")


def _is_header(row: list[str]) -> bool:
    return {"student", "id"} <= {title.lower() for title in row}


def _stop_on(errors: list[str], folder: Path) -> None:
    if errors:
        listed = "".join(f"\n  {error}" for error in errors[:20])
        more = f"\n  and {len(errors) - 20} more" if len(errors) > 20 else ""
        raise CourseError(f"Mend the marks in {folder}, then run the command again:{listed}{more}")


def _read_workbook(path: Path) -> Iterator[tuple[list[list[str]], int]]:
    """Yield the rows, and the header's row, of each worksheet that holds marks."""
    from openpyxl import load_workbook

    try:
        workbook = load_workbook(path, data_only=True)
    except (OSError, KeyError, ValueError, SyntaxError, zipfile.BadZipFile):
        raise CourseError(f"Cannot read {path}. Save it again, or as {FILE_NAME}.") from None
    found = False
    for sheet in workbook.worksheets:
        rows = [["" if v is None else str(v).strip() for v in row] for row in sheet.values]
        if headers := [number for number, row in enumerate(rows) if _is_header(row)]:
            found = True
            yield rows, headers[0]
    if not found:
        raise CourseError(
            f"{path} has no row with 'student' and 'id'. Restore it from {FILE_NAME}."
        )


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
