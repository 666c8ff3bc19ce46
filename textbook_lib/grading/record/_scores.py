"""A student's grade: the grader's points, the markers' marks, and then the policy."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from ..cases import Judgement
from ..lms import write_number
from ._entries import (
    ADJUSTMENT,
    DAYS_LATE,
    EXTENSION,
    POLICY,
    TOTAL,
    Attempt,
    Entry,
    Item,
    Mark,
    Remark,
    Text,
    slot_of,
)
from ._record import Record
from ._results import without_pictures

GRADED, AWAITING, RESUBMITTED = "graded", "awaiting marks", "resubmitted"
DISPUTED, IN_DOUBT, GRADER_ERROR = "markers disagree", "needs a look", "grader error"


@dataclass(frozen=True)
class Step:
    """One step from the points earned to the total."""

    words: str
    total: float


class Score:
    """What the record says of one attempt. Make a new one after entering anything."""

    def __init__(self, record: Record, attempt: Attempt) -> None:
        self._record, self.attempt, self.student = record, attempt, attempt.student
        self.questions = record.graded.questions
        self.dropped = [item.name for item in self.questions if record.is_dropped(item)]
        self._counted = [item for item in self.questions if item.name not in self.dropped]
        self._limits = record.limits()
        self.maximum = self._limits[TOTAL]
        self.automatic_maximum = sum(item.points for item in self._counted if not item.written)

        self._standing = {
            column: entries
            for column in [*self._limits, *POLICY]
            if (entries := record.standing(slot_of(attempt.row, column)))
        }
        self.entered: dict[str, float] = {}  # by column, where the markers agree
        self.disputes: dict[str, list[Entry]] = {}
        for column, entries in self._standing.items():
            worths = [record.worth(entry, self._limits.get(column)) for entry in entries]
            if len(set(map(write_number, worths))) == 1:
                self.entered[column] = worths[-1]
            else:
                self.disputes[column] = entries
        self.override = self.entered.get(TOTAL)
        self._settled = record.settled(attempt.row)

    @cached_property
    def judgement(self) -> Judgement | None:
        """The result without its pictures, for counting and comparing."""
        whole = self.read_judgement()
        return whole and without_pictures(whole)

    def read_judgement(self) -> Judgement | None:
        """Read the whole result, to show it. It is not kept, as a class's pictures are large."""
        return self._record.judgement(self.attempt)

    @cached_property
    def doubts(self) -> dict[str, str]:
        """The questions on which the grader may be at fault, and which nobody has looked into."""
        return {
            item.name: doubt
            for item in self._counted
            if (doubt := self.attempt.doubts.get(item.name))
            and item.column not in self._standing
            and f"{item.name}: {doubt}" not in self._settled
        }

    @cached_property
    def points(self) -> dict[str, float | None]:
        """Each question's points, or None where there are none yet. A blank answer has 0."""
        return {
            item.name: None
            if item.column in self.disputes or item.name in self.doubts
            else self.entered.get(item.column, self.attempt.points.get(item.name))
            for item in self.questions
        }

    def comment(self, question: str = "") -> str:
        return joined(self._record.comments(self.attempt.row, question))

    def remarks(self, question: str) -> list[Remark]:
        item = self._record.item(question)
        if item.column not in self.entered:
            return []
        mark, remarks = self._standing[item.column][-1].value, self._record.remarks(question)
        assert isinstance(mark, Mark)
        return [remarks[name] for name in mark.remarks if name in remarks]

    # Lateness

    @cached_property
    def _days_after_due(self) -> float | None:
        if DAYS_LATE in self.entered:
            return self.entered[DAYS_LATE]
        time, due = self.attempt.time, self._record.due
        if time and due:
            return max((time.replace(second=0) - due) / timedelta(days=1), 0)
        return 0 if self.attempt.late is False else None

    @property
    def days_late(self) -> int | None:
        """The days begun since the deadline and any extension, or None if that is not known."""
        if self._days_after_due is None:
            return None
        return max(math.ceil(round(self._days_after_due - self.entered.get(EXTENSION, 0), 6)), 0)

    @property
    def late(self) -> bool | None:
        return self.attempt.late if self.days_late is None else self.days_late > 0

    @property
    def late_penalty(self) -> float:
        """The percentage of the points earned that lateness costs."""
        return min(self._record.late_penalty * (self.days_late or 0), 100)

    @property
    def _days_are_wanted(self) -> bool:
        return bool(self._record.late_penalty and self.late and self.days_late is None)

    # The total

    @property
    def has_work(self) -> bool:
        """Whether there is anything to give points for."""
        judged = self.attempt.points or self.attempt.result  # written answers alone have no points
        return bool(judged or self._standing.keys() & self._limits.keys())

    @cached_property
    def steps(self) -> list[Step]:
        """How the total comes about. There is a single step if no policy applies."""
        if self.override is not None:
            return list(self._steps("Set by your instructor", self.override))
        return list(self._steps("Points earned", self._sum(self._counted)))

    def _steps(self, words: str, total: float) -> Iterator[Step]:
        if self.dropped:
            words += f", without {', '.join(self.dropped)} (dropped for everyone)"
        yield Step(words, total)
        extension = self.entered.get(EXTENSION)
        if self.late_penalty:
            total *= 1 - self.late_penalty / 100
            after = f" after an extension of {_days(extension)}" if extension else ""
            rate, lost = map(write_number, (self._record.late_penalty, self.late_penalty))
            days = _days(self.days_late or 0)
            yield Step(f"{days} late{after}, at {rate}% a day: less {lost}%", total)
        elif extension and self._record.late_penalty and self._days_after_due:
            yield Step(f"Within your extension of {_days(extension)}: no penalty", total)
        if change := self.entered.get(ADJUSTMENT):
            sign = "+" if change > 0 else "−"
            words = f"Adjustment by your instructor: {sign}{write_number(abs(change))}"
            yield Step(words, max(total + change, 0))

    def _sum(self, items: Sequence[Item]) -> float:
        return sum(self.points[item.name] or 0 for item in items)

    def _held(self, items: Sequence[Item]) -> str:
        """Return the status that keeps the sum of these questions from being given, if any."""
        columns = {TOTAL, *POLICY, *(item.column for item in items)}
        if self.disputes.keys() & columns:
            return DISPUTED
        in_doubt = any(item.name in self.doubts for item in items)
        return IN_DOUBT if in_doubt or self._days_are_wanted else ""

    @property
    def _summed(self) -> list[Item]:
        return self._counted if self.override is None else []

    @property
    def total(self) -> float | None:
        """The points so far. None if there is no work, or a person must decide something first."""
        return self.steps[-1].total if self.has_work and not self._held(self._summed) else None

    @property
    def automatic(self) -> float | None:
        """The total of the function questions alone."""
        items = [item for item in self._counted if not item.written]
        if self._held(items) or any(self.points[item.name] is None for item in items):
            return None
        return list(self._steps("", self._sum(items)))[-1].total

    @cached_property
    def status(self) -> str:
        if not self.has_work:
            return self.attempt.problem
        if held := self._held(self._summed):
            return held
        if self._set_aside:
            return RESUBMITTED
        return AWAITING if any(self.points[item.name] is None for item in self._summed) else GRADED

    @property
    def final(self) -> bool:
        return self.status == GRADED

    # What the instructor should know

    @cached_property
    def _set_aside(self) -> list[str]:
        """What stands for earlier attempts, until anything is entered for this one."""
        record, row = self._record, self.attempt.row
        entries = [
            entry
            for entry in record.history(row)
            if entry.name not in (EXTENSION, ADJUSTMENT) and entry in record.standing(entry.slot)
        ]
        if any(entry.row == row for entry in entries):
            return []
        return [
            f"{entry.name} {write_number(record.worth(entry))}" if entry.name else "a comment"
            for entry in entries
            if entry.kind in ("mark", "number") or entry.slot == ("comment", entry.row, "")
        ]

    @property
    def disagreements(self) -> list[str]:
        return [
            f"{column}: The markers disagree: "
            + ", ".join(f"{write_number(self._record.worth(e))} ({e.by})" for e in entries)
            + "."
            + " If the last is a correction, add ! to it in the sheet." * _of_one_sheet(entries)
            for column, entries in self.disputes.items()
        ]

    @property
    def _open(self) -> list[str]:
        """What only a mark or a number can settle."""
        found = self.disagreements
        if self._days_are_wanted and self.has_work:
            found.append("Late, and the download does not say by how much. Enter the days late.")
        return found

    @property
    def _doubtful(self) -> list[str]:
        found = [f"{name}: {doubt}" for name, doubt in self.doubts.items() if self._summed]
        if self._set_aside:
            found.append(
                f"What was entered for an earlier attempt no longer counts: "
                f"{', '.join(self._set_aside)}. Give this attempt a mark or a comment."
            )
        found += self.hidden_regrades
        for column in self._limits.keys() & self.entered.keys():
            if TOTAL in self.entered and self._when(column) > self._when(TOTAL):
                found.append(
                    f"{column}: This mark has no effect, since the total was set by hand before "
                    "it. Withdraw the total, and use a late penalty or an adjustment instead."
                )
            mark, limit = self._standing[column][-1].value, self._limits[column]
            if isinstance(mark, Mark) and not math.isclose(mark.out_of, limit):
                was = self._record.worth(self._standing[column][-1], mark.out_of)
                numbers = map(write_number, (was, mark.out_of, self.entered[column], limit))
                found.append("{}: Entered as {} of {}, so now {} of {}.".format(column, *numbers))
        return sorted(found)

    @cached_property
    def hidden_regrades(self) -> list[str]:
        """What the grader has changed behind a total that was set by hand, until it is settled."""
        if self.override is None:
            return []
        then = self._record.attempt_at(self.attempt.row, self._when(TOTAL))
        found = []
        for item in self._counted if then.points or then.problem else []:
            before, now = (write_number(a.points.get(item.name, 0)) for a in (then, self.attempt))
            if before != now and item.column not in self._standing:
                found.append(
                    f"{item.name}: The grader now gives {now} and not {before}. That has no "
                    "effect, since the total was set by hand before. Change or withdraw the total."
                )
        return [reason for reason in found if reason not in self._settled]

    def _when(self, column: str) -> datetime:
        return self._standing[column][-1].when

    @property
    def notes(self) -> list[str]:
        return [*self.attempt.notes, *self._open, *self._doubtful]

    @cached_property
    def looks(self) -> list[str]:
        """The reasons why a person should look at this attempt, less those that are settled."""
        reasons = self._doubtful
        if self.override is None:
            marked = [item.name for item in self.questions if item.column in self._standing]
            reasons = [*self.attempt.notes, *reasons] + [
                f"{question}: {why}" if question else why
                for question, why in self.attempt.looks
                if question not in marked + self.dropped
            ]
        return self._open + [reason for reason in reasons if reason not in self._settled]


def scores(record: Record) -> list[Score]:
    return [Score(record, attempt) for attempt in record.graded.attempts]


def joined(comments: Sequence[Entry]) -> str:
    """Return all the markers' comments, without any that another includes."""
    texts = dict.fromkeys(each.value.text for each in comments if isinstance(each.value, Text))
    return "\n\n".join(text for text in texts if not any(text in t != text for t in texts))


def _of_one_sheet(entries: Sequence[Entry]) -> bool:
    return all(entry.typed and entry.by == entries[0].by for entry in entries)


def _days(count: float) -> str:
    return f"{write_number(count)} day{'s' * (count != 1)}"
