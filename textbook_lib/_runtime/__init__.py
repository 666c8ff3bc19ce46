"""Python compiled to WebAssembly, from npm and PyPI at pinned versions, fetched once and cached.

Each registry's own client does the fetching, so mirrors and proxies work as they do for pip and
npm, and each checks what arrives against the sums in `pyodide/`.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from .._files import digest, files_under, locked
from ..course import CourseError

_PINS = Path(__file__).with_name("pyodide")
ALARM = Path(__file__).with_name("alarm.js")  # without which no time limit can work
_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


def pyodide(report: Callable[[str], None] = print) -> Path:
    """Return a folder with Pyodide's own files, and the wheels for it under `wheels/`."""

    def fetch(scratch: Path, out: Path) -> None:
        report("Fetching Python for WebAssembly (12 MB). This happens once.")
        install_packages(_PINS, scratch)
        for name in _FILES:
            shutil.copyfile(scratch / "node_modules" / "pyodide" / name, out / name)
        options = ["--quiet", "--no-deps", "--only-binary", ":all:", "--require-hashes", *_PLATFORM]
        wanted = ["--requirement", str(_PINS / "wheels.txt"), "--dest", str(out / "wheels")]
        _run([sys.executable, "-m", "pip", "download", *options, *wanted], scratch)

    return cached("pyodide", files_under(_PINS), fetch)


def precompiled(report: Callable[[str], None] = print) -> Path:
    """Return a folder with `stdlib.zip` and `numpy.zip`: uncompressed, and quicker to start.

    The modules that every start needs are bytecode, and numpy's tests and headers are left out.
    """
    home, script = pyodide(report), Path(__file__).with_name("precompile.js")

    def make(scratch: Path, out: Path) -> None:
        [wheel] = (home / "wheels").glob("numpy-*.whl")
        rights = ["--no-config", "--no-prompt", "--allow-read", "--allow-env", "--allow-write"]
        run_deno(["run", *rights, script, home, wheel, out], scratch)

    return cached("precompiled", [*files_under(_PINS), script], make)


def cached(name: str, inputs: Sequence[Path], make: Callable[[Path, Path], None]) -> Path:
    """Return the folder that `make(scratch, out)` fills, made anew only for other `inputs`."""
    import pooch

    home = Path(os.environ.get("TEXTBOOK_RUNTIME") or pooch.os_cache("textbook-lib") / "runtime")
    home = home.expanduser().resolve()
    folder = home / f"{name}-{digest(''.join(digest(path.read_bytes()) for path in inputs), 16)}"
    if not folder.is_dir():
        work = home / f"making-{name}"
        with locked(work, lambda: None):
            if not folder.is_dir():
                for part in (work / "scratch", work / "out"):
                    shutil.rmtree(part, ignore_errors=True)
                    part.mkdir()
                make(work / "scratch", work / "out")
                (work / "out").rename(folder)  # so a folder that exists is whole
                shutil.rmtree(work / "scratch", ignore_errors=True)
    return folder


def install_packages(pins: Path, scratch: Path) -> None:
    """Fill `scratch/node_modules` as the `package.json` and `deno.lock` in `pins` say."""
    for name in ("package.json", "deno.lock"):
        shutil.copyfile(pins / name, scratch / name)
    run_deno(["install", "--frozen"], scratch)


def run_deno(arguments: Sequence[str | Path], scratch: Path) -> None:
    from deno import find_deno_bin

    _run([find_deno_bin(), *arguments], scratch)


def _run(command: Sequence[str | Path], scratch: Path) -> None:
    settings = {"DENO_DIR": str(scratch / ".deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    run = subprocess.run(
        command,
        cwd=scratch,
        env={**os.environ, **settings},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if run.returncode:
        raise CourseError(
            f"Python for WebAssembly could not be prepared:\n{run.stderr.strip()[-1500:]}\n"
            "The first time needs npm and PyPI. Check the connection, or name your mirrors in "
            "NPM_CONFIG_REGISTRY and PIP_INDEX_URL, and run the command again."
        )
