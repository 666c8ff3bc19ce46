"""The course's sets, and their cases for the public seed and a secret one, drawn once."""

from functools import cache
from pathlib import Path

from textbook_lib.course import Course
from textbook_lib.grading.authoring import ExerciseSet, student_notebook
from textbook_lib.grading.cases import PUBLIC_SEED, call_on_cases
from textbook_lib.grading.diagnosis import assess
from textbook_lib.grading.notebook import read_notebook

COURSE = Course(Path(__file__).parents[2])
SECRET_SEED = 2**127 + 12345
SEEDS = [PUBLIC_SEED, SECRET_SEED]


@cache
def source(name):
    return ExerciseSet.load(COURSE, name)


@cache
def suite(name, seed):
    return source(name).suite(seed)


@cache
def released(name):
    return student_notebook(COURSE, name)


def blank_cells(name):
    return read_notebook(released(name).encode())


def alternative(name):
    return (Path(__file__).parent / "alternatives" / f"{name}.py").read_text(encoding="utf-8")


def result_of(function, namespace, question):
    return assess(
        question, *call_on_cases(function, namespace, question.calls, question.off_limits)
    )
