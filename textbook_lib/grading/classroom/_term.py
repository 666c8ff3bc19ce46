"""One run of `textbook term`: several sets' grading folders as one table."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..._files import locked, write
from ...course import CourseError
from ..lms import Person, csv_file, lasting_ids, read_roster, tidy, write_number
from ..record import MISSING, Record, Score, open_folder, scores
from ._class_list import everyone, lasting, submission_of
from ._pages import page_names, write_page
from ._same_student import FILE_NAME, Pair, Row, join, read_answers, write_answers
from ._standing import EXCUSED, Standing, medians, persistent, warnings

_ROSTER = "roster"
_MOST_NAMESAKES = 4  # more than this have had their names hidden


@dataclass(frozen=True)
class Term:
    sets: dict[str, float]  # with each one's maximum
    standings: list[Standing]
    behind: list[tuple[Standing, list[str]]]
    questions: list[Pair]
    notices: list[str]


def write_term(
    folders: Sequence[Path],
    out: Path,
    drop_lowest: int = 0,
    roster: Path | None = None,
    ask: Callable[[str, str], bool | None] | None = None,
) -> Term:
    """Write the term's files. `ask` says whether two rows are one student, or None to leave it."""
    records = _open(folders, out)
    sets = {record.set_name: scores(record)[0].maximum for record in records}
    if drop_lowest >= len(sets):
        raise CourseError(f"--drop-lowest must be less than the number of sets, {len(sets)}.")
    names = [attempt.student for record in records for attempt in record.graded.attempts]
    people = list(map(lasting, read_roster(roster, names).people)) if roster else []
    rows = _labelled(_ROSTER, [_row(person, {_ROSTER}) for person in people])
    sections = Counter(record.set_name for record in records)
    for record in records:
        section = f" in {record.folder.resolve().name}" * (sections[record.set_name] > 1)
        rows += _labelled(record.set_name + section, list(_rows(record, people)))

    with locked(out, lambda: None):
        answers = read_answers(out / FILE_NAME, names)
        students, questions = join(rows, answers)
        passed: set[Pair] = set()
        while ask and (pair := next((each for each in questions if each not in passed), None)):
            if (same := ask(*pair)) is None:
                passed.add(pair)
                continue
            answers[pair] = same
            students, questions = join(rows, answers)
            write_answers(out / FILE_NAME, answers, questions)
        write_answers(out / FILE_NAME, answers, questions)

        standings = [Standing(student, list(sets), drop_lowest) for student in students]
        standings.sort(key=lambda each: (each.student.casefold(), sorted(each.labels)))
        unsure = {label for pair in questions for label in pair}
        typical = medians(standings, list(sets))
        sure = [each for each in standings if unsure.isdisjoint(each.labels)]
        behind = [(each, signs) for each in sure if (signs := warnings(each, typical))]
        behind.sort(key=lambda each: (-len(each[1]), each[0].average or 0))
        notices = _notices(rows, standings, list(answers), bool(people))
        term = Term(sets, standings, behind, questions, notices)
        write(out / "term.csv", _csv(term, unsure))
        write_page(
            out / "term.html",
            **vars(term),
            unsure=unsure,
            namesakes=Counter(each.student for each in standings),
            typical=typical,
            drop_lowest=drop_lowest,
            persistent=persistent(standings),
            page_of=_links(records, out),
        )
    return term


def _open(folders: Sequence[Path], out: Path) -> list[Record]:
    if (out / "run.json").exists():
        raise CourseError(f"{out} is a set's grading folder. Give the term its own with --out.")
    distinct = {folder.resolve(): folder for folder in folders}
    distinct.pop(out.resolve(), None)  # which grades/* takes in
    if not distinct:
        raise CourseError("Name the folders that you gave to `textbook grade` as --out.")
    return sorted(map(open_folder, distinct.values()), key=lambda one: (one.set_name, one.folder))


def _row(person: Person, lists: set[str], set_name: str = "", score: Score | None = None) -> Row:
    name = person.name
    return Row("", name, (name,), person.ids, frozenset(lists), set_name, score, person.excused)


