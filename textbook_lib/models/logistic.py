"""Logistic regression: the model, and below it the objective J that training minimises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from .. import losses
from .._checks import (
    Floats,
    Indices,
    Matrix,
    Seed,
    check_fitted,
    check_labels,
    check_matrix,
    check_number,
    check_same_length,
    check_whole,
)
from ..optimization import Path, gradient_descent, stochastic_gradient_descent
from ._base import (
    ProbabilisticClassifier,
    all_or_nothing,
    scores_by_class,
    warn_unconverged,
    weights_by_class,
)
from ._lbfgs import rescaled_lbfgs

__all__ = ["LogisticObjective", "LogisticRegression"]


class LogisticRegression(ProbabilisticClassifier):
    """Binary or multinomial logistic regression, which minimises `LogisticObjective`.

    `fit` issues a `ConvergenceWarning` if it does not reach the minimum.

    Args:
        l2: The strength λ of the penalty. It is 1/C in scikit-learn.
        solver: `"lbfgs"` is scipy's, and much the fastest to the minimum. `"descent"` and `"sgd"`
            are the book's own. The steps of SGD shrink as 1 / (1 + epoch/10).
        max_steps: The most updates, or for SGD the most epochs.
        tolerance: Converged means that no entry of the gradient is larger, and that J is within
            this share of its minimum. L-BFGS measures the gradient in rescaled variables, in which
            common and rare words weigh about the same. A weak penalty leaves J nearly level around
            the minimum, so for l2 below 0.01, lower this if you need precise probabilities.
        step_size: For descent and SGD. The default is `LogisticObjective.safe_step_size`.
        batch_size: The documents in each update of SGD.
        rng: A random generator or a seed, for SGD's order.

    Attributes:
        classes_: The K labels, sorted.
        weights_: V values for two classes, where positive favours the second. K x V for more.
        bias_: One number for two classes, and K for more.
        objective_: The value of J that was reached.
        history_: J at the start and after each step.
        converged_: Whether that is the minimum, to within the tolerance.
    """

    def __init__(
        self,
        l2: float = 1.0,
        *,
        solver: Literal["lbfgs", "descent", "sgd"] = "lbfgs",
        max_steps: int = 2000,
        tolerance: float = 1e-4,
        step_size: float | None = None,
        batch_size: int = 32,
        rng: Seed = 0,
    ) -> None:
        if solver not in ("lbfgs", "descent", "sgd"):
            raise ValueError(f'solver is {solver!r}. Choose "lbfgs", "descent" or "sgd".')
        if step_size is not None:
            step_size = check_number("step_size", step_size, positive=True)
            if solver == "lbfgs":
                raise ValueError('L-BFGS chooses its own step_size. Set solver="descent" or "sgd".')
        self.l2 = check_number("l2", l2)
        self.solver = solver
        self.max_steps = check_whole("max_steps", max_steps)
        self.tolerance = check_number("tolerance", tolerance)
        self.step_size = step_size
        self.batch_size = check_whole("batch_size", batch_size)
        self.rng = rng

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any]) -> Self:
        """Learn from an N x V matrix of features and N labels, starting from weights of 0."""
        counts, targets = self._training_data(counts, labels)
        objective = LogisticObjective(counts, targets, self.l2)
        path = self._minimize(objective)
        self.weights_, self.bias_ = objective.unpack(path.point)
        self.objective_, self.history_ = path.value, path.values
        problem = self._problem(path, objective, targets)
        self.converged_ = not problem
        if problem:
            warn_unconverged(f"LogisticRegression has not converged: {problem}")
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

    def _minimize(self, objective: LogisticObjective) -> Path:
        if self.solver == "lbfgs":
            return rescaled_lbfgs(objective, self.max_steps, self.tolerance)
        problem = objective.value, objective.gradient, np.zeros(objective.size)
        if self.solver == "descent":
            return gradient_descent(
                *problem,
                step_size=self.step_size or objective.safe_step_size(),
                steps=self.max_steps,
                tolerance=self.tolerance,
                keep_points=False,
            )
        return stochastic_gradient_descent(
            *problem,
            n_examples=objective.counts.shape[0],
            batch_size=self.batch_size,
            step_size=self.step_size or objective.safe_step_size(self.batch_size),
            epochs=self.max_steps,
            decay=0.1,
            tolerance=self.tolerance,
            rng=self.rng,
            keep_points=False,
        )

    def _problem(self, path: Path, objective: LogisticObjective, targets: Indices) -> str:
        """Say why the end of the path is not the minimum, or nothing if it is."""
        if path.status == "diverged":
            return "the objective diverged. Lower step_size."
        if self.l2 == 0 and path.value < np.log(2):  # so each true class has over half the mass
            return "the classes are separable, so with l2=0 there is no minimum. Use l2 > 0."
        if self.l2 == 0 and _has_decisive_feature(objective.counts, targets):
            return "a feature never occurs in some class, so there is no minimum. Use l2 > 0."
        if path.status == "converged":
            if self.solver == "lbfgs":  # which has made the test below for itself
                return ""
            close = objective._is_close(path.value, objective.gradient(path.point), self.tolerance)
            return "" if close else "with so small an l2, J may fall much further. Lower tolerance."
        if path.steps < self.max_steps:
            return "rounding error stopped it before the tolerance was met. Raise tolerance."
        other = "l2" if self.solver == "lbfgs" else 'use solver="lbfgs"'
        return f"it stopped after {path.steps:,} steps. Raise max_steps, or {other}."


class LogisticObjective:
    """J = the NLL summed over the documents + l2/2 × |weights|², as a function of one vector.

    With two classes the vector holds the V weights and then the bias. With K > 2 it holds the K
    weights of the first feature, those of the second and so on, and then the K biases. The bias
    is never penalised, and `bias=False` leaves it out.

    >>> objective = LogisticObjective([[2, 0], [0, 1]], ["positive", "negative"], l2=1.0)
    >>> objective.gradient(np.zeros(objective.size)).tolist()
    [-1.0, 0.5, 0.0]

    Attributes:
        classes: The labels, sorted. With two, the second is y = 1.
        size: The length of the vector.
    """

    def __init__(
        self, counts: Matrix, labels: Iterable[Any], l2: float = 1.0, *, bias: bool = True
    ) -> None:
        self.counts, labels = check_matrix("counts", counts, signed=True), check_labels(labels)
        check_same_length(counts=self.counts, labels=labels)
        self.classes, self._targets = np.unique(labels, return_inverse=True)
        if len(self.classes) < 2:
            raise ValueError("labels needs two or more classes. Add documents of another class.")
        self.l2, self._has_bias = check_number("l2", l2), bias
        self._binary = len(self.classes) == 2
        self.size = (self.counts.shape[1] + bias) * (1 if self._binary else len(self.classes))

    def unpack(self, parameters: ArrayLike) -> tuple[Floats, Any]:
        """Split the vector into weights (V, or K x V) and bias (a number, or K)."""
        vector = np.asarray(parameters, dtype=float)
        if vector.shape != (self.size,):
            raise ValueError(f"parameters has shape {vector.shape}. Give {self.size} numbers.")
        table = vector if self._binary else vector.reshape(-1, len(self.classes))
        return (table[:-1].T, table[-1]) if self._has_bias else (table.T, 0 * table[-1])

    def value(self, parameters: ArrayLike) -> float:
        """Return J."""
        weights, bias = self.unpack(parameters)
        return self._value(self.counts @ weights.T + bias, weights)

    def gradient(self, parameters: ArrayLike, rows: Indices | None = None) -> Floats:
        """Return Σ_n residual_n × features_n + l2 × weights, and Σ_n residual_n for the bias.

        With `rows`, return the part of those documents, each of which carries 1/N of the penalty.
        """
        weights, bias = self.unpack(parameters)
        counts = self.counts if rows is None else self.counts[rows]
        targets = self._targets if rows is None else self._targets[rows]
        return self._gradient(counts @ weights.T + bias, weights, counts, targets)

    def value_and_gradient(self, parameters: ArrayLike) -> tuple[float, Floats]:
        """Return both, computing the scores once."""
        weights, bias = self.unpack(parameters)
        z = self.counts @ weights.T + bias
        return self._value(z, weights), self._gradient(z, weights, self.counts, self._targets)

    def safe_step_size(self, batch_size: int | None = None) -> float:
        """Return 1 / (the greatest curvature of J), a step with which gradient descent goes down.

        With `batch_size`, estimate the same for a typical minibatch's part of J.
        """
        counts, n = self.counts, self.counts.shape[0]
        image = np.random.default_rng(0).normal(size=n)
        for _ in range(30):  # the power method, for the largest eigenvalue of counts @ counts.T
            image = counts @ (counts.T @ image) + self._has_bias * image.sum()
            image /= (eigenvalue := np.linalg.norm(image)) or 1
        bend = 1 / 4 if self._binary else 1 / 2  # the NLL's greatest curvature in the scores
        curvature = bend * eigenvalue + self.l2
        if batch_size is not None and batch_size < n:
            one_document = bend * (counts.data @ counts.data / n + self._has_bias)
            curvature = curvature * batch_size / n + one_document
        return float(1 / (curvature or 1))

    def _is_close(self, value: float, gradient: Floats, share: float) -> bool:
        """Say whether the gradient shows J to be within `share` of its minimum.

        The penalty bends J by at least l2, so moving the weights gains at most |gradient|² / 2 l2.
        With l2 = 0 there is no such bound, and a small gradient has to do.
        """
        return self.l2 == 0 or bool(gradient @ gradient <= 2 * self.l2 * share * value)

    def _value(self, scores: Floats, weights: Floats) -> float:
        if not np.isfinite(scores).all():
            return np.inf  # a descent has diverged, and will say so
        nll = losses.binary_nll if self._binary else losses.multiclass_nll
        return float(nll(scores, self._targets).sum() + self.l2 / 2 * np.square(weights).sum())

    def _gradient(self, scores: Floats, weights: Floats, counts: Any, targets: Indices) -> Floats:
        if not np.isfinite(scores).all():
            return np.full(self.size, np.nan)
        slope = losses.binary_nll_gradient if self._binary else losses.multiclass_nll_gradient
        residuals, share = slope(scores, targets), len(targets) / len(self._targets)
        of_weights = (counts.T @ residuals + share * self.l2 * weights.T).ravel()
        return np.append(of_weights, residuals.sum(axis=0)) if self._has_bias else of_weights


def _has_decisive_feature(counts: Any, targets: Indices) -> bool:
    """Say whether a feature that is never negative occurs in one class and not in another.

    Lowering its weight in that other class then lowers the NLL, without end.
    """
    membership = targets[:, np.newaxis] == np.arange(targets.max() + 1)
    occurs = abs(counts).T @ membership > 0
    never_negative = (counts < 0).sum(axis=0) == 0
    return bool((never_negative & occurs.any(axis=1) & ~occurs.all(axis=1)).any())
