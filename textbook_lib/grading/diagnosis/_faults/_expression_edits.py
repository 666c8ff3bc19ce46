"""Small edits within a line: of an operator, a name, a constant or an index."""

import ast
import builtins
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from ._call_edits import REDUCTIONS, call_changes
from ._listing import (
    LIKELY,
    POSSIBLE,
    REMOTE,
    TELLING,
    Change,
    Edit,
    Listing,
    called_name,
    names_in,
    root,
)
from ._slips import Slip
from ._statement_edits import SYMBOLS, is_start
from ._step_edits import is_whole

_OPERATORS = {"+": "- *", "-": "+ /", "*": "+ / @", "/": "* // -", "//": "/ %", "%": "// /"}
_OPERATORS |= {"**": "*", "@": "*", "^": "**", "&": "|", "|": "&"}
_COMPARISONS: dict[type, tuple[str, str]] = {  # each with those that it is taken for, nearest first
    ast.Lt: ("<", "<= > >= !="),
    ast.LtE: ("<=", "< >= > =="),
    ast.Gt: (">", ">= < <= !="),
    ast.GtE: (">=", "> <= < =="),
    ast.Eq: ("==", "!= <= >= in"),
    ast.NotEq: ("!=", "== < > not_in"),
    ast.In: ("in", "not_in =="),
    ast.NotIn: ("not in", "in !="),
    ast.Is: ("is", "== is_not"),
    ast.IsNot: ("is not", "!= is"),
}
_BUILT_IN = ["len", "range", "sum", "list", "sorted", "enumerate", "True", "False", "None"]
_NARROW = {"float32", "float16", "single", "half", "f4", "f2"}
METHODS = {
    name
    for kind in (list, dict, set, str)
    for name in dir(kind)
    if not name.startswith("_")
} | {*REDUCTIONS, "tolist", "most_common", "flatten", "ravel", "transpose", "total"}  # fmt: skip


def expression_edits(code: Listing, error: str, data: Collection[str]) -> Iterator[Edit]:
    """`data` are the notebook's variables that the function reads."""
    for node in code.expressions:
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            changes = [*_targets(code, node), *_indices(code, node, "")]
        else:
            yield from _evident(code, node)
            changes = [
                *_arithmetic(code, node),
                *_tests(code, node),
                *_constants(code, node),
                *_names(code, node, error, data),
                *_indices(code, node, error),
                *call_changes(code, node),
                *_by_place(code, node),
            ]
        for change in changes:
            yield code.replace(node, *change)


def _evident(code: Listing, node: ast.expr) -> Iterator[Edit]:
    def becomes(new: str, slip: Slip) -> Edit:
        return code.replace(node, new, slip, TELLING, evident=True)

    match node:
        case ast.BinOp(ast.List([row]), ast.Mult(), n) | ast.BinOp(n, ast.Mult(), ast.List([row])):
            if not isinstance(row, ast.Constant):
                rows = f"[_copy({code.code(row)}) for _ in range({code.code(n)})]"
                yield becomes(rows, Slip.ONE_LIST)
        case ast.Call(ast.Attribute(_, "fromkeys"), [keys, row]):
            rows = f"{{_: _copy({code.code(row)}) for _ in {code.code(keys)}}}"
            yield becomes(rows, Slip.ONE_LIST)
        case ast.Subscript(ast.Attribute(_, name) as method, index) if name in METHODS:
            yield becomes(f"{code.code(method)}({code.code(index)})", Slip.NOT_CALLED)
        case ast.Attribute(owner, name) if name in METHODS and root(owner) not in code.outside:
            parent = code.parent[node]
            if getattr(parent, "func", None) is not node and not isinstance(parent, ast.keyword):
                bare = isinstance(parent, ast.Expr)
                yield code.replace(node, f"{code.code(node)}()", Slip.NOT_CALLED, TELLING, bare)


