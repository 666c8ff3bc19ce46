"""Reading the text of a notebook's cells, and nothing else: metadata and outputs never count."""

import json
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ...course import CourseError

LARGEST_NOTEBOOK = 50 * 1024**2
_MOST_CELLS = 10_000
_LARGEST_CELL = 2 * 1024**2


class NotebookError(CourseError):
    """A file is not a notebook that can be read. The message is written for its author."""


class NotebookTooLarge(NotebookError):
    """A notebook is over one of the limits."""


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    source: str


class _StoredCell(msgspec.Struct):
    cell_type: str
    source: msgspec.Raw = msgspec.Raw(b"null")


class _StoredNotebook(msgspec.Struct):
    cells: list[_StoredCell]


def read_notebook(data: bytes) -> list[Cell]:
    """Return the cells of a notebook file, whatever its kernel, metadata and Unicode encoding."""
    if len(data) > LARGEST_NOTEBOOK:
        raise NotebookTooLarge(
            f"The notebook is over the limit of {LARGEST_NOTEBOOK // 1024**2} MB. "
            "Clear its outputs and save it again."
        )
    if data.count(b'"cell_type"') > _MOST_CELLS:
        raise NotebookTooLarge(
            f"The notebook is over the limit of {_MOST_CELLS:,} cells. Delete some."
        )
    try:
        return _decode(data)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        what = "is empty" if not data.strip() else "is damaged, or is not a Jupyter notebook"
        raise NotebookError(f"The file {what}. Save it again from Jupyter, as .ipynb.") from None


def _decode(data: bytes) -> list[Cell]:
    """Parse the cells' text alone. Outputs are skipped unbuilt, or they would fill the memory."""
    if (encoding := json.detect_encoding(data)) != "utf-8":  # a BOM, UTF-16 or UTF-32
        data = data.decode(encoding).encode()
    try:
        stored = msgspec.json.decode(data, type=_StoredNotebook).cells
        return [_cell(each.cell_type, _text(each.source)) for each in stored]
    except (UnicodeDecodeError, msgspec.DecodeError):
        if len(data) > LARGEST_NOTEBOOK // 10:
            raise ValueError from None
    # Not quite JSON: it has NaN, a raw tab or half an emoji, or a Windows editor saved it again.
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    cells = json.loads(text, strict=False)["cells"]
    return [_cell(str(each["cell_type"]), each.get("source") or "") for each in cells]


def _text(source: msgspec.Raw) -> str | list[str]:
    if len(source) > _LARGEST_CELL:  # such as a pasted image: no answer, and too long to run
        return bytes(memoryview(source)[:_LARGEST_CELL]).decode(errors="replace")
    return msgspec.json.decode(source, type=str | list[str] | None) or ""


def _cell(kind: str, source: str | list[str]) -> Cell:
    text = "".join(source).replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    return Cell(kind, text.encode(errors="replace").decode())  # without lone surrogates


def read_notebook_file(path: Path) -> list[Cell]:
    try:
        with path.open("rb") as file:
            return read_notebook(file.read(LARGEST_NOTEBOOK + 1))
    except OSError as error:
        raise NotebookError(f"{path} cannot be opened: {error.strerror}. Check the name.") from None
    except NotebookError as error:
        raise NotebookError(f"{path}: {error}") from None
