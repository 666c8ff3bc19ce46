"""What to run of a notebook, and which definition of each answer counts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..cases import Suite
from ._cells import Cell
from ._statements import MOST_STATEMENTS, Statement, statements

_MOST_CODE = 2_000_000  # characters in all code cells


@dataclass(frozen=True)
class Step:
    cell: int  # counted from 1 over all cells; 0 for code that the set provides
    statement: Statement


@dataclass(frozen=True)
class Program:
    """A notebook's code.

    Attributes:
        steps: The provided statements that are needed, and then all of the student's own.
        definitions: For each question, the steps that define it and differ from the starter.
        unparsable: Code with a syntax error.
        starters: The questions whose starter code is in the notebook.
        cut_short: Whether code beyond the limits on size was left out.
    """

    steps: list[Step]
    definitions: dict[str, list[Step]]
    unparsable: list[Step]
    starters: set[str]
    cut_short: bool

    def disturbed(self, name: str) -> bool:
        """Say whether code after an answer gives a new value to it, or to a name that it uses."""
        # `folds = folds(7, 3)` defines the name, but is no new answer.
        own = [s for s in self.definitions[name] if s.statement.declares] or self.definitions[name]
        end = self.steps.index(own[-1]) + 1
        used = needed([step.statement for step in self.steps[:end]], [name])
        names = {name}.union(*(statement.uses for statement in used))
        return any(step.statement.defines & names for step in self.steps[end:])


def needed(provided: Sequence[Statement], names: Iterable[str]) -> list[Statement]:
    """Return those of the provided statements that make the values of `names`, in order."""
    makers = defaultdict(list)
    for i, statement in enumerate(provided):
        for name in statement.defines | statement.alters:
            makers[name].append(i)
    wanted, chosen = list(names), set()
    while wanted:
        for i in makers.pop(wanted.pop(), []):
            if i not in chosen:
                chosen.add(i)
                wanted += provided[i].uses
    return [provided[i] for i in sorted(chosen)]


def provided_statements(cells: Iterable[str]) -> list[Statement]:
    return [statement for cell in cells for statement in statements(cell)]


def _steps(cells: Sequence[Cell]) -> tuple[list[Step], bool]:
    steps: list[Step] = []
    size = count = 0
    for number, cell in enumerate(cells, 1):
        if cell.kind == "code":
            found = statements(cell.source)
            steps += [Step(number, each) for each in found if not each.checks]
            count += len(found)
            size += min(len(cell.source), _MOST_CODE // 10)
            if count > MOST_STATEMENTS or size > _MOST_CODE:
                return steps[:MOST_STATEMENTS], True
    return steps, False


def plan(cells: Sequence[Cell], suite: Suite) -> Program:
    """Work out a notebook's program.

    Provided code comes from the suite and runs only if something needs it. So a demonstration
    costs no time, and a student who deleted the imports loses nothing.
    """
    provided = provided_statements(suite.provided)
    starter_of = {statements(each.starter)[0].key: each.name for each in suite.questions}
    given = {statement.key for statement in provided} | starter_of.keys()
    steps, cut_short = _steps(cells)
    own = [s for s in steps if not s.statement.problem and s.statement.key not in given]

    worked = {statement.key for statement in provided_statements(suite.worked)}
    shown = [step.statement for step in own if step.statement.key in worked]
    used = {name for s in own if s.statement.key not in worked for name in s.statement.uses}
    idle = set(shown) - set(needed(shown, used))
    own = [step for step in own if step.statement not in idle]

    names = {name for step in own for name in step.statement.uses}
    return Program(
        steps=[Step(0, statement) for statement in needed(provided, names)] + own,
        definitions={
            each.name: [step for step in own if each.name in step.statement.defines]
            for each in suite.questions
        },
        unparsable=[step for step in steps if step.statement.problem],
        starters={starter_of[s.statement.key] for s in steps if s.statement.key in starter_of},
        cut_short=cut_short,
    )


def belongs_to(cells: Sequence[Cell], suite: Suite) -> bool:
    """Say whether a notebook defines any of this set's functions, if only as their starters."""
    names = "|".join(question.name for question in suite.questions)
    pattern = re.compile(rf"^[ \t]*(def +({names})\b|({names}) *=)", re.MULTILINE)
    return any(cell.kind == "code" and pattern.search(cell.source) for cell in cells)
