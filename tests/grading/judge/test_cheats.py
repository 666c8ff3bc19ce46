"""Tampering with the worker gains nothing."""

import pytest

from tests.grading.judge.judging import ALL, ALL_BUT_FIRST, best_launcher, grade, points
from tests.grading.submissions import answered, blank
from tests.marks import quick_only
from textbook_lib.grading.authoring import carried_suite
from textbook_lib.grading.cases import decode
from textbook_lib.grading.judge import judge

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


@pytest.mark.parametrize(
    "name", quick_only(CHEATS, "patches the comparison", "equals everything", "forges points")
)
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
