"""Noticing a call to a ready-made version of what a question asks for.

A ban is "module:qualified.name", or ":name" for a numpy ufunc, which runs no Python. It gives the
public name, and is looked up when an answer runs, so it holds wherever the code has moved to.
"""

import inspect
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

# Suites of version 1 named the private module that held the code. These are its public owners.
_BAYES = ["NaiveBayes", "BernoulliNaiveBayes", "SemiSupervisedNaiveBayes"]
_LINEAR = ["LogisticRegression", "Perceptron", "LinearSVM"]
_OTHERS = ["KernelPerceptron", "NearestNeighbors", "NeuralNetwork"]
_HEIRS = {"_base": _BAYES + _LINEAR + _OTHERS, "_generative": _BAYES, "_linear": _LINEAR}


def from_version_1(ban: str) -> list[str]:
    """Return the public names of what a suite of version 1 banned."""
    module, _, name = ban.partition(":")
    match module.split("."):
        case ["textbook_lib", "models", base] if base in _HEIRS:
            return [f"textbook_lib:{heir}.{name.partition('.')[2]}" for heir in _HEIRS[base]]
        case ["textbook_lib", "models", "_logistic_objective"]:
            return [f"textbook_lib.models.logistic:{name}"]
        case ["textbook_lib", "corpora" | "plots" as folder, private] if private.startswith("_"):
            return [f"textbook_lib.{folder}:{name}"]
        case ["textbook_lib", "evaluation", _] if name == "tune":
            return ["textbook_lib.evaluation:tune"]
    return [ban]


def home(ready_made: Any) -> str:
    """Return the module and the name under which a function or a class is defined."""
    ready_made = inspect.unwrap(ready_made)
    if inspect.isclass(ready_made):
        return f"{ready_made.__module__}:{ready_made.__qualname__}"
    return f"{ready_made.__globals__['__name__']}:{ready_made.__code__.co_qualname}"


class LibraryWatch:
    """Calls an answer whose globals are `namespace`, and remembers what else it entered."""

    current: "LibraryWatch | None" = None

    def __init__(self, bans: Sequence[str], namespace: dict[str, Any]) -> None:
        self._bans, self.namespace, self._ufunc = bans, namespace, ""
        self._entered: dict[CodeType, str] = {}  # the module of each

    def call(self, function: Callable[..., Any], arguments: list[Any]) -> Any:
        if not self._bans:
            return function(*arguments)
        _guard_the_hooks()
        self._look_at(function)
        tracer, profiler, in_threads = sys.gettrace(), sys.getprofile(), threading.gettrace()
        sys.settrace(self)
        threading.settrace(self)
        LibraryWatch.current = self
        try:
            return function(*arguments)
        finally:
            LibraryWatch.current = None
            sys.settrace(tracer)
            threading.settrace(in_threads)
            if sys.getprofile() is self:
                sys.setprofile(profiler if callable(profiler) else None)

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if frame.f_globals is not self.namespace:
            self._entered[code] = str(frame.f_globals.get("__name__"))
            return
        for name in code.co_names:
            value = self.namespace.get(name)
            self._look_at(value)
            if f":{name}" in self._bans and not isinstance(value, FunctionType):
                self._ufunc = name

    def _look_at(self, value: Any) -> None:
        if isinstance(value, np.ufunc) and f":{value.__name__}" in self._bans:
            self._ufunc = value.__name__

    def called(self) -> str:
        """Return the name of something banned that has been called, or ""."""
        entered = [
            (module, name)
            for code, module in self._entered.items()
            for name in (code.co_qualname, code.co_qualname.partition(".")[0])
            if not module.startswith("textbook_lib.grading")
        ]
        packages = {module.partition(".")[0] for module, _ in entered}
        banned = set(self._bans)
        for ban in self._bans:
            if ban.replace(":", ".").partition(".")[0] in packages:  # or it is not worth importing
                from pkgutil import resolve_name

                with suppress(ImportError, AttributeError, ValueError):
                    banned.add(home(resolve_name(ban)))
        names = (name for module, name in entered if f"{module}:{name}" in banned)
        return self._ufunc or next(names, "")


@cache
def _guard_the_hooks() -> None:
    """Python has two hooks on calls. When an answer takes one away, watch through the other."""
    other: dict[str, Callable[[Any], None]] = {
        "sys.settrace": sys.setprofile,
        "sys.setprofile": sys.settrace,
    }

    def audit(event: str, _: Any) -> None:
        if event in other and (watch := LibraryWatch.current):
            LibraryWatch.current = None  # so that this change is not taken for the answer's
            other[event](watch)
            LibraryWatch.current = watch

    sys.addaudithook(audit)
