"""What is left of a suite in an exam's notebook: inputs, and the form of the results."""

from dataclasses import replace
from typing import Any

from ..cases import (
    Case,
    Comparison,
    Group,
    Question,
    Reading,
    Suite,
    Written,
    call_on_cases,
    concrete,
    decode,
    form_of,
)


def sealed(suite: Suite, reference: dict[str, Any]) -> Suite:
    """Build each question afresh from what may be known, so that nothing else comes along."""
    return replace(
        suite,
        questions=[_sealed(question, reference) for question in suite.questions],
        written=[Written(each.name, each.points, each.prompt) for each in suite.written],
    )


def _sealed(question: Question, reference: dict[str, Any]) -> Question:
    return Question(
        name=question.name,
        parameters=question.parameters,
        starter=question.starter,
        reading=Reading(),
        comparison=Comparison(),
        off_limits=[],
        groups=[Group("", question.points)],  # their titles name the cases to beware of
        cases=[Case(0, case.arguments, None) for case in question.cases],
        mistakes=[],
        kind=question.kind,
        options=question.options,
        sealed=True,
        form=_form(question, reference) if question.kind == "function" else {},
    )


def _form(question: Question, reference: dict[str, Any]) -> dict[str, Any]:
    results = [case.expected for case in question.cases]
    if question.test:
        solved, _ = call_on_cases(reference[question.name], reference, question.calls, seeded=True)
        results = [outcome.value for outcome in solved]
    arguments = [decode(case.arguments) for case in question.cases]
    unique = results == concrete(results) and not (question.test or question.comparison.any_order)
    return form_of(list(zip(arguments, results, strict=True)), unique=unique)
