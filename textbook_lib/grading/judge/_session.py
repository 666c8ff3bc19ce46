"""Judging one notebook: its code runs in a worker, and every comparison happens here."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from ..cases import (
    ASKS_FOR_INPUT,
    NOT_ATTEMPTED,
    SECONDS,
    TOO_SLOW,
    WAITING,
    Diagnosis,
    Judgement,
    Outcome,
    Question,
    QuestionResult,
    Suite,
    decode_untrusted,
)
from ..diagnosis import ENDINGS, TOO_SLOW_WORDS, assess, not_attempted, with_note_on_calls
from ..notebook import Cell, Program, Step, plan, written_answers
from ._launch import Launcher, Worker, WorkerLost, started

# Past either limit on top-level code only imports and definitions run; past thrice that, nothing.
_MOST_RESTARTS = 5
_MOST_SECONDS = 120
_MOST_NOTES = 12
_LONGEST_CODE = 10_000

# By the reason why a worker was lost: what to say of an answer, and of a top-level statement.
_LOSSES = {
    "slow": (TOO_SLOW_WORDS, "ran too long and was stopped"),
    "crashed": (("Crashes Python", "Python itself crashed in your function."), "crashed Python"),
    "exited": (("Exits", "Your function ended Python, and so returned nothing."), "ended Python"),
    "garbled": (
        (
            "Unreadable reply",
            "Your function's results could not be read. They were far too large, or it wrote to "
            "the grader's own files.",
        ),
        "interfered with the grader",
    ),
}
_NOT_A_FUNCTION = "Not a function"
# The titles of diagnoses that may come from the grader's limits rather than from the mathematics.
MAY_BE_THE_GRADERS = {
    *(title for (title, _), _ in _LOSSES.values()),
    ENDINGS["MemoryError"][0],
    _NOT_A_FUNCTION,
}
_HARMLESS = {
    "SystemExit": "tried to end Python",
    ASKS_FOR_INPUT: "asked for input, which the grader cannot give",
}


def judge(
    cells: Sequence[Cell], suite: Suite, launcher: Launcher, *, seconds: float = SECONDS
) -> Judgement:
    """Return a notebook's points and diagnoses. Several threads may call this at once."""
    with Session(plan(cells, suite), launcher, seconds) as session:
        results = [session.judge(question) for question in suite.questions]
    failing = {result.name for result in results if not result.passed}
    results = [with_note_on_calls(result, result.code, failing.__contains__) for result in results]
    return Judgement(results, session.notes(), written_answers(cells, suite))


def undefined(name: str) -> Diagnosis:
    text = f"No code cell defines `{name}`. The function must have exactly that name."
    return Diagnosis(NOT_ATTEMPTED, text)


