"""The standard that every exercise set meets. The sets are found in solutions/."""

import json
import re

import pytest
from tests.marks import quick_only

from tests.exercises.sets import (
    COURSE,
    SECRET_SEED,
    SEEDS,
    alternative,
    blank_cells,
    released,
    result_of,
    source,
    suite,
)
from textbook_lib.grading.authoring._drawing import as_answer
from textbook_lib.grading.authoring._release import State, carried_suite, state
from textbook_lib.grading.cases import EXAMPLE, PACKED, PUBLIC_SEED
from textbook_lib.grading.diagnosis import assess
from textbook_lib.grading.judge import Plain, judge
from textbook_lib.grading.notebook import statements

pytestmark = pytest.mark.parametrize("name", COURSE.set_names())


def test_the_set_has_the_shape_that_the_course_promises(name):
    public = carried_suite(blank_cells(name))
    assert 4 <= len(public.questions) <= 6
    assert 1 <= len(public.written) <= 2
    assert all(source(name).blanked.model_answers.values())
    repairs = [each for each in public.questions if "NotImplementedError" not in each.starter]
    assert repairs, "one question repairs broken code"
    for question in public.questions:
        assert any(case.group == EXAMPLE for case in question.cases), question.name
        assert len(question.groups) >= 2, question.name
        assert len(question.mistakes) >= 3, question.name
        assert len({mistake.hint for mistake in question.mistakes}) == len(question.mistakes)
        for reading in [question.reading, *(mistake.reading for mistake in question.mistakes)]:
            assert re.fullmatch(r"(chapter \d+|the page on \w+), “.+”", reading.title)


def test_every_question_has_a_next_step(name):
    public = carried_suite(blank_cells(name))
    for question in public.questions:
        hints = question.hints
        assert hints.idea and len(hints.plan) >= 3 and len(hints.worked) >= 3, question.name
        assert "np." not in f"{hints.idea} {hints.plan} {hints.worked}", question.name
    assert all(len(each.good_answer) == each.points for each in public.written)


def test_no_answer_needs_another_so_one_error_never_costs_twice(name):
    exercises = source(name)
    names = exercises.blanked.starters.keys()
    for i in exercises.blanked.answer_cells:
        for statement in statements(exercises.solution[i].source):
            assert statement.uses & names <= statement.defines, statement.source


def test_no_other_set_has_a_question_of_the_same_name(name):
    others = {q for n in COURSE.set_names() if n != name for q in source(n).blanked.starters}
    assert not others & source(name).blanked.starters.keys()


@pytest.mark.parametrize("secret", quick_only([False, True], False))
def test_the_solution_earns_all_and_the_blank_nothing(name, secret):
    cases = suite(name, SECRET_SEED) if secret else carried_suite(blank_cells(name))
    solved = judge(source(name).solution, cases, Plain())
    assert [each.diagnosis for each in solved.questions if each.diagnosis] == []
    assert solved.points == solved.max_points > 0
    assert solved.notes == []
    blank = judge(blank_cells(name), cases, Plain())
    assert blank.points == 0
    assert not any(each.attempted for each in blank.questions)
    assert not any(blank.written.values())


@pytest.mark.slow
def test_a_second_right_solution_passes_on_every_seed(name):
    namespace = {}
    exec(alternative(name), namespace)
    for seed in SEEDS:
        for question in suite(name, seed).questions:
            result = result_of(namespace[question.name], namespace, question)
            assert result.diagnosis is None, (seed, question.name)


@pytest.mark.slow
def test_each_known_mistake_gets_its_own_hint_from_the_rounded_suite_in_the_notebook(name):
    # Drawing has shown this for the exact results, on whatever seed.
    for question in carried_suite(blank_cells(name)).questions:
        [exact] = [q for q in suite(name, PUBLIC_SEED).questions if q.name == question.name]
        for mistake in exact.mistakes:
            for variant in mistake.variants:
                result = assess(question, as_answer(exact, variant))
                assert result.points < result.max_points, (question.name, mistake.title)
                assert result.diagnosis.text == mistake.hint, (question.name, mistake.title)


@pytest.mark.slow
def test_knowing_the_public_cases_earns_nothing_on_another_seed(name):
    both = (suite(name, seed).questions for seed in SEEDS)
    for public, secret in zip(*both, strict=True):
        known = [case.arguments for case in public.cases]
        for number, group in enumerate(secret.groups):
            arguments = [case.arguments for case in secret.cases if case.group == number]
            assert any(each not in known for each in arguments), group.title


def test_no_line_of_the_solution_reaches_students(name):
    exercises, cells = source(name), blank_cells(name)
    starters = "\n".join(exercises.blanked.starters.values())
    received = "\n".join(
        [
            *(PACKED.sub("", cell.source) for cell in cells),
            json.dumps(carried_suite(cells).to_data(), ensure_ascii=False).replace('\\"', '"'),
        ]
    )
    solution = "\n".join(cell.source for cell in exercises.solution)
    blocks = re.findall(r"BEGIN SOLUTION[^\n]*\n(.*?)\n[^\n]*END SOLUTION", solution, re.DOTALL)
    lines = [line.strip() for block in blocks for line in block.split("\n")]
    telling = [line for line in lines if len(line) >= 20 and line not in starters]
    assert len(telling) >= len(exercises.rubric.questions)
    assert [line for line in telling if line in received] == []


def test_the_committed_notebook_matches_its_source(name):
    found = state(COURSE, name, released(name))
    if found is State.ANSWERED:
        pytest.skip(f"exercises/{name}.ipynb holds someone's answers")
    assert found is State.CURRENT, "run: textbook release"


