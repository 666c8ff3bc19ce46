"""Drawing a question's cases from a seed, and running the reference and the mistakes on them."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...course import CourseError
from ..cases import (
    EXAMPLE,
    PUBLIC_SEED,
    Case,
    Outcome,
    Question,
    call_on_cases,
    concrete,
    decode,
    encode,
    objections,
    plain,
    show,
    show_call,
    with_definitions,
)
from ..diagnosis import assess, signature
from ._examples import BY_CHANCE
from ._rubric import QuestionRubric

_DRAWS = 25  # for a release, so that its author hears soon of a weak rubric
_SECRET_DRAWS = 500  # so that no seed can stop the grading of a set that was released
_REPEATS = 3
_SECONDS = 20  # for the author's own code, whose first call may import a library
_Calls = list[tuple[int, list[Any]]]


def draw_question(
    outline: Question,
    rubric: QuestionRubric,
    reference: dict[str, Any],
    starter: dict[str, Any],
    examples: list[list[Any]],
    code_of: Callable[[str], str],
    seed: int,
) -> Question:
    """Fill in a question's cases and its mistakes' outcomes. The dicts are the two namespaces.

    `code_of` gives the code of a provided function. A draw is kept only if it tells right from
    wrong and each mistake from the others, so the same holds for every seed that a class may get.
    """
    for attempt in range(_DRAWS if seed == PUBLIC_SEED else _SECRET_DRAWS):
        rng = np.random.default_rng([zlib.crc32(rubric.name.encode()), attempt, seed])
        calls = [(EXAMPLE, arguments) for arguments in examples] + _draw_calls(rubric, rng)
        calls = [(group, with_definitions(arguments, code_of)) for group, arguments in calls]
        given = _run(starter[rubric.name], starter, calls, outline)
        if outline.test:
            question, weakness = _tested(outline, rubric, reference, calls)
        else:
            question = _with_outcomes(outline, rubric, reference, calls)
            weakness = _weakness(question)
        weakness = _starter_earns(question, given) or weakness
        if not weakness:
            return question
    raise CourseError(f"{rubric.name}: {weakness}")


def refuse_chance(question: Question, solution: dict[str, Any]) -> None:
    """Raise unless the solution, set up afresh in these globals, gives its results again."""
    for _ in range(_REPEATS):
        outcomes = _run(solution[question.name], solution, question.calls, question)
        for case, again in zip(question.cases, outcomes, strict=True):
            if again.error or not question.comparison.accepts(case.expected, again.value):
                shown = ", ".join(map(show, decode(case.arguments)))
                raise CourseError(
                    f"{question.name}({shown}): the solution gave {show(concrete(case.expected))} "
                    f"and then {again.error or show(again.value)}. {BY_CHANCE}"
                )


def _draw_calls(rubric: QuestionRubric, rng: np.random.Generator) -> _Calls:
    calls = []
    for number, group in enumerate(rubric.groups):
        for _ in range(group.count):
            try:
                arguments = group.draw(rng)
                if not isinstance(arguments, tuple):
                    raise TypeError("it must return a tuple of arguments, as in `return (counts,)`")
                calls.append((number, encode([_fresh(each, rng) for each in arguments])))
            except Exception as error:
                raise CourseError(
                    f"{rubric.name}: the group {group.title!r} fails with "
                    f"{type(error).__name__}: {error}"
                ) from None
    return calls


def _fresh(argument: Any, rng: np.random.Generator) -> Any:
    """Give a case that passes on `rng` a generator of its own, with a seed that can be shown."""
    return np.random.default_rng(int(rng.integers(10**9))) if argument is rng else argument


def _run(
    function: Callable[..., Any], namespace: dict[str, Any], calls: _Calls, question: Question
) -> list[Outcome]:
    tested = bool(question.test)
    outcomes, _ = call_on_cases(
        function, namespace, calls, seconds=_SECONDS, patterns=not tested, seeded=tested
    )
    if any(each.error == "KeyboardInterrupt" for each in outcomes):  # and no outcome of the code's
        raise KeyboardInterrupt
    return outcomes


def _tested(
    outline: Question, rubric: QuestionRubric, reference: dict[str, Any], calls: _Calls
) -> tuple[Question, str]:
    """Return a question that its author's test judges, and what that fails to tell apart."""
    solved = _run(reference[rubric.name], reference, calls, outline)
    trials = [
        [arguments, encode(each.value)] for (_, arguments), each in zip(calls, solved, strict=True)
    ]
    for trial, solution, refusal in zip(
        trials, solved, objections(outline.test, trials), strict=True
    ):
        refusal = refusal and f"the solution fails the question's test. {refusal}"
        if problem := _fault(solution, solution, outline) or refusal:
            raise CourseError(f"{show_call(rubric.name, trial[0])}: {problem}")

    wrong = [
        [_run(variant, reference, calls, outline) for variant in known.variants]
        for known in rubric.mistakes
    ]
    question = replace(
        outline,
        cases=[Case(group, arguments, None) for group, arguments in calls],
        mistakes=[
            replace(mistake, variants=[list(map(signature, outcomes)) for outcomes in variants])
            for mistake, variants in zip(outline.mistakes, wrong, strict=True)
        ],
    )
    if assess(question, [Outcome()] * len(calls)).points:
        return question, "the test passes a function that returns nothing. Assert more of it."
    for mistake, variants in zip(question.mistakes, wrong, strict=True):
        if any(assess(question, outcomes).passed for outcomes in variants):
            return question, (
                f"the mistake {mistake.title!r} passes the test. Add cases that expose it or, for "
                "a sampler, ask for more draws."
            )
    return question, ""


