"""Running edited copies of an answer, for a counted number of steps and with no lasting effect."""

import builtins
import copy
import inspect
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ._calls import TOO_SLOW, Outcome, attempt, differs
from ._time_limit import SECONDS
from ._values import decode, plain

# For each source that there were steps for, its outcome on each case; and the steps spent.
Runs = tuple[list[list[Outcome]], int]
Runner = Callable[[str, Sequence[str], Sequence[Any], int, int], Runs]

GRADING = "TEXTBOOK_GRADING"  # set in a worker, where no one reads what `check` shows
_FILE = "<edited>"
_PER_CALL = 60  # steps that a call is charged, beside one for each line that it runs
_CHARACTERS_PER_STEP = 2  # for compiling
_LARGEST = 100_000  # bytes, of a variable
NOT_NUMERIC = "NotNumeric"
_WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_READS = ("os.listdir", "os.scandir")
_OUTSIDE = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "tempfile.")


class CannotCopy(Exception):
    pass


class _Spent(BaseException):  # `except Exception` in an answer must not catch it
    pass


class NotNumeric(Exception):
    pass


def _numeric(value: Any) -> Any:
    """Pass a value on, unless it is text or a collection that no arithmetic applies to."""
    item = value
    while isinstance(item, (list, tuple)) and item:
        item = item[0]
    if isinstance(item, (str, dict, set)):
        raise NotNumeric
    return value


_FOR_EDITS = {"_np": np, "_builtins": builtins, "_copy": copy.deepcopy, "_numeric": _numeric}


class _Globals(dict[str, Any]):
    """A notebook's variables, each copied when it is first read."""

    def __init__(self, real: dict[str, Any], pickles: dict[str, bytes | None]) -> None:
        super().__init__(_FOR_EDITS, __name__="edited")
        self._real, self._pickles = real, pickles

    def __missing__(self, name: str) -> Any:
        self[name] = value = self._copied(name) if name in self._real else vars(builtins)[name]
        return value

    def _copied(self, name: str) -> Any:
        value = self._real[name]
        if isinstance(value, ModuleType):
            return value
        own = inspect.unwrap(value) if callable(value) else None
        if isinstance(own, FunctionType) and own.__globals__ is self._real and not own.__closure__:
            function = FunctionType(own.__code__, self, name, copy.deepcopy(own.__defaults__))
            function.__kwdefaults__ = copy.deepcopy(own.__kwdefaults__)
            return function
        if name not in self._pickles:
            self._pickles[name] = _pickled(value)
        if (data := self._pickles[name]) is None:
            raise CannotCopy
        return pickle.loads(data)


def _pickled(value: Any) -> bytes | None:
    """Return None for what is large, or holds the notebook's own code and so its real variables."""
    try:
        data = pickle.dumps(value)
    except Exception:
        return None
    return data if len(data) < _LARGEST and b"__main__" not in data else None


class _Steps:
    """Counts the lines that the notebook's code runs, and stops it at a limit."""

    running = False

    def __init__(self) -> None:
        self.count = self.limit = 0

    def on_call(self, frame: FrameType, *_: Any) -> Any:
        return self._on_line if type(frame.f_globals) is _Globals else None

    def _on_line(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        self.count = count = self.count + 1
        # A list that doubles in each round would fill the memory long before the limit.
        if not count % 8 and (
            count > self.limit
            or max(map(sys.getsizeof, frame.f_locals.values()), default=0) > _LARGEST
        ):
            raise _Spent
        return self._on_line


@cache
def _guard_the_files() -> None:
    def audit(event: str, arguments: Any) -> None:
        if _Steps.running and (
            arguments[2] & _WRITES
            if event == "open"
            else event.startswith(_OUTSIDE) and event not in _READS
        ):
            raise PermissionError(event)

    sys.addaudithook(audit)


@contextmanager
def _seeded(needed: bool) -> Iterator[None]:
    """Make the shared generators repeat themselves, and leave them as they were."""
    generators: list[tuple[Any, Any, Any]] = [(random.seed, random.getstate, random.setstate)]
    if needed or "numpy.random" in sys.modules:
        generators.append((np.random.seed, np.random.get_state, np.random.set_state))
    states = [get() for _, get, _ in generators]
    try:
        for seed, _, _ in generators:
            seed(0)
        yield
    finally:
        for (_, _, restore), state in zip(generators, states, strict=True):
            restore(state)


def _failure(error: BaseException, source: str) -> Outcome:
    frames = traceback.walk_tb(error.__traceback__)
    own = [source.split("\n")[n - 1] for frame, n in frames if frame.f_code.co_filename == _FILE]
    name, line = type(error).__name__.lstrip("_"), "".join(own[-1:])
    return Outcome(error=name, message=str(error)[:80], line=line[-200:])


def _key(outcome: Outcome) -> bytes:
    return pickle.dumps(vars(outcome))


def run_edited(
    namespace: dict[str, Any],
    name: str,
    sources: Sequence[str],
    cases: Sequence[Any],
    each: int,
    total: int,
) -> Runs:
    """Call the function `name` of each source on the encoded `cases`, in a copy of `namespace`.

    A call may take `each` steps, and no source is begun after `total`. Equal outcomes are one
    object. If the time runs out first, as it can inside numpy, nothing is returned.
    """
    _guard_the_files()
    steps, tracer = _Steps(), sys.gettrace()
    pickles: dict[str, bytes | None] = {}
    distinct: dict[bytes, Outcome] = {}
    rows: list[list[Outcome]] = []

    def call(function: Any, encoded: Any) -> Outcome:
        arguments = decode(encoded, for_call=True)
        steps.count += _PER_CALL
        steps.limit = steps.count + each
        sys.settrace(steps.on_call)
        try:
            value = function(*arguments)
            value = plain(value) if isinstance(value, Iterator) else value
        finally:
            sys.settrace(tracer)
        changed = any(map(differs, encoded, arguments))
        return Outcome(plain(value), changed=int(changed))

    def outcomes(source: str) -> Iterator[Outcome]:
        steps.count += len(source) // _CHARACTERS_PER_STEP
        variables = _Globals(namespace, pickles)
        for i, encoded in enumerate(cases):
            try:
                if name not in variables:
                    exec(compile(source, _FILE, "exec", dont_inherit=True), variables)
                yield call(variables[name], encoded)
            except (_Spent, RecursionError, MemoryError):
                yield from [Outcome(error=TOO_SLOW)] * (len(cases) - i)
                return
            except (Exception, SystemExit) as error:
                yield _failure(error, source)

    def run() -> None:
        with _seeded(any("random" in source for source in sources[:1])):
            _Steps.running = True
            for source in sources:
                if steps.count < total:
                    rows.append([distinct.setdefault(_key(o), o) for o in outcomes(source)])

    try:
        stopped = attempt(run, namespace, SECONDS).error
    finally:
        _Steps.running = False
    return ([], total) if stopped else (rows, steps.count)
