"""The names under which a suite stores what is off limits: those that later releases keep."""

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
    if packages[0] == "textbook_lib":  # a method of a private base: name it by its public heirs
        method = name.partition(".")[2]
        heirs = [f"textbook_lib:{each}.{method}" for each in import_module(packages[0]).__all__]
        return sorted(each for each in heirs if _leads_to(each, defined)) or [defined]
    return [defined]


def _leads_to(name: str, defined: str) -> bool:
    try:
        return home(resolve_name(name)) == defined
    except (ImportError, AttributeError, ValueError):
        return False
