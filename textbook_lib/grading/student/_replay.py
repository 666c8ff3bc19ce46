"""Replaying the reference notebook under nbval, with a student's answers in it."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import nbformat

from ...course import CourseError
from ..authoring import ExerciseSet
from ..cases import EXPECTED, QuestionResult, Suite
from ..judge import Plain, Session
from ..notebook import Cell, plan

_SECONDS_PER_CELL = 120

# The student's code gets globals of its own, so that it cannot disturb the worked cells'.
_LOADER = """\
import contextlib as _contextlib, io as _io
from unittest.mock import Mock as _Mock
_answers = {{"__name__": "__main__", "check": _Mock(), "get_ipython": _Mock(), "display": _Mock()}}
with _contextlib.redirect_stdout(_io.StringIO()):
    for _statement in {code!r}:
        with _contextlib.suppress(Exception):
            exec(_statement, _answers)
def _answer(name, problem):
    def call(*arguments):  # by position, so that the parameters may have any names
        if problem:
            raise RuntimeError(name + ": " + problem)
        sink = _io.StringIO()
        with _contextlib.redirect_stdout(sink), _contextlib.redirect_stderr(sink):
            return _answers[name](*arguments)
    return call
_replacements = {{name: _answer(name, problem) for name, problem in {problems!r}.items()}}
# NBVAL_IGNORE_OUTPUT
"""
_REPLACE = "globals().update(_replacements)"


@dataclass(frozen=True)
class Replay:
    """How many cells nbval compared, and its report on each that differed, by their first line."""

    compared: int
    failures: list[tuple[str, str]]


def replay(cells: Sequence[Cell], suite: Suite, source: ExerciseSet) -> Replay:
    with Session(plan(cells, suite), Plain()) as session:
        problems = {each.name: _problem(session.judge(each)) for each in suite.questions}
        loader = _LOADER.format(code=session.working_code, problems=problems)

    notebook = nbformat.read(source.path, as_version=4)
    answer_cells = source.blanked.answer_cells
    for i in answer_cells:  # what else those cells define stays, and the answers are replaced
        notebook.cells[i].source += f"\n{loader if i == answer_cells[0] else ''}{_REPLACE}"
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    worked = sum(bool(cell.outputs) for cell in code)
    if not worked:
        raise CourseError(
            f"{source.path} has no stored outputs, so nbval would compare nothing. "
            "Run all of its cells in Jupyter, and save it."
        )
    failures = [(code[i].source.partition("\n")[0], report) for i, report in _nbval(notebook)]
    return Replay(worked, failures)


def _problem(result: QuestionResult) -> str:
    """Name what keeps an answer out of the replay: it might hang or end the kernel, or is none."""
    why = result.diagnosis
    return why.title if why and EXPECTED not in why.evidence else ""


def _nbval(notebook: nbformat.NotebookNode) -> list[tuple[int, str]]:
    with tempfile.TemporaryDirectory(prefix="textbook-") as folder:
        nbformat.write(notebook, Path(folder, "replay.ipynb"))
        Path(folder, "pytest.ini").touch()
        options = [
            "-vv",
            "--nbval",
            "--nbval-current-env",
            f"--nbval-cell-timeout={_SECONDS_PER_CELL}",
        ]
        command = [
            sys.executable,
            "-m",
            "pytest",
            *options,
            "--junitxml=report.xml",
            "replay.ipynb",
        ]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if run.returncode not in (0, 1):
            raise CourseError(f"nbval could not run:\n{run.stdout[-2000:]}{run.stderr[-2000:]}")
        tests = list(ElementTree.parse(Path(folder, "report.xml")).iter("testcase"))
    return [
        (i, _brief(problem.text or problem.get("message", "")))
        for i, test in enumerate(tests)
        for problem in test
        if problem.tag in ("failure", "error", "skipped")
    ]


def _brief(report: str) -> str:
    """Keep the part of nbval's report that shows the difference, or the error's last line."""
    report = re.sub(r"(#x1B|\x1b)\[[\d;]*m", "", report).strip()
    difference = re.findall(r"^ *([-+]) (.*)", report.partition("mismatch '")[2], re.MULTILINE)
    lines = [f"{'Reference:' if sign == '+' else 'Yours:':<11}{line}" for sign, line in difference]
    return "\n".join(lines[:20]) or report.rpartition("\n")[2]
