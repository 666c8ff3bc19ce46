"""The names under which a suite stores what is off limits: those that later releases keep."""

import inspect
from importlib import import_module
from itertools import accumulate
from pkgutil import resolve_name
from typing import Any

import numpy as np

from ..cases import home


def public_names(ready_made: Any) -> list[str]:
    """Return the bans for a function, a method or a class."""
    if isinstance(ready_made, np.ufunc):
        return [f":{ready_made.__name__}"]
    try:
        defined = home(ready_made)
    except AttributeError:
        raise ValueError(
            f"off_limits holds {ready_made!r}. List functions, methods or classes."
        ) from None
    module, _, name = defined.partition(":")
    packages = list(accumulate(module.split("."), "{}.{}".format))
    for package in packages:
        if "._" not in package and _leads_to(f"{package}:{name}", defined):
            return [f"{package}:{name}"]
    if packages[0] == "textbook_lib":  # a method of a private base, or a class in a private file
        found = [each for each in _places(name) if _leads_to(each, defined)]
        return found or [defined]
    return [defined]


def _places(name: str) -> list[str]:
    """List where the library's models, and the modules that define them, might offer a name."""
    library = import_module("textbook_lib")
    classes = [c for n in sorted(library.__all__) if inspect.isclass(c := getattr(library, n))]
    modules = sorted({each.__module__ for each in classes if "._" not in each.__module__})
    heirs = [f"textbook_lib:{each.__name__}.{name.partition('.')[2]}" for each in classes]
    return heirs + [f"{module}:{name}" for module in modules]


def _leads_to(name: str, defined: str) -> bool:
    try:
        return home(resolve_name(name)) == defined
    except (ImportError, AttributeError, ValueError):
        return False
