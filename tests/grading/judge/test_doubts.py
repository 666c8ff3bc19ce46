"""Where the grader may be the cause of lost points, it says so, and only there."""

import sys

import pytest

from tests.grading.judge.judging import grade
from tests.grading.submissions import SMOOTH, answered
from tests.marks import quick_only
from textbook_lib.grading.judge._syntax import is_newer_python

NESTED_QUOTES = 'print(f"{dict(a=1)["a"]}")'
GUARDED = "try:\n    import not_here\nexcept ImportError:\n    not_here = None"
LACKS = {
    "a package, in the answer": ("import not_here", [], "package not_here"),
    "a package, above it": ("nh.f()", ["import not_here.part as nh"], "package not_here"),
    "a package, for a helper": ("f()", [GUARDED, "def f(): not_here.g()"], "package not_here"),
    "all of a package": ("f()", ["from not_here import *"], "not_here"),
    "a name from a later Python": ("from itertools import not_yet", [], "not_yet"),
    "an older numpy": ("np.float_(1)", [], "another version"),
    "a file beside the notebook": ("TABLE", ["TABLE = open('mine.txt').read()"], "mine.txt"),
    "a script beside the notebook": ("f()", ["%run mine.py"], "mine.py"),
    "time": ("TABLE", ["TABLE = [n for n in iter(int, 1) if n]"], "over the grader's limits"),
}


@pytest.mark.parametrize(
    "name", quick_only(LACKS, "a package, in the answer", "a package, above it")
)
def test_something_that_the_grader_lacks_is_named(name):
    line, before, words = LACKS[name]
    first, *others = grade(answered(f"{line}\n{SMOOTH}", before=before), seconds=0.1).questions
    assert words in first.doubt
    assert all(each.passed and not each.doubt for each in others)


@pytest.mark.parametrize(
    "cells",
    [
        answered(f"{NESTED_QUOTES}\n{SMOOTH}"),
        answered(f"f()\n{SMOOTH}", before=[f"!true\ndef f():\n    {NESTED_QUOTES}"]),
    ],
)
def test_newer_syntax_passes_or_is_named(cells):
    first = grade(cells).questions[0]
    assert first.passed if sys.version_info >= (3, 12) else "newer" in first.doubt


@pytest.mark.parametrize(
    ("body", "before"),
    [
        ("return counts", ["from google.colab import drive", "import not_here"]),
        ("return np.summ(counts)", []),
        ("return (counts", []),
        ("return f(counts)", ["%%writefile mine.py\ndef f(x): return x", "from mine import f"]),
    ],
)
def test_a_students_own_slip_raises_no_doubt(body, before):
    first = grade(answered(body, before=before)).questions[0]
    assert (first.points, first.doubt) == (0, "")


def test_the_newest_syntax_is_told_from_an_error():
    newer = [NESTED_QUOTES, "type Row = list[int]", "def f[T](x: T): pass", "t'{x}'"]
    wrong = ["print 'x'", "def f(x)\n    pass", "if x = 1: pass", "def f():\nreturn 1", "x = 'a"]
    assert [code for code in newer + wrong if is_newer_python(code)] == newer
