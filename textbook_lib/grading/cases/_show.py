"""Values written for a student to read: short, and as Python where they fit."""

from math import isfinite
from typing import Any

import numpy as np

from ._compare import is_number
from ._values import Opaque, Provided, decode, encode, is_sparse

_MOST_ITEMS = 14
_MOST_CHARACTERS = 500


def show(value: Any, digits: int = 4) -> str:
    text = _write(value, digits)
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + " ..."


def show_call(name: str, encoded: list[Any]) -> str:
    """Write a call on a case's arguments."""
    return f"{name}({', '.join(show(argument, 12) for argument in decode(encoded))})"


def _write(value: Any, digits: int) -> str:
    def listed(items: list[str]) -> str:
        extra = [f"... ({len(items):,} in all)"] if len(items) > _MOST_ITEMS else []
        return ", ".join(items[: _MOST_ITEMS // 2 if extra else None] + extra)

    match value:
        case float() if isfinite(value):
            whole_digits = len(str(int(abs(value)))) if 1 <= abs(value) < 1e9 else 1
            return repr(float(f"{value:.{digits + whole_digits - 1}g}"))
        case np.ndarray():
            return f"np.array({_write(value.tolist(), digits)})"
        case list():
            return f"[{listed([_write(item, digits) for item in value])}]"
        case tuple():
            comma = "," if len(value) == 1 else ""
            return f"({listed([_write(item, digits) for item in value])}{comma})"
        case set() | frozenset():
            items = sorted(_write(item, digits) for item in value)
            return f"{{{listed(items)}}}" if items else "set()"
        case dict():
            pairs = [f"{_write(k, digits)}: {_write(v, digits)}" for k, v in value.items()]
            return f"{{{listed(pairs)}}}"
        case Provided():
            return value.name
        case Opaque():
            return f"<{value.description}>"
        case None | str() | int() | float():
            pass
        case _ if is_sparse(value):
            name, small = type(value).__name__, np.prod(value.shape) <= _MOST_ITEMS**2
            entries = _write(value.toarray().tolist(), digits) if small else ""
            return f"{name}({entries})" if small else f"<{name} of shape {value.shape}>"
        case np.random.Generator():
            return f"np.random.default_rng({encode(value)['generator'][0]})"
    return repr(value)


def shape(value: Any) -> tuple[int, ...] | None:
    """Return the shape of a number or of nested lists of numbers, and None for all else."""
    if is_number(value):
        return ()
    if not isinstance(value, list):
        return None
    inner = {shape(item) for item in value} or {()}
    only = inner.pop()
    return None if inner or only is None else (len(value), *only)


def kind(value: Any) -> str:
    """Name what sort of thing a plain value is, in words that hold none of its content."""
    match value:
        case None:
            return "None"
        case bool():
            return "True or False"
        case int() | float():
            return "a single number"
        case str():
            return "a string"
        case list():
            return "a list or array"
        case dict():
            return "a dict"
        case set() | frozenset():
            return "a set"
    return "an object of another kind"
