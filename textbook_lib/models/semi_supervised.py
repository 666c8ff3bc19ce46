"""Naive Bayes that also learns from documents with no label, by expectation maximisation (EM)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .._checks import Indices, Matrix, check_matrix, check_number, check_whole
from ..probability import log
from ._base import all_or_nothing
from .naive_bayes import NaiveBayes

if TYPE_CHECKING:
    from scipy.sparse import csr_array

__all__ = ["SemiSupervisedNaiveBayes"]


class SemiSupervisedNaiveBayes(NaiveBayes):
    """Multinomial naive Bayes, fitted to labelled and unlabelled documents.

    It starts from the labelled documents alone. No step of EM lowers the objective,

        Σ labelled log P(y, x) + unlabeled_weight × Σ unlabelled log P(x) + α Σ log π,

    but a step may well lower accuracy, so check the result on development data.

    Args:
        alpha: Added to every word count.
        unlabeled_weight: What an unlabelled document counts for, when a labelled one counts for 1.
        max_steps: The most steps of EM to take. Stopping early is a fair choice, so reaching
            this limit sets `converged_` to False and gives no warning.
        tolerance: Stop when a step gains no more than this share of the objective's size.
        prior: A probability for each label, to hold fixed while EM learns the word tables.

    Attributes:
        objectives_: The objective at the start and after each step.
        converged_: Whether `tolerance` was met.

    The other attributes are those of `NaiveBayes`, with expected counts in place of counts.
    """

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        unlabeled_weight: float = 1.0,
        max_steps: int = 100,
        tolerance: float = 1e-7,
        prior: Mapping[Any, float] | None = None,
    ) -> None:
        super().__init__(alpha, prior=prior)
        self.unlabeled_weight = check_number("unlabeled_weight", unlabeled_weight)
        self.max_steps = check_whole("max_steps", max_steps, least=0)
        self.tolerance = check_number("tolerance", tolerance)

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any], unlabeled: Matrix = None) -> Self:
        """Learn from N x V counts with N labels, and from `unlabeled` counts of V columns."""
        from scipy import sparse

        counts, targets = self._training_data(counts, labels)
        unlabeled = self._unlabeled_data(counts[:0] if unlabeled is None else unlabeled)
        everything, known = sparse.vstack([counts, unlabeled]), np.eye(len(self.classes_))[targets]

        self._estimate(counts, known)
        objectives, self.converged_ = [self._objective(counts, targets, unlabeled)], False
        for _ in range(self.max_steps):
            guessed = self.unlabeled_weight * self.predict_proba(unlabeled)  # the E step
            self._estimate(everything, np.vstack([known, guessed]))  # the M step
            objectives.append(self._objective(counts, targets, unlabeled))
            if objectives[-1] - objectives[-2] <= self.tolerance * abs(objectives[-1]):
                self.converged_ = True
                break
        self.objectives_ = np.array(objectives)
        return self

    def _unlabeled_data(self, unlabeled: Matrix) -> csr_array:
        unlabeled = check_matrix("unlabeled", unlabeled)
        if unlabeled.shape[1] != self.n_features_:
            raise ValueError(
                f"unlabeled has {unlabeled.shape[1]} columns, but counts has {self.n_features_}. "
                "Fit one BagOfWords on all the documents, and transform both parts with it."
            )
        return unlabeled if self.unlabeled_weight > 0 else unlabeled[:0]

    def _objective(self, counts: csr_array, targets: Indices, unlabeled: csr_array) -> float:
        joint = self.log_joint(counts)[np.arange(len(targets)), targets].sum()
        marginal = self.log_marginal(unlabeled).sum()
        smoothing = self.alpha * log(self.word_probabilities_).sum() if self.alpha > 0 else 0
        return float(joint + self.unlabeled_weight * marginal + smoothing)
