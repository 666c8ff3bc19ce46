"""Bernoulli naive Bayes: each word of the vocabulary is present or absent, by its own coin."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from .._checks import Floats, Matrix, Seed, check_number
from ..probability import log, logsumexp, normalize
from ._base import ProbabilisticClassifier, all_or_nothing
from .naive_bayes import check_possible, check_prior, class_to_sample

__all__ = ["BernoulliNaiveBayes"]


class BernoulliNaiveBayes(ProbabilisticClassifier):
    """Bernoulli naive Bayes. It ignores repeats, and counts a word's absence as evidence.

    Args:
        alpha: Added to the number of documents with each word, and to the number without it.
        prior: A probability for each label, to use in place of the classes' shares of the data.

    Attributes:
        classes_: The K labels, sorted.
        class_counts_: The number of documents in each class, N_k.
        document_counts_: K x V, how many documents of each class hold each word.
        prior_: P(y), K values.
        presence_probabilities_: K x V, the probability that a document of a class holds a word.
    """

    _signed = False
    _least_classes = 1

    def __init__(self, alpha: float = 1.0, *, prior: Mapping[Any, float] | None = None) -> None:
        self.alpha = check_number("alpha", alpha)
        self.prior = prior

    @all_or_nothing
    def fit(self, counts: Matrix, labels: Iterable[Any]) -> Self:
        """Estimate the tables from N x V counts, dense or sparse, and N labels."""
        counts, targets = self._training_data(counts, labels)
        membership = np.eye(len(self.classes_))[targets]  # [n, k]: is document n in class k?
        self.class_counts_ = membership.sum(axis=0)
        self.document_counts_ = (counts.sign().T @ membership).T
        totals = self.class_counts_[:, np.newaxis] + 2 * self.alpha
        self.presence_probabilities_ = (self.document_counts_ + self.alpha) / totals
        if self.prior is None:
            self.prior_ = normalize(self.class_counts_)
        else:
            self.prior_ = check_prior(self.prior, self.classes_)
        return self

    def log_likelihood(self, counts: Matrix) -> Floats:
        """Return log P(x | y), N x K: Σ log p over present words + Σ log(1 − p) over the rest."""
        present = self._new_data(counts).sign()
        p = self.presence_probabilities_
        # Score every word as absent, then correct the present ones: the counts stay sparse.
        # A word with p = 1 (only with α = 0) would make that ∞ − ∞, so it is handled apart.
        certain = p == 1
        log_absent = log(np.where(certain, 1, 1 - p))
        result = log_absent.sum(axis=1) + present @ (log(p) - log_absent).T
        lacks_certain_word = present @ certain.T.astype(float) < certain.sum(axis=1)
        return np.where(lacks_certain_word, -np.inf, result)

    def log_joint(self, counts: Matrix) -> Floats:
        """Return log P(y, x) = log P(y) + log P(x | y), N x K."""
        return self.log_likelihood(counts) + log(self.prior_)

    def scores(self, counts: Matrix) -> Floats:
        """Return the log joint, which `predict` maximises and `predict_proba` normalises."""
        return check_possible(self.log_joint(counts))

    def log_marginal(self, counts: Matrix) -> Floats:
        """Return log P(x) = log Σ_k P(k, x) for each of N documents; −∞ for an impossible one."""
        return logsumexp(self.log_joint(counts))

    def sample(self, words: Sequence[str], rng: Seed, label: Any = None) -> tuple[Any, list[str]]:
        """Generate a label and a set of words: draw a class, then toss each word's coin.

        The arguments are those of `NaiveBayes.sample`. No length model is needed.
        """
        rng = np.random.default_rng(rng)
        k = class_to_sample(self, words, rng, label)
        drawn = np.flatnonzero(rng.random(len(words)) < self.presence_probabilities_[k])
        return self.classes_[k].item(), [words[v] for v in drawn.tolist()]
