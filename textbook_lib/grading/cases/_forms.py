"""The form of a question's results: all that an exam's notebook knows about them.

A form holds only what is true of every case, so it tells nothing about any one result. Its keys:
`kinds`; `length`, which is a number, or an argument's position and one of its axes; and `items`,
which has one form for all the items or one for each.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from ._show import kind
from ._values import OneOf, Partition, concrete

_Sample = tuple[list[Any], Any]  # a case's arguments, and a right result or a part of one
_MOST_PARTS = 4  # things returned together, such as weights and a bias


def form_of(samples: Sequence[_Sample], *, unique: bool) -> dict[str, Any]:
    """Describe right results. Lengths count only if each is the `unique` right result."""
    samples = [(arguments, each) for arguments, value in samples for each in _options(value)]
    form: dict[str, Any] = {"kinds": sorted({_kind(value) for _, value in samples})}
    lists = [(arguments, value) for arguments, value in samples if isinstance(value, list)]
    if unique and lists and (length := _length(lists)) is not None:
        form["length"] = length
        if isinstance(length, int) and length <= _MOST_PARTS:
            parts = [[(arguments, value[i]) for arguments, value in lists] for i in range(length)]
            items = [form_of(part, unique=unique) for part in parts]
            if all(len(each["kinds"]) == 1 for each in items) and _are_unlike(items):
                return {**form, "items": items}
    inner = [(arguments, item) for arguments, value in samples for item in _items(value)]
    return {**form, "items": [form_of(inner, unique=unique)] if inner else []}


def misfit(form: dict[str, Any], arguments: list[Any], value: Any, what: str) -> str:
    """Say how a value, which is called `what`, departs from a form, or return ""."""
    if _kind(value) not in form["kinds"]:
        return f"{what} should be {' or '.join(form['kinds'])}, and not {kind(value)}."
    items = _items(value)
    if "length" in form and _kind(value) == _kind([]):
        rule = form["length"]
        length = rule if isinstance(rule, int) else _sizes(arguments)[tuple(rule)]
        if len(items) != length:
            return f"{what} should have length {length}, and not {len(items)}."
    if len(form["items"]) > 1:
        pairs = enumerate(zip(form["items"], items, strict=False), 1)
        found = (misfit(part, arguments, item, f"Item {i}") for i, (part, item) in pairs)
    else:
        found = (misfit(each, arguments, x, "An entry") for each in form["items"] for x in items)
    return next(filter(None, found), "")


def _are_unlike(forms: list[dict[str, Any]]) -> bool:
    return any(each != forms[0] for each in forms)


def _options(value: Any) -> Iterator[Any]:
    if isinstance(value, OneOf):
        yield from (each for option in value.options for each in _options(option))
    else:
        yield concrete(value) if isinstance(value, Partition) else value


def _kind(value: Any) -> str:
    """As `kind`, but one for those that a comparison may take for each other."""
    return kind(
        0 if isinstance(value, bool) else [] if isinstance(value, set | frozenset) else value
    )


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | set | frozenset) else []


def _sizes(arguments: list[Any]) -> dict[tuple[int, ...], int]:
    sizes: dict[tuple[int, ...], int] = {}
    for position, each in enumerate(arguments):
        if hasattr(each, "shape"):
            sizes |= {(position, axis): size for axis, size in enumerate(each.shape)}
        elif isinstance(each, list | tuple):
            sizes[position, 0] = len(each)
    return sizes


def _length(lists: Sequence[_Sample]) -> int | list[int] | None:
    if len({len(value) for _, value in lists}) == 1:
        return len(lists[0][1])
    fitting = (
        {axis for axis, size in _sizes(arguments).items() if size == len(value)}
        for arguments, value in lists
    )
    return next(map(list, sorted(set.intersection(*fitting))), None)
