"""How much memory a worker holds, together with everything that it has started."""

import os
import stat
from contextlib import suppress
from pathlib import Path

import psutil


def holds_more_than(limit: int, pid: int, scratch: str | None) -> bool:
    """`scratch` is a folder in memory, as the worker sees it, whose files count too."""
    try:
        family = _family(psutil.Process(pid))
    except psutil.Error:
        return False
    files = sum(_open_files(family).values()) + _folder(family[1:], scratch)
    # The second sum counts a shared page once, but takes far longer.
    return all(files + sum(map(size, family)) > limit for size in (_resident, _proportional))


def _family(top: psutil.Process) -> list[psutil.Process]:
    if not Path("/proc/thread-self/children").exists():
        return [top, *top.children(recursive=True)]  # which reads every process of the machine
    family = [top]
    for process in family:
        with suppress(OSError):
            for thread in Path(f"/proc/{process.pid}/task").iterdir():
                for child in (thread / "children").read_text().split():
                    with suppress(psutil.Error):
                        family.append(psutil.Process(int(child)))
    return family


def _resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _proportional(process: psutil.Process) -> int:
    try:
        return process.memory_full_info().pss
    except (psutil.Error, AttributeError):  # not ours to read, or not Linux
        return _resident(process)


def _open_files(family: list[psutil.Process]) -> dict[int, int]:
    """Return the size of each open file that has no name, and so may be in memory alone."""
    sizes = {}
    for process in family:
        with suppress(OSError):
            for entry in Path(f"/proc/{process.pid}/fd").iterdir():
                if stat.S_ISREG((found := entry.stat()).st_mode) and not found.st_nlink:
                    sizes[found.st_ino] = found.st_blocks * 512
    return sizes


def _folder(inside: list[psutil.Process], scratch: str | None) -> int:
    for process in inside if scratch else ():
        with suppress(OSError):
            found = os.statvfs(f"/proc/{process.pid}/root{scratch}")
            files = (found.f_files - found.f_ffree) * 1024  # what the kernel keeps for each
            return (found.f_blocks - found.f_bfree) * found.f_frsize + files
    return 0
