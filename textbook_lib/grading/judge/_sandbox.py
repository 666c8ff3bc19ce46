"""The bubblewrap sandbox, and the choice of one. docs/sandbox.md says what each keeps out."""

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
from ._launch import PROCESSES, Command, Launcher, Plain, environment, python_arguments, started
from ._mounts import LIBRARY, inside, mounts, python_folders
from ._webassembly import WebAssembly

_SCRATCH, _SCRATCH_SIZE = "/scratch", 64 * 1024**2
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
        # Before version 0.7 it cannot bound the folder, which then has only the limit on memory.
        options = subprocess.run([program, "--help"], capture_output=True).stdout
        size = ["--size", str(_SCRATCH_SIZE)] if b"--size" in options else []
        paths = [path for path in sys.path if inside(Path(path), python_folders())]
        self._arguments = [
            program,
            *_isolation(self._as_root),
            *mounts(show, hide),
            *["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"],
            *["--perms", "1777", *size, "--tmpfs", _SCRATCH],
            *["--remount-ro", "/", "--chdir", _SCRATCH],
            *python_arguments([str(LIBRARY), *paths]),
        ]
        try:
            with started(self):
                pass
        except CourseError as error:
            raise NoSandbox(
                f"bubblewrap is installed, but cannot make a sandbox here. {error}\n"
                + _cures.when_refused(str(error))
            ) from None

    @contextmanager
    def prepare(self) -> Iterator[Command]:
        # An id of its own, so that one student's processes do not count against another's limit.
        uid = 20_000 + secrets.randbelow(40_000) if self._as_root else None
        variables = {**environment(_SCRATCH), "PYTHONPATH": str(LIBRARY)}
        yield Command(self._arguments, variables, "/", uid, PROCESSES, scratch=_SCRATCH)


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


def _isolation(as_root: bool) -> list[str]:
    arguments = ["--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    arguments += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
    if as_root:  # kept only until the worker has changed to an unprivileged id
        return [*arguments, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    return [*arguments, "--unshare-user-try"]
