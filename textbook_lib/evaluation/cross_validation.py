"""Cross-validation from tokens, so that no held-out word enters the vocabulary."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._checks import Floats, Labels, Seed, check_labels, check_same_length, class_indices
from ..classifier import TextClassifier, check_texts
from ..features import BagOfWords, TfIdf
from ..text import tokenize
from .splits import Groups, groups_for, k_folds


@dataclass(frozen=True)
class CrossValidation:
    """What a model predicted for each document while that document was held out.

    Attributes:
        classes: All K labels, sorted.
        predictions: One label per document, in the order of the input.
        correct: Whether each prediction is right.
        accuracies: One accuracy per fold.
        log_probabilities: N x K in the order of `classes`, or None if the model gives none.
            A class that a fold's training part lacks keeps its column, with −∞ in it.
    """

    classes: Labels
    predictions: Labels
    correct: np.ndarray
    accuracies: Floats
    log_probabilities: Floats | None

    @property
    def accuracy(self) -> float:
        """The share of all documents that were predicted rightly."""
        return float(self.correct.mean())


def cross_validate(
    model: Any,
    documents: Iterable[Sequence[str]],
    labels: Iterable[Any],
    *,
    bag: BagOfWords | None = None,
    weighting: TfIdf | None = None,
    k: int = 5,
    rng: Seed = 0,
    stratify: bool = True,
    groups: Groups = "corpus",
) -> CrossValidation:
    """Fit copies of `bag` and `model` on all folds but one, and predict that one, k times over.

    `documents` are lists of tokens. A `weighting` is fitted afresh for each fold too. The other
    options are those of `k_folds`, and the same seed gives the same folds, so that two models can
    be compared document by document. Given the `labels` of a corpus with groups, it keeps each
    group in one fold.

    A `TextClassifier` brings its own bag and weighting, and takes strings as `documents`.
    """
    if isinstance(model, TextClassifier):
        if bag is not None or weighting is not None:
            raise ValueError("Give bag and weighting to the TextClassifier, not to cross_validate.")
        documents = map(tokenize, check_texts(documents, "documents"))
        bag, weighting, model = model.bag, model.weighting, model.model
    groups = groups_for(labels, groups)
    documents, labels = list(documents), check_labels(labels)
    check_same_length(documents=documents, labels=labels)
    classes, predictions = np.unique(labels), np.empty_like(labels)
    probabilistic = hasattr(model, "predict_log_proba")
    log_probabilities = np.full((len(labels), len(classes)), -np.inf)
    folds = k_folds(labels, k, rng=rng, stratify=stratify, groups=groups)

    # The words are counted once. Each fold then takes its vocabulary from its training rows alone.
    bag = deepcopy(bag or BagOfWords())
    whole = BagOfWords(ngrams=bag.ngrams)
    all_counts = whole.fit_transform(documents)
    for train, held_out in folds:
        known = bag._recount(whole.words_, all_counts, train)
        train_counts, counts = known[train], known[held_out]
        if weighting is not None:
            weigh = deepcopy(weighting).fit(train_counts).transform
            train_counts, counts = weigh(train_counts), weigh(counts)
        fitted = deepcopy(model).fit(train_counts, labels[train])
        predictions[held_out] = fitted.predict(counts)
        if probabilistic:
            cells = np.ix_(held_out, class_indices(fitted.classes_, classes))
            log_probabilities[cells] = fitted.predict_log_proba(counts)

    correct = predictions == labels
    accuracies = np.array([correct[held_out].mean() for _, held_out in folds])
    return CrossValidation(
        classes, predictions, correct, accuracies, log_probabilities if probabilistic else None
    )
