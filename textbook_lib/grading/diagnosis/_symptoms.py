"""General diagnoses that state what an answer did on one case."""

import re
from collections.abc import Iterator
from math import inf, isfinite, isnan
from typing import Any

from ..cases import (
    ASKS_FOR_INPUT,
    NOT_ATTEMPTED,
    TOO_SLOW,
    Outcome,
    Partition,
    Question,
    Words,
    concrete,
    kind,
    shape,
    show,
)

TOO_SLOW_WORDS = (
    "Did not finish",
    "Your function was stopped because it ran too long. The cases are small, so look for a loop "
    "that never ends.",
)
WRONG_RESULT, RAISES = "Wrong result", "Raises an error"
NEARLY_RIGHT = (
    "Too little precision",
    "Your values are right in their first digits, but not beyond. Look for rounding, a type such "
    "as `float32`, or a tiny number that is added.",
)

ENDINGS: dict[str, Words] = {
    TOO_SLOW: TOO_SLOW_WORDS,
    "KeyboardInterrupt": ("Did not finish", "Your function was interrupted at the line below."),
    ASKS_FOR_INPUT: (
        "Asks for input",
        "Your function calls `input()`. All that it needs comes in its arguments.",
    ),
    "SystemExit": (
        "Exits",
        "Your function calls `exit()`, which ends the program. Give the result back with `return`.",
    ),
    "MemoryError": ("Out of memory", "Your function asked for more memory than it may have."),
    "RecursionError": (
        "Endless recursion",
        "Your function keeps calling itself, and never reaches a case that returns.",
    ),
    "NotImplementedError": (
        NOT_ATTEMPTED,
        "Your function still reaches `raise NotImplementedError`. Replace that line with your "
        "answer, and `return` the result.",
    ),
}

# What an error means, by a pattern in "Type: message". The first match counts.
_MEANINGS = {
    r"^(NameError|UnboundLocalError)": "A name is used before it has a value. Check its spelling. "
    "An answer may use its own parameters, and imports or helpers from cells that have been run.",
    r"positional argument": "A function got the wrong number of arguments. Keep the parameters "
    "that the question lists, in their order.",
    r"Cannot cast ufunc": "An operator such as `+=` or `/=` tries to store floats in an integer "
    "array. It would also change the caller's array: make a new one, as in `a = a + b`.",
    r"broadcast": "Two arrays have shapes that do not line up. numpy matches the last axes, so one "
    "number per row needs shape (rows, 1): `keepdims=True` or `[:, None]` gives that.",
    r"matmul|not aligned": "In a matrix product, the columns of the left side must be as many as "
    "the rows of the right. Write down both shapes; one side may need `.T`.",
    r"truth value of an array": "`if`, `and`, `or`, `max` and `min` need one truth value, and got "
    "an array of them. numpy has versions that work entry by entry, such as `np.where`.",
    r"(0-dimensional|length-1|size-1) arrays": "A function for single numbers, such as one from "
    "`math`, got an array. numpy's functions work on every entry.",
    r"operand type.*'function'": "A function is used as if it were a number. Call it, with its "
    "argument in brackets, to get its value.",
    r"only integer scalar arrays can be converted|list indices must be": "A list takes one whole "
    "number as its index. To pick many entries at once, make it a numpy array first.",
    r"unhashable type": "A list or array cannot be a key of a dict or a member of a set. A tuple "
    "can.",
    r"^KeyError": "A dict was asked for a key that it does not have. Decide what should happen for "
    "that key.",
    r"^IndexError": "An index is out of range or not a whole number. Check which size goes with "
    "which axis, and that positions start at 0.",
    r"^ZeroDivisionError": "A denominator is 0 for the input below.",
    r"math domain error|expected a positive input": "`math.log` got 0 or a negative number. The "
    "logarithm of 0 is −∞, which `np.log` returns and `math.log` refuses.",
    r"^OverflowError": "A number became too large for a float. `exp` overflows above about 709.",
}


def _numbers(value: Any) -> list[float]:
    if not isinstance(value, (list, dict)):
        return [value] if isinstance(value, float) else []
    items = value.values() if isinstance(value, dict) else value
    return [x for item in items for x in ([item] if type(item) is float else _numbers(item))]


def is_finite(value: Any) -> bool:
    return all(map(isfinite, _numbers(value)))


def has_nan(value: Any) -> bool:
    return any(map(isnan, _numbers(value)))


