"""A folder that holds a folder of texts for each label, or a file of lines for each label."""

import re
from collections.abc import Iterator
from pathlib import Path

from ._limits import MOST_FILES, MOST_LINES, check_count, check_size
from ._table import Example, Notes
from ._text import other_format, read_text

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
_SPLITS = {"train", "training", "dev", "val", "valid", "validation", "test", "testing"}
_TABLES = {".csv", ".tsv", ".jsonl"}
_ABOUT = re.compile(r"readme|licen[cs]e|copying", re.IGNORECASE)
_MOST_LABEL_FILES = 200


def folder_examples(root: Path, encoding: str | None, notes: Notes) -> Iterator[Example]:
    """Take each file as one text, labelled with the name of its folder."""
    entries = _entries(root)
    folders = [entry for entry in entries if entry.is_dir()]
    if not folders:
        yield from _line_examples(entries, encoding, notes)
        return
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
        if (text := _text(file, place, encoding, notes)) is not None:
            if file.suffix.lower() in _TABLES:
                notes.add("read as one text, although the name suggests a table", [place])
            yield Example(place, text, label)


def _line_examples(files: list[Path], encoding: str | None, notes: Notes) -> Iterator[Example]:
    """Take each line as one text, labelled with the name of its file."""
    notes.add("not a label's file, so left out", (f.name for f in files if _ABOUT.search(f.name)))
    files = [file for file in files if not _ABOUT.search(file.name)]
    labels = _what_differs([file.name for file in files])
    unlike_labels = (
        not 2 <= len(files) <= _MOST_LABEL_FILES
        or len({re.sub(r"\d+", "", label) for label in labels}) < len(labels)  # doc1, doc2
        or any(_SPLITS & set(re.split(r"[._ -]", label.lower())) for label in labels)
        or any(file.suffix.lower() in {*_TABLES, ".json", ".xlsx", ".arff"} for file in files)
    )
    if unlike_labels:
        raise ValueError(
            "The folder has no folders in it, and its files do not seem to be named after labels. "
            "Make a folder for each label with a file for each text, or a file for each label "
            "(pos.txt, neg.txt) with a text on each line. For a table, give the path of its file."
        )
    check_size(sum(file.stat().st_size for file in files if file.is_file()), "The folder")
    notes.add("Each file's name was taken as a label, and each of its lines as a text")
    count = 0
    for file, label in zip(files, labels, strict=True):
        lines = (_text(file, file.name, encoding, notes) or "").split("\n")
        check_count(count := count + len(lines), MOST_LINES, "lines")
        texts = [(n, line) for n, line in enumerate(lines, 1) if line.strip()]
        notes.add("holds no text", [] if texts else [file.name])
        yield from (Example(f"{file.name} line {n}", line, label) for n, line in texts)


def _what_differs(names: list[str]) -> list[str]:
    """Return pos and neg for pos.txt and neg.txt, or for reviews.pos and reviews.neg."""
    parts = [re.sub(r"(?i)\.txt$", "", name).split(".") for name in names]
    for end in (-1, 0):
        while all(len(each) > 1 for each in parts) and len({each[end] for each in parts}) == 1:
            for each in parts:
                del each[end]
    return [".".join(each) for each in parts]


def _text(file: Path, place: str, encoding: str | None, notes: Notes) -> str | None:
    data = file.read_bytes() if file.is_file() else None
    if data is None or other_format(data) or b"\0\0\0\0\0\0\0" in data:
        notes.add("not plain text, so left out", [place])
        return None
    try:
        return read_text(data, encoding, notes, place)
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
