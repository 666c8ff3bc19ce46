"""Running a page's cells: which code a cell needs first, and what went wrong in it."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from ...._files import digest
from ....grading.cases import TOO_SLOW, attempt
from ....grading.notebook import Statement, like_ipython, needed, provided_statements
from ._fetching import NotHere

_MOST_PRINTED = 20_000  # characters


@dataclass(frozen=True)
class Cell:
    """A code cell. Its `role` is "given", "answer", or "own" for one that the student added."""

    key: str
    role: str
    source: str

    def statements(self) -> list[Statement]:
        return [each for each in provided_statements([self.source]) if not each.problem]


@dataclass(frozen=True)
class Trouble:
    """Why a cell stopped. `lack` is set when the browser is the cause, and not the code."""

    message: str
    line: int = 0
    lack: bool = False


def prelude(cells: Sequence[Cell], target: Cell) -> list[Statement]:
    """Return the statements of other cells that one of the student's needs, in the page's order.

    As in the grader, a helper may stand further down, and cannot then replace what stands above.
    """
    at = cells.index(target)
    above = [part for cell in cells[:at] for part in cell.statements()]
    above = [part for part in above if target.role == "own" or not part.checks]
    wanted: set[str] = set()
    made: set[str] = set()
    for part in target.statements():
        wanted |= part.uses - made
        made |= part.defines
    made |= {name for part in above for name in part.defines}
    later = [cell for cell in cells[at + 1 :] if cell.role != "given" or target.role == "own"]
    below = [part for cell in later for part in cell.statements() if not part.defines & made]
    wanted |= {name for part in target.statements() if part.checks for name in _words(part)}
    chosen = needed([*above, *below], wanted)
    return [*(part for part in above if part.opaque and part.declares), *chosen]


def _words(part: Statement) -> list[str]:
    return "".join(c if c.isalnum() or c == "_" else " " for c in part.source).split()


class Printer(io.TextIOBase):
    """Passes prints on as they come, up to a limit."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show, self._left = show, _MOST_PRINTED

    def write(self, text: str) -> int:
        if self._left > 0 and text:
            self._show(text[: self._left])
            self._left -= len(text)
            if self._left <= 0:
                self._show("\n[The rest of the output is not shown.]\n")
        return len(text)


def file_name(source: str) -> str:
    """Return a name to compile some code under, by which `inspect` can find its text."""
    name = f"<cell {digest(source, 12)}>"
    linecache.cache[name] = len(source), None, f"{source}\n".splitlines(keepends=True), name
    return name


def run(
    source: str, namespace: dict[str, Any], seconds: float, out: Printer | None = None
) -> Trouble | None:
    """Run code as a notebook would, showing the value of a last expression in `out`."""
    name, troubles = file_name(source), []

    def action() -> None:
        try:
            tree = ast.parse(source, name)
            last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            with redirect_stdout(out or io.StringIO()), redirect_stderr(out or io.StringIO()):
                exec(compile(tree, name, "exec"), namespace)
                if isinstance(last, ast.Expr):
                    value = eval(compile(ast.Expression(last.value), name, "eval"), namespace)
                    if value is not None and out and not source.rstrip().endswith(";"):
                        print(repr(value))
        except BaseException as error:
            troubles.append(_trouble(error, source, name, seconds))
            raise

    outcome = attempt(action, namespace, seconds)
    return troubles[0] if troubles else Trouble(outcome.error) if outcome.error else None


def _trouble(error: BaseException, source: str, name: str, seconds: float) -> Trouble:
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("<cell")
    ]
    line = next((f.lineno or 0 for f in reversed(frames) if f.filename == name), 0)
    kind = type(error).__name__
    if isinstance(error, NotHere):
        return Trouble(str(error), line, lack=True)
    if isinstance(error, SyntaxError) and error.filename == name:
        if like_ipython((error.text or "").strip()):
            words = "Lines that start with %, ! or >>> are for Jupyter, and are not Python."
            return Trouble(words, error.lineno or 0, lack=True)
        message = "".join(traceback.format_exception_only(error)[1:]).rstrip()
        return Trouble(f"Line {error.lineno}:\n{message}", error.lineno or 0)
    message = {
        TOO_SLOW: f"Stopped after {seconds:g} seconds. Look for a loop that never ends.",
        "MemoryError": "Stopped: it needs more memory than this page has, which is 1 GB.",
        "AsksForInput": "input() cannot be used here. Put the value in the code.",
    }.get(kind, f"{kind}: {str(error)[:500]}")
    places = [
        f"{f'Line {f.lineno}' if f.filename == name else f'In {f.name}'}: {f.line}"
        for f in frames[-3:]
    ]
    return Trouble("\n".join([*dict.fromkeys(places), message]), line)
