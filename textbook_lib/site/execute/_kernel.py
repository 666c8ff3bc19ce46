"""Running one page's cells and `{eval}` expressions in a fresh kernel."""

import inspect
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

import nbformat
from click import unstyle
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from ..._files import write
from ...course import CourseError
from . import _watch

_SHOW = "get_ipython().display_pub.publish({{'text/plain': '%s' % (eval({!r}),)}})"


@dataclass(frozen=True)
class Step:
    """A code cell or an `{eval}` expression. `place` says where it stands, for error messages."""

    place: str
    source: str
    is_eval: bool = False
    tags: tuple[str, ...] = ()


def run_steps(
    steps: list[Step], folder: Path, watched: tuple[str, ...], timeout: int | None, stop: Event
) -> tuple[list[Any], set[str]]:
    """Return each step's outputs, and the paths that they used in the `watched` folders.

    Raises a CourseError that names the step that failed.
    """
    cells = [
        nbformat.v4.new_code_cell(
            _SHOW.format(step.source) if step.is_eval else step.source,
            metadata={"tags": list(step.tags)},
        )
        for step in steps
    ]
    with tempfile.TemporaryDirectory(prefix="textbook-") as scratch:
        log = _watch_from_the_start(Path(scratch), watched)
        # With no kernel folders to search, "python3" is this interpreter and no other.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if os.name == "posix":  # kernels that start together can pick the same TCP port
            manager.transport, manager.ip = "ipc", f"{scratch}/kernel"
        client = NotebookClient(
            nbformat.v4.new_notebook(cells=cells), km=manager, timeout=timeout, record_timing=False
        )
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "IPYTHONDIR": scratch}
        environment.pop("MPLBACKEND", None)  # any but the inline one would lose the figures
        client.shutdown_kernel = "immediate"
        client.coalesce_streams = True  # myst-nb would join the pieces of a print with line breaks
        with client.setup_kernel(
            cwd=str(folder), env=environment, cleanup_kc=True, stderr=subprocess.DEVNULL
        ):
            for index, (step, cell) in enumerate(zip(steps, cells, strict=True)):
                if stop.is_set():
                    raise CourseError("The build was interrupted.")
                if problem := _run_cell(client, cell, index, step):
                    raise CourseError(f"{step.place} {problem}")
        used = set(os.fsdecode(log.read_bytes()).split("\0")[:-1])
    return [cell.outputs for cell in cells], used


def _watch_from_the_start(ipython_folder: Path, watched: tuple[str, ...]) -> Path:
    """Have the kernel run `_watch` before any cell, leaving no name behind. Return its log."""
    log = ipython_folder / "used"
    program = f"{inspect.getsource(_watch)}\nwatch({watched!r}, {str(log)!r})"
    write(ipython_folder / "profile_default/startup/watch.py", f"exec({program!r}, {{}})")
    return log


def _run_cell(client: NotebookClient, cell: Any, index: int, step: Step) -> str | None:
    """Run the cell, and return what went wrong if anything did."""
    listing = "\n\n" + "\n".join(f"    {line}" for line in step.source.splitlines()) + "\n\n"
    try:
        client.execute_cell(cell, index)
    except CellExecutionError as error:
        lines = [line for out in cell.outputs for line in out.get("traceback", [])]
        found = re.search(r"Cell In\[\d+\], line (\d+)", unstyle("\n".join(lines)))
        at = f" at its line {found[1]}" if found and not step.is_eval else ""
        return f"failed{at}:{listing}{error.ename}: {error.evalue}".removesuffix(": ")
    except CellTimeoutError:
        return (
            f"ran for more than {client.timeout} s:{listing}"
            "Make it quicker, or raise execute.timeout in _config.yml."
        )
    except DeadKernelError:
        return f"ended the Python process:{listing}It may have crashed or run out of memory."
    warning = "".join(out.text for out in cell.outputs if out.get("name") == "stderr")
    if warning and not {"show-stderr", "remove-stderr"} & set(step.tags):
        return (
            f"gave a warning:{listing}{warning.strip()}\n\n"
            "Mend its cause. If the page means to show it, tag the cell show-stderr."
        )
    return None