def _with_outcomes(
    outline: Question, rubric: QuestionRubric, reference: dict[str, Any], calls: _Calls
) -> Question:
    solved = _run(reference[rubric.name], reference, calls, outline)
    accepted = _run(rubric.acceptable, reference, calls, outline) if rubric.acceptable else solved
    cases = []
    for (group, arguments), solution, right in zip(calls, solved, accepted, strict=True):
        if problem := _fault(solution, right, outline):
            shown = ", ".join(map(show, decode(arguments)))
            raise CourseError(f"{rubric.name}({shown}): {problem}")
        cases.append(Case(group, arguments, right.value))

    def wrong_outcomes(variant: Callable[..., Any]) -> list[Outcome | None]:
        return [
            None
            if not each.error and outline.comparison.accepts(case.expected, each.value)
            else Outcome(each.value, each.error, "math domain" if each.out_of_domain else "")
            for case, each in zip(cases, _run(variant, reference, calls, outline), strict=True)
        ]

    return replace(
        outline,
        cases=cases,
        mistakes=[
            replace(mistake, variants=[wrong_outcomes(variant) for variant in known.variants])
            for mistake, known in zip(outline.mistakes, rubric.mistakes, strict=True)
        ],
    )


def _fault(solution: Outcome, accepted: Outcome, outline: Question) -> str:
    if solution.error or accepted.error:
        who, failed = ("solution", solution) if solution.error else ("accept function", accepted)
        return f"the {who} raises {failed.error}: {failed.message}"
    if solution.changed:
        return "the solution changes its input. Make it work on a copy."
    if "Opaque(" in repr(solution.value):
        return f"the solution returns {show(solution.value)}. Return plain data."
    if not outline.comparison.accepts(accepted.value, solution.value):
        return f"the accept function refuses the solution's own result, {show(solution.value)}."
    return ""


def as_answer(question: Question, variant: Sequence[Outcome | None]) -> list[Outcome]:
    """Return the outcomes of a student who makes exactly this variant of a mistake."""
    outcomes = [
        each or Outcome(case.expected) for case, each in zip(question.cases, variant, strict=True)
    ]
    return [replace(each, value=plain(concrete(each.value))) for each in outcomes]


def _starter_earns(question: Question, starter: list[Outcome]) -> str:
    for group in assess(question, starter).groups:
        if group.passed:
            return (
                f"the starter code passes the group {group.title!r}, so a blank question would "
                "earn points. Give that group cases that the starter gets wrong."
            )
    return ""


def _weakness(question: Question) -> str:
    """Say what a draw fails to tell apart, or return "" if nothing."""
    for number, each in enumerate(question.groups):
        results = [case.expected for case in question.cases if case.group == number]
        for constant in (plain(concrete(result)) for result in results):
            if all(question.comparison.accepts(result, constant) for result in results):
                return (
                    f"every case of the group {each.title!r} accepts {show(constant)}, so a "
                    "constant would earn points. Vary its cases."
                )
    for mistake in question.mistakes:
        for variant in mistake.variants:
            why = assess(question, as_answer(question, variant)).diagnosis
            if why is None:
                return f"the mistake {mistake.title!r} loses no points. Add cases that expose it."
            if why.title != mistake.title or not why.known:
                return (
                    f"the mistake {mistake.title!r} is diagnosed as {why.title!r} {why.evidence}. "
                    "It must give a result on some case, and differ from the other mistakes."
                )
    return ""
