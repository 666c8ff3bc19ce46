"""The course's sets, and their cases for many seeds, drawn once for all tests."""

from functools import cache
from pathlib import Path

from textbook_lib.course import Course
from textbook_lib.grading.cases import call_on_cases
from textbook_lib.grading.diagnosis import assess
from textbook_lib.grading.authoring import ExerciseSet
from textbook_lib.grading.cases import PUBLIC_SEED

COURSE = Course(Path(__file__).parents[2])
SEEDS = [PUBLIC_SEED, *range(1, 11), 2**127 + 12345]


@cache
def source(name):
    return ExerciseSet.load(COURSE, name)


@cache
def suite(name, seed):
    return source(name).suite(seed)


def result_of(function, namespace, question):
    return assess(
        question, *call_on_cases(function, namespace, question.calls, question.off_limits)
    )
