"""Each set's notebooks at work in a real kernel."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from tests.exercises.sets import COURSE, alternative, blank_cells, released, source, suite
from textbook_lib.grading.cases import PUBLIC_SEED
from textbook_lib.grading.judge import Hearing, Plain
from textbook_lib.grading.notebook import Cell
from textbook_lib.grading.student import replay

pytestmark = pytest.mark.parametrize("name", COURSE.set_names())


@pytest.fixture(scope="module")
def replayed():
    """What nbval says of all the solutions. One run serves them, since pytest is slow to start."""
    command = [sys.executable, "-m", "pytest", "--nbval", "-rA", "-p", "no:cacheprovider"]
    paths = [source(name).path for name in COURSE.set_names()]
    return subprocess.run([*command, *paths], capture_output=True, text=True).stdout


def test_the_stored_outputs_replay_under_nbval(name, replayed):
    notebook = nbformat.read(source(name).path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code), "nbval compares nothing in an unrun cell"
    assert not any("NBVAL_" in cell.source for cell in code)
    printing = "\n".join(cell.source for cell in code if any("text" in o for o in cell.outputs))
    assert [each for each in source(name).blanked.starters if each not in printing] == []

    assert len(re.findall(rf"^PASSED .*{name}\.ipynb::", replayed, re.MULTILINE)) == len(code), replayed


@pytest.mark.slow
def test_a_second_right_solution_passes_under_nbval(name):
    cells = [*blank_cells(name), Cell("code", alternative(name))]
    hearing = Hearing(cells, suite(name, PUBLIC_SEED), Plain())
    assert replay(hearing, source(name).path, Plain()).failures == []


@pytest.mark.slow
def test_run_all_on_the_blank_notebook_reaches_the_end_and_says_what_to_do(name, tmp_path):
    notebook = nbformat.reads(released(name), as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    first = suite(name, PUBLIC_SEED).questions[0].name
    assert f"Next: work on {first}" in outputs[-1].data["text/plain"]
