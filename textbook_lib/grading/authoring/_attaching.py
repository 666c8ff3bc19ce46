"""Pictures in a set's text, made part of the notebook so that they travel with it."""

import base64
import mimetypes
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from ..._files import digest
from ..notebook import Cell, mentions

_ADDRESS = re.compile(r"""(!\[[^\]]*\]\(|<img\b[^>]*\bsrc=["'])([^\s"'():]+)(?=[\s"')])""")


def with_files_attached(cell: Cell, folders: Sequence[Path]) -> Cell:
    """Attach each picture that a Markdown cell names by its path from one of the folders."""
    attachments = dict(cell.attachments)

    def attach(match: re.Match[str]) -> str:
        paths = (folder / unquote(match[2]) for folder in folders)
        path = next(filter(Path.is_file, paths), None)
        media_type = mimetypes.guess_type(match[2])[0] or ""
        if not path or not media_type.startswith("image/"):
            return match[0]
        name = digest(match[2], 8) + path.suffix
        attachments[name] = media_type, base64.b64encode(path.read_bytes()).decode()
        return f"{match[1]}attachment:{name}"

    if cell.kind != "markdown":
        return cell
    return replace(cell, source=_ADDRESS.sub(attach, cell.source), attachments=attachments)


def cut_down_to(cell: Cell, source: str) -> Cell:
    """Return a cell with part of its text, and only the pictures that this part shows."""
    kept = {name: each for name, each in cell.attachments.items() if mentions(source, name)}
    return Cell(cell.kind, source, kept)
