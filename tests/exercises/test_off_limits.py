"""What the sets ban covers each ready-made way to the answer."""

import pytest

from tests.exercises.sets import source
from textbook_lib import BernoulliNaiveBayes, NaiveBayes
from textbook_lib.grading.cases import call_on_cases


@pytest.mark.parametrize("model", [NaiveBayes, BernoulliNaiveBayes])
@pytest.mark.parametrize(
    ("name", "function"),
    [("04_maximum_likelihood", "count_classes"), ("05_terminology", "estimate_presence")],
)
def test_neither_naive_bayes_may_do_the_counting(name, function, model):
    [bans] = (each.off_limits for each in source(name).rubric.questions if each.name == function)
    _, called = call_on_cases(lambda: model().fit([[1], [0]], [0, 1]), {}, [(0, [])], bans)
    assert called == model.__name__
