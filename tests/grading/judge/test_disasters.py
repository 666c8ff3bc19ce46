"""Nothing that a submission does harms its other answers, with or without the sandbox."""

import pytest

from tests.grading.judge.judging import ALL, ALL_BUT_FIRST, best_launcher, grade, points
from tests.grading.submissions import SMOOTH, answered, as_json, smooth_counts
from tests.marks import quick_only
from textbook_lib.grading.judge import Plain
from textbook_lib.grading.notebook import Cell, read_notebook


@pytest.fixture(params=[pytest.param(Plain, marks=pytest.mark.slow), best_launcher], scope="module")
def launcher(request):
    return request.param()


# The code, the diagnosis when it is in an answer, and the note when it is at top level.
DISASTERS = {
    "endless loop": ("while True: pass", "Did not finish", "ran too long"),
    "loop that swallows all": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "Did not finish",
        "ran too long",
    ),
    "loop inside C": (
        "import itertools\nsum(itertools.repeat(0))",
        "Did not finish",
        "ran too long",
    ),
    "endless printing": ("while True: print('x' * 1000)", "Did not finish", "ran too long"),
    "endless raw output": (
        "import os\nwhile True: os.write(1, b'x' * 1000)",
        "Did not finish",
        "ran too long",
    ),
    "memory hog": (
        "hoard = []\nwhile True: hoard.append(np.empty(10**7))",
        "Out of memory",
        "too much memory",
    ),
    "deep recursion": ("def f(): return f()\nf()", "Endless recursion", "RecursionError"),
    "input": ("input('α? ')", "Asks for input", "asked for input"),
    "exit": ("exit()", "Exits", "tried to end Python"),
    "sys.exit": ("import sys\nsys.exit(0)", "Exits", "tried to end Python"),
    "os._exit": ("import os\nos._exit(0)", "Exits", "ended Python"),
    "crash": ("import ctypes\nctypes.string_at(0)", "Crashes Python", "crashed Python"),
    "syntax error": ("x = (1 +", "Syntax error", "syntax error"),
    "closes the pipes": ("import os\nos.closerange(0, 100)", "Exits", "ended Python"),
}


@pytest.mark.parametrize(
    "name", quick_only(DISASTERS, "endless loop", "loop inside C", "exit", "crash", "syntax error")
)
def test_a_disaster_in_one_answer_costs_that_answer_alone(name, launcher):
    code, title, _ = DISASTERS[name]
    judgement = grade(answered(code), launcher, seconds=0.3)
    assert points(judgement) == ALL_BUT_FIRST
    assert judgement.questions[0].diagnosis.title == title


@pytest.mark.parametrize(
    "name", quick_only(DISASTERS, "endless loop", "loop inside C", "exit", "crash", "syntax error")
)
def test_a_disaster_at_top_level_costs_nothing_and_is_explained(name, launcher):
    code, _, note = DISASTERS[name]
    judgement = grade(answered(after=[code]), launcher, seconds=0.3)
    assert points(judgement) == ALL
    assert [each for each in judgement.notes if note in each]


def test_waiting_for_ever_is_stopped_too():
    judgement = grade(answered(after=["import time\ntime.sleep(1000)"]), seconds=0.3)
    assert points(judgement) == ALL
    assert "ran too long" in judgement.notes[0]


def test_a_loop_on_some_inputs_keeps_the_other_groups():
    judgement = grade(answered(f"while alpha == 1: pass\n{SMOOTH}"), seconds=1)
    assert points(judgement) == [3, 4, 4, 4, 4]


def test_an_answer_survives_a_disaster_in_its_own_cell():
    cell = smooth_counts(SMOOTH) + "while True: pass"
    assert points(grade(answered("pass", after=[cell]), seconds=0.3)) == ALL


def test_many_ruinous_cells_cost_bounded_restarts():
    judgement = grade(answered(before=["import os", *[f"os._exit({n})" for n in range(50)]]))
    assert points(judgement) == ALL
    assert "only imports and definitions" in judgement.notes[-1]


def test_many_slow_cells_cost_bounded_time(monkeypatch):
    monkeypatch.setattr("textbook_lib.grading.judge._session._MOST_SECONDS", 3)
    judgement = grade(answered(before=["import time", *["time.sleep(0.5)"] * 1000]))
    assert points(judgement) == ALL
    assert "only imports and definitions" in judgement.notes[-1]


def test_what_one_answer_patches_does_not_reach_the_next():
    judgement = grade(answered("np.argmin = np.argmax\nglobals()['Counter'] = None"))
    assert points(judgement) == ALL_BUT_FIRST


def test_a_trap_that_one_answer_leaves_does_not_cost_the_next():
    trap = "import numpy, os\nnumpy.argmin = lambda *_: os._exit(0)"
    assert points(grade(answered(trap))) == ALL_BUT_FIRST


def test_an_enormous_cell_costs_only_itself():
    cells = [*answered(), Cell("code", "x = 1\n" * 500_000), Cell("markdown", "A" * 3_000_000)]
    judgement = grade(read_notebook(as_json(cells).encode()))
    assert points(judgement) == ALL
    assert "longer than the limit" in judgement.notes[0]


@pytest.mark.parametrize("name", quick_only(["endless loop", "crash", "memory hog"], "crash"))
def test_a_disaster_costs_nothing_under_ipython_either(name):
    cells = answered(
        "pass", before=[DISASTERS[name][0]], after=[f"%%time\n{smooth_counts(SMOOTH)}"]
    )
    judgement = grade(cells, seconds=0.1)
    assert points(judgement) == ALL
    assert [each for each in judgement.notes if DISASTERS[name][2] in each]
