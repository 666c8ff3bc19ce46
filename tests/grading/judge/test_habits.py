"""However a right answer is written, it earns its points."""

import msgspec
import pytest

from tests.grading.judge.habits import HABITS, notebook
from tests.grading.judge.judging import ALL, ALL_BUT_FIRST, grade, points
from tests.grading.submissions import SMOOTH, answered, blank, secret_suite, smooth_counts
from tests.marks import quick_only
from textbook_lib.grading.cases import Judgement
from textbook_lib.grading.judge._session import Session
from textbook_lib.grading.notebook import Cell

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


@pytest.mark.parametrize(
    "name", quick_only(WAYS_TO_DEFINE, "%%time", "a lambda", "beside broken code")
)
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
    judgement = grade([Cell("code", smooth_counts("return counts")), Cell("code", caller)])
    assert "This calls your smooth_counts" in judgement.questions[4].notes[-1]


def test_a_starter_with_new_comments_is_still_not_attempted():
    starter = secret_suite().questions[3].starter.replace('"""Return', '"""Give') + "  # hmm"
    assert not grade([Cell("code", starter)]).questions[3].attempted


def test_a_judgement_survives_being_stored():
    judgement = grade(answered("return counts", after=["1/0"]))
    assert msgspec.json.decode(msgspec.json.encode(judgement), type=Judgement) == judgement


# Few run in `make test`, where the comparison with a kernel mixes in some more.
@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[pytest.mark.slow] if i % 8 else []) for i, n in enumerate(HABITS)],
)
def test_what_is_right_in_jupyter_is_right(name):
    first = grade(notebook({"smooth_counts": ("right", [name])})).questions[0]
    assert first.passed, first
    assert "def smooth_counts" in first.code


def test_a_kernels_own_magic_does_not_end_its_cell():
    habits = ["a kernel's own magic", "a scratch after an error"]
    assert grade(notebook({"smooth_counts": ("right", habits)})).questions[0].passed


def test_a_wrong_definition_after_the_check_costs_nothing():
    first = grade([*answered(), Cell("code", smooth_counts("return 0"))]).questions[0]
    assert first.passed
    assert "return 0" not in first.code


@pytest.mark.parametrize("magic", ["%%timeit -n1 -r1", "%%writefile unused.py"])
def test_a_right_definition_that_never_took_effect_earns_nothing(magic):
    assert points(grade(answered("return counts", after=[f"{magic}\n{RIGHT}"]))) == ALL_BUT_FIRST


def test_what_ipython_needs_and_what_is_forgiven_go_together():
    answers = [cell for cell in answered() if "BEGIN SOLUTION" in cell.source][1:]
    body = "return np.add(counts, alpha) / (counts + alpha).sum(axis=AXIS, keepdims=True)"
    cell = f"%%time\nimport google.colab\n!true\nAXIS = 1\n{smooth_counts(body)}print(("
    assert points(grade([Cell("code", cell), *answers])) == ALL


@pytest.mark.slow
def test_slow_experiments_before_and_after_cost_an_answer_nothing():
    slow = "for end in [time.process_time() + 0.3]:\n    while time.process_time() < end: pass\n"
    body = "return (counts + alpha) / (counts + alpha).sum(axis=AXES[0], keepdims=True)"
    before = ["import time", *[slow] * 6, f"{slow}    AXES = [1]"]
    assert points(grade(answered(body, before=before, after=[slow] * 5), seconds=0.2)) == ALL


@pytest.mark.parametrize(
    ("seconds", "earned"), [(0.5, ALL), pytest.param(1000, ALL_BUT_FIRST, marks=pytest.mark.slow)]
)
def test_an_import_inside_an_answer_has_time_of_its_own(seconds, earned):
    module = f"%%writefile heavy.py\nimport time\nwhile time.process_time() < {seconds}: pass"
    assert (
        points(grade(answered(f"import heavy\n{SMOOTH}", before=[module]), seconds=0.1)) == earned
    )


HELPER = "import math\nK = 2\ndef half(x): return x / K"


@pytest.mark.parametrize(
    ("cells", "needed"),
    [
        (answered("return counts"), False),
        (answered("return half(counts)", before=[HELPER]), False),
        (answered(before=["%matplotlib inline", "print(1)"]), False),
        ([*blank(), Cell("code", "%matplotlib inline")], False),
        (answered("return counts", after=["print(1)"]), True),
    ],
)
def test_ipython_runs_only_for_a_failure_in_a_notebook_that_is_not_plain(
    cells, needed, monkeypatch
):
    used, run = [], Session.run
    monkeypatch.setattr(
        Session, "run", lambda self, step: used.append(self.ipython) or run(self, step)
    )
    assert grade(cells).notes == []
    assert any(used) == needed
