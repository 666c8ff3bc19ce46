"""How each student stands over a term: their average, and any sign that they need help."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from ..cases import Diagnosis
from ..record import MISSING, Score
from ._same_student import Student

EXCUSED = "excused"
_LOW, _DROP = 50, 25  # in percentage points
# These name no belief, so meeting one twice shows nothing.
_VAGUE = re.compile(
    r"Wrong (result|type|shape|length|sizes)|Raises an error|Item \d|Both faults|Still there"
)


@dataclass(frozen=True)
class Cell:
    """One student's result in one set. `percent` is None until it is final."""

    status: str
    percent: float | None
    score: Score | None = None

    @property
    def so_far(self) -> float | None:
        """The percentage, or while marks are awaited that of the functions."""
        if self.percent is not None or not self.score or not self.score.automatic_maximum:
            return self.percent
        points = self.score.automatic
        return None if points is None else 100 * points / self.score.automatic_maximum


class Standing:
    """One row of the term's table."""

    def __init__(self, student: Student, sets: Sequence[str], drop_lowest: int) -> None:
        rows = sorted(student.rows, key=lambda row: row.set_name or "\uffff")
        self.student = max(reversed(rows), key=lambda row: len(row.student.split()) > 1).student
        self.ids = {kind: value for row in rows for kind, value in row.ids.items()}
        self.labels = {row.label for row in rows}
        self.cells = {name: _cell(student, name) for name in sets}
        self.twice = [name for name in sets if len(_graded(student, name)) > 1]
        final = {name: c.percent for name, c in self.cells.items() if c.percent is not None}
        self.pending = [n for n, c in self.cells.items() if n not in final and c.status != EXCUSED]
        lowest = sorted(final, key=lambda name: final[name])
        self.dropped = lowest[: min(drop_lowest, len(final) - 1)]
        counted = [percent for name, percent in final.items() if name not in self.dropped]
        self.missed = [name for name, cell in self.cells.items() if cell.status == MISSING]
        too_early = self.pending and len(self.missed) == len(final)  # none of their work counts yet
        self.average = fmean(counted) if counted and not too_early else None


def _graded(student: Student, set_name: str) -> list[Score]:
    return [
        r.score for r in student.rows if r.set_name == set_name and r.score and r.score.has_work
    ]


def _cell(student: Student, set_name: str) -> Cell:
    rows = [row for row in student.rows if row.set_name == set_name]
    if any(row.excused for row in rows):
        return Cell(EXCUSED, None)
    sent = [row.score for row in rows if row.score and row.score.status != MISSING]
    if not (scores := _graded(student, set_name) or sent):
        return Cell(MISSING, 0)
    if len(scores) > 1 and scores[0].has_work:
        return Cell("graded twice", None, scores[0])
    score = scores[0]
    final = score.final and score.total is not None
    return Cell(score.status, 100 * (score.total or 0) / score.maximum if final else None, score)


def medians(standings: Sequence[Standing], sets: Sequence[str]) -> dict[str, float]:
    """Return each set's median percentage, among those who handed it in."""
    found = {}
    for name in sets:
        cells = [each.cells[name] for each in standings if each.cells[name].status != MISSING]
        if percents := [cell.so_far for cell in cells if cell.so_far is not None]:
            found[name] = median(percents)
    return found


def warnings(standing: Standing, typical: Mapping[str, float]) -> list[str]:
    """Say how a student is falling behind, if they are. A set that all found hard is no sign."""
    sets, found = list(standing.cells), []
    missed = [name for name in sets[-3:] if name in standing.missed]
    if len(missed) > 1 or sets[-1] in missed:
        found.append(f"Did not hand in {', '.join(missed)}.")
    done = {
        name: cell.so_far
        for name, cell in standing.cells.items()
        if cell.status != MISSING and cell.so_far is not None
    }
    recent, earlier = list(done)[-2:], list(done)[:-2]
    if len(recent) == 2 and all(done[name] < min(_LOW, typical[name]) for name in recent):
        found.append(f"Under {_LOW}%, and under the median, in {' and '.join(recent)}.")
    elif earlier and all(done[name] < typical[name] for name in recent):
        lead = fmean(done[name] - typical[name] for name in earlier)
        if all(lead - (done[name] - typical[name]) >= _DROP for name in recent):
            before, now = (fmean(done[name] for name in some) for some in (earlier, recent))
            found.append(f"Fell from {before:.0f}% to {now:.0f}% in {' and '.join(recent)}.")
    return found


@dataclass(frozen=True)
class Persistent:
    """A mistake that the same students made in several sets."""

    diagnosis: Diagnosis
    counts: dict[str, int]  # of all who made it, by set
    students: list[tuple[Standing, list[str]]]  # with the sets in which each made it


def persistent(standings: Sequence[Standing]) -> list[Persistent]:
    """Return them by title, which the rubrics keep from set to set, the commonest first."""
    made: dict[str, dict[Standing, dict[str, Diagnosis]]] = defaultdict(lambda: defaultdict(dict))
    for standing in standings:
        for name, cell in standing.cells.items():
            judgement = cell.score.judgement if cell.score else None
            for result in judgement.questions if judgement else ():
                if (why := result.diagnosis) and result.attempted and not _VAGUE.match(why.title):
                    made[why.title][standing][name] = why
    found = []
    for students in made.values():
        if again := [(who, list(sets)) for who, sets in students.items() if len(sets) > 1]:
            names = sorted(name for sets in students.values() for name in sets)
            latest = students[again[0][0]][again[0][1][-1]]
            found.append(
                Persistent(latest, {n: names.count(n) for n in dict.fromkeys(names)}, again)
            )
    return sorted(found, key=lambda each: (-len(each.students), each.diagnosis.title))