def overflows(expected: Any, actual: Any) -> bool:
    """Say whether a result holds more infinities than the right one."""
    right, given = (sum(abs(x) == inf for x in _numbers(each)) for each in (expected, actual))
    return given > right


def changes_input(question: Question, outcome: Outcome) -> Words:
    name = dict(enumerate(question.parameters, 1)).get(outcome.changed, "an argument")
    return (
        "Changes its input",
        f"Your function alters `{name}`, so its caller is left with different data. Operators such "
        "as `+=` and methods such as `.sort()` work in place: build a new value instead.",
    )


def symptom(expected: Any, outcome: Outcome, returns: bool) -> Words:
    """Describe a wrong outcome by what is certain. `returns`: other cases did get a value."""
    if outcome.error in ENDINGS:
        return ENDINGS[outcome.error]
    if outcome.error:
        raised = f"{outcome.error}: {outcome.message}"
        meanings = (text for pattern, text in _MEANINGS.items() if re.search(pattern, raised))
        return RAISES, next(meanings, "Your function stops with the error below.")
    if outcome.value is None and returns:
        return (
            "No result for some inputs",
            "Your function returns `None` here, but there is a result.",
        )
    if expected is None:
        return "A result where there is none", "For this input the question asks for `None`."
    if outcome.value is None and outcome.printed:
        return (
            "Prints instead of returning",
            "Your function prints, but returns nothing. `print` only shows a value; `return` gives "
            "it to the caller.",
        )
    if outcome.value is None:
        return "Returns nothing", "Your function returns `None`. Every path needs a `return` value."
    if isinstance(expected, Partition) and (words := _bad_partition(expected, outcome.value)):
        return words
    return _mismatch(concrete(expected), outcome.value)


def _bad_partition(expected: Partition, parts: Any) -> Words | None:
    if not isinstance(parts, list) or any(
        shape(part) is None or not isinstance(part, list) for part in parts
    ):
        return None
    items, wanted = [item for part in parts for item in part], list(expected.items)
    if any(items.count(item) > 1 for item in wanted):
        return "The parts overlap", "An item is in more than one part. Each belongs in exactly one."
    if any(item not in items for item in wanted):
        return "Items are left out", "An item is in none of the parts. Each belongs in exactly one."
    right, given = sorted(expected.sizes), sorted(map(len, parts))
    if right != given:
        return "Wrong sizes", f"The parts should have the sizes {show(right)}, not {show(given)}."
    return None


def _another_kind(expected: Any, actual: Any) -> bool:
    return kind(expected) != kind(actual) and not shape(expected) == shape(actual) == ()


def _entries(expected: Any, actual: Any) -> Iterator[tuple[Any, Any]]:
    """Pair the entries of two lists or dicts, at every depth."""
    pairs = []
    if isinstance(expected, list) and isinstance(actual, list):
        pairs = list(zip(expected, actual, strict=False))
    elif isinstance(expected, dict) and isinstance(actual, dict):
        pairs = [(value, actual[key]) for key, value in expected.items() if key in actual]
    for pair in pairs:
        yield pair
        yield from _entries(*pair)


def _mismatch(expected: Any, actual: Any) -> Words:
    if _another_kind(expected, actual):
        return "Wrong type", f"The result should be {kind(expected)}, but yours is {kind(actual)}."
    right, given = shape(expected), shape(actual)
    if right is not None and given is not None and right != given:
        return "Wrong shape", f"The result should have shape {right}, but yours has shape {given}."
    if isinstance(expected, list) and len(expected) != len(actual):
        return "Wrong length", f"The result should have length {len(expected)}, not {len(actual)}."
    for want, got in _entries(expected, actual):
        if _another_kind(want, got):
            return "Wrong type", f"An entry that should be {kind(want)} is {kind(got)}."
    if has_nan(actual):
        return (
            "NaN in the result",
            "Your result holds NaN (not a number). It comes from 0/0, ∞/∞, ∞ − ∞, 0 × ∞ or the "
            "logarithm of a negative number. Print each step for this input to find the first.",
        )
    if overflows(expected, actual):
        return (
            "Infinity in the result",
            "Your result is infinite where it should not be. `exp` overflows above about 709 and "
            "gives 0 below about −745, and the logarithm of 0 and a division by 0 are infinite.",
        )
    return WRONG_RESULT, "This is the smallest case that your function gets wrong."
