"""The tabular CPD: one categorical distribution for each context that was seen."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, Self

import numpy as np

from .._checks import Floats, Labels, check_fitted, check_labels, check_same_length
from .._estimator import Predictor
from ..decisions import mode
from ..probability import Categorical, normalize

__all__ = ["TabularCPD"]


class TabularCPD(Predictor):
    """P(label | context), estimated by counting and dividing, with a row for each context.

    A context is compared as a whole. It may be a list of tokens, or any hashable value.

    Attributes:
        classes_: The K labels, sorted.
        counts_: For each context (a tuple, if it was a list), how often it had each label.
    """

    def fit(self, contexts: Iterable[Any], labels: Iterable[Any]) -> Self:
        """Count the pairs of context and label."""
        keys, labels = _keys(contexts), check_labels(labels)
        check_same_length(contexts=keys, labels=labels)
        if not keys:
            raise ValueError("contexts is empty. Fit on at least one.")
        self.classes_ = np.unique(labels)
        self.counts_: dict[Hashable, Counter[Any]] = {}
        for key, label in zip(keys, labels.tolist(), strict=True):
            self.counts_.setdefault(key, Counter())[label] += 1
        return self

    def has_seen(self, contexts: Iterable[Any]) -> np.ndarray:
        """Say of each context whether the table has a row for it. The mean is the coverage."""
        check_fitted(self, "counts_")
        keys = _keys(contexts)
        if any(isinstance(key, str) for key in keys) and all(
            isinstance(key, tuple) for key in self.counts_
        ):
            raise TypeError(
                "A context is a string, but the table was fitted on lists of tokens. "
                "Tokenise it first, with tokenize()."
            )
        return np.array([key in self.counts_ for key in keys], dtype=bool)

    def row(self, context: Any) -> Categorical:
        """Return the distribution over labels for one context."""
        if not self.has_seen([context])[0]:
            raise ValueError(
                f"The table has never seen {context!r}, so its estimate is 0/0. "
                "Ask has_seen() first, or use a model that generalises, such as NaiveBayes."
            )
        counts, classes = self.counts_[_keys([context])[0]], self.classes_.tolist()
        return Categorical(classes, normalize([counts[label] for label in classes]).tolist())

    def predict_proba(self, contexts: Iterable[Any]) -> Floats:
        """Return the rows of N contexts, N x K, with columns in the order of `classes_`."""
        check_fitted(self, "counts_")
        rows = [self.row(key).probabilities for key in _keys(contexts)]
        return np.reshape(rows, (len(rows), len(self.classes_)))

    def predict(self, contexts: Iterable[Any]) -> Labels:
        """Return each context's commonest label. A tie goes to the first in `classes_`."""
        return mode(self.predict_proba(contexts), self.classes_)


def _keys(contexts: Iterable[Any]) -> list[Hashable]:
    if isinstance(contexts, str):
        raise TypeError("contexts is one string. Tokenise it, in a list: [tokenize(text)].")
    return [tuple(each) if isinstance(each, list | np.ndarray) else each for each in contexts]
