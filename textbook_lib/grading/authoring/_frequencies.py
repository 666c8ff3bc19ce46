"""A test for a sampler, with a proven bound on its false alarms."""

from collections import Counter
from collections.abc import Mapping
from math import inf, isclose, log
from typing import Any

_FALSE_ALARM = 1e-9


def assert_drawn_from(draws: Any, probabilities: Any) -> None:
    """Fail unless a list looks like independent draws from a distribution.

    `probabilities` maps each outcome to its probability, or lists those of 0, 1, 2 and so on. A
    draw that is a list stands for the tuple. Each outcome's share is tested, and so is how often
    neighbours are equal. By Chernoff's bound, right draws fail at most once in 10^9 calls.
    """
    pairs = (
        probabilities.items() if isinstance(probabilities, Mapping) else enumerate(probabilities)
    )
    chances = {outcome: float(p) for outcome, p in pairs}
    if not isclose(sum(chances.values()), 1, abs_tol=1e-9):
        raise ValueError(f"the probabilities sum to {sum(chances.values()):g}, and not to 1")
    if not isinstance(draws, list) or not draws:
        raise AssertionError("The result should be a list or array of draws.")
    draws = [tuple(each) if isinstance(each, list) else each for each in draws]
    counts, n = Counter(draws), len(draws)
    for outcome in counts:
        if not chances.get(outcome):
            raise AssertionError(f"{outcome!r} is drawn, but its probability is 0.")

    limit = log(2 * (len(chances) + 1) / _FALSE_ALARM)  # two tails for each thing that is tested
    for outcome, p in chances.items():
        if _surprise(counts[outcome], n, p) > limit:
            raise AssertionError(
                f"{outcome!r} is {counts[outcome] / n:.1%} of {n:,} draws, but its probability is "
                f"{p:.1%}. Chance does not explain that."
            )
    equal = [a == b for a, b in zip(draws[::2], draws[1::2], strict=False)]
    p = sum(each**2 for each in chances.values())
    if equal and _surprise(sum(equal), len(equal), p) > limit:
        raise AssertionError(
            f"The draws are not independent: {sum(equal) / len(equal):.1%} of neighbours are "
            f"equal, where chance would give {p:.1%}."
        )


def _surprise(count: int, n: int, p: float) -> float:
    """Return n times the divergence. A count this far out has probability exp(-that) at most."""
    sides = [(count, n * p), (n - count, n * (1 - p))]
    return sum(seen * log(seen / due) if due > 0 else inf for seen, due in sides if seen)
