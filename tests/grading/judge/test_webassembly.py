"""The sandbox for any system. A worker takes seconds to start, so each test asks much of one."""

import os
import socket
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner
from deno import find_deno_bin

from tests.exercises.sets import SECRET_SEED, source, suite
from tests.grading.classroom.conftest import Classroom
from tests.grading.judge.judging import ALL, ALL_BUT_FIRST, grade, points
from tests.grading.judge.test_disasters import DISASTERS
from tests.grading.submissions import COURSE, SMOOTH, answered, save, smooth_counts
from textbook_lib.cli import main
from textbook_lib.grading.judge import WebAssembly, _webassembly
from textbook_lib.grading.judge._launch import started
from textbook_lib.grading.judge._passes import at_the_end
from textbook_lib.grading.judge._session import Session
from textbook_lib.grading.notebook import plan

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def launcher():
    return WebAssembly()


def test_files_the_environment_programs_and_the_network_are_out_of_reach(
    launcher, tmp_path, monkeypatch
):
    monkeypatch.setenv("MADE_UP_TOKEN", "secret")
    other, escaped = tmp_path / "other.json", tmp_path / "escaped"
    other.write_text("{}")
    server = socket.create_server(("127.0.0.1", 0))
    solution, script = str(COURSE.solutions / "07_smoothing.py"), str(_webassembly._SCRIPT)
    probes = [
        f"Deno.readTextFileSync({solution!r})",
        f"Deno.readTextFileSync({script!r})",  # which it could read while it started
        f"process.getBuiltinModule('fs').readFileSync({solution!r})",
        f"import({other.as_uri()!r}, {{with: {{type: 'json'}}}})",
        f"Deno.writeTextFileSync({str(escaped)!r}, 'x')",
        "caches.open('kept')",
        "Deno.env.get('MADE_UP_TOKEN').length",
        f"new Deno.Command({sys.executable!r}, {{args: ['-V']}}).outputSync()",
        f"Deno.connect({{hostname: '127.0.0.1', port: {server.getsockname()[1]}}})",
    ]
    attempts = ", ".join(f"(async () => {each})()" for each in probes)
    ask = f"Promise.allSettled([{attempts}]).then((all) => all.map((p) => p.status).join(' '))"
    code = f"""\
import os, pyodide.code, pyodide.ffi
assert not os.path.exists({solution!r}) and 'MADE_UP_TOKEN' not in os.environ
open('notes.txt', 'w').write('x')
raise ValueError(pyodide.ffi.run_sync(pyodide.code.run_js({ask!r})))"""
    with server:
        with started(launcher) as worker:
            [outcome] = worker.ask("run", 100, source=code, seconds=10)["outcomes"]
        assert outcome["message"].split() == ["rejected"] * len(probes)
        assert not escaped.exists()

        (tmp_path / "free.js").write_text(f"console.log(await {ask}); Deno.exit()")
        command = [find_deno_bin(), "run", "--allow-all", "--no-config", "free.js"]
        variables = {**os.environ, "DENO_DIR": str(tmp_path), "DENO_NO_UPDATE_CHECK": "1"}
        free = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert free.stdout.split() == ["fulfilled"] * len(probes), free.stderr


@pytest.mark.parametrize(
    ("name", "in_doubt"),
    [("endless loop", True), ("loop inside C", True), ("os._exit", True), ("input", False)],
)
def test_a_disaster_in_one_answer_costs_that_answer_alone(name, in_doubt, launcher):
    code, title, _ = DISASTERS[name]
    judgement = grade(answered(code), launcher, seconds=0.3)
    first = judgement.questions[0]
    assert points(judgement) == ALL_BUT_FIRST
    assert (first.diagnosis.title, bool(first.doubt)) == (title, in_doubt)


def test_waiting_for_ever_at_top_level_costs_nothing_and_is_explained(launcher):
    judgement = grade(answered(after=["import time\ntime.sleep(1000)"]), launcher, seconds=0.3)
    assert points(judgement) == ALL
    assert "ran too long" in judgement.notes[0]


