"""The pages of a desk. None reads more than one student's result."""

from collections import Counter
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader

from ...course import CourseError
from ..cases import Judgement
from ..classroom import page_environment
from ..record import DAYS_LATE, POLICY, TOTAL, Mark, Score, slot_of
from ._desk import Desk, address, starting_points
from ._queues import Share

_REMARK_KEYS = "asdfghjklqwtyiopzvb"
_MOST_FOUND = 30
_SHARES = [Share(part, of) for of in range(1, 7) for part in range(1, of + 1)]


@cache
def _environment() -> Environment:
    shared = page_environment()
    assert shared.loader
    environment = shared.overlay(loader=ChoiceLoader([PackageLoader(__package__), shared.loader]))
    environment.tests = {**shared.tests, "mentioning": _mentions}
    return environment


def _mentions(reason: str, column: str) -> bool:
    """Say whether a reason to look is about a question, or about the days late."""
    return reason.startswith(f"{column}:") or (column == DAYS_LATE and DAYS_LATE in reason)


def render(name: str, desk: Desk, **values: Any) -> str:
    shares = dict.fromkeys([*_SHARES, desk.queues.share])
    common = {"desk": desk, "record": desk.record, "address": address, "shares": shares}
    return _environment().get_template(name).render({"question": "", **common, **values})


def stylesheet() -> str:
    return _environment().get_template("mark.css").render()


def start(desk: Desk) -> str:
    """Show the first thing that is left to do."""
    waiting = [name for name, queue in desk.queues.answers.items() if queue.open]
    return answer(desk, waiting[0], "") if waiting else student(desk, "")


def answer(desk: Desk, question: str, row: str) -> str:
    record, queue = desk.record, desk.queues.answers[question]
    item, row = record.item(question), row or queue.next_open()
    shown = {"question": question, "item": item, "queue": queue}
    if not row:
        marks = [record.worth(record.marks(each, item.column)[-1]) for each in queue.rows]
        tally = sorted(Counter(round(mark, 2) for mark in marks).items(), reverse=True)
        return render("finished.html", desk, **shown, tally=tally)

    score, remarks = Score(record, record.attempt(row)), record.remarks(question)
    marks_given, points, ticked = record.marks(row, item.column), None, []
    if item.column in score.entered and isinstance(mark := marks_given[-1].value, Mark):
        ticked = [name for name in mark.remarks if name in remarks]
        points = mark.points * item.points / mark.out_of
        if ticked and points == starting_points([remarks[name] for name in ticked], item.points):
            points = None
    return render(
        "answer.html",
        desk,
        **shown,
        **_result(score),
        marks=marks_given,
        points=points,
        ticked=ticked,
        remarks=remarks,
        keys=dict(zip(remarks, _REMARK_KEYS, strict=False)),
    )


def student(desk: Desk, row: str, find: str = "") -> str:
    """Show a student, by name if names are shown or `find` is the search that led here."""
    record = desk.record
    if not (row := row or desk.queues.looks.next_open()):
        return render("settled.html", desk)
    score = Score(record, record.attempt(row))
    columns = [*record.limits(), *POLICY]
    standing = {column: record.standing(slot_of(row, column)) for column in columns}
    shown = {"standing": standing, "find": find, "total": TOTAL, "late": DAYS_LATE}
    return render("student.html", desk, **_result(score), **shown)


def found(desk: Desk, text: str) -> str:
    words = text.casefold().split()
    attempts = [
        attempt
        for attempt in desk.record.graded.attempts
        if all(
            word in f"{attempt.student} {attempt.full_name} {attempt.id}".casefold()
            for word in words
        )
    ]
    if len(attempts) == 1:
        return student(desk, attempts[0].row, text)
    first = attempts[:_MOST_FOUND]
    return render("found.html", desk, text=text, attempts=first, count=len(attempts))


def _result(score: Score) -> dict[str, Any]:
    """One lost result must not keep a marker from the next student."""
    judgement: Judgement | None = None
    try:
        judgement, problem = score.read_judgement(), ""
    except CourseError as error:
        problem = str(error)
    return {"score": score, "row": score.attempt.row, "judgement": judgement, "problem": problem}
