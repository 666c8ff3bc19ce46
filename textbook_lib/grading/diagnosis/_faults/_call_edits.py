"""Small edits of a call: of the function, its arguments and its options."""

import ast
from collections.abc import Iterator

from ._listing import LIKELY, POSSIBLE, TELLING, Change, Listing, called_name, root
from ._slips import Slip
from ._statement_edits import SYMBOLS

_FAMILIES = [
    *["min max", "argmin argmax", "max argmax", "min argmin", "minimum maximum", "max maximum"],
    *["sum mean", "sum prod", "sum len", "sum max", "sum cumsum", "any all", "floor ceil"],
    *["log log2", "log log10", "log log1p", "log exp", "zeros ones", "zeros_like ones_like"],
    *["empty zeros", "append extend", "keys values", "keys items", "values items", "pop remove"],
    *["lower upper", "list set", "list tuple", "sorted list", "sort argsort", "count index"],
    *["int round", "dot outer", "add update", "append add", "sorted reversed"],
]
REDUCTIONS = {"sum", "mean", "max", "min", "prod", "argmax", "argmin", "any", "all", "cumsum"}
_LOSSY = dict.fromkeys(["round", "around"], Slip.PRECISION) | {"int": Slip.WHOLE, "abs": Slip.SIGN}
_LOSSY |= dict.fromkeys(["set", "unique"], Slip.REPEATS)
_KEEP_TYPE = {"zeros_like", "empty_like", "ones_like", "full_like", "full", "array", "copy"}


def call_changes(code: Listing, node: ast.expr) -> Iterator[Change]:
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
            rare = (name, family[1]) in (("sum", "max"), ("sum", "len"), ("sum", "cumsum"))
            yield call(*given, function=other), slip, POSSIBLE if rare else LIKELY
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
        case _ if name in REDUCTIONS and owner:
            for axis in ("axis=0", "axis=1"):
                yield call(*given, axis=axis), Slip.AXIS, LIKELY
                yield call(*given, axis=axis, keepdims="keepdims=True"), Slip.AXIS, LIKELY
        case _ if name in _KEEP_TYPE | {"asarray"}:
            yield f"{c(node)}.astype(float)", Slip.WHOLE, LIKELY
            yield f"_copy({c(node)})", Slip.NO_COPY, LIKELY
        case "max" | "min", [ast.Name(table)] if table in code.changed:
            yield call(table, key=f"key={table}.get"), Slip.MISSING, LIKELY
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
