"""The bubblewrap sandbox, and the choice of one. docs/sandbox.md says what each keeps out."""

import itertools
import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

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
_TURNS = itertools.count(secrets.randbelow(40_000))  # each judge's process starts elsewhere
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
        self._as_root = os.geteuid() == 0
        files = mounts(show, hide)
        self._templates = {
            each: Template(_template(program, files, each)) for each in (False, True)
        }
        self._anew: Program | None = None
        if self._why_not():  # as under AppArmor's profile, which allows no namespace in a sandbox
            self._templates, self._anew = {}, _for_one_worker(program, files)
            if reason := self._why_not():
                raise NoSandbox(
                    f"bubblewrap is installed, but cannot make a sandbox here. {reason}\n"
                    + _cures.when_refused(reason)
                )

    @contextmanager
    def prepare(self, ipython: bool) -> Iterator[Command]:
        # An id of its own, so that one student's processes do not count against another's limit.
        uid = 20_000 + next(_TURNS) % 40_000 if self._as_root else None
        source = self._anew or self._templates[ipython]
        yield Command(source.start, uid, PROCESSES, scratch=_SCRATCH)

    def _why_not(self) -> str:
        try:
            with started(self):
                return ""
        except CourseError as error:
            return str(error)


def _template(bubblewrap: str, files: list[str], ipython: bool) -> Program:
    options = ["--as-pid-1", "--dir", _SCRATCH, *_as_root("SYS_ADMIN", "NET_ADMIN", "SETPCAP")]
    return _program(bubblewrap, files, options, "_enclosure", _SCRATCH, _SCRATCH_SIZE, ipython)


def _for_one_worker(bubblewrap: str, files: list[str]) -> Program:
    # Before version 0.7 it cannot bound the folder, which then has only the limit on memory.
    known = subprocess.run([bubblewrap, "--help"], capture_output=True).stdout
    size = ["--size", str(_SCRATCH_SIZE)] if b"--size" in known else []
    options = ["--die-with-parent", "--perms", "1777", *size, "--tmpfs", _SCRATCH]
    if Path("/proc/keys").exists():  # not for a template, which could then mount no new /proc
        options += ["--ro-bind", "/dev/null", "/proc/keys"]
    return _program(bubblewrap, files, options, "_worker")


def _program(
    bubblewrap: str, files: list[str], options: list[str], module: str, *arguments: object
) -> Program:
    paths = [path for path in sys.path if inside(Path(path), python_folders())]
    command = [
        *[bubblewrap, "--new-session", "--cap-drop", "ALL"],
        *["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"],
        # Kept only until the worker has changed to an unprivileged id.
        *(_as_root("SETUID", "SETGID") or ["--unshare-user-try"]),
        *files,
        *["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"],
        *options,
        *["--remount-ro", "/", "--chdir", _SCRATCH],
        *python_arguments([str(LIBRARY), *paths], module, *arguments),
    ]
    return Program(command, {**environment(_SCRATCH), "PYTHONPATH": str(LIBRARY)}, "/")


def _as_root(*capabilities: str) -> list[str]:
    """Return the options by which root keeps some capabilities, and none for another user."""
    kept = capabilities if os.geteuid() == 0 else ()
    return [word for each in kept for word in ("--cap-add", f"CAP_{each}")]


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
