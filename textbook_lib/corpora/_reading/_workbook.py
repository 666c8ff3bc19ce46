"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from ._limits import check_size
from ._table import Row, Table


def is_workbook(data: bytes) -> bool:
    try:
        return "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    except zipfile.BadZipFile:
        return False


def read_workbook(data: bytes) -> dict[str, Table]:
    """Return each sheet that holds anything, by name. A formula gives its last saved value."""
    import openpyxl

    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    check_size(sum(member.file_size for member in members), "The workbook, unpacked,")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other things that are not read
            load = partial(openpyxl.load_workbook, read_only=True)
            book = load(io.BytesIO(data), data_only=True)
            with_formulas = cache(partial(load, io.BytesIO(data)))
            sheets = {sheet.title: _table(sheet, with_formulas) for sheet in book.worksheets}
    except Exception as error:  # a damaged workbook fails in zipfile, in XML or in openpyxl
        raise ValueError(
            f"The workbook is damaged ({error}). Open it and save it again, as xlsx or CSV."
        ) from None
    return {name: table for name, table in sheets.items() if table.rows or table.uncalculated}


def _table(sheet: Any, with_formulas: Callable[[], Any]) -> Table:
    """Read a sheet's values. The workbook is loaded again, for its formulas, only if need be."""
    from openpyxl.cell.read_only import EMPTY_CELL

    rows, absent = [], set()
    for number, cells in _numbered(sheet):
        rows.append(Row(number, [_cell(cell.value) for cell in cells]))
        # A formula that gave "" has the type of a string. These are blank, or were never computed.
        for j, cell in enumerate(cells):
            if cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n":
                absent.add((number, j))
    uncalculated = [
        number
        for number, cells in (_numbered(with_formulas()[sheet.title]) if absent else ())
        if any(cell.data_type == "f" and (number, j) in absent for j, cell in enumerate(cells))
    ]
    filled = [Row(row.line, row.cells[:width]) for row in rows if (width := row.width)]
    return Table(filled, uncalculated=uncalculated)


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state too few rows, and the rest would be lost
    return enumerate(sheet.iter_rows(), 1)


def _cell(value: Any) -> str:
    text = "" if value is None else str(value)
    return text.replace("_x000D_", "\r")
