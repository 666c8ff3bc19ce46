"""Marks sheets and gradebooks, as spreadsheets save them."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..._tables import WESTERN, TextError, decode_as_found, inert, read_rows, write_rows
from ...course import CourseError

_MAX_SIZE = 50 * 2**20
_HEADER_WITHIN = 20  # rows
# What Excel's plain "CSV" is on Windows, by region.
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gbk", "cp949", "cp950"),
)


@dataclass(frozen=True)
class Table:
    """A CSV file. Rows count from 0, as a spreadsheet shows them, with any above the header."""

    rows: list[list[str]]  # without surrounding space
    header_row: int = 0
    delimiter: str = ","
    encoding: str = "utf-8-sig"  # written back as it was read, so that a wrong guess harms no cell
    line_end: str = "\r\n"
    written: Sequence[Sequence[str]] = ()  # the rows with their spaces, if they were read

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_row]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def edited(self, cells: Mapping[tuple[int, int], str]) -> bytes:
        """Return the file with the cells at (row, column) set."""
        rows = [list(row) for row in self.written or self.rows]
        for (row, column), value in cells.items():
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = value
        return write_rows(rows, self.delimiter, self.line_end).encode(
            self.encoding, errors="replace"
        )


def read_table(
    path: Path,
    is_header: Callable[[list[str]], bool],
    names: Sequence[str] = (),
    header_within: int | None = _HEADER_WITHIN,
) -> Table | None:
    """Read a CSV file, by the delimiter that gives it a header. Return None if none does.

    `names` are those of the students whom the file is likely to list.
    """
    try:
        if path.stat().st_size > _MAX_SIZE:
            raise CourseError(
                f"{path} is over the limit of 50 MB for a sheet. Is it the right file?"
            )
        data = path.read_bytes()
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CourseError(f"{path} is a workbook or a zip. Save the sheet as CSV and use that.")
    try:
        text, encoding = decode_as_found(data, code_pages=_spelling_out(names, data))
        if encoding in ("ascii", "utf_8"):
            encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
        for delimiter in ",;\t|":
            if (header_row := _header_row(text, delimiter, is_header, header_within)) is not None:
                written = _whole_rows(text, delimiter, header_row)
                rows = [[cell.strip() for cell in row] for row in written]
                line_end = "\r\n" if "\r" in text else "\n"
                return Table(rows, header_row, delimiter, encoding, line_end, written)
    except TextError as error:
        raise CourseError(f"Cannot read {path}. {error}") from None
    return None


def _spelling_out(names: Sequence[str], data: bytes) -> Sequence[str]:
    """Return the code page in which most of these names stand in the file, if any does."""

    def found(page: str) -> int:
        spelt = (name.encode(page, "replace") for name in names if not name.isascii())
        return sum(b"?" not in name and name in data for name in spelt)

    best = max((*_CODE_PAGES, *WESTERN), key=found)
    return [best] if found(best) else WESTERN


def _header_row(
    text: str, delimiter: str, is_header: Callable[[list[str]], bool], within: int | None
) -> int | None:
    with suppress(TextError):  # quotes do not close where cells end, if the delimiter is wrong
        rows = islice(read_rows(text, delimiter, padded=True), within)
        for number, (_, row) in enumerate(rows):
            if is_header([cell.strip() for cell in row]):
                return number
    return None


def _whole_rows(text: str, delimiter: str, header_row: int) -> list[list[str]]:
    """Return the rows, unless two stray quotes have made one out of several."""
    rows = list(read_rows(text, delimiter, padded=f'{delimiter} "' in text))
    width = len(rows[header_row][1])
    between_cells = re.compile(f"{re.escape(delimiter)}(?! )")
    for line, cells in rows:
        lines = delimiter.join(cells).split("\n")
        if len(lines) > 1 and all(len(between_cells.split(one)) >= width for one in lines):
            raise TextError(
                f"Lines {line} to {line + len(lines) - 1} look like separate rows, but quotes "
                "make one cell of them. Remove the stray quotes."
            )
    return [cells for _, cells in rows]


def csv_line(cells: Sequence[str], delimiter: str = ",") -> str:
    """Return a row that a spreadsheet shows as text, whichever delimiter it expects."""
    safe = [cell if re.fullmatch(r"-[\d.]+", cell) else inert(cell) for cell in cells]
    return write_rows([safe], delimiter, line_end="")


def csv_file(rows: Iterable[Sequence[str]]) -> str:
    """Return a file's text. Without the byte-order mark, Excel garbles what is not ASCII."""
    return "\ufeff" + "".join(f"{csv_line(row)}\r\n" for row in rows)


def read_number(text: str) -> float | None:
    """Read a mark with a decimal point or comma, in any script's digits. Else return None."""
    plain = re.sub("[,٫]", ".", unicodedata.normalize("NFKC", text).strip().removeprefix("'"))
    plain = re.sub("[−–]", "-", plain)
    return float(plain) if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?", plain) else None


def write_number(value: float) -> str:
    """Write a mark to two decimal places at most."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def cell_name(row: int, column: int) -> str:
    """Return what a spreadsheet calls a cell: (0, 0) is A1."""
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
