"""Reading the people of a class list: any of the four systems' gradebooks, or a plain table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...course import CourseError
from ._roster import EMAIL, LOGIN, NUMBER, Person, Roster, folded, tidy
from ._table import Table, read_table
from ._times import read_times
from ._uploads import BLACKBOARD, BRIGHTSPACE, CANVAS, GROUP, MOODLE

NAME, FIRST, LAST = "name", "first name", "last name"
# The titles of a set's columns, with the title proper and what identifies the column.
CANVAS_TITLE = re.compile(r"(?P<title>.*?)\s*[(（](?P<id>\d+)[)）]", re.DOTALL)
BLACKBOARD_TITLE = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<points>[^[]*)\])?\s*\|(?P<id>\d+)", re.S)

_TITLES = {
    NAME: "name|student|fullname|studentname|displayname|sortablename|vollständigername",
    FIRST: "firstname|givennames?|forename|vorname|voornaam|prénom",
    LAST: "lastname|familyname|surname|nachname|achternaam|nomdefamille|apellidos?",
    EMAIL: "(student)?e?mail(address?e?|adress?e?)?|adressedecourriel|direccióndecorreo",
    LOGIN: "username|login(id)?|sisloginid|netid|benutzername|gebruikersnaam",
    NUMBER: "id|(sis)?userid|student(id|number|no)|idnumber|orgdefinedid|matrikelnummer",
    CANVAS: "canvas(user)?id",
}
_PARTICIPANT = re.compile(r"\D+?(\d+)")
_STAMP = re.compile(r".*\d{4}.*\d[:.h]\d\d.*")
_STAFF = re.compile(r"(non-editing )?teacher|instructor|ta|teaching assistant|observer", re.I)
_NOBODY = re.compile("|totals?|average|mean|pointspossible|studenttest|teststudent")


@dataclass(frozen=True)
class ClassList:
    system: str  # whose gradebook it is, or "" for any other list
    table: Table
    columns: dict[str, int]  # of the names and of each kind of id
    people: dict[int, Person]  # by row

    def cells(self, column: int) -> set[str]:
        return {self.table.cell(row, column) for row in self.people}

    def dated_columns(self) -> list[int]:
        """Return the columns of a Moodle worksheet that say when something was last changed."""
        return [
            column
            for column in range(len(self.table.header))
            if all(cell == "-" or _STAMP.fullmatch(cell) for cell in self.cells(column))
        ]


def read_roster(path: Path, names: Sequence[str] = ()) -> Roster:
    """Read a class list. Rows that share an id, such as one for each group, are one person."""
    listed = read_list(path, names)
    if not listed or not listed.people:
        raise CourseError(
            f"{path} lists no students that can be read. Give your LMS's gradebook export, or a "
            "CSV file whose first row has a title such as name, email or username."
        )
    return Roster().including(listed.people.values())


def read_list(path: Path, names: Sequence[str]) -> ClassList | None:
    """`names` are those in the download, whose spelling settles the file's code page."""
    words = [word for name in names for word in name.split()]
    table = read_table(path, lambda row: bool(_system(row)), words)
    system = _system(table.header) if table else ""
    if not table:  # Moodle's titles are translated, so its worksheet is known by its rows
        table = read_table(path, lambda row: sum(map(bool, row)) >= 4 and _is_split(row), words)
        system = MOODLE if table and _is_a_worksheet(table) else ""
    if not system:
        table = read_table(path, _is_header, words)
    if not table:
        return None
    columns = _columns(table.header, system)
    people = {}
    for row in range(table.header_row + 1, len(table.rows)):
        if len(table.header) > 1 and any(table.rows[row][len(table.header) :]):
            raise CourseError(
                f"Row {row + 1} of {path} has more cells than there are titles. If a name holds "
                f"“{table.delimiter}”, put it in quotes."
            )
        if table.rows[row] != table.header and (person := _person(table, row, columns, system)):
            people[row] = person
    listed = ClassList(system, table, columns, people)
    return _with_times(listed) if system == MOODLE else listed


def _system(header: list[str]) -> str:
    titles = set(map(folded, header))
    if titles & {"username", "orgdefinedid"} and "endoflineindicator" in titles:
        return BRIGHTSPACE
    if len(header) > 1 and _is_split(header) and any(map(BLACKBOARD_TITLE.fullmatch, header)):
        return BLACKBOARD
    named = {"student", "id"} <= titles or {"lastname", "firstname", "id"} <= titles
    if named and ("section" in titles or any(map(CANVAS_TITLE.fullmatch, header))):
        return CANVAS
    return ""


