"""The perceptron in dual form: a count of mistakes per document, in place of weights."""

from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np

from .._checks import Floats, Matrix, Seed, check_whole
from ..kernels import Kernel
from ._base import Classifier, all_or_nothing, scores_by_class
from .perceptron import correction

__all__ = ["KernelPerceptron"]

_CELLS = 2**20  # kernel values held at once when predicting


class KernelPerceptron(Classifier):
    """Scores a document by z = Σ_n a_n t_n κ(x_n, x) + bias, where a_n counts mistakes on x_n.

    With the linear kernel it makes exactly the updates of `Perceptron`, for two classes or more.
    It never holds the N x N table of kernel values.

    Args:
        kernel, degree, gamma: The kernel, as in `textbook_lib.kernels.Kernel`.
        epochs: The most passes over the data. It stops after a pass with no mistake.
        shuffle: Visit the documents in a new random order on each pass.
        rng: A random generator or a seed, for the order.

    Attributes:
        classes_: The K labels, sorted.
        coefficients_: a_n t_n for each of the N training documents. With more than two classes
            it is K x N: how often each document was added to a class, less how often subtracted.
        bias_: The sum of those: one number for two classes, and K for more.
        support_: The training rows that were ever mistaken.
        support_counts_: The features of those rows. The other rows are not kept.
        mistakes_: The number of updates in each pass.
        converged_: Whether the last pass had none.
    """

    def __init__(
        self,
        kernel: Literal["linear", "polynomial", "rbf"] = "polynomial",
        *,
        degree: int = 2,
        gamma: float = 1.0,
        epochs: int = 10,
        shuffle: bool = True,
        rng: Seed = 0,
    ) -> None:
        Kernel(kernel, degree, gamma)  # refuses bad settings now, before any data is read
        self.kernel, self.degree, self.gamma = kernel, degree, gamma
        self.epochs = check_whole("epochs", epochs)
        self.shuffle = shuffle
        self.rng = rng

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any]) -> Self:
        """Learn from an N x V matrix of features and N labels."""
        counts, targets = self._training_data(counts, labels)
        kernel = Kernel(self.kernel, self.degree, self.gamma)
        squares = counts.power(2).sum(axis=1)
        table = np.zeros((len(self.classes_), len(targets)))  # the coefficients of each class
        scores = np.zeros_like(table)  # of the training documents, kept up to date

        rng = np.random.default_rng(self.rng)
        self.mistakes_: list[int] = []
        for _ in range(self.epochs):
            order = rng.permutation(len(targets)) if self.shuffle else range(len(targets))
            mistakes = 0
            for n in order:
                signs = correction(scores[:, n], targets[n])
                if signs is None:
                    continue
                mistakes += 1
                if len(signs) == 2:
                    signs[0] = 0  # two classes share one score, that of the second
                dots = counts @ counts[n : n + 1].toarray()[0]
                similarities = kernel._from_dots(dots, squares, squares[n])
                table[:, n] += signs
                scores += np.outer(signs, similarities + 1)  # the 1 is the bias's update
            self.mistakes_.append(mistakes)
            if mistakes == 0:
                break
        self.converged_ = self.mistakes_[-1] == 0
        self.coefficients_ = table[1] if len(table) == 2 else table
        self.bias_ = self.coefficients_.sum(axis=-1)
        self.support_ = np.flatnonzero(table.any(axis=0))
        self.support_counts_ = counts[self.support_]
        return self

    def decision_function(self, counts: Matrix) -> Floats:
        """Return z: N values for two classes, and N x K for more."""
        counts, kernel = self._new_data(counts), Kernel(self.kernel, self.degree, self.gamma)
        coefficients = self.coefficients_[..., self.support_].T
        step = max(1, _CELLS // len(self.support_))
        blocks = [
            kernel(counts[start : start + step], self.support_counts_) @ coefficients
            for start in range(0, max(counts.shape[0], 1), step)
        ]
        return np.concatenate(blocks) + self.bias_

    def scores(self, counts: Matrix) -> Floats:
        """Return the N x K scores. With two classes the first scores 0 and the second z."""
        return scores_by_class(self.decision_function(counts))
