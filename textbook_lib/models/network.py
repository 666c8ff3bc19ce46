"""A neural network with one hidden layer: softmax regression on features that it learns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .._checks import (
    Floats,
    Indices,
    Matrix,
    Seed,
    check_fitted,
    check_number,
    check_same_length,
    check_whole,
    class_indices,
)
from ..losses import multiclass_nll, multiclass_nll_gradient
from ._base import ProbabilisticClassifier, all_or_nothing, warn_unconverged

if TYPE_CHECKING:
    from scipy.sparse import csr_array

__all__ = ["NeuralNetwork"]


class NeuralNetwork(ProbabilisticClassifier):
    """Computes h = tanh(U f + d), then P(y | x) = softmax(β h + b).

    Training minimises the summed NLL + l2/2 × (|U|² + |β|²) by L-BFGS. The objective is not
    convex, so the result depends on the random start.

    Args:
        hidden: The number H of hidden units.
        l2: The strength of the penalty. Biases are not penalised. If it is too strong for the data,
            the best weights are all 0, and every document gets the commonest class.
        tolerance: Stop when a step gains less than this share of the objective, provided that the
            network does better than one that ignores the features.
        max_steps: The most steps of the optimiser. Reaching it gives a warning.
        rng: A random generator or a seed, for the starting weights.

    Attributes:
        classes_: The K labels, sorted.
        parameters_: U (H x V), d (H), β (K x H) and b (K) in one flat vector. See `layers`.
        converged_: Whether training stopped before `max_steps`.
    """

    def __init__(
        self,
        hidden: int = 8,
        *,
        l2: float = 1.0,
        tolerance: float = 1e-6,
        max_steps: int = 1000,
        rng: Seed = 0,
    ) -> None:
        self.hidden = check_whole("hidden", hidden)
        self.l2 = check_number("l2", l2)
        self.tolerance = check_number("tolerance", tolerance)
        self.max_steps = check_whole("max_steps", max_steps)
        self.rng = rng

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any]) -> Self:
        """Learn from an N x V matrix of features and N labels."""
        from scipy.optimize import minimize

        counts, targets = self._training_data(counts, labels)
        sizes = np.bincount(targets)
        plateau = -sizes @ np.log(sizes / len(targets))  # the objective if features are ignored
        values = [np.inf]

        def stop_if_level(intermediate_result: Any) -> None:  # scipy goes by this argument's name
            values.append(value := intermediate_result.fun)
            if value < plateau and values[-2] - value <= self.tolerance * value:
                raise StopIteration

        result = minimize(
            self._objective,
            self._random_start(counts),
            (counts, targets),
            "L-BFGS-B",
            jac=True,
            callback=stop_if_level,
            options={"maxiter": self.max_steps, "maxfun": np.inf, "ftol": 0},
        )
        self.parameters_, self.converged_ = result.x, result.nit < self.max_steps
        if not self.converged_:
            warn_unconverged(
                f"NeuralNetwork has not converged after {self.max_steps:,} steps. "
                "Raise max_steps or l2."
            )
        return self

    def layers(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Return copies of the hidden weights U and biases d, and the output's β and b."""
        check_fitted(self, "parameters_")
        return self._unpack(self.parameters_.copy())

    def hidden_features(self, counts: Matrix) -> Floats:
        """Return h = tanh(U f + d) for each document, N x H."""
        inner, inner_bias, _, _ = self.layers()
        return np.tanh(self._new_data(counts) @ inner.T + inner_bias)

    def scores(self, counts: Matrix) -> Floats:
        """Return z = β h + b for each document, N x K."""
        _, _, outer, outer_bias = self.layers()
        return self.hidden_features(counts) @ outer.T + outer_bias

    def objective(
        self, parameters: Floats, counts: Matrix, labels: Iterable[Any]
    ) -> tuple[float, Floats]:
        """Return the objective and its gradient at any vector shaped like `parameters_`."""
        counts, targets = self._new_data(counts), class_indices(labels, self.classes_)
        check_same_length(counts=counts, labels=targets)
        if np.shape(parameters) != self.parameters_.shape:
            raise ValueError(f"parameters must be a flat list of {self.parameters_.size} numbers.")
        return self._objective(np.asarray(parameters, dtype=float), counts, targets)

    def _objective(
        self, parameters: Floats, counts: csr_array, targets: Indices
    ) -> tuple[float, Floats]:
        inner, inner_bias, outer, outer_bias = self._unpack(parameters)
        hidden = np.tanh(counts @ inner.T + inner_bias)
        scores = hidden @ outer.T + outer_bias
        penalty = self.l2 / 2 * (np.sum(inner**2) + np.sum(outer**2))

        # Backpropagation: the chain rule, from the scores back to the hidden units' inputs.
        residuals = multiclass_nll_gradient(scores, targets)
        blame = (residuals @ outer) * (1 - hidden**2)  # tanh′ = 1 − tanh²
        gradients = [
            (counts.T @ blame).T + self.l2 * inner,
            blame.sum(axis=0),
            residuals.T @ hidden + self.l2 * outer,
            residuals.sum(axis=0),
        ]
        value = multiclass_nll(scores, targets).sum() + penalty
        return float(value), np.concatenate([gradient.ravel() for gradient in gradients])

    def _unpack(self, parameters: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        sizes = [self.hidden * self.n_features_, self.hidden, len(self.classes_) * self.hidden]
        inner, inner_bias, outer, outer_bias = np.split(parameters, np.cumsum(sizes))
        return (
            inner.reshape(self.hidden, -1),
            inner_bias,
            outer.reshape(-1, self.hidden),
            outer_bias,
        )

    def _random_start(self, counts: csr_array) -> Floats:
        """Units that start alike stay alike. Small inputs keep tanh off its flat tails.

        Sparse features get smaller weights still. Otherwise the penalty on so many weights dwarfs
        the NLL, and the long first steps that shrink them throw the biases far out on those tails.
        """
        rng, n_classes = np.random.default_rng(self.rng), len(self.classes_)
        length = np.sqrt(counts.power(2).sum() / counts.shape[0]) or 1.0
        density = counts.nnz / counts.shape[0] / counts.shape[1]
        inner = rng.normal(0, np.sqrt(density) / length, self.hidden * self.n_features_)
        outer = rng.normal(0, 1 / np.sqrt(self.hidden), n_classes * self.hidden)
        return np.concatenate([inner, rng.normal(0, 0.5, self.hidden), outer, np.zeros(n_classes)])
