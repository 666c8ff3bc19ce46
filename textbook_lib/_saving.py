"""A `TextClassifier` as JSON, and back. The format is described in docs/library.md."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ._files import digest, write
from .features import BagOfWords, TfIdf
from .models.bernoulli import BernoulliNaiveBayes
from .models.kernel_perceptron import KernelPerceptron
from .models.logistic import LogisticRegression
from .models.naive_bayes import NaiveBayes
from .models.neighbors import NearestNeighbors
from .models.network import NeuralNetwork
from .models.perceptron import Perceptron
from .models.semi_supervised import SemiSupervisedNaiveBayes
from .models.svm import LinearSVM

FORMAT, VERSION = "textbook_lib.TextClassifier", 1
_FIELDS = ("bag", "weighting", "model", "bag_", "weighting_", "model_")
_PARTS: dict[str, Any] = {  # the only classes that a file can name
    part.__name__: part
    for part in [
        *[BagOfWords, TfIdf, NaiveBayes, BernoulliNaiveBayes, SemiSupervisedNaiveBayes],
        *[LogisticRegression, Perceptron, LinearSVM, KernelPerceptron, NearestNeighbors],
        NeuralNetwork,
    ]
}
_GENERATORS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")


def save(attributes: dict[str, Any], path: str | os.PathLike[str]) -> None:
    """Write a classifier's parts. An older file stays whole until the new one is."""
    path = Path(path).expanduser()
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name a file, such as {path / 'classifier.json'}.")
    content = {name: _encode(attributes[name]) for name in _FIELDS}
    head = {"format": FORMAT, "version": VERSION, "sha256": digest(_text(content))}
    write(path, _text(head | {"classifier": content}) + "\n", durable=True)


def load(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Return the parts that `save` wrote."""
    data = Path(path).expanduser().read_bytes()
    damaged = ValueError(
        f"{path} is damaged: it was cut short or changed after it was saved. "
        "Use another copy, or fit and save the classifier again."
    )
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError):
        if FORMAT.encode() in data[:100]:
            raise damaged from None
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise ValueError(
            f"{path} is not a saved TextClassifier, or its start is damaged. "
            "Give the path of a file that save() wrote."
        )
    version = stored.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            f"{path} was saved by a newer release, in version {version} of the format, and this "
            f"one reads up to version {VERSION}. Upgrade textbook_lib."
        )
    if version != VERSION or stored.get("sha256") != digest(_text(stored.get("classifier"))):
        raise damaged
    try:
        return {name: _decode(stored["classifier"][name]) for name in _FIELDS}
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise damaged from error


def _text(content: Any) -> str:
    return json.dumps(content, separators=(",", ":"))


def _encode(value: Any) -> Any:
    from scipy.sparse import csr_array

    match value:
        case np.generic():
            return value.item()
        case None | int() | float() | str() | list():  # lists hold words or numbers
            return value
        case np.ndarray():
            return {"array": value.tolist(), "dtype": value.dtype.str}
        case csr_array():
            rows = [_encode(part) for part in (value.data, value.indices, value.indptr)]
            return {"sparse": rows, "shape": list(map(int, value.shape))}
        case Mapping():  # as pairs, since JSON would turn a label such as 1 into "1"
            return {"pairs": [[_encode(key), _encode(item)] for key, item in value.items()]}
        case np.random.Generator():
            return {"generator": _encode(value.bit_generator.state)}
    if type(value) not in _PARTS.values():
        raise TypeError(
            f"{type(value).__module__}.{type(value).__name__} cannot be saved as plain data. "
            "Make the TextClassifier from textbook_lib's own parts."
        )
    learned = {name: item for name, item in vars(value).items() if _is_learned(name)}
    learned.pop("vocabulary_", None)  # it follows from words_
    return {
        "part": type(value).__name__,
        "settings": {name: _encode(item) for name, item in value.get_params().items()},
        "learned": {name: _encode(item) for name, item in learned.items()},
    }


def _decode(value: Any) -> Any:
    from scipy.sparse import csr_array

    match value:
        case {"array": items, "dtype": dtype}:
            return np.array(items, dtype)
        case {"sparse": rows, "shape": shape}:
            matrix = csr_array(tuple(map(_decode, rows)), tuple(shape))
            matrix.check_format()
            return matrix
        case {"pairs": pairs}:
            return {key: _decode(item) for key, item in pairs}
        case {"generator": pairs} if (state := _decode(pairs))["bit_generator"] in _GENERATORS:
            source = getattr(np.random, state["bit_generator"])()
            source.state = state
            return np.random.Generator(source)
        case {"part": kind, "settings": settings, "learned": learned}:
            part = _PARTS[kind](**{name: _decode(item) for name, item in settings.items()})
            vars(part).update(
                {name: _decode(learned[name]) for name in learned if _is_learned(name)}
            )
            if "words_" in learned:
                part.vocabulary_ = {word: column for column, word in enumerate(part.words_)}
            return part
        case dict():
            raise ValueError(f"Unknown keys {list(value)}")
    return value


def _is_learned(name: str) -> bool:
    return name.endswith("_") and not name.startswith("_")
