"""What to run of a notebook, and at which points to call each answer."""

import builtins
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..cases import Suite, cell_digest
from ._cells import Cell
from ._provided import needed, provided_statements, unwrapped
from ._statements import LONGEST_CELL, MOST_STATEMENTS, Statement, like_ipython, statements, words

_MOST_CODE = 2_000_000  # characters in all code cells
_IN_JUPYTER = re.compile(r"In|Out|display|check|_{1,3}|_i{1,3}|_i?\d+|_[dio]h|__IPYTHON__")


@dataclass(frozen=True)
class Step:
    cell: int  # counted from 1 over all cells; 0 for code that the set provides
    statement: Statement
    own: bool = True  # and not the set's
    text: str = field(default="", compare=False)  # all of the cell, as it was typed


@dataclass(frozen=True)
class Program:
    """A notebook's code.

    Attributes:
        steps: What to run, in order.
        found: Every statement of the notebook, also those that do not run.
        definitions: For each question, the student's own steps that give its name a value.
        unparsable: Code with a syntax error.
        starters: The questions whose starter code is in the notebook.
        given: The names that the set's own code binds, and the keys of the statements that do.
        cut_short: Whether code beyond the limits on size was left out.
    """

    steps: list[Step]
    found: list[Step]
    definitions: dict[str, list[Step]]
    unparsable: list[Step]
    starters: set[str]
    given: dict[str, set[str]]
    cut_short: bool

    @cached_property
    def own(self) -> list[Statement]:
        return [step.statement for step in self.found if step.own]

    @cached_property
    def plain(self) -> bool:
        """Whether an answer does the same at the end of `steps` as at any point in Jupyter.

        That is so if the student has only bound names, each to one thing, and reads only those.
        """
        own = [each for each in self.own if not (each.checks and "\n" not in each.source)]
        binders = defaultdict(set, {name: set(keys) for name, keys in self.given.items()})
        for statement in own:
            for name in statement.defines:
                binders[name].add(statement.key)
        bound = {name for statement in own for name in statement.defines}
        used = {name for statement in own for name in statement.uses}
        run = {name for step in self.steps for name in step.statement.defines}
        return (
            all(statement.inert for statement in own)
            and all(len(binders[name]) == 1 for name in bound)
            and bound.isdisjoint(vars(builtins))
            and (used - run).isdisjoint(self.given.keys() | self.definitions.keys())
            and not any(map(_IN_JUPYTER.fullmatch, used - run))
            and not any(step.cell and not step.own for step in self.steps)
        )

    @property
    def needs_ipython(self) -> bool:
        """Whether a name may be missing in plain Python that Jupyter would have."""
        return any(
            each.opaque
            or "__future__" in each.imports
            or any(map(_IN_JUPYTER.fullmatch, each.uses))
            for each in self.own
        )

    def touches(self, name: str) -> bool:
        """Say whether the student wrote anything that could define this answer."""
        return any(
            name in each.defines or ((each.opaque or each.problem) and name in each.uses)
            for each in self.own
        )

    def behind(self, name: str) -> list[Statement]:
        """Return the student's statements on which an answer depends, its own among them."""
        # A magic may bind any name that stands in it.
        widened = {replace(s, defines=s.defines | s.uses) if s.opaque else s: s for s in self.own}
        return [widened[each] for each in needed(list(widened), [name])]

    def checkpoints(self, name: str) -> set[int]:
        """Return after how many steps `check` could be called on an answer.

        That is where the notebook calls it, under a definition that no other replaces before such
        a call, and at the end.
        """
        points, under = {len(self.steps)}, set[int]()
        ends = {step.cell: i for i, step in enumerate(self.steps, 1)}
        for i, step in enumerate(self.steps):
            code = step.statement
            if step.own and name in code.defines and code.source.startswith(("def ", "@")):
                under = set()
            if step.own and (name in code.defines or (code.opaque and name in code.uses)):
                under |= {i + 1, ends[step.cell]}
            if "check" in code.uses and (name in code.uses or "summary" in code.source):
                points |= under | ({i} if code.checks else {i, i + 1})
                under = set()
        return points | under


