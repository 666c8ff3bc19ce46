"""Starting a worker process, talking to it with a time limit, and ending it."""

import compileall
import json
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from subprocess import PIPE
from typing import Any, Protocol

from ..._machine import PACKAGE
from ...course import CourseError
from ..cases import WAITING
from ._memory import holds_more_than

PROCESSES = 32  # threads count too, and a Jupyter kernel has a dozen
MEMORY = 1536 * 1024**2
SECONDS_TO_START = 120
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_LONGEST_REPLY = 1024**2  # parsing can take forty times as much of the judge's memory
_GLANCE = 0.03  # seconds between looks at the memory of a busy worker


class Process(Protocol):
    """What the judge uses of a `Popen`. It leads a process group."""

    pid: int
    stdin: Any
    stdout: Any
    stderr: Any

    def wait(self, timeout: float | None = None) -> int: ...

    def kill(self) -> None: ...


@dataclass(frozen=True)
class Program:
    arguments: list[str]
    environment: dict[str, str]
    folder: str

    def start(self, stdin: int = PIPE, stdout: int = PIPE, stderr: int | None = PIPE) -> Process:
        return subprocess.Popen(
            self.arguments,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=self.folder,
            env=self.environment,
            start_new_session=True,
        )


@dataclass(frozen=True)
class Command:
    """How to start one worker. With a `uid` it gives up root before any student's code runs."""

    start: Callable[[], Process]
    uid: int | None = None
    processes: int | None = None
    memory: int = MEMORY  # for all of its processes together
    scratch: str | None = None  # a folder whose files are kept in memory


class Launcher(Protocol):
    """A way to start workers. A pickled copy must work in another process, while this one lives."""

    def prepare(self, ipython: bool) -> AbstractContextManager[Command]:
        """Make what one worker needs, and clear it away afterwards. It may run IPython."""


@cache
def _store_bytecode() -> None:
    """Compile the worker's modules once, where allowed: no worker can store what it compiles."""
    for folder in (PACKAGE, *(PACKAGE / "grading" / name for name in ("", "cases", "judge"))):
        compileall.compile_dir(folder, maxlevels=0, quiet=2)


def python_arguments(paths: list[str], module: str = "_worker", *arguments: object) -> list[str]:
    """Return the command that calls a module's `main`, with only these places to import from."""
    _store_bytecode()
    # Imports make no garbage, and looking for it would take a tenth of the worker's time.
    start = f"import gc, sys; gc.disable(); sys.path[:] = {paths!a}; import {__package__}.{module}"
    start += f" as m; gc.freeze(); gc.enable(); m.main(*{arguments!a})"
    return [sys.executable, "-S", "-P", "-B", "-X", "utf8", "-c", start]


def own_paths() -> list[str]:
    """Return the places that this process imports from."""
    return [*(path for path in sys.path if Path(path).is_absolute()), str(PACKAGE.parent)]


