"""The process that runs a student's code. It is sent code and inputs, and answers with data.

Nothing here is trusted: the student's code can rewrite all of it. It never holds a solution or an
expected value, so the most that a forged reply can be is an answer.
"""

import builtins
import json
import linecache
import os
import random
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

from ..cases import attempt, call_on_cases

MEMORY = 1536 * 1024**2  # of address space, for each process
LARGEST_FILE = 32 * 1024**2
_REPLIED = 117  # the exit status of a copy that has done its job
_Message = dict[str, Any]


class _Inert:
    """Stands in for `check` and for IPython: any use of it does nothing, and is false."""

    def __call__(self, *_: Any, **__: Any) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __bool__(self) -> bool:
        return False


def _confine(uid: int | None, processes: int | None) -> None:
    if sys.platform == "win32":
        return
    import resource

    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:  # noqa: PTH123
        file.write("1000")  # if the machine runs out of memory, this process goes first
    limits = {
        resource.RLIMIT_AS: MEMORY,
        resource.RLIMIT_FSIZE: LARGEST_FILE,
        resource.RLIMIT_NOFILE: 128,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: 300,  # ends a process whose judge was killed
        resource.RLIMIT_NPROC: processes,
    }
    for kind, limit in limits.items():
        if limit is not None:
            with suppress(ValueError, OSError):  # lower already, or macOS does not have it
                resource.setrlimit(kind, (limit, limit))
    if uid is not None:  # the limit on processes does not bind root
        os.setgroups([])
        os.setgid(uid)
        os.setuid(uid)


def _end_after(seconds: float) -> None:
    """Have the system end this process after so much work: it stops what no exception can."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


class _Worker:
    def __init__(self) -> None:
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self.pid, self.cells = os.getpid(), 0
        notebook = sys.modules["__main__"] = ModuleType("__main__")
        self.namespace = vars(notebook)
        self.when_defined: dict[str, dict[str, Any]] = {}  # the globals, just after each answer
        stand_ins = dict.fromkeys(["check", "load_check", "get_ipython", "display"], _Inert())
        vars(builtins).update(stand_ins, exit=sys.exit, quit=sys.exit)

    def serve(self) -> NoReturn:
        dumps, loads = json.JSONEncoder().encode, json.JSONDecoder().decode

        def reply(request: _Message, handle: Callable[..., _Message]) -> None:
            message = handle(**request["arguments"])
            if os.getpid() != self.pid:  # a copy that the student's code forked
                os._exit(0)
            self.replies.write(dumps({**message, "id": request["id"]}).encode() + b"\n")
            self.replies.flush()

        for line in self.requests:
            request = loads(line.decode())
            if request["do"] == "call":
                self._in_a_copy(lambda: reply(request, self.call))  # noqa: B023
            else:
                reply(request, self.start if request["do"] == "start" else self.run)
        os._exit(0)

    def start(self, uid: int | None, processes: int | None) -> _Message:
        _confine(uid, processes)
        import colorsys  # noqa: F401  (fails now if the new user cannot read the installation)

        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        return {}

    def run(self, source: str, answers: list[str], seconds: float) -> _Message:
        self.cells += 1
        name = f"<cell {self.cells}>"
        linecache.cache[name] = (len(source), None, source.split("\n"), name)
        if "random" in source:  # so that a second run gives the same grade
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002
        _end_after(2 * seconds)
        outcome = attempt(
            lambda: exec(compile(source, name, "exec"), self.namespace), self.namespace, seconds
        )
        _end_after(0)
        for answer in answers:
            if not outcome.error and callable(self.namespace.get(answer)):
                self.when_defined[answer] = dict(self.namespace)
        return {"outcomes": [outcome.to_data()]}

    def call(self, name: str, as_defined: bool, **request: Any) -> _Message:
        """Call an answer with the final globals or, `as_defined`, with those of its own time."""
        final = dict(self.namespace)
        if as_defined:
            for shadow in final.keys() & vars(builtins).keys():
                del self.namespace[shadow]
            self.namespace.update(self.when_defined.get(name, final))
        try:
            return self._call(name, **request)
        finally:
            self.namespace.update(final)

    def _call(self, name: str, cases: list[Any], off_limits: list[str], seconds: float) -> _Message:
        function = self.namespace.get(name)
        if not callable(function):
            return {"outcomes": []}
        random.seed(0)
        _end_after(3 * seconds)
        outcomes, library = call_on_cases(
            function, self.namespace, cases, off_limits, seconds=seconds
        )
        _end_after(0)
        return {"outcomes": [outcome.to_data() for outcome in outcomes], "library": library}

    def _in_a_copy(self, action: Callable[[], None]) -> None:
        """Act in a forked process where that is safe, so one answer leaves nothing to the next."""
        try:
            child = os.fork() if sys.platform == "linux" else None
        except OSError:  # top-level code has used up the processes
            child = None
        if child is None:
            action()
        elif child == 0:
            self.pid = os.getpid()
            try:
                action()
                os._exit(_REPLIED)
            finally:
                os._exit(1)
        else:
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if status != _REPLIED:  # end in the same way, for the judge to see
                os._exit(128 - status if status < 0 else status)


def main() -> None:
    _Worker().serve()
