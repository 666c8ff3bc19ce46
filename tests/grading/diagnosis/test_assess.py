"""Which diagnosis an answer gets, and that none is a guess."""

import linecache
from dataclasses import replace

import numpy as np
import pytest

from tests.grading.submissions import secret_suite, smooth_counts
from textbook_lib.grading.cases import (
    Outcome,
    call_on_cases,
)
from textbook_lib.grading.diagnosis import assess

RIGHT = "p = (counts + alpha) / (counts + alpha).sum(axis=1, keepdims=True)\n"


def diagnose(body, *, mistakes=True):
    question = secret_suite().questions[0]
    question = question if mistakes else replace(question, mistakes=[])
    code, namespace = smooth_counts(body), {"np": np}
    linecache.cache["<answer>"] = (len(code), None, code.split("\n"), "<answer>")
    exec(compile(code, "<answer>", "exec"), namespace)
    function = namespace["smooth_counts"]
    return assess(
        question, *call_on_cases(function, namespace, question.calls, question.off_limits)
    )


@pytest.mark.parametrize(
    ("ending", "title"),
    [
        ("raise NotImplementedError", "Not attempted"),
        ("pass", "Returns nothing"),
        ("if alpha < 0: return p", "Returns nothing"),
        ("print(p)", "Prints instead of returning"),
        ("return dict(enumerate(p))", "Wrong type"),
        ("return p.astype(str)", "Wrong type"),
        ("return p[:, :1] * 3", "Wrong shape"),
        ("return p.ravel()", "Right values, wrong shape"),
        ("return p[None]", "Right values, wrong shape"),
        ("return p.T", "Transposed"),
        ("return np.log(p)", "Logarithms instead of values"),
        ("return np.exp(p)", "Values instead of logarithms"),
        ("return -p", "Wrong sign"),
        ("return 1 - p", "The opposite event"),
        ("return 100 * p", "Percentages"),
        ("return p.round(3)", "Rounded"),
        ("return p.astype(int)", "Cut to whole numbers"),
        ("return p[0]", "Only the first part"),
        ("return p[:-1]", "The last part is missing"),
        ("return p[::-1]", "Right values, wrong order"),
        ("return counts + alpha", "Not normalised"),
        ("return p ** 2", "Not normalised"),
        ("return (p + 1) / (p + 1).sum(axis=0)", "Normalised along the wrong axis"),
        ("return p / p.sum()", "Normalised as a whole"),
        ("return p * np.nan", "NaN in the result"),
        ("return p + np.exp(1000 * np.ones(1))", "Infinity in the result"),
        ("counts[0, 0] += 1\nreturn p", "Changes its input"),
        ("return p[99]", "Raises an error"),
        ("return p**2 / (p**2).sum(axis=1, keepdims=True)", "Wrong result"),
    ],
)
def test_general_diagnoses(ending, title):
    result = diagnose(RIGHT + ending, mistakes=False)
    assert result.diagnosis.title == title
    assert not result.diagnosis.known
    assert result.points == 0


def test_none_for_some_inputs_is_not_called_a_missing_return():
    why = diagnose(RIGHT + "return p if alpha == 1 else None").diagnosis
    assert why.title == "No result for some inputs"


@pytest.mark.parametrize(
    ("answer", "title"),
    [
        (lambda n, k: [list(range(max(f - 1, 0), n, k)) for f in range(k)], "The parts overlap"),
        (lambda n, k: [list(range(f, n - 1, k)) for f in range(k)], "Items are left out"),
        (lambda n, k: [list(range(n))] + [[]] * (k - 1), "Wrong sizes"),
    ],
)
def test_what_is_wrong_with_a_partition(answer, title):
    question = secret_suite().questions[2]
    assert assess(question, call_on_cases(answer, {}, question.calls)[0]).diagnosis.title == title


def test_the_one_wrong_part_of_a_tuple_is_named():
    question = secret_suite().questions[0]
    cases = [replace(case, expected=[7, case.expected]) for case in question.cases]
    question = replace(question, cases=cases, mistakes=[])

    def why(change):
        return assess(question, [Outcome(change(*case.expected)) for case in cases]).diagnosis

    transposed = why(lambda first, table: [first, np.transpose(table).tolist()])
    assert transposed.title == "Transposed"
    assert transposed.text.startswith("Item 2 of your result is wrong, and the rest is right.")
    assert why(lambda first, table: [len(table), table]).title == "Item 1 is wrong"
    assert "Item" not in why(lambda first, table: [0, table[::-1]]).text


def test_forgetting_alpha_v_is_named_with_its_section():
    why = diagnose("return (counts + alpha) / counts.sum(axis=1, keepdims=True)").diagnosis
    assert why.known
    assert "αV" in why.title
    assert why.reading.title.startswith("chapter 7")


def test_a_mistake_is_known_in_plain_python_too_where_it_raises_and_numpy_does_not():
    body = "return [[(c + alpha) / sum(row) for c in row] for row in counts.tolist()]"
    assert diagnose(body).diagnosis.title == "αV is missing from the denominator"


def test_partial_credit_follows_the_groups():
    result = diagnose("return (counts + 1) / (counts + 1).sum(axis=1, keepdims=True)")
    assert [group.passed for group in result.groups] == [True, False, False]
    assert result.points == 1


def test_an_answer_that_is_a_mistake_on_only_some_cases_gets_no_guess():
    body = RIGHT + "return p if len(counts) == 2 else (counts + alpha) / counts.sum(1)[:, None]"
    assert not diagnose(body).diagnosis.known


def test_two_mistakes_that_fit_equally_give_no_guess():
    question = secret_suite().questions[0]
    mistake = question.mistakes[1]
    twins = replace(question, mistakes=[mistake, replace(mistake, title="Its twin")])

    def wrong(counts, alpha):
        return (counts + alpha) / (counts.sum(axis=1, keepdims=True) + alpha)

    outcomes, _ = call_on_cases(wrong, {}, question.calls)
    assert assess(question, outcomes).diagnosis.title == mistake.title
    assert not assess(twins, outcomes).diagnosis.known


def test_an_error_shows_the_students_own_line_and_the_smallest_input():
    why = diagnose("x = 1\nreturn np.concatenate([counts, counts.T])").diagnosis
    assert why.evidence["Your line"] == "return np.concatenate([counts, counts.T])"
    assert why.evidence["Error"].startswith("ValueError: ")
    assert why.evidence["Call"] == "smooth_counts(np.array([[2, 0, 1], [0, 1, 0]]), 0.5)"
    assert diagnose("assert False").diagnosis.evidence["Error"] == "AssertionError"


def test_a_near_miss_is_shown_with_enough_digits_to_see():
    evidence = diagnose(RIGHT + "return p * (1 + 1e-5)").diagnosis.evidence
    assert evidence["Expected"] != evidence["Yours"]


@pytest.mark.parametrize(
    "body",
    [
        "from textbook_lib.probability import smooth as s\nreturn s(counts, alpha)",
        "import textbook_lib as t\nm = t.NaiveBayes(alpha).fit(counts, range(len(counts)))\n"
        "return m.word_probabilities_",
    ],
)
def test_calling_the_library_earns_nothing(body):
    result = diagnose(body)
    assert (result.diagnosis.title, result.points) == ("Calls the library", 0)


def test_a_helper_from_the_library_or_ones_own_of_the_same_name_is_allowed():
    assert diagnose(
        "from textbook_lib.probability import normalize\nreturn normalize(counts + alpha)"
    ).passed
    assert diagnose(f"def smooth():\n    {RIGHT}    return p\nreturn smooth()").passed
