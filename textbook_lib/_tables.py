"""Bytes to text, and text to rows of cells: the one place, for corpora, marks and gradebooks.

The two libraries are imported on first use, since clevercsv takes a third of a second to load.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

DELIMITERS = "\t;,|"
WESTERN = ("cp1252", "mac_roman")
_UNICODE = ("ascii", "utf_8", "utf_16", "utf_32")
_UNMARKED = ("utf_16_le", "utf_16_be")
_HEAD_START = 0.2  # of the first code page: a few accents look about as good in any of them
_INNER_CR = "\udc0d"  # stands in for a CR that ends no line: decoded text has no lone surrogate
_SAVE_AGAIN = 'Save it again as UTF-8 (in a spreadsheet, as "CSV UTF-8").'


class TextError(ValueError):
    """A file cannot be read with certainty. The message names the cause and the cure."""


def find_encoding(data: bytes, code_pages: Sequence[str] = WESTERN) -> str:
    """Return the Unicode encoding that `data` is valid in, or else the likeliest code page."""
    from charset_normalizer import from_bytes

    # Left to its defaults, the library would prefer a code page to UTF-8 that is rich in symbols.
    known = [*_UNICODE, *code_pages, *_UNMARKED]
    matches = from_bytes(
        data, cp_isolation=known, threshold=2.5, chunk_size=4096, preemptive_behaviour=False
    )
    if not matches:
        raise TextError(f"It is not text, or is damaged. {_SAVE_AGAIN}")
    return min(
        matches,
        key=lambda match: (
            match.encoding not in _UNICODE,
            match.encoding in _UNMARKED,
            match.chaos - _HEAD_START * (match.encoding == code_pages[0]),
        ),
    ).encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return the text of a file, without a byte-order mark."""
    return decode_as_found(data, encoding)[0]


def decode_as_found(
    data: bytes, encoding: str | None = None, code_pages: Sequence[str] = WESTERN
) -> tuple[str, str]:
    """Return the text of a file, and the encoding that it was read in."""
    if not encoding:
        encoding = find_encoding(data, code_pages)
        if encoding in WESTERN:
            _check_western(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise TextError(f'encoding is {encoding!r}. Give a name such as "cp1252".') from None
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise TextError(f"Line {line} is not valid {encoding}. {_SAVE_AGAIN}") from None


def _check_western(data: bytes) -> None:
    """Refuse what would be garbled. Any bytes at all are valid in a Western code page."""
    runs = re.findall(rb"[\x80-\xff]+", data[: 2**22])
    words = [run for run in runs if len(run) > 3 and len(set(run)) > 2]  # accents stand alone
    if 3 * sum(map(len, words)) > sum(map(len, runs)):
        raise TextError(f"The text is neither Unicode nor Western European. {_SAVE_AGAIN}")
    if re.search(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x80-\xbf]|\xef\xbb\xbf", data):  # é, ’, a mark
        valid = re.split("[\udc80-\udcff]", data.decode(errors="surrogateescape"), maxsplit=1)[0]
        line = valid.count("\n") + 1
        raise TextError(
            f"Line {line} is not UTF-8, although other parts are, so the file is damaged or mixes "
            "two encodings. Type that line's accents and symbols again."
        )


def sniff(sample: str, delimiters: Iterable[str]) -> str:
    """Return a table's delimiter, or "" if that is unclear."""
    from clevercsv import Sniffer

    dialect = Sniffer().sniff(sample, delimiters=delimiters)
    return (dialect and dialect.delimiter) or ""


def requote(text: str, delimiter: str) -> tuple[str, list[str], list[str]]:
    """Return a typed table as strict CSV, the cells that quotes enclose, and others with quotes.

    A quote encloses a cell only if it closes where a cell ends. Any other is part of the text.
    """
    enclosed: list[str] = []
    strays: list[str] = []

    def strict(cell: re.Match[str]) -> str:
        if cell[1] is not None:
            enclosed.append(cell[1].replace('""', '"'))
            return f'"{cell[1]}"'
        strays.append(cell[0])
        return '"' + cell[0].replace('"', '""') + '"'

    inner = f"[^{re.escape(delimiter)}\n]"
    cell = f'(?<!{inner})(?: *+"((?:[^"]++|"")*+)" *(?!{inner})|{inner}*?"{inner}*)'
    return re.sub(cell, strict, text), enclosed, strays


def read_rows(
    text: str, delimiter: str, *, quotes: bool = True, padded: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's first line number and its cells. Spaces follow a `padded` delimiter.

    In a file whose lines end in LF, a bare CR belongs to its cell.
    """
    csv.field_size_limit(2**31 - 1)
    text = with_line_feeds(text)
    has_cr = "\r" in text
    reader = csv.reader(
        (line[0] for line in re.finditer(".*\n|.+", text.replace("\r", _INNER_CR))),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=padded,
        strict=True,
    )
    line, narrowest = 1, 0
    try:
        for cells in reader:
            if has_cr and _INNER_CR in "".join(cells) and len(cells) > (narrowest or 2):
                raise TextError(
                    f"Line {line} holds a bare carriage return (CR), which may end a row or be "
                    "part of a cell. Save the file again with one kind of line end."
                )
            yield line, [cell.replace(_INNER_CR, "\r") for cell in cells] if has_cr else cells
            line = reader.line_num + 1
            if len(cells) > 1:
                narrowest = min(narrowest or len(cells), len(cells))
    except csv.Error:
        raise TextError(
            f"A quote in the row at line {line} opens a cell, and does not close where a cell "
            'ends. Put that cell in quotes, and write each quote inside it twice ("").'
        ) from None


def stream_rows(path: Path) -> Iterator[list[str]]:
    """Yield the rows of a file that is known to be clean CSV in UTF-8, without holding it whole."""
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.reader(file)


def with_line_feeds(text: str) -> str:
    """End every line with LF. A bare CR ends lines only in a file that starts that way."""
    text = re.sub(r"(?<!\r)\r++\n", "\n", text) if "\r\r\n" in text else text.replace("\r\n", "\n")
    classic = re.match(r"[^\r\n]*\r", text) and (
        text.endswith("\r") or text.count("\r") >= text.count("\n")
    )
    return text.replace("\r", "\n") if classic else text


def write_rows(
    rows: Iterable[Iterable[str]],
    delimiter: str = ",",
    line_end: str = "\r\n",
    quote_all: bool = False,
) -> str:
    """Return rows as CSV, with every cell as it is given. See `inert` for users' text."""
    lines = []
    for row in map(list, rows):
        # A spreadsheet that expects another delimiter must not find a formula after one.
        risky = quote_all or any(re.search(r"[,;|\t]\s*[=+\-@＝＋－＠]", cell) for cell in row)
        file = io.StringIO()
        csv.writer(
            file, delimiter=delimiter, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
        ).writerow(row)
        lines.append(file.getvalue().removesuffix("\r\n") + line_end)
    return "".join(lines)


def inert(cell: str) -> str:
    """Return text so that a spreadsheet shows it, and does not run it as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@＝＋－＠]", cell) else cell
