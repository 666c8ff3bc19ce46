"""The bubblewrap sandbox, and the choice of one. docs/sandbox.md says what each keeps out."""

import os
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...course import CourseError
from . import _cures
from ._launch import (
    PROCESSES,
    Command,
    Launcher,
    Plain,
    Program,
    environment,
    python_arguments,
    started,
)
from ._mounts import LIBRARY, inside, mounts, python_folders
from ._template import Template
from ._webassembly import WebAssembly

_SCRATCH, _SCRATCH_SIZE = "/scratch", 64 * 1024**2
_TO_ENCLOSE = ("SYS_ADMIN", "NET_ADMIN", "SETPCAP")
_WITHOUT = (
    "To go on without it, add --no-sandbox. Students' code can then read and change your files."
)


class NoSandbox(CourseError):
    """There is no sandbox here. `why` gives the cause and the cure."""

    def __init__(self, why: str) -> None:
        super().__init__(f"{why}\n{_WITHOUT}")
        self.why = why


class Sandbox:
    """Launches workers inside bubblewrap, or raises `NoSandbox` if that is not possible here.

    Each worker has a fresh sandbox. A template makes it, which spares starting Python and numpy.
    Where the system forbids that, bubblewrap is started anew for each.

    Args:
        hide: Files and folders that must stay out of reach even if they lie inside what the
            sandbox shows, as a course among Python's packages would.
        show: More folders that may be read.
    """

    def __init__(self, hide: Iterable[Path] = (), show: Iterable[Path] = ()) -> None:
        program = shutil.which("bwrap") if sys.platform == "linux" else None
        if program is None:
            raise NoSandbox(
                f"The sandbox needs bubblewrap, which was not found. {_cures.when_missing()}"
            )
        self._bubblewrap, self._as_root = program, os.geteuid() == 0
        self._mounts = [*mounts(show, hide), "--proc", "/proc"]
        self._mounts += ["--dev", "/dev", "--remount-ro", "/dev"]
        self._templates: dict[bool, Template] = {}  # with and without IPython
        self._lock = threading.Lock()
        self._alone: Program | None = None
        try:
            self._try()
        except CourseError:  # as under AppArmor's profile, which allows no namespace in a sandbox
            self._templates.clear()
            self._alone = self._for_one_worker()
            try:
                self._try()
            except CourseError as error:
                raise NoSandbox(
                    f"bubblewrap is installed, but cannot make a sandbox here. {error}\n"
                    + _cures.when_refused(str(error))
                ) from None

    @contextmanager
    def prepare(self, ipython: bool) -> Iterator[Command]:
        # An id of its own, so that one student's processes do not count against another's limit.
        uid = 20_000 + secrets.randbelow(40_000) if self._as_root else None
        source = self._alone or self._template(ipython)
        yield Command(source.start, uid, PROCESSES, scratch=_SCRATCH)

    def _try(self) -> None:
        with started(self):
            pass

    def _template(self, ipython: bool) -> Template:
        with self._lock:
            if ipython not in self._templates:
                options = ["--as-pid-1", "--dir", _SCRATCH]
                main = ["_enclosure", _SCRATCH, _SCRATCH_SIZE, ipython]
                self._templates[ipython] = Template(self._program(options, _TO_ENCLOSE, *main))
            return self._templates[ipython]

    def _for_one_worker(self) -> Program:
        # Before version 0.7 it cannot bound the folder, which then has only the limit on memory.
        options = subprocess.run([self._bubblewrap, "--help"], capture_output=True).stdout
        size = ["--size", str(_SCRATCH_SIZE)] if b"--size" in options else []
        return self._program(["--die-with-parent", "--perms", "1777", *size, "--tmpfs", _SCRATCH])

    def _program(self, options: list[str], powers: Sequence[str] = (), *main: Any) -> Program:
        """`powers` are the capabilities that root keeps for now, and `main` is what Python runs."""
        arguments = [self._bubblewrap, "--new-session", "--cap-drop", "ALL"]
        arguments += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
        if self._as_root:  # the first two last until the worker has changed to an unprivileged id
            for power in ("SETUID", "SETGID", *powers):
                arguments += ["--cap-add", f"CAP_{power}"]
        else:
            arguments.append("--unshare-user-try")
        arguments += [*self._mounts, *options, "--remount-ro", "/", "--chdir", _SCRATCH]
        paths = [path for path in sys.path if inside(Path(path), python_folders())]
        arguments += python_arguments([str(LIBRARY), *paths], *main)
        return Program(arguments, {**environment(_SCRATCH), "PYTHONPATH": str(LIBRARY)}, "/")


def any_sandbox(hide: Iterable[Path] = ()) -> Launcher:
    """Return bubblewrap or, where that cannot run, WebAssembly. With neither, raise `NoSandbox`."""
    try:
        return Sandbox(hide)
    except NoSandbox as first:
        try:
            return WebAssembly()
        except CourseError as second:
            raise NoSandbox(f"{first.why}\nThere is no other sandbox. {second}") from None


def safest(hide: Iterable[Path] = ()) -> tuple[Launcher, str]:
    """Return a sandbox or, where there is none, a plain launcher and a warning to show."""
    try:
        return any_sandbox(hide), ""
    except NoSandbox as error:
        return Plain(), (
            "There is no sandbox here, so the notebook's code can read and change your files. That "
            f"is fine for your own work. For anyone else's: {error.why}"
        )
