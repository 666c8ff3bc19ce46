"""What shows without a search: parameters left unread, outside variables, and lasting state."""

import ast
from dataclasses import dataclass

from ...cases import Outcome
from ._bench import Bench
from ._listing import Listing, changed_by

_PROBE = """\
def {function}(*_):
    return "code" if callable({name}) else type({name}).__name__
"""
_EMPTY = """\
if hasattr({0}, "clear"):
    {0}.clear()
else:
    {0} = {0} * 0
"""


def outside_data(code: Listing, bench: Bench) -> dict[str, bool]:
    """Return the notebook's variables that the function reads, and whether each looks constant."""
    names = [name for name in code.outside if name not in ("np", "math")]
    probes = [_PROBE.format(function=bench.question.name, name=name) for name in names]
    return {
        name: name.isupper() or kind.value in ("str", "float")
        for name, [kind] in zip(names, bench.run(probes, [0]), strict=False)
        if kind.value not in ("code", "module") and kind.error != "NameError"
    }


def unread(code: Listing, parameters: list[str]) -> list[str]:
    """Return the question's names for the parameters that the function never reads."""
    return [
        theirs
        for own, theirs in zip(code.parameters, parameters, strict=False)
        if not code.reads[own] and own not in code.changed and not own.startswith("_")
    ]


@dataclass(frozen=True)
class State:
    """Something that outlives a call, and what two calls on one case then give."""

    line: int
    first: Outcome
    later: Outcome


def lasting_state(code: Listing, bench: Bench, data: dict[str, bool], case: int) -> State | None:
    """Find a default value or an outside variable through which one call alters the next."""
    defaults = code.parameters[len(bench.question.parameters) :]
    shared = {name for n in code.nodes if isinstance(n, ast.Global) for name in n.names}
    lines = {name: code.line(n) for n in code.nodes[::-1] if (name := changed_by(n))}
    lines |= {n.id: code.line(n) for n in code.names[::-1] if n.id in shared}
    lines = {
        name: code.line(code.function) if name in defaults else line
        for name, line in lines.items()
        if name in defaults or name in data
    }
    if not lines:
        return None
    # The outside variables are already full of earlier calls, so they are emptied first.
    source = "".join(_EMPTY.format(name) for name in lines if name in data) + code.text
    other = (case + 1) % len(bench.question.cases)
    rows = bench.run([source], [case, case, other, case]) + bench.run([source], [other, case])
    if len(rows) == 2:
        first = rows[0][0]
        for later in (rows[0][1], rows[0][3], rows[1][1]):
            if repr(later) != repr(first):
                return State(min(lines.values()), first, later)
    return None
