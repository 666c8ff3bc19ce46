"""Why a linear model chose a class: the log odds, taken apart word by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks import Floats, Labels, class_indices
from .decisions import mode
from .features import BagOfWords, TfIdf

__all__ = ["Explanation", "explain"]


@dataclass(frozen=True)
class Explanation:
    """The log odds of `label` against `against`, as a sum of parts.

    Attributes:
        bias: The part that no word adds. In multinomial naive Bayes it is the prior log odds.
        evidence: What each word adds, repeats included, strongest first.
    """

    label: Any
    against: Any
    bias: float
    evidence: dict[str, float]

    @property
    def log_odds(self) -> float:
        """The bias plus the evidence of all words."""
        return self.bias + sum(self.evidence.values())

    def __str__(self) -> str:
        parts = [*list(self.evidence.items())[:10], ("(bias)", self.bias)]
        if rest := list(self.evidence.values())[10:]:
            parts.insert(-1, (f"({len(rest)} more)", sum(rest)))
        title = f"Log odds of {self.label} against {self.against}: {self.log_odds:+.2f}"
        return "\n".join([title, *(f"{value:+8.2f}  {word}" for word, value in parts)])


def explain(
    model: Any,
    bag: BagOfWords,
    tokens: Sequence[str],
    label: Any = None,
    against: Any = None,
    *,
    weighting: TfIdf | None = None,
) -> Explanation:
    """Take apart one document's log odds, under any fitted model that has `linear_weights()`.

    Each of `label` and `against` defaults to the best class that the other does not name, so
    with neither they are the predicted class and the runner-up. If the model was fitted on
    weighted counts, pass the fitted `TfIdf` as `weighting`.
    """
    if not hasattr(model, "linear_weights"):
        raise TypeError(
            f"{type(model).__name__} has no weight for each word. "
            "Pass a linear model, such as NaiveBayes or LogisticRegression."
        )
    counts = bag.transform([tokens])
    if weighting is not None:
        counts = weighting.transform(counts)
    [scores] = model.scores(counts)
    if len(scores) < 2:
        raise ValueError("The model has one class, so there are no odds. Fit it on two.")
    if label is None:
        label = _best_except(against, scores, model.classes_)
    if against is None:
        against = _best_except(label, scores, model.classes_)
    [first] = class_indices([label], model.classes_, "label")
    [second] = class_indices([against], model.classes_, "against")
    if np.isneginf(scores[[first, second]]).all():
        raise ValueError(
            "Both classes give this document probability 0, so the odds are 0/0. "
            "Smooth with alpha > 0."
        )

    weights, bias = model.linear_weights()
    parts = counts.data * (weights[first, counts.indices] - weights[second, counts.indices])
    strongest = np.argsort(-np.abs(parts), kind="stable")
    return Explanation(
        label=model.classes_[first].item(),
        against=model.classes_[second].item(),
        bias=float(bias[first] - bias[second]),
        evidence={bag.words_[counts.indices[i]]: float(parts[i]) for i in strongest},
    )


def _best_except(label: Any, scores: Floats, classes: Labels) -> Any:
    others = [each != label for each in classes.tolist()]
    return mode(scores[others], classes[others])
