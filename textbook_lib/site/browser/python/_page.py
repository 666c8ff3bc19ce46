"""Answering the page's requests. A verdict comes from the notebook's own `Check`."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

from ....grading.cases import (
    CANNOT_RUN,
    SECONDS,
    Question,
    QuestionResult,
    attempt,
    decode,
    plain,
    show_call,
)
from ....grading.diagnosis import as_html, good_answer, hints_for, message_as_html, trace_of
from ....grading.notebook import Statement, needed, provided_statements
from ....grading.student import Check
from . import _scipy
from ._fetching import Fetch, NotHere, RestOfNumpy, use_published_corpora
from ._lacks import lacking, wide_integers, with_wide_integers
from ._running import Cell, Printer, Trouble, file_name, prelude, run

_LONG = 300  # seconds for a cell that is no answer. The page's Stop button ends it sooner
_IN_JUPYTER = (
    "Your code may well be right. If you cannot do without it, download your notebook for Jupyter."
)
Reply = dict[str, Any]


class _Check(Check):
    """Links to this site, and judges each function once while the worked cells ask about it."""

    def __init__(self, packed: str, namespace: dict[str, Any], links: dict[str, str]) -> None:
        super().__init__(packed, namespace)
        self.known: dict[Any, QuestionResult] = {}

        def linked(each: Any) -> Any:
            url = links.get(each.reading.title, each.reading.url)
            return replace(each, reading=replace(each.reading, url=url))

        for name, question in self._questions.items():
            mistakes = list(map(linked, question.mistakes))
            self._questions[name] = replace(linked(question), mistakes=mistakes)

    def _current(self, question: Question) -> QuestionResult:
        key = question.name, id(self._namespace.get(question.name))
        if key not in self.known:
            self.known[key] = super()._current(question)
        return self.known[key]

    def question(self, name: str) -> Question:
        return self._questions[name]

    def verdict(self, name: str) -> QuestionResult:
        question, answer = self._questions[name], self._namespace[name]
        return self._diagnosed(question, answer) if callable(answer) else self._current(question)

    def good_answer(self, name: str) -> str:
        return good_answer(next(each for each in self._suite.written if each.name == name)).html


class Page:
    """One set. Each request brings all the code cells, so only what is on the page counts."""

    def __init__(self, packed: str, links: str, fetch: Fetch, show: Callable[[str], None]) -> None:
        sys.modules.update(_scipy.modules())
        sys.meta_path.append(RestOfNumpy(fetch))
        self._fetch, self._show, self._has_corpora = fetch, show, False
        self._namespace: dict[str, Any] = {}
        self._check = _Check(packed, self._namespace, json.loads(links))
        self._ran: list[str] = []  # the code behind the namespace, if worked cells may go on in it

    def handle(self, request: str) -> str:
        try:
            return json.dumps(self._reply(json.loads(request)))
        except NotHere as lack:
            return json.dumps(_told(Trouble(str(lack), lack=True), []))

    def _reply(self, asked: dict[str, Any]) -> Reply:
        cells = [Cell(**each) for each in asked["cells"]]
        target = next((cell for cell in cells if cell.key == asked["key"]), None)
        action, name = asked["action"], asked.get("name", "")
        if target is None:
            return {"html": self._check.good_answer(name)}
        if action == "hint":
            advice = hints_for(self._check.question(name), asked["count"])
            return {"html": advice.html, "last": len(advice.steps) >= advice.total}
        if action == "run":
            return (self._given if target.role == "given" else self._own)(cells, target)
        return self._answer(prelude(cells, target), target, name, action)

    def _afresh(self, before: Sequence[str] = ()) -> None:
        self._ran = []
        self._check.known.clear()
        self._namespace.clear()
        self._namespace.update(__name__="__main__", check=self._check, display=print)
        for source in before:
            self._run(source, _LONG if "load_corpus(" in source else 10 * SECONDS)

    def _run(self, source: str, seconds: float, *, shown: bool = False) -> Trouble | None:
        if "load_corpus" in source and not self._has_corpora:  # too slow for every start
            use_published_corpora(self._fetch)
            self._has_corpora = True
        return run(source, self._namespace, seconds, Printer(self._show) if shown else None)

    def _given(self, cells: Sequence[Cell], target: Cell) -> Reply:
        """Run one of the set's cells, after all that is above it and has not yet run."""
        above = cells[: cells.index(target)]
        own = [part for cell in cells if cell.role != "given" for part in cell.statements()]
        answers = [part for cell in above if cell.role == "answer" for part in cell.statements()]
        useful = needed(own, [name for part in answers for name in part.defines])
        useful += [part for part in own if part.opaque and part.declares]
        sources = []
        for cell in [*above, *(each for each in cells[len(above) :] if each.role != "given")]:
            parts = [part for part in cell.statements() if cell.role == "given" or part in useful]
            late = cell not in above
            sources.append([part.source for part in parts if not late or part.declares])
        # What the student defines further down comes first, so that it replaces nothing above.
        wanted = [s for each in [*sources[len(above) :], *sources[: len(above)]] for s in each]
        if not self._ran or self._ran != wanted[: len(self._ran)]:
            self._afresh()
        for source in wanted[len(self._ran) :]:
            trouble = self._run(source, _LONG)
            if trouble and trouble.lack:
                return _told(trouble, [])
        self._ran = [*wanted, *(part.source for part in target.statements())]
        source = "\n".join(self._ran[len(wanted) :])
        trouble = self._run(source, _LONG, shown=True)
        return _told(trouble, [*useful, *target.statements()]) | {"lines": []}

    def _own(self, cells: Sequence[Cell], target: Cell) -> Reply:
        before = prelude(cells, target)
        self._afresh([part.source for part in before])
        return _told(self._run(target.source, _LONG, shown=True), [*before, *target.statements()])

    def _answer(self, before: list[Statement], target: Cell, name: str, action: str) -> Reply:
        code, sources = [*before, *target.statements()], [part.source for part in before]
        self._afresh(sources)
        trouble = self._run(target.source, SECONDS, shown=True)
        defined = name in self._namespace and any(name in part.defines for part in code)
        if trouble and (not defined or lacking(code)):
            return _told(trouble, code)
        if not defined:
            return _told(Trouble(f"This box must define {name}. Keep that name as it was."), code)
        question, function = self._check.question(name), self._namespace[name]
        if action == "trace":
            return {"html": trace_of(question, function, self._namespace).html}

        result = self._check.verdict(name)
        lines = _lines(result, function, target)
        if any("print" in part.uses for part in code) and callable(function):
            self._show_prints(question, result, function)
        if result.attempted and not result.passed:
            if lack := lacking(code) or _lack_of_the_test(question, result):
                raise NotHere(lack)
            result = self._with_wide_integers(result, [*sources, target.source])
        reply = _told(trouble, code)
        if not result.passed:
            reply["lines"] = lines or reply.get("lines", [])
        return reply | {"html": as_html(result), "points": result.points, "passed": result.passed}

    def _with_wide_integers(self, result: QuestionResult, sources: list[str]) -> QuestionResult:
        """Return the result under the integers of 64 bits that Jupyter has, if that is better."""
        costly = result.diagnosis and result.diagnosis.title in ("Did not finish", "Out of memory")
        if costly or not any("numpy" in source for source in sources):
            return result
        question = self._check.question(result.name)
        narrow = self._check._current(question)  # before a faulty line overruled a known mistake
        with wide_integers():
            self._afresh(list(map(with_wide_integers, sources)))
            wide = self._check._current(question)
        return wide if _merit(wide) > _merit(narrow) else result

    def _show_prints(self, question: Question, result: QuestionResult, function: Any) -> None:
        """Call the answer once more, on the case that the verdict shows or else on the first."""
        calls = {show_call(question.name, case.arguments): case for case in question.cases}
        call = result.diagnosis.evidence.get("Call", "") if result.diagnosis else ""
        call = call if call in calls else next(iter(calls))
        printed: list[str] = []

        def action() -> None:
            with redirect_stdout(Printer(printed.append)):
                plain(function(*decode(calls[call].arguments, for_call=True)))

        attempt(action, self._namespace, SECONDS / 10)
        if printed:
            self._show(f"Printed by {call}:\n{''.join(printed)}")


