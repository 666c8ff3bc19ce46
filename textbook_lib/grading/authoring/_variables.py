"""Number and choice questions, whose answer is the value of a variable."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...course import CourseError
from ..cases import Case, Outcome, Question, plain, show
from ..diagnosis import read_value
from ._rubric import VariableRubric


def blank_line(rubric: VariableRubric) -> str:
    """Return the line that students get in place of the solution."""
    options = ", ".join(f'"{each}"' for each in rubric.options)
    wanted = {
        "number": f"a number, within {rubric.comparison.absolute:g} of the exact value",
        "choice": f"one of {options}",
        "choices": f"a list of all that apply, from {options}",
    }
    return f"{rubric.name} = ...  # replace the dots with {wanted[rubric.kind]}"


def with_values(outline: Question, rubric: VariableRubric, solved: Mapping[str, Any]) -> Question:
    """Fill in the solution's value and the mistakes', which must be far enough apart."""

    def read(value: Any, whose: str) -> Any:
        if (meant := read_value(outline, plain(value))) is None:
            wanted = blank_line(rubric).partition("with ")[2]
            raise CourseError(f"{rubric.name}: {whose} is {show(plain(value))}. Give {wanted}.")
        return meant

    right = read(solved.get(rubric.name), "the solution")
    if rubric.kind == "number" and right and outline.comparison.accepts(right, 0):
        raise CourseError(f"{rubric.name}: 0 would pass for {show(right)}. Make `within` smaller.")
    apart = replace(outline.comparison, absolute=2 * outline.comparison.absolute)
    seen, mistakes = [("the solution", right)], []
    for mistake, known in zip(outline.mistakes, rubric.mistakes, strict=True):
        whose = f"the mistake {mistake.title!r}"
        values = [read(wrong(), whose) for wrong in known.variants]
        for other, theirs in seen:
            if any(apart.accepts(theirs, each) for each in values):
                raise CourseError(
                    f"{rubric.name}: one answer could be both {whose} and {other}. Change the "
                    "question, or for a number make `within` smaller."
                )
        seen += [(whose, each) for each in values]
        mistakes.append(replace(mistake, variants=[[Outcome(each)] for each in values]))
    return replace(outline, cases=[Case(0, [], right)], mistakes=mistakes)


def refuse_other_value(question: Question, solved: Mapping[str, Any]) -> None:
    """Raise unless the solution, run afresh in these globals, has its value again."""
    again = read_value(question, plain(solved[question.name]))
    if not question.comparison.accepts(question.cases[0].expected, again):
        raise CourseError(f"{question.name} has another value in each run. Give its code a seed.")
