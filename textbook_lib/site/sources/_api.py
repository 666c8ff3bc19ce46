"""The `{api-reference}`: an autodoc entry for each name in the `__all__` of each public module."""

import inspect
import pkgutil
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType

_ROOT = __name__.partition(".")[0]
# What these list in `__all__` is for the rest of the package, and not for its users.
_INTERNAL = re.compile(rf"{_ROOT}\.(cli|site|grading\..+)")


def public_modules(name: str = _ROOT) -> Iterator[ModuleType]:
    """Yield a package and the public modules in it, each package before its contents."""
    module = import_module(name)
    yield module
    children = pkgutil.iter_modules(getattr(module, "__path__", []))
    for child in sorted(children, key=lambda child: (child.ispkg, child.name)):
        dotted = f"{name}.{child.name}"
        if not (child.name.startswith("_") or _INTERNAL.fullmatch(dotted)):
            yield from public_modules(dotted)


@cache
def _entries() -> dict[tuple[str, int], tuple[ModuleType, str]]:
    """For each public object, the module whose section holds it and its shortest import path."""
    entries: dict[tuple[str, int], tuple[ModuleType, str]] = {}
    for module in public_modules():
        for name in getattr(module, "__all__", []):
            key = name, id(getattr(module, name))
            entries[key] = module, entries[key][1] if key in entries else module.__name__
    return entries


def documented_name(dotted: str) -> str | None:
    """Return the name under which the reference lists a function, class or method, if it does."""
    parts = dotted.split(".")
    for end in (len(parts), len(parts) - 1):
        try:
            key = parts[end - 1], id(pkgutil.resolve_name(".".join(parts[:end])))
        except (ImportError, AttributeError, ValueError):
            return None
        if key in _entries():
            return ".".join([_entries()[key][1], *parts[end - 1 :]])
    return None


def api_reference() -> str:
    """Return MyST, with a section for each module."""
    sections = []
    for module in public_modules():
        here = [(home, name) for (name, _), (at, home) in _entries().items() if at is module]
        if here:
            lines = [f".. automodule:: {module.__name__}\n   :no-index:"]
            lines += [line for home, name in here for line in _entry(home, name)]
            title = module.__name__.removeprefix(f"{_ROOT}.")
            sections.append("\n\n".join([f"## `{title}`", "```{eval-rst}", *lines, "```"]))
    return "\n\n".join(sections) + "\n"


def _entry(module: str, name: str) -> list[str]:
    value = getattr(import_module(module), name)
    if inspect.isclass(value):
        return [f".. autoclass:: {module}.{name}", *_members(value)]
    if inspect.isroutine(value):
        return [f".. autofunction:: {module}.{name}"]
    return [f".. py:data:: {name}\n   :module: {module}\n   :value: {value!r}"]


def _members(cls: type) -> Iterator[str]:
    """Yield `fit` and `predict` first, inherited or not: an order that autodoc does not offer."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith(_ROOT)]
    names = dict.fromkeys(name for base in ours for name in vars(base) if name[0] != "_")
    for name in sorted(names, key=lambda name: {"fit": 0, "predict": 1}.get(name, 2)):
        member = getattr(cls, name, None)
        if isinstance(member, property):
            yield f"   .. autoproperty:: {name}"
        elif inspect.isroutine(member):
            yield f"   .. automethod:: {name}"
