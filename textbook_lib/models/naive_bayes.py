"""Multinomial naive Bayes: each token of a document is a draw from its class's word table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .._checks import Floats, Labels, Matrix, Seed, check_fitted, check_number, class_indices
from ..probability import Categorical, is_distribution, log, logsumexp, normalize, smooth
from ._base import ProbabilisticClassifier, all_or_nothing

if TYPE_CHECKING:
    from scipy.sparse import csr_array

__all__ = ["NaiveBayes"]


class NaiveBayes(ProbabilisticClassifier):
    """Multinomial naive Bayes with add-α smoothing.

    Its probabilities of a document are those of one sequence of tokens, given its length. A
    length model that the classes share cancels in the posterior, so only `sample` needs one.

    Args:
        alpha: Added to every word count. With 0 the tables are the maximum likelihood estimates.
        prior: A probability for each label, to use in place of the classes' shares of the data.

    Attributes:
        classes_: The K labels, sorted.
        class_counts_: The number of documents in each class, N_k.
        word_counts_: K x V, how often each word occurs in each class. Row k sums to T_k.
        prior_: P(y), K values.
        word_probabilities_: P(w | y), K x V. Each row sums to 1.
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
        self._estimate(counts, membership=np.eye(len(self.classes_))[targets])
        return self

    def _estimate(self, counts: csr_array, membership: Floats) -> None:
        """Count, smooth and divide. `membership[n, k]` is 1 if document n is in class k, or 0."""
        self.class_counts_ = membership.sum(axis=0)
        self.word_counts_ = (counts.T @ membership).T
        self.word_probabilities_ = smooth(self.word_counts_, self.alpha)
        if self.prior is None:
            self.prior_ = normalize(self.class_counts_)
        else:
            self.prior_ = check_prior(self.prior, self.classes_)

    def log_likelihood(self, counts: Matrix) -> Floats:
        """Return log P(x | y) = Σ_v count(v) log P(v | y), N x K."""
        # A sparse product skips absent words, so 0 × log 0 is never computed.
        return self._new_data(counts) @ log(self.word_probabilities_).T

    def log_joint(self, counts: Matrix) -> Floats:
        """Return log P(y, x) = log P(y) + log P(x | y), N x K."""
        return self.log_likelihood(counts) + log(self.prior_)

    def scores(self, counts: Matrix) -> Floats:
        """Return the log joint, which `predict` maximises and `predict_proba` normalises."""
        return check_possible(self.log_joint(counts))

    def log_marginal(self, counts: Matrix) -> Floats:
        """Return log P(x) = log Σ_k P(k, x) for each of N documents; −∞ for an impossible one."""
        return logsumexp(self.log_joint(counts))

    def linear_weights(self) -> tuple[Floats, Floats]:
        """Return K x V weights and K biases such that log_joint = counts @ weights.T + biases."""
        check_fitted(self, "word_probabilities_")
        return log(self.word_probabilities_), log(self.prior_)

    def sample(
        self, words: Sequence[str], lengths: Categorical, rng: Seed, label: Any = None
    ) -> tuple[Any, list[str]]:
        """Generate a label and a document: draw a class, then a length, then each word.

        Args:
            words: The word of each column, as in `BagOfWords.words_`.
            lengths: The length model, such as `Categorical.estimate(map(len, documents))`.
            rng: A random generator or a seed.
            label: The class to write for. By default it is drawn from the prior.
        """
        rng = np.random.default_rng(rng)
        k = class_to_sample(self, words, rng, label)
        [length] = lengths.sample(1, rng)
        drawn = rng.choice(len(words), size=length, p=self.word_probabilities_[k])
        return self.classes_[k].item(), [words[v] for v in drawn]


def class_to_sample(model: Any, words: Sequence[str], rng: np.random.Generator, label: Any) -> int:
    """Check the arguments of `sample`, and number the given class or one from the prior."""
    check_fitted(model, "prior_")
    if len(words) != model.n_features_:
        raise ValueError(f"words must name all {model.n_features_} columns. Pass bag.words_.")
    if label is None:
        return int(rng.choice(len(model.classes_), p=model.prior_))
    return int(class_indices([label], model.classes_, "label")[0])


def check_prior(prior: Mapping[Any, float], classes: Labels) -> Floats:
    """Return a prior that was given by label, in the order of `classes`."""
    labels = classes.tolist()
    if not isinstance(prior, Mapping) or set(prior) != set(labels):
        raise ValueError(f"prior must be a dict with a probability for each of {labels}.")
    probabilities = np.array([prior[label] for label in labels], dtype=float)
    if not is_distribution(probabilities):
        raise ValueError(f"prior is {prior}. Give values of 0 or more that sum to 1.")
    return probabilities


def check_possible(log_joint: Floats) -> Floats:
    """Return the log joint, unless some document has no posterior."""
    impossible = np.flatnonzero(np.isneginf(log_joint).all(axis=1))
    if len(impossible):
        raise ValueError(
            f"For {len(impossible)} of the documents, starting at row {impossible[0]}, every "
            "class has probability 0, so the posterior is 0/0. Smooth with alpha > 0."
        )
    return log_joint
