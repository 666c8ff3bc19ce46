"""Finding the notebooks among the files of one attempt, and in any zips among them."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from ._archive import Entry, Unreadable, list_zip
from ._uploads import Upload

MAX_ZIPS = 5  # opened for one attempt, so that zips inside zips cannot go on for ever


@dataclass
class Contents:
    """An attempt's files. Each notebook's path leads through the zips that it came in."""

    notebooks: list[Upload] = field(default_factory=list)  # the likeliest first
    other_files: list[str] = field(default_factory=list)
    failures: list[tuple[str, Unreadable]] = field(default_factory=list)


def look_inside(attempt: Sequence[Upload], stack: ExitStack) -> Contents:
    """Sort an attempt's files. The notebooks can be read until `stack` is closed."""
    contents = Contents()
    pending, zips = list(attempt), 0
    for upload in pending:
        entry = upload.entry
        if entry.kind == "folder":
            continue
        if _is_zip(entry):
            zips += 1
            try:
                if zips > MAX_ZIPS:
                    raise Unreadable(f"was not opened: the limit is {MAX_ZIPS} zips for a student")
                inside = list_zip(entry, stack)
            except Unreadable as error:
                contents.failures.append((path_of(upload), error))
                continue
            if not any(inner.kind != "folder" for inner in inside):
                contents.other_files.append(path_of(upload))
            for inner in inside:
                pending.append(
                    replace(upload, entry=replace(inner, parts=entry.parts + inner.parts))
                )
        elif _is_notebook(entry):
            contents.notebooks.append(upload)
        else:
            contents.other_files.append(path_of(upload))
    contents.notebooks.sort(key=_recency, reverse=True)
    return contents


def path_of(upload: Upload) -> str:
    return "/".join(upload.entry.parts)


def _is_zip(entry: Entry) -> bool:
    name = entry.name.lower()
    return name.endswith(".zip") or (name.endswith(".ipynb") and entry.head(4) == b"PK\x03\x04")


def _is_notebook(entry: Entry) -> bool:
    """Go by the name, or by the contents where a browser has changed the name's ending."""
    name = entry.name.lower()
    if name.endswith(".ipynb"):
        return True
    if name.endswith((".json", ".txt")) or "." not in name or ".ipynb" in name:
        start = entry.head(2000).replace(b"\0", b"")
        return bool(re.match(rb'\W{0,8}\{\s*"(cells|nbformat|metadata)', start))
    return False


def _recency(upload: Upload) -> tuple[object, ...]:
    """Order by upload, then by time saved, then so that "set (10)" follows "set (2)"."""
    stem = upload.entry.name.lower().rpartition(".")[0]
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(12), stem)
    is_checkpoint = stem.endswith("-checkpoint")
    return (not is_checkpoint, upload.order, upload.entry.modified, natural, upload.entry.parts)
