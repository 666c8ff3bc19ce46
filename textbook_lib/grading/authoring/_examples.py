"""The worked examples in a set's statements, run against the reference so that they are true."""

import doctest
import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import inf, nan
from typing import Any

import numpy as np

from ...course import CourseError
from ..cases import Comparison, encode, plain, show
from ..notebook import Cell

_CODE_BLOCK = re.compile(r"^```\w*\n(>>> .*?)^```", re.MULTILINE | re.DOTALL)
_THREE_DECIMALS = 5.1e-4
BY_CHANCE = (
    "The solution draws random numbers with no seed, or keeps something between calls, so it would "
    "fail its own cases. Make the seed, or the random numbers themselves, an argument."
)
_NAMES = {"array": np.array, "Counter": Counter, "inf": inf, "nan": nan}


def worked_examples(
    cells: Iterable[Cell],
    reference: Mapping[str, Any],
    names: Iterable[str],
    tested: Iterable[str] = (),
) -> dict[str, list[list[Any]]]:
    """Check each `>>>` example in the Markdown. Return each question's, as encoded arguments.

    An example of a `tested` function shows one result of many, so it only has to run.
    """
    calls: dict[str, list[list[Any]]] = {name: [] for name in names}

    def recorded(name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **named: Any) -> Any:
            given = inspect.signature(reference[name]).bind(*arguments, **named).args
            calls[name].append(
                [
                    {"provided": [each.__name__]} if callable(each) else encode(each)
                    for each in given
                ]
            )
            return reference[name](*given)

        return call

    namespace = {**reference, **{name: recorded(name) for name in calls}}
    for cell in cells:
        blocks = _CODE_BLOCK.findall(cell.source) if cell.kind == "markdown" else []
        for example in (each for b in blocks for each in doctest.DocTestParser().get_examples(b)):
            if any(f"{name}(" in example.source for name in tested):
                example.want = ""
            _check(example, namespace)
    return calls


def _check(example: doctest.Example, namespace: dict[str, Any]) -> None:
    try:
        if not example.want.strip():
            exec(example.source, namespace)
            return
        actual = plain(eval(example.source, namespace))
        stated = plain(eval(example.want.strip(), dict(_NAMES)))
    except Exception as error:
        raise CourseError(
            f"the example '{example.source.strip()}' fails with {type(error).__name__}: {error}. "
            "Write a call after >>>, and its result below it as a Python value."
        ) from None
    if not Comparison(absolute=_THREE_DECIMALS).accepts(stated, actual):
        if any(plain(eval(example.source, namespace)) != actual for _ in range(5)):
            raise CourseError(f"the example '{example.source.strip()}' varies. {BY_CHANCE}")
        raise CourseError(
            f"the example '{example.source.strip()}' states {show(stated)}, but the solution gives "
            f"{show(actual)}. Correct it, to three decimals or more."
        )
