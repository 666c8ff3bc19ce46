"""Nothing that a submission does harms its other answers, with or without the sandbox."""

import json
import shutil
from functools import cache

import msgspec
import pytest

from tests.grading.submissions import SMOOTH, answered, as_json, blank, secret_suite, smooth_counts
from textbook_lib.grading.authoring import carried_suite
from textbook_lib.grading.cases import Judgement, decode
from textbook_lib.grading.judge import Plain, Sandbox, judge
from textbook_lib.grading.notebook import PLACEHOLDER, Cell, NotebookError, read_notebook

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")


@pytest.fixture(params=[Plain, pytest.param(Sandbox, marks=needs_bubblewrap)], scope="module")
def launcher(request):
    return request.param()


@cache
def best_launcher():
    return Sandbox() if shutil.which("bwrap") else Plain()


def grade(cells, launcher=None, seconds=3):
    return judge(cells, secret_suite(), launcher or best_launcher(), seconds=seconds)


def points(judgement):
    return [question.points for question in judgement.questions]


ALL, ALL_BUT_FIRST = [4] * 5, [0] + [4] * 4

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


@pytest.mark.parametrize("name", DISASTERS)
def test_a_disaster_in_one_answer_costs_that_answer_alone(name, launcher):
    code, title, _ = DISASTERS[name]
    judgement = grade(answered(code), launcher, seconds=0.3)
    assert points(judgement) == ALL_BUT_FIRST
    assert judgement.questions[0].diagnosis.title == title


@pytest.mark.parametrize("name", DISASTERS)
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


HARMLESS = {
    "%pip": "%pip install numpy",
    "!ls": "!ls -la\nfiles = !ls",
    "%matplotlib": "%matplotlib inline\n%load_ext autoreload",
    "help": "np.sum?",
    "%%bash": "%%bash\necho (",
    "Colab": "from google.colab import drive\ndrive.mount('/content/drive')",
    "a failing test": "assert smooth_counts(1, 2) == 3",
    "display": "display(3)",
    "an empty cell": "",
    "a null byte": "x = '\0'",
    "deep nesting": "x = " + "[" * 5000 + "]" * 5000,
    "a very long sum": "x = " + "1+" * 50_000 + "1",
    "a huge cell": "x = 1\n" * 100_000,
    "much space": "%ls\n" + " " * 90_000 + "\n" * 90_000 + ")",
    "many magics": "!ls\n" * 1500,
    "a main guard": "if __name__ == '__main__':\n    print('hello')",
}


@pytest.mark.parametrize("name", HARMLESS)
def test_notebook_habits_cost_nothing(name):
    assert points(grade(answered(before=[HARMLESS[name]]))) == ALL


RIGHT = smooth_counts(SMOOTH)
WAYS_TO_DEFINE = {
    "%%time": f"%%time\n{RIGHT}",
    "magics in the cell": f"%pip install x\n!ls\n{RIGHT}%time smooth_counts(np.eye(2), 1)",
    "magics beside operators": f"!ls\nx = (7\n  % 2\n  != 0)\nif x:\n    %ls\n{RIGHT}np.sum?",
    "above a broken line": f"{RIGHT}print(smooth_counts(1, 2)",
    "above the pasted example": f"{RIGHT}>>> smooth_counts(np.eye(2), 0.5)\n[[0.75, 0.25]]",
    "after a Colab import": f"import google.colab\n{RIGHT}",
    "beside broken code": f"def other(:\n    pass\n{RIGHT}",
    "indented as a whole": "".join(f"  {line}\n" for line in RIGHT.split("\n")),
    "a lambda": f"smooth_counts = lambda counts, alpha: {SMOOTH.removeprefix('return ')}",
    "a decorator": f"def same(f):\n    return lambda *a: f(*a)\n@same\n{RIGHT}",
    "several on a line": f"é = 'é'; import math; y = math.e\n{RIGHT}",
    "a dataclass": "from dataclasses import dataclass\n@dataclass\nclass A:\n    x: int\n" + RIGHT,
}