def environment(scratch: str) -> dict[str, str]:
    """Return all of the environment that a student's code gets."""
    folders = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"], scratch)
    # What the interpreter and numpy may need in order to start at all.
    kept = ["SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]
    return {
        **ONE_THREAD,
        **folders,
        **{name: os.environ[name] for name in kept if name in os.environ},
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PIP_NO_INDEX": "1",  # so that `%pip install` fails at once
        "MALLOC_ARENA_MAX": "1",  # or each thread takes 64 MB of the address space
        "MPLBACKEND": "agg",
        "PYTHONHASHSEED": "0",
    }


class Plain:
    """A separate process with time limits, and no sandbox: it can do whatever its user can.

    Args:
        user: The name or number of a user to run as, if this process is root's.
        memory: The bytes that all of a notebook's processes may hold together.
    """

    def __init__(self, user: str | int | None = None, memory: int = MEMORY) -> None:
        if isinstance(user, str):
            import pwd

            user = pwd.getpwnam(user).pw_uid
        self._uid, self._memory = user, memory

    @contextmanager
    def prepare(self, ipython: bool) -> Iterator[Command]:
        with tempfile.TemporaryDirectory(prefix="textbook-", ignore_cleanup_errors=True) as scratch:
            if self._uid is not None:
                os.chown(scratch, self._uid, self._uid)
            processes = None if self._uid is None else PROCESSES
            variables = {**environment(scratch), "PYTHONPATH": str(PACKAGE.parent)}
            program = Program(python_arguments(own_paths()), variables, scratch)
            yield Command(program.start, self._uid, processes, self._memory)


class WorkerLost(Exception):
    """The worker is of no more use: "slow", "memory", "crashed", "exited" or "garbled" says why."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Worker:
    """The judge's end of one worker process."""

    def __init__(self, command: Command) -> None:
        self._process, self._command = command.start(), command
        self._exchange: threading.Thread | None = None

    def ask(self, do: str, patience: float, **arguments: Any) -> dict[str, Any]:
        """Send a request and return its reply, or raise `WorkerLost`."""
        request = {"id": secrets.token_hex(8), "do": do, "arguments": arguments}
        line = self._send(json.dumps(request).encode() + b"\n", patience, watch=do != "start")
        if not line:
            raise WorkerLost(self._cause_of_death())
        with suppress(ValueError, RecursionError):
            reply = json.loads(line)
            if isinstance(reply, dict) and reply.get("id") == request["id"]:
                return reply
        raise WorkerLost("garbled")

    def job(self, function: str, arguments: list[Any], seconds: float) -> dict[str, Any]:
        """Call "module:function" in the worker. The reply has its "value", or an "error"."""
        return self.ask(
            "job", WAITING * seconds, function=function, arguments=arguments, seconds=seconds
        )

    def _send(self, request: bytes, patience: float, *, watch: bool) -> bytes:
        """Write and read in a thread: either may block for ever, and Windows cannot poll pipes."""
        requests, replies, lines = self._process.stdin, self._process.stdout, []

        def exchange() -> None:
            with suppress(OSError, ValueError):
                requests.write(request)
                requests.flush()
                lines.append(replies.readline(_LONGEST_REPLY))

        self._exchange = threading.Thread(target=exchange, daemon=True)
        self._exchange.start()
        deadline, command = time.monotonic() + patience, self._command
        while True:
            self._exchange.join(_GLANCE if watch else patience)
            if not self._exchange.is_alive():
                return b"".join(lines)
            if time.monotonic() >= deadline:
                raise WorkerLost("slow")
            if holds_more_than(command.memory, self._process.pid, command.scratch):
                raise WorkerLost("memory")

    def _cause_of_death(self) -> str:
        try:
            status = self._process.wait(2)
        except subprocess.TimeoutExpired:  # it is alive, and has closed its end of the pipe
            return "garbled"
        number = -status if status < 0 else status - 128
        if number == getattr(signal, "SIGVTALRM", 26):  # webassembly.js uses it on Windows too
            return "slow"
        return "crashed" if number > 0 else "exited"

    def end(self) -> str:
        """Kill the worker and what it started. Return what it wrote to stderr while starting."""
        process = self._process
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(
                    ["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True
                )
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        if self._exchange:
            self._exchange.join(2)
            if self._exchange.is_alive():  # with no sandbox, a stray process can hold the pipe
                return ""
        with suppress(OSError):
            process.stdin.close()
        with process.stdout, process.stderr:
            return process.stderr.read(4000).decode(errors="replace").strip()


@contextmanager
def started(launcher: Launcher, *, ipython: bool = False) -> Iterator[Worker]:
    """Give a fresh worker. If none can start, that is no student's fault: raise `CourseError`."""
    with launcher.prepare(ipython) as command:
        worker, ready = Worker(command), False
        try:
            with suppress(WorkerLost):
                limits = {"uid": command.uid, "processes": command.processes}
                worker.ask("start", SECONDS_TO_START, ipython=ipython, **limits)
                ready = True
            if ready:
                yield worker
        finally:
            complaint = worker.end()
        if not ready:
            raise CourseError(f"The process that runs the answers did not start:\n{complaint}")


def run_job(
    launcher: Launcher, function: Callable[..., Any], *arguments: Any, seconds: float
) -> Any:
    """Call one of this package's functions in a fresh worker. JSON goes in, and comes out."""
    with started(launcher) as worker:
        try:
            reply = worker.job(f"{function.__module__}:{function.__name__}", [*arguments], seconds)
        except WorkerLost as loss:
            raise CourseError(f"The process that runs the code was lost: {loss.reason}.") from None
    if "value" not in reply:
        raise CourseError(str(reply.get("error")))
    return reply["value"]
