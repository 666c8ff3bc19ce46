"""What a marker can do. Each action is saved before it returns, and says where to go next."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from msgspec import Struct

from ...course import CourseError
from ..classroom import Renewed, renew
from ..lms import read_number, write_number
from ..record import (
    POLICY,
    TOTAL,
    Entry,
    Record,
    Remark,
    Score,
    check_range,
    range_of,
)
from ._queues import Queues, Share


def address(question: str = "", row: str = "") -> str:
    """Return the address of an answer, of a question, of a student, or of those to look at."""
    parts = {name: value for name, value in [("question", question), ("row", row)] if value}
    return f"?{urlencode(parts) or 'look'}"


def starting_points(remarks: Sequence[Remark], out_of: float) -> float:
    """Remarks that give points count up from nothing, and the others down from full marks."""
    return 0 if any(remark.points > 0 for remark in remarks) else out_of


class Outcome(Struct):
    said: str
    go: str = ""  # by default, the page stays where it is
    remark: str = ""  # a new one, to be ticked


@dataclass(frozen=True)
class _Done:
    entries: list[Entry]
    words: str
    where: str


class Answer(Struct):
    """What is entered for a written answer. `over` has the marks that the page was showing."""

    question: str
    row: str
    points: str = ""
    remarks: tuple[str, ...] = ()
    comment: str | None = None  # None if it is unchanged
    over: tuple[str, ...] = ()


class Wording(Struct):
    question: str
    row: str
    remark: str = ""  # "" for a new one
    text: str = ""
    points: str = ""


class Changes(Struct):
    """The fields that were changed on a student's page, and the reasons to settle."""

    row: str
    numbers: dict[str, str]
    comments: dict[str, str]
    over: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()


class Choice(Struct):
    names: bool | None = None
    share: str | None = None


