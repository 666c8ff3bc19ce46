"""Checks on the arguments that several measures take."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._checks import (
    NO_LABELS,
    Floats,
    Indices,
    Labels,
    check_labels,
    check_same_length,
    class_indices,
)
from ..probability import is_distribution

Data: TypeAlias = tuple[Any, Iterable[Any]]  # counts or texts, and labels


def check_pair(name: str, data: Data) -> tuple[Any, Labels]:
    """Return inputs and as many labels."""
    if not isinstance(data, tuple | list) or len(data) != 2:
        raise TypeError(
            f"{name} must be a pair: (counts, labels), or for a TextClassifier (texts, labels)."
        )
    inputs, labels = data[0], check_labels(data[1])
    check_same_length(**{f"{name}'s first part": inputs, f"{name}'s labels": labels})
    return inputs, labels


def check_table(
    name: str, labels: Iterable[Any], values: ArrayLike, classes: Iterable[Any]
) -> tuple[Floats, Indices]:
    """Return an N x K table, and the column of each document's true class."""
    classes, table = list(classes), np.asarray(values, dtype=float)
    targets = class_indices(labels, classes)
    if len(targets) == 0:
        raise ValueError(NO_LABELS)
    if table.shape != (len(targets), len(classes)):
        raise ValueError(
            f"{name} has shape {table.shape}. Give it a row for each of the {len(targets)} labels "
            f"and a column for each of the {len(classes)} classes."
        )
    return table, targets


def check_log_probabilities(
    labels: Iterable[Any], values: ArrayLike, classes: Iterable[Any]
) -> tuple[Floats, Indices]:
    """Do as `check_table` does, for a table that must hold log P(y | x)."""
    table, targets = check_table("log_probabilities", labels, values, classes)
    if (table > 1e-9).any() or not is_distribution(np.exp(table), tolerance=1e-6):
        raise ValueError(
            "log_probabilities must hold the logarithms of a distribution in each row. "
            "Pass the result of predict_log_proba()."
        )
    return table, targets


def check_per_document(name: str, values: ArrayLike) -> Floats:
    """Return one finite number for each document."""
    array = np.asarray(values)
    if array.dtype == object:  # as from a data frame: see what its entries are
        array = np.array(array.tolist())
    numeric = array.dtype.kind in "biuf"
    if not numeric or array.ndim != 1 or len(array) == 0 or not np.isfinite(array).all():
        raise ValueError(
            f"{name} must be a flat list with one finite number for each document. "
            "For accuracy, pass predictions == labels."
        )
    return array.astype(float)


def group_numbers(groups: Iterable[Any] | None, n: int) -> Indices:
    """Number the groups of n documents from 0. With no groups, each document is its own."""
    if groups is None:
        return np.arange(n)
    names, numbers = np.unique(check_labels(groups, "groups"), return_inverse=True)
    if len(numbers) != n or len(names) < 2:
        raise ValueError(
            f"groups has {len(numbers)} entries, in {len(names)} groups. Give one for each of the "
            f"{n} documents, in two or more groups."
        )
    return numbers
