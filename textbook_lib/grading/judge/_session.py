"""Statements run in a worker, which is replaced whenever the code ruins it."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from ...course import CourseError
from ..cases import (
    ASKS_FOR_INPUT,
    CANNOT_RUN,
    IMPORTING,
    SECONDS,
    TOO_SLOW,
    WAITING,
    Outcome,
    Question,
    Runs,
    decode_untrusted,
    objections,
)
from ..notebook import Step
from ._launch import Launcher, Worker, WorkerLost, started

# Past either limit on top-level code only imports and definitions run; past thrice that, nothing.
_MOST_RESTARTS = 5
_MOST_SECONDS = 120
_EXPERIMENTS = 10  # times as long for a statement under IPython, where an answer may hang on it
LOST, NOT_REACHED = "Lost", "NotReached"  # errors of a step, beside the names of exceptions
_WORDS = {
    "slow": "ran too long and was stopped",
    "memory": "used too much memory",
    "crashed": "crashed Python",
    "exited": "ended Python",
    "garbled": "interfered with the grader",
    "SystemExit": "tried to end Python",
    ASKS_FOR_INPUT: "asked for input, which the grader cannot give",
}


def in_words(failure: Outcome) -> str:
    """Say what became of a step, as the end of a sentence."""
    cause = failure.message if failure.error == LOST else failure.error
    return _WORDS.get(cause, f"raised {failure.error}: {failure.message}")


@dataclass(frozen=True)
class Called:
    """What an answer did. With no outcomes its name is not a function's, or the worker was lost."""

    outcomes: list[Outcome] = field(default_factory=list)
    library: str = ""  # something off limits that it called
    source: str = ""  # as `check` would see it, under IPython only
    lost: str = ""


