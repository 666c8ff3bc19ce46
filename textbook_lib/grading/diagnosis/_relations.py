"""General diagnoses that relate an answer's numbers to the right ones, on every case alike."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..cases import Words, shape

_LEAST_CASES = 3


@dataclass(frozen=True)
class Pair:
    """The right result of a case and the answer's, as arrays."""

    right: np.ndarray
    given: np.ndarray


def _as_pair(expected: Any, actual: Any) -> Pair | None:
    """Return two results as arrays, if both are made of numbers. Dicts must share their keys."""
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() == actual.keys():
        expected, actual = list(expected.values()), [actual[key] for key in expected]
    if shape(expected) is None or shape(actual) is None:
        return None
    return Pair(np.array(expected, dtype=float), np.array(actual, dtype=float))


def _close(a: Any, b: Any, relative: float = 1e-6) -> bool:
    return np.shape(a) == np.shape(b) and np.allclose(a, b, relative, 1e-12, equal_nan=True)


def _sums_to_one(values: np.ndarray, axis: int | None = -1) -> bool:
    return values.ndim > 0 and np.allclose(values.sum(axis=axis), 1, 0, 1e-6)


def _are_logs(logs: np.ndarray, values: np.ndarray) -> bool:
    return _close(np.exp(logs), values, 1e-5)


def _plain_relations() -> Iterator[tuple[Callable[[Pair], bool], Words]]:
    yield (
        lambda p: p.right.ndim == 2 and _close(p.given, p.right.T),
        ("Transposed", "The values are right, but rows and columns have changed places."),
    )
    yield (
        lambda p: p.given.shape != p.right.shape and _close(p.given.ravel(), p.right.ravel()),
        (
            "Right values, wrong shape",
            "The values are right, but an axis is extra or missing. Compare the brackets below.",
        ),
    )
    yield (
        lambda p: _are_logs(p.given, p.right),
        (
            "Logarithms instead of values",
            "You return the logarithms of the right values. This question asks for the values.",
        ),
    )
    yield (
        lambda p: _are_logs(p.right, p.given),
        (
            "Values instead of logarithms",
            "This question asks for logarithms, and you return the values themselves.",
        ),
    )
    yield (
        lambda p: _close(p.given, -p.right),
        ("Wrong sign", "Every value has the right size and the opposite sign."),
    )
    yield (
        lambda p: _close(p.given, 1 - p.right),
        ("The opposite event", "You return 1 minus the right value, which is its complement."),
    )
    yield (
        lambda p: _close(p.given, p.right + 1),
        ("Off by one", "Every value is exactly 1 too large. Positions in Python start at 0."),
    )
    yield (
        lambda p: _close(p.given, p.right - 1),
        ("Off by one", "Every value is exactly 1 too small."),
    )
    for base in (2, 10):
        yield (
            lambda p, base=base: _close(p.given, p.right / np.log(base)),  # type: ignore[misc]
            (
                "Logarithm to another base",
                f"Your values are those of logarithms to base {base}. The course uses natural "
                "logarithms: `np.log`.",
            ),
        )
    yield (
        lambda p: _close(p.given, 100 * p.right),
        ("Percentages", "Your values are 100 times too large. Return shares, not percentages."),
    )
    yield (
        lambda p: _close(p.given, np.trunc(p.right)),
        (
            "Cut to whole numbers",
            "The fractional parts are lost. That happens with `//`, and when floats are stored in "
            "an integer array, such as one that `zeros_like` or `copy` made from integers.",
        ),
    )
    yield (
        lambda p: any(_close(p.given, p.right.round(places), 1e-12) for places in range(1, 9)),
        ("Rounded", "Your values are the right ones, rounded. Return them in full."),
    )
    yield (
        lambda p: p.right.ndim > 0 and any(_close(p.given, p.right[s]) for s in (0, slice(1))),
        (
            "Only the first part",
            "You return only the first entry or row of the result. Is `return` inside a loop?",
        ),
    )
    yield (
        lambda p: p.right.ndim > 0 and _close(p.given, p.right[:-1]),
        ("The last part is missing", "All is right but that the last entry or row is missing."),
    )
    yield (
        lambda p: p.right.ndim > 0 and _close(np.sort(p.given, None), np.sort(p.right, None))
        and p.given.shape == p.right.shape,
        (
            "Right values, wrong order",
            "The right values are there, in another order. The question says which order to use.",
        ),
    )  # fmt: skip


def _normalisation(pairs: list[Pair]) -> Words | None:
    """Say how results that should be distributions fail to be."""
    if not all(_sums_to_one(p.right) and p.given.shape == p.right.shape for p in pairs):
        return None
    if 2 * sum(_sums_to_one(p.given) for p in pairs) > len(pairs):
        return None
    table = pairs[0].right.ndim > 1
    if table and all(_sums_to_one(p.given, 0) for p in pairs):
        return "Normalised along the wrong axis", "Your columns sum to 1. It is each row that must."
    if table and all(_sums_to_one(p.given, None) for p in pairs):
        return (
            "Normalised as a whole",
            "Your whole table sums to 1. Each row is a distribution of its own, and must sum to 1.",
        )
    subject = "Each row" if table else "The result"
    if all(_close(p.given / p.given.sum(-1, keepdims=True), p.right) for p in pairs):
        return (
            "Not normalised",
            f"{subject} has the right proportions but does not sum to 1. Look at what you divide "
            "by: it must be the total of the very numbers that you divide.",
        )
    return "Not normalised", f"{subject} should be a distribution, but yours does not sum to 1."


def _factor(pairs: list[Pair]) -> Words | None:
    """Notice results that are all the same multiple of the right ones."""
    if any(p.given.shape != p.right.shape for p in pairs):
        return None
    right = np.concatenate([p.right.ravel() for p in pairs])
    given = np.concatenate([p.given.ravel() for p in pairs])
    factor = np.median((given / right)[np.isfinite(right) & (np.abs(right) > 1e-9)])
    if abs(factor) > 1e-9 and abs(factor - 1) > 1e-3 and _close(given, factor * right):
        return "Off by a constant factor", f"Every value is {factor:.4g} times the right one."
    return None


def relation(results: list[tuple[Any, Any]], wrong: int) -> Words | None:
    """Return what holds in all `results`, each a right value and the answer's, if anything.

    `wrong` of them differ. With only a few such, a relation could be chance.
    """
    results = [result for result in results if result != (None, None)]
    pairs = [pair for result in results if (pair := _as_pair(*result))]
    if wrong < _LEAST_CASES or len(pairs) < len(results):
        return None
    with np.errstate(all="ignore"):
        for holds, words in _plain_relations():
            if all(map(holds, pairs)):
                return words
        with suppress(ValueError, IndexError):  # empty results have no sums or medians
            return _normalisation(pairs) or _factor(pairs)
    return None