class Session(ExitStack):
    """A notebook's program in a worker, which is replaced whenever the code ruins it."""

    def __init__(self, program: Program, launcher: Launcher, seconds: float = SECONDS) -> None:
        super().__init__()
        self._program, self._launcher, self._seconds = program, launcher, seconds
        self._worker: Worker | None = None
        self._failures: dict[Step, str] = {}
        self._ruinous: set[Step] = set()
        self._spent = 0.0
        self.working_code: list[str] = []  # the statements that ran, in the order in which they did

    def judge(self, question: Question) -> QuestionResult:
        definitions = self._program.definitions[question.name]
        unparsable = [s for s in self._program.unparsable if question.name in s.statement.defines]
        if not definitions:
            return self._without_answer(question, unparsable)

        result = self._call(question, definitions[-1])
        notes = []
        if not result.passed and self._program.disturbed(question.name):
            # As the student saw it, when the check below it ran.
            first = self._call(question, definitions[-1], as_defined=True)
            if first.points > result.points:
                result = first
                notes.append(
                    "A later cell reuses a name that this answer depends on, which breaks it. It "
                    "was graded as it stood before that cell."
                )
                definitions = [s for s in definitions if s.statement.declares] or definitions
        counted = next((s for s in definitions[::-1] if s not in self._failures), definitions[-1])
        if (count := len(definitions) + len(unparsable)) > 1:
            notes.append(
                f"There are several definitions of {question.name} ({count}). The last one that "
                f"runs counts: the one in cell {counted.cell}."
            )
        return replace(result, code=counted.statement.source[:_LONGEST_CODE], notes=notes)

    def _without_answer(self, question: Question, unparsable: list[Step]) -> QuestionResult:
        if unparsable:
            code = unparsable[-1].statement
            text = "Python cannot read this function. Mend the line below, or the one before it."
            why = Diagnosis("Syntax error", text, evidence={"Error": code.problem})
            result = QuestionResult.nothing_earned(question, why)
            return replace(result, code=code.source[:_LONGEST_CODE])
        if question.name in self._program.starters:
            return not_attempted(question)
        return QuestionResult.nothing_earned(question, undefined(question.name))

    def _call(
        self, question: Question, definition: Step, as_defined: bool = False
    ) -> QuestionResult:
        try:
            reply = self._ready().ask(
                "call",
                3 * WAITING * self._seconds + 5,
                name=question.name,
                as_defined=as_defined,
                cases=question.calls,
                off_limits=question.off_limits,
                seconds=self._seconds,
            )
            outcomes = _outcomes(reply, (0, len(question.cases)))
        except WorkerLost as loss:
            self._dismiss()
            return QuestionResult.nothing_earned(question, Diagnosis(*_LOSSES[loss.reason][0]))
        if not outcomes:
            text = f"When all cells have run, `{question.name}` is not a function."
            failure = self._failures.get(definition)
            evidence = {"Cause": f"Its definition {failure}"} if failure else {}
            why = Diagnosis(_NOT_A_FUNCTION, text, evidence=evidence)
            return QuestionResult.nothing_earned(question, why)
        result = assess(question, outcomes, str(reply.get("library", ""))[:100])
        if not result.passed:
            self._spare_later_answers(outcomes)
        return result

    def _spare_later_answers(self, outcomes: list[Outcome]) -> None:
        """Start afresh after an answer that may have left processes, full disks or garbage."""
        if any(
            each.error in (TOO_SLOW, "MemoryError", "OSError", "BlockingIOError")
            for each in outcomes
        ):
            self._dismiss()

    def _dismiss(self) -> None:
        self.close()
        self._worker = None

    def _ready(self) -> Worker:
        """Return a worker in which the program has run, less any statement that ruins one."""
        while self._worker is None:
            self._worker = self.enter_context(started(self._launcher))
            if not self._load(self._worker):
                self._dismiss()
        return self._worker

    def _load(self, worker: Worker) -> bool:
        too_early, self.working_code = [], []
        for step in filter(self._may_run, self._program.steps):
            error = self._run(worker, step)
            if step in self._ruinous:
                return False
            if error == "NameError":
                too_early.append(step)
        for step in filter(self._may_run, too_early):  # the cells may be out of order
            later = self._program.steps[self._program.steps.index(step) + 1 :]
            if not any(step.statement.defines & each.statement.defines for each in later):
                self._run(worker, step)
                if step in self._ruinous:
                    return False
        return True

    @property
    def _overspent(self) -> float:
        """How many times over the top-level code has used up its restarts or its time."""
        return max(len(self._ruinous) / _MOST_RESTARTS, self._spent / _MOST_SECONDS)

    def _may_run(self, step: Step) -> bool:
        allowance = 3 if step.statement.declares or step.cell == 0 else 1
        return step not in self._ruinous and self._overspent < allowance

    def _run(self, worker: Worker, step: Step) -> str:
        """Run one statement, record how it failed, and return the name of its error."""
        self._failures.pop(step, None)
        seconds = self._seconds if step.cell else 10 * SECONDS  # provided code may load a corpus
        start = time.monotonic()
        try:
            reply = worker.ask(
                "run",
                2 * WAITING * seconds + 2,
                source=step.statement.source,
                answers=sorted(step.statement.defines & self._program.definitions.keys()),
                seconds=seconds,
            )
            [outcome] = _outcomes(reply, (1,))
            if outcome.error == TOO_SLOW:
                raise WorkerLost("slow")
        except WorkerLost as loss:
            self._failures[step] = _LOSSES[loss.reason][1]
            self._ruinous.add(step)
            return ""
        finally:
            self._spent += time.monotonic() - start
        if outcome.error == "MemoryError":
            self._failures[step] = "used too much memory"
            self._ruinous.add(step)
        elif outcome.error:
            raised = f"raised {outcome.error}: {outcome.message}"
            self._failures[step] = _HARMLESS.get(outcome.error, raised)
        else:
            self.working_code.append(step.statement.source)
        return outcome.error

    def notes(self) -> list[str]:
        """Say which code outside the answers was skipped, and why."""
        notes = [
            (step.cell, f"has a syntax error, so that code was skipped. {step.statement.problem}")
            for step in self._program.unparsable
        ]
        for step, failure in self._failures.items():
            line = step.statement.source.partition("\n")[0][:80]
            notes.append((step.cell, f"has a statement that {failure}. It starts: {line}"))
        lines = [
            f"{f'Cell {cell}' if cell else 'The provided code'} {text}"
            for cell, text in sorted(notes)
        ]
        if len(lines) > _MOST_NOTES:
            lines[_MOST_NOTES:] = [
                f"There are {len(lines) - _MOST_NOTES} more problems like these."
            ]
        if self._overspent >= 1:
            lines.append(
                "The code outside functions failed too often or took too long, so from then on "
                "only imports and definitions were run."
            )
        if self._program.cut_short:
            lines.append("The notebook holds too much code, so its last cells were not read.")
        return lines


def _outcomes(reply: dict[str, Any], lengths: tuple[int, ...]) -> list[Outcome]:
    try:
        if len(reply["outcomes"]) in lengths:
            return [Outcome.from_data(each, decode_untrusted) for each in reply["outcomes"]]
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        pass
    raise WorkerLost("garbled")
