"""Plain data: all that passes between a rubric, a notebook, the judge and a student's code."""

import numbers
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

_MOST_VALUES = 20_000  # in one result; what a question asks for is far smaller
_DEEPEST = 12
_LONGEST_TEXT = 2_000
_ENORMOUS = 2**1000
_SCALARS = {float, int, str}


@dataclass(frozen=True)
class Provided:
    """As an argument of a case: the function of this name that the notebook provides."""

    name: str


@dataclass(frozen=True)
class OneOf:
    """As a result, or part of one: any of these options, as when classes are tied."""

    options: Iterable[Any]


@dataclass(frozen=True)
class Partition:
    """As a result: parts with these sizes, in any order, that share none of the `items`.

    If the sizes add up to the number of items, each item is in exactly one part.
    """

    items: Iterable[Any]
    sizes: Iterable[int]


@dataclass(frozen=True)
class Opaque:
    """Stands for a result that is not plain data."""

    description: str


TOO_LARGE = Opaque("something far too large")


class _TooLarge(Exception):
    pass


def plain(value: Any, *, patterns: bool = False) -> Any:
    """Reduce a result to None, numbers, strings, lists, dicts and frozensets.

    Tuples, arrays and generators become lists, so that any of them is as good an answer as
    another. `OneOf` and `Partition` are kept only with `patterns`, which answers never get.
    """
    budget = _MOST_VALUES

    def spend(values: int) -> None:
        nonlocal budget
        budget -= values
        if budget < 0:
            raise _TooLarge

    def reduce(item: Any, depth: int) -> Any:
        spend(1 if depth <= _DEEPEST else _MOST_VALUES)
        if item is None or type(item) in (float, bool, Opaque):
            return item
        # The commonest kinds stand ahead of the slower tests, and their numbers need no call.
        if type(item) is int and abs(item) < _ENORMOUS:
            return item
        if type(item) in (list, tuple):
            kinds = set(map(type, item))
            if kinds == {float} or (kinds == {int} and max(map(abs, item)) < _ENORMOUS):
                spend(len(item))
                return list(item)
            return [reduce(each, depth + 1) for each in item]
        if type(item) is np.ndarray and item.dtype.char in "dl?" and item.size and item.ndim < 4:
            spend(item.size)
            return item.tolist()
        if type(item) is np.float64:
            return float(item)
        if isinstance(item, str):
            spend(len(item) // 20)
            return str(item)[:_LONGEST_TEXT]
        if isinstance(item, np.bool_):
            return bool(item)
        if isinstance(item, (int, numbers.Integral)):
            return int(item) if abs(int(item)) < _ENORMOUS else Opaque("an enormous integer")
        if isinstance(item, numbers.Real) or type(item).__name__ == "Decimal":
            return float(item)
        if patterns and isinstance(item, OneOf):
            return OneOf(reduce(list(item.options), depth + 1))
        if patterns and isinstance(item, Partition):
            return Partition(reduce(item.items, depth + 1), reduce(item.sizes, depth + 1))
        if isinstance(item, Mapping):
            return {_key(reduce(k, depth + 1)): reduce(v, depth + 1) for k, v in item.items()}
        if isinstance(item, set | frozenset):
            return frozenset(_key(reduce(each, depth + 1)) for each in item)
        if not isinstance(item, type) and (hasattr(item, "toarray") or hasattr(item, "__array__")):
            if np.prod(np.shape(item), dtype=float) > budget:
                raise _TooLarge
            array = item.toarray() if hasattr(item, "toarray") else np.asarray(item)
            return reduce(array.tolist(), depth + 1)
        if isinstance(item, Iterable) and not isinstance(item, bytes):
            return [reduce(each, depth + 1) for each in item]
        return Opaque("a function" if callable(item) else f"a {type(item).__name__[:40]} object")

    try:
        return reduce(value, 0)
    except _TooLarge:
        return TOO_LARGE


def _key(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_key, value))
    return Opaque("a dict") if isinstance(value, dict) else value


