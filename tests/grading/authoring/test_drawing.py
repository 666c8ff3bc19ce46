"""A solution that cannot pass its own cases is refused."""

import pytest

from tests.grading.classroom.conftest import Classroom
from textbook_lib.course import Course, CourseError
from textbook_lib.grading.authoring import student_notebook

NOISE = "__import__('random').random()"


def release(folder, function, above=""):
    path = Classroom(folder).rubric.with_suffix(".ipynb")
    text = path.read_text().replace("return secret_sum / len(values)", f"return {function}")
    path.write_text(text.replace("def mean", f"{above}\\ndef mean"))
    return student_notebook(Course(folder), "01_averages")


@pytest.mark.parametrize(
    ("function", "above"),
    [
        (f"secret_sum * {NOISE}", ""),
        ("secret_sum * SCALE", f"SCALE = {NOISE}"),
        ("secret_sum * rng.random()", "import random; rng = random.Random(0)"),
    ],
)
def test_a_solution_that_depends_on_chance_is_refused(function, above, tmp_path):
    with pytest.raises(CourseError, match=r"mean\(.*no seed"):
        release(tmp_path, function, above)


def test_a_solution_with_a_seed_of_its_own_is_released(tmp_path):
    assert "load_check" in release(
        tmp_path, "secret_sum * Random(0).random()", "from random import Random"
    )


def test_ctrl_c_is_not_taken_for_a_fault_of_the_solution(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        release(tmp_path, "stop()", "def stop(): raise KeyboardInterrupt")