def _arithmetic(code: Listing, node: ast.expr) -> Iterator[Change]:
    c = code.code
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        yield c(node.operand), Slip.SIGN, LIKELY
    if not isinstance(node, ast.BinOp):
        return
    left, symbol, right = c(node.left), SYMBOLS[type(node.op)], c(node.right)
    if (
        symbol in "+-"
        and isinstance(tiny := getattr(node.right, "value", 1), float)
        and tiny < 1e-4
    ):
        yield left, Slip.EXTRA, LIKELY  # a guard against 0, which any bracket would hide
        return
    for other in _OPERATORS.get(symbol, "").split():
        pair, rank = {symbol, other}, POSSIBLE if other == "//" else LIKELY
        slip = Slip.SIGN if pair == {"+", "-"} else Slip.OPERATOR
        yield f"{left} {other} {right}", Slip.WHOLE if symbol == "//" == other * 2 else slip, rank
    if symbol == "*":  # as floats, since a power of whole numbers can take for ever
        yield f"_np.float_power({left}, {right})", Slip.OPERATOR, LIKELY
    if symbol in ("-", "/", "//", "%", "@", "**") or isinstance(node.left, ast.List):
        yield f"{right} {symbol} {left}", Slip.SWAPPED, LIKELY
    by_one = symbol in "+-" and right == "(1)"
    yield (left, Slip.OFF_BY_ONE, LIKELY) if by_one else (left, Slip.EXTRA, POSSIBLE)
    yield right, Slip.EXTRA, POSSIBLE
    if symbol == "+":
        yield f"{left} + [{right}]", Slip.NESTING, POSSIBLE
    match node.left:
        case ast.BinOp(a, inner, b):
            yield f"{c(a)} {SYMBOLS[type(inner)]} ({c(b)} {symbol} {right})", Slip.BRACKETS, TELLING
            if isinstance(b, ast.BinOp):  # a + b / c + d
                top, bottom = f"{c(a)} {SYMBOLS[type(inner)]} {c(b.left)}", c(b.right)
                both = f"({top}) {SYMBOLS[type(b.op)]} ({bottom} {symbol} {right})"
                yield both, Slip.BRACKETS, TELLING
        case ast.UnaryOp(ast.USub(), a):
            yield f"-({c(a)} {symbol} {right})", Slip.BRACKETS, TELLING
        case ast.Call(function, [a], []):
            yield f"{c(function)}({c(a)} {symbol} {right})", Slip.BRACKETS, LIKELY
    if symbol in "+-" and isinstance(node.right, ast.BinOp):  # a + 1 - b * c / d
        factor: ast.expr = node.right
        while isinstance(factor, ast.BinOp):
            factor = factor.left
        term = getattr(node.left, "right", node.left)
        (first, last), start, end = code.span(node), code.span(term)[0], code.span(factor)[1]
        if term is not node.left or factor is not node.right.left:
            before, middle, after = (
                code.text[first:start],
                code.text[start:end],
                code.text[end:last],
            )
            yield f"{before}({middle}){after}", Slip.BRACKETS, TELLING
    if isinstance(node.right, ast.BinOp):
        a, inner, b = node.right.left, node.right.op, node.right.right
        yield f"({left} {symbol} {c(a)}) {SYMBOLS[type(inner)]} {c(b)}", Slip.BRACKETS, TELLING


def _tests(code: Listing, node: ast.expr) -> Iterator[Change]:
    c = code.code
    match node:
        case ast.Compare(left, operators, others):
            words = [c(left)]
            for operator, other in zip(operators, others, strict=True):
                words += [_COMPARISONS[type(operator)][0], c(other)]
            for i, operator in enumerate(operators):
                old, alike = _COMPARISONS[type(operator)]
                for new in alike.replace("_", "\t").split(" "):
                    boundary = old[0] == new[0] in "<>"
                    text = " ".join([*words[: 2 * i + 1], new, *words[2 * i + 2 :]])
                    yield text, Slip.BOUNDARY if boundary else Slip.CONDITION, LIKELY
            if words[1:2] == ["=="] and len(words) == 3:
                yield f"abs({words[0]} - {words[2]}) <= 1e-6", Slip.CONDITION, POSSIBLE
            if words[-1] in ("([])", "(())"):
                yield f"len({words[0]}) {words[1]} 0", Slip.CONTAINER, POSSIBLE
        case ast.BoolOp(operator, values):
            old, new = (" and ", " or ") if isinstance(operator, ast.And) else (" or ", " and ")
            parts = list(map(c, values))
            yield new.join(parts), Slip.CONDITION, LIKELY
            yield old.join(parts[::-1]), Slip.ORDER, LIKELY
            for i in range(len(parts)):
                yield old.join(parts[:i] + parts[i + 1 :]), Slip.CONDITION, POSSIBLE
            if isinstance(first := values[0], ast.Compare) and len(first.ops) == 1:  # x == a or b
                test = f"{c(first.left)} {_COMPARISONS[type(first.ops[0])][0]} "
                yield (old + test).join(parts), Slip.CONDITION, LIKELY
        case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
            yield c(operand), Slip.CONDITION, LIKELY