class Desk:
    """One marker's sitting. Not for two threads at once."""

    def __init__(self, record: Record, marker: str, share: Share) -> None:
        self.record, self.marker = record, marker
        self.queues = Queues(record, share)
        self.names = False
        self._done: list[_Done] = []

    def _did(self, entries: list[Entry], words: str, where: str) -> str:
        self._done.append(_Done(entries, words, where))
        self.queues.catch_up()
        return words

    def mark(self, answer: Answer) -> Outcome:
        record, question, row = self.record, answer.question, answer.row
        item, here = record.item(question), address(question, row)
        if not answer.points.strip() and not answer.remarks:
            if answer.comment is None:
                raise CourseError("Type the points, or choose a remark.")
            entries = record.comment(row, item.column, self.marker, answer.comment)
            return Outcome(f"Saved {self._did(entries, 'the comment', here)}.", here)
        remarks = record.remarks(question)
        if set(answer.remarks) - remarks.keys():
            raise CourseError("Another marker has deleted one of those remarks. Reload the page.")
        points = _number(answer.points, "the points")
        if points is None:
            points = starting_points([remarks[name] for name in answer.remarks], item.points)
        was_marked = bool(record.marks(row, item.column))
        entries = record.mark(
            row, item.column, self.marker, points, answer.remarks, answer.comment, answer.over
        )
        worth, out_of = write_number(record.worth(entries[0])), write_number(item.points)
        said = f"Saved {self._did(entries, f'the mark of {worth} out of {out_of}', here)}."
        if item.column in Score(record, record.attempt(row)).disputes:
            return Outcome(f"{said} Another marker has just given a different mark.", here)
        if row not in self.queues.looks.places:
            said += " The student has since resubmitted, so it does not count."
        return Outcome(said, self.onward(question, row, reviewing=was_marked))

    def onward(self, question: str, row: str, *, reviewing: bool) -> str:
        """Return the next answer to mark or, for one who is going through them again, the next."""
        if not (queue := self.queues.answers.get(question)):
            return address(row=row)
        following = queue.next_open(row)
        if not following and reviewing and queue.rows[-1:] != [row]:
            following = queue.beside(row, 1)
        return address(question, following)

    def withdraw(self, answer: Answer) -> Outcome:
        column = self.record.item(answer.question).column
        if not self.record.marks(answer.row, column):
            raise CourseError("This answer has no mark to withdraw.")
        entries = self.record.mark(answer.row, column, self.marker, None, over=answer.over)
        here = address(answer.question, answer.row)
        return Outcome(f"Saved {self._did(entries, 'the withdrawal of the mark', here)}.", here)

    def word(self, wording: Wording) -> Outcome:
        points = _number(wording.points, "the points") or 0
        entries = self.record.set_remark(
            wording.question, self.marker, wording.text, points, wording.remark or None
        )
        said = f"Saved {self._did(entries, 'the remark', address(wording.question, wording.row))}."
        if wording.remark:
            users = len(self.queues.users[wording.remark])
            return Outcome(f"{said} Answers that have it: {users}.")
        return Outcome(said, remark=entries[0].name)

    def retire(self, wording: Wording) -> Outcome:
        users = len(self.queues.users[wording.remark])
        entries = self.record.retire_remark(wording.remark, self.marker)
        self._did(entries, "the deletion of the remark", address(wording.question, wording.row))
        return Outcome(f"Deleted the remark. Answers that had it, and lose its points: {users}.")

    def change(self, changes: Changes) -> Outcome:
        record, row, by = self.record, changes.row, self.marker
        limits, numbers = record.limits(), {}
        for name, text in changes.numbers.items():  # all are checked before any is saved
            if name not in (*limits, *POLICY):
                raise CourseError(f"The set no longer has {name}. Reload the page.")
            numbers[name] = number = _number(text, name)
            least, most = range_of(name, limits[TOTAL]) if name in POLICY else (0, limits[name])
            if number is not None:
                check_range(number, least, most, f"for {name} a number")
        if not (numbers or changes.comments or changes.reasons):
            raise CourseError("Nothing has been changed.")

        entries: list[Entry] = []
        was_open = row in self.queues.looks.open
        try:
            for name, number in numbers.items():
                if name in POLICY:
                    entries += record.enter(row, name, by, number)
                else:
                    entries += record.mark(row, name, by, number, over=changes.over)
            for name, text in changes.comments.items():
                entries += record.comment(row, name, by, text)
            if changes.reasons:
                entries += record.settle(row, by, changes.reasons)
        finally:  # what was saved before a disk filled up can still be undone
            student = record.attempt(row).called if self.names else "that student"
            if entries:
                self._did(entries, f"the changes for {student}", address(row=row))

        if row in self.queues.looks.open:
            return Outcome("Saved. This still needs a look, for the reasons shown.")
        if was_open:
            return Outcome(f"Settled {student}.", address(row=self.queues.looks.next_open(row)))
        return Outcome(f"Saved the changes for {student}.")

    def undo(self) -> Outcome:
        if not self._done:
            raise CourseError("There is nothing to undo.")
        last = self._done[-1]
        try:
            self.record.undo(last.entries, self.marker)
        except CourseError:
            if any(entry not in self.record.latest(entry.slot) for entry in last.entries):
                self._done.pop()  # or another marker's change would block all earlier undoing
            raise
        self._done.pop()
        self.queues.catch_up()
        return Outcome(f"Undid {last.words}.", last.where)

    def choose(self, choice: Choice) -> Outcome:
        if choice.share is not None:
            self.queues.share_out(share := Share.read(choice.share))
            return Outcome(f"You are marking share {share.part} of {share.of}.", "?")
        self.names = bool(choice.names)
        return Outcome(f"Names are {'shown' if self.names else 'hidden'}.")

    def renew(self) -> Renewed:
        renewed = renew(self.record)
        self.queues.catch_up()
        return renewed

    def take_in_others(self) -> None:
        self.record.refresh()
        self.queues.catch_up()


def _number(text: str, what: str) -> float | None:
    number = read_number(text.replace("−", "-"))
    if number is None and text.strip():
        raise CourseError(f"For {what}, enter a number such as 1.5, and not “{text}”.")
    return number
