"""The code that a set's author wrote, and which parts of it something needs."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ._statements import Statement, statements

_RUNS_ITS_BODY = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_TIMED_LINE = re.compile(r"^([ \t]*+(?:[\w, ]++= *+)?)%time +", re.MULTILINE)
_MAGIC_LINE = re.compile(r"^([ \t]*+)(?:\w++ *+= *+)?(?:%[a-z]|![^=\n]).*", re.MULTILINE)


def unwrapped(cell: str) -> str:
    """Return a cell without a magic, such as %%time, that only watches it run."""
    return _RUNS_ITS_BODY.sub("", cell)


def provided_statements(cells: Iterable[str]) -> list[Statement]:
    """Return the statements of an author's cells. No answer may rely on a magic in them."""
    found: list[Statement] = []
    for cell in cells:
        parts = statements(cell)
        if any(part.problem for part in parts):
            cell = textwrap.dedent(unwrapped(cell))
            python = _MAGIC_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", cell))
            parts = () if cell.lstrip().startswith("%%") else statements(python)
        found += parts
    return found


def needed(provided: Sequence[Statement], names: Iterable[str]) -> list[Statement]:
    """Return those of the provided statements that make the values of `names`, in order."""
    makers = defaultdict(list)
    for i, statement in enumerate(provided):
        for name in statement.defines | statement.alters:
            makers[name].append(i)
    wanted, chosen = list(names), set()
    while wanted:
        for i in makers.pop(wanted.pop(), []):
            if i not in chosen:
                chosen.add(i)
                wanted += provided[i].uses
    return [provided[i] for i in sorted(chosen)]
