"""Reading a user's own file. Whatever is left out, mended or guessed gets a note."""

import os
import warnings
from pathlib import Path
from typing import Any

from .._corpus import Corpus
from ._columns import Column, choose_columns
from ._delimited import read_delimited
from ._examples import clean, table_examples
from ._folder import folder_examples
from ._frame import read_frame
from ._header import with_names
from ._json import looks_like_json, read_json
from ._limits import MOST_LINES, check_count, check_size
from ._table import Example, Notes, Table
from ._text import other_format, read_text, refuse_markup
from ._workbook import is_workbook, read_workbook

_SHOWN = 10  # notes in the warning, and places in each of them
_UNCALCULATED = (
    "a formula has no saved value, so was read as an empty cell; to compute it, open the workbook "
    "in a spreadsheet and save it"
)


def read_corpus(
    path: str | os.PathLike[str] | Any,
    *,
    text: str | int | None = None,
    label: str | int | None = None,
    header: int | bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    quotes: bool | None = None,
) -> Corpus:
    """Read labelled texts from CSV, TSV, JSON Lines, xlsx, a folder or a data frame.

    The options are worked out from the file, and where that is not possible the error says which
    to give. Rows that were left out or mended, and guesses that may be wrong, are reported by
    line in a warning, and in full in `Corpus.notes`. The limit is 200 MB.

    Args:
        path: The file, a folder that holds a folder or a file for each label, or a data frame.
        text: The column of texts: its name, or its number counting from 0.
        label: The column of labels, likewise.
        header: The number of the line that names the columns, or False if none does.
        sheet: The name of a workbook's sheet.
        encoding: The encoding of a text file, such as "cp1251".
        delimiter: The character between two cells, or " " for a label and a text on each line.
        quotes: Whether double quotes enclose cells. With False, each line is one row.
    """
    source = Path(path).expanduser() if isinstance(path, str | os.PathLike) else None
    if source and not source.exists():
        raise FileNotFoundError(
            f"There is no file or folder at {source.resolve()}. Check the path."
        )
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise ValueError(f'delimiter is {delimiter!r}. Give one character, such as ";" or "\\t".')
    notes = Notes("row" if not source else "file" if source.is_dir() else "line")
    try:
        if not source:
            examples = _from_table(read_frame(path), text, label, header, notes)
        elif source.is_dir():
            examples = list(folder_examples(source, encoding, notes))
        elif is_workbook(data := _bytes(source)):
            examples, notes = _from_sheets(read_workbook(data), sheet, text, label, header)
        else:
            table = _parse(data, source.suffix.lower(), encoding, delimiter, quotes, notes)
            examples = _from_table(table, text, label, header, notes)
        texts, labels = clean(examples, notes)
    except ValueError as error:
        raise ValueError(f"Cannot read {source or 'the table'}. {error}") from None

    if sentences := notes.sentences(_SHOWN):
        if len(sentences) > _SHOWN:
            sentences[_SHOWN:] = [f"The corpus's .notes holds {len(sentences) - _SHOWN} more."]
        summary = f"Read {len(texts):,} texts from {source.name if source else 'the table'}."
        warnings.warn("\n- ".join([summary, *sentences]), stacklevel=2)
    return Corpus(source.stem if source else "table", texts, labels, notes=tuple(notes.sentences()))


def _bytes(file: Path) -> bytes:
    if not file.is_file():
        raise ValueError("It is not an ordinary file. Save its contents to one first.")
    check_size(file.stat().st_size, "The file")
    return file.read_bytes()


def _parse(
    data: bytes,
    suffix: str,
    encoding: str | None,
    delimiter: str | None,
    quotes: bool | None,
    notes: Notes,
) -> Table:
    if encoding is None and (kind := other_format(data)):
        raise ValueError(
            f"It seems to be {kind}. Unpack it, or export it as CSV, TSV, JSON Lines or xlsx."
        )
    content = read_text(data, encoding, notes)
    check_count(content.count("\n"), MOST_LINES, "lines")
    refuse_markup(content)
    if suffix in (".json", ".jsonl", ".ndjson") or looks_like_json(content):
        return read_json(content.replace("\r", "\n"))
    return read_delimited(content, delimiter, quotes, notes)


def _from_table(
    table: Table, text: Column, label: Column, header: int | None, notes: Notes
) -> list[Example]:
    if table.rows:
        table = with_names(table, [c for c in (text, label) if isinstance(c, str)], header, notes)
    if not table.rows:
        raise ValueError("There are no rows of data. Check that the export finished.")
    return list(table_examples(table, *choose_columns(table, text, label, notes), notes))


def _from_sheets(
    sheets: dict[str, Table], sheet: str | None, text: Column, label: Column, header: int | None
) -> tuple[list[Example], Notes]:
    """Read the sheet that was asked for, or else the only one with texts and labels."""
    if not sheets:
        raise ValueError("The workbook is empty. Check that the export finished.")
    if sheet is not None and sheet not in sheets:
        raise ValueError(f"sheet is {sheet!r}. Choose from {', '.join(map(repr, sheets))}.")
    read, failures = {}, []
    for name in sheets if sheet is None else [sheet]:
        notes = Notes("row")
        notes.add(_UNCALCULATED, sheets[name].uncalculated)
        causes = notes.sentences(_SHOWN)
        try:
            read[name] = _from_table(sheets[name], text, label, header, notes), notes
        except ValueError as error:
            failures.append(" ".join([f"In sheet {name!r}:", *causes, str(error)]))
    if not read:
        raise ValueError("\n".join(failures))
    if len(read) > 1:
        names = ", ".join(map(repr, read))
        raise ValueError(f"Several sheets hold texts and labels: {names}. Choose one with sheet=.")
    [(name, (examples, notes))] = read.items()
    if failures:
        others = ", ".join(repr(other) for other in sheets if other != name)
        notes.add(f"Sheet {name!r} was read, and not {others}; for another, pass sheet=")
    return examples, notes