def _rows(record: Record, term_roster: Sequence[Person]) -> Iterator[Row]:
    """Yield a row for each student of a folder, and so one for each member of a known group."""
    results, place = scores(record), str(record.folder.resolve())
    submissions = [submission_of(score.attempt) for score in results]
    roster = everyone(record.graded.roster).including(term_roster)
    owners = roster.match(submissions)
    namesakes = Counter(one.name for one in submissions)
    claims = Counter(i for own in owners.values() for i in own)
    for score, one in zip(results, submissions, strict=True):
        own, ids = owners[one.key], lasting_ids(one)
        handed_in = set() if score.attempt.problem == MISSING else {f"handed in: {place}"}
        if not own:
            is_hidden = one.name.startswith("anon_") or namesakes[one.name] > _MOST_NAMESAKES
            lists = handed_in or {place}
            names = () if is_hidden else (one.name,)
            yield Row("", one.student, names, ids, frozenset(lists), record.set_name, score)
        for i in own:
            person = lasting(roster.people[i])
            if len(own) == 1 and not person.groups:
                person = replace(person, ids=ids | person.ids)
            # A second file of theirs, such as one that came by email, must be free to join them.
            claims[i] -= 1
            lists = {f"{place} again"} if claims[i] else {place, *handed_in}
            yield _row(person, lists, record.set_name, score)


def _labelled(source: str, rows: list[Row]) -> list[Row]:
    """Name each row so that a person can tell it from its namesakes."""
    uses, found = Counter(row.student for row in rows), []
    taken: Counter[str] = Counter()
    for row in rows:
        label = tidy(f"{source}: {row.student}")
        if uses[row.student] > 1 and row.ids:
            label += f" ({min(row.ids.values())})"
        taken[label] += 1
        label += f" #{taken[label]}" * (taken[label] > 1)
        found.append(replace(row, label=label))
    return found


def _links(records: Sequence[Record], out: Path) -> Callable[[Score], str]:
    pages: dict[int, str] = {}
    for record in records:
        names = page_names(record.graded.attempts)
        folder = Path(os.path.relpath(record.folder.resolve() / "feedback", out.resolve()))
        pages |= {id(one): (folder / names[one.key]).as_posix() for one in record.graded.attempts}
    return lambda score: pages[id(score.attempt)]


def _notices(
    rows: Sequence[Row], standings: Sequence[Standing], answered: Sequence[Pair], has_roster: bool
) -> list[str]:
    listed: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if not row.names and not row.ids:
            listed["Names are hidden in {}. Reveal them, download again and grade again."].append(
                row.set_name
            )
    labels = {row.label for row in rows}
    sources = {label.partition(": ")[0] for label in labels}
    for label in (label for pair in answered for label in pair):
        if label not in labels and label.partition(": ")[0] in sources:
            listed[f"{FILE_NAME} names rows that are not there: {{}}."].append(label)
    for each in standings:
        if each.twice:
            listed["Graded twice in one set, so left open until you remove one file: {}."].append(
                each.student
            )
        if has_roster and not any(label.startswith(f"{_ROSTER}: ") for label in each.labels):
            listed["Not in the roster: {}."].append(each.student)
    return [text.format("; ".join(dict.fromkeys(names))) for text, names in listed.items()]


def _csv(term: Term, unsure: set[str]) -> str:
    def number(percent: float | None, out_of: float = 100) -> str:
        return "" if percent is None else write_number(percent * out_of / 100)

    kinds = sorted({kind for each in term.standings for kind in each.ids})
    titles = [f"{name} (out of {write_number(maximum)})" for name, maximum in term.sets.items()]
    id_titles = [f"{kind} id" if kind.istitle() else kind for kind in kinds]
    ending = ["dropped", "not_handed_in", "open", "falling_behind"]
    rows = [["student", "average_percent", "status", *titles, *ending, *id_titles]]
    behind = dict(term.behind)
    for each in term.standings:
        status = "so far" if each.pending else "final"
        cells = [
            EXCUSED if cell.status == EXCUSED else number(cell.percent, term.sets[name])
            for name, cell in each.cells.items()
        ]
        lists = [each.dropped, each.missed, each.pending, behind.get(each, [])]
        start = [each.student, number(each.average), status]
        if not unsure.isdisjoint(each.labels):
            start[1:] = ["", "may be another row's student"]
        rows.append([*start, *cells, *map(" ".join, lists), *(each.ids.get(k, "") for k in kinds)])
    return csv_file(rows)
