"""The linear support vector machine: the hinge loss with an L2 penalty."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from .._checks import Floats, Matrix, check_fitted, check_number, check_whole
from ..losses import hinge_loss
from ._base import Classifier, all_or_nothing, scores_by_class, warn_unconverged, weights_by_class
from ._svm_dual import dual_estimates

if TYPE_CHECKING:
    from scipy.sparse import csr_array

__all__ = ["LinearSVM"]


class LinearSVM(Classifier):
    """Minimises Σ max(0, 1 − t z) + l2/2 × |weights|², with the bias not penalised.

    It gives scores but no probabilities. With more than two classes it trains one machine for each
    class against the rest.

    Args:
        l2: The strength of the penalty, above 0. It is 1/C in scikit-learn's `SVC`. Below about
            10⁻⁹ of a document's squared length, rounding can prevent convergence.
        tolerance: Stop when the objective is provably within this share of its minimum.
        max_steps: The most steps of the optimiser for each machine. Reaching it gives a warning.

    Attributes:
        classes_: The K labels, sorted.
        weights_: V values for two classes, and K x V for more.
        bias_: One number for two classes, and K for more.
        coefficients_: One a_n ≥ 0 per training document (K x N for more than two classes), such
            that weights = Σ a_n t_n features_n. Those with a_n > 0 are the support vectors.
        converged_: Whether `tolerance` was met.
    """

    weights_: Floats
    bias_: float | Floats

    def __init__(self, l2: float = 1.0, *, tolerance: float = 1e-3, max_steps: int = 100) -> None:
        self.l2 = check_number("l2", l2, positive=True)
        self.tolerance = check_number("tolerance", tolerance, positive=True)
        self.max_steps = check_whole("max_steps", max_steps)

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any]) -> Self:
        """Learn from an N x V matrix of features and N labels."""
        counts, targets = self._training_data(counts, labels)
        if len(self.classes_) == 2:
            machine = self._solve(counts, np.where(targets == 1, 1.0, -1.0))
            self.weights_, self.bias_, self.coefficients_, self.converged_ = machine
        else:
            sides = [np.where(targets == k, 1.0, -1.0) for k in range(len(self.classes_))]
            parts = zip(*(self._solve(counts, signs) for signs in sides), strict=True)
            self.weights_, self.bias_, self.coefficients_, converged = map(np.array, parts)
            self.converged_ = bool(converged.all())
        if not self.converged_:
            warn_unconverged(
                "LinearSVM has not converged. "
                "Raise l2, tolerance or max_steps, or scale the features down."
            )
        return self

    def decision_function(self, counts: Matrix) -> Floats:
        """Return z = weights · features + bias: N values for two classes, and N x K for more."""
        return self._new_data(counts) @ self.weights_.T + self.bias_

    def scores(self, counts: Matrix) -> Floats:
        """Return the N x K scores. With two classes the first scores 0 and the second z."""
        return scores_by_class(self.decision_function(counts))

    def linear_weights(self) -> tuple[Floats, Floats]:
        """Return K x V weights and K biases such that scores = counts @ weights.T + biases."""
        check_fitted(self, "weights_")
        return weights_by_class(self.weights_, self.bias_)

    def _solve(self, counts: csr_array, signs: Floats) -> _Machine:
        """Solve the dual problem, because the hinge's corner would stall a gradient method."""
        for a in islice(dual_estimates(counts, signs, 1 / self.l2), self.max_steps):
            if (machine := self._machine(counts, signs, a)).converged:
                break
        return machine

    def _machine(self, counts: csr_array, signs: Floats, a: Floats) -> _Machine:
        """Turn dual coefficients into weights and a bias, and test them for convergence."""
        positive = signs > 0
        totals = np.where(positive, a[positive].sum(), a[~positive].sum())
        a = a * (totals.min() / np.where(totals > 0, totals, 1))  # now Σ a_n t_n = 0 exactly
        weights = counts.T @ (a * signs)
        scores = counts @ weights

        # As the bias rises, the loss's slope starts at −(positives) and gains 1 at each corner.
        corners, flat = np.sort(signs - scores), positive.sum()
        bias = float(corners[flat - 1] + corners[flat]) / 2

        penalty = self.l2 / 2 * weights @ weights
        objective = hinge_loss(scores + bias, positive).sum() + penalty
        floor = self.l2 * a.sum() - penalty  # no weights have an objective below the dual's
        return _Machine(weights, bias, a, bool(objective - floor <= self.tolerance * objective))


class _Machine(NamedTuple):
    weights: Floats
    bias: float
    coefficients: Floats
    converged: bool
