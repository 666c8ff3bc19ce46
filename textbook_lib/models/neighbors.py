"""Nearest neighbours: keep the training documents, and let the closest ones vote."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np

from .._checks import Floats, Indices, Matrix, check_whole
from ..kernels import cosine_distances, euclidean_distances
from ._base import Classifier, all_or_nothing

__all__ = ["NearestNeighbors"]

_METRICS = {"cosine": cosine_distances, "euclidean": euclidean_distances}
_CELLS = 2**20  # distances held at once, so that memory does not grow with the number of queries


class NearestNeighbors(Classifier):
    """Predicts the commonest class among the training documents nearest to the new one.

    Of documents at the same distance (to 12 decimal places), the earlier in the training data is
    nearer. A tied vote goes to the first class in `classes_`. By cosine, an empty document is
    equally far from all, so its neighbours are the first training documents.

    Args:
        n_neighbors: How many documents vote.
        metric: `"cosine"` compares the proportions of words, and `"euclidean"` their counts.

    Attributes:
        classes_: The K labels, sorted.
        counts_: A copy of the training counts.
        targets_: The position in `classes_` of each training label.
    """

    _least_classes = 1

    def __init__(
        self, n_neighbors: int = 5, *, metric: Literal["cosine", "euclidean"] = "cosine"
    ) -> None:
        if metric not in _METRICS:
            raise ValueError(f'metric is {metric!r}. Choose "cosine" or "euclidean".')
        self.n_neighbors = check_whole("n_neighbors", n_neighbors)
        self.metric = metric

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any]) -> Self:
        """Remember N x V counts, dense or sparse, and N labels."""
        counts, self.targets_ = self._training_data(counts, labels)
        self.counts_ = counts.copy()
        self._check_enough()
        return self

    def nearest(self, counts: Matrix) -> tuple[Indices, Floats]:
        """Return the training rows nearest to each document, nearest first, and their distances.

        Both are N x `n_neighbors`. A training document counts as a neighbour of itself.
        """
        counts = self._new_data(counts)
        self._check_enough()
        shape = (counts.shape[0], self.n_neighbors)
        rows, distances = np.empty(shape, dtype=np.intp), np.empty(shape)
        step = max(1, _CELLS // len(self.targets_))
        for start in range(0, counts.shape[0], step):
            block = _METRICS[self.metric](counts[start : start + step], self.counts_)
            # Without rounding, the last bit of a square root would decide ties.
            for n, to_all in enumerate(np.ascontiguousarray(block.round(12)), start):
                rows[n] = _smallest(to_all, self.n_neighbors)
                distances[n] = to_all[rows[n]]
        return rows, distances

    def scores(self, counts: Matrix) -> Floats:
        """Return the N x K votes: how many of a document's neighbours are in each class."""
        rows, _ = self.nearest(counts)
        voters = self.targets_[rows]
        return np.stack([(voters == k).sum(axis=1) for k in range(len(self.classes_))], 1) * 1.0

    def _check_enough(self) -> None:
        if self.n_neighbors > len(self.targets_):
            raise ValueError(
                f"n_neighbors is {self.n_neighbors}, but there are only {len(self.targets_)} "
                "training documents. Lower n_neighbors, or add documents."
            )


def _smallest(values: Floats, m: int) -> Indices:
    """Return the positions of the m smallest values in order, without sorting the others."""
    close = np.flatnonzero(values <= np.partition(values, m - 1)[m - 1])
    return close[np.argsort(values[close], kind="stable")[:m]]
