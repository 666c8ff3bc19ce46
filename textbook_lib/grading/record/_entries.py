"""What the record is made of. These classes are its stored format: a new field needs a default."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from ..lms import Person

TOTAL, COMMENT = "total", "comment"
DAYS_LATE, EXTENSION, ADJUSTMENT = "days late", "extension", "adjustment"
POLICY = (DAYS_LATE, EXTENSION, ADJUSTMENT)  # what can be entered for a student, besides marks
DUE, LATE_PENALTY = "due", "late penalty"
MISSING = "not handed in"
# The sheets' own columns.
_RESERVED = {
    *("student", "id", "status", "late", "max_points", "notes", "seen", "days_late"),
    *("late_penalty", TOTAL, COMMENT, EXTENSION, ADJUSTMENT),
}


class Item(Struct, frozen=True, omit_defaults=True):
    """A question, as far as marking needs to know it."""

    name: str
    points: float
    written: bool = False
    prompt: str = ""
    model_answer: str = ""
    starter: str = ""
    above: str = ""  # the solution's outputs that a written question may refer to

    @property
    def column(self) -> str:
        """Its name in the sheets and in the record, where it must not be taken for the total."""
        return f"{self.name}()" if self.name.lower() in _RESERVED else self.name


class Attempt(Struct, frozen=True, omit_defaults=True):
    """What one student handed in, and what the grader made of it.

    Attributes:
        row: `v1-<student>-<notebook>`, to which marks belong. No spreadsheet takes it for a number.
        full_name: From the class list, where `student` is a login or a name run together.
        problem: A status such as "no notebook", or "" if there was a notebook to grade.
        result: The name of the file in results/ that has the judgement.
        points: The grader's, by question, with 0 for a written answer that is blank.
        doubts: By question, why the grader itself may be the cause of lost points.
        looks: Other reasons for a person to look, each after its question or "".
    """

    row: str
    key: str
    student: str
    id: str = ""
    layout: str = ""
    digest: str = ""
    file: str = ""
    time: datetime | None = None
    late: bool | None = None
    reply_prefix: str = ""
    sent: str = ""  # the uploaded file, which is `file` or a zip that holds it
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    result: str = ""
    points: dict[str, float] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    looks: list[tuple[str, str]] = field(default_factory=list)
    full_name: str = ""

    @property
    def called(self) -> str:
        """The name for pages. Files keep `student`, which no later class list changes."""
        return self.full_name or self.student

    @property
    def owner(self) -> str:
        return owner(self.row)


class _Value(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Graded(_Value, frozen=True):
    """The set and the class, as a run found them."""

    title: str
    layout: str
    questions: list[Item]
    attempts: list[Attempt]
    roster: dict[str, list[Person]] = field(default_factory=dict)  # by the kind of file
    migrated: bool = False  # pieced together from a folder of version 1
    earlier: list[Attempt] = field(default_factory=list)  # which that folder's sheets also had


class Mark(_Value, frozen=True):
    """It is worth its points and those of its remarks."""

    points: float
    out_of: float
    remarks: tuple[str, ...] = ()


class Remark(_Value, frozen=True):
    question: str
    text: str
    points: float
    out_of: float


class Text(_Value, frozen=True):
    text: str


class Number(_Value, frozen=True):
    number: float


class Settled(_Value, frozen=True):
    reasons: list[str]


class Exported(_Value, frozen=True):
    grades: dict[str, float]


class ShownCell(Struct, frozen=True):
    text: str
    out_of: float
    known: list[str]  # all the entries that there were for the cell


class Shown(_Value, frozen=True):
    """A row of marks.csv as it was written, by which a later edit is told from an old copy."""

    cells: dict[str, ShownCell]


Value = Graded | Mark | Remark | Text | Number | Settled | Exported | Shown
Kind = Literal[
    "graded",
    "mark",
    "comment",
    "number",
    "remark",
    "settled",
    "policy",
    "dropped",
    "exported",
    "shown",
]
Slot = tuple[Kind, str, str]  # the kind, the row or "" for the whole class, and a name


class Entry(Struct, frozen=True, omit_defaults=True):
    """A value for a slot, in place of the entries that it replaces. None withdraws them.

    Attributes:
        by: A marker's name, or the name of the file that the value was typed in.
        typed: For a value from a sheet, the cell's text.
        undone_by: Who put this value back, if it comes from an undo.
    """

    id: str
    when: datetime
    by: str
    kind: Kind
    row: str
    name: str
    value: Value | None
    replaces: tuple[str, ...] = ()
    typed: str = ""
    undone_by: str = ""

    @property
    def slot(self) -> Slot:
        return self.kind, self.row, self.name


def owner(row: str) -> str:
    """Return the part of a row's id that all of one student's attempts share."""
    return row[: len("v1-") + 12]


def slot_of(row: str, column: str) -> Slot:
    """Return the slot behind a cell of the marks sheet."""
    if column == COMMENT:
        return "comment", row, ""
    if column in (EXTENSION, ADJUSTMENT):  # these outlast a resubmission
        return "number", owner(row), column
    return "number" if column == DAYS_LATE else "mark", row, column
