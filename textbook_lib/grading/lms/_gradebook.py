"""Filling in a Canvas gradebook export or a Moodle grading worksheet."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...course import CourseError
from ._download import Submission
from ._table import Table, read_number, read_table, write_number

_ASSIGNMENT = re.compile(r"(.*?)\s*[(（](\d+)[)）]", re.DOTALL)
_NAME_COLUMNS = ("student", "lastname", "firstname", "full name")
_PARTICIPANT = re.compile(r"\D+?(\d+)")
# Columns by which a file's name, such as ada@example.org.ipynb, can be matched to a row.
_NAMING = re.compile(r"student|id|sis .*|full name|e-?mail.*|username|id number", re.IGNORECASE)


@dataclass(frozen=True)
class Grade:
    """A student's points, or the reason why none are to be exported."""

    submission: Submission
    points: float | None
    reason: str = ""
    has_work: bool = True  # if not, it gives way to a notebook that the student sent another way


@dataclass(frozen=True)
class Filled:
    data: bytes
    count: int
    left: list[tuple[str, str]]  # who was not filled in, and why


@dataclass(frozen=True)
class Gradebook:
    system: str
    table: Table
    column: int
    maximum: float | None
    decimal_comma: bool
    ids: dict[int, str]  # of the rows that are students

    @property
    def title(self) -> str:
        return self.table.header[self.column]

    def fill(self, grades: Sequence[Grade], scale: float = 1.0) -> Filled:
        """Return the file with these grades in its column, and every other cell as it was."""
        rows = self._match([grade.submission for grade in grades])
        claims = Counter(row for row, grade in zip(rows, grades, strict=True) if grade.has_work)
        cells, left = {}, []
        for grade, row in zip(grades, rows, strict=True):
            student = grade.submission.student
            if row is None:
                left.append((student, "matches no single row of the gradebook"))
            elif claims[row] and not grade.has_work:
                continue
            elif claims[row] > 1:
                left.append((student, "matches the same row as another submission"))
            elif self.table.cell(row, self.column).upper() == "EX":
                left.append((student, "excused"))
            elif grade.points is None:
                left.append((student, grade.reason))
            else:
                number = write_number(grade.points * scale)
                cells[row, self.column] = number.replace(".", "," if self.decimal_comma else ".")
        absent = sorted(self.ids.keys() - set(rows))
        left += [(self._name(row), "not in the download") for row in absent]
        return Filled(self.table.edited(cells), len(cells), left)

    def _match(self, submissions: Sequence[Submission]) -> list[int | None]:
        """Match by the LMS's id where the download has it, and otherwise by an exact name."""
        naming = [i for i, title in enumerate(self.table.header) if _NAMING.fullmatch(title)]
        by_id, by_name = defaultdict(set), defaultdict(set)
        for row, user in self.ids.items():
            by_id[user].add(row)
            for text in [self._name(row), *(self.table.cell(row, column) for column in naming)]:
                last, _, first = text.partition(",")
                for form in (text, f"{first} {last}", text.partition("@")[0]):
                    by_name[_plain(form)].add(row)
        by_name.pop("", None)
        found = [
            by_id[one.id] if one.layout == self.system else by_name[_plain(one.student)]
            for one in submissions
        ]
        return [min(rows) if len(rows) == 1 else None for rows in found]

    def _name(self, row: int) -> str:
        titles = [title.casefold() for title in self.table.header]
        if named_by := [titles.index(title) for title in _NAME_COLUMNS if title in titles]:
            return ", ".join(self.table.cell(row, column) for column in named_by)
        # With anonymous marking there is no name, and the second column is the status.
        named = len(titles) > 1 and titles[1] != "status" and self.column > 2
        return self.table.cell(row, int(named))


def read_gradebook(path: Path, set_name: str, column: str | None = None) -> Gradebook:
    """Read a gradebook and find the set's column, which is `column` if that is given."""
    if table := read_table(path, _is_canvas_header):
        return _canvas(path, table, set_name, column)
    table = read_table(path, lambda row: sum(map(bool, row)) >= 4)
    if table and (ids := _participants(table)):
        return _moodle(path, table, ids, column)
    raise CourseError(
        f"{path} is neither a Canvas gradebook export (whose columns start Student, ID) nor a "
        "Moodle grading worksheet (whose rows start like 'Participant 314'). Export it again as "
        "CSV. For another system, import grades.csv."
    )


def _is_canvas_header(row: list[str]) -> bool:
    titles = {title.casefold() for title in row}
    return {"student", "id"} <= titles or {"lastname", "firstname", "id"} <= titles


