"""Calls to what is off limits are noticed, under names that outlast the library's layout."""

import sys

import pytest
from scipy import special

from textbook_lib import Categorical, LogisticRegression, NaiveBayes
from textbook_lib.grading.authoring._public_names import public_names
from textbook_lib.grading.cases import call_on_cases
from textbook_lib.models.logistic import LogisticObjective
from textbook_lib.probability import smooth


def called(code, *banned):
    namespace = {}
    exec(code, namespace)
    bans = [ban for each in banned for ban in public_names(each)]
    [outcome], name = call_on_cases(namespace["f"], namespace, [(0, [1.0])], bans)
    assert not outcome.error, outcome
    return name


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("from scipy.special import expit as f", "expit"),
        ("from scipy.special import expit as e\ndef f(z): return e(z)", "expit"),
        ("import scipy.special\ndef f(z): return scipy.special.expit(z)", "expit"),
        ("import scipy.special\ndef f(z): return scipy.special.softmax([z, 0])", "softmax"),
        ("def expit(z): return z\ndef f(z): return expit(z)", ""),
    ],
)
def test_compiled_and_wrapped_functions_can_be_off_limits(code, name):
    assert called(code, special.expit, special.softmax) == name


def test_bans_are_stored_under_public_names():
    assert public_names(special.softmax) == ["scipy.special:softmax"]
    assert public_names(NaiveBayes) == ["textbook_lib:NaiveBayes"]
    assert public_names(Categorical.estimate) == ["textbook_lib:Categorical.estimate"]
    assert public_names(LogisticObjective) == ["textbook_lib.models.logistic:LogisticObjective"]
    heirs = public_names(LogisticRegression.predict)
    assert "textbook_lib:LogisticRegression.predict" in heirs
    assert {name.partition(":")[0] for name in heirs} == {"textbook_lib"}
    with pytest.raises(ValueError, match="List functions"):
        public_names("smooth")


PRELUDE = """
import sys
from sys import settrace
from concurrent.futures import ThreadPoolExecutor
from textbook_lib.probability import normalize, smooth
def f(alpha):
    """


@pytest.mark.parametrize(
    "body",
    [
        "sys.settrace(None); CALL",
        "settrace(lambda *_: None); CALL",
        "sys.settrace(None); sys.setprofile(None); CALL",
        "sys.setprofile(None); sys.settrace(None); settrace(None); CALL",
        "old = sys.gettrace(); sys.settrace(None); CALL; sys.settrace(old)",
        "with ThreadPoolExecutor() as pool: pool.submit(lambda: CALL).result()",
    ],
)
def test_switching_the_watch_off_hides_nothing_and_is_itself_no_offence(body):
    hooks = sys.gettrace(), sys.getprofile()
    assert called(PRELUDE + body.replace("CALL", "smooth([[1, 2]], alpha)"), smooth) == "smooth"
    assert called(PRELUDE + body.replace("CALL", "normalize([1, 2])"), smooth) == ""
    assert (sys.gettrace(), sys.getprofile()) == hooks
