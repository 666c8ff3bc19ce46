"""Whose file is this? Each LMS says so in the file's name, in a way of its own."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise, takewhile
from statistics import median

from ._archive import Entry
from ._times import read_times, readings

PLAIN = "plain"
CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"
GROUP = re.compile(
    "group|team|gru?pp?[eoa]|groep|[eé]quip|ryhmä|skupin|csoport|груп|グループ|[小群分][组組]|그룹",
    re.IGNORECASE,
)

_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(anon)_([A-Za-z0-9]{5})(?=_)", re.IGNORECASE)
_CANVAS_USER = re.compile(r"(_LATE)?_([1-9]\d{0,20})(?=_)", re.IGNORECASE)
_CANVAS_REST = re.compile(r"_(?:([1-9]\d{0,20})_(.+)|((?:text|link)\.html))")
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)
_BLACKBOARD = re.compile(
    r"(?P<who>.+?_.+?)_(?P<attempt>[^\d_]+)_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:(?P<receipt>\.txt)|_(?P<file>.+))"
)
_IN_FIELD = r"(?:(?! - )\D)"
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<folder>\d+) - (?P<name>.*?) - "
    rf"(?P<time>(?:{_IN_FIELD}*+\d++){{3,6}}{_IN_FIELD}*+)(?: - (?P<file>.+))?"
)


@dataclass(frozen=True)
class Upload:
    """One entry of a download, and what its name says about it."""

    layout: str
    key: str  # the same for all of one student's files, in this download and the next
    student: str
    entry: Entry  # with the path that the student gave it
    id: str = ""
    time: datetime | None = None
    order: int = 0
    late: bool | None = None
    reply_prefix: str = ""  # how a feedback file's name must start, for the LMS to take it


def is_a_students_folder(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _BRIGHTSPACE.fullmatch(name))


def _matches(
    pattern: re.Pattern[str], entries: Sequence[Entry]
) -> Iterator[tuple[int, re.Match[str], Entry]]:
    """Match the outermost part of each path that fits, since students name the ones further in."""
    for position, entry in enumerate(entries):
        for i, part in enumerate(entry.parts):
            if match := pattern.fullmatch(part):
                own = ((match["file"],) if match["file"] else ()) + entry.parts[i + 1 :]
                yield position, match, replace(entry, parts=own or (part,))
                break


def _canvas(entries: Sequence[Entry]) -> dict[int, Upload]:
    possible = {i: found for i, entry in enumerate(entries) if (found := _canvas_readings(entry))}
    sure = [
        one for (one, *more) in possible.values() if not more and one.id.isdigit() and one.order
    ]
    typical = (median(int(u.id) for u in sure), median(u.order for u in sure)) if sure else None
    uploads = {i: _likeliest(found, typical) for i, found in possible.items()}
    return {} if _only_resembles_canvas(list(uploads.values())) else uploads


def _canvas_readings(entry: Entry) -> list[Upload]:
    """Return each way to read a name. A group's name may end in numbers, and a file's start so."""
    if entry.kind == "folder" or len(entry.parts) > 1:
        return []
    text, found = entry.name, []
    if anonymous := _CANVAS_ANONYMOUS.match(text):
        starts = [(f"anon_{anonymous[3]}", anonymous[1], anonymous[3], anonymous.end())]
    else:
        starts = [(text[: m.start()], m[1], m[2], m.end()) for m in _CANVAS_USER.finditer(text)]
    for name, late, user, end in starts:
        if re.search(r"[\s.]", name) or not (rest := _CANVAS_REST.fullmatch(text, end)):
            continue
        attachment, file, typed = rest.groups()
        # Canvas takes the first two numbers of a feedback file's name for the ids.
        start = text[:end] if anonymous else _without_numbers(name) + text[len(name) : end]
        found.append(
            Upload(
                CANVAS,
                f"canvas:{user}",
                name or user,
                replace(entry, parts=(file or typed,)),
                id=user,
                order=int(attachment or 0),
                late=bool(late),
                reply_prefix=f"{start}_{attachment}_" if file else "",
            )
        )
        if late:  # which stands just before the user's id
            return found[-1:]
    return found


def _without_numbers(name: str) -> str:
    return re.sub(r"^(?=\d+(_|$))", "group", re.sub(r"_(?=\d)", "", name))


def _likeliest(possible: list[Upload], typical: tuple[float, float] | None) -> Upload:
    """Choose by the rest of the download: one week's attachments have ids that lie close."""
    if len(possible) == 1:
        return possible[0]
    if typical:
        user, attachment = typical
        distances = [
            abs(math.log((one.order or attachment) / attachment))
            + abs(math.log(int(one.id) / user)) / 4
            + position
            for position, one in enumerate(possible)
        ]
        return possible[distances.index(min(distances))]
    for one, following in pairwise(possible):
        numbers_a_group = GROUP.search(one.student) or following.order > one.order
        if not (int(one.id) < 100 and numbers_a_group):
            return one
    return possible[-1]