def _constants(code: Listing, node: ast.expr) -> Iterator[Change]:
    parent = code.parent[node]
    starts = is_start(parent)
    slip = Slip.START if starts else Slip.CONSTANT
    if getattr(parent, "arg", "") == "axis" or (
        getattr(parent, "value", node) is not node
        and (getattr(parent.value, "attr", "") == "shape")
    ):
        slip = Slip.AXIS
    elif isinstance(parent, ast.Slice) or called_name(parent) in ("range", "enumerate", "arange"):
        slip = Slip.OFF_BY_ONE
    elif isinstance(parent, ast.Subscript):
        slip = Slip.INDEX
    match node:
        case ast.Constant(bool(value)):
            yield str(not value), slip, LIKELY
        case ast.Constant(int(value) | float(value)):
            for other in (value + 1, value - 1):
                yield str(other), slip, LIKELY if other >= 0 else POSSIBLE
            if value not in (-1, 0, 1):
                yield "0", slip, POSSIBLE
            for name in code.parameters + code.counters(node):
                if slip is Slip.INDEX and name not in code.parameters:
                    yield name, slip, LIKELY
                else:
                    rank = REMOTE if code.reads[name] else LIKELY
                    yield name, slip if starts else Slip.CONSTANT, rank
            for name in code.parameters:
                yield f"len({name})", Slip.START if starts else Slip.CONSTANT, REMOTE
        case ast.Constant(str(name)) | ast.Attribute(_, name) if name in _NARROW:
            yield "_np.float64", Slip.PRECISION, TELLING
        case ast.Name("int") if getattr(parent, "func", None) is not node:
            yield "float", Slip.WHOLE, TELLING
        case ast.Tuple([]) | ast.Dict([]):
            yield "[]", Slip.CONTAINER, LIKELY
        case ast.List([item]) | ast.Tuple([item]):
            yield ("[]", slip, LIKELY) if starts else (code.code(item), Slip.NESTING, LIKELY)
    kinds = (ast.Constant, ast.UnaryOp, ast.Attribute, ast.Call)
    if starts and isinstance(node, kinds) and set(names_in(node)).isdisjoint(code.variables):
        for start in ("_np.inf", "-_np.inf", "0"):
            yield start, slip, LIKELY


def _names(code: Listing, node: ast.expr, error: str, data: Collection[str]) -> Iterator[Change]:
    if not isinstance(node, ast.Name):
        return
    others, counters = [name for name in code.variables if name != node.id], code.counters(node)
    if node.id in data:
        for name in others:
            yield name, Slip.GLOBAL, TELLING
        for name in code.parameters:
            for part in (f"len({name})", f"len({name}[0])", f"_np.sum({name})"):
                yield part, Slip.GLOBAL, LIKELY
    elif node.id in code.outside and error == "NameError":
        functions = [*_BUILT_IN, *code.outside]
        for name in others + get_close_matches(node.id, functions):
            yield name, Slip.UNDEFINED, TELLING
        yield "_np" if node.id in ("math", "numpy") else f"_np.{node.id}", Slip.UNDEFINED, TELLING
    elif node.id in code.variables:
        if getattr(code.parent[node], "func", None) is node and hasattr(builtins, node.id):
            yield f"_builtins.{node.id}", Slip.SHADOW, TELLING
        stored = {n.id for n in code.names if n.lineno <= node.lineno} | {*code.parameters}
        for name in (name for name in others if name in stored):
            likely = not code.reads[name] or {name, node.id} <= {*counters}
            yield name, Slip.VARIABLE, LIKELY if likely else POSSIBLE
        for name in counters:
            if name != node.id:
                yield f"{node.id}[{name}]", Slip.INDEX, POSSIBLE
        if node.id in counters:
            for name in code.parameters:
                yield f"{name}[{node.id}]", Slip.INDEX, POSSIBLE
        if node.id in code.changed or isinstance(code.parent[node], ast.Assign):
            parent = code.parent[node]
            if called_name(parent) == "append" or isinstance(parent, ast.ListComp | ast.DictComp):
                yield f"_copy({node.id})", Slip.ONE_LIST, TELLING
            elif isinstance(parent, ast.Assign | ast.List):
                yield f"_copy({node.id})", Slip.NO_COPY, TELLING


