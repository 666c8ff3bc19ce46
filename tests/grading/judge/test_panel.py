"""Judges in other processes give the same judgements, and fail as safely, as one in this."""

import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.grading.judge.judging import best_launcher, grade, needs_bubblewrap
from tests.grading.judge.test_sandbox import none_left, processes_called
from tests.grading.submissions import COURSE, answered, as_json, secret_suite
from textbook_lib.course import CourseError
from textbook_lib.grading.judge import Plain, Sandbox, WebAssembly, panel
from textbook_lib.grading.judge._panel import _Apart
from textbook_lib.grading.notebook import read_notebook

SLIP = "return (counts + alpha) / (counts - alpha).sum(axis=1, keepdims=True)"
READS_A_BUILTIN = SLIP.replace("- alpha", "+ credits")  # which only `site` defines


def other_judges():
    children = psutil.Process().children()
    return [c for c in children if c.status() != "zombie" and "_panel" in " ".join(c.cmdline())]


@pytest.mark.parametrize(
    "launcher",
    [
        Plain,
        pytest.param(Sandbox, marks=needs_bubblewrap),
        pytest.param(WebAssembly, marks=pytest.mark.slow),
    ],
)
def test_the_judgement_is_the_same_in_another_process(launcher):
    launcher = launcher()
    with _Apart(secret_suite(), launcher) as apart:
        for cells in (answered(), answered(SLIP), answered(READS_A_BUILTIN)):
            cells = read_notebook(as_json(cells).encode())
            assert apart.judge(cells) == grade(cells, launcher)


@pytest.mark.parametrize(("notebooks", "at_once", "processes"), [(5, 3, 0), (99, 1, 0), (99, 3, 2)])
def test_processes_start_only_where_they_pay_and_none_is_left(notebooks, at_once, processes):
    slow = answered(before=["import time; time.sleep(0.3)"])
    with (
        panel(secret_suite(), best_launcher(), 3, notebooks) as judge,
        ThreadPoolExecutor(at_once) as pool,
    ):
        assert {each.points for each in pool.map(judge, [slow] * 3)} == {20}
        assert len(other_judges()) == processes
    assert other_judges() == []


def test_a_fault_there_is_raised_here_and_costs_one_notebook():
    with _Apart(secret_suite(), best_launcher()) as apart:
        with pytest.raises(AttributeError):
            apart.judge(["no cell"])
        assert apart.judge(answered()).points == 20


def test_no_student_is_blamed_when_a_judge_is_killed():
    with _Apart(secret_suite(), best_launcher()) as apart:
        apart.judge(answered())
        [process] = other_judges()
        process.kill()
        with pytest.raises(CourseError, match="No student is blamed"):
            apart.judge(answered())


def test_no_file_of_the_current_folder_is_imported(monkeypatch, tmp_path):
    for name in ("linecache", "pickle", "signal", "numpy", "textbook_lib"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a student wrote this')")
    monkeypatch.chdir(tmp_path)
    with _Apart(secret_suite(), best_launcher()) as apart:
        assert apart.judge(answered()).points == 20


@needs_bubblewrap
def test_a_judge_and_its_worker_die_with_a_command_that_is_killed():
    name = secrets.token_hex(6)
    sleeper = f"import ctypes, time; ctypes.CDLL(None).prctl(15, b'{name}'); time.sleep(100)"
    program = (
        "from tests.grading.judge.test_panel import *\n"
        "from tests.grading.judge.test_panel import _Apart\n"
        f"_Apart(secret_suite(), Sandbox()).judge(answered({sleeper!r}))"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=COURSE.root) as process:
        while not processes_called(name) and process.poll() is None:
            time.sleep(0.05)
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert none_left(name)
    assert psutil.wait_procs(family, timeout=20)[1] == []