class Session(ExitStack):
    """One run through a notebook. It starts a worker only when one is needed.

    Attributes:
        ran: The steps that make up the worker's present state.
        failures: How each step failed, the last time that it was tried.
    """

    def __init__(self, launcher: Launcher, seconds: float, *, ipython: bool = False) -> None:
        super().__init__()
        self._launcher, self._seconds, self.ipython = launcher, seconds, ipython
        self._worker: Worker | None = None
        self._spent, self._restarts = 0.0, 0
        self._unguarded = False  # whether an answer has run in the worker itself
        self._ruinous: set[str] = set()  # the answers that have cost a worker
        self.ran: list[Step] = []
        self.failures: dict[Step, Outcome] = {}

    @property
    def overspent(self) -> float:
        """How many times over the top-level code has used up its restarts or its time."""
        return max(self._restarts / _MOST_RESTARTS, self._spent / _MOST_SECONDS)

    def run(self, step: Step) -> str:
        """Run one statement, and return the name of its error, if it has one."""
        repeats_a_ruin = step.statement.checks and any(
            n in step.statement.source for n in self._ruinous
        )
        if not repeats_a_ruin and self._may_run(step):
            self._run(self._ready(), step)
        return self.failures.get(step, Outcome()).error

    def call(self, question: Question, *, isolated: bool) -> Called:
        """Call an answer. If `isolated`, what it changes is undone afterwards, which takes time."""
        after_another, self._unguarded = self._unguarded, not isolated
        try:
            reply = self._ready().ask(
                "call_in_a_copy" if isolated else "call",
                (3 + IMPORTING) * WAITING * self._seconds + 5,
                name=question.name,
                cases=question.calls,
                off_limits=question.off_limits,
                seconds=self._seconds,
                kind=question.kind,
                seeded=bool(question.test),
            )
            outcomes = _outcomes(reply, (0, len(question.cases)))
        except WorkerLost as loss:
            self._dismiss(question.name)
            if after_another and loss.reason != "slow":  # which may have left the cause behind
                return self.call(question, isolated=isolated)
            return Called(lost=loss.reason)
        leaves_a_mess = (TOO_SLOW, "MemoryError", "OSError", "BlockingIOError")
        if any(each.error in leaves_a_mess for each in outcomes):  # processes, full disks, garbage
            self._dismiss(question.name)
        return Called(outcomes, str(reply.get("library", ""))[:100], str(reply.get("source", "")))

    def go_back(self, steps: Sequence[Step]) -> None:
        """Make these the steps that have run, by the time that the worker is next needed."""
        if self.ran != list(steps):
            self._dismiss()
            self.ran = list(steps)

    def run_edited(
        self, name: str, sources: Sequence[str], cases: Sequence[Any], each: int, total: int
    ) -> Runs:
        """Be `cases.run_edited` in the worker. If that is lost, all the steps are spent."""
        request = {"name": name, "sources": sources, "cases": cases, "each": each, "total": total}
        try:
            reply = self._ready().ask("edited", (3 + IMPORTING) * WAITING * SECONDS, **request)
            distinct = _outcomes(reply, range(len(sources) * len(cases) + 1))
            rows = [[distinct[row[i]] for i in range(len(cases))] for row in reply["rows"]]
            return rows[: len(sources)], max(int(reply["spent"]), len(sources))
        except (WorkerLost, LookupError, TypeError, ValueError, ArithmeticError):
            self._dismiss()
            return [], total

    def test(self, test: str, trials: list[Any]) -> list[str]:
        """Run an author's test in a worker of its own, which holds none of the student's code."""
        with started(self._launcher) as worker:
            try:
                reply = worker.job(
                    f"{objections.__module__}:objections", [test, trials], _MOST_SECONDS
                )
                found = [str(reply["value"][i]) for i in range(len(trials))]
            except (WorkerLost, LookupError, TypeError):  # one result must not stop the class
                return ["The test could not finish on these results."] * len(trials)
        if found[0].startswith(CANNOT_RUN):  # which is no fault of the student's
            raise CourseError(f"{found[0]} Have it import only what the grader has.")
        return found

    def apply(self, function: str, code: str) -> Any:
        """Have the worker read some code with one of our functions. Return None if it cannot."""
        if self.overspent >= 1:
            return None
        worker, start = self._ready(), time.monotonic()
        try:
            return worker.job(function, [code], _EXPERIMENTS * SECONDS).get("value")
        except WorkerLost:
            self._restarts += 1
            self._dismiss()
            return None
        finally:
            self._spent += time.monotonic() - start

    def _dismiss(self, *answers: str) -> None:
        self._ruinous.update(answers, ["check.summary"] if answers else [])
        self.close()
        self._worker, self._unguarded = None, False

    def _ready(self) -> Worker:
        """Return a worker in which the steps so far have run, less any that ruins one."""
        while self._worker is None:
            self._worker = self.enter_context(started(self._launcher, ipython=self.ipython))
            steps, self.ran = self.ran, []
            for i, step in enumerate(steps):
                if self._may_run(step):
                    self._run(self._worker, step)
                if self._worker is None:
                    self.ran += steps[i + 1 :]
                    break
        return self._worker

    def _may_run(self, step: Step) -> bool:
        code = step.statement
        if self.overspent < (3 if code.declares or code.inert or step.cell == 0 else 1):
            return True
        self.failures[step] = Outcome(error=NOT_REACHED)
        return False

    def _run(self, worker: Worker, step: Step) -> None:
        self.failures.pop(step, None)
        seconds = self._seconds * (_EXPERIMENTS if self.ipython else 1)
        seconds = seconds if step.own else _EXPERIMENTS * SECONDS  # it may load a corpus
        patience = (2 + IMPORTING) * WAITING * self._seconds + 2 * WAITING * seconds
        start = time.monotonic()
        try:
            reply = worker.ask("run", patience, source=step.statement.source, seconds=seconds)
            [outcome] = _outcomes(reply, (1,))
            if outcome.error in (TOO_SLOW, "MemoryError"):
                raise WorkerLost("slow" if outcome.error == TOO_SLOW else "memory")
        except WorkerLost as loss:
            self.failures[step] = Outcome(error=LOST, message=loss.reason)
            self._restarts += 1
            self._dismiss()
        else:
            self.ran.append(step)
            if outcome.error:
                self.failures[step] = outcome
        self._spent += time.monotonic() - start


def _outcomes(reply: dict[str, Any], lengths: Sequence[int]) -> list[Outcome]:
    try:
        if len(reply["outcomes"]) in lengths:
            return [Outcome.from_data(each, decode_untrusted) for each in reply["outcomes"]]
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        pass
    raise WorkerLost("garbled")
