"""Known mistakes and their variants, and the ready-made draws for cases."""

import re

import numpy as np
import pytest

from tests.grading.submissions import COURSE, save
from textbook_lib.course import Course, CourseError
from textbook_lib.grading import Rubric, row_totals, shares, unequal_parts, unsorted_choice
from textbook_lib.grading.authoring import ExerciseSet
from textbook_lib.grading.authoring._drawing import as_answer
from textbook_lib.grading.classroom._sample import sample_students
from textbook_lib.grading.diagnosis import assess
from textbook_lib.grading.notebook import Cell

GUIDE = (COURSE.root / "docs" / "writing-exercises.md").read_text(encoding="utf-8")
GUIDE = GUIDE.partition("## The notebook")[0]  # the first set
ANSWER, RUBRIC = re.findall(r"^```python\n((?:def|from) .*?)^```", GUIDE, re.DOTALL | re.MULTILINE)
CASES = RUBRIC.partition("@question.mistake")[0]


@pytest.fixture
def question():
    return Rubric(version=1).question("scale", reread="the handout")


@pytest.fixture
def load(tmp_path):
    """Load the guide's function question under a rubric."""

    def load(rubric):
        (tmp_path / "solutions").mkdir()
        save([Cell("code", ANSWER)], tmp_path / "solutions" / "extra.ipynb")
        text = rubric.partition("rubric.written")[0]
        (tmp_path / "solutions" / "extra.py").write_text(text, encoding="utf-8")
        return ExerciseSet.load(Course(tmp_path), "extra")

    return load


def results(question, *arguments):
    return [[wrong(*arguments) for wrong in each.variants] for each in question.mistakes]


def test_each_value_of_the_guides_keyword_is_diagnosed(load):
    (question,) = load(RUBRIC).suite(0).questions
    rounded = question.mistakes[-1]
    assert len({repr(variant) for variant in rounded.variants}) == 3
    for variant in rounded.variants:
        diagnosis = assess(question, as_answer(question, variant)).diagnosis
        assert (diagnosis.title, diagnosis.known) == ("The ratio is rounded", True)


def test_several_keywords_give_every_combination_with_the_last_varying_fastest(question):
    @question.mistake("Off", "A hint.", factor=(10, 20), shift=range(3))
    def _(x, shift, factor):
        return factor * x + shift

    assert results(question, 1) == [[10, 11, 12, 20, 21, 22]]
    assert question.mistakes[0].reread == "the handout"


def test_variants_with_and_without_keywords_join_the_latest_mistake(question):
    @question.mistake("Negated", "A hint.")
    def _(x):
        return -x

    @question.mistake("Off", "A hint.", reread="the slides", shift=np.array([1, 2]))
    def _(x, shift):
        return x + shift

    @question.variant
    def _(x):
        return 0

    @question.variant(wrong=[min, max], function=[abs])
    def _(*case, wrong, function):
        return function(wrong(*case, -7))

    assert results(question, 5) == [[-5], [6, 7, 0, 7, 5]]
    assert question.mistakes[1].reread == "the slides"


def test_the_decorators_return_the_function_itself(question):
    def shifted(x, shift=0):
        return x + shift

    assert question.mistake("Off", "A hint.", shift=[1])(shifted) is shifted
    assert question.variant(shift=[2])(shifted) is shifted
    assert question.variant(shifted) is shifted


@pytest.mark.parametrize(
    ("keywords", "wrong", "message"),
    [
        ({"shfit": [1]}, lambda x, shift: 0, r"values for shfit, but .* takes \(x, shift\)"),
        ({"rerad": "the slides"}, lambda x: 0, r"values for rerad, but .* takes \(x\)"),
        ({"shift": 1}, lambda x, shift: 0, r"needs a list of values: write shift=\["),
        ({"shift": "ab"}, lambda x, shift: 0, "needs a list of values"),
        ({"shift": abs}, lambda x, shift: 0, "needs a list of values"),
        ({"shift": []}, lambda x, shift: 0, "has an empty list"),
        ({"shift": [1]}, lambda shift, x: 0, "nothing gives x a value. Put the question's own"),
        ({"shift": [1]}, lambda x, shift, factor: 0, "nothing gives factor a value"),
    ],
)
def test_a_misused_keyword_is_named_with_its_mistake(question, keywords, wrong, message):
    with pytest.raises((TypeError, ValueError), match=f"'Off'.*{message}"):
        question.mistake("Off", "A hint.", **keywords)(wrong)
    question.mistake("Negated", "A hint.")(np.negative)
    with pytest.raises((TypeError, ValueError), match=f"'Negated'.*{message}"):
        question.variant(**keywords)(wrong)
    assert results(question, 5) == [[-5]]


