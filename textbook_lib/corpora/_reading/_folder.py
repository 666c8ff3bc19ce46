"""A folder for each label, with a file for each text."""

from collections.abc import Iterator
from pathlib import Path

from ._limits import MOST_FILES, check_count, check_size
from ._table import Example, Notes
from ._text import other_format, read_text

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
_SPLITS = {"train", "training", "dev", "val", "valid", "validation", "test", "testing"}
_TABLES = {".csv", ".tsv", ".jsonl"}


def folder_examples(root: Path, encoding: str | None, notes: Notes) -> Iterator[Example]:
    """Take each file as one text, labelled with the name of its folder."""
    entries = _entries(root)
    folders = [entry for entry in entries if entry.is_dir()]
    if not folders:
        raise ValueError(
            "The folder has no folders in it. Make one for each label, with a file for each "
            "text, or give the path of a CSV, TSV, JSON Lines or xlsx file."
        )
    for folder in folders:
        above_labels = len(folders) == 1 or folder.name.lower() in _SPLITS
        if above_labels and any(entry.is_dir() for entry in _entries(folder)):
            raise ValueError(
                f"{folder.name!r} holds more folders, so it does not seem to be a label. Give the "
                f"path of the folder that holds one folder for each label, such as {folder}."
            )
    notes.add("not in a label's folder, so left out", (e.name for e in entries if not e.is_dir()))

    files, size = [], 0
    for folder in folders:
        if not _entries(folder):
            notes.add(f"The folder {folder.name!r} is empty")
        for file in _files(folder, notes):
            files.append((folder.name, file))
            size += file.stat().st_size if file.is_file() else 0
            check_size(size, "The folder")
            check_count(len(files), MOST_FILES, "files")

    for label, file in files:
        place = file.relative_to(root).as_posix()
        data = file.read_bytes() if file.is_file() else None
        if data is None or other_format(data) or b"\0" * 7 in data:
            notes.add("not plain text, so left out", [place])
            continue
        if file.suffix.lower() in _TABLES:
            notes.add("read as one text, although the name suggests a table", [place])
        try:
            yield Example(place, read_text(data, encoding, notes, place), label)
        except ValueError as error:
            raise ValueError(f"In {place}: {error}") from None


def _entries(folder: Path) -> list[Path]:
    return sorted(
        (e for e in folder.iterdir() if e.name[0] != "." and e.name.lower() not in _CLUTTER),
        key=lambda entry: entry.name,
    )


def _files(folder: Path, notes: Notes) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_dir() and not entry.is_symlink():
            notes.add("Folders inside a label's folder were read too, and given that label")
            yield from _files(entry, notes)
        else:
            yield entry
