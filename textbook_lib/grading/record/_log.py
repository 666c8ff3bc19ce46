"""Entries on disk. Each save is a new file that is never changed.

So a killed command leaves a save whole or absent, a synced drive has nothing to reconcile, and two
copies merge by putting their files together. What stands follows from which entries replace which,
and not from any computer's clock.
"""

import json
import os
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from ..._files import digest, write
from ...course import CourseError
from ._entries import Entry, Slot, Value

VERSION = 2


def new_entry(
    slot: Slot,
    by: str,
    value: Value | None,
    replaces: Iterable[Entry] = (),
    typed: str = "",
    undone_by: str = "",
) -> Entry:
    """Return an entry. Its id comes from what it says: two copies that read one sheet agree."""
    ids = tuple(sorted({entry.id for entry in replaces}))
    said = json.dumps(msgspec.to_builtins([slot, by, value, ids, typed, undone_by]))
    return Entry(digest(said, 20), datetime.now(UTC), by, *slot, value, ids, typed, undone_by)


class Log:
    """All the entries of a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.entries: dict[str, Entry] = {}
        self.damaged: list[Path] = []  # or not yet wholly synced
        self._slots: dict[Slot, list[Entry]] = defaultdict(list)
        self._read: set[str] = set()

    def refresh(self) -> list[Entry]:
        """Take in what has been saved since by others, and return it."""
        self.damaged, found = [], []
        for name in sorted(set(self._files()) - self._read):
            try:
                found += _decode(Path(name))
                self._read.add(name)
            except (OSError, ValueError, LookupError, TypeError):
                self.damaged.append(Path(name))
        return self._take(found)

    def save(self, entries: Sequence[Entry]) -> list[Entry]:
        """Write entries to the disk, all or none, and return them."""
        if new := [entry for entry in entries if entry.id not in self.entries]:
            name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(6)}.json"
            path = self.folder / "record" / name
            data = {"version": VERSION, "entries": msgspec.to_builtins(new)}
            write(path, json.dumps(data, separators=(",", ":")) + "\n", durable=True)
            self._read.add(str(path))
            self._take(new)
        return list(entries)

    def ever(self, slot: Slot) -> list[Entry]:
        """Return all of a slot's entries, oldest first."""
        return self._slots.get(slot, [])

    def latest(self, slot: Slot) -> list[Entry]:
        """Return the entries that no other replaces, withdrawals among them."""
        replaced = {old for entry in self.ever(slot) for old in entry.replaces}
        return [entry for entry in self.ever(slot) if entry.id not in replaced]

    def standing(self, slot: Slot) -> list[Entry]:
        """Return the entries that count. There are several if none knew of the others."""
        return [entry for entry in self.latest(slot) if entry.value is not None]

    def undo(self, entries: Sequence[Entry], by: str) -> list[Entry]:
        """Put back what these entries replaced."""
        restored = []
        for slot in dict.fromkeys(entry.slot for entry in entries):
            own = [entry for entry in entries if entry.slot == slot]
            # An entry that another undo has put back stands under a new id.
            now = [
                entry
                for entry in self.latest(slot)
                if any((entry.by, entry.value) == (each.by, each.value) for each in own)
            ]
            if not now:
                raise CourseError("That has been changed again since, so it cannot be undone.")
            ids = {old for entry in own for old in entry.replaces}
            before = [(e.by, e.value) for e in self.ever(slot) if e.id in ids] or [(by, None)]
            restored += [new_entry(slot, who, value, now, undone_by=by) for who, value in before]
        return self.save(restored)

    def _files(self) -> Iterator[str]:
        # A copy that was dragged in may have become "record 2", or record/record.
        for top in self.folder.glob("record*"):
            for parent, _, names in os.walk(top):
                yield from (
                    f"{parent}{os.sep}{name}"
                    for name in names
                    if name.endswith(".json") and not name.startswith(".")
                )

    def _take(self, entries: Iterable[Entry]) -> list[Entry]:
        new = []
        for entry in sorted(entries, key=_age):
            if self.entries.setdefault(entry.id, entry) is entry:
                self._slots[entry.slot].append(entry)
                self._slots[entry.slot].sort(key=_age)
                self._noticed(entry)
                new.append(entry)
        return new

    def _noticed(self, entry: Entry) -> None:
        """Called once for each entry."""


def _age(entry: Entry) -> datetime:
    return entry.when


def _decode(path: Path) -> list[Entry]:
    data = json.loads(path.read_bytes())
    if data["version"] > VERSION:
        raise CourseError(f"{path} is from a later textbook-lib. Upgrade it.")
    return msgspec.convert(data["entries"], list[Entry])
