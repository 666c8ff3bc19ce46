"""CSV and its relatives: which delimiter shows a corpus, and whether quotes are part of a text."""

import re
from collections import Counter
from itertools import islice

from ..._tables import DELIMITERS, read_rows, requote, sniff
from ._columns import looks_like_labels
from ._labelled_lines import read_labelled_lines
from ._names import names_both_columns
from ._table import Notes, Row, Table, spelling

_SAMPLE = 200  # rows that the delimiter is judged on


def read_delimited(text: str, delimiter: str | None, quotes: bool | None, notes: Notes) -> Table:
    """Split a text into rows of cells."""
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # written for Excel
        delimiter, text = delimiter or hint[1], text[hint.end() - 1 :]
    signs = {mark: _signs_of_a_corpus(text[: 2**18], mark) for mark in delimiter or DELIMITERS}
    best = max(signs.values())
    if table := read_labelled_lines(text, delimiter, best > 1, notes):
        return table
    likely = [mark for mark in signs if signs[mark] == best]
    delimiter = sniff(text[: 2**14], likely) if best and len(likely) > 1 else likely[0]
    if not delimiter:
        marks = " or ".join(map(repr, likely))
        raise ValueError(f"Cells could be separated by {marks}. Choose with delimiter=.")
    if delimiter == "," and ";\n" in text and not re.search(r"[^;\n]$", text, re.MULTILINE):
        text = "\n".join(line.rstrip(";") for line in text.split("\n"))
        notes.add("The semicolons that end every line were left out")
    if quotes is None and '"' in text:
        return Table(_judging_quotes(text, delimiter, notes), delimiter=delimiter)
    text = requote(text, delimiter)[0] if quotes else text
    return Table(_rows(text, delimiter, bool(quotes)), delimiter=delimiter)


def _rows(text: str, delimiter: str, quotes: bool = True) -> list[Row]:
    rows = (Row(*row) for row in read_rows(text, delimiter, quotes=quotes))
    return [row for row in rows if row.width]


def _signs_of_a_corpus(text: str, delimiter: str) -> int:
    """Count which hold: it splits most rows, it lays bare a header, and a column of labels."""
    rows = read_rows(requote(text.replace("\r", " "), delimiter)[0], delimiter)
    sample = list(islice((cells for _, cells in rows if "".join(cells).strip()), _SAMPLE))
    split = [cells for cells in sample if len(cells) > 1]
    columns = ([cells[j].strip() for cells in split if j < len(cells)] for j in (*range(50), -1))
    labels = any(len(column) > len(sample) / 2 and looks_like_labels(column) for column in columns)
    return (len(split) > len(sample) / 2) + any(map(names_both_columns, split[:30])) + labels


def _judging_quotes(text: str, delimiter: str, notes: Notes) -> list[Row]:
    """Read quotes as the ends of cells, unless the file was written with no quoting."""
    regular, enclosed, strays = requote(text, delimiter)
    if strays and '\\"' in text:  # as Spark and MySQL write
        doubled = re.sub(r'\\(["\\])', lambda match: match[1].replace('"', '""'), text)
        if not (escaped := requote(doubled, delimiter))[2]:
            regular, enclosed, strays = escaped
            notes.add("A backslash before a quote or another backslash was read as an escape")
    rows = _rows(regular, delimiter)
    merged = _merged_rows(rows, delimiter, notes)
    needed = sum(delimiter in cell or "\n" in cell for cell in enclosed)
    seldom = len(enclosed) < len(rows) / 2
    unquoted = seldom and len(strays) > sum('"' in c for c in enclosed) and needed <= len(merged)
    if unquoted and (enclosed or delimiter == "\t"):  # elsewhere an unclosed quote is worth a note
        return _rows(text, delimiter, quotes=False)
    if merged:
        raise ValueError(
            f"Lines {merged[0]} look like separate rows, but quotes make one text of them. If "
            "they are rows, remove the quotes or pass quotes=False. If not, pass quotes=True."
        )

    opening = {cell for cell in strays if cell.lstrip().startswith('"')}
    for line, cell in ((row.line, cell) for row in rows for cell in row.cells if cell in opening):
        if cell.count('"') % 2:
            notes.add("a quote opens and never closes, so it was kept as part of the text", [line])
        elif cell.endswith('"') and not seldom:
            raise ValueError(
                f'Line {line} has quotes inside a quoted cell. Write each of them twice ("").'
            )
    if seldom:
        _note_needless_quotes(rows[1:], set(enclosed), notes)  # a header may follow another rule
    return rows


def _merged_rows(rows: list[Row], delimiter: str, notes: Notes) -> list[str]:
    """Return the lines of rows that two stray quotes seem to have made out of several."""
    long = [row for row in rows if any("\n" in cell for cell in row.cells)]
    if not long:
        return []
    [(width, _)] = Counter(len(row.cells) for row in rows).most_common(1)
    short = {(j, cell) for row in rows for j, cell in enumerate(row.cells) if len(cell) < 50}
    known = {(j, spelling(cell)) for j, cell in short if cell.strip()}
    merged = []
    for row in long:
        whole = delimiter.join(row.cells)
        lines = [line.split(delimiter) for line in whole.split("\n") if line.strip()]
        # A true row has each of its cells on one line, so no column scores more than 1.
        hits = Counter(
            j
            for cells in lines
            if len(cells) >= width > 1
            for j, cell in enumerate([*cells[: width - 1], cells[-1]])
            if len(cell) < 50 and (j, spelling(cell)) in known
        )
        labelled = max(hits.values(), default=0)
        even = len(lines) > 1 and all(len(cells) == width > 1 for cells in lines)
        place = f"{row.line} to {row.line + whole.count(chr(10))}"
        if labelled == len(lines) > 1 or (even and delimiter == "\t"):  # texts seldom hold tabs
            merged.append(place)
        elif labelled > 1 or (even and f"{delimiter} " not in whole):
            notes.add(
                "read as one text, because quotes enclose it, although it seems to hold other "
                "rows; if so, remove the quotes or pass quotes=False",
                [place],
            )
    return merged


def _note_needless_quotes(rows: list[Row], enclosed: set[str], notes: Notes) -> None:
    """Point out quotes around a text that is like the many texts without them."""
    bare = "".join(cell for row in rows for cell in row.cells if cell not in enclosed)
    reasons = {'"', "\n", *(mark for mark in DELIMITERS if mark not in bare)}  # to quote a cell
    needless = {cell for cell in enclosed if cell.strip() == cell != "" and not reasons & {*cell}}
    notes.add(
        "a cell's outer quotes were removed; to keep them, pass quotes=False",
        (row.line for row in rows if needless.intersection(row.cells)),
    )
