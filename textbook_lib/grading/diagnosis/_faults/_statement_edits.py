"""Small edits of whole statements: where they stand, and what they store or return."""

import ast
import textwrap
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any

from ._listing import (
    GIVE_NONE,
    IN_PLACE,
    LIKELY,
    LOOPS,
    POSSIBLE,
    REMOTE,
    TELLING,
    Edit,
    Listing,
    called_name,
    changed_by,
    is_idle,
    names_in,
    root,
)
from ._slips import Slip

SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Mod: "%", ast.Pow: "**", ast.MatMult: "@", ast.BitXor: "^", ast.BitAnd: "&"},
    **{ast.BitOr: "|", ast.LShift: "<<", ast.RShift: ">>"},
}
_MAKERS = {"zeros", "ones", "zeros_like", "full", "Counter", "defaultdict", "set", "dict", "list"}
_COMPOUND = (ast.For, ast.While, ast.If)


def statement_edits(code: Listing, error: str) -> Iterator[Edit]:
    """`error` is the name of what the function raises, which calls for edits of its own."""
    for node in code.nodes[1:]:
        if isinstance(node, ast.stmt) and not _is_elif(code, node) and not is_idle(node):
            yield from _moves_out(code, node)
            yield from _moves_in(code, node)
            yield from _reorderings(code, node)
            yield from _stores(code, node, error)
            yield from _exchanges(code, node)
        if isinstance(node, ast.stmt):
            yield from _flow(code, node)
        if isinstance(node, ast.If):
            yield from _omissions(code, node)
        if isinstance(node, ast.For):
            yield from _loop_faults(code, node)
        if isinstance(node, LOOPS):
            yield from _side_effects(code, node)
    yield from _endings(code)
    if error in ("UnboundLocalError", "NameError"):
        yield from _starting_values(code)


