import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from textbook_lib.cli import main
from textbook_lib.grading.cases import Suite

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")


@pytest.fixture
def root(room):
    """A folder laid out as /autograder is, with the wheel in an environment of its own."""
    path, root = room.root / "autograder.zip", room.root / "autograder"
    arguments = ["gradescope", "01_averages", "--out", str(path), "--course", str(room.root)]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert "points to 7" in result.output
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            Path(archive.extract(member, root / "source")).chmod(member.external_attr >> 16)
    with zipfile.ZipFile(next(root.glob("source/*.whl"))) as wheel:
        wheel.extractall(root / "installed")
    shutil.copy(root / "source/run_autograder", root)
    (root / "submission").mkdir()
    return root


def run(root, files, python=sys.executable):
    for name, text in files.items():
        (root / "submission" / name).write_text(text)
    # As root, this test's Python may be closed to other users; see the test with bubblewrap.
    settings = {"TEXTBOOK_PYTHON": python, "TEXTBOOK_USER": "", "PYTHONPATH": f"{root}/installed"}
    subprocess.run(["./run_autograder"], cwd=root, env={**os.environ, **settings})
    return json.loads((root / "results/results.json").read_text())


def test_a_submission_gets_its_points_and_hints(room, root):
    shutil.rmtree(room.rubric.parent)
    results = run(root, {"renamed.ipynb": room.notebook("sum(v)"), "notes.pdf": ""})
    assert results["score"] == 3
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        ("mean", 0, 4, "failed"),
        ("spread", 3, 3, "passed"),
    ]
    assert "Not divided" in results["tests"][0]["output"]
    assert "Expected" not in results["tests"][0]["output"]
    assert {part["output_format"] for part in [results, *results["tests"]]} == {"text"}


def test_the_zip_holds_no_solution(root):
    names = {path.name for path in root.glob("source/*") if path.suffix != ".whl"}
    assert names == {"setup.sh", "run_autograder", "suite.txt"}
    assert "secret" not in str(Suite.unpack((root / "source/suite.txt").read_text()))


@pytest.mark.parametrize(("files", "words"), [({}, "empty"), ({"a.pdf": ""}, "only a.pdf")])
def test_no_notebook_is_explained(root, files, words):
    assert words in run(root, files)["output"]


def test_there_are_results_even_when_python_fails(root):
    assert "not your grade" in run(root, {}, python="false")["output"]


@pytest.mark.skipif(
    not shutil.which("bwrap") or os.geteuid() != 0, reason="needs bubblewrap, and to be root"
)
def test_students_code_cannot_reach_the_cases_or_the_results(room, root):
    def reach(path, mode):
        return f"(open('/tmp/autograder/{path}', '{mode}') and 0) or sum(v) / len(v)"

    # bubblewrap only sets the stage: a Python that any user can read, as on Gradescope.
    stage = ["bwrap", "--dev-bind", "/", "/", "--perms", "1777", "--tmpfs", "/tmp"]
    stage += ["--cap-add", "ALL", "--bind", root, "/tmp/autograder"]
    prefixes = sorted({Path(sys.base_prefix), Path(sys.prefix)})
    above = sorted({parent for prefix in prefixes for parent in prefix.parents[:-1]})
    closed = [path for path in above if not path.stat().st_mode & 1]
    for path in above:
        stage += ["--perms", "0755", "--tmpfs" if path in closed else "--dir", path]
    for prefix in prefixes:
        stage += ["--ro-bind", prefix, prefix]
    settings = {"TEXTBOOK_PYTHON": sys.executable, "PYTHONPATH": "/tmp/autograder/installed"}

    for path, mode, score in [
        ("run_autograder", "r", 7),
        ("source/suite.txt", "r", 3),
        ("results/results.json", "a", 3),
    ]:
        (root / "submission/a.ipynb").write_text(room.notebook(reach(path, mode)))
        command = [*stage, "--chdir", "/tmp/autograder", "./run_autograder"]
        subprocess.run(command, env={"PATH": os.defpath, **settings}, check=True)
        assert json.loads((root / "results/results.json").read_text())["score"] == score


@pytest.mark.parametrize("system_python_is_old", [True, False])
def test_setup_installs_a_later_python_only_if_needed(root, tmp_path, system_python_is_old):
    log, tools = tmp_path / "log", tmp_path / "environment/bin"
    tools.mkdir(parents=True)
    for name in ("python3", "python3.12", "python", "apt-get", "add-apt-repository"):
        status = int(name == "python3" and system_python_is_old)
        (tools / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{log}"\nexit {status}\n')
        (tools / name).chmod(0o755)
    settings = {"PATH": f"{tools}:{os.environ['PATH']}", "TEXTBOOK_ENVIRONMENT": str(tools.parent)}
    subprocess.run([root / "source/setup.sh"], env=settings, check=True)

    *before, environment, install = log.read_text().splitlines()
    assert ("apt-get install -y python3.12 python3.12-venv" in before) == system_python_is_old
    assert environment.startswith(
        "python3.12 -m venv" if system_python_is_old else "python3 -m venv"
    )
    assert install.endswith(str(next(root.glob("source/*.whl"))))
