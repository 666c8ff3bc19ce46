"""The ways to go through a notebook, and what each answer earns on the way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..cases import NOT_ATTEMPTED, WRONG_FORM, Diagnosis, Kind, Outcome, Question, QuestionResult
from ..diagnosis import ENDINGS, TOO_SLOW_WORDS, assess, not_attempted
from ..notebook import Program, Step, same_code
from ._session import Called, Session, in_words

_LONGEST_CODE = 10_000
_LOSSES = {  # by the reason why a worker was lost
    "slow": TOO_SLOW_WORDS,
    "memory": ENDINGS["MemoryError"],
    "crashed": ("Crashes Python", "Python itself crashed in your function."),
    "exited": ("Exits", "Your function ended Python, and so returned nothing."),
    "garbled": (
        "Unreadable reply",
        "Your function's results could not be read. They were far too large, or it wrote to the "
        "grader's own files.",
    ),
}
_NOT_A_FUNCTION = "Not a function"
# The titles of diagnoses that may come from the grader's limits rather than from the mathematics.
MAY_BE_THE_GRADERS = {*(title for title, _ in _LOSSES.values()), _NOT_A_FUNCTION}


def undefined(name: str, kind: Kind) -> Diagnosis:
    what = "function" if kind == "function" else "variable"
    text = f"No code cell defines `{name}`. The {what} must have exactly that name."
    return Diagnosis(NOT_ATTEMPTED, text)


@dataclass(frozen=True)
class Verdict:
    """What an answer earned at one point, with its outcomes and the code that had run by then."""

    result: QuestionResult
    outcomes: list[Outcome] = field(default_factory=list)
    steps: tuple[Step, ...] = ()
    ipython: bool = False

    @property
    def code(self) -> tuple[str, ...]:
        return tuple(step.statement.source for step in self.steps if not step.statement.checks)

    @property
    def settled(self) -> bool:
        """Whether a function passes, or a variable has a value that could be right."""
        why = self.result.diagnosis
        if self.result.kind == "function" or not why:
            return not why
        return bool(self.outcomes) and why.title != WRONG_FORM

    @property
    def merit(self) -> tuple[float, bool, bool]:
        """Of two that earn the same, the one that got further has more to teach.

        A variable's points play no part, or several guesses would earn the best of them.
        """
        if self.result.kind != "function":
            return 0, self.settled, bool(self.outcomes)
        return self.result.points, any(not o.error for o in self.outcomes), bool(self.outcomes)


def at_the_end(
    program: Program, session: Session, questions: Sequence[Question]
) -> Iterator[Verdict]:
    """Run all of the program, forgivingly, and then call each answer."""
    points = {q.name: {len(program.steps)} for q in questions if program.definitions[q.name]}
    return _go_through(program, session, questions, points, strict=False)


def at_each_check(
    program: Program, session: Session, questions: Sequence[Question], *, strict: bool
) -> Iterator[Verdict]:
    """Call each answer wherever `check` could be, until it passes. A variable counts at the end."""
    hidden = any(step.own and step.statement.opaque for step in program.steps)
    points = {
        q.name: program.checkpoints(q.name) if q.kind == "function" else {len(program.steps)}
        for q in questions
        if program.definitions[q.name] or hidden
    }
    return _go_through(program, session, questions, points, strict=strict)


def _go_through(
    program: Program,
    session: Session,
    questions: Sequence[Question],
    points: dict[str, set[int]],
    *,
    strict: bool,
) -> Iterator[Verdict]:
    """With `strict`, an error ends its cell, as in Jupyter. Without, it costs one statement."""
    for question in questions:
        if question.name not in points:
            yield Verdict(_without_answer(program, session, question))
    waiting = [question for question in questions if question.name in points]
    failed_cell = None
    for done, step in enumerate(program.steps, 1):
        if not waiting:
            return
        if step.cell != failed_cell and session.run(step) and strict and step.cell:
            failed_cell = step.cell
        if done == len(program.steps) and not strict:
            _try_again(program, session)
        for question in [each for each in waiting if done in points[each.name]]:
            verdict = _verdict(program, session, question, done)
            yield verdict
            if verdict.result.passed:
                waiting.remove(question)


def _try_again(program: Program, session: Session) -> None:
    """Run once more what missed a name, since the cells may be out of order."""
    for i, step in enumerate(program.steps):
        if step in session.failures and session.failures[step].error == "NameError":
            later = program.steps[i + 1 :]
            if not any(step.statement.defines & each.statement.defines for each in later):
                session.run(step)


def _verdict(program: Program, session: Session, question: Question, done: int) -> Verdict:
    steps = tuple(session.ran)
    called = session.call(question, isolated=session.ipython or not program.plain)
    if called.lost:
        result = QuestionResult.nothing_earned(question, Diagnosis(*_LOSSES[called.lost]))
    elif not called.outcomes or same_code(called.source, question.starter):
        return Verdict(_without_answer(program, session, question))
    else:
        result = assess(question, called.outcomes, called.library, session.test)
    result = _explained(result, program, session, called, done)
    return Verdict(result, called.outcomes, steps, session.ipython)


def _explained(
    result: QuestionResult, program: Program, session: Session, called: Called, done: int
) -> QuestionResult:
    """Add the code that counted, and say so where there was a choice."""
    name, notes = result.name, []
    ran = [s for s in program.steps[:done] if s.own and s not in session.failures]
    makers = [s for s in ran if name in s.statement.defines]
    counted = next(iter(makers[::-1] or program.definitions[name][::-1]), None)
    attempts = [s for s in program.found if s.own and name in s.statement.defines]
    if counted and len(attempts) > 1:
        notes.append(
            f"There are several definitions of {name} ({len(attempts)}). The one in cell "
            f"{counted.cell} counts."
        )
    used = {name}.union(*(statement.uses for statement in program.behind(name)))
    later = [step.statement for step in program.steps[done:] if step.own]
    if any((each.defines | each.alters) & used for each in later):
        notes.insert(
            0,
            "A later cell reuses a name that this answer depends on. It was graded as it stood "
            "before that cell.",
        )
    code = called.source or (counted.statement.source if counted else _holder(program, name))
    return replace(result, code=code.rstrip()[:_LONGEST_CODE], notes=notes)


def _holder(program: Program, name: str) -> str:
    """Return the cell, such as one under %%time, that defines an answer out of sight."""
    cells = [each.text for each in program.found if each.statement.opaque]
    return next((text for text in cells[::-1] if f"def {name}" in text), "")


def _without_answer(program: Program, session: Session, question: Question) -> QuestionResult:
    def defines(step: Step) -> bool:
        return step.own and question.name in step.statement.defines

    if definitions := program.definitions[question.name]:
        text = f"When all cells have run, `{question.name}` is not a function."
        failure = session.failures.get(definitions[-1])
        evidence = {"Cause": f"Its definition {in_words(failure)}"} if failure else {}
        why, code = Diagnosis(_NOT_A_FUNCTION, text, evidence=evidence), definitions[-1].statement
        if question.kind != "function":
            text = f"When all cells have run, `{question.name}` has no value."
            why = Diagnosis(WRONG_FORM, text, evidence=evidence)
    elif unparsable := list(filter(defines, program.unparsable)):
        text = "Python cannot read this answer. Mend the line below, or the one before it."
        code = unparsable[-1].statement
        why = Diagnosis("Syntax error", text, evidence={"Error": code.problem})
    elif question.name in program.starters:
        return not_attempted(question)
    else:
        return QuestionResult.nothing_earned(question, undefined(question.name, question.kind))
    return replace(QuestionResult.nothing_earned(question, why), code=code.source[:_LONGEST_CODE])
