"""How telling a result is, and how near to the right one."""

from collections.abc import Callable
from math import isfinite
from typing import Any

from ...cases import Outcome, is_number


def is_distinctive(value: Any) -> bool:
    """Say whether a value is too elaborate for two answers to share by chance."""
    text = repr(value)
    return len(text) > 12 and len(set(text)) > 8


def gist(outcome: Outcome) -> str:
    return repr((outcome.value, outcome.error, outcome.message, outcome.changed))


def exactly(expected: float, given: float) -> float:
    return 1 if abs(expected - given) <= 1e-6 * abs(expected) else 0.2


def roughly(expected: float, given: float) -> float:
    if expected == given:
        return 1
    size = abs(expected) + abs(given)
    return 1 - abs(expected - given) / size if isfinite(size) else 0


def nearness(expected: Any, given: Any, numbers: Callable[[float, float], float]) -> float:
    """Say from 0 to 1 how much of a result has the right form and the right entries."""
    if is_number(expected) and is_number(given):
        return numbers(expected, given)
    if isinstance(expected, dict) and isinstance(given, dict):
        expected, given = list(expected.values()), [given.get(key) for key in expected]
    if isinstance(expected, list) and isinstance(given, list):
        parts = sum(nearness(a, b, numbers) for a, b in zip(expected, given, strict=False))
        share = parts / max(len(expected), len(given), 1)
        return 0.1 + 0.2 * (len(expected) == len(given)) + 0.7 * share
    return 1 if expected == given else 0.2 * (type(expected) is type(given))