def _is_elif(code: Listing, node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and code.text.startswith("elif", code.span(node)[0])


def is_start(node: ast.AST) -> bool:
    """Say whether a statement gives a variable a starting value, such as 0 or an empty list."""
    if not isinstance(node, ast.Assign) or isinstance(node.targets[0], ast.Subscript):
        return False
    value = node.value.left if isinstance(node.value, ast.BinOp) else node.value
    fixed = set(names_in(node.value)) <= {"np", "math", "float"}
    return fixed or isinstance(value, ast.List) or called_name(value) in _MAKERS


def _moves_out(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    block, line = code.block(node), code.line(node)
    gap, text = code.lifted(node)
    holders = [n for n in code.around(node) if isinstance(n, _COMPOUND) and not _is_elif(code, n)]
    for depth, holder in enumerate(holders):
        loop = isinstance(holder, LOOPS)
        if isinstance(node, ast.Return):
            always = loop and code.parent[node] is holder and node in holder.body
            always &= not any(isinstance(n, ast.Continue) for n in ast.walk(holder))
            slip, rank = (Slip.RETURN_IN_LOOP, TELLING) if loop else (Slip.BRANCH, LIKELY)
            yield Edit(slip, rank, line, (gap, code.after(holder, text)), always)
        elif is_start(node) and loop:
            yield Edit(Slip.RESET, TELLING, line, (gap, code.before(holder, text)))
        elif depth < 2 and not isinstance(node, ast.Break | ast.Continue):
            rest, all_text = code.lifted(node, block[-1])
            slip = Slip.TOO_DEEP if loop else Slip.BRANCH
            rank = TELLING if loop and node is block[-1] and not depth else LIKELY
            yield Edit(slip, rank, line, (rest, code.after(holder, all_text)))
            if node is not block[-1]:
                yield Edit(slip, LIKELY, line, (gap, code.after(holder, text)))
            if node is block[0] or isinstance(node, ast.Assign):
                yield Edit(slip, LIKELY, line, (gap, code.before(holder, text)))


def _moves_in(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    block, line = code.block(node), code.line(node)
    place = block.index(node)
    _gap, text = code.lifted(node)
    above: Any = block[place - 1] if place else None
    while isinstance(above, _COMPOUND) and not isinstance(node, ast.Return):
        slip, rank = (
            (Slip.TOO_SHALLOW, TELLING) if isinstance(above, LOOPS) else (Slip.BRANCH, LIKELY)
        )
        rank = POSSIBLE if any(isinstance(n, ast.Return) for n in ast.walk(node)) else rank
        above = (above.orelse or above.body)[-1]
        for last in block[place : place + 3]:
            if not isinstance(last, ast.Return) and not _is_elif(code, above):
                gaps, texts = code.lifted(node, last)
                yield Edit(slip, rank, line, (code.after(above, texts), gaps))
    if isinstance(node, ast.Assign):
        stored = set(names_in(node.targets[0]))
        for loop in (n for later in block[place + 1 :] for n in ast.walk(later)):
            if isinstance(loop, LOOPS) and stored & set(names_in(loop)):
                changed = stored & {changed_by(n) for n in ast.walk(loop)}
                afresh = is_start(node) or changed
                slip, rank = (Slip.NOT_RESET, TELLING) if afresh else (Slip.TOO_SHALLOW, LIKELY)
                yield Edit(slip, rank, line, (code.before(loop.body[0], text),))


def _reorderings(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    block, line = code.block(node), code.line(node)
    gap, text = code.lifted(node)
    for distance, later in enumerate(block[block.index(node) + 1 :][:3]):
        if set(names_in(node)) & set(names_in(later)) and not isinstance(later, ast.Return):
            rank = POSSIBLE if distance else LIKELY
            yield Edit(Slip.ORDER, rank, line, (gap, code.after(later, text)))
    jump = isinstance(node, ast.Break | ast.Continue)
    yield Edit(Slip.FLOW if jump else Slip.EXTRA, LIKELY if jump else POSSIBLE, line, (gap,))


def _flow(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    start, line, looping = code.span(node)[0], code.line(node), bool(code.loops_around(node))
    match node:
        case ast.Break():
            yield code.replace(node, "continue", Slip.FLOW, LIKELY)
        case ast.Continue() | ast.Pass() if looping:
            yield code.replace(node, "break", Slip.FLOW, LIKELY)
            yield code.replace(node, "continue", Slip.FLOW, LIKELY)
        case ast.Return() if looping:
            yield code.replace(node, "continue", Slip.RETURN_IN_LOOP, LIKELY)
        case ast.If() if _is_elif(code, node):
            yield Edit(Slip.FLOW, LIKELY, line, ((start, start + 2, ""),))
        case ast.If():
            block = code.block(node)
            above = block[block.index(node) - 1]
            if node is not block[0] and isinstance(above, ast.If):
                yield Edit(Slip.FLOW, LIKELY, line, ((start, start, "el"),))
            if not node.orelse:
                yield Edit(Slip.FLOW, POSSIBLE, line, ((start, start + 2, "while"),))
    if isinstance(node, ast.If) and looping:
        yield Edit(Slip.FLOW, POSSIBLE, line, (code.after(node.body[-1], f"break #{line}\n"),))
    if isinstance(node, ast.While):
        for name in dict.fromkeys(n for n in names_in(node.test) if n in code.variables):
            step = code.after(node.body[-1], f"{name} += 1 #{line}\n")
            if not _is_elif(code, node.body[-1]):
                yield Edit(Slip.FLOW, LIKELY, line, (step,))


def _omissions(code: Listing, node: ast.If) -> Iterator[Edit]:
    """Supply the update, the safe start or the `else` that an `if` may lack."""
    line, block = code.line(node), code.block(node)
    for test in (n for n in ast.walk(node.test) if isinstance(n, ast.Compare)):
        for best, new in permutations([test.left, test.comparators[0]]):
            stores = [n for n in code.names if isinstance(n.ctx, ast.Store) and n.id == root(best)]
            if isinstance(best, ast.Name) and len(stores) == 1 and code.loops_around(node):
                update = code.before(node.body[0], f"{best.id} = {code.code(new)} #{line}\n")
                yield Edit(Slip.NOT_UPDATED, LIKELY, line, (update,))
            elif any(code.parent[name] in node.body for name in stores):
                for start in filter(is_start, (code.parent[name] for name in stores)):
                    for value in ("_np.inf", "-_np.inf"):
                        yield code.replace(start.value, value, Slip.HEAD_START, TELLING)
    if not node.orelse and node is not block[-1]:
        below = block[block.index(node) + 1]
        start, end = code.rows(below)
        branch = f"{' ' * node.col_offset}else: #0\n{textwrap.indent(code.text[start:end], '    ')}"
        yield Edit(Slip.NO_ELSE, LIKELY, code.line(below), ((start, end, branch),))


def _loop_faults(code: Listing, loop: ast.For) -> Iterator[Edit]:
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    if root(loop.iter) and root(loop.iter) in map(changed_by, inside):
        copy = f"list({code.code(loop.iter)})"
        yield code.replace(loop.iter, copy, Slip.LOOP_CHANGES, TELLING, evident=True)
    for target in (node for node in ast.walk(loop.target) if isinstance(node, ast.Name)):
        uses = [node for node in inside if isinstance(node, ast.Name) and node.id == target.id]
        outer = [*code.counters(loop), *code.parameters]
        outer += [n.id for n in code.names if is_start(code.parent[n]) and n.lineno < loop.lineno]
        if target.id in outer:  # any one use may have meant the outer variable
            for kept in (None, *uses):
                names = [(*code.span(n), "_inner") for n in (target, *uses) if n is not kept]
                yield Edit(Slip.SHADOW, TELLING, code.line(loop), tuple(names))
        for use in uses if target is loop.target else []:
            if not isinstance(use.ctx, ast.Load):
                items, line = code.code(loop.iter), code.line(use)
                header = code.span(target)[0], code.span(loop.iter)[1]
                numbered = (*header, f"_at, {target.id} in enumerate({items})")
                stored = code.after(code.statement(use), f"{items}[_at] = {target.id} #{line}\n")
                yield Edit(Slip.LOOP_VARIABLE, TELLING, line, (numbered, stored))


def _side_effects(code: Listing, loop: ast.For | ast.While) -> Iterator[Edit]:
    """Allow for what a loop's changes to a list do to its total, and to its positions."""
    inside: list[Any] = [node for statement in loop.body for node in ast.walk(statement)]
    stored = {changed_by(node) for node in inside if isinstance(node, ast.Subscript)} - {""}
    for node in inside:
        name, line = called_name(node), code.line(node) if hasattr(node, "lineno") else 0
        if name in ("sum", "max", "min", "mean") and stored & set(names_in(node)):
            once = code.before(loop, f"_once = {code.code(node)} #{line}\n")
            yield Edit(Slip.MOVING_TOTAL, TELLING, line, (once, (*code.span(node), "_once")))
        removed = node.args if name == "pop" else []
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Del):
            removed = [node.slice]
        for place in map(code.code, removed):
            indexed = (n for n in inside if isinstance(n, ast.Subscript))
            partners = {root(n) for n in indexed if code.code(n.slice) == place}
            for partner in sorted(partners - {changed_by(node), ""}):
                too = code.after(loop.body[-1], f"del {partner}[{place}] #{line}\n")
                yield Edit(Slip.OUT_OF_STEP, TELLING, line, (too,))


def _exchanges(code: Listing, node: ast.stmt) -> Iterator[Edit]:
    """Let two variables change places in a formula."""
    value = getattr(node, "value", None)
    names = [n for n in ast.walk(value) if isinstance(n, ast.Name)] if value else []
    counters = code.counters(node)
    own = sorted({n.id for n in names if n.id in code.variables and n.id not in code.changed})
    for one, other in combinations(own, 2) if len(own) > 2 else ():
        if (one in counters) == (other in counters):
            new = {one: other, other: one}
            splices = tuple((*code.span(n), new[n.id]) for n in names if n.id in new)
            yield Edit(Slip.SWAPPED, POSSIBLE, code.line(node), splices)


def _stores(code: Listing, node: ast.stmt, error: str) -> Iterator[Edit]:
    def becomes(new: str, slip: Slip, rank: int, evident: bool = False) -> Edit:
        return code.replace(node, new, slip, rank, evident)

    match node:
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            left, right = code.code(target), code.code(value)
            if (code.loops_around(node) and not is_start(node)) or isinstance(
                target, ast.Subscript
            ):
                for symbol in "+*-" if isinstance(target, ast.Name) else "+*":
                    rank = LIKELY if symbol == "-" else TELLING
                    yield becomes(f"{left} = {left} {symbol} {right}", Slip.OVERWRITES, rank)
                yield becomes(f"{left}.append({right})", Slip.OVERWRITES, LIKELY)
            elif code.loops_around(node):
                yield becomes(f"{left} = {left} + {right}", Slip.OVERWRITES, LIKELY)
            if isinstance(target, ast.Subscript) and code.loops_around(node):
                so_far = f"{code.code(target.value)}.get({code.code(target.slice)}, 0)"
                yield becomes(f"{left} = {so_far} + {right}", Slip.OVERWRITES, LIKELY)
        case ast.AugAssign(target, operator, value):
            left, right, symbol = code.code(target), code.code(value), SYMBOLS[type(operator)]
            yield becomes(f"{left} = {right}", Slip.BUILDS_UP, LIKELY)
            yield becomes(f"{left} = {left} {symbol} {right}", Slip.IN_PLACE, TELLING)
            for other in "+-*/".replace(symbol, ""):
                slip = Slip.SIGN if {symbol, other} == {"+", "-"} else Slip.OPERATOR
                yield becomes(f"{left} {other}= {right}", slip, LIKELY)
            if symbol == "+":
                yield becomes(f"{left} += type({left})([{right}])", Slip.NESTING, LIKELY)
            if error == "KeyError" and isinstance(target, ast.Subscript):
                so_far = f"{code.code(target.value)}.get({code.code(target.slice)}, 0)"
                yield becomes(f"{left} = {so_far} {symbol} {right}", Slip.MISSING_KEY, TELLING)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield becomes(f"{code.code(left)} = {code.code(right)}", Slip.DISCARDED, TELLING, True)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "sort"), [], keywords)):
            options = ", ".join([name, *map(ast.unparse, keywords)])
            yield becomes(f"{name} = sorted({options})", Slip.IN_PLACE, TELLING)
        case ast.Expr(value) if called_name(value) not in {*IN_PLACE, "print"}:
            parts = [n for n in ast.walk(value) if isinstance(n, ast.Name | ast.Subscript)]
            for part in [n for n in parts if root(n) in code.variables][:3]:
                yield becomes(f"{code.code(part)} = {code.code(value)}", Slip.DISCARDED, TELLING)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return):
        match node.value:
            case ast.Call(ast.Attribute(owner, method)) if (
                method in GIVE_NONE and root(owner) not in code.outside
            ):
                kept = f"{code.code(node.value)} or {code.code(owner)}"
                yield code.replace(node.value, kept, Slip.GIVES_NONE, TELLING, evident=True)


