"""`check`, which a student calls in the notebook."""

import os
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from ..cases import (
    GRADING,
    NOT_ATTEMPTED,
    Diagnosis,
    Outcome,
    Question,
    QuestionResult,
    Suite,
    SuiteError,
    call_on_cases,
    look_up,
    run_edited,
    source_of,
)
from ..diagnosis import (
    as_html,
    as_text,
    assess,
    good_answer,
    hints_for,
    locate,
    message_as_html,
    next_step,
    not_attempted,
    summary_as_html,
    summary_as_text,
    trace_of,
    with_note_on_calls,
)
from ..notebook import same_code


def load_check(packed: str) -> "Check":
    """Return the `check` of a notebook, given the data that `textbook release` put in it."""
    return Check(packed, sys._getframe(1).f_globals)


class Check:
    """Tries a function on the notebook's public cases, and shows what it finds. Never raises."""

    def __init__(self, packed: str, namespace: dict[str, Any]) -> None:
        self._namespace, self._problem = namespace, ""
        try:
            self._suite = Suite.unpack(packed)
        except SuiteError as error:
            self._suite, self._problem = Suite("", "", [], [], [], [], []), str(error)
            _say(self._problem)
        self._questions = {question.name: question for question in self._suite.questions}
        self._hints_given: Counter[str] = Counter()

    def __repr__(self) -> str:
        return f"<check for {', '.join(self._questions)}>"

    def __call__(self, function: Any = None, *_: Any, **__: Any) -> None:
        """Check one answer, as in `check(smooth_counts)`, or for a variable `check("p_spam")`."""
        if not (name := self._name_of(function, "check")):
            return
        if callable(function):
            result = self._diagnosed(self._questions[name], function)
        else:
            result = self._current(self._questions[name])
        if not result.passed and (step := next_step(result)):
            result = replace(result, notes=[*result.notes, step])
        _display(as_text(result), as_html(result))

    def hint(self, function: Any = None, *_: Any, **__: Any) -> None:
        """Show one more step of help than last time: the idea, a plan, and a small case."""
        if self._in_an_exam() or not (name := self._name_of(function, "check.hint")):
            return
        self._hints_given[name] += 1
        advice = hints_for(self._questions[name], self._hints_given[name])
        _display(advice.text, advice.html)
        if len(advice.steps) < advice.total:
            _say("Try that first. Then run this cell again for the next step.")
        elif self._questions[name].kind == "function":
            _say(f"That is the last hint. check.trace({name}) shows what your own code does.")

    def trace(self, function: Any = None, *_: Any, **__: Any) -> None:
        """Show your variables after each line, on the case that your function fails."""
        if self._in_an_exam() or not (name := self._name_of(function, "check.trace")):
            return
        function = function if callable(function) else self._namespace.get(name)
        if self._questions[name].kind != "function" or not callable(function):
            _say(f"{name} is not a function that you have defined, so there is nothing to trace.")
            return
        traced = trace_of(self._questions[name], function, self._namespace)
        _display(traced.text, traced.html)

    def written(self, name: Any = None, *_: Any, **__: Any) -> None:
        """Show the points that a good answer makes, as in `check.written("why_held_out")`."""
        offered = {each.name: each for each in self._suite.written if each.good_answer}
        if isinstance(name, str) and name in offered:
            advice = good_answer(offered[name])
            _display(advice.text, advice.html)
        elif not offered or any(each.name == str(name) for each in self._suite.written):
            _say(self._problem or "This set does not show what a good answer to that says.")
        else:
            calls = ", ".join(f'check.written("{each}")' for each in offered)
            _say(f"Give the name of a written question, in quotes: {calls}.")

    def ready(self, *names: str) -> bool:
        """Say whether these answers pass, so that a cell which uses them can run."""
        waiting = [
            name
            for name in names
            if name not in self._questions or not self._current(self._questions[name]).passed
        ]
        if waiting:
            _say(self._problem or f"Run this cell again once these pass: {', '.join(waiting)}.")
        return not waiting

    def summary(self) -> None:
        """Check every answer as it now stands, and add up the points."""
        if self._problem:
            _say(self._problem)
            return
        results, written = list(map(self._current, self._suite.questions)), self._suite.written
        _display(summary_as_text(results, written), summary_as_html(results, written))

    def _in_an_exam(self) -> bool:
        if self._suite.exam:
            _say("This is an exam, so it has no hints and no trace.")
        return self._suite.exam

    def _name_of(self, function: Any, command: str) -> str:
        """Return the question that a function or a name stands for, or say what to write."""
        if isinstance(function, str) and function in self._questions:
            return function
        names = [n for n in self._questions if self._namespace.get(n, self) is function]
        name = str(getattr(function, "__name__", ""))
        if names and name not in self._questions:  # a lambda, or another function renamed
            name = names[0]
        # Two variables may well hold one value.
        if name in self._questions and (callable(function) or len(names) == 1):
            return name
        calls = ", ".join(
            f"{command}({name})" if each.kind == "function" else f'{command}("{name}")'
            for name, each in self._questions.items()
        )
        usage = f"Write one of these: {calls}." if calls else "This set has written questions only."
        _say(self._problem or usage)
        return ""

    def _fails(self, name: str) -> bool:
        return name in self._questions and not self._current(self._questions[name]).passed

    def _current(self, question: Question) -> QuestionResult:
        if question.name not in self._namespace:
            undefined = Diagnosis(NOT_ATTEMPTED, "Run the cell that defines this answer.")
            return QuestionResult.nothing_earned(question, undefined)
        return self._result(question, self._namespace[question.name])

    def _result(self, question: Question, function: Any) -> QuestionResult:
        return self._tried(question, function)[0]

    def _tried(self, question: Question, function: Any) -> tuple[QuestionResult, list[Outcome]]:
        if question.kind != "function":
            outcomes = look_up(function, self._namespace)
            return assess(question, outcomes) if outcomes else not_attempted(question), outcomes
        if same_code(source_of(function), question.starter):
            return not_attempted(question), []
        answer = call_on_cases(
            function,
            self._namespace,
            question.calls,
            question.off_limits,
            seeded=bool(question.test),
        )
        return assess(question, *answer), answer[0]

    def _diagnosed(self, question: Question, function: Any) -> QuestionResult:
        """Return the result with all that can be said of it, the faulty line included."""
        result, outcomes = self._tried(question, function)
        source, run = source_of(function), partial(run_edited, self._namespace)

        def located(result: QuestionResult) -> QuestionResult:
            if GRADING in os.environ or not (outcomes and question.has_results):
                return result
            return locate(question, result, outcomes, source, run)

        return with_note_on_calls(result, source, self._fails, located)


def _say(text: str) -> None:
    _display(text, message_as_html(text))


def _display(text: str, html: str) -> None:
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        ipython.display.display({"text/plain": text, "text/html": html}, raw=True)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
