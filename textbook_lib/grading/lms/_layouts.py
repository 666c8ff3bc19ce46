"""Which layout does a download have, and which of its files are students' work?"""

import re
from dataclasses import replace

from ._archive import Entry
from ._uploads import CANVAS, PLAIN, READERS, Upload, is_a_students_folder

_TEST_STUDENT = ("studenttest", "teststudent")  # Canvas's Student View
_ENDINGS = re.compile(r"(?:(?:-checkpoint)?\.ipynb|\.tar)?\.\w{1,8}$", re.IGNORECASE)
_NOT_WORK = re.compile(r"readme(\.\w+)?|index\.html?|.*\.(csv|tsv|xlsx?)|\.\w+", re.IGNORECASE)


def recognise(entries: list[Entry], set_name: str) -> tuple[str, list[Upload], list[str]]:
    """Return the download's layout, its students' files, and the names of any other files."""
    entries = unwrapped(entries, set_name)
    layout, claimed = best_layout(entries)
    holders = {entries[i].parts[:n] for i in claimed for n in range(1, len(entries[i].parts))}
    uploads, others = list(claimed.values()), []
    for i, entry in enumerate(entries):
        if i in claimed or (entry.kind == "folder" and entry.parts in holders):
            continue
        # A file put beside an LMS's files, such as one that came by email, is a student's too.
        above = max((n for n in range(len(entry.parts)) if entry.parts[:n] in holders), default=0)
        entry = replace(entry, parts=entry.parts[above:])
        if is_paperwork(entry):
            others.append(entry.name)
        else:
            uploads.append(_plain(entry))
    real = [u for u in uploads if u.layout != CANVAS or u.student not in _TEST_STUDENT]
    if 0 < len(real) < len(uploads):  # alone, it is an instructor's trial
        return layout, real, [*others, "the work of Canvas's Test Student"]
    return layout, uploads, others


def best_layout(entries: list[Entry]) -> tuple[str, dict[int, Upload]]:
    """Return the layout that explains most of the download, with its uploads by position."""
    best: tuple[str, dict[int, Upload]] = (PLAIN, {})
    for layout, read in READERS.items():
        claimed = read(entries)
        owners = {upload.key for upload in claimed.values()}
        tops = {entries[i].parts[0] for i in claimed}
        rest = {e.parts[0] for e in entries if e.parts[0] not in tops and not is_paperwork(e)}
        if len(claimed) > len(best[1]) and len(owners) >= len(rest):
            best = (layout, claimed)
    return best


def unwrapped(entries: list[Entry], set_name: str) -> list[Entry]:
    """Drop the folders that hold the whole class, as when a folder was zipped."""
    while True:
        inside = [e for e in entries if e.parts[0] != ".." and not is_paperwork(e)]
        tops = {entry.parts[0] for entry in inside}
        if len(tops) != 1 or any(len(e.parts) == 1 and e.kind != "folder" for e in inside):
            return entries
        (top,) = tops
        if _is_one_students(top, inside, set_name):
            return entries
        entries = [
            replace(entry, parts=entry.parts[1:]) if entry.parts[0] == top else entry
            for entry in entries
            if entry.parts != (top,)
        ]


def _is_one_students(folder: str, entries: list[Entry], set_name: str) -> bool:
    if is_a_students_folder(folder):
        return True
    inner = [replace(entry, parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    if "submission" in folder.lower() or folder == set_name or best_layout(inner)[1]:
        return False
    files = [entry.parts for entry in inner if entry.kind != "folder"]
    return len(files) < 2 or (f"{set_name}.ipynb",) in files


def is_paperwork(entry: Entry) -> bool:
    return len(entry.parts) == 1 and entry.kind == "file" and bool(_NOT_WORK.fullmatch(entry.name))


def _plain(entry: Entry) -> Upload:
    # "../ada.ipynb" must not pass for Ada's: the dots stay in the name, as text.
    start = next((i for i, part in enumerate(entry.parts) if part != ".."), len(entry.parts) - 1)
    name, rest = "/".join(entry.parts[: start + 1]), entry.parts[start + 1 :]
    if not rest and entry.kind != "folder":
        name = _ENDINGS.sub("", name).removesuffix("-checkpoint") or name
    return Upload(PLAIN, f"plain:{name}", name, replace(entry, parts=rest or (entry.name,)))
