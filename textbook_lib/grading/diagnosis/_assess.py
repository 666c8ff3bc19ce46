"""From an answer's outcomes to its points and one diagnosis. A wrong hint is worse than none."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ..cases import (
    EXAMPLE,
    EXPECTED,
    NOT_ATTEMPTED,
    NOT_RUN,
    Case,
    Diagnosis,
    GroupResult,
    Mistake,
    Outcome,
    Question,
    QuestionResult,
    Tester,
    Words,
    concrete,
    decode,
    encode,
    objections,
    show,
)
from ..notebook import statements
from ._other_kinds import assess_by_test, assess_form, assess_variable
from ._relations import relation
from ._symptoms import (
    ENDINGS,
    NEARLY_RIGHT,
    WRONG_RESULT,
    changes_input,
    has_nan,
    is_finite,
    overflows,
    symptom,
)

_ARITHMETIC = ("ZeroDivisionError", "OverflowError", "FloatingPointError")
_LEAST_EVIDENCE = 3  # wrong values in common with a mistake, when some cases must be set aside


def not_attempted(question: Question) -> QuestionResult:
    if question.kind != "function":
        step = "Replace the `...` with your answer"
    elif "NotImplementedError" in question.starter:
        step = "Replace `raise NotImplementedError` with your answer"
    else:
        step = "This is the code that you were given. Find what is wrong with it and mend it"
    text = f"{step}, run that cell, and check again."
    return QuestionResult.nothing_earned(question, Diagnosis(NOT_ATTEMPTED, text))


def assess(
    question: Question, outcomes: Sequence[Outcome], library: str = "", tester: Tester = objections
) -> QuestionResult:
    """Score an answer by its outcome on each case. `library` is an off-limits call that it made."""
    if library:
        text = (
            "Your function calls a ready-made version of what this question asks you to write, so "
            "it earns nothing. Work it out with plain Python or numpy, and remove the call."
        )
        called = Diagnosis("Calls the library", text, False, question.reading, {"Called": library})
        return QuestionResult.nothing_earned(question, called)
    if question.kind != "function":
        return assess_variable(question, *outcomes)
    if question.sealed:
        return assess_form(question, outcomes)
    if question.test:
        return assess_by_test(question, outcomes, tester)

    trial = Trial(question, outcomes)
    lost = {question.cases[i].group for i in trial.failed}
    groups = [GroupResult(g.title, g.points, i not in lost) for i, g in enumerate(question.groups)]
    passed = all(group.passed for group in groups)
    diagnosis = None if passed else trial.diagnosis()
    return QuestionResult(question.name, groups, diagnosis, wrong_results=trial.wrong_results())


def with_note_on_calls(
    result: QuestionResult,
    code: str,
    fails: Callable[[str], bool],
    otherwise: Callable[[QuestionResult], QuestionResult],
) -> QuestionResult:
    """Warn that a wrong result may come from another answer, which this one calls.

    Only if it cannot is the fault looked for in this one, by `otherwise`.
    """
    if result.passed:
        return result
    called = sorted({name for each in statements(code) for name in each.uses} - {result.name})
    notes = [
        f"This calls your {name}, which does not pass yet. Mend that first: the fault may be there."
        for name in called
        if fails(name)
    ]
    # One fault must not count as two likenesses between students.
    return (
        replace(result, notes=result.notes + notes, wrong_results="")
        if notes
        else otherwise(result)
    )


def _breakdown(case: Case, outcome: Outcome) -> str:
    """Name the way in which a call gave no usable value, or return "" if it gave one.

    The same slip gives NaN with numpy and an exception with plain Python, so those are one way.
    """
    if outcome.error:
        arithmetic = outcome.error in _ARITHMETIC or outcome.out_of_domain
        return "arithmetic" if arithmetic else outcome.error
    if is_finite(value := concrete(outcome.value)):
        return ""
    return "arithmetic" if has_nan(value) or overflows(concrete(case.expected), value) else ""


def in_order_of_showing(question: Question, cases: Iterable[int]) -> list[int]:
    """Put small cases first, but not those with an empty argument, in which little can be seen."""
    every = question.cases
    return sorted(cases, key=lambda i: (every[i].has_empty_argument, every[i].size))


class Trial:
    """One answer's outcomes, set against the right ones and the known mistakes'."""

    def __init__(self, question: Question, outcomes: Sequence[Outcome]) -> None:
        self.question, self.cases, self.outcomes = question, question.cases, outcomes
        self.right = [
            not outcome.error and question.comparison.accepts(case.expected, outcome.value)
            for case, outcome in zip(self.cases, outcomes, strict=True)
        ]
        self.failed = [i for i, each in enumerate(outcomes) if each.changed or not self.right[i]]

    def wrong_results(self) -> str:
        """Return a digest of the wrong values, unless they are one constant, as anyone's may be."""
        wrong = {
            i: repr(encode(self.outcomes[i].value, 6))
            for i in self.failed
            if not self.right[i] and not self.outcomes[i].error
        }
        varied = len(set(wrong.values())) > 1
        return hashlib.sha256(ascii(wrong).encode()).hexdigest()[:16] if varied else ""

    def diagnosis(self) -> Diagnosis:
        ran = [i for i in self.failed if self.outcomes[i].error != NOT_RUN] or self.failed
        ran = in_order_of_showing(self.question, ran)
        wrong = [i for i in ran if not self.right[i]]
        if not wrong:
            return self._general(changes_input(self.question, self.outcomes[ran[0]]), ran[0])

        broken = self._breakdowns
        wrong_values = [i for i in wrong if not broken[i]]
        if mistake := self.known_mistake():
            evidence = self.evidence((wrong_values or wrong)[0])
            return Diagnosis(mistake.title, mistake.hint, True, mistake.reading, evidence)

        if words := self._relation([i for i, breakdown in enumerate(broken) if not breakdown]):
            return self._general(words, wrong_values[0])

        # The smallest case with something particular to say, or else the smallest of all.
        returns = any(outcome.value is not None for outcome in self.outcomes)
        wrong = [i for i in wrong if not self.cases[i].has_empty_argument] or wrong
        symptoms = [(symptom(self.cases[i].expected, self.outcomes[i], returns), i) for i in wrong]
        words, i = min(symptoms, key=lambda each: each[0][0] == WRONG_RESULT)
        if words[0] == WRONG_RESULT and self._nearly_right():
            words = NEARLY_RIGHT
        elif words[0] == WRONG_RESULT and (kind := self.only_one_kind()):
            words = WRONG_RESULT, f"{kind} This is the smallest."
        elif words[0] != NOT_ATTEMPTED:
            words = words[0], f"{words[1]} {self.only_one_kind()}".strip()
        return self._general(words, i)

    def only_one_kind(self) -> str:
        """Return a sentence if all the cases that fail have something in common, or else ""."""
        lost = {self.cases[i].group for i in self.failed} - {EXAMPLE}
        if len(self.failed) < len(self.cases) and all(
            self.cases[i].has_empty_argument for i in self.failed
        ):
            return "Only cases with an empty argument fail."
        if len(lost) == 1 < len(self.question.groups):
            return f"Only one kind of case fails: {self.question.groups[lost.pop()].title}."
        return ""

    def _nearly_right(self) -> bool:
        roughly = replace(self.question.comparison, relative=1e-4, absolute=1e-7)
        pairs = zip(self.cases, self.outcomes, strict=True)
        return all(roughly.accepts(case.expected, outcome.value) for case, outcome in pairs)

    def _relation(self, sound: list[int]) -> Words | None:
        """Relate the values that the answer gave to the right ones: as wholes, or part by part."""
        results = [(concrete(self.cases[i].expected), self.outcomes[i].value) for i in sound]
        if all(self.right[i] for i in sound):
            return None
        accepts = self.question.comparison.accepts
        if words := relation(results, sum(not self.right[i] for i in sound)):
            return words
        sizes = {len(each) if isinstance(each, list) else 0 for pair in results for each in pair}
        if len(sizes) > 1 or not self._has_parts():
            return None
        wrong = {
            part: count
            for part in range(sizes.pop())
            if (count := sum(not accepts(right[part], given[part]) for right, given in results))
        }
        if len(wrong) != 1:
            return None
        [(part, count)] = wrong.items()
        which = f"Item {part + 1} of your result is wrong, and the rest is right."
        words = relation([(right[part], given[part]) for right, given in results], count)
        title, text = words or (f"Item {part + 1} is wrong", "")
        return title, f"{which} {text}".strip()

    def _has_parts(self) -> bool:
        """Say whether results are a few things returned together, such as weights and a bias."""
        results = [case.expected for case in self.cases]
        lengths = {len(each) if isinstance(each, list) else 0 for each in results}
        return lengths in ({2}, {3}, {4}) and not self.question.comparison.any_order

    @cached_property
    def _breakdowns(self) -> list[str]:
        return [
            "" if right else _breakdown(case, outcome)
            for right, case, outcome in zip(self.right, self.cases, self.outcomes, strict=True)
        ]

    def known_mistake(self) -> Mistake | None:
        """Return the mistake that fits best, unless another fits as well."""
        broken = self._breakdowns
        fits = [
            (max(self._fit(variant, broken) for variant in mistake.variants), mistake)
            for mistake in self.question.mistakes
        ]
        best = max((fit for fit, _ in fits), default=0)
        fitting = [mistake for fit, mistake in fits if fit == best]
        return fitting[0] if best and len(fitting) == 1 else None

    def _fit(self, variant: Sequence[Outcome | None], broken: list[str]) -> int:
        """Grade how the answer agrees with a variant of a mistake.

        3: the same outcome on every case. 2: the same, but for the details of their breakdowns.
        1: the same wherever both give a value, often enough to rule out chance. 0: no fit.
        """
        rules = self.question.comparison.for_mistakes
        fit, evidence = 3, 0
        for i, (case, theirs) in enumerate(zip(self.cases, variant, strict=True)):
            ours = self.outcomes[i]
            if theirs is None:
                same = self.right[i]
            elif theirs.error or ours.error:
                same = theirs.error == ours.error
            else:
                same = rules.accepts(theirs.value, ours.value)
            if same:
                evidence += not self.right[i] and not broken[i]
                continue
            their_breakdown = _breakdown(case, theirs) if theirs else ""
            if not broken[i] and not their_breakdown:
                return 0
            fit = min(fit, 2 if broken[i] == their_breakdown else 1)
        if evidence == 0 and all(broken):  # code that never gets to a result shows no belief
            return 0
        return fit if fit > 1 or evidence >= _LEAST_EVIDENCE else 0

    def _general(self, words: Words, i: int) -> Diagnosis:
        if words[0] == NOT_ATTEMPTED:
            return Diagnosis(*words)
        return Diagnosis(*words, reading=self.question.reading, evidence=self.evidence(i))

    def evidence(self, i: int) -> dict[str, str]:
        case, outcome = self.cases[i], self.outcomes[i]
        arguments = ", ".join(show(argument, 12) for argument in decode(case.arguments))
        lines = {"Call": f"{self.question.name}({arguments})"}
        expected = concrete(case.expected)
        if outcome.error:
            lines["Your line"] = outcome.line
            if outcome.error not in ENDINGS:
                lines["Error"] = f"{outcome.error}: {outcome.message}".removesuffix(": ")
        elif not self.right[i]:
            digits = 4 if show(expected) != show(outcome.value) else 10
            others = "" if expected == case.expected else "  (one of several right results)"
            lines[EXPECTED] = show(expected, digits) + others
            lines["Yours"] = show(outcome.value, digits)
        return {label: text for label, text in lines.items() if text}
