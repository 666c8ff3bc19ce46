"""An answer followed line by line on the case that it fails."""

import sys
import textwrap
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from types import CellType, FunctionType, ModuleType
from typing import Any

from ..cases import (
    NOT_RUN,
    SECONDS,
    TOO_SLOW,
    Case,
    Outcome,
    Question,
    attempt,
    call_on_cases,
    chance_fixed_by,
    concrete,
    decode,
    plain,
    show,
    show_call,
)
from ._assess import assess
from ._recorder import Recorder, Row, globals_read
from ._render import _CODE, _WAITING, _WRAPPED, _box, _html, printable

_FIRST_ROWS, _LAST_ROWS = 40, 15
_WIDEST_CODE = 56


@dataclass(frozen=True)
class Trace:
    """What each line did during one `call`, and sentences on how it ended."""

    heading: str
    call: str
    rows: list[Row]
    ending: list[str]

    @property
    def text(self) -> str:
        listed = [textwrap.indent(row.code, "| " * row.depth).split("\n") for row in self.rows]
        lengths = (len(line) for code in listed for line in code)
        width = max((each for each in lengths if each <= _WIDEST_CODE), default=0)
        lines = [self.call]
        for row, code in zip(self.rows, listed, strict=True):
            above = len(code) - (len(code[-1]) <= width)  # lines with no room for a value beside
            effects = [""] * above + row.effects
            for i in range(max(len(code), len(effects))):
                left, right = "".join(code[i : i + 1]), "".join(effects[i : i + 1])
                number = row.number if row.number and not i else ""
                lines.append(f"{number:>3}  {left:<{width}}  {right}".rstrip())
        lines += self.ending
        return printable("\n".join([self.heading, *(f"    {line}" for line in lines)]))

    @property
    def html(self) -> str:
        def line(cells: list[str], style: str, indent: int = 0) -> str:
            number, code, effects = map(_html, cells)
            return (
                f'<div style="display:flex;gap:.8em;border-top:1px solid #8884;{style}">'
                f'<span style="flex:0 0 2.2em;text-align:right">{number}</span>'
                f'<span style="flex:1 1 0;{_WRAPPED}">'
                f'<span style="display:block;margin-left:{2 * indent}em">{code}</span></span>'
                f'<span style="flex:1 1 0;{_WRAPPED}">{effects}</span></div>'
            )

        parts = [
            f"<div><b>{_html(self.heading)}</b></div>",
            f'<div style="margin:.3em 0"><span style="{_CODE}">{_html(self.call)}</span></div>',
        ]
        if self.rows:
            parts.append(line(["Line", "Your code", "After that line"], "font-weight:bold"))
        for row in self.rows:
            cells = [str(row.number or ""), row.code, "\n".join(row.effects)]
            parts.append(line(cells, "font-family:monospace", row.depth))
        parts += [f'<div style="margin-top:.3em">{_html(each)}</div>' for each in self.ending]
        return _box(_WAITING, "".join(parts))


def trace_of(question: Question, function: Any, namespace: dict[str, Any]) -> Trace:
    """Follow an answer on the case that its diagnosis shows, or on the first if it fails none."""
    function, scratch = _on_scratch_paper(function, namespace)
    outcomes, _ = call_on_cases(function, scratch, question.calls, seeded=True)
    why = assess(question, outcomes).diagnosis
    calls = [show_call(question.name, case.arguments) for case in question.cases]
    shown = why.evidence.get("Call") if why else None
    i = calls.index(shown) if shown in calls else 0

    recorder = Recorder(scratch, namespace)
    arguments = decode(question.cases[i].arguments, for_call=True)

    def run() -> Any:
        tracer = sys.gettrace()
        sys.settrace(recorder.enter)
        try:
            return plain(function(*arguments))
        finally:
            sys.settrace(tracer)

    endless = outcomes[i].error in (TOO_SLOW, NOT_RUN)
    with chance_fixed_by(i, question.cases[i].arguments):
        outcome = attempt(run, scratch, SECONDS / 10 if endless else SECONDS)
    ending = _ending(question, question.cases[i], outcome)
    if outcomes[i].changed:
        ending.append("It also changes an argument. Look for the line after which that differs.")
    if not recorder.rows:
        ending.insert(0, "No line of yours ran. Define the function with def, in this notebook.")
    case = "a case that it fails" if shown else "an example" if why else "an example (it passes)"
    return Trace(f"{question.name}, line by line, on {case}", calls[i], _abridged(recorder), ending)


def _ending(question: Question, case: Case, outcome: Outcome) -> list[str]:
    if outcome.error == TOO_SLOW:
        return ["It did not finish. Look for a loop whose variables never come nearer to its end."]
    if outcome.error:
        return [f"It stops with {outcome.error}: {outcome.message}".removesuffix(": ")]
    if question.test:
        return [f"It returns {show(outcome.value)}."]
    if question.comparison.accepts(case.expected, outcome.value):
        return ["That result is right."]
    expected = concrete(case.expected)
    digits = 4 if show(expected) != show(outcome.value) else 10
    return [
        f"It returns {show(outcome.value, digits)}, and a right result is "
        f"{show(expected, digits)}.",
        "Work this case by hand, and find the first line at which your values and these differ.",
    ]


def _abridged(recorder: Recorder) -> list[Row]:
    rows = recorder.rows
    if recorder.full:
        return [*rows[:_FIRST_ROWS], Row(0, "... and many more steps", 0, [])]
    if (skipped := len(rows) - _FIRST_ROWS - _LAST_ROWS) > 5:
        gap = Row(0, f"... {skipped} more steps", 0, [])
        return [*rows[:_FIRST_ROWS], gap, *rows[-_LAST_ROWS:]]
    return rows


def _on_scratch_paper(function: Any, namespace: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """Return a twin of a function, and its globals: a copy of each that it can reach."""
    scratch = dict(namespace)
    copies: dict[int, Any] = {}

    def copy(value: Any) -> Any:
        if id(value) in copies or isinstance(value, ModuleType):
            return copies.get(id(value), value)
        if not isinstance(value, FunctionType) or value.__globals__ is not namespace:
            with suppress(Exception):  # such as an open file, which has no copy
                return deepcopy(value, copies)
            return value
        cells = tuple(CellType() for _ in value.__closure__ or ())
        twin = copies[id(value)] = FunctionType(value.__code__, scratch, closure=cells)
        twin.__defaults__ = copy(value.__defaults__)
        twin.__kwdefaults__ = copy(value.__kwdefaults__)
        vars(twin).update({name: copy(each) for name, each in vars(value).items()})
        for cell, original in zip(cells, value.__closure__ or (), strict=True):
            with suppress(ValueError):  # it is empty
                cell.cell_contents = copy(original.cell_contents)
        for name in globals_read(value.__code__) & namespace.keys():
            scratch[name] = copy(namespace[name])
        return twin

    return copy(function), scratch
