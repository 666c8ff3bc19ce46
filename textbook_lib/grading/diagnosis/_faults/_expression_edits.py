"""Small edits within a line: of an operator, a name, a constant, an index or a call."""

import ast
import builtins
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any

from ._listing import LIKELY, POSSIBLE, REMOTE, TELLING, Edit, Listing, called_name, root
from ._slips import Slip
from ._statement_edits import SYMBOLS, is_start

_Change = tuple[str, Slip, int]  # the new code, what that says was wrong, and its rank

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
_FAMILIES = [
    *["min max", "argmin argmax", "max argmax", "min argmin", "minimum maximum", "max maximum"],
    *["sum mean", "sum prod", "sum len", "sum max", "sum cumsum", "any all", "floor ceil"],
    *["log log2", "log log10", "log log1p", "log exp", "zeros ones", "zeros_like ones_like"],
    *["empty zeros", "append extend", "keys values", "keys items", "values items", "pop remove"],
    *["lower upper", "list set", "list tuple", "sorted list", "sort argsort", "count index"],
    *["int round", "dot outer", "add update", "append add", "sorted reversed"],
]
_REDUCTIONS = {"sum", "mean", "max", "min", "prod", "argmax", "argmin", "any", "all", "cumsum"}
_LOSSY = dict.fromkeys(["round", "around"], Slip.PRECISION) | {"int": Slip.WHOLE, "abs": Slip.SIGN}
_LOSSY |= dict.fromkeys(["set", "unique"], Slip.REPEATS)
_BUILT_IN = ["len", "range", "sum", "list", "sorted", "enumerate", "True", "False", "None"]
_NARROW = {"float32", "float16", "single", "half", "f4", "f2"}
_KEEP_TYPE = {"zeros_like", "empty_like", "ones_like", "full_like", "full", "array", "copy"}
_STEPS = ["_np.log({})", "_np.exp({})", "abs({})", "-{}", "1 - {}", "{} ** 2", "_np.sqrt({})"]
_STEPS += ["_np.sum({})", "len({})", "{} / 2", "2 * {}", "_np.maximum({}, 0)", "{0} / (1 - {0})"]
METHODS = {
    name
    for kind in (list, dict, set, str)
    for name in dir(kind)
    if not name.startswith("_")
} | {*_REDUCTIONS, "tolist", "most_common", "flatten", "ravel", "transpose", "total"}  # fmt: skip


def expression_edits(code: Listing, error: str, data: Collection[str]) -> Iterator[Edit]:
    """`data` are the notebook's variables that the function reads."""
    skipped = {n for node in code.nodes if _is_beside_the_point(node) for n in ast.walk(node)}
    for node in code.nodes:
        if not isinstance(node, ast.expr) or code.parent[node] in skipped:
            continue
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
                *_calls(code, node),
                *_by_place(code, node),
            ]
        for change in changes:
            yield code.replace(node, *change)


def _is_beside_the_point(node: ast.AST) -> bool:
    return isinstance(node, (ast.JoinedStr, ast.Raise, ast.Assert)) or called_name(node) == "print"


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


def _arithmetic(code: Listing, node: ast.expr) -> Iterator[_Change]:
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
        pair = {symbol, other}
        slip = Slip.SIGN if pair == {"+", "-"} else Slip.OPERATOR
        yield f"{left} {other} {right}", Slip.WHOLE if symbol + other == "///" else slip, LIKELY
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
    if isinstance(node.right, ast.BinOp):
        a, inner, b = node.right.left, node.right.op, node.right.right
        yield f"({left} {symbol} {c(a)}) {SYMBOLS[type(inner)]} {c(b)}", Slip.BRACKETS, TELLING


def _tests(code: Listing, node: ast.expr) -> Iterator[_Change]:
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


def _constants(code: Listing, node: ast.expr) -> Iterator[_Change]:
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
                unread = not code.reads[name]
                yield name, slip if starts else Slip.CONSTANT, LIKELY if unread else REMOTE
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
    if starts and isinstance(node, ast.Constant | ast.UnaryOp | ast.Attribute | ast.Call):
        for start in ("_np.inf", "-_np.inf", "0"):
            yield start, slip, LIKELY


