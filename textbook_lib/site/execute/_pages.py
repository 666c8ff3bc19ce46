"""Turning pages into notebooks that hold their outputs, and running only those that changed."""

import inspect
import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event
from typing import Any

import nbformat

from ..._machine import cores
from ...course import Course, CourseError
from ..sources import SUFFIXES, Page, book_files, escape, replace_roles
from . import _fingerprint, _kernel, _watch
from ._cache import recall, remember
from ._kernel import Step, run_steps
from ._watched import Watched

_MAX_KERNELS = 4  # each may hold a corpus in memory


def run_pages(
    course: Course, pages: list[Page], environment: str, cache: Path, report: Callable[[str], None]
) -> dict[str, Any]:
    """Return each page as a notebook with its outputs, and with a value in place of each eval.

    A page runs again if its key has changed, or a watched file that its last run used.
    """
    notebooks = {page.name: page.notebook() for page in pages}
    steps = {page.name: _steps(page, notebooks[page.name]) for page in pages}
    data = [path for path in book_files(course) if path.suffix not in (*SUFFIXES, ".bib")]
    runner = inspect.getsource(_kernel) + inspect.getsource(_watch)
    inputs = _fingerprint.of_parts(environment, runner, _fingerprint.of_files(data, course.root))
    keys = {name: _key(steps[name], inputs) for name in steps}
    watched = Watched(course)
    outputs = {}
    for name, key in keys.items():
        last = recall(cache / f"{name}.json", key)
        if last and watched.unchanged(last["used"]):
            outputs[name] = last["outputs"]
    # Later chapters tend to be slower, and one that starts last would leave the other cores idle.
    stale = [page for page in reversed(pages) if page.name not in outputs]
    report(f"Pages with code: {len(stale)} to run, {len(pages) - len(stale)} unchanged.")

    timeout = (course.config().get("execute") or {}).get("timeout", 600)
    stop = Event()

    def run(page: Page) -> float:
        start = time.perf_counter()
        folder = page.path.parent
        results, used = run_steps(steps[page.name], folder, watched.folders(), timeout, stop)
        record = {"outputs": results, "used": watched.state(used)}
        remember(cache / f"{page.name}.json", keys[page.name], record)
        outputs[page.name] = results
        return time.perf_counter() - start

    if stale:
        import matplotlib.font_manager  # noqa: F401  (its first import anywhere prints a warning)

    failures = []
    with ThreadPoolExecutor(min(cores(), _MAX_KERNELS)) as pool:
        running = {pool.submit(run, page): page for page in stale}
        try:
            for done, future in enumerate(as_completed(running), 1):
                try:
                    outcome = f"ran in {future.result():.0f} s"
                except CourseError as error:
                    failures.append(str(error))
                    outcome = "failed"
                report(f"  [{done}/{len(stale)}] {running[future]} {outcome}")
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    if failures:
        raise CourseError("\n\n".join(sorted(failures)))
    for name, notebook in notebooks.items():
        _fill(notebook, iter(outputs[name]))
    return notebooks


def _map_evals(cell: Any, value: Callable[[str, int], str]) -> None:
    """Replace each eval in a cell's prose, or in its figure's caption and alt text."""

    def substitute(text: str, write: Callable[[str], str]) -> str:
        return replace_roles(
            text, lambda role, body, line: write(value(body, line)) if role == "eval" else None
        )

    if cell.cell_type == "markdown":
        cell.source = substitute(cell.source, escape)
    for group, field, write in (("figure", "caption", escape), ("image", "alt", str)):
        options = cell.metadata.get("mystnb", {}).get(group, {})
        if field in options:
            options[field] = substitute(str(options[field]), write)


def _steps(page: Page, notebook: Any) -> list[Step]:
    """List what the page runs, in the order in which a reader meets it."""
    steps: list[Step] = []
    lines = page.text().splitlines()
    number = 0
    for cell, start in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        if cell.cell_type == "code":
            number += 1
            place = f"{page}, line {start}: code cell {number}"
            steps.append(Step(place, cell.source, tags=tuple(cell.metadata.get("tags", ()))))
        else:  # the cell's text starts at its first line that is not blank
            start = next(n for n, line in enumerate(lines, 1) if n > start and line.strip())

        def note(expression: str, line: int, start: int = start) -> str:
            steps.append(Step(f"{page}, line {start + line}: an {{eval}}", expression, True))
            return ""

        _map_evals(nbformat.from_dict(cell), note)
    return steps


def _fill(notebook: Any, outputs: Iterator[Any]) -> None:
    def value(expression: str, line: int) -> str:
        return next(outputs)[-1]["data"]["text/plain"]

    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"  # nbformat's are random, and would make every build differ
        if cell.cell_type == "code":
            cell.outputs = nbformat.from_dict(next(outputs))
        _map_evals(cell, value)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}


def _key(steps: list[Step], inputs: str) -> str:
    code = json.dumps([(step.source, step.is_eval, step.tags) for step in steps])
    return _fingerprint.of_parts(code, inputs)