def _canvas(path: Path, table: Table, set_name: str, wanted: str | None) -> Gradebook:
    titles = {
        i: match
        for i, title in enumerate(table.header)
        if (match := _ASSIGNMENT.fullmatch(title))
        and not re.search("Final Score|Current Score", title)
    }
    id_column = [title.casefold() for title in table.header].index("id")
    below = range(table.header_row + 1, len(table.rows))
    ids = {row: user for row in below if (user := table.cell(row, id_column).removesuffix(".0"))}
    if wanted is not None:
        found = [
            i for i, match in titles.items() if _plain(wanted) in map(_plain, match.group(0, 1, 2))
        ]
    else:
        found = [i for i, match in titles.items() if _names_the_set(match[1], set_name)]
        if not found and len(titles) == 1:  # the only choice, unless it has other work's grades
            ((i, match),) = titles.items()
            same_number = _numbers(match[1]) == _numbers(set_name) != []
            found = [i] if same_number or not any(table.cell(row, i) for row in ids) else []
    if not titles:
        raise CourseError(f"{path} has no assignment. Publish one in Canvas and export again.")
    if len(found) != 1:
        listed = "".join(f"\n  {match[0]}" for match in titles.values())
        raise CourseError(
            f"Cannot tell which column of {path} is for {set_name}. "
            f'Give one of these with --column "TITLE":{listed}'
        )

    (column,) = found
    # The row of points possible is translated, so it is known by having a number and no id.
    possible = [table.cell(row, column) for row in below if row not in ids]
    maximum = next((text for text in possible if read_number(text) is not None), "")
    comma = _has_decimal_comma(table, [maximum, *(table.cell(row, column) for row in ids)])
    return Gradebook("Canvas", table, column, read_number(maximum), comma, ids)


def _names_the_set(title: str, set_name: str) -> bool:
    """Tell whether a title such as "Set 7: Smoothing" has the words of 07_smoothing."""
    words = set(re.findall(r"[^\W\d_]+", set_name.casefold()))
    if not words:
        return _plain(title) == _plain(set_name)
    return words <= set(re.findall(r"[^\W\d_]+", title.casefold()))


def _numbers(title: str) -> list[str]:
    return re.findall(r"[1-9]\d*", title)


def _participants(table: Table) -> dict[int, str]:
    """Return Moodle's id for each row. The word before it is in the grader's language."""
    below = range(table.header_row + 1, len(table.rows))
    titles = [_plain(title) for title in table.header]
    column = titles.index("identifier") if "identifier" in titles else 0
    matches = {row: _PARTICIPANT.fullmatch(table.cell(row, column)) for row in below}
    ids = {row: match[1] for row, match in matches.items() if match}
    return ids if 2 * len(ids) >= sum(any(table.rows[row]) for row in below) else {}


def _moodle(path: Path, table: Table, ids: dict[int, str], wanted: str | None) -> Gradebook:
    def values(column: int) -> set[str]:
        return {table.cell(row, column) for row in ids}

    def constant(column: int) -> float | None:
        numbers = {read_number(text) for text in values(column)}
        return numbers.pop() if len(numbers) == 1 else None

    titles = [_plain(title) for title in table.header]
    found = [i for i, title in enumerate(titles) if title == _plain(wanted or "Grade")]
    if not found and wanted is None:
        # In any language, the grade stands before the maximum, which is the same in every row.
        found = [
            i
            for i in range(1, len(titles) - 1)
            if constant(i + 1) and all(read_number(v) is not None for v in values(i) - {""})
        ][-1:]
    if len(found) != 1:
        listed = "".join(f"\n  {title}" for title in table.header)
        raise CourseError(
            f'Cannot tell which column of {path} is the grade. Give one with --column "TITLE":'
            f"{listed}"
        )

    (column,) = found
    if "scale" in titles:
        raise CourseError(
            f"{path} is for an assignment that is graded on a scale. In Moodle, set its grade "
            "type to Point and download the worksheet again."
        )
    limit = titles.index("maximumgrade") if "maximumgrade" in titles else column + 1
    comma = _has_decimal_comma(table, [*values(limit), *values(column)])
    return Gradebook("Moodle", table, column, constant(limit), comma, ids)


def _has_decimal_comma(table: Table, samples: list[str]) -> bool:
    for text in samples:
        if match := re.fullmatch(r"\d+([.,])\d+", text):
            return match[1] == ","
    return table.delimiter == ";"


def _plain(text: str) -> str:
    """Reduce a name to what case, spacing and punctuation do not change."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LMN")
