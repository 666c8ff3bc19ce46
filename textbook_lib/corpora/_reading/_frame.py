"""A table that is already in memory, read without importing pandas."""

from collections.abc import Mapping
from typing import Any

from .._corpus import by_position
from ._json import as_cell
from ._table import Row, Table


def read_frame(frame: Any) -> Table:
    """Take a data frame or a dict of columns. Rows count from 0, whatever the index."""
    if not (isinstance(frame, Mapping) or hasattr(frame, "columns")):
        raise TypeError(
            "read_corpus takes a path, a data frame or a dict of columns, not a "
            f"{type(frame).__name__}. For two lists, use Corpus(name, texts, labels)."
        )
    named = frame.items() if hasattr(frame, "items") else ((n, frame[n]) for n in frame.columns)
    columns = [(str(name), by_position(f"Column {name!r}", values)) for name, values in named]
    if len({len(values) for _, values in columns}) > 1:
        raise ValueError("The columns differ in length. Give each one entry per document.")
    records = zip(*(map(_cell, values) for _, values in columns), strict=True)
    rows = [Row(n, list(cells)) for n, cells in enumerate(records)]
    return Table(rows, [name for name, _ in columns])


def _cell(value: Any) -> str:
    if type(value).__name__ == "NAType":  # pandas's missing value, which cannot be compared
        return ""
    if isinstance(value, bytes):
        raise ValueError("A column holds bytes. Decode it first, as with .str.decode('utf-8').")
    value = value.tolist() if hasattr(value, "tolist") else value
    return as_cell(list(value) if isinstance(value, tuple | set) else value)
