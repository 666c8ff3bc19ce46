"""Checks on arguments. Each error names the argument and the cure."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sized
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any  # documents x features: nested lists, a numpy array or any scipy sparse
Seed: TypeAlias = "int | np.random.Generator"

NO_LABELS = "labels is empty. Score at least one document."


def check_number(name: str, value: float, *, positive: bool = False) -> float:
    """Return a finite number that is at least 0, or above 0 if `positive`."""
    wanted = "above 0" if positive else "that is 0 or more"
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        raise TypeError(f"{name} must be a number {wanted}, not {value!r}.")
    if not np.isfinite(value) or value < 0 or (positive and value == 0):
        raise ValueError(f"{name} is {value}. Choose a finite number {wanted}.")
    return float(value)


def check_whole(name: str, value: int, *, least: int = 1) -> int:
    """Return a whole number that is at least `least`."""
    if not isinstance(value, numbers.Integral) or isinstance(value, bool) or value < least:
        raise ValueError(f"{name} is {value!r}. Choose a whole number, {least} or more.")
    return int(value)


def check_same_length(**arguments: Sized) -> None:
    """Refuse arguments that should hold one entry per document, and differ in length."""
    lengths = {
        name: value.shape[0] if hasattr(value, "shape") else len(value)
        for name, value in arguments.items()
    }
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"{name} has length {length}" for name, length in lengths.items())
        raise ValueError(f"{found}. Give each one entry per document, in the same order.")


def check_nonnegative(name: str, values: ArrayLike) -> Floats:
    """Return an array of finite numbers, none of them below 0."""
    array = np.asarray(values, dtype=float)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity. Replace those entries with numbers.")
    if (array < 0).any():
        raise ValueError(f"{name} holds a negative number. Every entry must be 0 or more.")
    return array


def check_matrix(name: str, matrix: Matrix, *, signed: bool = False) -> csr_array:
    """Return a documents x features matrix as floats in CSR form, with no stored zeros.

    The result may share memory with the argument, so callers must not write to it.
    Negative entries are refused unless `signed`.
    """
    from scipy import sparse

    if not sparse.issparse(matrix):
        matrix = _dense_numbers(name, matrix)
    if matrix.ndim != 2:
        raise ValueError(
            f"{name} has shape {matrix.shape}, but needs one row per document and one column "
            f"per feature. For a single document, pass [{name}]."
        )
    result = sparse.csr_array(matrix, dtype=np.float64)
    if not result.has_canonical_format or not result.data.all():
        result = result.copy()
        result.sum_duplicates()
        result.eliminate_zeros()  # a stored 0 times log 0 would be NaN
    check_nonnegative(name, np.abs(result.data) if signed else result.data)
    return result


def _dense_numbers(name: str, matrix: Matrix) -> Floats:
    cure = (
        "To count words, tokenise each text with tokenize(), then use BagOfWords.transform(). "
        "Or wrap the model in TextClassifier(model=...), which takes strings."
    )
    first = matrix
    while isinstance(first, list | tuple | np.ndarray) and np.ndim(first[:0]) and len(first):
        first = first[0]
    if isinstance(first, str):  # checked first: numpy would read "12" as a number
        raise TypeError(f"{name} holds text, not numbers. {cure}")
    try:
        return np.asarray(matrix, dtype=float)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be rows of numbers, all of one length. {cure}") from None


def check_labels(labels: Iterable[Any], name: str = "labels") -> Labels:
    """Return labels as a one-dimensional array: all strings, all integers or all booleans."""
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise TypeError(f"{name} must be a list with one label per document, not {labels!r}.")
    if not (isinstance(labels, np.ndarray) and labels.dtype != object):
        labels = list(labels)
        kinds = {_label_kind(kind) for kind in set(map(type, labels))}
        if len(kinds) > 1:  # numpy would turn [1, "a"] into strings without a word
            raise TypeError(
                f"{name} mixes {' and '.join(sorted(kinds))} values. "
                "Convert them to one type, for example with str()."
            )
    array = np.asarray(labels)
    if array.ndim != 1:
        raise ValueError(f"{name} has shape {array.shape}. Give a flat list, one per document.")
    whole = array.dtype.kind == "f" and np.isfinite(array).all() and (array % 1 == 0).all()
    if array.dtype.kind not in "biuU" and not whole:
        raise TypeError(
            f"{name} must be strings, whole numbers or booleans. "
            "Remove the documents whose label is missing, and name the classes of the rest."
        )
    return array


def check_predictions(labels: Iterable[Any], predictions: Iterable[Any]) -> tuple[Labels, Labels]:
    """Return true and predicted labels that can be compared."""
    labels, predictions = check_labels(labels), check_labels(predictions, "predictions")
    check_same_length(labels=labels, predictions=predictions)
    if len(labels) == 0:
        raise ValueError(NO_LABELS)
    if (labels.dtype.kind == "U") != (predictions.dtype.kind == "U"):
        raise TypeError(
            "One of labels and predictions is text and the other is not. "
            "Turn class numbers into labels with model.classes_[numbers]."
        )
    return labels, predictions


def _label_kind(kind: type) -> str:
    for name, base in [("boolean", bool | np.bool_), ("integer", numbers.Integral), ("text", str)]:
        if issubclass(kind, base):
            return name
    return kind.__name__


def class_indices(labels: Iterable[Any], classes: Iterable[Any], name: str = "labels") -> Indices:
    """Return the position in `classes` of each label."""
    position = {label: k for k, label in enumerate(check_labels(classes, "classes").tolist())}
    try:
        return np.array([position[label] for label in check_labels(labels, name).tolist()], np.intp)
    except KeyError as error:
        raise ValueError(
            f"{name} holds {error.args[0]!r}, which is not a class. Use one of {list(position)}."
        ) from None


def check_fitted(model: object, attribute: str) -> None:
    """Refuse a model that has not yet learned `attribute`."""
    if not hasattr(model, attribute):
        raise ValueError(f"This {type(model).__name__} is not fitted yet. Call fit() first.")
