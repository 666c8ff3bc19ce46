"""Finding where a table starts, and whether its first row names the columns."""

import re
from collections import Counter
from collections.abc import Sequence

from ._columns import is_number, looks_like_labels
from ._names import columns_named, names_both_columns
from ._table import Notes, Row, Table, glimpse, spelling

_TOP = 30  # rows among which the header is looked for


def with_names(table: Table, wanted: Sequence[str], header: int | None, notes: Notes) -> Table:
    """Return the data rows alone, and a name for each column, which is "" if it has none."""
    if table.names is not None:
        return table
    rows = table.rows
    if not any(row.width > 1 for row in rows):
        if any(names_both_columns(re.split("[,;\t|]", row.cell(0))) for row in rows[:_TOP]):
            raise ValueError(
                "Each whole row stands in a single cell, as when a spreadsheet expects another "
                "delimiter. Read the original file, or split the cells with Text to Columns."
            )
        raise ValueError(
            "There is only one column, and a corpus needs a text and a label in each row. If they "
            "are separated by something other than a comma, semicolon, tab or |, pass delimiter=, "
            'which is " " for a label and a space before each text. If there is a file for each '
            "label, give the path of their folder."
        )
    width = _usual_width(table)
    if header is None:
        start, named = _by_name(rows, wanted) or _by_content(rows, width, notes)
    elif isinstance(header, bool):
        start, named = next(n for n, row in enumerate(rows) if row.width > 1), header
    else:
        start, named = next((n for n, row in enumerate(rows) if row.line == header), -1), True
        if start < 0:
            raise ValueError(f"header is {header!r}. Give the number of its line, or False.")
    notes.add("skipped, as a title above the table", (row.line for row in rows[:start]))
    if not named:
        return Table(rows[start:], [""] * width, table.delimiter)

    top, body = rows[start], rows[start + 1 :]
    names = [name.strip() for name in top.cells[: max(top.width, width)]]
    numbered = all(row.cells[0] == str(n) for n, row in enumerate(body, 1))
    if numbered and len(body) > 2 and {row.width for row in body} == {len(top.cells) + 1}:
        names.insert(0, "")  # R's write.table gives its row numbers no name
    again = {row.line for row in body if _same_cells(row, top)}
    notes.add("skipped, as a repeat of the header", sorted(again))
    return Table([row for row in body if row.line not in again], names, table.delimiter)


def _usual_width(table: Table) -> int:
    """Return the number of columns, allowing for titles and for delimiters inside texts."""
    body = [row for row in table.rows[min(_TOP, len(table.rows) // 2) :] if row.width > 1]
    if not body:
        return max(row.width for row in table.rows)
    [(_, even)] = Counter(len(row.cells) for row in body).most_common(1)
    widths = Counter(row.width for row in body)
    if table.delimiter and even < 0.9 * len(body):  # ragged: the longer rows are cut-up texts
        return min(row.width for row in table.rows if row.width > 1)
    return min(width for width, n in widths.items() if n >= max(widths.values()) / 2)


def _same_cells(row: Row, top: Row) -> bool:
    return all(
        len(row.cell(j)) <= len(name) + 5 and spelling(row.cell(j)) == spelling(name)
        for j, name in enumerate(top.cells)
    )


def _by_name(rows: list[Row], wanted: Sequence[str]) -> tuple[int, bool] | None:
    """Find a row with the names that were asked for, or else the usual ones."""
    asked = {spelling(name) for name in wanted}
    for n, row in enumerate(rows[:_TOP]):
        if asked and row.width > 1 and asked <= {spelling(cell) for cell in row.cells}:
            return n, True
    for n, row in enumerate(rows[:_TOP]):
        if names_both_columns(row.cells) and not _recurs(row, rows[n + 1 :]):
            return n, True
    return None


def _recurs(row: Row, below: list[Row]) -> bool:
    """Whether a would-be name such as "spam" is in truth one of the labels."""
    return any(
        other.cell(j) == row.cells[j] and not names_both_columns(other.cells)
        for j in columns_named("label", row.cells)
        for other in below[:1000]
    )


def _by_content(rows: list[Row], width: int, notes: Notes) -> tuple[int, bool]:
    """Find the first row whose label occurs again. What stands just above it may be a header."""
    full = [n for n, row in enumerate(rows) if row.width >= width]
    repeated = []
    for j in (*range(width), -1):
        values = [spelling(rows[n].cell(j)[:100]) for n in full[:5000]]
        if looks_like_labels(values[1:]) or looks_like_labels(values):
            repeated.append((j, Counter(filter(None, values))))

    def is_data(row: Row) -> bool:
        return any(seen[spelling(row.cell(j)[:100])] > 1 for j, seen in repeated)

    def is_header(row: Row) -> bool:
        names = [cell.strip() for cell in row.cells if cell.strip()]
        if all(len(name.split()) <= 3 and not is_number(name) for name in names):
            return True
        return any(  # a name above numbers, or a question above short answers
            (sum(map(is_number, seen)) == len(seen) - 1 and not is_number(row.cell(j)))
            or row.cell(j).strip().endswith("?")
            for j, seen in repeated
        )

    first = next((n for n, row in enumerate(rows[:_TOP]) if is_data(row)), None)
    above = [n for n in range(first or 0) if sum(map(bool, rows[n].cells)) > 1]
    top = [cell for cell in rows[0].cells if cell]
    if len(top) > 1 and top == [str(j) for j in range(len(top))]:  # pandas's default names
        start, named = 0, True
    elif first is None:  # no label recurs, so only the wording can tell
        start, cells = full[0], rows[full[0]].cells
        terse = [all(len(cell.split()) <= 1 for cell in rows[n].cells) for n in full[:3]]
        named = bool(columns_named("text", cells) or columns_named("label", cells))
        named = named or terse == [True, False, False]
    elif above and rows[above[-1]].width >= width and is_header(rows[above[-1]]):
        start, named = above[-1], True
    else:
        start, named = min(first, full[0]), False

    row = rows[start]
    cells_shown = ", ".join(glimpse(cell) for cell in row.cells[: min(row.width, 3)])
    if named:
        message = f"taken as the header ({cells_shown}); if it is data, pass header=False"
        notes.add(message, [row.line])
    elif start != first:
        message = f"taken as data ({cells_shown}); if it is the header, pass header={row.line}"
        notes.add(message, [row.line])
    return start, named
