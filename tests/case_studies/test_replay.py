"""Each case study, run again on the real corpora."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.case_studies.studies import FOLDER, cells, needs_data

PRETRAINED = FOLDER / "pretrained.ipynb"
SHRINK = """
load_whole = load_corpus
def load_corpus(*names, **options):
    return thin(load_whole(*names, **options), 40)
sentences = [thin(part, 40) for part in sentences]
full_curve = evaluation.learning_curve
evaluation.learning_curve = lambda *data, **plan: full_curve(*data, **plan | {"repeats": 2})
"""


def replay(path):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", str(path)]
    data = str(Path(os.environ["TEXTBOOK_DATA"]).resolve())  # the kernel runs in another folder
    environment = os.environ | {"TEXTBOOK_DATA": data, "OPENBLAS_NUM_THREADS": "1"}
    environment |= {"HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_VERBOSITY": "error"}
    environment.pop("MPLBACKEND", None)  # figures must be drawn inline
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"{len(cells(path, 'code'))} passed" in run.stdout


@needs_data
@pytest.mark.parametrize(
    "path", sorted({*FOLDER.glob("*.ipynb")} - {PRETRAINED}), ids=lambda p: p.stem
)
def test_nbval_replays_the_stored_outputs(path):
    replay(path)


@needs_data
def test_pretrained_replays_its_first_sample_and_runs_the_rest_on_few_texts(tmp_path):
    pytest.importorskip("onnxruntime", reason='needs pip install -e ".[pretrained]"')
    notebook, code = nbformat.read(PRETRAINED, as_version=4), cells(PRETRAINED, "code")
    tags = [cell.metadata.get("tags", []) for cell in code]
    end = 1 + next(n for n, own in enumerate(tags) if "end-of-sample" in own)
    rest = [cell.source for n, cell in enumerate(code) if n >= end and "remove-cell" not in tags[n]]
    # nbval compares nothing for a cell that has never been run.
    notebook.cells = [*code[:end], *map(nbformat.v4.new_code_cell, [SHRINK, *rest])]
    nbformat.write(notebook, tmp_path / PRETRAINED.name)
    replay(tmp_path / PRETRAINED.name)
