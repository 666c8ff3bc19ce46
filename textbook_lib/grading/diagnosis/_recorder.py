"""Recording what each line of a student's function does to its variables."""

import ast
import dis
import inspect
import linecache
import numbers
import reprlib
import textwrap
from collections import deque
from collections.abc import Mapping, MappingView
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from ..cases import is_sparse, show

_MOST_ROWS = 600
_DEEPEST = 4  # calls within calls
_MOST_ITEMS = 12
_LONGEST = 200  # characters of a value, or of a line of code


@dataclass(frozen=True)
class Row:
    """One statement as it ran, `depth` calls inside the answer."""

    number: int
    code: str
    depth: int
    effects: list[str]


class _Glimpse(reprlib.Repr):
    """Writes a value briefly. It runs none of the student's code, and uses up no iterator."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxstring = 3, 60
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = _MOST_ITEMS
        self.maxdict = _MOST_ITEMS

    def repr1(self, x: Any, level: int) -> str:
        match x:
            case np.generic() if x.dtype.kind in "biufU":
                return self.repr1(x.item(), level)
            case float():
                return show(x)
            case int() if x.bit_length() > 1000:
                return "<an enormous integer>"
            case np.ndarray():
                corner = x[(slice(_MOST_ITEMS + 1),) * x.ndim].tolist()
                return f"array({self.repr1(corner, level)})"
            case _ if is_sparse(x):
                return show(x)
            case dict():
                return self.repr_dict(dict(islice(dict.items(x), _MOST_ITEMS + 1)), level)
            case deque() | MappingView():
                return self.repr1(list(islice(x, _MOST_ITEMS + 1)), level)  # type: ignore[arg-type]
            case _ if type(x) in (list, tuple, set, frozenset, str, int):
                return super().repr1(x, level)
            case None | range() | slice() | numbers.Number():
                return str(x)
        return "<a function>" if callable(x) else f"<a {type(x).__name__} object>"

    def repr(self, x: Any) -> str:
        text = _shortened(super().repr(x))
        return f"{text}, shape {x.shape}" if isinstance(x, np.ndarray) and x.ndim > 1 else text


_glimpse = _Glimpse().repr


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]} ..."


def globals_read(code: CodeType) -> set[str]:
    """Return the global names that a function reads, also in the functions inside it."""
    inner = (globals_read(each) for each in code.co_consts if isinstance(each, CodeType))
    own = {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}
    return own.union(*inner)


@dataclass(frozen=True)
class _Statement:
    """A simple statement, or the head of a compound one."""

    first: int
    code: str
    node: ast.stmt | None = None

    @property
    def body(self) -> range:
        """The lines of the block under it."""
        block = getattr(self.node, "body", None)
        return range(block[0].lineno, block[-1].end_lineno + 1) if block else range(0)

    @property
    def assigns(self) -> set[str]:
        target = [*getattr(self.node, "targets", []), getattr(self.node, "target", None)]
        names: set[str] = set()
        while target:
            match part := target.pop():
                case ast.Name():
                    names.add(part.id)
                case ast.Subscript() | ast.Starred():
                    target.append(part.value)
                case ast.Tuple() | ast.List():
                    target += part.elts
        return names


def _statements(code: CodeType) -> dict[int, _Statement]:
    """Return the statement to which each line of a function belongs, as far as that is known."""
    try:
        lines, start = inspect.getsourcelines(code)
        lines = textwrap.dedent("\n".join(line.rstrip("\n") for line in lines)).split("\n")
        tree = ast.increment_lineno(ast.parse("\n".join(lines)), start - 1)
    except (OSError, SyntaxError, ValueError):
        return {}
    found = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt):
            block = getattr(node, "body", None)
            last = max(block[0].lineno - 1, node.lineno) if block else node.end_lineno or 0
            own = lines[node.lineno - start : last - start + 1]
            text = "\n".join(_shortened(s) for s in own if s.strip()[:1] not in ("", "#"))
            statement = _Statement(node.lineno, "\n".join(text.split("\n")[:8]), node)
            found.update(dict.fromkeys(range(node.lineno, last + 1), statement))
    return found


class Recorder:
    """Give `enter` to `sys.settrace`. It follows the functions that have one of these globals."""

    def __init__(self, *namespaces: dict[str, Any]) -> None:
        self._namespaces = namespaces
        self._statements: dict[CodeType, dict[int, _Statement]] = {}
        self.rows: list[Row] = []
        self.depth = 0

    @property
    def full(self) -> bool:
        return len(self.rows) >= _MOST_ROWS

    def enter(self, frame: FrameType, *_: Any) -> Any:
        code = frame.f_code
        if self.full or not any(frame.f_globals is each for each in self._namespaces):
            return None
        if self.depth >= _DEEPEST or (self.depth and code.co_name.startswith("<")):
            return None  # a comprehension or a lambda belongs to its line
        if code not in self._statements:
            self._statements[code] = _statements(code)
        return _Call(self, frame, self._statements[code])


class _Call:
    """Follows one call. A statement's effects are known when the next one starts."""

    _row: Row

    def __init__(
        self, recorder: Recorder, frame: FrameType, statements: Mapping[int, _Statement]
    ) -> None:
        self._recorder, self._statements, self._depth = recorder, statements, recorder.depth
        recorder.depth += 1
        self._outer = sorted(
            name
            for name in globals_read(frame.f_code) & frame.f_globals.keys()
            if not callable(value := frame.f_globals[name]) and not isinstance(value, ModuleType)
        )
        self._before: dict[str, str] = {}
        self._failed = False
        self._begin(self._at(frame, frame.f_lineno))
        self._row.effects.extend(self._changes(frame, set()))
        self._statement = _Statement(0, "")

    def __call__(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._recorder.full:
            frame.f_trace_lines = False
        elif event == "exception" and not issubclass(argument[0], StopIteration):
            self._failed = True
        elif event == "line":
            statement = self._at(frame, frame.f_lineno)
            if statement.first != self._statement.first:
                self._finish(frame, frame.f_lineno)
                self._begin(statement)
        elif event == "return":
            failed = self._failed
            self._finish(frame, 0)
            if not failed:
                said = isinstance(self._statement.node, ast.Return) or argument is not None
                ends = "the function ends with no return, which gives None"
                self._row.effects.append(f"returns {_glimpse(argument)}" if said else ends)
            self._recorder.depth = self._depth
        return self

    def _at(self, frame: FrameType, number: int) -> _Statement:
        if number in self._statements:
            return self._statements[number]
        line = linecache.getline(frame.f_code.co_filename, number).rstrip()
        return _Statement(number, _shortened(line))

    def _begin(self, statement: _Statement) -> None:
        self._statement, self._row = (
            statement,
            Row(statement.first, statement.code, self._depth, []),
        )
        self._recorder.rows.append(self._row)

    def _finish(self, frame: FrameType, next_line: int) -> None:
        statement, effects = self._statement, self._row.effects
        enters, assigned = next_line in statement.body, statement.assigns
        if self._failed:
            effects.append("an error is raised here")
            assigned = set()
        elif isinstance(statement.node, ast.If | ast.While):
            effects.append(f"the condition is {enters}")
        elif isinstance(statement.node, ast.For) and not enters:
            effects.append("no more items, so the loop ends")
            assigned = set()
        effects += self._changes(frame, assigned)
        self._failed = False

    def _changes(self, frame: FrameType, assigned: set[str]) -> list[str]:
        values = {name: each for name, each in frame.f_locals.items() if name.isidentifier()}
        values |= {name: frame.f_globals.get(name) for name in self._outer}
        before, self._before = self._before, {}
        for name, value in values.items():
            with suppress(Exception):  # what cannot be shown must not disturb the function
                self._before[name] = _glimpse(value)
        return [
            f"{name} = {text}" + "  (from outside the function)" * (name in self._outer)
            for name, text in self._before.items()
            if name in assigned or before.get(name) != text
        ]
