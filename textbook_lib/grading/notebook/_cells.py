"""Reading a notebook's cells. Metadata never counts, and outputs are parsed only when asked for."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from ...course import CourseError

LARGEST_NOTEBOOK = 50 * 1024**2
_MOST_CELLS = 10_000
_LARGEST_CELL = 2 * 1024**2  # without its pictures
_MOST_VALUES = 500_000  # built from one piece of JSON, where a few bytes can make a large object
_NULL = msgspec.Raw(b"null")
_PASTED = re.compile(rb"data:(image/[\w.+-]+);base64,([A-Za-z0-9+/=]{10000,})")


class NotebookError(CourseError):
    """A file is not a notebook that can be read. The message is written for its author."""


class NotebookTooLarge(NotebookError):
    """A notebook is over one of the limits."""


@dataclass(frozen=True)
class Cell:
    """One cell. Two are equal if their kind and text are.

    Attributes:
        kind: "code", "markdown" or "raw".
        attachments: The media type and base64 data of each picture, by its name.
    """

    kind: str
    source: str
    attachments: Mapping[str, tuple[str, str]] = field(
        default_factory=dict, compare=False, repr=False
    )
    unparsed_outputs: msgspec.Raw = field(default_factory=lambda: _NULL, compare=False, repr=False)

    def outputs(self) -> list[dict[str, Any]]:
        """Return the saved outputs, as the file has them."""
        if len(self.unparsed_outputs) <= len(_NULL):  # or [], as in most cells
            return []
        try:
            return [dict(each) for each in _parse(bytes(self.unparsed_outputs)) or []]
        except (ValueError, TypeError, RecursionError):
            return [{"output_type": "stream", "text": "[Output that is too long, or damaged.]"}]


class _StoredCell(msgspec.Struct):
    cell_type: str
    source: msgspec.Raw = _NULL
    attachments: msgspec.Raw = _NULL
    outputs: msgspec.Raw = _NULL
    input: msgspec.Raw = _NULL  # format 3 has this for the source of code,
    level: int = 1  # and headings as a kind of cell


class _Worksheet(msgspec.Struct):
    cells: list[_StoredCell]


class _StoredNotebook(msgspec.Struct):
    cells: list[_StoredCell] | None = None
    worksheets: list[_Worksheet] | None = None  # format 3


def read_notebook(data: bytes) -> list[Cell]:
    """Return the cells of a notebook of format 3 or 4, whatever its kernel and encoding."""
    if len(data) > LARGEST_NOTEBOOK:
        raise NotebookTooLarge(
            f"The notebook is over the limit of {LARGEST_NOTEBOOK // 1024**2} MB. "
            "Clear its outputs and save it again."
        )
    if max(data.count(b'"cell_type"'), data.count(b'"cells"')) > _MOST_CELLS:
        raise NotebookTooLarge(
            f"The notebook is over the limit of {_MOST_CELLS:,} cells. Delete some."
        )
    try:
        if (encoding := json.detect_encoding(data)) != "utf-8":  # a BOM, UTF-16 or UTF-32
            data = data.decode(encoding).encode()
        try:
            return _cells(data)
        except (UnicodeDecodeError, msgspec.DecodeError):
            # It has NaN, a raw tab or half an emoji, or a Windows editor saved it again.
            return _cells(json.dumps(_parse(data), ensure_ascii=False).encode(errors="replace"))
    except (ValueError, TypeError, AttributeError, RecursionError):
        what = "is empty" if not data.strip() else "is damaged, or is not a Jupyter notebook"
        raise NotebookError(f"The file {what}. Save it again from Jupyter, as .ipynb.") from None


def _parse(data: bytes) -> Any:
    """Parse what is nearly JSON, unless it would fill the memory."""
    if sum(map(data.count, (b",", b"[", b"{"))) > _MOST_VALUES:
        raise ValueError("too many values")
    try:
        text = data.decode()
    except UnicodeDecodeError:
        from ... import _tables

        try:
            text = _tables.decode(data)
        except _tables.TextError:  # a few lost letters must not cost the code its marks
            text = data.decode(errors="replace")
    return json.loads(text, strict=False, parse_constant=lambda name: None)


def _cells(data: bytes) -> list[Cell]:
    notebook = msgspec.json.decode(data, type=_StoredNotebook)
    if notebook.cells is not None:
        return list(map(_cell, notebook.cells))
    if notebook.worksheets is None:
        raise ValueError("no cells")
    return [_cell(each) for sheet in notebook.worksheets for each in sheet.cells]


def _cell(stored: _StoredCell) -> Cell:
    attachments = {} if stored.attachments is _NULL else _attachments(stored.attachments)

    def detach(picture: re.Match[bytes]) -> bytes:
        name = f"pasted-{len(attachments) + 1}"
        attachments[name] = picture[1].decode(), picture[2].decode()
        return f"attachment:{name}".encode()

    kind = stored.cell_type
    source = bytes(stored.input if stored.source is _NULL else stored.source)
    if kind != "code" and len(source) > _LARGEST_CELL:  # Colab pastes a photograph into the text
        source = _PASTED.sub(detach, source)
    if len(source) > _LARGEST_CELL:  # too long to run, or to show
        text = source[:_LARGEST_CELL].decode(errors="replace")
    else:
        text = "".join(msgspec.json.decode(source, type=str | list[str] | None) or "")
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    if kind == "heading":
        kind, text = "markdown", f"{'#' * min(stored.level, 6)} {text}"
    return Cell(kind, text, attachments, stored.outputs)


def _attachments(stored: msgspec.Raw) -> dict[str, tuple[str, str]]:
    try:
        return {
            name: (media_type, "".join(data))
            for name, forms in (_parse(bytes(stored)) or {}).items()
            for media_type, data in forms.items()
        }
    except (ValueError, TypeError, AttributeError, RecursionError):
        return {"damaged": ("", "")}  # which is shown as such, and leaves the code to be graded


def read_notebook_file(path: Path) -> list[Cell]:
    try:
        with path.open("rb") as file:
            return read_notebook(file.read(LARGEST_NOTEBOOK + 1))
    except OSError as error:
        raise NotebookError(f"{path} cannot be opened: {error.strerror}. Check the name.") from None
    except NotebookError as error:
        raise NotebookError(f"{path}: {error}") from None
