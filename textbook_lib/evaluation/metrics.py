"""Scores for predictions. The true labels always come first."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._checks import Floats, Seed, check_labels, check_predictions, check_whole, class_indices
from ._arguments import check_log_probabilities, check_per_document, group_numbers


def accuracy(labels: Iterable[Any], predictions: Iterable[Any]) -> float:
    """Return the share of predictions that are right."""
    labels, predictions = check_predictions(labels, predictions)
    return float(np.mean(labels == predictions))


def confusion_matrix(
    labels: Iterable[Any], predictions: Iterable[Any], classes: Iterable[Any] | None = None
) -> np.ndarray:
    """Count documents by true class (rows) and predicted class (columns).

    `classes` gives the order, and defaults to all that occur, sorted.
    """
    labels, predictions = check_predictions(labels, predictions)
    classes = np.union1d(labels, predictions) if classes is None else list(classes)
    cells = class_indices(labels, classes), class_indices(predictions, classes, "predictions")
    matrix = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(matrix, cells, 1)
    return matrix


@dataclass(frozen=True)
class ClassScores:
    """Precision, recall and F1, each with one value per class. `f1.mean()` is the macro F1."""

    classes: list[Any]
    precision: Floats
    recall: Floats
    f1: Floats


def precision_recall_f1(
    labels: Iterable[Any], predictions: Iterable[Any], classes: Iterable[Any] | None = None
) -> ClassScores:
    """Score each class against the rest. A ratio 0/0, as for a class never predicted, is 0."""
    labels, predictions = check_predictions(labels, predictions)
    classes = np.union1d(labels, predictions) if classes is None else check_labels(classes)
    matrix = confusion_matrix(labels, predictions, classes)
    right, predicted, actual = matrix.diagonal(), matrix.sum(axis=0), matrix.sum(axis=1)
    return ClassScores(
        classes=classes.tolist(),
        precision=right / np.maximum(predicted, 1),
        recall=right / np.maximum(actual, 1),
        f1=2 * right / np.maximum(predicted + actual, 1),
    )


def macro_f1(labels: Iterable[Any], predictions: Iterable[Any]) -> float:
    """Return the mean of the classes' F1 scores, in which a rare class counts as much as any."""
    return float(precision_recall_f1(labels, predictions).f1.mean())


def log_loss(labels: Iterable[Any], log_probabilities: ArrayLike, classes: Iterable[Any]) -> float:
    """Return the mean of −log P(true label | x), in nats.

    It takes the N x K result of `predict_log_proba`, with columns in the order of `classes`,
    because a probability that has underflowed to 0 would make a finite loss infinite.
    """
    table, targets = check_log_probabilities(labels, log_probabilities, classes)
    return float(-table[np.arange(len(targets)), targets].mean())


def bootstrap_interval(
    values: ArrayLike,
    *,
    groups: Iterable[Any] | None = None,
    level: float = 0.95,
    resamples: int = 2000,
    rng: Seed = 0,
) -> tuple[float, float]:
    """Return a percentile bootstrap interval for the mean of one value per document.

    For accuracy, pass `predictions == labels`. The documents are taken to be independent, unless
    `groups` gives each one's group. Then whole groups are resampled.
    """
    scores, rng = check_per_document("values", values), np.random.default_rng(rng)
    if not 0 < level < 1:
        raise ValueError(f"level is {level}. Choose a share between 0 and 1, such as 0.95.")
    group = group_numbers(groups, len(scores))
    totals, sizes = np.bincount(group, scores), np.bincount(group)
    draws = (rng.choice(len(sizes), len(sizes)) for _ in range(check_whole("resamples", resamples)))
    means = [totals[drawn].sum() / sizes[drawn].sum() for drawn in draws]
    low, high = np.quantile(means, [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)