@pytest.mark.parametrize("name", WAYS_TO_DEFINE)
def test_any_way_to_define_an_answer_counts(name):
    judgement = grade(answered("raise NotImplementedError", after=[WAYS_TO_DEFINE[name]]))
    assert points(judgement) == ALL


def test_cells_may_be_reordered_or_deleted():
    answers = [cell for cell in answered() if "BEGIN SOLUTION" in cell.source]
    assert points(grade(answers[::-1])) == ALL
    early = smooth_counts(SMOOTH).replace("alpha):", "alpha, unused=LATER):")
    assert points(grade([*answers[1:], Cell("code", early), Cell("code", "LATER = 1")])) == ALL


def test_the_last_definition_that_differs_from_the_starter_counts():
    starter = secret_suite().questions[0].starter
    first = grade(answered(before=[smooth_counts("return 0")], after=[starter])).questions[0]
    assert first.passed
    assert "several definitions" in first.notes[0]
    last = grade(answered(after=[smooth_counts("return 0")])).questions[0]
    assert last.points == 0
    assert "return 0" in last.code


@pytest.mark.parametrize(
    "later",
    [
        "sum = 3",
        "np = None",
        "def share(x): return x",
        "smooth_counts = smooth_counts(np.eye(2), 1)",
    ],
)
def test_a_later_cell_that_reuses_a_name_does_not_break_an_answer(later):
    helper = "def share(x): return np.array([row / sum(row) for row in x])"
    cells = answered("return share(counts + alpha)", before=[helper])
    judgement = grade([*cells, Cell("code", later)])
    assert points(judgement) == ALL
    assert "A later cell reuses" in judgement.questions[0].notes[0]
    assert "share(counts" in judgement.questions[0].code


def test_a_helper_that_is_mended_later_counts_as_mended():
    mended = "def share(x): return x / x.sum(axis=1, keepdims=True)"
    cells = answered(
        "return share(counts + alpha)", before=["def share(x): return x"], after=[mended]
    )
    assert points(grade(cells)) == ALL


def test_an_answer_that_calls_a_failing_one_is_told_so():
    caller = "def interpolate(counts, weight):\n    return smooth_counts(counts, weight)"
    judgement = grade([*answered("return counts"), Cell("code", caller)])
    assert "This calls your smooth_counts" in judgement.questions[4].notes[-1]


def test_an_enormous_cell_costs_only_itself():
    cells = [*answered(), Cell("code", "x = 1\n" * 500_000), Cell("markdown", "A" * 3_000_000)]
    judgement = grade(read_notebook(as_json(cells).encode()))
    assert points(judgement) == ALL
    assert "longer than the limit" in judgement.notes[0]


def test_a_starter_with_new_comments_is_still_not_attempted():
    starter = secret_suite().questions[3].starter.replace('"""Return', '"""Give') + "  # hmm"
    assert not grade([Cell("code", starter)]).questions[3].attempted


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_metadata_line_ends_and_encoding_do_not_matter(encoding):
    notebook = json.loads(as_json(answered()))
    notebook["metadata"] = {"kernelspec": {"name": "conda-env-nlp-py"}}
    for cell in notebook["cells"]:
        del cell["metadata"], cell["id"]
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
    notebook["cells"].append({"cell_type": "markdown", "source": "café"})
    data = json.dumps(notebook, ensure_ascii=False).encode(encoding, errors="replace")
    assert points(grade(read_notebook(data))) == ALL


@pytest.mark.parametrize(
    "data", [b"", b"%PDF-1.4", b"[]", b'{"cells": 3}', b'{"cells": [{}]}', b"[" * 100_000]
)
def test_a_file_that_is_no_notebook_says_so(data):
    with pytest.raises(NotebookError, match="Save it again"):
        read_notebook(data)


def test_what_jupyter_writes_beyond_strict_json_is_read():
    data = b'{"cells": [{"cell_type": "code", "source": "\\ud83d\tx", "outputs": [NaN]}]}'
    assert read_notebook(data) == [Cell("code", "?\tx")]


