"""The worker inside WebAssembly, which has no fork and no timer that could end it."""

import builtins
import os
import sys
import time
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

import _supervisor

from ..cases import SECONDS
from ._worker import _Message, _Worker

_SLOWER = 2  # times as long for everything
_FOR_IMPORTS = 5  # seconds


def _supervised(handle: Callable[..., _Message]) -> Callable[..., _Message]:
    """Allow for the slower Python, and have webassembly.js stop what no exception can."""

    @wraps(handle)
    def supervised(**request: Any) -> _Message:
        if "seconds" in request:
            request["seconds"] *= _SLOWER
        _supervisor.end_after(3 * request.get("seconds", _SLOWER * SECONDS) + _FOR_IMPORTS)
        try:
            return handle(**request)
        finally:
            _supervisor.end_after(0)

    return supervised


class _Unforked(_Worker):
    def __init__(self) -> None:
        super().__init__()
        for name in ("run", "call", "edited", "job"):
            setattr(self, name, _supervised(getattr(self, name)))

    def _in_a_copy(self, action: Callable[[], None]) -> None:
        """Put back the names that an answer rebinds, in the notebook and in its modules."""
        modules = [each for each in self.namespace.values() if isinstance(each, ModuleType)]
        before = [(vars(each), dict(vars(each))) for each in (self.notebook, builtins, *modules)]
        action()
        for names, values in before:
            names.update(values)


def main() -> None:
    time.process_time = _supervisor.worked  # Pyodide's own also counts waiting
    os.chdir("/tmp")
    sys.path[:] = [*filter(None, sys.path), "/ipython.zip"]
    _Unforked().serve()
