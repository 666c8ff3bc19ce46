"""history.csv: all that people have entered, in words. It also tells what a run has not listed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..._files import write
from ..lms import csv_file, write_number
from ._entries import Entry, Mark, Number, Remark, Settled, Text, owner
from ._record import Record

FILE_NAME = "history.csv"


@dataclass(frozen=True)
class Change:
    entry: Entry
    student: str
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        before, after = (_short(text) for text in (self.before, self.after or "withdrawn"))
        about = ", ".join(filter(None, [self.student, self.what]))
        return f"{about}: {f'{before} → ' if before else ''}{after} ({_author(self.entry)})"


def changes(record: Record) -> list[Change]:
    """Return every change, oldest first."""
    names = {owner(row): attempt.student for row, attempt in record.attempts.items()}
    found = []
    for entry in sorted(record.entries.values(), key=lambda entry: entry.when):
        if entry.kind not in ("graded", "shown", "exported"):
            replaced = [record.entries[old] for old in entry.replaces if old in record.entries]
            before = " or ".join(filter(None, (_words(record, old) for old in replaced)))
            student = names.get(owner(entry.row), entry.row)
            found.append(Change(entry, student, _subject(entry), before, _words(record, entry)))
    return found


def unlisted(record: Record, all_changes: Sequence[Change]) -> list[Change]:
    """Return the changes that history.csv does not have yet."""
    path = record.folder / FILE_NAME
    listed = set(re.findall(rb"\be[0-9a-f]{20}\b", path.read_bytes() if path.exists() else b""))
    return [change for change in all_changes if f"e{change.entry.id}".encode() not in listed]


def write_history(record: Record, all_changes: Sequence[Change]) -> None:
    rows = [["when", "who", "student", "what", "before", "after", "attempt", "entry"]]
    for change in all_changes:
        entry = change.entry
        start = [entry.when.astimezone().isoformat(" ", "seconds"), _author(entry), change.student]
        after = change.after or "withdrawn"
        rows.append([*start, change.what, change.before, after, entry.row, f"e{entry.id}"])
    write(record.folder / FILE_NAME, csv_file(rows))


def _author(entry: Entry) -> str:
    return f"{entry.undone_by}, by undoing" if entry.undone_by else entry.by


def _subject(entry: Entry) -> str:
    if entry.kind == "comment" and entry.name:
        return f"comment on {entry.name}"
    return entry.name if entry.kind in ("mark", "number", "policy") else entry.kind


def _words(record: Record, entry: Entry) -> str:
    match entry.value:
        case Mark(_, out_of) as mark:
            remarks = "".join(f"; {remark.text}" for remark in record.remarks_of(mark))
            return f"{write_number(record.worth(entry, out_of))} of {write_number(out_of)}{remarks}"
        case Remark(question, text, points):
            return f"{write_number(points)} on {question}: {text}"
        case Number(number):
            return write_number(number)
        case Text(text):
            return text
        case Settled(reasons):
            return " ".join(reasons)
    return ""


def _short(text: str) -> str:
    line = "".join(c if c.isprintable() else " " for c in text)
    return line if len(line) <= 60 else f"{line[:59]}…"
