"""Draws for a rubric's cases, without the symmetry that lets mistakes pass."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_TRIES = 10_000


def unsorted_choice(rng: np.random.Generator, items: Sequence[Any], n: int) -> list[Any]:
    """Return a list of `n` of the items, never in sorted order, so that sorting them shows."""
    if n < 2 or len(set(items)) < 2:
        raise ValueError("Only two or more different items can be out of order. Choose more.")
    while True:
        chosen: list[Any] = rng.choice(items, n, replace=False).tolist()
        if chosen != sorted(chosen):
            return chosen


def unequal_parts(rng: np.random.Generator, n: int, total: int) -> NDArray[np.int64]:
    """Return `n` different whole numbers above 0 that add up to `total`.

    Divided by `total`, they are a distribution with no zero and no tie.
    """
    for _ in range(_TRIES):
        parts = rng.multinomial(total, rng.dirichlet(np.full(n, 2)))
        if parts.all() and len(set(parts)) == n:
            return parts
    raise ValueError(
        f"A total of {total} leaves too little room for {n} different parts. Raise it."
    )
