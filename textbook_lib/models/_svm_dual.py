"""The SVM's dual problem, solved by an interior-point method.

The dual is to maximise Σ a_n − ½ |Σ a_n t_n f_n|², with 0 ≤ a_n ≤ C and Σ a_n t_n = 0. At its
maximum each document's margin t z is 1 + surplus − loss, where both are 0 or more, and

    a_n × surplus_n = 0    and    (C − a_n) × loss_n = 0.

The method asks only that these products be small, takes a step of Newton's method towards that,
and then asks for smaller ones. It needs 10 to 25 steps, where a gradient method needs more and
more as the documents grow in number. The constants here affect only the speed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._checks import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_COMMON = 400  # features that are handled as a dense table
_BLOCK = 1000  # rows of that table held at once
_SIDES = np.array([[1], [-1]])  # how a_n and C − a_n move when a_n rises


class _Point(NamedTuple):
    """A state of the search, or a change in it."""

    room: Floats  # 2 x N: a, and C − a
    slack: Floats  # 2 x N: the surplus, and the loss
    bias: float

    def plus(self, step: _Point) -> _Point:
        """Take the step, or as much of it as keeps every room and slack above 0."""
        steepest = max((-step.room / self.room).max(), (-step.slack / self.slack).max())
        length = 0.99 / max(steepest, 0.99)
        return _Point(
            self.room + length * step.room,
            self.slack + length * step.slack,
            self.bias + length * step.bias,
        )

    def mean_product(self) -> float:
        return float(np.mean(self.room * self.slack))


def dual_estimates(counts: csr_array, signs: Floats, limit: float) -> Iterator[Floats]:
    """Yield better and better coefficients a, with C = `limit`, without end."""
    features = _Features(counts, limit)
    first = min(limit / 2, 30 / features.typical)
    room = np.outer([first, limit - first], np.ones(len(signs)))
    point = _Point(room, 3 * first / room, 0.0)
    while True:
        # Mehrotra's rule: see how far a step towards products of 0 would get, and aim accordingly.
        newton = _Newton(features, signs, point)
        trial = newton.step(np.zeros_like(room), accuracy=0.1)
        now, then = point.mean_product(), point.plus(trial).mean_product()
        aim = max(now * (then / now) ** 3, 1e-14 * point.room[0].mean())  # less is lost to rounding
        point = point.plus(newton.step(aim - trial.room * trial.slack, accuracy=0.02))
        a, surplus = point.room[0], point.slack[0]
        yield np.where(100 * features.typical * a < surplus, 0, a)  # these are on their way to 0


class _Features:
    """The counts, split into the few common features and the many rare ones."""

    def __init__(self, counts: csr_array, limit: float) -> None:
        from scipy import sparse

        squares = counts.power(2)
        self.counts = counts
        self.typical = float(squares.sum() / counts.shape[0]) or 1.0  # the mean of |f|²
        is_common = np.zeros(counts.shape[1], bool)
        is_common[np.argsort(-squares.sum(axis=0))[:_COMMON]] = True
        # A change in the bias acts as the weight of a feature so large that it feels no penalty.
        self.constant = 10 * np.sqrt(self.typical + 1 / limit)
        column = sparse.csr_array(np.full((counts.shape[0], 1), self.constant))
        self.common = sparse.hstack([counts[:, is_common], column], "csr")
        self.rare, self.rare_squares = counts[:, ~is_common], squares @ ~is_common


class _Newton:
    """Newton's equations at one point: (F Fᵀ + diagonal) x = b, where x is the change in a t.

    Conjugate gradients solves them without forming F Fᵀ. It would be slow, as common words give
    that matrix a few huge eigenvalues, so its preconditioner inverts their part exactly.
    """

    def __init__(self, features: _Features, signs: Floats, point: _Point) -> None:
        from scipy.linalg import cho_factor

        self.features, self.signs, self.point = features, signs, point
        self.diagonal = (point.slack / point.room).sum(axis=0) + 1e-10 * features.typical
        signed, counts = point.room[0] * signs, features.counts
        self.shortfall = 1 - signs * (counts @ (counts.T @ signed) + point.bias)
        self.imbalance = signed.sum()

        self.rough = self.diagonal + features.rare_squares  # the rare words' part, roughly
        inner = np.eye(features.common.shape[1])
        for start in range(0, len(self.rough), _BLOCK):
            rows = slice(start, start + _BLOCK)
            block = features.common[rows].toarray() / np.sqrt(self.rough[rows, np.newaxis])
            inner += block.T @ block
        self.inner = cho_factor(inner)

    def step(self, products: Floats, accuracy: float) -> _Point:
        """Return the step after which, to first order, room × slack equals `products`."""
        (room, slack, _), stiffness = self.point, self.features.constant**2
        wanted = self.signs * (self.shortfall + (_SIDES * products / room).sum(axis=0))
        change = self._solve(wanted - stiffness * self.imbalance, accuracy)
        of_room = _SIDES * self.signs * change
        of_slack = (products - slack * of_room) / room - slack
        return _Point(of_room, of_slack, stiffness * (self.imbalance + change.sum()))

    def _solve(self, residual: Floats, accuracy: float) -> Floats:
        from scipy.linalg import cho_solve

        common, rare, diagonal = self.features.common, self.features.rare, self.diagonal
        x, direction, through_common = np.zeros((3, len(residual)))
        sizes = [np.inf]
        for _ in range(200):
            # Woodbury's identity, which also gives common @ common.T @ guess for nothing.
            shared = common @ cho_solve(self.inner, common.T @ (residual / self.rough))
            guess = (residual - shared) / self.rough
            sizes.append(residual @ guess)
            if sizes[-1] <= max(accuracy**2 * sizes[1], 0):
                break
            direction = guess + sizes[-1] / sizes[-2] * direction
            through_common = shared + sizes[-1] / sizes[-2] * through_common
            image = through_common + rare @ (rare.T @ direction) + diagonal * direction
            length = sizes[-1] / (direction @ image)
            x, residual = x + length * direction, residual - length * image
        return x
