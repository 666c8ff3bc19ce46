"""The perceptron: change the weights after each mistake, and at no other time."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from .._checks import Floats, Indices, Matrix, Seed, check_fitted, check_whole
from ._base import Classifier, all_or_nothing, scores_by_class, weights_by_class

__all__ = ["Perceptron"]


class Perceptron(Classifier):
    """Rosenblatt's perceptron, starting from weights of 0. It gives scores but no probabilities.

    With two classes, t is −1 for the first and +1 for the second. Whenever t × score ≤ 0 it adds
    t × features to the weights and t to the bias. With more classes, whenever the best other
    class scores at least as high as the true one, it adds the features to the true class's
    weights and subtracts them from that rival's.

    Args:
        epochs: The most passes over the data. It stops after a pass with no mistake, which never
            comes if the classes are not linearly separable: see `converged_`.
        shuffle: Visit the documents in a new random order on each pass.
        rng: A random generator or a seed, for the order.

    Attributes:
        classes_: The K labels, sorted.
        weights_: V values for two classes, and K x V for more.
        bias_: One number for two classes, and K for more.
        mistakes_: The number of updates in each pass.
        converged_: Whether the last pass had none.
    """

    weights_: Floats
    bias_: float | Floats

    def __init__(self, epochs: int = 10, *, shuffle: bool = True, rng: Seed = 0) -> None:
        self.epochs = check_whole("epochs", epochs)
        self.shuffle = shuffle
        self.rng = rng

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any]) -> Self:
        """Learn from an N x V matrix of features and N labels."""
        counts, targets = self._training_data(counts, labels)
        n_classes = len(self.classes_)
        if n_classes == 2:
            self.weights_, self.bias_ = np.zeros(self.n_features_), 0.0
        else:
            self.weights_, self.bias_ = np.zeros((n_classes, self.n_features_)), np.zeros(n_classes)
        update = self._binary_update if n_classes == 2 else self._multiclass_update

        rng = np.random.default_rng(self.rng)
        self.mistakes_: list[int] = []
        for _ in range(self.epochs):
            order = rng.permutation(len(targets)) if self.shuffle else range(len(targets))
            mistakes = 0
            for n in order:
                row = slice(counts.indptr[n], counts.indptr[n + 1])  # document n's stored entries
                mistakes += update(counts.indices[row], counts.data[row], targets[n])
            self.mistakes_.append(mistakes)
            if mistakes == 0:
                break
        self.converged_ = self.mistakes_[-1] == 0
        return self

    def _binary_update(self, columns: Indices, values: Floats, target: int) -> bool:
        """Learn from one document, and say whether it was a mistake."""
        sign = 2.0 * int(target) - 1
        if sign * (self.weights_[columns] @ values + self.bias_) > 0:
            return False
        self.weights_[columns] += sign * values
        self.bias_ += sign
        return True

    def _multiclass_update(self, columns: Indices, values: Floats, target: int) -> bool:
        signs = correction(self.weights_[:, columns] @ values + self.bias_, target)
        if signs is None:
            return False
        self.weights_[:, columns] += np.outer(signs, values)
        self.bias_ += signs
        return True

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


def correction(scores: Floats, target: int) -> Floats | None:
    """Return +1 for the true class, −1 for its best rival and 0 for the rest. None if it wins."""
    others = scores.copy()
    others[target] = -np.inf
    rival = others.argmax()
    if scores[target] > scores[rival]:
        return None
    signs = np.zeros(len(scores))
    signs[target], signs[rival] = 1, -1
    return signs
