"""Whether a result is the one that was expected."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isclose, isnan
from typing import Any

from ._values import OneOf, Partition

_NUMBER = (float, int)


def is_number(value: Any) -> bool:
    return isinstance(value, _NUMBER)


@dataclass(frozen=True)
class Comparison:
    """A question's rules for comparing two plain values."""

    relative: float = 1e-6
    absolute: float = 1e-9
    any_order: bool = False  # of the outermost list
    ignore_zeros: bool = False  # a dict may have or lack a key whose value is 0

    @cached_property
    def for_mistakes(self) -> "Comparison":
        """The rules for the results of known mistakes, which are stored with 8 digits."""
        return replace(self, relative=max(self.relative, 1e-6))

    def accepts(self, expected: Any, actual: Any) -> bool:
        if self.any_order and isinstance(expected, list):
            return self._same_items(expected, actual)
        return self._same(expected, actual)

    def _same(self, expected: Any, actual: Any) -> bool:
        if isinstance(expected, list):  # the commonest kinds stand outside the slower `match`
            return (
                isinstance(actual, list)
                and len(actual) == len(expected)
                and all(map(self._same, expected, actual))
            )
        if isinstance(expected, _NUMBER):
            if not isinstance(actual, _NUMBER):
                return False
            if isinstance(expected, int) and abs(expected) * self.relative >= 1:
                return actual == expected  # a count: the last digit matters
            close = isclose(expected, actual, rel_tol=self.relative, abs_tol=self.absolute)
            return close or (isnan(expected) and isnan(actual))
        match expected:
            case dict():
                if not isinstance(actual, dict):
                    return False
                keys, absent = expected.keys() | actual.keys(), 0 if self.ignore_zeros else ...
                return (self.ignore_zeros or expected.keys() == actual.keys()) and all(
                    self._same(expected.get(key, absent), actual.get(key, absent)) for key in keys
                )
            case set() | frozenset():
                return self._same_items([_unkey(item) for item in expected], actual)
            case OneOf():
                return any(self.accepts(option, actual) for option in expected.options)
            case Partition():
                return _is_partition(expected, actual)
        return bool(expected == actual)

    def _same_items(self, expected: list[Any], actual: Any) -> bool:
        if not isinstance(actual, list | set | frozenset) or len(actual) != len(expected):
            return False
        remaining = [_unkey(item) for item in actual]
        for wanted in expected:
            found = next((i for i, item in enumerate(remaining) if self._same(wanted, item)), None)
            if found is None:
                return False
            del remaining[found]
        return True


def _unkey(item: Any) -> Any:
    return [_unkey(each) for each in item] if isinstance(item, tuple) else item


def _is_partition(expected: Partition, parts: Any) -> bool:
    if not isinstance(parts, list) or not all(isinstance(p, list | set | frozenset) for p in parts):
        return False
    if sorted(map(len, parts)) != sorted(expected.sizes):
        return False
    unused = list(expected.items)
    for item in (item for part in parts for item in part):
        if item not in unused:
            return False
        unused.remove(item)
    return True
