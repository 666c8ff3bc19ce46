"""Where Python in a browser differs from Jupyter's, so that no student is blamed for it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from importlib.util import find_spec
from typing import Any

import numpy as np

from ....grading.notebook import Statement

_ONLY_IN_PART = {"scipy", "threading", "multiprocessing", "concurrent", "subprocess", "socket"}
_RAISES = re.compile(r"(seterr|errstate)\(.*raise|(simplefilter|filterwarnings)\(.error")
_PLAIN_INT = re.compile(r"""(\bdtype *= *|\.astype\( *|, *)int(?= *\))""")
_MAKE_INTEGERS = [
    *["array", "asarray", "arange", "full", "fromiter", "bincount", "count_nonzero", "unique"],
    *["append", "concatenate", "stack", "diff", "where"],
]
_COMPUTE = ["sum", "cumsum", "prod", "cumprod", "power", "dot", "outer", "square", "multiply"]


def lacking(statements: Sequence[Statement]) -> str:
    """Name what this code relies on and the browser lacks, if anything."""
    for name in sorted({name for each in statements for name in each.imports}):
        if name in _ONLY_IN_PART or not find_spec(name):
            return f"This page has numpy and most of Python's own library, but not {name}."
    if any(_RAISES.search(each.source) for each in statements):
        return "In a browser, numpy cannot raise an error on overflow or division by zero."
    return ""


def with_wide_integers(source: str) -> str:
    """Spell out the 64 bits that `dtype=int` means in Jupyter."""
    return "\n".join(
        _PLAIN_INT.sub(r'\1"int64"', line) if "isinstance" not in line else line
        for line in source.split("\n")
    )


@contextmanager
def wide_integers() -> Iterator[None]:
    """Have numpy's common functions make integers of 64 bits, where its default here is 32."""
    usual = {name: getattr(np, name) for name in [*_MAKE_INTEGERS, *_COMPUTE]}

    def widen(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(widen, value))
        narrow = isinstance(value, np.ndarray | np.generic) and value.dtype == np.int32
        return value.astype(np.int64) if narrow else value

    def wide(name: str) -> Callable[..., Any]:
        @wraps(usual[name])
        def call(*arguments: Any, **options: Any) -> Any:
            if (
                name in _COMPUTE
                and arguments
                and isinstance(arguments[0], list | tuple | range | int)
            ):
                arguments = widen(usual["asarray"](arguments[0])), *arguments[1:]
            return widen(usual[name](*arguments, **options))

        for method in ("reduce", "accumulate", "outer", "at"):  # which a ufunc has
            setattr(call, method, getattr(usual[name], method, None))
        return call

    vars(np).update({name: wide(name) for name in usual})
    try:
        yield
    finally:
        vars(np).update(usual)
