"""The sandbox for any system: Python compiled to WebAssembly, in a Deno that is allowed nothing."""

import json
import os
import re
import shutil
import sys
import tempfile
import weakref
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path

from ..._files import files_under
from ..._machine import PACKAGE
from ..._runtime import ALARM, precompiled, pyodide
from ._launch import MEMORY, Command, Program

_SCRIPT = Path(__file__).with_name("webassembly.js")
_NO_RIGHTS = [
    *["--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--no-code-cache"],
    *(f"--deny-{right}" for right in ("import", "write", "net", "run", "ffi", "env", "sys")),
]
_NOT_FOR_WORKERS = {"site", "cli", "classroom", "lms", "__pycache__"}
_NOT_FOR_THE_SHELL = {"jedi", "psutil", "pexpect"}  # IPython does without them here


class WebAssembly:
    """Launches workers that have numpy, IPython and the library, and no file of this computer.

    The first use fetches the runtime, and raises `CourseError` if it cannot.

    Args:
        memory: The bytes that a worker may hold, with Deno's own and its files.
    """

    def __init__(self, memory: int = MEMORY) -> None:
        from deno import find_deno_bin

        self._memory = memory
        home, quick = pyodide(_tell), precompiled(_tell)
        self._folder = folder = Path(tempfile.mkdtemp(prefix="textbook-")).resolve()
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        _pack(folder / "library.zip", _library())
        _pack(folder / "ipython.zip", _installed("ipython"))
        (folder / "no-cache").touch()
        places = {"home": home, "quick": quick, "packed": folder}
        # The script gives up even this before any student's code runs.
        readable = [str(path).replace(",", ",,") for path in (*places.values(), _SCRIPT, ALARM)]
        self._arguments = [
            *[str(find_deno_bin()), "run", *_NO_RIGHTS, f"--allow-read={','.join(readable)}"],
            f"--v8-flags=--wasm-max-mem-pages={memory // 2**16}",
            *[str(_SCRIPT), json.dumps(places, default=str)],
        ]

    @contextmanager
    def prepare(self, ipython: bool) -> Iterator[Command]:
        variables = {
            # With a folder here, `caches` and `localStorage` would write to it unasked.
            "DENO_DIR": str(self._folder / "no-cache"),
            **dict.fromkeys(["DENO_NO_UPDATE_CHECK", "DENO_NO_PACKAGE_JSON", "NO_COLOR"], "1"),
            **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
        }
        program = Program(self._arguments, variables, str(self._folder))
        yield Command(program.start, memory=self._memory)


def _tell(news: str) -> None:
    print(news, file=sys.stderr)


def _pack(target: Path, files: dict[str, Path]) -> None:
    with zipfile.ZipFile(target, "w", strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, name)


def _library() -> dict[str, Path]:
    files = {path.relative_to(PACKAGE.parent): path for path in files_under(PACKAGE)}
    ours = {k.as_posix(): path for k, path in files.items() if not _NOT_FOR_WORKERS & {*k.parts}}
    return ours | _installed("lazy-loader")


def _installed(name: str) -> dict[str, Path]:
    """Return the files of an installed package and of what it needs, by their names."""
    files, names = {}, [name]
    for each in names:
        with suppress(metadata.PackageNotFoundError):  # needed only on another system
            package = metadata.distribution(each)
            for file in package.files or ():
                if not {"..", "__pycache__"} & {*file.parts}:
                    files[file.as_posix()] = Path(file.locate())
            needs = [re.split(r"[^\w.-]", n)[0] for n in package.requires or () if "extra" not in n]
            names += sorted({*needs} - {*names} - _NOT_FOR_THE_SHELL)
    return files
