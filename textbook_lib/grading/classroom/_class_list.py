"""What a gradebook or a roster adds to a download: upload times, and who handed nothing in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as replace_person

from msgspec.structs import replace

from ..lms import MOODLE, UNKNOWN, Person, Roster, Submission, full_name, looks_like_a_group
from ..record import MISSING, Attempt, Record, missing

GRADEBOOK, ROSTER = "gradebook", "roster"


def submission_of(attempt: Attempt) -> Submission:
    return Submission(attempt.key, attempt.student, attempt.id, attempt.layout, ())


def lasting(person: Person) -> Person:
    """Return a person without what holds for only one Moodle assignment."""
    ids = {kind: value for kind, value in person.ids.items() if kind != MOODLE}
    return replace_person(person, ids=ids, handed_in=None)


def everyone(lists: Mapping[str, Sequence[Person]]) -> Roster:
    return Roster(lists.get(GRADEBOOK, ())).including(lists.get(ROSTER, ()))


def with_class_list(
    record: Record, attempts: Sequence[Attempt], roster: Roster, times_are_new: bool = True
) -> tuple[list[Attempt], list[str]]:
    """Return the whole class by name, and anything that the instructor should know about it.

    The times of a worksheet from an earlier run do not hold for work that has come since.
    """
    submissions = list(map(submission_of, attempts))
    owners = roster.match(submissions)
    waiting = _waiting_rows(record, roster)
    seen = {attempt.key for attempt in record.attempts.values()}
    found = []
    for attempt in attempts:
        own = owners[attempt.key]
        if len(own) == 1 and own[0] in waiting and attempt.key not in seen:
            attempt = replace(attempt, row=waiting.pop(own[0]) + attempt.row[len(attempt.owner) :])
        if times_are_new:
            time = max(filter(None, (roster.people[i].handed_in for i in own)), default=None)
        else:
            time = record.attempts.get(attempt.row, attempt).time
        found.append(replace(attempt, time=attempt.time or time))

    absent, notices = roster.absent(submissions), []
    groups = roster.hidden_groups(submissions)
    if roster.people and not any(owners.values()):
        absent = []
        notices.append(
            "No submission matches anyone in the gradebook or roster. Is it of this class and "
            "assignment? For group work, give --roster FILE with a column called Group."
        )
    elif 2 * len(groups) > len(submissions):
        absent = [] if any(map(looks_like_a_group, groups)) else absent
        notices.append(
            f"Names such as {groups[0]} look like groups. Canvas shares a group's grade among its "
            "members, even one whose grade you have edited. To name them, give --roster FILE with "
            "the group set's export."
        )
    found += [missing(one.key, one.student, one.id, one.layout) for one in absent]
    found.sort(key=lambda one: (one.student.casefold(), one.key))
    return _with_full_names(found, roster), notices


def _with_full_names(attempts: Sequence[Attempt], roster: Roster) -> list[Attempt]:
    submissions = list(map(submission_of, attempts))
    names = {
        one.key: full_name(one, roster.people[own[0]])
        for one, own in zip(submissions, roster.match(submissions).values(), strict=True)
        if len(own) == 1
    }
    return [replace(attempt, full_name=names.get(attempt.key, "")) for attempt in attempts]


def _waiting_rows(record: Record, roster: Roster) -> dict[int, str]:
    """Return the rows of the absent whose keys could not be foreseen. One may hold an extension."""
    before = [a for a in record.graded.attempts if a.problem == MISSING and a.layout == UNKNOWN]
    owners = roster.match(list(map(submission_of, before)))
    return {i: attempt.owner for attempt in before for i in owners[attempt.key]}
