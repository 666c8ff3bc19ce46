"""Every problem of the course, over many draws."""

import re
from fractions import Fraction
from itertools import combinations, islice
from pathlib import Path

import pytest
from math_core import LatexToMathML

from textbook_lib.course import Course
from textbook_lib.problems import Number, Reading, answer_text, as_html, chapter_names, load

COURSE = Course(Path(__file__).parents[2])
PROBLEMS = load(COURSE, chapter_names(COURSE))
SECTIONS = Reading(COURSE, str).sections
each_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.id)


def check_numbers(question):
    assert any(part.wrong for part in question.parts)
    for part in question.parts:
        values = [part.value, *(wrong.value for wrong in part.wrong)]
        if isinstance(part, Number):
            assert isinstance(part.value, Fraction) and part.value.denominator <= 1000
            assert abs(part.value) < 20_000
            for value in values:  # typed as asked, each is taken for itself alone
                typed = float(value) if part.whole else float(f"{float(value):.3g}")
                assert [v for v in values if abs(typed - v) <= part.tolerance(v)] == [value]
        assert all(a != b for a, b in combinations(values, 2))
    if question.library:
        computed = list(question.library())
        assert computed
        for part, value in zip(question.parts, computed, strict=False):
            exact = part.value
            assert value == (exact if isinstance(exact, str) else pytest.approx(exact, abs=1e-7))


def check_words(problem, question):
    wrong = [each for part in question.parts for each in part.wrong]
    assert {problem.reread, *(each.reread for each in wrong if each.reread)} <= SECTIONS.keys()
    texts = [*question.asked, question.solution, *map(answer_text, question.parts)]
    html = as_html("\n\n".join([*texts, *(each.hint for each in wrong)]))
    assert not re.search(r"[$]|\|---|Fraction|\d\.\d{7}|\d - -|\+ -|object at", html)
    for formula in re.findall(r"\\[(\[](.*?)\\[)\]]", html):
        LatexToMathML().convert_with_local_state(
            formula.replace("&lt;", "<").replace("&gt;", ">"), displaystyle=False
        )


def test_each_chapter_has_four():
    chapters = sorted(path.stem for path in (COURSE.root / "book").glob("[0-9]*.md"))
    assert [problem.path.stem for problem in PROBLEMS] == sorted(chapters * 4)


@each_problem
def test_a_few_draws(problem):
    for question in islice(problem.questions("quick"), 3):
        check_numbers(question)
        check_words(problem, question)


@pytest.mark.slow
@each_problem
def test_a_hundred_versions_are_sound_and_none_is_on_the_site(problem):
    public, versions = problem.for_site(), problem.versions("slow", 100)
    assert len({question.asked for question in [*public, *versions]}) == 130
    assert len({tuple(part.value for part in question.parts) for question in versions}) >= 5
    for question in [*public, *versions]:
        check_numbers(question)
    for question in public:
        check_words(problem, question)
