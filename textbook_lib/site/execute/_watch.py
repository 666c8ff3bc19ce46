"""Runs inside a page's kernel, and notes which of the watched files the page depends on.

It is given to the kernel as text, so it imports nothing from the library.
"""

import os
import sys
from typing import Any

ANYTHING = "*"  # another program was started, and what it reads cannot be seen
_READS = {"open", "os.listdir", "os.scandir", "exec"}
_STARTS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.forkpty"}


def watch(folders: tuple[str, ...], log: str) -> None:
    """From now on, add to `log` each path in these folders that is imported, opened or listed."""
    stream = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _READS:
            # A module that is loaded from its bytecode is known by the code that is run.
            path = getattr(arguments[0], "co_filename", arguments[0])
            if isinstance(path, str | bytes | os.PathLike):
                path = os.fsdecode(path)
                for name in (os.path.abspath(path), os.path.realpath(path)):  # noqa: PTH100
                    if name.startswith(folders) and "__pycache__" not in name:
                        os.write(stream, os.fsencode(name) + b"\0")
        elif event in _STARTS or (event == "import" and "popen_" in arguments[0]):
            # multiprocessing can start Python without an event, but first imports its launcher.
            os.write(stream, ANYTHING.encode() + b"\0")

    sys.addaudithook(hear)