def _is_header(row: list[str]) -> bool:
    return bool(_columns(row, "")) and _is_split(row) and "|" not in "".join(row)


def _is_split(row: list[str]) -> bool:
    """Tell whether a row was read by its own delimiter, and not by one that is inside its cells."""
    return all(cell.count(";") < min(len(row), 2) and "\t" not in cell for cell in row)


def _is_a_worksheet(table: Table) -> bool:
    column = _columns(table.header, MOODLE)[MOODLE]
    rows = [row for row in range(table.header_row + 1, len(table.rows)) if any(table.rows[row])]
    found = [cell for row in rows if _PARTICIPANT.fullmatch(cell := table.cell(row, column))]
    # Ids such as s1234 are of another kind.
    words = {cell.rstrip("0123456789") for cell in found}
    is_word = len(words) == 1 and (len(word := words.pop()) > 5 or not word.isascii())
    return is_word and 2 * len(found) >= len(rows)


def _columns(header: list[str], system: str) -> dict[str, int]:
    titles = list(map(folded, header))
    columns = {}
    for kind, pattern in _TITLES.items():
        found = [i for i, title in enumerate(titles) if re.fullmatch(pattern, title)]
        if system in (CANVAS, MOODLE):
            found = [i for i in found if titles[i] != "id"]
        if found:
            columns[kind] = found[0]
    if system == CANVAS:
        columns[CANVAS] = titles.index("id")
    elif system == MOODLE:
        columns[MOODLE] = titles.index("identifier") if "identifier" in titles else 0
        if "identifier" not in titles and titles[1] != "status":  # as with anonymous marking
            columns.setdefault(NAME, 1)
    elif system == BLACKBOARD and LOGIN not in columns and len(header) > 3:
        columns |= {LAST: 0, FIRST: 1, LOGIN: 2}  # its titles are translated
    return columns


def _person(table: Table, row: int, columns: dict[str, int], system: str) -> Person | None:
    ids = {kind: table.cell(row, column) for kind, column in columns.items()}
    whole, first, last = (tidy(ids.pop(kind, "")) for kind in (NAME, FIRST, LAST))
    if len(table.header) == 1 and whole:  # a list of names, whose commas need no quotes
        whole = ", ".join(filter(None, table.rows[row]))
    if first and whole and not last and first not in whole:  # "Name" is then the family name
        last = whole
    name = f"{last}, {first}" if first and last else whole or last or first
    # Brightspace puts # before an id, and a spreadsheet may put .0 after one.
    ids = {kind: re.sub(r"^[#']|(?<=\d)\.0$", "", text) for kind, text in ids.items()}
    if "@" in ids.get(LOGIN, "") and not ids.get(EMAIL):
        ids[EMAIL] = ids[LOGIN]
    if system == MOODLE:
        match = _PARTICIPANT.fullmatch(ids[MOODLE])
        name, ids[MOODLE] = name or ids[MOODLE], match[1] if match else ""
    ids = {kind: text for kind, text in ids.items() if folded(text) not in ("", "na")}

    titled = list(zip(table.header, table.rows[row], strict=False))
    is_staff = any(
        folded(title) in ("role", "roles") and _STAFF.fullmatch(c) for title, c in titled
    )
    is_trial = system == CANVAS and re.fullmatch("[0-9a-f]{40}", ids.get(LOGIN, ""))
    lacks_id = system in (CANVAS, MOODLE) and system not in ids
    name = name or next(iter(ids.values()), "")
    if is_staff or is_trial or lacks_id or _NOBODY.fullmatch(folded(name)):
        return None
    groups = [
        group
        for title, cell in titled
        if GROUP.search(title) and not re.search(r"(?i)id$|code|[<|]|\d\)$|score|points", title)
        for group in dict.fromkeys([cell, *cell.split(", ")])
        if folded(group)
    ]
    return Person(name, ids, tuple(groups))


def _with_times(listed: ClassList) -> ClassList:
    """Add when each submission was last changed. In any language, only the grade's time follows."""
    titles = list(map(folded, listed.table.header))
    found = [i for i, title in enumerate(titles) if title == "lastmodifiedsubmission"]
    if not found and "identifier" not in titles:
        found = listed.dated_columns()[-2:-1]
    if not found:
        return listed
    times = read_times(listed.cells(found[0]) - {"-", ""})
    people = {
        row: replace(person, handed_in=times.get(listed.table.cell(row, found[0])))
        for row, person in listed.people.items()
    }
    return replace(listed, people=people)
