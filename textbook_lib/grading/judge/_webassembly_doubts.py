"""Telling when an answer may have failed only because it ran in WebAssembly."""

import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from ..cases import TOO_SLOW, Outcome, Question
from ..notebook import Program, Step
from ._passes import MAY_BE_THE_GRADERS, Verdict
from ._session import LOST

_IN_PART = {"asyncio", "concurrent", "ctypes", "multiprocessing", "signal", "socket", "subprocess"}
_WHOLE = {*sys.stdlib_module_names, "numpy", "textbook_lib"} - _IN_PART - {"threading"}
_ERRORS = {TOO_SLOW, LOST, "MemoryError", "OverflowError", "ImportError", "ModuleNotFoundError"}
_MESSAGES = re.compile(r"int32|thread|emscripten|pyodide|too big|dimension exceeded", re.IGNORECASE)
_NO_ATTRIBUTE = re.compile(r"module '([\w.]+)' has no attribute '(\w+)'")
_TRAPS = re.compile(r"(seterr|errstate)\([^)]*(raise|call)|(simplefilter|filterwarnings)\(.error")
_GROWS = re.compile(r"prod|pow(er)?\(|factorial|comb\(|shift|<<|\*\*(?! *2\b)|\*=|(?<![.\d])\d{5}")
_LARGE = 2**15  # two of these multiply to what 32 bits hardly hold


def doubt_in_webassembly(
    question: Question, verdict: Verdict, program: Program, failures: Mapping[Step, Outcome]
) -> str:
    """Say how WebAssembly may be the cause of an answer's lost points, or return ""."""
    reason = next(_reasons(question, verdict, program, failures), "")
    return reason and f"It ran in WebAssembly, {reason}."


def _reasons(
    question: Question, verdict: Verdict, program: Program, failures: Mapping[Step, Outcome]
) -> Iterator[str]:
    behind, why = program.behind(question.name), verdict.result.diagnosis
    code = "\n".join([verdict.result.code, *(statement.source for statement in behind)])
    written = "\n".join(step.text for step in program.found if step.statement.opaque)
    for package in sorted(set().union(*(statement.imports for statement in behind)) - _WHOLE):
        if f"{package}.py" not in written:
            yield f"which lacks {package} or a part of it"
    if why and why.title in MAY_BE_THE_GRADERS:
        yield "which is slower than ordinary Python and has other limits"
    misses_a_name = any(each.error == "NameError" for each in verdict.outcomes)
    for step, failure in failures.items():
        hides_names = step.statement.opaque and (misses_a_name or not verdict.outcomes)
        if hides_names or (_differs(failure) and (misses_a_name or step.statement in behind)):
            yield f"where code that it may need failed ({failure.error}: {failure.message})"
    for failure in filter(_differs, verdict.outcomes):
        yield f"where it met {failure.error}, which ordinary Python might not"
    if _TRAPS.search(code):
        yield "where numpy cannot raise an error on overflow or division by zero"
    returned = any(not each.error for each in verdict.outcomes)
    if returned and why and not why.known and (_GROWS.search(code) or _is_large(question.calls)):
        yield "where numpy's integers have 32 bits and may overflow"


def _differs(failure: Outcome) -> bool:
    if missing := _NO_ATTRIBUTE.match(failure.message):
        return missing[2] in dir(sys.modules.get(missing[1]))
    return failure.error in _ERRORS or bool(_MESSAGES.search(failure.message))


def _is_large(data: Any) -> bool:
    if isinstance(data, dict | list | tuple):
        return any(map(_is_large, data.values() if isinstance(data, dict) else data))
    return isinstance(data, int) and abs(data) >= _LARGE
