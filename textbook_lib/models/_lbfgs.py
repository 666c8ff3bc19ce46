"""scipy's L-BFGS, after a change of variables that suits word counts.

J is a long, narrow valley: it bends thousands of times more sharply along the weight of "the"
than along that of a rare word, and common words move all scores together, as the bias does.
Centring each feature on its mean removes that overlap, and dividing each variable by the square
root of its curvature makes the valley rounder. The minimum is the same, and the counts are
untouched, so they stay sparse.
"""

from typing import Any, Protocol

import numpy as np

from .._checks import Floats
from ..optimization import Path

_BEND = 0.03  # a typical p(1 − p) near the minimum on text. It affects only the speed


class Objective(Protocol):
    """What the search needs of a `LogisticObjective`."""

    counts: Any
    l2: float
    size: int

    def value(self, parameters: Floats) -> float: ...
    def value_and_gradient(self, parameters: Floats) -> tuple[float, Floats]: ...
    def _is_close(self, value: float, gradient: Floats, share: float) -> bool: ...


def rescaled_lbfgs(objective: Objective, max_steps: int, tolerance: float) -> Path:
    """Minimise an objective that has a bias, starting from 0."""
    from scipy.optimize import minimize

    counts = objective.counts
    n_documents, n_features = counts.shape
    means = counts.T @ np.full(n_documents, 1 / n_documents)
    squares = np.zeros(n_features)
    np.add.at(squares, counts.indices, np.square(counts.data))
    spreads = squares - n_documents * means**2
    constant = spreads <= 1e-9 * squares  # for such a feature, any scale will do
    spreads = np.where(constant, 1 + squares, spreads)
    curvatures = np.append(_BEND * spreads + objective.l2, _BEND * n_documents)
    scales = curvatures[:, np.newaxis] ** -0.5  # a row for each feature, and one for the bias
    flat = close = False  # at the latest point tried, which after a step is where the step ended

    def parameters(variables: Floats) -> Floats:
        table = scales * variables.reshape(n_features + 1, -1)
        table[-1] -= means @ table[:-1]
        return table.ravel()

    def value_and_gradient(variables: Floats) -> tuple[float, Floats]:
        nonlocal close, flat
        value, gradient = objective.value_and_gradient(parameters(variables))
        close = objective._is_close(value, gradient, tolerance)
        table = gradient.reshape(n_features + 1, -1)  # the chain rule, back through `parameters`
        table[:-1] -= np.outer(means, table[-1])
        table *= scales
        flat = bool(np.abs(table).max() <= tolerance)
        return value, table.ravel()

    def record(intermediate_result: Any) -> None:  # scipy goes by this argument's name
        values.append(intermediate_result.fun)
        if flat and close:
            raise StopIteration

    start = np.zeros(objective.size)
    values = [objective.value(start)]
    limits = {"maxiter": max_steps, "maxfun": 50 * max_steps, "gtol": 0, "ftol": 0}
    result = minimize(
        value_and_gradient, start, jac=True, method="L-BFGS-B", callback=record, options=limits
    )
    # Stopping early without being provably close means that rounding left no way further down.
    converged = np.abs(result.jac).max() <= tolerance and (close or result.nit < max_steps)
    end = parameters(result.x)[np.newaxis]
    return Path(end, np.array(values), "converged" if converged else "unfinished")
