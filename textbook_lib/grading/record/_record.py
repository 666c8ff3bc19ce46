"""The record in a marker's terms: attempts, marks, remarks, comments and the policy."""

import math
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from ...course import CourseError
from ..cases import Judgement
from ..lms import write_number
from ._entries import (
    ADJUSTMENT,
    DUE,
    LATE_PENALTY,
    TOTAL,
    Attempt,
    Entry,
    Exported,
    Graded,
    Item,
    Mark,
    Number,
    Remark,
    Settled,
    Slot,
    Text,
    Value,
    owner,
    slot_of,
)
from ._log import Log, new_entry
from ._results import read_result

_GRADED: Slot = ("graded", "", "")
_MOST_DAYS = 366
V = TypeVar("V")


class Record(Log):
    """One set's grading. Each method that enters something saves it, and returns the entries."""

    def __init__(self, folder: Path, set_name: str, seed: int) -> None:
        super().__init__(folder)
        self.set_name, self.seed = set_name, seed
        self.graded = Graded(set_name, "", [], [])
        self.attempts: dict[str, Attempt] = {}  # every one that a run has seen, by row
        self._entered: dict[str, list[Entry]] = defaultdict(list)  # by the owner of the row
        self._graded_at: dict[str, dict[datetime, Attempt]] = defaultdict(dict)  # by row
        self._remarks: dict[str, None] = {}
        self.refresh()

    def _noticed(self, entry: Entry) -> None:
        if isinstance(entry.value, Graded):
            self.graded = self.last(_GRADED, Graded) or entry.value
            seen = [*entry.value.earlier, *entry.value.attempts, *self.graded.attempts]
            self.attempts |= {attempt.row: attempt for attempt in seen}
            for attempt in entry.value.attempts:
                self._graded_at[attempt.row][entry.when] = attempt
        elif entry.kind == "remark":
            self._remarks[entry.name] = None
        elif entry.row and entry.kind != "shown":
            self._entered[owner(entry.row)].append(entry)

    def last(self, slot: Slot, kind: type[V]) -> V | None:
        """Return the newest value that stands."""
        values = [entry.value for entry in self.standing(slot) if isinstance(entry.value, kind)]
        return values[-1] if values else None

    def _set(self, slot: Slot, by: str, value: Value | None) -> Entry:
        return new_entry(slot, by, value, self.latest(slot))

    def _own(self, slot: Slot, by: str, value: Value | None, over: Collection[str]) -> Entry:
        replaced = [e for e in self.latest(slot) if e.by == by or e.id in over or e.value is None]
        return new_entry(slot, by, value, replaced)

    def _changes(self, values: Mapping[Slot, Value | None], by: str) -> list[Entry]:
        """Save those of the values that are not the only ones standing."""
        return self.save(
            [
                self._set(slot, by, value)
                for slot, value in values.items()
                if [entry.value for entry in self.standing(slot)] != ([value] if value else [])
            ]
        )

    # The class

    def set_graded(self, graded: Graded, by: str) -> None:
        self._changes({_GRADED: graded}, by)

    def classes(self) -> list[Graded]:
        """Return the class as each run found it."""
        return [entry.value for entry in self.ever(_GRADED) if isinstance(entry.value, Graded)]

    def attempt(self, row: str) -> Attempt:
        return self.attempts[row]

    def attempt_at(self, row: str, when: datetime) -> Attempt:
        """Return an attempt as the grader had it at that time, or else as it first had it."""
        runs = self._graded_at.get(row) or {when: self.attempts[row]}
        return runs[max((time for time in runs if time <= when), default=min(runs))]

    def judgement(self, attempt: Attempt) -> Judgement | None:
        if not attempt.result:
            return None
        if judgement := read_result(self.folder, attempt.result):
            return judgement
        raise CourseError(
            f"The result of {attempt.student} is missing from {self.folder / 'results'}, or is "
            "damaged. Run `textbook grade` to make it again. No mark is lost."
        )

    def history(self, row: str) -> list[Entry]:
        """Return all that was ever entered for this row's student, on any attempt."""
        return self._entered.get(owner(row), [])

    def item(self, question: str) -> Item:
        for item in self.graded.questions:
            if question in (item.name, item.column):
                return item
        names = ", ".join(item.name for item in self.graded.questions)
        raise CourseError(f"{self.set_name} has no question {question!r}. It has: {names}.")

    def limits(self, questions: Sequence[Item] = ()) -> dict[str, float]:
        """Return what each column of marks is out of today, or would be with these questions."""
        questions = questions or self.graded.questions
        limits = {item.column: item.points for item in questions}
        kept = (item.points for item in questions if not self.is_dropped(item))
        return {**limits, TOTAL: sum(kept)}

    # Marks and comments

    def mark(
        self,
        row: str,
        question: str,
        by: str,
        points: float | None,
        remarks: Iterable[str] = (),
        comment: str | None = None,
        over: Collection[str] = (),
    ) -> list[Entry]:
        """Enter a mark, or with None withdraw it, in place of `by`'s own and of those in `over`.

        `question` may be TOTAL. A question that is itself called "total" goes by its column.
        """
        column, value = self._column(question), None
        if points is not None:
            value = Mark(float(points), self.limits()[column], tuple(remarks))
            check_range(points, 0, value.out_of, "a mark")
            if set(value.remarks) - self._remarks.keys():
                raise CourseError("One of those remarks is not in this folder.")
        entries = [self._own(("mark", row, column), by, value, over)]
        if comment is not None:
            entries.append(self._comment(row, question, by, comment, over))
        return self.save(entries)

    def marks(self, row: str, question: str) -> list[Entry]:
        return self.standing(("mark", row, self._column(question)))

    def worth(self, entry: Entry, out_of: float | None = None) -> float:
        """Return a mark's points with today's remarks, out of today's maximum or of `out_of`."""
        if isinstance(entry.value, Number):
            return entry.value.number
        mark = entry.value
        assert isinstance(mark, Mark)
        out_of = self.limits().get(entry.name, mark.out_of) if out_of is None else out_of
        parts: list[Mark | Remark] = [mark, *self.remarks_of(mark)]
        points = sum(rescaled(part.points, part.out_of, out_of) for part in parts)
        return min(max(points, 0), out_of)

    def comment(
        self, row: str, question: str, by: str, text: str, over: Collection[str] = ()
    ) -> list[Entry]:
        """Comment on an answer, or with the question "" on the whole attempt."""
        return self.save([self._comment(row, question, by, text, over)])

    def _comment(self, row: str, question: str, by: str, text: str, over: Collection[str]) -> Entry:
        value = Text(text.strip()) if text.strip() else None
        return self._own(self._comment_slot(row, question), by, value, over)

    def comments(self, row: str, question: str) -> list[Entry]:
        return self.standing(self._comment_slot(row, question))

    def _comment_slot(self, row: str, question: str) -> Slot:
        return "comment", row, "" if question in ("", TOTAL) else self._column(question)

    def _column(self, question: str) -> str:
        return TOTAL if question == TOTAL else self.item(question).column

    def settle(self, row: str, by: str, reasons: Iterable[str]) -> list[Entry]:
        """Note that someone has looked into these reasons."""
        value = Settled(sorted({*reasons, *self.settled(row)}))
        return self.save([self._set(("settled", row, ""), by, value)])

    def settled(self, row: str) -> set[str]:
        values = [entry.value for entry in self.standing(("settled", row, ""))]
        return {reason for each in values if isinstance(each, Settled) for reason in each.reasons}

    # Remarks

    def set_remark(
        self, question: str, by: str, text: str, points: float, remark: str | None = None
    ) -> list[Entry]:
        item = self.item(question)
        check_range(points, -item.points, item.points, "points")
        if not text.strip():
            raise CourseError("A remark needs some words.")
        value = Remark(item.name, text.strip(), float(points), item.points)
        return self.save([self._set(("remark", "", remark or secrets.token_hex(6)), by, value)])

    def retire_remark(self, remark: str, by: str) -> list[Entry]:
        return self.save([self._set(("remark", "", remark), by, None)])

    def remarks(self, question: str) -> dict[str, Remark]:
        """Return a question's remarks by id, with their points out of today's maximum."""
        item = self.item(question)
        found = {name: self.last(("remark", "", name), Remark) for name in self._remarks}
        return {
            name: replace(r, points=rescaled(r.points, r.out_of, item.points), out_of=item.points)
            for name, r in found.items()
            if r and r.question == item.name
        }

    def remarks_of(self, mark: Mark) -> list[Remark]:
        found = (self.last(("remark", "", name), Remark) for name in mark.remarks)
        return [remark for remark in found if remark]

    # The policy

    def enter(self, row: str, what: str, by: str, number: float | None) -> list[Entry]:
        """Enter DAYS_LATE, an EXTENSION in days or an ADJUSTMENT in points, or withdraw it."""
        if number is not None:
            check_range(number, *range_of(what, self.limits()[TOTAL]), "a number")
        value = None if number is None else Number(float(number))
        return self.save([self._set(slot_of(row, what), by, value)])

    def set_policy(
        self,
        by: str,
        due: datetime | None = None,
        late_penalty: float | None = None,
        dropped: Mapping[str, bool] | None = None,
    ) -> list[Entry]:
        """Change what is given, and keep the rest."""
        values: dict[Slot, Value | None] = {
            ("dropped", "", name): Text(name) if drop else None
            for name, drop in (dropped or {}).items()
        }
        if due:
            values["policy", "", DUE] = Text(due.isoformat(" ", "minutes"))
        if late_penalty is not None:
            check_range(late_penalty, 0, 100, "a percentage")
            values["policy", "", LATE_PENALTY] = Number(float(late_penalty))
        return self._changes(values, by)

    @property
    def due(self) -> datetime | None:
        value = self.last(("policy", "", DUE), Text)
        return datetime.fromisoformat(value.text) if value else None

    @property
    def late_penalty(self) -> float:
        """The percentage of the points earned that each day late costs."""
        value = self.last(("policy", "", LATE_PENALTY), Number)
        return value.number if value else 0

    def is_dropped(self, item: Item) -> bool:
        return bool(self.standing(("dropped", "", item.name)))

    def policy_conflicts(self) -> list[str]:
        return [
            f"Two copies of this folder were given a different --{name.replace(' ', '-')}. The "
            "later one counts. Give it again to settle this."
            for name in (DUE, LATE_PENALTY)
            if len({entry.value for entry in self.standing(("policy", "", name))}) > 1
        ]

    # Gradebooks

    def exported(self, column: str) -> dict[str, list[float]]:
        """Return every grade that was written to a gradebook's column, by row and oldest first."""
        grades = defaultdict(list)
        for entry in self.ever(("exported", "", column)):
            if isinstance(entry.value, Exported):
                for row, grade in entry.value.grades.items():
                    grades[row].append(grade)
        return dict(grades)

    def note_exported(self, column: str, grades: Mapping[str, float], by: str) -> None:
        before = self.exported(column)
        if new := {row: each for row, each in grades.items() if before.get(row, [])[-1:] != [each]}:
            self.save([self._set(("exported", "", column), by, Exported(new))])


def rescaled(points: float, out_of: float, new_out_of: float) -> float:
    return points if math.isclose(out_of, new_out_of) else points * new_out_of / out_of


def range_of(what: str, maximum: float) -> tuple[float, float]:
    """Return the least and the most that an adjustment, an extension or days late may be."""
    return (-maximum, maximum) if what == ADJUSTMENT else (0, _MOST_DAYS)


def check_range(number: float, least: float, most: float, what: str) -> None:
    if not least - 1e-9 <= number <= most + 1e-9:
        raise CourseError(f"Enter {what} from {write_number(least)} to {write_number(most)}.")