def _merit(result: QuestionResult) -> tuple[float, bool]:
    return result.points, bool(result.diagnosis and result.diagnosis.known)


def _lack_of_the_test(question: Question, result: QuestionResult) -> str:
    """Name what the author's test needs and the browser lacks, if anything."""
    evidence = result.diagnosis.evidence.values() if result.diagnosis else ()
    failure = next((each for each in evidence if each.startswith(CANNOT_RUN)), "")
    return lacking(provided_statements([question.test])) or failure


def _lines(result: QuestionResult, function: Any, cell: Cell) -> list[int]:
    """Return the lines of the cell that a diagnosis points to."""
    why, code = result.diagnosis, getattr(function, "__code__", None)
    if not (why and code and code.co_filename == file_name(cell.source)):
        return []
    quoted = why.evidence.get("Your line")
    same = [n for n, line in enumerate(cell.source.split("\n"), 1) if line.strip() == quoted]
    return [code.co_firstlineno - 1 + line for line in why.lines] or same[:1]


def _told(trouble: Trouble | None, code: Sequence[Statement]) -> Reply:
    if trouble is None:
        return {}
    if lack := trouble.message if trouble.lack else lacking(code):
        words = f"Not checked here. {lack} {_IN_JUPYTER}"
        reply = {"html": message_as_html(words), "unchecked": True}
        return reply if trouble.lack else reply | {"error": trouble.message}
    return {"error": trouble.message, "lines": [trouble.line] if trouble.line else []}
