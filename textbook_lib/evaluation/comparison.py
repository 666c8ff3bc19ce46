"""Whether one model is really ahead of another on the same test documents."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._checks import Seed, check_same_length
from ._arguments import check_per_document
from .metrics import bootstrap_interval


@dataclass(frozen=True)
class Comparison:
    """The first model's mean score minus the second's, and an interval for that difference."""

    difference: float
    low: float
    high: float


def paired_bootstrap(
    first: ArrayLike,
    second: ArrayLike,
    *,
    groups: Iterable[Any] | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    rng: Seed = 0,
) -> Comparison:
    """Compare two models by resampling documents, each with both of its scores.

    `first` and `second` hold one score per document, in the same order. For accuracy, pass
    `predictions == labels`. The interval allows for the luck of the test documents, which are
    taken to be independent unless `groups` gives each one's group. It does not allow for the luck
    of the training documents.
    """
    ours, theirs = check_per_document("first", first), check_per_document("second", second)
    check_same_length(first=ours, second=theirs)
    low, high = bootstrap_interval(
        ours - theirs, groups=groups, level=level, resamples=resamples, rng=rng
    )
    return Comparison(float(np.mean(ours - theirs)), low, high)
