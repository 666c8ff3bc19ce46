"""Assessing what is not compared case by case: a variable, a tested function, an exam's answer."""

import hashlib
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from ..cases import (
    NOT_ATTEMPTED,
    NOT_RUN,
    WRONG_FORM,
    Diagnosis,
    Outcome,
    Question,
    QuestionResult,
    Tester,
    Words,
    decode,
    encode,
    misfit,
    show,
    show_call,
)
from ._symptoms import ENDINGS, changes_input, symptom


def read_value(question: Question, value: Any) -> Any:
    """Return the number, option or sorted options that a student means, or None if unclear."""
    if question.kind == "choices":
        listed = isinstance(value, list | set | frozenset)
        chosen = [_option(question, each) for each in (value if listed else [value])]
        if isinstance(value, str) and None in chosen:
            chosen = [_option(question, each) for each in value.split(",")]
        return None if None in chosen else sorted(set(map(str, chosen)))
    while isinstance(value, list) and len(value) == 1:
        [value] = value
    if question.kind == "choice":
        return _option(question, value)
    if isinstance(value, str) and len(text := value.replace("−", "-").strip()) < 40:
        with suppress(ValueError, ArithmeticError):
            number = text.removesuffix("%")
            value = float(Fraction(number) if "/" in number else number)
            value /= 100 if number != text else 1
    return value if type(value) in (int, float) and not math.isnan(value) else None


def _option(question: Question, value: Any) -> str | None:
    def bare(text: Any) -> str:
        return str(text).strip().strip("()").casefold()

    return next((each for each in question.options if bare(each) == bare(value)), None)


def assess_variable(question: Question, outcome: Outcome) -> QuestionResult:
    value, [case] = read_value(question, outcome.value), question.cases
    accepts, evidence = question.comparison.accepts, {"Yours": show(outcome.value, 10)}
    if outcome.error or value is None:
        why = Diagnosis(WRONG_FORM, _how_to_answer(question), evidence=evidence)
        return QuestionResult.nothing_earned(question, why)
    if question.sealed or accepts(case.expected, value):
        return QuestionResult.of(question, (), None)
    for mistake in question.mistakes:
        if any(wrong and accepts(wrong.value, value) for [wrong] in mistake.variants):
            why = Diagnosis(mistake.title, mistake.hint, True, mistake.reading, evidence)
            break
    else:
        words = "Wrong choice", "Ask of each option what would follow if it were true."
        if question.kind == "number":
            within = question.comparison.absolute
            words = "Wrong number", f"It must be within {within:g} of the exact value."
        why = Diagnosis(*words, reading=question.reading, evidence=evidence)
    return QuestionResult.nothing_earned(question, why)


def _how_to_answer(question: Question) -> str:
    options = ", ".join(f'`"{each}"`' for each in question.options)
    return {
        "number": "Give one number, such as `0.25` or `1 / 4`. Python needs a point, not a comma.",
        "choice": f"Give one of these, in quotes: {options}.",
        "choices": f"Give a list of all that apply, each in quotes, from these: {options}.",
    }[question.kind]


def signature(outcome: Outcome) -> Outcome:
    """Reduce an outcome, which may be thousands of draws, to what tells it from another."""
    digest = hashlib.sha256(ascii(encode(outcome.value, 6)).encode()).hexdigest()[:8]
    return Outcome(digest, outcome.error)


def assess_by_test(
    question: Question, outcomes: Sequence[Outcome], tester: Tester
) -> QuestionResult:
    returned = [i for i, each in enumerate(outcomes) if not each.error]
    trials = [[question.cases[i].arguments, encode(outcomes[i].value)] for i in returned]
    problems = dict(zip(returned, tester(question.test, trials) if trials else [], strict=True))
    title = "Fails the test"
    text = "Any right method passes this question's test. Yours has the problem below."
    signatures = list(map(signature, outcomes))
    for mistake in question.mistakes:
        if signatures in mistake.variants and any(problems.values()):
            return _result(question, outcomes, problems.get, (mistake.title, mistake.hint), True)
    return _result(question, outcomes, problems.get, (title, text))


def assess_form(question: Question, outcomes: Sequence[Outcome]) -> QuestionResult:
    """Say only whether an answer runs, and whether its results have the right form."""
    always_none = all(each.value is None for each in outcomes) and question.form["kinds"] != [
        "None"
    ]

    def problem(i: int) -> str:
        if always_none:
            return "The function returns nothing. Give the result back with return."
        arguments = decode(question.cases[i].arguments)
        return misfit(question.form, arguments, outcomes[i].value, "The result")

    return _result(question, outcomes, problem, (WRONG_FORM, "Reread what you are to return."))


def _result(
    question: Question,
    outcomes: Sequence[Outcome],
    problem_of: Callable[[int], str | None],
    words: Words,
    known: bool = False,
) -> QuestionResult:
    """Score the outcomes. `words` are for one that returns something with a problem."""
    problems = {i: problem_of(i) for i, each in enumerate(outcomes) if not each.error}
    failed = [i for i, each in enumerate(outcomes) if each.error or each.changed or problems[i]]
    lost = {question.cases[i].group for i in failed}
    if lost.isdisjoint(range(len(question.groups))):
        return QuestionResult.of(question, (), None)

    def size(i: int) -> tuple[bool, bool, int]:
        beside_the_point = known and not problems.get(i)
        return outcomes[i].error == NOT_RUN, beside_the_point, len(str(question.cases[i].arguments))

    outcome, case = outcomes[i := min(failed, key=size)], question.cases[i]
    evidence = {"Call": show_call(question.name, case.arguments)}
    if outcome.error:
        words, evidence["Your line"] = symptom(None, outcome, True), outcome.line
        if outcome.error not in ENDINGS:
            evidence["Error"] = f"{outcome.error}: {outcome.message}".removesuffix(": ")
    elif problem := problems[i]:
        evidence |= {"Yours": show(outcome.value), "Problem": problem}
    else:
        words = changes_input(question, outcome)
    evidence = {label: text for label, text in evidence.items() if text}
    why = Diagnosis(*words, known, question.reading, evidence)
    return QuestionResult.of(
        question, lost, Diagnosis(*words) if words[0] == NOT_ATTEMPTED else why
    )
