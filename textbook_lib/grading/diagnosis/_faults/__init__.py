"""Finding the faulty line: by what can be seen in the code, and by edits that mend it."""

from collections.abc import Sequence
from dataclasses import replace

from ...cases import ASKS_FOR_INPUT, TOO_LARGE, Outcome, Question, QuestionResult, Runner

_NOT_FOR_EDITS = ("KeyboardInterrupt", ASKS_FOR_INPUT, "NotImplementedError")


def locate(
    question: Question,
    result: QuestionResult,
    outcomes: Sequence[Outcome],
    source: str,
    run: Runner,
) -> QuestionResult:
    """Sharpen a wrong answer's diagnosis by reading and editing its `source`. Points stay."""
    from ._finding import sharpened  # right answers need none of it

    why = result.diagnosis
    if not why or "Call" not in why.evidence or any(o.error in _NOT_FOR_EDITS for o in outcomes):
        return result
    if any(o.error == "MemoryError" or o.value == TOO_LARGE for o in outcomes):
        return result  # each edit would cost as much again, and the budget counts only lines
    try:
        return replace(result, diagnosis=sharpened(question, why, outcomes, source, run))
    except (SyntaxError, ValueError, LookupError, ArithmeticError, RecursionError):
        return result  # code and outcomes are the student's to choose, and must not end a run
