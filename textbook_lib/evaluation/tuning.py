"""Choosing among settings by a score on development data."""

import numbers
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

import numpy as np

from .._checks import Floats
from ._arguments import Data, check_pair
from .calibration import calibration_error
from .metrics import accuracy, log_loss
from .roc import roc_auc

Measure: TypeAlias = Callable[..., float]
Given: TypeAlias = Literal["predictions", "scores", "log_probabilities"]

# What the library's measures are given, and whether lower is better, if not as for accuracy.
_KNOWN: dict[Measure, tuple[Given, bool]] = {
    log_loss: ("log_probabilities", True),
    calibration_error: ("log_probabilities", True),
    roc_auc: ("scores", False),
}


@dataclass(frozen=True, repr=False)
class Tuning:
    """The results of `tuning_table`. It prints as a table, with the best row marked.

    Attributes:
        measure: The name of the measure.
        candidates: The candidates, as they were given.
        scores: The score of each on the development data.
        chosen: The position of the best.
        best: A fitted copy of the best.
    """

    measure: str
    candidates: list[Any]
    scores: Floats
    chosen: int
    best: Any

    def __repr__(self) -> str:
        cells = [self.measure, *(f"{score:.4f}" for score in self.scores)]
        names = ["candidate", *(" ".join(repr(each).split()) for each in self.candidates)]
        marks = ["*" if n == self.chosen else " " for n in range(-1, len(self.scores))]
        width, rows = max(map(len, cells)), zip(cells, marks, names, strict=True)
        return "\n".join(f"{cell:>{width}} {mark} {name}" for cell, mark, name in rows)


def tuning_table(
    candidates: Sequence[Any],
    train: Data,
    dev: Data,
    *,
    measure: Measure = accuracy,
    given: Given | None = None,
    lower_is_better: bool | None = None,
) -> Tuning:
    """Fit a copy of each candidate on `train`, and score it on `dev`. A tie goes to the first.

    >>> from textbook_lib import NaiveBayes
    >>> data = [[2, 0], [0, 2]], ["a", "b"]
    >>> tuning_table([NaiveBayes(2), NaiveBayes(1)], data, data, measure=log_loss)
    log_loss   candidate
      0.2231   NaiveBayes(alpha=2.0)
      0.1054 * NaiveBayes(alpha=1.0)

    Args:
        candidates: Models with the settings to try.
        train, dev: Pairs of counts and labels, or for a `TextClassifier` of texts and labels.
        measure: `accuracy`, `macro_f1`, `log_loss`, `calibration_error` or `roc_auc`, which need
            neither of the next two options, or any function that returns one number.
        given: What such a function gets after the true labels: `"predictions"` (the default),
            `"scores"` (of two classes, the second's less the first's, and otherwise N x K), or
            `"log_probabilities"` and then the classes.
        lower_is_better: Whether such a function is a cost. By default it is not.
    """
    candidates = check_candidates(candidates)
    if not callable(measure):
        raise TypeError(f"measure is {measure!r}. Pass a function, such as evaluation.macro_f1.")
    function = measure.func if isinstance(measure, partial) else measure
    usually_given, usually_lower = _KNOWN.get(function, ("predictions", False))
    sign = -1 if (usually_lower if lower_is_better is None else lower_is_better) else 1
    train, (inputs, labels) = check_pair("train", train), check_pair("dev", dev)

    scores: list[float] = []
    chosen, best = 0, None
    for n, candidate in enumerate(candidates):
        model = deepcopy(candidate).fit(*train)
        score = measure(labels, *_outputs(model, inputs, given or usually_given))
        if not isinstance(score, numbers.Real) or np.isnan(float(score)):
            raise ValueError(f"measure must return one number, but gave {score!r:.60}.")
        scores.append(float(score))
        if n == 0 or sign * scores[n] > sign * scores[chosen]:
            chosen, best = n, model
    name = getattr(function, "__name__", "score").replace("<lambda>", "score")
    return Tuning(name, candidates, np.array(scores), chosen, best)


def tune(candidates: Sequence[Any], train: Data, dev: Data, **options: Any) -> Any:
    """Return a fitted copy of the candidate that does best on `dev`, by default in accuracy.

    It takes `measure` and the other options of `tuning_table`, which shows every score.
    """
    return tuning_table(candidates, train, dev, **options).best


def check_candidates(candidates: Sequence[Any]) -> list[Any]:
    """Return the candidates as a list."""
    if not isinstance(candidates, Sequence) or not candidates:
        raise TypeError("Give a list of one or more candidates, such as [NaiveBayes(alpha=1)].")
    return list(candidates)


def _outputs(model: Any, inputs: Any, given: Given) -> Iterable[Any]:
    if given == "predictions":
        return [model.predict(inputs)]
    if given == "scores":
        scores = model.scores(inputs)
        return [scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores]
    if given != "log_probabilities":
        raise ValueError(
            f'given is {given!r}. Choose "predictions", "scores" or "log_probabilities".'
        )
    if not hasattr(model, "predict_log_proba"):
        raise TypeError(f"{model!r} gives no probabilities. Choose a measure that needs none.")
    return model.predict_log_proba(inputs), model.classes_
