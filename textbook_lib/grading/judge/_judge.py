"""Judging one notebook: its code runs in workers, and every comparison happens here.

An answer earns the best of what it shows in up to three passes, and most notebooks need only one.

1. Plain Python runs each statement on its own, so that a bad one costs only itself.
2. If an answer fails and the notebook is not plain, real IPython runs it as Jupyter would, and the
   answer is called wherever `check` could be. So no answer earns less than `check` would show.
3. If that met an error, IPython goes through it once more, as forgivingly as the first pass.

A variable has one value, the last. Which pass gives it never depends on whether it is right.
The faulty line is searched for once, for the verdict that is kept, when all points are settled.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from ...course import CourseError
from ..cases import SECONDS, Judgement, Outcome, Question, QuestionResult, Suite
from ..diagnosis import locate, with_note_on_calls
from ..notebook import Cell, Program, Step, plan, statements, written_answers
from ._doubts import doubt
from ._launch import Launcher
from ._passes import Verdict, at_each_check, at_the_end
from ._session import NOT_REACHED, Session, in_words
from ._syntax import is_newer_python
from ._webassembly import WebAssembly
from ._webassembly_doubts import doubt_in_webassembly

_MOST_NOTES = 12


def judge(
    cells: Sequence[Cell], suite: Suite, launcher: Launcher, *, seconds: float = SECONDS
) -> Judgement:
    """Return a notebook's points and diagnoses. Several threads may call this at once."""
    return Hearing(cells, suite, launcher, seconds).judgement


class Hearing:
    """All the passes through one notebook.

    Attributes:
        verdicts: The best of each answer, by its name.
    """

    def __init__(
        self, cells: Sequence[Cell], suite: Suite, launcher: Launcher, seconds: float = SECONDS
    ) -> None:
        self._cells, self._suite, self._launcher, self._seconds = cells, suite, launcher, seconds
        self._translations: dict[str, str] = {}
        self.verdicts: dict[str, Verdict] = {}

        self._program = plan(cells, suite)
        self._session = Session(launcher, seconds)
        try:
            self.judgement = self._hear()
        finally:
            self._session.close()

    def _hear(self) -> Judgement:
        suite = self._suite
        self._keep(at_the_end(self._program, self._session, suite.questions))
        self._doubtful = [q for q in suite.questions if self._program.touches(q.name)]
        self._unheard = ""
        try:
            if not self._program.plain or self._session.failures:
                self._under_ipython(strict=True)
                if self._program.unparsable or self._session.failures:
                    self._under_ipython(strict=False)
        except CourseError:  # the installed IPython was not made for that Python
            if not isinstance(self._launcher, WebAssembly):
                raise
            self._unheard = "It may need IPython, which did not start in WebAssembly."

        failing = {name for name, each in self.verdicts.items() if not each.result.passed}
        results = []
        for question in suite.questions:
            result = self.verdicts[question.name].result
            if question.name in failing and question in self._doubtful:
                result = replace(result, doubt=self._unheard or self._doubt(question))
            results.append(result)
        notes = _notes(self._program, self._session)
        results = [  # last of all, since the search disturbs the session
            with_note_on_calls(result, result.code, failing.__contains__, partial(self._located, q))
            for q, result in zip(suite.questions, results, strict=True)
        ]
        return Judgement(results, notes, written_answers(self._cells, suite))

    def _keep(self, verdicts: Iterable[Verdict]) -> None:
        for new in verdicts:
            best = self.verdicts.setdefault(new.result.name, new)
            if new.merit >= best.merit:
                self.verdicts[new.result.name] = new

    def _under_ipython(self, *, strict: bool) -> None:
        differs = strict and self._program.needs_ipython  # plain Python may have missed a value
        failing = [
            q
            for q in self._doubtful
            if not self.verdicts[q.name].settled or (differs and q.kind != "function")
        ]
        if failing:
            self._renew(ipython=True)
            self._program = plan(self._cells, self._suite, self._translate, strict=strict)
            self._keep(at_each_check(self._program, self._session, failing, strict=strict))

    def _renew(self, *, ipython: bool) -> None:
        self._session.close()
        self._session = Session(self._launcher, self._seconds, ipython=ipython)

    def _located(self, question: Question, result: QuestionResult) -> QuestionResult:
        """Search for the faulty line, in a worker that is as it was for the verdict."""
        verdict = self.verdicts[question.name]
        if not (verdict.outcomes and question.has_results) or result.doubt:
            return result
        if self._session.ipython != verdict.ipython:
            self._renew(ipython=verdict.ipython)
        self._session.go_back(verdict.steps)
        cell = re.sub(r"\A%%.*", "", result.code)  # under %%time, all of the cell is kept
        sources = [each.source for each in statements(cell) if question.name in each.defines]
        source = "".join(sources[-1:])
        return locate(question, result, verdict.outcomes, source, self._session.run_edited)

    def _translate(self, cell: str) -> str:
        if cell not in self._translations:
            python = self._session.apply(f"{__package__}._shell:translate", cell)
            self._translations[cell] = python if isinstance(python, str) else cell
        return self._translations[cell]

    def _doubt(self, question: Question) -> str:
        name = question.name
        if isinstance(self._launcher, WebAssembly):
            verdict, failures = self.verdicts[name], self._session.failures
            if reason := doubt_in_webassembly(question, verdict, self._program, failures):
                return reason
        with Session(self._launcher, self._seconds) as parser:

            def is_newer(code: str) -> bool:
                return parser.apply(f"{is_newer_python.__module__}:is_newer_python", code) is True

            outcomes = self.verdicts[name].outcomes
            return doubt(name, outcomes, self._program, self._session.failures, is_newer)


def _notes(program: Program, session: Session) -> list[str]:
    """Say which code outside the answers was skipped, and why."""

    def worth_telling(step: Step, failure: Outcome) -> bool:
        ours = failure.error == "NameError" and not session.ipython and program.needs_ipython
        return (step.own or step.cell == 0) and failure.error != NOT_REACHED and not ours

    notes = [
        (step.cell, f"has a syntax error, so that code was skipped. {step.statement.problem}")
        for step in program.unparsable
    ]
    for step, failure in session.failures.items():
        if worth_telling(step, failure):
            source = step.text if step.statement.source.startswith("get_ipy") else ""
            line = (source or step.statement.source).strip().partition("\n")[0][:80]
            notes.append(
                (step.cell, f"has a statement that {in_words(failure)}. It starts: {line}")
            )
    lines = [
        f"{f'Cell {cell}' if cell else 'The provided code'} {text}" for cell, text in sorted(notes)
    ]
    if len(lines) > _MOST_NOTES:
        lines[_MOST_NOTES:] = [f"There are {len(lines) - _MOST_NOTES} more problems like these."]
    if session.overspent >= 1:
        lines.append(
            "The code outside functions failed too often or took too long, so from then on only "
            "imports and definitions were run."
        )
    if program.cut_short:
        lines.append("The notebook holds too much code, so its last cells were not read.")
    return lines