def test_a_variant_needs_a_mistake_before_it(question):
    with pytest.raises(ValueError, match="A variant of scale must follow a mistake"):
        question.variant(abs)
    with pytest.raises(ValueError, match="A variant of scale must follow a mistake"):
        question.variant(shift=[1])


def test_a_variant_has_no_title_of_its_own(question):
    question.mistake("Negated", "A hint.")(np.negative)
    with pytest.raises(TypeError, match="shares its mistake's title and hint"):
        question.variant("Another title")


def test_the_author_is_told_the_line_of_a_misused_keyword(load):
    line = RUBRIC[: RUBRIC.index("places=")].count("\n") + 1
    with pytest.raises(CourseError, match=rf"extra\.py, line {line}: .* lists values for digits"):
        load(RUBRIC.replace("places=", "digits="))


@pytest.mark.parametrize(
    ("keywords", "parameters"),
    [
        ("shift=[2, 3], count=[len]", "tokens, shift, count"),
        ("shift=SHIFTS, count=(len,)", "*tokens, count, shift"),
        ("shift=[*SHIFTS, 4]", "tokens, shift=9, count=len"),
    ],
)
def test_a_sample_student_makes_the_first_variant(load, keywords, parameters):
    exercises = load(
        f"{CASES}SHIFTS = [2, 3]\n"
        f"@question.mistake('Off', 'A hint.', {keywords})\n"
        f"def _({parameters}):\n"
        "    return count(tokens) + shift\n"
    )
    found = set()
    for student in sample_students(exercises, 20):
        namespace = {}
        for name, code in student.code.items():
            exec(code, namespace)
            found.add(namespace[name](["good"]))
    assert found == {1, 3}


def test_a_sample_student_writes_out_the_arithmetic_that_the_rubric_imports(load):
    exercises = load(
        f"{CASES}import numpy as np\n"
        "from textbook_lib.grading import OneOf, row_totals as sums, shares\n"
        "@question.mistake('Off', 'A hint.')\n"
        "def _(tokens):\n"
        "    table = np.array([[1, 3], [2, 6]])\n"
        "    return (shares(table) + shares(table, 0) * sums(table)).tolist()\n"
    )
    answers = {code for each in sample_students(exercises, 20) for code in each.code.values()}
    (code,) = [each for each in answers if "shares" in each]
    assert "textbook_lib" not in code
    namespace = {}
    exec(code, namespace)
    (question,) = exercises.rubric.questions
    assert [[namespace[question.name]([])]] == results(question, [])


def test_shares_and_totals_follow_the_rows_and_take_negative_numbers():
    table = np.array([[1, 3], [-2, 6]])
    assert row_totals(table).tolist() == [[4], [4]]
    assert shares(table).tolist() == [[0.25, 0.75], [-0.5, 1.5]]
    assert shares(table, None).tolist() == [[0.125, 0.375], [-0.25, 0.75]]


def test_an_unsorted_choice_is_never_sorted():
    rng = np.random.default_rng(0)
    draws = {tuple(unsorted_choice(rng, ["b", "a", "c"], 2)) for _ in range(50)}
    assert draws == {("b", "a"), ("c", "a"), ("c", "b")}


def test_unequal_parts_add_up_with_no_zero_and_no_tie():
    rng = np.random.default_rng(0)
    draws = {tuple(sorted(unequal_parts(rng, 3, 8))) for _ in range(50)}
    assert draws == {(1, 2, 5), (1, 3, 4)}


def test_an_impossible_draw_is_refused_instead_of_tried_for_ever():
    rng = np.random.default_rng(0)
    for items, n in [(["a", "b"], 1), (["a", "a"], 2)]:
        with pytest.raises(ValueError, match="two or more different items"):
            unsorted_choice(rng, items, n)
    with pytest.raises(ValueError, match="total of 5 leaves too little room for 3"):
        unequal_parts(rng, 3, 5)