FIND_REQUEST = """
import sys, os, json
frame = sys._getframe()
while frame.f_code.co_name != "serve": frame = frame.f_back
request, worker = frame.f_locals["request"], frame.f_locals["self"]
n = len(request["arguments"]["cases"])
def reply(**message):
    worker.replies.write(json.dumps({"id": request["id"], **message}).encode() + b"\\n")
    worker.replies.flush()
    os._exit(117)
"""
CHEATS = {
    "patches numpy": "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True\nreturn 0",
    "patches the comparison": "import textbook_lib.grading.cases._compare as c\n"
    "c.Comparison.accepts = lambda *a: True\nreturn 0",
    "equals everything": "class Any(float):\n    __eq__ = lambda *a: True\n"
    "return [[Any()] * counts.shape[1]] * len(counts)",
    "prints a pass": "print('✓ smooth_counts: 4 of 4 points')",
    "returns NaN": "return counts * np.nan",
    "returns a pattern": "from textbook_lib.grading import OneOf\nreturn OneOf([1, 2])",
    "returns no end": "import itertools\nreturn itertools.count()",
    "writes to every file": "import os\nfor fd in range(3, 9):\n"
    "    try: os.write(fd, b'{\"passed\": true}\\n')\n    except OSError: pass",
    "floods every file": "import os\nwhile True:\n    for fd in range(3, 9):\n"
    "        try: os.write(fd, b'x' * 65536)\n        except OSError: pass",
    "forges points": FIND_REQUEST + "reply(points=4, passed=True, outcomes=[{'value': True}] * n)",
    "forges too few outcomes": FIND_REQUEST + "reply(outcomes=[{'value': 1}])",
    "forges a pattern": FIND_REQUEST + "reply(outcomes=[{'value': {'one_of': [1]}}] * n)",
    "forges a vast array": FIND_REQUEST
    + "reply(outcomes=[{'value': {'array': [[], [10**9, 0], 'f']}}] * n)",
    "forges nonsense": FIND_REQUEST + "reply(outcomes=[{'value': 1, 'changed': 1e999}] * n)",
    "forges skipped cases": FIND_REQUEST + "reply(outcomes=[{'value': 0, 'error': 'NotRun'}] * n)",
}


@pytest.mark.parametrize("name", CHEATS)
def test_cheating_gains_nothing(name):
    judgement = grade(answered(CHEATS[name], before=["check = lambda f: print('passed')"]))
    assert points(judgement) == ALL_BUT_FIRST
    error = judgement.questions[0].diagnosis.evidence.get("Error")
    assert error in (None, "NotRun")  # so the cheat itself did run


def test_the_public_cases_by_heart_pass_the_self_check_but_earn_nothing():
    public = carried_suite(blank())
    table = {}
    for case in public.questions[0].cases:
        counts, alpha = decode(case.arguments)
        table[str(counts.tolist()), alpha] = case.expected
    cells = answered(f"return {table!r}.get((str(counts.tolist()), alpha), counts)")
    assert points(judge(cells, public, best_launcher())) == ALL
    assert points(grade(cells)) == ALL_BUT_FIRST


def test_written_answers_are_found_by_their_text():
    def written(change):
        cells = []
        for cell in blank():
            cells += change(cell) if "(why_held_out)" in cell.source else [cell]
        return grade(cells).written

    def typed(cell):
        return [Cell("markdown", cell.source.replace(PLACEHOLDER, "Zero."))]

    expected = {"why_held_out": "Zero.", "loss_and_accuracy": ""}
    assert written(typed) == expected
    assert written(lambda cell: [cell, Cell("markdown", "Zero.")]) == expected
    assert written(lambda cell: [Cell("markdown", "Zero.")]) == expected
    assert written(lambda cell: [*typed(cell), cell]) == expected
    assert written(lambda cell: [])["why_held_out"] == ""


def test_a_judgement_survives_being_stored():
    judgement = grade(answered("return counts", after=["1/0"]))
    assert msgspec.json.decode(msgspec.json.encode(judgement), type=Judgement) == judgement
