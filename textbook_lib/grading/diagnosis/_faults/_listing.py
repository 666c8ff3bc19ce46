"""A function's code as text that is cheap to edit, and that remembers the student's own lines."""

import ast
import builtins
import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ...notebook import parsed
from ._slips import Slip

# How readily an edit is believed. A mend of a lower rank silences those of a higher.
TELLING, LIKELY, POSSIBLE, REMOTE = range(4)
LOOPS = (ast.For, ast.While)
GIVE_NONE = {"append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "clear"}
IN_PLACE = {*GIVE_NONE, "pop", "setdefault", "discard", "shuffle", "fill", "subtract"}
Splice = tuple[int, int, str]  # from, to, and what stands there instead
Change = tuple[str, Slip, int]  # an expression's new code, what that says was wrong, and its rank
_BARE = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.Slice, ast.Starred)
_LONGEST = 6_000  # characters


class Edit(NamedTuple):
    slip: Slip
    rank: int
    line: int  # the student's own
    splices: tuple[Splice, ...]
    evident: bool = False  # the code is faulty if this changes anything, even if it mends nothing
    repeated: bool = False  # the same edit is made further on too


def spliced(text: str, *edits: Edit) -> str | None:
    """Return the text after some edits, or None if they overlap."""
    splices = sorted(splice for edit in edits for splice in edit.splices)
    if any(one[1] > other[0] for one, other in pairwise(splices)):
        return None
    for start, end, new in reversed(splices):
        text = text[:start] + new + text[end:]
    return text


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def listing_of(source: str, name: str) -> "Listing | None":
    """Return None unless the source is a plain definition of that function, of a modest size."""
    try:
        [function] = parsed(textwrap.dedent(source[: 3 * _LONGEST])).body
        if not isinstance(function, ast.FunctionDef) or function.name != name:
            return None
        for node in list(ast.walk(function)):
            if isinstance(node, ast.FunctionDef):
                node.returns = None
            elif isinstance(node, ast.arg):
                node.annotation = None
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value = ast.Constant(...)  # a docstring, which may have many lines
        text = ast.unparse(function)
        pairs = zip(_statements(parsed(text)), _statements(function), strict=True)
        own = {new.lineno: old.lineno for new, old in pairs}
        lines = [f"{line} #{own.get(i, 0)}\n" for i, line in enumerate(text.split("\n"), 1)]
        return Listing("".join(lines)) if len(text) < _LONGEST else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class Listing:
    """One statement to a line, each ending in a comment with its number in the student's source.

    Attributes:
        variables: The parameters and all that the function assigns to.
        expressions: Those that are no part of a message.
        changed: The variables whose list, dict or array it may alter in place.
        outside: The names that it reads and neither it nor Python defines.
    """

    def __init__(self, text: str) -> None:
        self.text, self._lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        function = parsed(text).body[0]
        assert isinstance(function, ast.FunctionDef)
        self.function = function
        self.nodes: list[Any] = list(ast.walk(function))
        self._own_lines = [int(line.rpartition("#")[2] or 0) for line in self._lines]
        self._spans = {
            n: (self._at(n.lineno, n.col_offset), self._at(n.end_lineno, n.end_col_offset))
            for n in self.nodes
            if hasattr(n, "lineno")
        }
        self.parent: dict[Any, Any] = {c: n for n in self.nodes for c in ast.iter_child_nodes(n)}
        asides = {n for node in self.nodes if _is_aside(node) for n in ast.walk(node)}
        self.expressions = [
            n for n in self.nodes if isinstance(n, ast.expr) and self.parent[n] not in asides
        ]
        self.names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self.reads = Counter(n.id for n in self.names if isinstance(n.ctx, ast.Load))
        self.parameters = [each.arg for each in function.args.posonlyargs + function.args.args]
        shared = {name for n in self.nodes if isinstance(n, ast.Global) for name in n.names}
        bound = [node.arg for node in self.nodes if isinstance(node, ast.arg)]
        bound += [node.id for node in self.names if isinstance(node.ctx, ast.Store)]
        self.changed = dict.fromkeys(filter(None, map(changed_by, self.nodes)))
        self.variables = [name for name in dict.fromkeys(bound) if name not in shared]
        defined = {n.name for n in self.nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        defined |= {n.asname or n.name for n in self.nodes if isinstance(n, ast.alias)}
        known = {*self.variables, *defined, *vars(builtins), "_np", "_builtins", "_copy"}
        self.outside = [name for name in dict.fromkeys([*self.reads, *shared]) if name not in known]

    def line(self, node: Any) -> int:
        return self._own_lines[node.lineno - 1]

    def span(self, node: Any) -> tuple[int, int]:
        return self._spans[node]

    def _at(self, row: int, offset: int) -> int:  # the parser counts bytes
        return self._starts[row - 1] + len(self._lines[row - 1].encode()[:offset].decode())

    def code(self, node: Any) -> str:
        """Return an expression in a form that can stand anywhere."""
        start, end = self._spans[node]
        text = self.text[start:end]
        return text if isinstance(node, _BARE) or (":" in text and _is_index(node)) else f"({text})"

    def around(self, node: Any) -> Iterator[Any]:
        """Yield all that holds a node, from the inside out."""
        while node := self.parent.get(node):
            yield node

    def statement(self, node: Any) -> ast.stmt:
        return next(each for each in self.around(node) if isinstance(each, ast.stmt))

    def loops_around(self, node: Any) -> list[Any]:
        return [each for each in self.around(node) if isinstance(each, LOOPS)]

    def counters(self, node: Any) -> list[str]:
        """Return the variables of the loops and comprehensions that hold a node."""
        loops = [loop for n in self.around(node) for loop in getattr(n, "generators", [n])]
        targets = [n.target for n in loops if isinstance(n, ast.For | ast.comprehension)]
        return list(dict.fromkeys(name for target in targets for name in names_in(target)))

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        parent = self.parent[statement]
        blocks = (getattr(parent, part, []) for part in ("body", "orelse", "finalbody"))
        return next(block for block in blocks if statement in block)

    def replace(self, node: Any, new: str, slip: Slip, rank: int, evident: bool = False) -> Edit:
        new = f"({new})" if isinstance(node, ast.expr) and not _is_index(node) else new
        return Edit(slip, rank, self.line(node), ((*self.span(node), new),), evident)

    def rows(self, first: ast.stmt, last: ast.stmt | None = None) -> tuple[int, int]:
        """Return the span of the whole lines of some statements."""
        return self._starts[first.lineno - 1], self._starts[(last or first).end_lineno or 0]

    def before(self, statement: ast.stmt, code: str) -> Splice:
        start = self.rows(statement)[0]
        return start, start, textwrap.indent(code, " " * statement.col_offset)

    def after(self, statement: ast.stmt, code: str) -> Splice:
        end = self.rows(statement)[1]
        return end, end, textwrap.indent(code, " " * statement.col_offset)

    def lifted(self, first: ast.stmt, last: ast.stmt | None = None) -> tuple[Splice, str]:
        """Return the removal of some statements, and their code with no indentation."""
        start, end = self.rows(first, last)
        gap = f"{' ' * first.col_offset}pass #{self.line(first)}\n"
        return (start, end, gap), textwrap.dedent(self.text[start:end])


def _is_aside(node: ast.AST) -> bool:
    return isinstance(node, (ast.JoinedStr, ast.Raise, ast.Assert)) or called_name(node) == "print"


def is_idle(node: ast.stmt) -> bool:
    idle = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return idle or isinstance(node, ast.Pass | ast.Import | ast.ImportFrom | ast.Global)


def _is_index(node: Any) -> bool:
    """Say whether an expression is one that brackets would make a syntax error."""
    if isinstance(node, ast.Tuple):
        return any(isinstance(part, ast.Slice) for part in node.elts)
    return isinstance(node, ast.Slice)


def names_in(node: ast.AST) -> list[str]:
    return [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]


def called_name(node: ast.AST) -> str:
    """Return the last part of the name that a call calls, or "" for anything else."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "attr", getattr(node.func, "id", "")))


def changed_by(node: Any) -> str:
    """Return the variable whose list, dict or array a piece of code may alter in place."""
    if isinstance(node, ast.AugAssign):
        return root(node.target)
    if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return root(node)
    return root(node.func) if called_name(node) in IN_PLACE else ""


def root(node: Any) -> str:
    """Return the variable of which something such as `table[i].append` is a part."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
