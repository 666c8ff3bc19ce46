"""The process that runs a student's code. It is sent code and inputs, and answers with data.

Nothing here is trusted: the student's code can rewrite all of it. It never holds a solution or an
expected value, so the most that a forged reply can be is an answer.
"""

import builtins
import json
import linecache
import os
import random
import sys
import threading
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from ..cases import (
    GRADING,
    SECONDS,
    attempt,
    call_on_cases,
    end_after,
    fix_chance,
    look_up,
    run_edited,
    source_of,
)
from ._limits import confine

_LONGEST_SOURCE = 20_000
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


class _Worker:
    def __init__(self) -> None:
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self.pid, self.cells, self.seeded = os.getpid(), 0, False
        self.notebook = sys.modules["__main__"] = ModuleType("__main__")
        self.namespace, self.ipython = vars(self.notebook), False
        self.execute: Callable[[str], None] = self._in_plain_python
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
            if request["do"] == "call_in_a_copy":
                self._in_a_copy(lambda: reply(request, self.call))  # noqa: B023
            else:
                reply(request, getattr(self, request["do"]))
        os._exit(0)

    def start(self, uid: int | None, processes: int | None, ipython: bool) -> _Message:
        confine(uid, processes)
        import colorsys  # noqa: F401  (fails now if the new user cannot read the installation)

        if ipython:
            from ._shell import new_shell

            os.environ[GRADING] = "1"
            self.execute, self.ipython = new_shell(self.notebook).run, True
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        return {}

    def _in_plain_python(self, source: str) -> None:
        self.cells += 1
        name = f"<cell {self.cells}>"
        linecache.cache[name] = (len(source), None, source.split("\n"), name)
        exec(compile(source, name, "exec"), self.namespace)

    def run(self, source: str, seconds: float) -> _Message:
        if "random" in source and not self.seeded:  # so that a second run gives the same grade
            fix_chance(0)
            self.seeded = True
        end_after(2 * seconds)
        outcome = attempt(lambda: self.execute(source), self.namespace, seconds)
        end_after(0)
        return {"outcomes": [outcome.to_data()]}

    def call(
        self,
        name: str,
        cases: list[Any],
        off_limits: list[str],
        seconds: float,
        kind: str,
        seeded: bool,
    ) -> _Message:
        function = self.namespace.get(name)
        if kind != "function":
            value = self.namespace.get(name, ...)
            return {"outcomes": [each.to_data() for each in look_up(value, self.namespace)]}
        if not callable(function):
            return {"outcomes": []}
        end_after(3 * seconds)
        source = source_of(function)[:_LONGEST_SOURCE] if self.ipython else ""
        random.seed(0)
        outcomes, library = call_on_cases(
            function, self.namespace, cases, off_limits, seconds=seconds, seeded=seeded
        )
        end_after(0)
        data = [outcome.to_data() for outcome in outcomes]
        return {"outcomes": data, "library": library, "source": source}

    def edited(self, **request: Any) -> _Message:
        end_after(3 * SECONDS)
        rows, spent = run_edited(self.namespace, **request)
        end_after(0)
        distinct = {id(outcome): outcome for row in rows for outcome in row}
        numbers = {key: number for number, key in enumerate(distinct)}
        return {
            "outcomes": [outcome.to_data() for outcome in distinct.values()],
            "rows": [[numbers[id(outcome)] for outcome in row] for row in rows],
            "spent": spent,
        }

    def job(self, function: str, arguments: list[Any], seconds: float) -> _Message:
        from pkgutil import resolve_name

        end_after(seconds)
        try:
            return {"value": resolve_name(function)(*arguments)}
        except Exception as error:
            return {"error": str(error)}
        finally:
            end_after(0)

    def _in_a_copy(self, action: Callable[[], None]) -> None:
        """Act in a forked process where that is safe, so one answer leaves nothing to the next."""
        try:
            alone = threading.active_count() == 1  # a copy would lack the other threads
            child = os.fork() if sys.platform == "linux" and alone else None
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