HOARDS = {
    "arrays": "held = [np.ones(2**22) for _ in range(99)]",
    "files": "for n in range(99): open(f'junk{n}', 'wb').write(bytes(2**25))",
    "JavaScript": "import js\nheld = [js.Uint8Array.new(2**25).fill(1) for _ in range(99)]",
}


@pytest.mark.parametrize("name", HOARDS)
def test_memory_is_limited_in_total(name):
    judgement = grade(answered(HOARDS[name]), WebAssembly(memory=600 * 2**20))
    assert judgement.questions[0].diagnosis.title == "Out of memory"
    assert points(judgement) == ALL_BUT_FIRST


def test_the_worker_dies_with_a_judge_that_is_killed():
    program = (
        "from tests.grading.judge.test_webassembly import *\n"
        "with started(WebAssembly()) as worker:\n"
        "    print(worker._process.pid, flush=True)\n"
        "    worker.ask('run', 100, source='sum(iter(int, 1))', seconds=100)"
    )
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, cwd=COURSE.root, stdout=subprocess.PIPE) as process:
        worker = psutil.Process(int(process.stdout.readline()))
        time.sleep(0.5)
        process.kill()
    for _ in range(200):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.1)
    worker.kill()
    pytest.fail("The worker outlived its judge.")


def test_what_one_answer_patches_does_not_reach_the_next(launcher):
    judgement = grade(answered("np.argmin = np.argmax\nglobals()['Counter'] = None"), launcher)
    assert (points(judgement), judgement.questions[0].doubt) == (ALL_BUT_FIRST, "")


MAGICAL = answered(
    "pass",
    before=["!echo hello", "import asyncio\nawait asyncio.sleep(0)\nONE = 1"],
    after=["%%time\n" + smooth_counts(f"assert ONE\n{SMOOTH}")],
)


def test_ipython_decides_here_too(launcher):
    assert points(grade(MAGICAL, launcher)) == ALL


def test_a_pass_that_cannot_run_is_a_doubt(monkeypatch):
    monkeypatch.setattr(_webassembly, "_NOT_FOR_THE_SHELL", {"traitlets"})
    judgement = grade(MAGICAL, WebAssembly())
    assert points(judgement) == ALL_BUT_FIRST and "IPython" in judgement.questions[0].doubt


def test_every_solution_earns_all(launcher):
    with Session(launcher, 3) as session:
        for name in COURSE.set_names():
            cases = suite(name, SECRET_SEED)
            verdicts = at_the_end(plan(source(name).solution, cases), session, cases.questions)
            assert [each.result.diagnosis for each in verdicts] == [None] * len(cases.questions)
        assert session.failures == {}


def test_without_bubblewrap_a_class_is_graded_and_doubts_wait(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    room = Classroom(tmp_path)
    answers = {
        "wrong": "sum(v)",
        "scipy": "__import__('scipy.stats').stats.tmean(v)",
        "wide": "__import__('numpy').array(v).dot([10**7] * len(v)) / len(v) / 10**7",
    }
    room.hand_in({f"{name}.ipynb": room.notebook(code) for name, code in answers.items()})
    assert "the sandbox is WebAssembly" in room.grade(sandbox=True)
    assert room.column("total") == {"wrong": "3", "scipy": "", "wide": ""}
    room.grade()
    assert room.column("total") == {"wrong": "3", "scipy": "7", "wide": "7"}


def test_without_bubblewrap_check_is_sandboxed_and_names_the_way_out(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    mine = tmp_path / "mine"
    path = str(save(answered(f"open({str(mine)!r}, 'w')\n{SMOOTH}"), tmp_path / "a.ipynb"))
    result = CliRunner().invoke(main, ["check", path])
    assert (result.exit_code, "add --no-sandbox" in result.output) == (1, True), result.output
    result = CliRunner().invoke(main, ["check", path, "--nbval", "--course", str(COURSE.root)])
    assert (result.exit_code, "add --no-sandbox" in result.output) == (2, True), result.output
    assert not mine.exists()
    assert CliRunner().invoke(main, ["check", path, "--no-sandbox"]).exit_code == 0
