"""The bubblewrap sandbox for students' code.

Inside are the system's programs and libraries, Python with its packages, and this package, all
read-only, and a small scratch folder in memory. There is no network, no other process, no
environment variable of the instructor's, and no course, submission or result. Every process in it
ends with it.

It does not cover:
- a flaw in the Linux kernel or in bubblewrap;
- the total of memory. Each of at most 16 processes is limited, but not their sum, nor memory that
  the kernel holds for them. They are the first that the kernel kills when memory runs out;
- secrets that are kept under /usr or inside the Python installation;
- copying. A student who pastes a solution, or the library's code, has a right answer.
"""

import os
import secrets
import shutil
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..._machine import PACKAGE
from ...course import CourseError
from ._launch import PROCESSES, Command, environment, python_arguments, started

_SCRATCH, _SCRATCH_SIZE = "/scratch", 64 * 1024**2
_LIBRARY = Path("/textbook")  # the package is shown here, away from the repository around it
_SYSTEM = ["/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"]
_WITHOUT = (
    "To go on without it, add --no-sandbox. Students' code can then read and change your files."
)


class Sandbox:
    """Launches workers inside bubblewrap, or raises `CourseError` if that is not possible here.

    Args:
        hide: Files and folders that must stay out of reach even if they lie inside what the
            sandbox shows, as a course under /usr/src would.
    """

    def __init__(self, hide: Iterable[Path] = ()) -> None:
        program = shutil.which("bwrap") if sys.platform == "linux" else None
        if program is None:
            raise CourseError(
                "The sandbox needs Linux and bubblewrap, which was not found. Install it with "
                "'sudo apt-get install bubblewrap' (or dnf); on Windows, do so in WSL 2. "
                + _WITHOUT
            )
        self._as_root = os.geteuid() == 0
        shown = _shown_folders()
        paths = [path for path in sys.path if _inside(Path(path), shown)]
        self._arguments = [
            program,
            *_isolation(self._as_root),
            *_files(shown, [path.resolve() for path in hide]),
            *python_arguments([str(_LIBRARY), *paths]),
        ]
        try:
            with started(self):
                pass
        except CourseError as error:
            raise CourseError(
                f"bubblewrap is installed, but cannot make a sandbox here. {error}\n"
                "It needs version 0.7 or later, and permission to create namespaces, which "
                "containers and AppArmor on Ubuntu 24.04 may withhold. Ask your administrator, or "
                "run this command with sudo. " + _WITHOUT
            ) from None

    @contextmanager
    def prepare(self) -> Iterator[Command]:
        # An id of its own, so that one student's processes do not count against another's limit.
        uid = 20_000 + secrets.randbelow(40_000) if self._as_root else None
        yield Command(self._arguments, environment(_SCRATCH), "/", uid, PROCESSES)


def _isolation(as_root: bool) -> list[str]:
    arguments = ["--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    arguments += ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"]
    if as_root:  # kept only until the worker has changed to an unprivileged id
        return [*arguments, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    return [*arguments, "--unshare-user-try"]


def _inside(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _shown_folders() -> list[Path]:
    """List the system's folders, and the parts of this Python that a program needs."""
    candidates = [*map(Path, _SYSTEM), *map(Path, site.getsitepackages())]
    # Parts only: the folder of a virtual environment may itself be the course's.
    for prefix in (sys.base_prefix, sys.prefix):
        candidates += [Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    if site.ENABLE_USER_SITE:
        candidates.append(Path(site.getusersitepackages()))
    link = Path(sys.executable)
    while link.is_symlink():  # each hop from the environment's python to the real one
        link = Path(os.path.normpath(link.parent / link.readlink()))
        candidates.append(link)

    shown: list[Path] = []
    for path in sorted({path for path in candidates if path.exists()}):
        if not _inside(path, shown):
            shown.append(path)
    return shown


def _files(shown: list[Path], hide: list[Path]) -> list[str]:
    binds = [(path, path) for path in shown] + [(PACKAGE, _LIBRARY / PACKAGE.name)]
    arguments = []
    for parent in sorted({parent for _, target in binds for parent in target.parents[:-1]}):
        arguments += ["--perms", "0755", "--dir", str(parent)]  # bubblewrap's own are 0700
    for source, target in binds:
        arguments += ["--ro-bind", str(source), str(target)]
    for source, target in binds:
        for secret in hide:
            if secret.exists() and secret.is_relative_to(source.resolve()):
                place = str(target / secret.relative_to(source.resolve()))
                cover = (
                    ["--tmpfs", place, "--remount-ro"]
                    if secret.is_dir()
                    else ["--ro-bind", os.devnull]
                )
                arguments += [*cover, place]
    arguments += ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]
    arguments += ["--perms", "1777", "--size", str(_SCRATCH_SIZE), "--tmpfs", _SCRATCH]
    return [*arguments, "--remount-ro", "/", "--chdir", _SCRATCH]
