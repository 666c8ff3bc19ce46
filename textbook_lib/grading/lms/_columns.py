"""Which column of a gradebook is the set's? It is taken unasked only when that is certain."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...course import CourseError
from ._lists import BLACKBOARD_TITLE, CANVAS_TITLE, ClassList
from ._roster import folded
from ._table import read_number
from ._uploads import BLACKBOARD, CANVAS, MOODLE

_BRIGHTSPACE_TITLE = re.compile(r"(?P<title>.*?) Points Grade(?:\s*<(?P<points>.*)>)?", re.S | re.I)
_OUR_WORDS = {"set", "exercise", "exercises"}  # what the course calls its sets
_HOMEWORK = _OUR_WORDS | {
    *("homework", "hw", "assignment", "problem", "problems", "ps", "pset", "notebook", "lab"),
    *("week", "chapter", "coursework", "programming", "coding", "python", "and", "the", "of", "on"),
}


@dataclass(frozen=True)
class Column:
    position: int
    title: str  # without the id and the points that the system adds
    key: str  # the same in a later export
    maximum: str  # as it is written, or ""


def find_column(
    path: Path, listed: ClassList, set_name: str, wanted: str | None, is_ours: Callable[[str], bool]
) -> Column:
    """Return the `wanted` column, or else the one whose key `is_ours`, or else the set's."""
    header = listed.table.header
    if listed.system == MOODLE:
        return _moodle_column(path, listed, wanted)
    columns = _assignments(listed)
    if not columns:
        raise CourseError(
            f"{path} has no assignment that is graded in points. Make one in {listed.system}, "
            "publish it and export again."
        )
    if wanted is not None:
        found = [each for each in columns if wanted == header[each.position]] or [
            each
            for each in columns
            if folded(wanted) in map(folded, (header[each.position], each.title, each.key))
        ]
    else:
        found = [each for each in columns if is_ours(each.key)]
        found = found if len(found) == 1 else _certain(columns, set_name, listed)
    if len(found) != 1:
        titles = "".join(f"\n  {header[each.position]}" for each in columns)
        raise CourseError(
            f"Cannot tell which column of {path} is for {set_name}. "
            f'Give one of these with --column "TITLE":{titles}'
        )
    if re.search(r"(Percentage|Letter|Text|Incomplete)\]", header[found[0].position]):
        raise CourseError(
            f"“{header[found[0].position]}” in {path} is not shown in points. In Blackboard, set "
            "the column's primary display to Score and download it again."
        )
    return found[0]


def _assignments(listed: ClassList) -> list[Column]:
    table, found = listed.table, []
    for i, title in enumerate(table.header):
        if listed.system == CANVAS:
            match = CANVAS_TITLE.fullmatch(title)
            if match and not re.search("(Final|Current) (Score|Points|Grade)", title):
                # The row of points possible is translated, and is known by having no id.
                below = range(table.header_row + 1, len(table.rows))
                cells = [
                    table.cell(r, i) for r in below if not table.cell(r, listed.columns[CANVAS])
                ]
                maximum = next((cell for cell in cells if read_number(cell) is not None), "")
                found.append(Column(i, match["title"], match["id"], maximum))
        elif listed.system == BLACKBOARD:
            match = BLACKBOARD_TITLE.fullmatch(title)
            if match and "up to" not in (points := match["points"] or ""):  # those are calculated
                found.append(Column(i, match["title"], match["id"], _number_after(":", points)))
        elif match := _BRIGHTSPACE_TITLE.fullmatch(title):
            maximum = _number_after("MaxPoints:", match["points"] or "")
            found.append(Column(i, match["title"], match["title"], maximum))
    return found


def _number_after(label: str, text: str) -> str:
    return match[1] if (match := re.search(rf"(?i){label}\s*(\d+(?:[.,]\d+)?)", text)) else ""


def _certain(columns: list[Column], set_name: str, listed: ClassList) -> list[Column]:
    """Return the columns that can only be the set's, judging by titles such as "Set 7: Smoothing".

    A title with a word of its own, such as "Quiz: smoothing", may be other work on the same topic.
    """
    words, numbers = _words(set_name), _numbers(set_name)
    titled = [(each, _words(each.title), _numbers(each.title)) for each in columns]
    related = [c for c, w, n in titled if (words and words <= w) or (numbers and numbers == n)]
    fitting = [(c, w, n) for c, w, n in titled if w <= words | _HOMEWORK and n in (numbers, [])]
    if whole := [c for c, w, n in fitting if words <= w and n == numbers]:
        return whole
    if len(related) == 1:
        named = [c for c, w, _ in fitting if c in related and (words <= w or w & _OUR_WORDS)]
        if named:
            return named
    if len(columns) == 1:
        return [c for c, _, n in fitting if n or not any(listed.cells(c.position))]
    return []


def _words(title: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", title.casefold()))


def _numbers(title: str) -> list[str]:
    return re.findall(r"[1-9]\d*", title)


def _moodle_column(path: Path, listed: ClassList, wanted: str | None) -> Column:
    def constant(column: int) -> str:
        numbers = {read_number(text): text for text in sorted(listed.cells(column))}
        numbers.pop(None, "")
        return numbers.popitem()[1] if len(numbers) == 1 and all(numbers) else ""

    header = listed.table.header
    titles = list(map(folded, header))
    if "scale" in titles:
        raise CourseError(
            f"{path} is for an assignment that is graded on a scale. In Moodle, set its grade "
            "type to Point and download the worksheet again."
        )
    found = [i for i, title in enumerate(titles) if title == folded(wanted or "Grade")]
    if not found and wanted is None:
        # In any language, the grade stands before the maximum, which is the same in every row.
        found = [
            i
            for i in range(1, len(titles) - 1)
            if constant(i + 1) and None not in map(read_number, listed.cells(i) - {""})
        ][-1:]
    if len(found) != 1:
        choices = "".join(f"\n  {title}" for title in header)
        raise CourseError(
            f'Cannot tell which column of {path} is the grade. Give one with --column "TITLE":'
            f"{choices}"
        )
    (column,) = found
    limit = titles.index("maximumgrade") if "maximumgrade" in titles else column + 1
    return Column(column, header[column], MOODLE, constant(limit))
