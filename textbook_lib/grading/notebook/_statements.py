"""A code cell taken apart into top-level statements, so that a bad one costs only itself."""

import ast
import hashlib
import re
import symtable
import sys
import textwrap
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from ..cases import PACKED

LONGEST_CELL = 200_000  # characters; parsing needs about a hundred times as much memory
MOST_STATEMENTS = 2_000
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_WORD = re.compile(r"[^\W\d]\w*")
_LIKE_IPYTHON = re.compile(
    r"^[ \t]*+(?:[%!?]|>>>|In \[)|= *+[%!]|\?[ \t]*+$|\A\n*+[ \t]", re.MULTILINE
)
# Names through which code can read or bind globals that its text does not show.
_INDIRECT = {"get_ipython", "exec", "eval", "globals", "locals", "vars", "__import__"}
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
        imports: The packages that it imports, at any depth.
        opaque: Whether it may bind names that are not in `defines`, as a magic or `import *` does.
        inert: Whether it only binds names, to a module, a function or a constant, in a way that is
            the same wherever it stands. Such a function changes nothing outside itself.
        declares: Whether it is an import or a definition, which takes next to no time.
        checks: Whether it belongs to the self-check, and needs IPython to run.
        problem: Why it does not parse. `source` is then all of the stretch.
    """

    source: str
    key: str = ""
    defines: frozenset[str] = frozenset()
    alters: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()
    opaque: bool = False
    inert: bool = False
    declares: bool = False
    checks: bool = False
    problem: str = ""


def parsed(source: str) -> ast.Module:
    """Parse a student's code with no warnings, in any thread."""
    with _PARSING, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def statements(cell: str) -> tuple[Statement, ...]:
    """Return a cell's statements. What is not Python, a magic included, is a `problem`."""
    if len(cell) > LONGEST_CELL:
        if (data := PACKED.search(cell)) and len(cell) - len(data[0]) < LONGEST_CELL - 1:
            with_data = f"check = load_check({data[0]})"
            parts = statements(cell.replace(data[0], "0"))
            return tuple(
                replace(s, source=with_data) if "load_check(0)" in s.source else s for s in parts
            )
        problem = f"The cell is longer than the limit of {LONGEST_CELL:,} characters."
        return (Statement("", defines=frozenset(_DEFINITION.findall(cell)[:99]), problem=problem),)
    with _PARSING, warnings.catch_warnings(action="ignore"):
        # A class's notebooks share most cells, and the cache must stay small.
        small = len(cell) < 5000 or "load_check(" in cell
        return (_cached if small and cell.count("\n") + cell.count(";") < 100 else _split)(cell)


def words(code: str) -> frozenset[str]:
    return frozenset(_WORD.findall(code))


def like_ipython(cell: str) -> bool:
    """Say whether a cell that is not Python has the look of one that IPython could run."""
    return bool(_LIKE_IPYTHON.search(cell))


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


def _statement(node: ast.stmt, lines: list[bytes]) -> Statement:
    first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])
    own = lines[first - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    source = b"\n".join(own).decode()

    declares = isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
    parts = list(ast.walk(node))
    try:
        table = _symbols(source, parts)
    except SyntaxError:  # for IPython to run, as with a bare `await`, or to refuse
        defined = frozenset(_DEFINITION.findall(source))
        return Statement(source, _key(node), defined, uses=words(source), opaque=True)
    symbols = table.get_symbols()
    uses = frozenset([*_globals_read(table), *([] if declares else _updated(parts))])
    indirect = bool(uses & _INDIRECT)
    opaque = indirect or any(isinstance(part, ast.alias) and part.name == "*" for part in parts)
    return Statement(
        source,
        key=_key(node),
        defines=frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported()),
        alters=frozenset() if declares else frozenset(_altered(parts)),
        uses=words(source.replace("\\n", " ")) if indirect else uses,
        imports=frozenset(name.partition(".")[0] for name in _imported(parts)),
        opaque=opaque,
        inert=not opaque and _inert(node, parts, uses),
        declares=declares,
        checks=bool(re.match(r"(if )?check(\.\w+)?\(|check = load_check\(", source))
        or source == "from textbook_lib.grading import load_check",
    )


def _symbols(source: str, parts: list[ast.AST]) -> symtable.SymbolTable:
    comprehensions = ast.ListComp | ast.SetComp | ast.DictComp
    if sys.version_info >= (3, 12) and any(isinstance(part, comprehensions) for part in parts):
        source = ast.unparse(_AsGenerators().visit(ast.parse(source)))
    return symtable.symtable(source, "<cell>", "exec")


def _inert(node: ast.stmt, parts: list[ast.AST], uses: frozenset[str]) -> bool:
    match node:
        case ast.Import() | ast.Expr(value=ast.Constant()):
            return True
        case ast.ImportFrom(module=module):
            return module != "__future__"
        case ast.Assign(
            targets=[ast.Name()], value=ast.Constant() | ast.UnaryOp(_, ast.Constant())
        ):
            return True
        case ast.FunctionDef(decorator_list=[]):
            defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
            shares = any(isinstance(part, ast.Global) for part in parts)
            shares = shares or not uses.isdisjoint([*_altered(parts), "setattr"])
            return not shares and all(isinstance(each, ast.Constant) for each in defaults)
    return False


def _imported(parts: list[ast.AST]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, ast.Import):
            yield from (each.name for each in part.names)
        elif isinstance(part, ast.ImportFrom) and part.module:
            yield part.module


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


def _altered(parts: list[ast.AST]) -> Iterator[str]:
    for part in parts:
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


def _updated(parts: list[ast.AST]) -> Iterator[str]:
    """Yield names such as that in `total += 1`, which `symtable` does not count as read."""
    for part in parts:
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
