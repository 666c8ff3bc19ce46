"""Answers that a language model wrote from the statements alone, without sight of the rubrics.

Each function in blind/ is called `question__slug`, and a wrong one's docstring says what is wrong.
"""

import runpy
from pathlib import Path

import pytest
from tests.marks import quick_only

from tests.exercises.sets import COURSE, SEEDS, result_of, source, suite

pytestmark = pytest.mark.parametrize("name", quick_only(COURSE.set_names(), "07_smoothing"))
UNSPECIFIC = ("Wrong result", "Raises an error", "Wrong type", "Wrong shape", "Wrong length")


def results(kind, name):
    path = Path(__file__).parent / "blind" / kind / f"{name}.py"
    for label, function in runpy.run_path(str(path)).items():
        if "__" in label.strip("_") and callable(function):
            for seed in SEEDS:
                questions = {each.name: each for each in suite(name, seed).questions}
                question = questions[label.partition("__")[0]]
                yield label, seed, result_of(function, source(name).reference, question)


def test_no_wrong_answer_passes_and_most_are_told_why(name):
    tried = list(results("wrong", name))
    assert [(label, seed) for label, seed, result in tried if result.passed] == []
    unspecific = [label for label, _, result in tried if result.diagnosis.title in UNSPECIFIC]
    assert len(unspecific) < 0.2 * len(tried), sorted(set(unspecific))


def test_every_right_answer_passes(name):
    tried = list(results("right", name))
    assert tried
    assert [(label, seed) for label, seed, result in tried if not result.passed] == []
