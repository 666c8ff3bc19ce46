"""Telling when an answer may have failed for want of something that the student's computer has."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec

from ..cases import Outcome
from ..notebook import Program, Step
from ._session import LOST, NOT_REACHED

_PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"
_OUT_OF_REACH = {"FileNotFoundError", "PermissionError", "OSError", "URLError", "gaierror"}
_BOUND = re.compile(r"^(?:def |class |type )?(\w+)", re.MULTILINE)  # the first word of a statement
# What Python has gained since 3.11 and numpy since 2.0, and what numpy 2 gave up.
_OTHER_VERSIONS = re.compile(
    r"module '(math|itertools|numpy)' has no attribute '(sumprod|fma|batched|matvec|vecmat|unstack"
    r"|cumulative_sum|cumulative_prod|product|cumproduct|alltrue|sometrue|in1d|trapz|row_stack)'"
    r"|was removed in the NumPy"
)


def doubt(
    name: str,
    outcomes: Sequence[Outcome],
    program: Program,
    failures: Mapping[Step, Outcome],
    is_newer: Callable[[str], bool],
) -> str:
    """Say why the grader may be the cause of an answer's lost points, or return ""."""
    return next(filter(None, _reasons(name, outcomes, program, failures, is_newer)), "")


def _reasons(
    name: str,
    outcomes: Sequence[Outcome],
    program: Program,
    failures: Mapping[Step, Outcome],
    is_newer: Callable[[str], bool],
) -> Iterator[str]:
    behind = program.behind(name)
    names = {name}.union(*(statement.uses for statement in behind))
    written = "\n".join(step.text for step in program.found if step.statement.opaque)
    for package in sorted(set().union(*(statement.imports for statement in behind))):
        if package not in sys.modules and not find_spec(package) and f"{package}.py" not in written:
            yield f"It needs the package {package}, which the grader does not have."
    yield from map(_lack, outcomes)

    misses_a_name = not outcomes or any(each.error == "NameError" for each in outcomes)
    for step, failure in failures.items():
        if step.statement in behind or (step.statement.opaque and misses_a_name and outcomes):
            if failure.error == NOT_REACHED or (
                failure.error == LOST and failure.message in ("slow", "memory")
            ):
                yield f"It needs code in cell {step.cell} that is over the grader's limits."
            yield _lack(failure)
    for cell in sorted({step.cell for step in program.unparsable}):
        steps = [step for step in program.found if step.cell == cell]
        broken = [step.statement for step in steps if step.statement.problem]
        if any(not each.source and names & each.defines for each in broken):
            yield f"It needs cell {cell}, which is over the grader's limit on length."
        bound = {word for each in broken for word in _BOUND.findall(each.source)}
        if names & bound and is_newer("\n".join(step.statement.source for step in steps)):
            yield f"Cell {cell} has syntax that is newer than the grader's {_PYTHON}."
    if program.cut_short:
        yield "The notebook holds more code than the grader reads."


def _lack(failure: Outcome) -> str:
    error = f"{failure.error}: {failure.message}"
    if failure.error in ("ImportError", "ModuleNotFoundError"):
        return f"It needs something that the grader cannot import ({error})."
    if failure.error in _OUT_OF_REACH or "File `" in failure.message:
        return f"It needs a file or a network that the grader does not have ({error})."
    if failure.error == "AttributeError" and _OTHER_VERSIONS.search(failure.message):
        return f"It needs another version of Python or numpy than the grader's ({error})."
    return ""
