"""Edits that add a missing step. They outnumber all others, so they are listed only if needed."""

import ast
from collections.abc import Iterator

from ._listing import POSSIBLE, REMOTE, Change, Edit, Listing, called_name
from ._slips import Slip
from ._statement_edits import SYMBOLS, is_start

_STEPS = ["_np.log({})", "_np.exp({})", "abs({})", "1 - {}", "{} ** 2", "_np.sqrt({})"]
_STEPS += ["_np.sum({})"]
_SCALINGS = ["-{}", "{} / 2", "2 * {}"]
_LAST_STEPS = ["{0} / _np.sum({0}, -1, keepdims=True)", "_np.maximum({}, 0)"]
_NO_VALUES = (ast.Constant, ast.Slice, ast.Tuple, ast.Starred, ast.Lambda)


def places(code: Listing) -> list[ast.expr]:
    """Return the values that may lack a step: those that are kept, and the parts of formulas."""
    return [
        node
        for node in code.expressions
        if not isinstance(node, _NO_VALUES)
        and not isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del))
        and (is_whole(code, node) or isinstance(code.parent[node], ast.BinOp))
    ]


def is_whole(code: Listing, node: ast.expr) -> bool:
    """Say whether a value is stored or returned as it is."""
    parent = code.parent[node]
    if isinstance(parent, (ast.Assign, ast.AugAssign, ast.Return)):
        return not is_start(parent)
    if isinstance(parent, ast.Tuple):
        return isinstance(code.parent[parent], ast.Return)
    appended = called_name(parent) == "append" and node in parent.args
    return appended or getattr(parent, "elt", None) is node


def step_edits(code: Listing, node: ast.expr, *, numeric: bool) -> Iterator[Edit]:
    changes = [*_reshapings(code, node), *(_arithmetic(code, node) if numeric else ())]
    return (code.replace(node, *change) for change in changes)


def _reshapings(code: Listing, node: ast.expr) -> Iterator[Change]:
    if is_whole(code, node):
        text = code.code(node)
        yield f"len({text})", Slip.MISSING, POSSIBLE
        yield f"list({text})", Slip.CONTAINER, POSSIBLE
        yield f"sorted({text})", Slip.MISSING, REMOTE
        yield f"{text}.lower()", Slip.MISSING, REMOTE
        yield f"{text}[::-1]", Slip.SWAPPED, REMOTE


def _arithmetic(code: Listing, node: ast.expr) -> Iterator[Change]:
    text, parent, whole = code.code(node), code.parent[node], is_whole(code, node)
    symbols = "+-*/"
    if not whole and (
        node is parent.right or is_whole(code, parent) or isinstance(code.parent[parent], ast.BinOp)
    ):  # scaling a factor scales the product, and adding to a term adds to the sum
        symbols = {"*": "+-", "/": "+-", "+": "*/", "-": "*/"}.get(
            SYMBOLS[type(parent.op)], symbols
        )
    for step in _STEPS + (_SCALINGS if "*" in symbols else []):
        slip = Slip.SIGN if step == "-{}" else Slip.MISSING
        yield step.format(text), slip, POSSIBLE if whole else REMOTE
    for shaped in ("{}.T", "{}[:, None]"):
        yield shaped.format(text), Slip.AXIS, POSSIBLE
    for name in code.variables:
        if name in code.parameters or not code.reads[name]:
            for symbol in symbols:
                rank = REMOTE if code.reads[name] else POSSIBLE
                yield f"{text} {symbol} {name}", Slip.MISSING, rank
    if whole:
        lengths = [f"{{}} {symbol} len({name})" for name in code.parameters for symbol in "/*"]
        yield f"{text} / (1 - {text})", Slip.MISSING, POSSIBLE
        for step in lengths + _LAST_STEPS:
            yield step.format(text), Slip.MISSING, REMOTE
