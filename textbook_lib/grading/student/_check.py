"""`check`, which a student calls in the notebook."""

import sys
from typing import Any

from ..cases import (
    NOT_ATTEMPTED,
    Diagnosis,
    Question,
    QuestionResult,
    Suite,
    SuiteError,
    call_on_cases,
    source_of,
)
from ..diagnosis import (
    as_html,
    as_text,
    assess,
    message_as_html,
    not_attempted,
    summary_as_html,
    summary_as_text,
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

    def __repr__(self) -> str:
        return f"<check for {', '.join(self._questions)}>"

    def __call__(self, function: Any = None, *_: Any, **__: Any) -> None:
        """Check one answer, as in `check(smooth_counts)`."""
        names = [n for n in self._questions if self._namespace.get(n, self) is function]
        name = str(getattr(function, "__name__", ""))
        if names and name not in self._questions:  # a lambda, or another function renamed
            name = names[0]
        if not callable(function) or name not in self._questions:
            calls = ", ".join(f"check({name})" for name in self._questions)
            _say(self._problem or f"Give check one of this set's functions, uncalled: {calls}.")
            return
        result = self._result(self._questions[name], function)
        result = with_note_on_calls(result, source_of(function), self._fails)
        _display(as_text(result), as_html(result))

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

    def _fails(self, name: str) -> bool:
        return name in self._questions and not self._current(self._questions[name]).passed

    def _current(self, question: Question) -> QuestionResult:
        if question.name not in self._namespace:
            undefined = Diagnosis(NOT_ATTEMPTED, "Run the cell that defines this function.")
            return QuestionResult.nothing_earned(question, undefined)
        return self._result(question, self._namespace[question.name])

    def _result(self, question: Question, function: Any) -> QuestionResult:
        if same_code(source_of(function), question.starter):
            return not_attempted(question)
        answer = call_on_cases(function, self._namespace, question.calls, question.off_limits)
        return assess(question, *answer)


def _say(text: str) -> None:
    _display(text, message_as_html(text))


def _display(text: str, html: str) -> None:
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        ipython.display.display({"text/plain": text, "text/html": html}, raw=True)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
