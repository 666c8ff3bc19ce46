"""The file to import into an LMS: one column, for the rows that change, and nothing else."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..._tables import inert, write_rows
from ...course import CourseError
from ._columns import Column, find_column
from ._download import Submission
from ._lists import FIRST, LAST, NAME, ClassList, read_list
from ._roster import LOGIN, NUMBER, Roster, folded
from ._table import read_number, write_number
from ._uploads import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE

KEPT = "has a grade that this folder did not write (--overwrite replaces it)"
_EXCUSED = ("ex", "excused", "exempt")
_NO_GRADE = re.compile(r"-?|needs (grading|marking)|in progress", re.IGNORECASE)


@dataclass(frozen=True)
class Grade:
    """A student's points, or the reason why none are to be exported."""

    submission: Submission
    points: float | None
    reason: str = ""
    has_work: bool = True  # if not, it gives way to a notebook that the student sent another way


@dataclass
class Filled:
    """What an import will do.

    Attributes:
        left: Who was not filled in, and why.
        written: The grade of each row in the file, by its id.
        capped: Whose grade is cut to the maximum, since Moodle would skip it without a word.
    """

    data: bytes = b""
    unchanged: int = 0
    left: list[tuple[str, str]] = field(default_factory=list)
    written: dict[str, float] = field(default_factory=dict)
    capped: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Gradebook:
    listed: ClassList
    column: Column

    @property
    def title(self) -> str:
        return self.listed.table.header[self.column.position]

    @property
    def maximum(self) -> float | None:
        return read_number(self.column.maximum)

    @property
    def roster(self) -> Roster:
        return Roster(
            replace(person, excused=self._cell(row).casefold() in _EXCUSED)
            for row, person in self.listed.people.items()
        )

    def fill(
        self,
        grades: Sequence[Grade],
        scale: float = 1.0,
        written: Mapping[str, Sequence[float]] = {},
        overwrite: bool = False,
        roster: Roster | None = None,
    ) -> Filled:
        """Work out the file to import.

        `written` has the grades of earlier files, by id. `roster` may know more ids, and groups.
        """
        rows, people = list(self.listed.people), self.listed.people
        known = self.roster.including(roster.people if roster else ())
        owners = {
            key: [rows[i] for i in found if i < len(rows)]
            for key, found in known.match([grade.submission for grade in grades]).items()
        }
        claims = Counter(row for g in grades if g.has_work for row in owners[g.submission.key])
        most = self.maximum if self.listed.system == MOODLE else None
        filled, cells = Filled(), {}
        for grade in grades:
            student, own = grade.submission.student, owners[grade.submission.key]
            if not own:
                filled.left.append((student, "matches no single row of the gradebook"))
            points = None if grade.points is None else float(write_number(grade.points * scale))
            if own and points and most and points > most:
                points = most
                filled.capped.append(student)
            reasons = {
                row: "matches the same row as another submission"
                if claims[row] > 1
                else self._obstacle(row, points, grade.reason, written, overwrite)
                for row in own
                if grade.has_work or not claims[row]
            }
            shared = self.listed.system == CANVAS and KEPT in reasons.values()
            for row, reason in reasons.items():
                who = f"{people[row].name} of {student}" if len(own) > 1 else student
                now = self._cell(row)
                if reason or points is None:
                    filled.left.append((f"{who} ({now})" if reason == KEPT else who, reason))
                elif read_number(now) == points:
                    filled.unchanged += 1
                elif shared:
                    filled.left.append((who, "Canvas would give it to a member who keeps a grade"))
                else:
                    cells[row] = points
                    filled.written[self._id(row)] = points
        matched = {row for own in owners.values() for row in own}
        filled.left += [(people[r].name, "not in the download") for r in rows if r not in matched]
        filled.data = self._file(cells)
        return filled

    def _cell(self, row: int) -> str:
        return self.listed.table.cell(row, self.column.position)

    def _id(self, row: int) -> str:
        ids = self.listed.people[row].ids
        return next((ids[kind] for kind in (self.listed.system, LOGIN, NUMBER) if kind in ids), "")

    def _obstacle(
        self,
        row: int,
        points: float | None,
        reason: str,
        written: Mapping[str, Sequence[float]],
        overwrite: bool,
    ) -> str:
        """Say why a row must be left alone, if it must."""
        now, table = self._cell(row), self.listed.table
        if now.casefold() in _EXCUSED:
            return "excused"
        if points is None:
            return reason
        if not self._id(row):
            return "has no id in the gradebook"
        if ("Grade can be changed", "No") in zip(table.header, table.rows[row], strict=False):
            return "locked, or overridden in Moodle's gradebook"  # which skips it without a word
        ours = read_number(now) in (points, *written.get(self._id(row), ()))
        return "" if ours or overwrite or _NO_GRADE.fullmatch(now) else KEPT

    def _file(self, grades: Mapping[int, float]) -> bytes:
        table, system = self.listed.table, self.listed.system
        names = {self.listed.columns.get(kind) for kind in (NAME, FIRST, LAST)}
        samples = [self.column.maximum, *sorted(self.listed.cells(self.column.position))]
        marks = [match[1] for text in samples if (match := re.fullmatch(r"\d+([.,])\d+", text))]
        mark = marks[0] if marks else "," if table.delimiter == ";" else "."

        def cell(row: int, column: int | tuple[str, str]) -> str:
            if isinstance(column, tuple):
                return column[row != table.header_row]
            text = table.cell(row, column)
            if row != table.header_row and column == self.column.position:
                return write_number(grades[row]).replace(".", mark)
            if column == self.listed.columns.get(CANVAS):
                return text.removesuffix(".0")
            return inert(text) if column in names else text

        columns = self._layout()
        rows = [
            [cell(row, each) for each in columns] for row in (table.header_row, *sorted(grades))
        ]
        allowed = {CANVAS: ",;", BLACKBOARD: ",\t", BRIGHTSPACE: ","}.get(system, ",;\t")
        delimiter = table.delimiter if table.delimiter in allowed else ","
        text = write_rows(rows, delimiter, table.line_end, quote_all=system == BLACKBOARD)
        # Blackboard's own tab-separated files are UTF-16.
        as_found = table.encoding == "utf-8-sig" or (system, table.encoding) == (
            BLACKBOARD,
            "utf_16",
        )
        return text.encode(table.encoding if as_found else "utf-8")

    def _layout(self) -> list[int | tuple[str, str]]:
        """Return the export's columns that an import needs, and others as (title, each cell)."""
        listed, grade = self.listed, self.column.position
        titles = list(map(folded, listed.table.header))

        def present(*kinds: str) -> list[int]:
            return [listed.columns[kind] for kind in kinds if kind in listed.columns]

        if listed.system == CANVAS:
            names = present(NAME) or present(LAST, FIRST)
            section = titles.index("section") if "section" in titles else ("Section", "")
            return [*names, *present(CANVAS), section, grade]
        if listed.system == BLACKBOARD:
            return [*present(LAST, FIRST, LOGIN), grade]
        if listed.system == BRIGHTSPACE:
            return [*present(NUMBER, LOGIN), grade, ("End-of-Line Indicator", "#")]
        # Moodle needs the time of the last grade, and skips a row that was graded after it.
        times = [i for i, title in enumerate(titles) if title == "lastmodifiedgrade"]
        times = times or [i for i in listed.dated_columns() if i > grade]
        return [*dict.fromkeys([*present(MOODLE, NAME), grade, *times])]


def read_gradebook(
    path: Path,
    set_name: str,
    column: str | None = None,
    is_ours: Callable[[str], bool] = lambda key: False,
    names: Sequence[str] = (),
) -> Gradebook:
    """Read a gradebook and find the set's column. `is_ours` knows those that were written to."""
    listed = read_list(path, names)
    if not listed or not listed.system:
        raise CourseError(
            f"{path} is neither a gradebook export of Canvas (whose columns start Student, ID), "
            "Blackboard (with titles like 'Set 7 |574283') or Brightspace (with a Username or "
            "OrgDefinedId, and an End-of-Line Indicator), nor a Moodle grading worksheet (whose "
            "rows start like 'Participant 314'). Export it again as CSV. For another system, "
            "import grades.csv."
        )
    return Gradebook(listed, find_column(path, listed, set_name, column, is_ours))
