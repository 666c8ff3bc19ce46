"""Which rows of several sets are one student? What is not certain is asked, and remembered."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from pathlib import Path

from ..._files import write
from ...course import CourseError
from ..lms import EMAIL, LOGIN, cell_name, csv_file, folded, name_forms, read_table, tidy
from ..record import Score

FILE_NAME = "same-student.csv"
_TITLES = ("same student? (yes or no)", "first", "second", "version")
_VERSION = "1"
_MEANINGS = dict.fromkeys(("yes", "y", "true", "same"), True)
_MEANINGS |= dict.fromkeys(("no", "n", "false", "different"), False)
Pair = tuple[str, str]


@dataclass(frozen=True)
class Row:
    """A student in one grading folder, or in the roster.

    Attributes:
        label: Unique, and the same in the next run.
        names: None of them if the LMS hid the name.
        ids: Those that hold for the whole term, by kind.
        lists: Those in which this row is someone other than any other row.
    """

    label: str
    student: str
    names: tuple[str, ...]
    ids: Mapping[str, str]
    lists: frozenset[str]
    set_name: str = ""
    score: Score | None = None
    excused: bool = False


@dataclass(eq=False)
class Student:
    rows: list[Row]
    ids: set[tuple[str, str]]
    lists: set[str]
    not_with: set[str] = field(default_factory=set)  # the labels of rows that are someone else

    def may_be(self, other: "Student") -> bool:
        return self.lists.isdisjoint(other.lists) and not any(
            row.label in self.not_with for row in other.rows
        )

    def differs_by_id(self, other: "Student") -> bool:
        both = {kind for kind, _ in self.ids} & {kind for kind, _ in other.ids}
        return bool(both - {kind for kind, _ in self.ids & other.ids})


def join(rows: Sequence[Row], answers: Mapping[Pair, bool]) -> tuple[list[Student], list[Pair]]:
    """Return the students, and the pairs of rows about which a person must decide."""
    students = {
        row.label: Student([row], {(k, v.casefold()) for k, v in row.ids.items()}, set(row.lists))
        for row in rows
    }

    def unite(group: Sequence[Student]) -> None:
        for other in group[1:]:
            group[0].rows += other.rows
            group[0].ids |= other.ids
            group[0].lists |= other.lists
            group[0].not_with |= other.not_with
            students.update({row.label: group[0] for row in other.rows})

    known = {pair: same for pair, same in answers.items() if students.keys() >= set(pair)}
    for (first, second), same in known.items():
        if not same:
            students[first].not_with.add(second)
            students[second].not_with.add(first)
    for first, second in (pair for pair, same in known.items() if same):
        if students[first] is not students[second]:
            if not students[first].may_be(students[second]):
                raise CourseError(
                    f"{FILE_NAME} says that “{first}” and “{second}” are one student. That goes "
                    "against another answer, or joins two rows of one set. Correct it."
                )
            unite([students[first], students[second]])

    by_id, by_name, by_form = defaultdict(list), defaultdict(list), defaultdict(list)
    # Canvas's downloads run a name together, with the family name first.
    run_together = {name for row in rows for name in row.names if " " not in name}
    for row in rows:
        for kind, value in row.ids.items():
            by_id[kind, value.casefold()].append(row.label)
        for name in _exact_names(row):
            by_name[name].append(row.label)
        for form in {form for name in row.names for form in name_forms(name)} & run_together:
            by_form[form].append(row.label)
    for labels in (*by_id.values(), *by_name.values(), *by_form.values()):
        group = list(dict.fromkeys(students[label] for label in labels))
        if all(a.may_be(b) and not a.differs_by_id(b) for a, b in combinations(group, 2)):
            unite(group)

    found = list(dict.fromkeys(students.values()))
    return found, _questions(found)


def _exact_names(row: Row) -> set[str]:
    names = [*row.names, *(" ".join(name.split(",")[::-1]) for name in row.names)]
    return {*map(folded, names), *(folded(row.ids.get(kind, "")) for kind in (LOGIN, EMAIL))} - {""}


class _Spelling:
    """What one student is called, in the forms by which two are compared."""

    def __init__(self, student: Student) -> None:
        self.student = student
        names = {name for row in student.rows for name in row.names}
        names |= {value for kind, value in student.ids if kind in (LOGIN, EMAIL)}
        apart = (unicodedata.normalize("NFKD", name.partition("@")[0]) for name in names)
        self.names = {re.sub("[\u0300-\u036f]", "", name).casefold() for name in apart}

    @cached_property
    def forms(self) -> set[str]:
        return {form for name in self.names for form in name_forms(re.sub("[._]", " ", name))}

    @cached_property
    def words(self) -> set[str]:
        return {word for name in self.names for word in re.findall(r"[^\W\d_]{3,}", name)}

    @cached_property
    def numbers(self) -> set[str]:
        return {number for name in self.names for number in re.findall(r"[1-9]\d*", name)}

    def likeness(self, other: "_Spelling") -> int:
        """Return 2 for one name in another form, 1 for a name that is partly the same, or 0."""
        if self.student.ids & other.student.ids:
            return 2
        if self.student.differs_by_id(other.student):
            return 0
        if self.forms & other.forms:
            return 2
        if self.numbers and other.numbers and self.numbers.isdisjoint(other.numbers):
            return 0
        ways = ((self, other), (other, self))
        return any(word in form for a, b in ways for word in a.words for form in b.forms)


def _questions(students: Sequence[Student]) -> list[Pair]:
    """Pair those who are never listed together. A faint likeness counts if there is no better."""
    by_lists = defaultdict(list)
    for student in students:
        by_lists[frozenset(student.lists)].append(_Spelling(student))
    pairs = [
        (likeness, a.student, b.student)
        for (ours, some), (theirs, others) in combinations(by_lists.items(), 2)
        if ours.isdisjoint(theirs)
        for a in some
        for b in others
        if (likeness := a.likeness(b)) and a.student.may_be(b.student)
    ]
    spoken_for = {each for likeness, *pair in pairs if likeness == 2 for each in pair}
    return sorted(
        (a.rows[0].label, b.rows[0].label)
        for likeness, a, b in pairs
        if likeness == 2 or spoken_for.isdisjoint((a, b))
    )


def read_answers(path: Path, names: Sequence[str]) -> dict[Pair, bool]:
    if not path.exists():
        return {}
    table = read_table(path, lambda row: {"first", "second"} <= set(map(folded, row)), names)
    titles = list(map(folded, table.header)) if table else []
    if not table or folded(_TITLES[0]) not in titles:
        raise CourseError(f"{path} has lost its titles. Put them back: {', '.join(_TITLES)}.")
    same, first, second = (titles.index(folded(title)) for title in _TITLES[:3])
    answers: dict[Pair, bool] = {}
    for row in range(table.header_row + 1, len(table.rows)):
        if "version" in titles and re.match("[2-9]", table.cell(row, titles.index("version"))):
            raise CourseError(f"{path} is from a later textbook-lib. Upgrade it.")
        if not (said := folded(table.cell(row, same))) or table.rows[row] == table.header:
            continue
        if said not in _MEANINGS:
            raise CourseError(f"Cell {cell_name(row, same)} of {path} must say yes or no.")
        pair = tidy(table.cell(row, first)), tidy(table.cell(row, second))
        if answers.setdefault(pair, _MEANINGS[said]) != _MEANINGS[said]:
            raise CourseError(f"Row {row + 1} of {path} goes against an earlier row. Remove one.")
    return answers


def write_answers(path: Path, answers: Mapping[Pair, bool], questions: Iterable[Pair]) -> None:
    rows = [("", *pair, _VERSION) for pair in questions]
    rows += [("yes" if same else "no", *pair, _VERSION) for pair, same in answers.items()]
    if rows or path.exists():
        write(path, csv_file([_TITLES, *rows]), durable=True)
