"""A class that came as several downloads, such as one for each section or for each 200 students."""

import re
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from dataclasses import replace

from ..._files import digest
from ...course import CourseError
from ..notebook import LARGEST_NOTEBOOK
from ._archive import Entry, Unreadable, list_zip
from ._layouts import best_layout, is_paperwork, recognise, unwrapped
from ._uploads import CANVAS, PLAIN, is_a_students_folder

_MOST_PARTS = 25  # more than this are students
_CLASS = re.compile(r"(submissions|download|section|class|cohort|tutorial)(?![a-z])", re.IGNORECASE)


def joined(entries: list[Entry], set_name: str, stack: ExitStack) -> list[Entry]:
    """Put their contents in place of the zips and folders that hold whole classes."""
    outer = unwrapped(entries, set_name)
    tops = defaultdict(list)
    for entry in outer:
        if not is_paperwork(entry):
            tops[entry.parts[0]].append(entry)
    claimed = best_layout(outer)[1]
    if len(tops) > _MOST_PARTS or any(outer[i].name.lower().endswith(".zip") for i in claimed):
        return entries

    contents = {
        name: unwrapped(_contents(own, stack), set_name)
        for name, own in tops.items()
        if not is_a_students_folder(name)
    }
    all_classes = len(contents) == len(tops) and _all_hold_several(contents, set_name)
    parts, students = {}, 0
    plain: dict[str, str] = {}  # the part that has each student who is known by name alone
    for name, inner in contents.items():
        layout, uploads, _ = recognise(inner, set_name)
        owners = {upload.key: upload.student for upload in uploads}
        if not (all_classes or _is_a_class(name, layout, inner, len(owners), set_name)):
            continue
        parts[name] = inner
        students += len(owners)
        for student in owners.values() if layout == PLAIN else ():
            if plain.setdefault(student, name) != name:
                raise CourseError(
                    f"Both {plain[student]} and {name} hold work by {student}, who may be one "
                    "student or two. Rename or remove one of the two files."
                )
    if not parts or students < len(tops):  # one student's zip does not make a class of the rest
        return entries
    found = [entry for entry in outer if entry.parts[0] not in parts]
    found += [entry for inner in parts.values() for entry in inner]
    return _without_repeats(found)


def _without_repeats(entries: list[Entry]) -> list[Entry]:
    """Count a file once if it is in two downloads, or beside its unpacked copy."""
    uses = Counter(entry.parts for entry in entries)
    distinct = {
        (entry.parts, uses[entry.parts] > 1 and digest(entry.head(LARGEST_NOTEBOOK))): entry
        for entry in entries
    }
    return list(distinct.values())


def _contents(own: list[Entry], stack: ExitStack) -> list[Entry]:
    if own[0].kind == "file" and own[0].parts[0].lower().endswith(".zip"):
        with suppress(Unreadable):  # it is then a student's, whose row says what is wrong
            return list_zip(own[0], stack)
    return [replace(entry, parts=entry.parts[1:]) for entry in own if entry.parts[1:]]


def _all_hold_several(contents: dict[str, list[Entry]], set_name: str) -> bool:
    """Tell whether there are only zips, each with several notebooks that are named like no other.

    Students' own zips would repeat a name, such as the set's.
    """
    owners = [
        {e.parts[0] for e in inner if e.name.endswith(".ipynb")} for inner in contents.values()
    ]
    names = [name for some in owners for name in some]
    return (
        len(contents) > 1
        and all(name.lower().endswith(".zip") for name in contents)
        and min(map(len, owners)) > 1
        and len(set(names)) == len(names)
        and not any(name.startswith(set_name) for name in names)
    )


def _is_a_class(name: str, layout: str, inner: list[Entry], owners: int, set_name: str) -> bool:
    if layout not in (PLAIN, CANVAS):
        return True
    if layout == CANVAS:  # which a student's set_7_2_final.ipynb resembles
        return owners > 1 or bool(_CLASS.match(name))
    own_work = any(entry.parts[0].startswith(set_name) for entry in inner)
    return owners > 0 and bool(_CLASS.match(name)) and not own_work