def _names(code: Listing, node: ast.expr, error: str, data: Collection[str]) -> Iterator[_Change]:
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


def _targets(code: Listing, node: ast.expr) -> Iterator[_Change]:
    if isinstance(node, ast.Name) and isinstance(code.parent[node], ast.Assign | ast.AugAssign):
        for name in code.variables:
            yield name, Slip.VARIABLE, POSSIBLE if code.reads[node.id] else LIKELY


def _indices(code: Listing, node: ast.expr, error: str) -> Iterator[_Change]:
    c = code.code
    match node:
        case ast.Tuple([a, b]):
            yield f"{c(b)}, {c(a)}", Slip.SWAPPED, LIKELY
        case ast.Attribute(owner, "T"):
            yield c(owner), Slip.AXIS, LIKELY
        case ast.Subscript(owner, ast.Slice(None, None, None)):
            yield f"_copy({c(owner)})", Slip.NO_COPY, TELLING
        case ast.Subscript(owner, ast.Slice()):
            yield c(owner), Slip.EXTRA, LIKELY
        case ast.Subscript(owner, index):
            yield c(owner), Slip.INDEX, POSSIBLE
            if isinstance(index, ast.Name):
                yield index.id, Slip.INDEX, POSSIBLE
            if isinstance(owner, ast.Subscript):
                yield f"{c(owner.value)}[{c(index)}][{c(owner.slice)}]", Slip.SWAPPED, LIKELY
            if error == "KeyError":
                yield f"{c(owner)}.get({c(index)}, 0)", Slip.MISSING_KEY, TELLING


def _calls(code: Listing, node: ast.expr) -> Iterator[_Change]:
    if not isinstance(node, ast.Call):
        return
    c, name = code.code, called_name(node)
    function, given = c(node.func), list(map(c, node.args))
    options = {each.arg: f"{each.arg}={c(each.value)}" for each in node.keywords if each.arg}
    owner = node.func.value if isinstance(node.func, ast.Attribute) else None
    method = owner is not None and root(owner) not in code.outside

    def call(*arguments: str, function: str = function, **changed: str) -> str:
        return f"{function}({', '.join(filter(None, [*arguments, *(options | changed).values()]))})"

    for family in (each.split() for each in _FAMILIES):
        if name in family:
            other = function.removesuffix(name) + family[family[0] == name]
            slip = Slip.NESTING if "extend" in family else Slip.FUNCTION
            yield call(*given, function=other), slip, LIKELY
    if subject := c(owner) if method else "".join(given[:1]):
        yield subject, _LOSSY.get(name, Slip.EXTRA), LIKELY if name in _LOSSY else POSSIBLE
        if name in ("copy", "list") and name not in code.variables:
            yield f"_copy({subject})", Slip.NO_COPY, TELLING
    for i in range(len(given) - 1):
        yield call(*given[:i], given[i + 1], given[i], *given[i + 2 :]), Slip.SWAPPED, LIKELY
    for option in filter(None, options):
        slip = Slip.AXIS if option in ("axis", "keepdims") else Slip.EXTRA
        yield call(*given, **{option: ""}), slip, LIKELY
    match name, node.args:
        case _ if name in _REDUCTIONS and owner:
            for axis in ("axis=0", "axis=1"):
                yield call(*given, axis=axis), Slip.AXIS, LIKELY
                yield call(*given, axis=axis, keepdims="keepdims=True"), Slip.AXIS, LIKELY
        case _ if name in _KEEP_TYPE | {"asarray"}:
            yield f"{c(node)}.astype(float)", Slip.WHOLE, LIKELY
            yield f"_copy({c(node)})", Slip.NO_COPY, LIKELY
        case "sorted" | "sort", _:
            yield call(*given, reverse="reverse=True"), Slip.SWAPPED, LIKELY
        case "len", [_]:
            yield f"len({given[0]}[0])", Slip.AXIS, LIKELY
            yield f"len(set({given[0]}))", Slip.MISSING, POSSIBLE
            yield f"_np.sum({given[0]})", Slip.FUNCTION, POSSIBLE
        case "range", [ast.Call(ast.Name("len"), [items])]:
            yield c(items), Slip.LOOP, LIKELY
            yield f"range(1, {given[0]})", Slip.OFF_BY_ONE, LIKELY
        case "range", [_]:
            yield f"range(len({given[0]}))", Slip.LOOP, LIKELY
            yield f"range(1, {given[0]})", Slip.OFF_BY_ONE, LIKELY
            yield f"range(1, {given[0]} + 1)", Slip.OFF_BY_ONE, LIKELY
        case "range", [_, _]:
            yield f"range({given[0]} - 1, {given[1]} - 1)", Slip.OFF_BY_ONE, LIKELY
        case _, [ast.BinOp(a, operator, b)]:
            yield f"{call(c(a))} {SYMBOLS[type(operator)]} {c(b)}", Slip.BRACKETS, LIKELY
            yield f"{c(a)} {SYMBOLS[type(operator)]} {call(c(b))}", Slip.BRACKETS, LIKELY
    if name == "argsort":
        yield f"{c(node)}[::-1]", Slip.SWAPPED, LIKELY


