"""Which files a sandbox shows: programs, shared libraries, Python and its packages, and no more."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..._machine import PACKAGE

LIBRARY = Path("/textbook")  # the package is shown here, away from the repository around it
_SYSTEM = [Path(each) for each in ("/bin", "/lib", "/lib64", "/usr/lib64")]
_NOTHING = ["--ro-bind", os.devnull]


def inside(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def python_folders() -> list[Path]:
    """List the standard library and the installed packages."""
    base = {"installed_base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    folders = [sysconfig.get_path(name, vars=base) for name in ("stdlib", "platstdlib")]
    folders += site.getsitepackages()
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    return [Path(folder) for folder in folders]


def _interpreter() -> Iterator[Path]:
    yield Path(sys.prefix, "pyvenv.cfg")
    yield (link := Path(sys.executable))
    while link.is_symlink():  # each hop from the environment's python to the real one
        yield (link := Path(os.path.normpath(link.parent / link.readlink())))


def _libraries() -> tuple[list[Path], list[Path]]:
    """Return what to show of the folders that hold shared libraries, and what to cover in them."""
    system = [path for path in (*_SYSTEM[1:], Path("/usr/lib")) if not path.is_symlink()]
    folders = [*system, *(each for path in system for each in path.glob("*-linux-*"))]
    folders += [Path(prefix, "lib") for prefix in ("/usr/local", sys.base_prefix)]
    folders += map(Path, filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(":")))
    shown, covered = [], []
    for folder in {each for each in folders if each.is_absolute() and each.is_dir()}:
        entries = list(folder.iterdir())
        others = [each for each in entries if ".so" not in each.suffixes]
        if (folder / "libc.so.6").exists():  # the system's own
            shown.append(folder)
        elif 2 * len(others) < len(entries):  # whichever takes fewer mounts, as each takes time
            shown.append(folder)
            covered += [each for each in others if not each.is_symlink()]
        else:
            shown += set(entries) - set(others)
    return shown, covered


def mounts(show: Iterable[Path], hide: Iterable[Path]) -> list[str]:
    """Return bubblewrap's arguments for the files, all read-only."""
    libraries, others = _libraries()
    links = [path for path in _SYSTEM if path.is_symlink()]
    candidates = [Path(each) for each in ("/usr/bin", "/etc/ld.so.cache", "/etc/alternatives")]
    candidates += [*_SYSTEM[:1], *python_folders(), *_interpreter(), *show]
    others = [path for path in others if not any(c.is_relative_to(path) for c in candidates)]
    shown: list[Path] = []
    for path in sorted({path for path in [*candidates, *libraries] if path.exists()}):
        if not inside(path, [*shown, *links]):
            shown.append(path)

    binds = [(path, path) for path in shown] + [(PACKAGE, LIBRARY / PACKAGE.name)]
    arguments = []
    for parent in sorted({parent for _, target in binds for parent in target.parents[:-1]}):
        arguments += ["--perms", "0755", "--dir", str(parent)]  # bubblewrap's own are 0700
    for link in links:
        arguments += ["--symlink", str(link.readlink()), str(link)]
    for source, target in binds:
        arguments += ["--ro-bind", str(source), str(target)]
    secrets = sorted({path.resolve() for path in [*hide, *others] if path.exists()})
    for source, target in binds:
        covered: list[Path] = []
        for secret in secrets:
            if secret.is_relative_to(real := source.resolve()) and not inside(secret, covered):
                covered.append(secret)
                place = str(target / secret.relative_to(real))
                cover = ["--tmpfs", place, "--remount-ro"] if secret.is_dir() else _NOTHING
                arguments += [*cover, place]
    return arguments
