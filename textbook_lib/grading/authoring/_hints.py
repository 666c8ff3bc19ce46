"""A question's hints, with the values of its worked case computed and held to the solution."""

from collections.abc import Callable
from typing import Any

from ...course import CourseError
from ..cases import (
    EXAMPLE,
    Hints,
    call_on_cases,
    decode,
    encode,
    objections,
    plain,
    show,
    show_call,
    with_definitions,
)
from ._rubric import QuestionRubric

_SECONDS = 20


def hints_of(
    rubric: QuestionRubric, reference: dict[str, Any], code_of: Callable[[str], str], test: str = ""
) -> Hints:
    if rubric.worked_case is None:
        return Hints(rubric.idea, rubric.plan)
    try:
        arguments = with_definitions(encode(list(rubric.worked_case.arguments)), code_of)
        steps = [
            (" ".join(label.split()), plain(value))  # at once, since a later step may change it
            for label, value in rubric.worked_case.steps(*decode(arguments, for_call=True))
        ]
        _, last = steps[-1]
    except Exception as error:
        raise CourseError(
            f"{rubric.name}: the worked case fails with {type(error).__name__}: {error}. It must "
            'take the arguments of @question.worked, and `yield "A label", value` for each step.'
        ) from None

    call, solution = show_call(rubric.name, arguments), rubric.acceptable or reference[rubric.name]
    # By way of the stored digits, so that every processor rounds a value alike.
    worked = [[label, show(decode(encode(value, 12)))] for label, value in steps]
    hints = Hints(rubric.idea, rubric.plan, call, worked)
    if test:
        if problem := objections(test, [[arguments, encode(last)]])[0]:
            raise CourseError(f"{call}: the worked case's last value fails the test. {problem}")
        return hints
    cases = [(EXAMPLE, arguments)]
    [right], _ = call_on_cases(solution, reference, cases, seconds=_SECONDS, patterns=True)
    if right.error or not rubric.comparison.accepts(right.value, last):
        raise CourseError(
            f"{call}: the worked case ends with {show(last)}, but the solution gives "
            f"{right.error or show(right.value)}. Its last value must be the right result."
        )
    return hints
