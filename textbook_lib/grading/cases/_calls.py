"""Calling an answer on its cases, and recording what it does. No judging happens here."""

import builtins
import inspect
import io
import linecache
import marshal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ._bans import LibraryWatch
from ._chance import chance_fixed_by
from ._time_limit import SECONDS, time_limit
from ._values import decode, encode, plain

TOO_SLOW, NOT_RUN, ASKS_FOR_INPUT = "TooSlow", "NotRun", "AsksForInput"


class AsksForInput(BaseException):
    pass


@dataclass(frozen=True)
class Outcome:
    """What one call did: it returned `value`, or ended with the exception named in `error`."""

    value: Any = None
    error: str = ""
    message: str = ""
    line: str = ""  # the student's own line that was running
    printed: bool = False
    changed: int = 0  # the position, from 1, of an argument that the call altered

    @property
    def out_of_domain(self) -> bool:
        """Whether a function of `math` refused its input, in the words of any version of Python."""
        return self.message.startswith(("math domain", "expected a positive", "expected a nonneg"))

    def to_data(self, digits: int | None = None) -> dict[str, Any]:
        data = {name: each for name, each in vars(self).items() if each}
        return {**data, "value": encode(self.value, digits)}

    @classmethod
    def from_data(cls, data: Any, read: Callable[[Any], Any] = decode) -> "Outcome":
        texts = {name: str(data.get(name, ""))[:300] for name in ("error", "message", "line")}
        printed, changed = bool(data.get("printed")), int(data.get("changed", 0))
        return cls(read(data["value"]), **texts, printed=printed, changed=changed)


class _Sink(io.TextIOBase):
    used = False

    def write(self, text: str) -> int:
        self.used = self.used or bool(text.strip())
        return len(text)


def _no_input(*_: Any, **__: Any) -> str:
    raise AsksForInput


@contextmanager
def _no_dialogue(namespace: dict[str, Any]) -> Iterator[None]:
    """Make `input()` fail at once, and keep Jupyter's `exit()` from ending the kernel."""
    exits: dict[str, Any] = {
        name: namespace[name] for name in ("exit", "quit") if name in namespace
    }
    ask, builtins.input = builtins.input, _no_input
    namespace.update(dict.fromkeys(exits, sys.exit))
    try:
        yield
    finally:
        builtins.input = ask
        namespace.update(exits)


def attempt(action: Callable[[], Any], namespace: dict[str, Any], seconds: float) -> Outcome:
    """Run code whose globals are `namespace`, silently and in limited time. Never raises."""
    sink = _Sink()
    try:
        with (
            redirect_stdout(sink),
            redirect_stderr(_Sink()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            _no_dialogue(namespace),
            time_limit(seconds),
        ):
            return Outcome(action(), printed=sink.used)
    except BaseException as error:
        own = [
            linecache.getline(frame.f_code.co_filename, number or 0).strip()
            for frame, number in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is namespace
        ]
        traceback.clear_frames(error.__traceback__)  # frees what a memory hog holds
        name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        return Outcome(
            error=name.lstrip("_"), message=_message(error), line="".join(own[-1:])[:300]
        )


def _message(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except Exception:
        return ""


def source_of(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except Exception:  # none is kept, so its outcomes must tell
        return ""


def call_on_cases(
    function: Callable[..., Any],
    namespace: dict[str, Any],
    cases: Sequence[Sequence[Any]],
    off_limits: Sequence[str] = (),
    *,
    seconds: float = SECONDS,
    patterns: bool = False,
    seeded: bool = False,
) -> tuple[list[Outcome], str]:
    """Call `function` on each case, a pair of its group and its encoded arguments.

    Returns the outcomes, and the name of an off-limits function that was called, if any. An
    endless loop costs its group alone, and the other groups then get less time. With `seeded`,
    the random numbers of each call are fixed by its case.
    """
    watch = LibraryWatch(off_limits, namespace)
    outcomes = []
    given_up: set[int] = set()
    for i, (group, encoded) in enumerate(cases):
        if group in given_up:
            outcomes.append(Outcome(error=NOT_RUN))
            continue
        allowed = seconds / 10 if given_up else seconds
        with chance_fixed_by(i, encoded) if seeded else nullcontext():
            outcome = _call(watch, function, encoded, allowed, patterns)
        if outcome.error in (TOO_SLOW, "MemoryError"):
            given_up.add(group)
        elif outcome.error == "KeyboardInterrupt":
            given_up.update(each for each, _ in cases)
        outcomes.append(outcome)
    return outcomes, watch.called()


def look_up(value: Any, namespace: dict[str, Any]) -> list[Outcome]:
    """Return the outcome of a variable's one case, or none if it is still the starter's dots."""
    return [] if value is ... else [attempt(lambda: plain(value), namespace, SECONDS)]


def _call(
    watch: LibraryWatch, function: Callable[..., Any], encoded: Any, seconds: float, patterns: bool
) -> Outcome:
    changed = 0

    def call() -> Any:
        nonlocal changed
        arguments = decode(encoded, for_call=True)
        result = plain(watch.call(function, arguments), patterns=patterns)
        pairs = enumerate(zip(encoded, arguments, strict=True), 1)
        changed = next((position for position, pair in pairs if differs(*pair)), 0)
        return result

    outcome = attempt(call, watch.namespace, seconds)
    return replace(outcome, changed=changed)


def differs(before: Any, after: Any) -> bool:
    try:
        return not callable(after) and _as_bytes(encode(after)) != _as_bytes(before)
    except (TypeError, ValueError, RecursionError):
        return True


def _as_bytes(data: Any) -> bytes:
    """Tell 1 from 1.0, as `repr` does, at a tenth of its cost. Version 2 ignores identity."""
    return marshal.dumps(data, 2)