def _only_resembles_canvas(uploads: list[Upload]) -> bool:
    """Tell names such as ada_2026_1_work and set_7_2026_ada, whose numbers are not ids."""
    keys = {upload.key for upload in uploads}
    if len({(upload.key, upload.student) for upload in uploads}) > len(keys):
        return True
    attachments = {upload.order for upload in uploads}
    numbered = len(uploads) > 3 and max(attachments) < 1000  # as in set_7_1_ada, set_7_2_bob, ...
    return len(keys) == 1 and (numbered or len(attachments) < len(uploads))


def _moodle(entries: Sequence[Entry]) -> dict[int, Upload]:
    """Read a participant's name and id, or a group's. The default group has no id."""
    uploads = {}
    for i, match, own in _matches(_MOODLE, entries):
        name, user = match["name"] or match["id"], match["id"] or ""
        prefix = match.string[: match.start("file")] if match["file"] else f"{match.string}/"
        if name:
            key = f"moodle:{user or name}"
            uploads[i] = Upload(MOODLE, key, name, own, user, reply_prefix=prefix if user else "")
    return uploads


def _blackboard(entries: Sequence[Entry]) -> dict[int, Upload]:
    found = list(_matches(_BLACKBOARD, entries))
    # "attempt" is translated. Another word must show itself by standing in one assignment's names.
    words = {match["attempt"] for _, match, _ in found} - {"attempt"}
    if len(words) > 1 or len({match["who"].partition("_")[0] for _, match, _ in found}) > 1:
        found = [each for each in found if each[1]["attempt"] == "attempt"]
    uploads = {}
    for i, match, own in found:
        with suppress(ValueError):
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
            # A receipt marks an attempt, like a folder, and is not the student's work.
            entry = replace(own, kind="folder") if match["receipt"] else own
            who = match["who"]
            uploads[i] = Upload(BLACKBOARD, f"blackboard:{who}", who, entry, time=time)
    title = _blackboard_title(list(uploads.values()))
    return {i: replace(one, student=one.student.removeprefix(title)) for i, one in uploads.items()}


def _blackboard_title(uploads: list[Upload]) -> str:
    """Return what stands before the usernames. Both may hold underscores."""
    for receipt in (upload for upload in uploads if upload.entry.kind == "folder"):
        stated = re.match(r".*\((.+)\)", receipt.entry.head(300).decode(errors="replace"))
        if stated and receipt.student.endswith(f"_{stated[1]}"):
            return receipt.student.removesuffix(stated[1])
    words = zip(*(upload.student.split("_")[:-1] for upload in uploads), strict=False)
    return "".join(f"{same[0]}_" for same in takewhile(lambda word: len(set(word)) == 1, words))


def _brightspace(entries: Sequence[Entry]) -> dict[int, Upload]:
    found = list(_matches(_BRIGHTSPACE, entries))
    times = read_times(match["time"] for _, match, _ in found)
    uploads = {}
    for i, match, own in found:
        time = times.get(match["time"])
        # Dates whose day and month cannot be told apart still fall in order, if they lie close.
        earliest = time or min(readings(match["time"]).values(), default=None)
        order = int(f"{earliest:%Y%m%d%H%M}") if earliest else 0
        key = f"brightspace:{match['id']}-{match['folder']}"
        uploads[i] = Upload(BRIGHTSPACE, key, match["name"], own, match["id"], time, order)
    return uploads


# Each returns the uploads that it knows, by position. Canvas's names are the least distinctive.
READERS: dict[str, Callable[[Sequence[Entry]], dict[int, Upload]]] = {
    MOODLE: _moodle,
    BLACKBOARD: _blackboard,
    BRIGHTSPACE: _brightspace,
    CANVAS: _canvas,
}
