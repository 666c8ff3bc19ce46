"""Who is in the class, and whose work each submission is. Ids match only ids of their own kind."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from ._download import Submission
from ._uploads import BLACKBOARD, BRIGHTSPACE, CANVAS, GROUP, MOODLE, PLAIN

LOGIN, EMAIL, NUMBER = "login", "email", "student number"
UNKNOWN = "roster"  # the layout of one who handed nothing in, if their key cannot be foreseen


@dataclass(frozen=True)
class Person:
    """A row of a roster or a gradebook.

    Attributes:
        ids: By kind: LOGIN, EMAIL, NUMBER or an LMS. Moodle's holds for one assignment only.
        handed_in: When they last changed their submission, which Moodle's worksheet tells.
        excused: From this set, in the gradebook.
    """

    name: str
    ids: dict[str, str] = field(default_factory=dict)
    groups: tuple[str, ...] = ()
    handed_in: datetime | None = None
    excused: bool = False


def tidy(name: str) -> str:
    """Return a name with its accents composed, and single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def folded(text: str) -> str:
    """Reduce a name to what case, spacing and punctuation do not change."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in plain if unicodedata.category(c)[0] in "LMN")


def name_forms(name: str) -> set[str]:
    """Return a name folded, with the family name first and last."""
    words = name.replace(",", " ").split()
    return {folded("".join(words[i:] + words[:i])) for i in range(len(words))} - {""}


def lasting_ids(one: Submission) -> dict[str, str]:
    """Return the download's ids that hold in other assignments too, as Moodle's do not."""
    if one.layout == BLACKBOARD:
        return {LOGIN: one.name}
    lasts = one.layout in (CANVAS, BRIGHTSPACE) and one.name != f"anon_{one.id}"
    return {one.layout: one.id} if lasts else {}


def full_name(one: Submission, person: Person) -> str:
    """Return what to call a person whom the download knows as "byronada" or "u001", or else ""."""
    if folded(one.name) in name_forms(person.name):
        return one.student.replace(one.name, person.name, 1) if one.layout == CANVAS else ""
    return f"{person.name} ({one.student})" if one.layout in (BLACKBOARD, PLAIN) else ""


def looks_like_a_group(name: str) -> bool:
    return bool(GROUP.search(name))


class Roster:
    """A class list. Its people are known by their positions in `people`."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people: list[Person] = []
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for person in people:
            self._put(len(self.people), person)

    def including(self, others: Iterable[Person]) -> "Roster":
        """Return a list with the others' ids and groups too. Those who are new go at its end."""
        both = Roster(self.people)
        for other in others:
            found = {i for key in other.ids.items() for i in both._with(*key)}
            found = found or {
                i
                for form in name_forms(other.name)
                for i in self._with("name", form)  # a namesake among the others is someone else
            }
            found = {i for i in found if _may_be_one(both.people[i], other)}
            if len(found) != 1:
                both._put(len(both.people), other)
                continue
            known = both.people[position := found.pop()]
            groups = tuple(dict.fromkeys(known.groups + other.groups))
            both._put(position, replace(known, ids=other.ids | known.ids, groups=groups))
        return both

    def match(self, submissions: Sequence[Submission]) -> dict[str, list[int]]:
        """Return whose work each key is: one person's, a group's, or nobody's that is certain."""
        anonymous = _is_anonymous(submissions)
        return {one.key: sorted(self._owners(one, anonymous)) for one in submissions}

    def absent(self, submissions: Sequence[Submission]) -> list[Submission]:
        """Return an empty submission for each person who handed nothing in.

        Where it can be known, its key is the one that their work will have if it comes.
        """
        anonymous = _is_anonymous(submissions)
        present = {
            i for one in submissions for i in self._members(one) | self._named(one, anonymous)
        }
        first = next((one for one in submissions if one.layout != PLAIN), None)
        keys, students = {one.key for one in submissions}, {one.student for one in submissions}
        found = []
        for i, person in enumerate(self.people):
            if i in present:
                continue
            one = _expected(person, first)
            while one.key in keys:
                one = replace(one, key=f"{one.key}+")
            if one.student in students or len(self._with("name", folded(person.name))) > 1:
                one = replace(one, student=f"{one.student} ({one.id or i + 1})")
            keys.add(one.key)
            found.append(one)
        return found

    def hidden_groups(self, submissions: Sequence[Submission]) -> list[str]:
        """Return the names of Canvas groups of which only the member who handed in is known."""
        return [
            one.student
            for one in submissions
            if one.layout == CANVAS
            and not self._members(one)
            and (own := self._with(CANVAS, one.id))
            and not own & self._with("name", folded(one.name))
        ]

    def _put(self, position: int, person: Person) -> None:
        self.people[position : position + 1] = [person]
        keys = [(kind, value.casefold()) for kind, value in person.ids.items()]
        keys += [("name", form) for form in name_forms(person.name)]
        keys += [("group", folded(group)) for group in person.groups]
        for kind, value in person.ids.items():
            if kind != MOODLE:
                keys += [("any", folded(form)) for form in (value, value.partition("@")[0])]
        for key in keys:
            self._index[key].add(position)

    def _with(self, kind: str, value: str) -> set[int]:
        return self._index.get((kind, value.casefold()), set()) if value else set()

    def _owners(self, one: Submission, anonymous: bool) -> set[int]:
        members, named = self._members(one), self._named(one, anonymous)
        if members:
            return members if named <= members else set()
        return named if len(named) == 1 else set()

    def _named(self, one: Submission, anonymous: bool) -> set[int]:
        """Return the people whom a submission's id or name may stand for."""
        name = one.name
        if one.layout == BLACKBOARD:
            by_login = (self._with(LOGIN, ending) for ending in _endings(one))
            return next(filter(None, by_login), set()) or self._mailboxes(name)
        by_name = self._with("name", folded(name))
        if one.layout == UNKNOWN:
            return {i for i in by_name if one.id in ("", *self.people[i].ids.values())}
        if one.layout == PLAIN:
            exact = self._with(LOGIN, name) | self._with(EMAIL, name)
            return exact or by_name | self._with("any", folded(name))
        if one.layout == CANVAS and name == f"anon_{one.id}":
            return set()
        by_id = self._with(one.layout, one.id)
        if one.layout == MOODLE:  # where a group's id may equal any participant's
            if self._members(one):
                return set()
            by_id = {i for i in by_id if anonymous or _is_participant(name, self.people[i])}
        return by_id or {i for i in by_name if one.layout not in self.people[i].ids}

    def _mailboxes(self, login: str) -> set[int]:
        """Return those of no known login whose address starts with this one."""
        found = [(i, self.people[i].ids) for i in self._with("any", folded(login))]
        start = f"{login.casefold()}@"
        return {
            i for i, ids in found if ids.get(LOGIN, ids.get(EMAIL, "")).casefold().startswith(start)
        }

    def _members(self, one: Submission) -> set[int]:
        if one.layout == UNKNOWN:
            return set()
        names = [one.name]
        if one.layout == BLACKBOARD:
            names = _endings(one)
        elif one.layout == BRIGHTSPACE:  # the member who handed in may follow the group
            names.append(one.name.rpartition(" - ")[0])
        return next(filter(None, (self._with("group", folded(name)) for name in names)), set())