def _by_place(code: Listing, node: Any) -> Iterator[_Change]:
    """Add what may be missing from a value, given what it is used for."""
    parent, text = code.parent[node], code.code(node)
    if isinstance(node, ast.Constant | ast.Slice | ast.Tuple | ast.Starred | ast.Lambda):
        return
    position = isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node
    position |= called_name(parent) in ("range", "arange") and node in parent.args
    if getattr(parent, "test", None) is node or node in getattr(parent, "ifs", []):
        yield f"not {text}", Slip.CONDITION, LIKELY
        yield "True", Slip.CONDITION, POSSIBLE
    elif getattr(parent, "iter", None) is node:
        for loop in ("range(len({}))", "range({})", "enumerate({})", "{}.items()", "{}.values()"):
            yield loop.format(text), Slip.LOOP, LIKELY
        for loop in ("set({})", "sorted({})", "list({})[::-1]", "{}[1:]", "{}[:-1]", "{}.split()"):
            yield loop.format(text), Slip.LOOP, POSSIBLE
    elif position or called_name(node) == "len" or isinstance(parent, ast.Return | ast.Compare):
        for step in "+-":
            yield f"{text} {step} 1", Slip.OFF_BY_ONE, LIKELY if position else POSSIBLE
    whole = isinstance(parent, ast.Assign | ast.AugAssign | ast.Return) and not is_start(parent)
    whole |= called_name(parent) == "append" and node in parent.args
    whole |= getattr(parent, "elt", None) is node
    whole |= isinstance(parent, ast.Tuple) and isinstance(code.parent[parent], ast.Return)
    if whole or isinstance(parent, ast.BinOp):
        for step in _STEPS:
            slip = Slip.SIGN if step == "-{}" else Slip.MISSING
            yield step.format(text), slip, POSSIBLE if whole else REMOTE
        for shaped in ("{}.T", "{}[:, None]"):
            yield shaped.format(text), Slip.AXIS, POSSIBLE
        for name in code.variables:
            if name in code.parameters or not code.reads[name]:
                for symbol in "+-*/":
                    rank = REMOTE if code.reads[name] else POSSIBLE
                    yield f"{text} {symbol} {name}", Slip.MISSING, rank
    if whole:
        for name in code.parameters:
            yield f"{text} / len({name})", Slip.MISSING, REMOTE
            yield f"{text} * len({name})", Slip.MISSING, REMOTE
        for step in ("{0} / _np.sum({0}, -1, keepdims=True)", "sorted({})", "{}.lower()"):
            yield step.format(text), Slip.MISSING, REMOTE
        yield f"{text}[::-1]", Slip.SWAPPED, REMOTE
        yield f"list({text})", Slip.CONTAINER, POSSIBLE
