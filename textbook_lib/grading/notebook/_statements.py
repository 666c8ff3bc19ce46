"""A code cell taken apart into top-level statements, so that a bad one costs only itself."""

import ast
import hashlib
import re
import symtable
import textwrap
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

LONGEST_CELL = 200_000  # characters; parsing needs about a hundred times as much memory
MOST_STATEMENTS = 2_000
_PACKED_DATA = re.compile(r"(?<![A-Za-z0-9+/=])[A-Za-z0-9+/=]{1000,}+")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_RUNS_ITS_BODY = re.compile(r"\A\s*%%(time|timeit|capture|prun)\b.*")
_TIMED_LINE = re.compile(r"^([ \t]*+(?:[\w, ]++= *+)?)%time +", re.MULTILINE)
_MAGIC_LINE = re.compile(
    r"^([ \t]*+)(?:(?:\w++ *+= *+)?(?:%[a-z]|![^=\n]).*|\?.*|[\w.]++\?\?? *+$)", re.MULTILINE
)
_DEFINITION = re.compile(r"^[ \t]*def +(\w+)", re.MULTILINE)
_STARTS_A_DEFINITION = re.compile(r"^(?=def |class |import |from )", re.MULTILINE)
_PARSING = threading.Lock()  # neither Python's warning filters nor its parser is safe in threads


@dataclass(frozen=True)
class Statement:
    """One top-level statement, or a stretch of code that does not parse.

    Attributes:
        key: Equal for two statements that differ only in comments, docstring and layout.
        defines: The global names that it gives a value to.
        alters: The global names whose contents it assigns to, as in `table[key] = 1`.
        uses: The global names that it reads, at once or when a function of it is called.
        declares: Whether it is an import or a definition, which takes next to no time.
        checks: Whether it belongs to the self-check, which the judge does not run.
        problem: Why it does not parse. `source` is then all of the stretch.
    """

    source: str
    key: str = ""
    defines: frozenset[str] = frozenset()
    alters: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    declares: bool = False
    checks: bool = False
    problem: str = ""


def statements(cell: str) -> tuple[Statement, ...]:
    """Return a cell's statements. Magics and shell lines are dropped."""
    if len(cell) > LONGEST_CELL:
        if "load_check(" in cell[:2000]:
            return statements(_PACKED_DATA.sub("", cell)[:LONGEST_CELL])
        problem = f"The cell is longer than the limit of {LONGEST_CELL:,} characters."
        return (Statement("", defines=frozenset(_DEFINITION.findall(cell)[:99]), problem=problem),)
    with _PARSING, warnings.catch_warnings(action="ignore"):
        # A class's notebooks share most cells, and the cache must stay small.
        small = len(cell) < 5000 or "load_check(" in cell
        return (_cached if small and cell.count("\n") + cell.count(";") < 100 else _split)(cell)


def _split(cell: str) -> tuple[Statement, ...]:
    whole = _parse(cell)
    if not (whole and whole[0].problem):
        return whole
    stretches = [each for each in _STARTS_A_DEFINITION.split(cell) if each.strip()]
    if len(stretches) > 100:
        return whole
    return tuple(statement for stretch in stretches for statement in _salvaged(stretch))


def _salvaged(stretch: str) -> tuple[Statement, ...]:
    """Keep a sound function when the error is in the unindented code below it."""
    whole = _parse(stretch)
    if whole and whole[0].problem and (below := re.search(r"\n(?=[^\s#)])", stretch)):
        head = _parse(stretch[: below.end()])
        if head and not head[0].problem and not re.match(r"return\b", stretch[below.end() :]):
            return head + _parse(stretch[below.end() :])
    return whole


_cached = lru_cache(maxsize=256)(_split)


def _parse(code: str) -> tuple[Statement, ...]:
    try:
        try:
            tree = ast.parse(code)
        except SyntaxError:
            code = _without_ipython(code)
            tree = ast.parse(code)
        if len(tree.body) > MOST_STATEMENTS:
            raise SyntaxError(f"more than {MOST_STATEMENTS:,} statements in one cell")
        lines = code.encode().split(b"\n")  # columns in the tree count bytes
        return tuple(_statement(node, lines) for node in tree.body)
    except _UNPARSABLE as error:
        problem = f"{type(error).__name__}: {getattr(error, 'msg', 'too deeply nested')}"
        number = getattr(error, "lineno", None) or 0
        if line := "".join(code.split("\n")[number - 1 : number]).strip():
            problem += f", at: {line[:200]}"
        return (Statement(code, defines=frozenset(_DEFINITION.findall(code)), problem=problem),)


def _without_ipython(code: str) -> str:
    """Keep the Python in a cell, and replace IPython's additions with `pass`.

    IPython's own transformer takes time that grows with the square of the number of magics.
    """
    code = _RUNS_ITS_BODY.sub("", code)
    if code.lstrip().startswith("%%"):  # another language, or a file to write
        return ""
    return _MAGIC_LINE.sub(r"\1pass", _TIMED_LINE.sub(r"\1", textwrap.dedent(code)))


def _statement(node: ast.stmt, lines: list[bytes]) -> Statement:
    first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])
    own = lines[first - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    source = b"\n".join(own).decode()

    scoped = ast.unparse(_AsGenerators().visit(ast.parse(source))) if "for" in source else source
    table = symtable.symtable(scoped, "<cell>", "exec")
    symbols = table.get_symbols()
    declares = isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
    return Statement(
        source,
        key=_key(node),
        defines=frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported()),
        alters=frozenset() if declares else frozenset(_altered(node)),
        uses=frozenset([*_globals_read(table), *([] if declares else _updated(node))]),
        declares=declares,
        checks=bool(re.match(r"(if )?check(\.\w+)?\(|check = load_check\(", source))
        or source == "from textbook_lib.grading import load_check",
    )


class _AsGenerators(ast.NodeTransformer):
    """Keeps a comprehension's variables inside it. From Python 3.12, `symtable` does not."""

    def visit(self, node: ast.AST) -> ast.AST:
        node = self.generic_visit(node)
        if isinstance(node, ast.DictComp):
            return ast.GeneratorExp(ast.Tuple([node.key, node.value], ast.Load()), node.generators)
        if isinstance(node, ast.ListComp | ast.SetComp):
            return ast.GeneratorExp(node.elt, node.generators)
        return node


def _key(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
        node.body = node.body[1:]
    return hashlib.sha256(ast.dump(node).encode(errors="replace")).hexdigest()


def _altered(node: ast.stmt) -> Iterator[str]:
    for part in ast.walk(node):
        target: ast.AST | None = None
        if isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            target = part
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            method = part.value.func  # a method called for its effect, as in `model.fit(...)`
            target = method if isinstance(method, ast.Attribute) else None
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id


def _updated(node: ast.stmt) -> Iterator[str]:
    """Yield names such as that in `total += 1`, which `symtable` does not count as read."""
    for part in ast.walk(node):
        if isinstance(part, ast.AugAssign) and isinstance(part.target, ast.Name):
            yield part.target.id


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _globals_read(inner)


def same_code(first: str, second: str) -> bool:
    """Say whether two pieces of code differ only in comments, docstrings and layout."""
    keys = [[each.key for each in statements(textwrap.dedent(code))] for code in (first, second)]
    return keys[0] == keys[1] and all(keys[0])
