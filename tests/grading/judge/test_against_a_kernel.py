"""No answer earns less from the judge than `check` shows in a real kernel.

Each seed mixes habits into a notebook. TEXTBOOK_NOTEBOOKS=500 tries that many.
"""

import os
import random
import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.grading.judge.habits import ANSWERS, HABITS, KINDS, WRAPS, notebook
from tests.grading.judge.judging import best_launcher
from tests.grading.submissions import as_json, blank
from textbook_lib.grading.authoring import carried_suite
from textbook_lib.grading.judge import judge

SEEDS = range(int(os.environ.get("TEXTBOOK_NOTEBOOKS", 12)))


def draw(seed):
    rng = random.Random(seed)
    choices = {}
    for name in ANSWERS:
        habits = rng.sample(sorted(HABITS), rng.choice([0, 1, 1, 2, 3]))
        spare = [each for each in habits if each in WRAPS][1:]
        choices[name] = rng.choices(KINDS, [6, 1, 1])[0], [h for h in habits if h not in spare]
    return choices


def shown_in_a_kernel(cells, folder):
    """Return each answer's best points. The run goes on after an error, which asks more of us."""
    run = nbformat.reads(as_json(cells), as_version=4)
    NotebookClient(run, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in run.cells for output in cell.get("outputs", [])]
    text = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    found = {name: re.findall(rf"^. {name}: ([\d.]+) of", text, re.MULTILINE) for name in ANSWERS}
    return {name: max(map(float, points)) for name, points in found.items()}


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] if n >= 3 else []) for n in SEEDS]
)
def test_no_grade_is_lower_than_in_a_kernel(seed, tmp_path):
    choices = draw(seed)
    cells = notebook(choices)
    shown = shown_in_a_kernel(cells, tmp_path)
    for result in judge(cells, carried_suite(blank()), best_launcher()).questions:
        if result.name in choices:
            assert result.points >= shown[result.name], (choices, result)
            assert result.passed <= (choices[result.name][0] == "right"), (choices, result)
            assert shown[result.name] == 4 or choices[result.name] != ("right", [])
