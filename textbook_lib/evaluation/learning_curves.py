"""Accuracy against the amount of training data, measured so that models can be compared."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from .._checks import Floats, Indices, Labels, Matrix, Seed, check_matrix, check_whole
from ..classifier import TextClassifier, check_texts
from ..features import TfIdf
from ._arguments import Data, check_pair, group_numbers
from .splits import groups_for
from .tuning import check_candidates, tuning_table


@dataclass(frozen=True)
class LearningCurves:
    """The results of `learning_curve`. Each dict has an entry for each model's name.

    `first | second` joins the results of two calls that had the same labels, sizes and seed.

    Attributes:
        sizes: The numbers of training documents.
        correct: Sizes x samples x test documents: whether each prediction was right.
        chosen: Sizes x samples: the position of the candidate that the development data chose.
        groups: The group of each test document, if its corpus has groups.
    """

    sizes: list[int]
    correct: dict[str, np.ndarray]
    chosen: dict[str, Indices]
    groups: list[Any] | None = None

    def __or__(self, other: "LearningCurves") -> "LearningCurves":
        correct = self.correct | other.correct
        if self.sizes != other.sizes or len({right.shape for right in correct.values()}) > 1:
            raise ValueError("Curves can be joined only if their sizes, repeats and test agree.")
        if shared := self.correct.keys() & other.correct.keys():
            raise ValueError(f"Both results have a model called {min(shared)!r}. Rename one.")
        return replace(self, correct=correct, chosen=self.chosen | other.chosen)

    @property
    def means(self) -> dict[str, Floats]:
        """The mean test accuracy at each size."""
        return {name: right.mean(axis=(1, 2)) for name, right in self.correct.items()}

    @property
    def deviations(self) -> dict[str, Floats]:
        """The standard deviation of test accuracy between training samples, at each size."""
        return {
            name: right.mean(axis=2).std(axis=1, ddof=1) for name, right in self.correct.items()
        }

    def lead(self, first: str, second: str) -> tuple[Floats, Floats]:
        """Return the mean lead of `first` over `second` at each size, and its standard error.

        The error adds the variance due to the training samples to that due to the test documents,
        of which a group counts as one draw. It takes the pool of training documents and the
        development documents as given.
        """
        if not {first, second} <= self.correct.keys():
            raise ValueError(f"first and second must both be among {list(self.correct)}.")
        gaps = self.correct[first].astype(float) - self.correct[second]
        by_sample, by_document = gaps.mean(axis=2), gaps.mean(axis=1)
        lead = by_sample.mean(axis=1)
        group = group_numbers(self.groups, gaps.shape[2])
        totals = np.array([np.bincount(group, marks - marks.mean()) for marks in by_document])
        of_training = by_sample.var(axis=1, ddof=1) / by_sample.shape[1]
        of_test = totals.var(axis=1, ddof=1) * totals.shape[1] / len(group) ** 2
        return lead, np.sqrt(of_training + of_test)


def learning_curve(
    models: Mapping[str, Sequence[Any]],
    train: Data,
    dev: Data,
    test: Data,
    *,
    sizes: Iterable[int],
    repeats: int = 5,
    weighting: TfIdf | None = None,
    rng: Seed = 0,
) -> LearningCurves:
    """Train on samples of each size, tune on `dev`, and record the results on `test`.

    All models get the same samples, which keep the classes' shares. Columns that a sample does
    not use are dropped, as if `BagOfWords(unknown="ignore")` had been fitted on that sample.

    Args:
        models: For each name, the unfitted candidates to choose from, as in `tune`.
        train, dev, test: Pairs of counts and labels, with the same columns. If the candidates are
            each a `TextClassifier`, pairs of texts and labels.
        sizes: The numbers of training documents to try.
        repeats: The number of samples of each size, each drawn without replacement.
        weighting: If given, it is fitted afresh to each sample, and applied to all three parts.
        rng: A random generator or a seed.
    """
    pairs = {"train": train, "dev": dev, "test": test}
    inputs, (labels, dev_labels, test_labels) = zip(
        *map(check_pair, pairs, pairs.values()), strict=True
    )
    if any(
        isinstance(each, TextClassifier) for each in chain(*map(check_candidates, models.values()))
    ):
        if weighting is not None:
            raise ValueError("Give weighting to the TextClassifier, not to learning_curve.")
        parts_for = partial(_texts, list(map(check_texts, inputs, pairs)))
    else:
        matrices = [check_matrix(*named, signed=True) for named in zip(pairs, inputs, strict=True)]
        if len({counts.shape[1] for counts in matrices}) > 1:
            raise ValueError(
                "train, dev and test differ in columns. Transform with one BagOfWords."
            )
        parts_for = partial(_counts, matrices, weighting)
    sizes = [check_whole("sizes", size, least=len(np.unique(labels))) for size in sizes]
    if not sizes or max(sizes) > len(labels):
        raise ValueError(f"sizes is {sizes}. Give sizes up to {len(labels)}, the length of train.")
    shape, rng = (len(sizes), check_whole("repeats", repeats, least=2)), np.random.default_rng(rng)
    correct = {name: np.empty((*shape, len(test_labels)), dtype=bool) for name in models}
    chosen = {name: np.empty(shape, dtype=np.intp) for name in models}

    for i, repeat in np.ndindex(shape):
        rows = _stratified_sample(labels, sizes[i], rng)
        sample, held_out, unseen = parts_for(rows)
        for name, candidates in models.items():
            tuning = tuning_table(candidates, (sample, labels[rows]), (held_out, dev_labels))
            chosen[name][i, repeat] = tuning.chosen
            correct[name][i, repeat] = tuning.best.predict(unseen) == test_labels
    groups = groups_for(test[1], "corpus")
    return LearningCurves(sizes, correct, chosen, None if groups is None else list(groups))


def _texts(texts: list[list[str]], rows: Indices) -> list[Any]:
    train, dev, test = texts
    return [[train[n] for n in rows], dev, test]


def _counts(matrices: list[Matrix], weighting: TfIdf | None, rows: Indices) -> list[Any]:
    """Return these training rows and the other two parts, in the words that those rows use."""
    train, dev, test = matrices
    seen = np.flatnonzero(np.bincount(train[rows].indices))
    parts = [part[:, seen] for part in (train[rows], dev, test)]
    if weighting is None:
        return parts
    return list(map(deepcopy(weighting).fit(parts[0]).transform, parts))


def _stratified_sample(labels: Labels, size: int, rng: np.random.Generator) -> Indices:
    """Draw `size` positions, with every class present and as near to its share as can be."""
    turn = np.empty(len(labels))
    for label in np.unique(labels):
        members = rng.permutation(np.flatnonzero(labels == label))
        turn[members] = np.arange(len(members)) / len(members)
    return rng.permutation(np.argsort(turn, kind="stable")[:size])
