"""From the cells of a solution notebook to those that students receive."""

import ast
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...course import CourseError
from ..notebook import HEADING, PLACEHOLDER, Cell, Statement, provided_statements, statements
from ._attaching import cut_down_to

_MARKER = re.compile(
    r"(\s*)(?:#+|<!--)\s*(BEGIN|END)[ _]+(SOLUTION|STARTER)\s*(?:-->)?\s*", re.IGNORECASE
)
_LIKE_A_MARKER = re.compile(r"(BEGIN|END|START)[ _]*(SOLUTION|STARTER)")


@dataclass
class Blanked:
    """A set without its answers.

    Attributes:
        cells: The student's notebook.
        starters: The starter code of each question.
        provided: The code cells that use no answer.
        worked: The code cells that use one, as they stand in the solution.
        prompts: For each written question, the cell before its answer.
        model_answers: For each written question, the solution's text.
        answer_cells: The positions in the solution notebook of the cells with solution code.
    """

    cells: list[Cell] = field(default_factory=list)
    starters: dict[str, str] = field(default_factory=dict)
    provided: list[str] = field(default_factory=list)
    worked: list[str] = field(default_factory=list)
    prompts: dict[str, str] = field(default_factory=dict)
    model_answers: dict[str, str] = field(default_factory=dict)
    answer_cells: list[int] = field(default_factory=list)


def blank(solution: Sequence[Cell], names: Sequence[str], variables: Mapping[str, str]) -> Blanked:
    """Remove the answers, add the checks, and guard each cell that uses an answer.

    `variables` has the line that students get for each of the `names` that is not a function.
    """
    result = Blanked()
    depends = {name: {name} for name in names}  # the answers that each global name is made from
    for i, cell in enumerate(solution):
        try:
            source, removed = _remove_solutions(cell, variables)
            if cell.kind != "code":
                if heading := HEADING.search(source):
                    result.prompts[heading[1]] = result.cells[-1].source.strip() if i else ""
                    result.model_answers[heading[1]] = _marked(removed, "this written answer")
                result.cells.append(cut_down_to(cell, source))
            elif removed is not None:
                result.answer_cells.append(i)
                _add_answer(result, source, names, variables)
            else:
                _add_given(result, source, names, depends)
        except ValueError as error:
            raise CourseError(f"cell {i + 1}: {error}") from None
    return result


def _marked(removed: str | None, what: str) -> str:
    if removed is None:
        raise ValueError(
            f"{what} has no BEGIN SOLUTION and END SOLUTION, so students would get it, and a blank "
            "notebook would earn its points. Put the markers around it."
        )
    return removed.strip()


def _remove_solutions(cell: Cell, variables: Mapping[str, str]) -> tuple[str, str | None]:
    """Return the student's version of a cell, and what was removed, if it has markers."""
    kept: list[str] = []
    removed: list[str] = []
    inside, marked, has_starter = "", False, False
    for line in cell.source.split("\n"):
        if marker := _MARKER.fullmatch(line):
            indent, begins, block = marker[1], marker[2].upper() == "BEGIN", marker[3].upper()
            if inside != ("" if begins else block):
                raise ValueError(f"'{line.strip()}' has no partner. Pair each BEGIN with an END.")
            inside = block if begins else ""
            has_starter = has_starter or block == "STARTER"
            if begins and block == "SOLUTION":
                marked, first = True, len(removed)
                if cell.kind != "code":
                    kept.append(PLACEHOLDER)
                elif indent and not has_starter:
                    kept.append(f"{indent}raise NotImplementedError  # replace with your answer")
            elif block == "SOLUTION" and cell.kind == "code":
                parts = statements("\n".join(removed[first:]))
                defined = {name for part in parts for name in part.defines}
                kept += [line for name, line in variables.items() if name in defined]
        elif _LIKE_A_MARKER.search(line):
            raise ValueError(
                f"'{line.strip()}' is not quite a marker. Put it on a line of its own."
            )
        elif inside == "SOLUTION":
            removed.append(line)
        else:
            kept.append(re.sub(r"# ?", "", line, count=1).rstrip() if inside else line)
    if inside:
        raise ValueError(f"BEGIN {inside} has no partner. Add END {inside} in the same cell.")
    return "\n".join(kept).strip("\n"), "\n".join(removed) if marked else None


def answer_cells(solution: Sequence[Cell]) -> list[int]:
    """Return the positions of the cells with solution code."""
    return blank(solution, [], {}).answer_cells


def without_markers(source: str) -> str:
    """Return a solution cell's code, without its markers and its starter code."""
    kept, in_starter = [], False
    for line in source.split("\n"):
        if marker := _MARKER.fullmatch(line):
            in_starter = (marker[2].upper(), marker[3].upper()) == ("BEGIN", "STARTER")
        elif not in_starter:
            kept.append(line)
    return "\n".join(kept).strip()


def _add_answer(
    result: Blanked, source: str, names: Sequence[str], variables: Mapping[str, str]
) -> None:
    if source.strip():
        result.cells.append(Cell("code", source))
    for statement in provided_statements([source]):
        if statement.problem:
            raise ValueError(f"without its solution it does not parse. {statement.problem}")
        if asked := statement.defines & set(names):
            name = min(asked)
            if name in variables and statement.source != f"{name} = ...":
                _marked(None, name)
            result.starters[name] = statement.source
            call = f'check("{name}")' if name in variables else f"check({name})"
            result.cells.append(Cell("code", call))
        else:
            result.provided.append(statement.source)


def _inputs(statement: Statement) -> set[str]:
    """Return the names whose earlier values it reads. A loop may first set those that it uses."""
    [node] = ast.parse(statement.source).body
    if not isinstance(node, ast.For):
        return set(statement.uses)
    start = f"{ast.unparse(node.target)} = {ast.unparse(node.iter)}"
    inputs: set[str] = set()
    assigned: set[str] = set()
    for part in statements("\n".join([start, *map(ast.unparse, node.body + node.orelse)])):
        inputs |= _inputs(part) - assigned
        assigned |= part.defines
    return inputs


def _add_given(
    result: Blanked, source: str, names: Sequence[str], depends: dict[str, set[str]]
) -> None:
    parts = provided_statements([source])
    defined: set[str] = set()
    answers: set[str] = set()
    for part in parts:
        if part.problem:
            raise ValueError(part.problem)
        for name in part.defines & set(names):
            _marked(None, name)
        answers.update(*(depends.get(name, ()) for name in _inputs(part) - defined))
        defined |= part.defines
    depends.update(dict.fromkeys(defined, answers))
    if not answers:
        result.provided.append(source)
        result.cells.append(Cell("code", source))
        return
    if source.lstrip().startswith("%%"):
        raise ValueError("it uses an answer, so it will be indented. Remove its cell magic.")
    result.worked.append(source)
    listed = ", ".join(f'"{name}"' for name in names if name in answers)
    result.cells.append(
        Cell("code", f"if check.ready({listed}):\n{textwrap.indent(source, '    ')}")
    )