def _is_anonymous(submissions: Sequence[Submission]) -> bool:
    """Tell whether Moodle has put its word for "Participant" in place of every name."""
    names = [one.name for one in submissions if one.layout == MOODLE]
    return len(names) > 1 and len(set(names)) == 1


def _endings(one: Submission) -> list[str]:
    """Return what may be Blackboard's username, longest first: the title's end is uncertain."""
    words = one.key.split("_")
    return ["_".join(words[i:]) for i in range(1, len(words) - one.name.count("_"))]


def _is_participant(name: str, person: Person) -> bool:
    """Tell whether a Moodle folder is this participant's, and not a group's with the same id."""
    ours, theirs = (
        set(re.findall(r"[^\W\d_]{2,}", text.casefold())) for text in (name, person.name)
    )
    if folded(name) in name_forms(person.name) | {"participant"}:
        return True
    if person.groups and MOODLE in person.ids:  # older downloads name the group, then the member
        return bool(theirs) and theirs <= ours
    return bool(ours & theirs) or person.name.endswith(person.ids.get(MOODLE, "?"))


def _may_be_one(one: Person, other: Person) -> bool:
    shared = one.ids.keys() & other.ids.keys()
    return all(one.ids[kind].casefold() == other.ids[kind].casefold() for kind in shared)


def _expected(person: Person, like: Submission | None) -> Submission:
    """Return a person's empty submission, in the layout of another student's."""
    layout, ids = like.layout if like else PLAIN, person.ids
    if layout in ids and not (layout == MOODLE and person.groups):
        return Submission(f"{layout.lower()}:{ids[layout]}", person.name, ids[layout], layout, ())
    if like and layout == BLACKBOARD and LOGIN in ids:
        return Submission(like.key.removesuffix(like.name) + ids[LOGIN], ids[LOGIN], "", layout, ())
    known = next((ids[kind] for kind in (LOGIN, EMAIL, NUMBER, CANVAS, MOODLE) if kind in ids), "")
    return Submission(f"{UNKNOWN}:{known or person.name}", person.name, known, UNKNOWN, ())