def _targets(code: Listing, node: ast.expr) -> Iterator[Change]:
    if isinstance(node, ast.Name) and isinstance(code.parent[node], ast.Assign | ast.AugAssign):
        for name in code.variables:
            yield name, Slip.VARIABLE, POSSIBLE if code.reads[node.id] else LIKELY


def _indices(code: Listing, node: ast.expr, error: str) -> Iterator[Change]:
    c = code.code
    match node:
        case ast.Tuple(items):
            for i in range(len(items) - 1):
                swapped = [*items[:i], items[i + 1], items[i], *items[i + 2 :]]
                yield ", ".join(map(c, swapped)), Slip.SWAPPED, LIKELY
        case ast.Attribute(owner, "T"):
            yield c(owner), Slip.AXIS, LIKELY
        case ast.Subscript(owner, ast.Slice(None, None, None)):
            yield f"_copy({c(owner)})", Slip.NO_COPY, TELLING
        case ast.Subscript(owner, ast.Slice()):
            yield c(owner), Slip.EXTRA, LIKELY
        case ast.Subscript(owner, index):
            targets = getattr(code.parent[node], "targets", [])
            if any(getattr(target, "id", "") in code.changed for target in targets):
                yield f"_copy({c(node)})", Slip.NO_COPY, TELLING
            yield c(owner), Slip.INDEX, POSSIBLE
            if isinstance(index, ast.Name):
                yield index.id, Slip.INDEX, POSSIBLE
            if isinstance(owner, ast.Subscript):
                yield f"{c(owner.value)}[{c(index)}][{c(owner.slice)}]", Slip.SWAPPED, LIKELY
            if error == "KeyError":
                yield f"{c(owner)}.get({c(index)}, 0)", Slip.MISSING_KEY, TELLING


def _by_place(code: Listing, node: Any) -> Iterator[Change]:
    """Change a value in the ways that suit what it is used for."""
    parent, text = code.parent[node], code.code(node)
    if isinstance(node, ast.Constant | ast.Slice | ast.Tuple | ast.Starred | ast.Lambda):
        return
    position = isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node
    position |= called_name(parent) in ("range", "arange") and node in parent.args
    if getattr(parent, "test", None) is node or node in getattr(parent, "ifs", []):
        yield f"not {text}", Slip.CONDITION, LIKELY
        yield "True", Slip.CONDITION, POSSIBLE
        if isinstance(node, (ast.Name, ast.Subscript, ast.Call)):  # 0 counts as false
            for test in (">= 0", "is not None"):
                yield f"{text} {test}", Slip.CONDITION, LIKELY
    elif getattr(parent, "iter", None) is node:
        for loop in ("range(len({}))", "range({})", "enumerate({})", "{}.items()", "{}.values()"):
            yield loop.format(text), Slip.LOOP, LIKELY
        for loop in ("set({})", "sorted({})", "list({})[::-1]", "{}[1:]", "{}[:-1]", "{}.split()"):
            yield loop.format(text), Slip.LOOP, POSSIBLE
    elif position or called_name(node) == "len" or isinstance(parent, ast.Return | ast.Compare):
        for step in "+-":
            yield f"{text} {step} 1", Slip.OFF_BY_ONE, LIKELY if position else POSSIBLE
    if is_whole(code, node):
        for name in code.parameters:
            if not code.reads[name]:
                yield f"{name}[{text}]", Slip.INDEX, LIKELY