def concrete(value: Any) -> Any:
    """Return one result that a plain value with patterns in it accepts."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, OneOf):
        return concrete(next(iter(value.options)))
    if isinstance(value, Partition):
        items = iter(value.items)
        return [list(islice(items, size)) for size in value.sizes]
    if isinstance(value, dict):
        return {key: concrete(each) for key, each in value.items()}
    return [concrete(each) for each in value] if isinstance(value, list) else value


def encode(value: Any, digits: int | None = None) -> Any:
    """Return a value in a form that JSON can hold, exactly or, with `digits`, for storing.

    A stored result has its floats cut to so many digits and its keys sorted, so that it is the
    same in every run.
    """

    def each(items: Iterable[Any]) -> list[Any]:
        return [i if digits is None and type(i) in _SCALARS else encode(i, digits) for i in items]

    match value:
        case list():
            return each(value)
        case np.generic():
            return encode(value.item(), digits)
        case float():
            return value if digits is None else float(f"{value:.{digits}g}")
        case None | bool() | int() | str():
            return value
        case tuple():
            return {"tuple": each(value)}
        case dict():
            pairs = [each(pair) for pair in value.items()]
            return {"dict": pairs if digits is None else sorted(pairs, key=repr)}
        case set() | frozenset():
            return {"set": each(sorted(value, key=repr))}
        case np.ndarray() if value.dtype.kind in _DTYPES:
            return {"array": [each(value.ravel().tolist()), list(value.shape), value.dtype.kind]}
        case Opaque():
            return {"opaque": [value.description]}
        case Provided():
            return {"provided": [value.name]}
        case OneOf():
            return {"one_of": each(value.options)}
        case Partition():
            return {"partition": [each(value.items), each(value.sizes)]}
        case _ if is_sparse(value):
            entries = value.tocoo(copy=True)
            entries.sum_duplicates()
            parts = [entries.data, list(entries.coords), value.shape]
            return {"sparse": [value.format, type(value).__name__.endswith("array"), *each(parts)]}
        case np.random.Generator():  # as it was made, so each call draws the same numbers
            return {"generator": [encode(value.bit_generator.seed_seq.entropy)]}  # type: ignore[attr-defined]
    raise TypeError(f"a {type(value).__name__} is not plain data")


def is_sparse(value: Any) -> bool:
    return type(value).__module__.startswith("scipy.sparse.") and hasattr(value, "tocoo")


def is_empty(argument: Any) -> bool:
    shape = getattr(argument, "shape", None)  # a sparse matrix has no len()
    return shape[:1] == (0,) if shape is not None else isinstance(argument, Sized) and not argument


def _sparse(parts: list[Any]) -> Any:
    from scipy import sparse

    layout, is_array, data, coordinates, shape = parts
    make = sparse.coo_array if is_array else sparse.coo_matrix
    return make((data, tuple(coordinates)), shape=shape).asformat(layout)


_DTYPES: dict[str, type] = {"b": bool, "i": np.int64, "f": float, "U": str}
_Readers = dict[str, Callable[[list[Any]], Any]]
_RESULTS: _Readers = {
    "tuple": tuple,
    "dict": dict,
    "set": set,
    "opaque": lambda parts: Opaque(str(parts[0])[:60]),
}
_EVERYTHING: _Readers = {
    **_RESULTS,
    "array": lambda parts: np.array(parts[0], _DTYPES[parts[2]]).reshape(parts[1]),
    "provided": lambda parts: Provided(parts[0]),
    "sparse": _sparse,
    "generator": lambda parts: np.random.default_rng(parts[0]),
    "one_of": OneOf,
    "partition": lambda parts: Partition(*parts),
}


def decode(data: Any, *, for_call: bool = False) -> Any:
    """Undo `encode`. With `for_call`, each `Provided` becomes a fresh copy of its function."""
    return _decode(data, {**_EVERYTHING, "provided": _define} if for_call else _EVERYTHING)


def decode_untrusted(data: Any) -> Any:
    """Decode a result that a student's code may have written: plain, bounded, and no pattern."""
    return plain(_decode(data, _RESULTS))


def with_definitions(data: Any, code_of: Callable[[str], str]) -> Any:
    """Add to each `Provided` in encoded data its code, so that no notebook can change it."""
    if isinstance(data, dict) and "provided" in data:
        name = data["provided"][0]
        return {"provided": [name, code_of(name)]}
    if isinstance(data, dict):
        return {tag: with_definitions(parts, code_of) for tag, parts in data.items()}
    return [with_definitions(each, code_of) for each in data] if isinstance(data, list) else data


def _define(parts: list[Any]) -> Any:
    name, code = parts
    namespace: dict[str, Any] = {}
    exec(code, namespace)
    return namespace[name]


def _decode(data: Any, readers: _Readers) -> Any:
    if isinstance(data, dict):
        [(tag, parts)] = data.items()
        return readers[tag](_decode(parts, readers))
    if not isinstance(data, list):
        return data
    return [each if type(each) in _SCALARS else _decode(each, readers) for each in data]
