"""How well scores rank one class above the rest, at every threshold at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._checks import Floats, check_labels, check_same_length, class_indices


@dataclass(frozen=True)
class RocCurve:
    """The rates of the rule "positive if score ≥ threshold", from (0, 0) to (1, 1).

    Attributes:
        thresholds: ∞ for the rule that flags nothing, and then each distinct score, falling.
        false_positive_rates: The share of the other documents that each threshold flags.
        true_positive_rates: The share of the positive documents that it flags: the recall.
    """

    thresholds: Floats
    false_positive_rates: Floats
    true_positive_rates: Floats

    @property
    def auc(self) -> float:
        """The area under the curve."""
        return float(np.trapezoid(self.true_positive_rates, self.false_positive_rates))


def roc_curve(labels: Iterable[Any], scores: ArrayLike, positive: Any = None) -> RocCurve:
    """Lower a threshold through the scores, and record what it flags.

    Args:
        labels: The true label of each document.
        scores: One number for each document, higher for more likely positive. Log odds are better
            than probabilities, which can round to a tie at 1.
        positive: The class that is sought. Of two classes it is by default the second when
            sorted, which is the one that `decision_function` scores.
    """
    labels, values = check_labels(labels), np.asarray(scores)
    if values.dtype == object:  # as from a data frame: see what its entries are
        values = np.array(values.tolist())
    if values.dtype.kind not in "biuf" or values.ndim != 1 or np.isnan(values).any():
        raise ValueError(
            "scores must be a flat list with one number for each document. From a table, take "
            "the positive class's column, as in predict_proba(...)[:, 1]."
        )
    check_same_length(labels=labels, scores=values)
    classes = np.unique(labels)
    if len(classes) < 2:
        raise ValueError("labels needs two or more classes. Add documents of another class.")
    if positive is None and len(classes) > 2:
        raise ValueError(
            f"Say which class the scores are for: positive= one of {classes.tolist()}."
        )
    [k] = [1] if positive is None else class_indices([positive], classes, "positive")

    thresholds, level = np.unique(values, return_inverse=True)  # tied scores share a level

    def share_flagged(members: np.ndarray) -> Floats:
        at_each_level = np.bincount(level[members], minlength=len(thresholds))
        return np.append(0, at_each_level[::-1].cumsum() / members.sum())

    sought = labels == classes[k]
    return RocCurve(
        np.append(np.inf, thresholds[::-1]), share_flagged(~sought), share_flagged(sought)
    )


def roc_auc(labels: Iterable[Any], scores: ArrayLike, positive: Any = None) -> float:
    """Return the area under the ROC curve. The arguments are those of `roc_curve`.

    It is the share of pairs of a positive and another document in which the positive one scores
    higher, with a tie counted as half.

    >>> roc_auc(["no", "no", "yes", "yes"], [0.1, 0.6, 0.4, 0.9])
    0.75
    """
    return roc_curve(labels, scores, positive).auc