def _endings(code: Listing) -> Iterator[Edit]:
    """Give a result where the function ends with none."""
    last = code.function.body[-1]
    lengths = [f"len({name})" for name in code.parameters]
    results = [*code.variables, *lengths, "0", "True", "False", "[]"]
    for node in code.nodes:
        match node:
            case ast.Expr(value) if not is_idle(node) and node is code.block(node)[-1]:
                printed = getattr(value, "args", []) if called_name(value) == "print" else []
                result = ", ".join(map(code.code, printed or [value]))
                yield code.replace(node, f"return {result}", Slip.NO_RETURN, TELLING)
            case ast.Return(None | ast.Constant(None)):
                for result in results:
                    yield code.replace(node, f"return {result}", Slip.CONSTANT, POSSIBLE)
            case ast.Return(ast.Name() as value):
                for result in results[len(code.variables) :]:
                    yield code.replace(value, result, Slip.UNSURE, REMOTE)
    if not isinstance(last, ast.Return):
        line = code.line(next((n for n in code.function.body[::-1] if not is_idle(n)), last))
        for result in results:
            ending = code.after(last, f"return {result} #{line}\n")
            yield Edit(Slip.NO_RETURN, LIKELY, line, (ending,))


def _starting_values(code: Listing) -> Iterator[Edit]:
    for name in code.changed:
        if name not in code.parameters:
            line = min(code.line(node) for node in code.names if node.id == name)
            for value in ("0", "1", "[]", "{}"):
                start = code.before(code.function.body[0], f"{name} = {value} #{line}\n")
                yield Edit(Slip.NO_START, LIKELY, line, (start,))
