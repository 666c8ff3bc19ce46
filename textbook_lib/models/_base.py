"""What all classifiers share: checks on their data, and the step from scores to a prediction."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import numpy as np

from .._checks import (
    Floats,
    Indices,
    Labels,
    Matrix,
    check_fitted,
    check_labels,
    check_matrix,
    check_same_length,
)
from .._estimator import Predictor
from ..decisions import mode
from ..optimization import ConvergenceWarning
from ..probability import log_normalize

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_Fit = TypeVar("_Fit", bound=Callable[..., Any])


class Classifier(Predictor, ABC):
    """A model that gives each class a score, and predicts the class with the highest."""

    classes_: Labels
    n_features_: int
    _signed: ClassVar[bool] = True  # whether features may be negative
    _least_classes: ClassVar[int] = 2
    _always_shown = 1

    @abstractmethod
    def scores(self, counts: Matrix) -> Floats:
        """Return the N x K scores, with columns in the order of `classes_`."""

    def predict(self, counts: Matrix) -> Labels:
        """Return the best class for each document. A tie goes to the first in `classes_`."""
        scores = self.scores(counts)  # first, since it refuses a model that has no classes_ yet
        return mode(scores, self.classes_)

    def _training_data(self, counts: Matrix, labels: Iterable[Any]) -> tuple[csr_array, Indices]:
        """Check the arguments of `fit`, learn `classes_`, and number each document's class."""
        counts, labels = check_matrix("counts", counts, signed=self._signed), check_labels(labels)
        check_same_length(counts=counts, labels=labels)
        if 0 in counts.shape:
            raise ValueError(f"counts has shape {counts.shape}. Fit on some documents and words.")
        classes, targets = np.unique(labels, return_inverse=True)
        if len(classes) < self._least_classes:
            raise ValueError(
                f"labels holds only one class, {classes[0].item()!r}, and {type(self).__name__} "
                "learns by telling classes apart. Add documents of a second class."
            )
        self.classes_, self.n_features_ = classes, counts.shape[1]
        return counts, targets

    def _new_data(self, counts: Matrix) -> csr_array:
        """Check the argument of a method that predicts."""
        check_fitted(self, "classes_")
        counts = check_matrix("counts", counts, signed=self._signed)
        if counts.shape[1] != self.n_features_:
            raise ValueError(
                f"counts has {counts.shape[1]} columns, but the model was fitted on "
                f"{self.n_features_}. Transform with the BagOfWords that made the training counts."
            )
        return counts


class ProbabilisticClassifier(Classifier):
    """A classifier whose scores are log P(y | x), up to a constant for each document."""

    def predict_log_proba(self, counts: Matrix) -> Floats:
        """Return log P(y | x), N x K, with columns in the order of `classes_`."""
        return log_normalize(self.scores(counts))

    def predict_proba(self, counts: Matrix) -> Floats:
        """Return P(y | x), N x K, with columns in the order of `classes_`."""
        return np.exp(self.predict_log_proba(counts))


def scores_by_class(z: Floats) -> Floats:
    """Return N x K scores. Two classes share one z: the first scores 0, and the second z."""
    return np.column_stack([np.zeros_like(z), z]) if z.ndim == 1 else z


def weights_by_class(weights: Floats, bias: float | Floats) -> tuple[Floats, Floats]:
    """Return K x V weights and K biases. Of two classes, the first gets zeros."""
    if weights.ndim == 1:
        return np.stack([np.zeros_like(weights), weights]), np.array([0, bias])
    return weights.copy(), np.array(bias)


def all_or_nothing(fit: _Fit) -> _Fit:
    """Make `fit` leave the model as it was, unless it finishes.

    The method must give its attributes new values, and not write into the old ones.
    """

    @wraps(fit)
    def guarded(model: Any, *arguments: Any, **named: Any) -> Any:
        before = dict(vars(model))
        try:
            return fit(model, *arguments, **named)
        except BaseException:  # which includes a notebook's stop button
            model.__dict__ = before
            raise

    return cast(_Fit, guarded)


def warn_unconverged(message: str) -> None:
    """Warn from a model's `fit`, pointing at the line that called it."""
    warnings.warn(message, ConvergenceWarning, stacklevel=4)  # past here, `fit` and `guarded`
