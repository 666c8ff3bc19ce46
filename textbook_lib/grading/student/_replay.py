"""Replaying the reference notebook under nbval, with a student's answers in it."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import nbformat

from ...course import CourseError
from ..authoring import answer_cells
from ..cases import EXPECTED, QuestionResult
from ..judge import Hearing, Launcher, run_job
from ..notebook import read_notebook_file

_SECONDS_PER_CELL = 120

# The student's code gets a shell of its own, so that it cannot disturb the worked cells. It runs in
# a thread, where `await` does not meet the kernel's event loop.
_LOADER = """\
import contextlib as _contextlib, functools as _functools, io as _io, unittest.mock as _mock
from concurrent.futures import ThreadPoolExecutor as _Threads
from textbook_lib.grading.judge._shell import Shell as _Shell
@_functools.cache
def _globals_after(code):
    shell = _Shell(user_ns={{"check": _mock.Mock()}})
    with _contextlib.redirect_stdout(_io.StringIO()), _Threads(1) as thread:
        list(thread.map(shell.run_cell, code))
    return shell.user_ns
def _answer(name, problem, code, kind):
    function = None if problem else _globals_after(code).get(name)
    if kind != "function":
        return function
    def call(*arguments):  # by position, so that the parameters may have any names
        if problem:
            raise RuntimeError(name + ": " + problem)
        sink = _io.StringIO()
        with _contextlib.redirect_stdout(sink), _contextlib.redirect_stderr(sink):
            return function(*arguments)
    return call
_replacements = {{each[0]: _answer(*each) for each in {answers!r}}}
# NBVAL_IGNORE_OUTPUT
"""
_REPLACE = "globals().update(_replacements)"


@dataclass(frozen=True)
class Replay:
    """How many cells nbval compared, and its report on each that differed, by their first line."""

    compared: int
    failures: list[tuple[str, str]]


def replay(hearing: Hearing, solution: Path, launcher: Launcher) -> Replay:
    answers = [
        (name, _problem(v.result), v.code, v.result.kind) for name, v in hearing.verdicts.items()
    ]
    loader = _LOADER.format(answers=answers)
    notebook = nbformat.read(solution, as_version=4)
    positions = answer_cells(read_notebook_file(solution))
    for i in positions:  # what else those cells define stays, and the answers are replaced
        notebook.cells[i].source += f"\n{loader if i == positions[0] else ''}{_REPLACE}"
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    worked = sum(bool(cell.outputs) for cell in code)
    if not worked:
        raise CourseError(
            f"{solution} has no stored outputs, so nbval would compare nothing. "
            "Run all of its cells in Jupyter, and save it."
        )
    seconds = _SECONDS_PER_CELL * len(code)
    reports = run_job(launcher, _nbval, nbformat.writes(notebook), seconds=seconds)
    failures = [(code[i].source.partition("\n")[0], str(report)) for i, report in reports]
    return Replay(worked, failures)


def _problem(result: QuestionResult) -> str:
    """Name what keeps an answer out of the replay: it might hang or end the kernel, or is none."""
    why = result.diagnosis
    return why.title if why and why.evidence.keys().isdisjoint([EXPECTED, "Yours"]) else ""


def _nbval(notebook: str) -> list[tuple[int, str]]:
    with tempfile.TemporaryDirectory(prefix="textbook-") as folder:
        Path(folder, "replay.ipynb").write_text(notebook, encoding="utf-8")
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