def _found(
    cells: Sequence[Cell], suite: Suite, translate: Callable[[str], str] | None, strict: bool
) -> tuple[list[Step], list[Step], bool]:
    """Return the notebook's statements, the cells left to IPython, and whether it was cut short."""
    given = [*suite.provided, *suite.worked, *(each.starter for each in suite.questions)]
    keys = {statement.key for statement in provided_statements(given)}
    found: list[Step] = []
    foreign: list[Step] = []
    size = 0
    for number, cell in enumerate(cells, 1):
        if cell.kind != "code":
            continue
        source, released = cell.source, cell_digest(cell.source) in suite.released
        parts = provided_statements([source]) if released and not translate else statements(source)
        if len(source) <= LONGEST_CELL and any(part.problem for part in parts):
            if translate:
                parts = statements(translate(source if strict else unwrapped(source)))
            elif like_ipython(source):
                parts = [Statement(source, uses=words(source), opaque=True)]
                foreign.append(Step(number, parts[0]))
        for part in parts:
            own = part.key not in keys and not (released and part.checks)
            part = replace(part, uses=words(part.source)) if part.problem else part
            found.append(Step(number, part, own, source))
        size += min(len(source), LONGEST_CELL)
        if len(found) > MOST_STATEMENTS or size > _MOST_CODE:
            return found[:MOST_STATEMENTS], foreign, True
    return found, foreign, False


def plan(
    cells: Sequence[Cell],
    suite: Suite,
    translate: Callable[[str], str] | None = None,
    *,
    strict: bool = False,
) -> Program:
    """Work out a notebook's program.

    The set's own code runs only if the student's needs it, so a demonstration costs no time. What
    it provides comes from the suite, so a student who deleted the imports loses nothing.

    Args:
        translate: Turns a cell into Python, as IPython does. Without it the program is for plain
            Python, and leaves out the self-check.
        strict: Do as Jupyter does: a syntax error stops its whole cell, and starter code runs.
    """
    found, foreign, cut_short = _found(cells, suite, translate, strict)
    starter_of = {statements(each.starter)[0].key: each.name for each in suite.questions}
    provided = provided_statements(suite.provided)
    unparsable = [step for step in found if step.statement.problem]
    skipped = {step.cell for step in (unparsable if strict else foreign)}
    sound = [s for s in found if s.cell not in skipped and not s.statement.problem]
    if strict:
        present = {step.statement.key for step in sound}
        provided = [each for each in provided if each.key not in present]
    else:
        moved = {each.key for each in provided} | starter_of.keys()
        sound = [step for step in sound if step.statement.key not in moved]
    if not translate:
        sound = [step for step in sound if not step.statement.checks]

    steps = [Step(0, statement, own=False) for statement in provided] + sound
    wanted = {name for step in steps if step.own for name in step.statement.uses}
    wanted |= {"check"} if translate else set()
    useful = set(needed([step.statement for step in steps if not step.own], wanted))
    given = defaultdict(set)
    for step in [*steps, *found]:
        if not step.own and step.statement.key not in starter_of:
            for name in step.statement.defines:
                given[name].add(step.statement.key)
    return Program(
        steps=[s for s in steps if s.own or s.statement in useful or _shows_points(s.statement)],
        found=found,
        definitions={
            each.name: [s for s in sound if s.own and each.name in s.statement.defines]
            for each in suite.questions
        },
        unparsable=unparsable,
        starters={starter_of[s.statement.key] for s in found if s.statement.key in starter_of},
        given=dict(given),
        cut_short=cut_short,
    )


def _shows_points(statement: Statement) -> bool:
    return statement.checks and statement.source.startswith(("check(", "check.summary("))


def belongs_to(cells: Sequence[Cell], suite: Suite) -> bool:
    """Say whether a notebook defines any of this set's answers, if only as their starters.

    For a set that has only written questions, one of their headings will do.
    """
    if not suite.questions:
        marks = [text for each in suite.written for text in (f"({each.name})", each.prompt) if text]
        return any(text in cell.source for cell in cells for text in marks)
    names = "|".join(question.name for question in suite.questions)
    pattern = re.compile(rf"^[ \t>]*(def +({names})\b|({names}) *=)", re.MULTILINE)
    return any(cell.kind == "code" and pattern.search(cell.source) for cell in cells)
