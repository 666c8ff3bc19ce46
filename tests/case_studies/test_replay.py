"""Each case study, run again on the real corpora."""

import os
import subprocess
import sys
from pathlib import Path

from tests.case_studies.studies import cells, each_study, needs_data


@needs_data
@each_study
def test_nbval_replays_the_stored_outputs(path):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", str(path)]
    data = str(Path(os.environ["TEXTBOOK_DATA"]).resolve())  # the kernel runs in another folder
    environment = os.environ | {"TEXTBOOK_DATA": data, "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("MPLBACKEND", None)  # figures must be drawn inline
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"{len(cells(path, 'code'))} passed" in run.stdout
