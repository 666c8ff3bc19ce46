"""Model-written answers of three kinds, through the whole of the diagnosis.

Each function in blind/by_kind/ is called `question__slug`, and its docstring says what is wrong.
"""

import inspect
import runpy
from functools import partial
from pathlib import Path

import pytest

from tests.exercises.sets import COURSE, suite
from textbook_lib.grading.cases import PUBLIC_SEED, call_on_cases, run_edited
from textbook_lib.grading.diagnosis import assess, locate

pytestmark = pytest.mark.slow


def diagnoses(kind):
    for name in COURSE.set_names():
        questions = {each.name: each for each in suite(name, PUBLIC_SEED).questions}
        path = Path(__file__).parent / "blind" / "by_kind" / kind / f"{name}.py"
        for label, function in runpy.run_path(str(path)).items():
            if "__" in label.strip("_") and callable(function):
                question, namespace = questions[label.partition("__")[0]], function.__globals__
                outcomes, library = call_on_cases(
                    function, namespace, question.calls, question.off_limits
                )
                source = inspect.getsource(function).replace(label, question.name, 1)
                result = assess(question, outcomes, library)
                run = partial(run_edited, namespace)
                yield locate(question, result, outcomes, source, run).diagnosis


@pytest.mark.parametrize(("kind", "least"), [("concept", 45), ("novice", 44), ("two_slips", 40)])
def test_wrong_answers_fail_and_get_a_mistake_or_a_line(kind, least):
    found = list(diagnoses(kind))
    assert len(found) == 45 and all(found)
    assert sum(bool(why.known or why.lines) for why in found) >= least


def test_right_answers_pass():
    assert list(diagnoses("right")) == [None] * 40
