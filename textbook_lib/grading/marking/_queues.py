"""What is left to mark and to look at, kept up entry by entry so that no page reads the class."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

from ..._files import digest
from ..record import Attempt, Item, Mark, Record, Score, owner


@dataclass(frozen=True)
class Share:
    """One of several parts of a class. Every copy of a folder agrees, also after late work."""

    part: int = 1
    of: int = 1

    @classmethod
    def read(cls, text: str) -> "Share":
        match = re.fullmatch(r"\s*(\d{1,2})\s*(?:/|of)\s*(\d{1,2})\s*", text)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise ValueError("give it as 1/3, for the first of three markers.")
        return cls(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.part}/{self.of}"

    def has(self, attempt: Attempt) -> bool:
        return int(digest(attempt.owner, 8), 16) % self.of == self.part - 1


class Queue:
    """Rows in a fixed order, of which some are open."""

    def __init__(self, rows: Iterable[str]) -> None:
        self.rows = list(rows)
        self.places = {row: place for place, row in enumerate(self.rows)}
        self.open: set[str] = set()

    def note(self, row: str, is_open: bool) -> None:
        if row in self.places:
            (self.open.add if is_open else self.open.discard)(row)

    def next_open(self, after: str = "", *, backwards: bool = False) -> str:
        """Return the nearest other open row, going round at the end, or "" if there is none."""
        place = self.places.get(after, -1)
        others = chain(self.rows[place + 1 :], self.rows[: max(place, 0)])
        rows = reversed(list(others)) if backwards else others
        return next(filter(self.open.__contains__, rows), "")

    def beside(self, row: str, step: int) -> str:
        return self.rows[(self.places.get(row, 0) + step) % len(self.rows)] if self.rows else ""


class Queues:
    """Each written question's answers, and the students who need a look.

    Attributes:
        answers: By question, those in this share that are not blank. Open ones await a mark.
        looks: Everyone. Open ones need a look.
        users: By remark, the rows that have it.
    """

    def __init__(self, record: Record, share: Share) -> None:
        self._record, self._seen = record, len(record.entries)
        self.share_out(share)

    def share_out(self, share: Share) -> None:
        self.share, graded = share, self._record.graded
        self._current = {attempt.owner: attempt for attempt in graded.attempts}
        self.answers = {
            item.name: self._queue(item)
            for item in graded.questions
            if item.written and not self._record.is_dropped(item)
        }
        self.looks = Queue(attempt.row for attempt in graded.attempts)
        self.users: dict[str, set[str]] = defaultdict(set)
        for attempt in graded.attempts:
            self._update(attempt)

    def _queue(self, item: Item) -> Queue:
        """Each question has an order of its own, so that nobody is always marked last."""
        attempts = [
            attempt
            for attempt in self._record.graded.attempts
            if attempt.result and item.name not in attempt.points and self.share.has(attempt)
        ]
        attempts.sort(key=lambda attempt: digest(item.name + attempt.owner))
        return Queue(attempt.row for attempt in attempts)

    def catch_up(self) -> None:
        """Allow for the entries that the record has gained."""
        entries = self._record.entries
        new = list(islice(reversed(entries.values()), len(entries) - self._seen))
        self._seen = len(entries)
        if any(entry.kind in ("graded", "policy", "dropped") for entry in new):
            self.share_out(self.share)
            return
        rows = {entry.row for entry in new}
        rows.update(*(self.users[entry.name] for entry in new if entry.kind == "remark"))
        for student in set(map(owner, rows)) & self._current.keys():
            self._update(self._current[student])

    def _update(self, attempt: Attempt) -> None:
        row, score = attempt.row, Score(self._record, attempt)
        self.looks.note(row, bool(score.looks))
        for rows in self.users.values():
            rows.discard(row)
        for question, queue in self.answers.items():
            queue.note(row, score.points[question] is None)
            for entry in self._record.marks(row, self._record.item(question).column):
                for remark in entry.value.remarks if isinstance(entry.value, Mark) else ():
                    self.users[remark].add(row)
