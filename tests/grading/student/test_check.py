"""Self-checks: in the notebook, with `textbook check`, and with pytest."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient

from tests.grading.classroom.conftest import Classroom
from tests.grading.judge.judging import needs_bubblewrap
from tests.grading.submissions import COURSE, SET, SMOOTH, answered, as_json, blank, save
from textbook_lib.cli import main
from textbook_lib.grading import load_check
from textbook_lib.grading.cases import PACKED
from textbook_lib.grading.notebook import Cell

FORGETS = "return (counts + alpha) / counts.sum(axis=1, keepdims=True)"
SETUP = next(cell for cell in blank() if "load_check" in cell.source)


@pytest.fixture(autouse=True)
def away_from_the_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)])


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def in_a_kernel(cells):
    notebook = nbformat.reads(as_json(cells), as_version=4)
    NotebookClient(notebook, kernel_name="python3").execute()
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.slow
def test_a_student_with_only_the_notebook_can_do_the_whole_set():
    outputs = [output for cell in in_a_kernel(answered()) for output in cell]
    assert any("Chosen: α" in output.get("text", "") for output in outputs)
    assert "Functions: 20 of 20 points" in outputs[-1].data["text/plain"]


def test_check_in_a_kernel_never_raises_and_escapes_the_students_text():
    bodies = ["exit()", "input()", "while True: pass", "raise ValueError('<img src=x>\\x1b[2J')"]
    code = [f"def make_folds(n, k):\n    {body}\ncheck(make_folds)" for body in bodies]
    code += ["check(3)", "check()", "check(len)", "make_folds = lambda n, k: []\ncheck(make_folds)"]
    _, *outputs = in_a_kernel([SETUP, *(Cell("code", each) for each in code)])
    shown = [output.data for [output] in outputs]
    for data, words in zip(shown, ["Exits", "Asks for input", "Did not finish"], strict=False):
        assert words in data["text/plain"]
    assert "&lt;img src=x&gt;" in shown[3]["text/html"]
    assert "<img" not in shown[3]["text/html"]
    assert "\x1b" not in shown[3]["text/plain"]
    assert all("check(smooth_counts)" in data["text/plain"] for data in shown[4:7])
    assert "Items are left out" in shown[7]["text/plain"]


def test_check_outside_jupyter_prints_text_and_loads_no_more_than_numpy(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"{SETUP.source}\ndef smooth_counts(counts, alpha): {FORGETS}\ncheck(smooth_counts)\n"
        "import sys; print({'scipy', 'matplotlib', 'IPython', 'nbformat'} & set(sys.modules))",
        encoding="utf-8",
    )
    run = subprocess.run(
        [sys.executable, "-X", "utf8", script], capture_output=True, encoding="utf-8"
    )
    assert "αV is missing" in run.stdout
    assert "<div" not in run.stdout
    assert run.stdout.endswith("set()\n")


@pytest.mark.parametrize(("packed", "cure"), [("1:AAAA", "fresh download"), ("3:", "newer")])
def test_damaged_or_newer_data_is_explained(packed, cure, capsys):
    broken = load_check(packed)
    broken(len)
    broken.summary()
    assert not broken.ready("smooth_counts")
    assert capsys.readouterr().out.count(cure) == 4


def test_exit_codes_of_the_command(tmp_path):
    assert check(save(answered(), tmp_path / "any name.ipynb")).exit_code == 0
    wrong = check(save(answered(FORGETS), tmp_path / "wrong.ipynb"))
    assert wrong.exit_code == 1
    assert "αV is missing" in wrong.output
    assert "16 of 20 points" in wrong.output

    (tmp_path / "broken.ipynb").write_text("{")
    save([Cell("code", "1")], tmp_path / "other.ipynb")
    for name, cause in [
        ("absent", "cannot be opened"),
        ("broken", "damaged"),
        ("other", "no cell"),
    ]:
        result = check(f"{name}.ipynb")
        assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert "--course" in check("wrong.ipynb", "--nbval").output


def test_a_notebook_without_its_data_is_checked_against_the_course(tmp_path):
    shutil.copy(COURSE.solutions / f"{SET}.ipynb", tmp_path / "copy.ipynb")
    assert check("copy.ipynb", "--course", COURSE.root).exit_code == 0
    damaged = [Cell(cell.kind, PACKED.sub('"1:AAAA"', cell.source)) for cell in answered()]
    assert check(save(damaged, tmp_path / "damaged.ipynb"), "--course", COURSE.root).exit_code == 0
    assert "fresh download" in check("damaged.ipynb").output


def test_nbval_shows_the_outputs_that_differ_and_obeys_no_skip_of_the_students(tmp_path):
    cells = answered(f"# NBVAL_SKIP\nprint('mine')\n{FORGETS}", after=["import os; os._exit(0)"])
    result = check(save(cells, tmp_path / "wrong.ipynb"), "--nbval", "--course", COURSE.root)
    assert result.exit_code == 1
    assert "nbval, in the cell that starts: for alpha in" in result.output
    assert "Reference: α = 0.1  0.763" in result.output
    assert "Yours:     α = 0.1  0.789" in result.output
    assert "folds = make_folds" not in result.output


@pytest.mark.slow
def test_pytest_gives_one_test_per_question_and_survives_an_exit(tmp_path):
    run = run_pytest(save(answered(f"import os; os._exit(0)\n{SMOOTH}"), tmp_path / "a.ipynb"))
    assert "1 failed, 4 passed" in run.stdout
    assert "a.ipynb::smooth_counts" in run.stdout
    assert "5 failed" in run_pytest(save(blank(), tmp_path / "b.ipynb")).stdout
    assert "5 passed" in run_pytest(COURSE.solutions / f"{SET}.ipynb").stdout


def test_bare_pytest_runs_no_notebook(tmp_path):
    save(answered(), tmp_path / "handed in.ipynb")
    save([Cell("code", "def f(): pass")], tmp_path / "theirs.ipynb")
    (tmp_path / "broken.ipynb").write_text("{")
    (tmp_path / "test_theirs.py").write_text("def test_it(): assert 1 + 1 == 2")
    assert " 1 passed in" in run_pytest().stdout


def writes(path):
    return f"try: open({str(path)!r}, 'w').close()\nexcept OSError: pass"


@pytest.mark.slow
@needs_bubblewrap
def test_every_way_to_check_uses_the_sandbox(tmp_path):
    code = f"%%time\n{writes(tmp_path / 'escaped')}\nimport asyncio\nONE = 1"
    cells = answered(f"assert ONE\n{SMOOTH}", before=[code, "await asyncio.sleep(0)"])
    path = save([*cells, Cell("code", "ONE = 0")], tmp_path / "a.ipynb")
    result = check(path, "--nbval", "--course", COURSE.root)
    assert (result.exit_code, "all agree" in result.output) == (0, True), result.output
    assert "5 passed" in run_pytest(path).stdout
    assert not (tmp_path / "escaped").exists()


@pytest.mark.usefixtures("no_sandbox_at_all")
def test_with_no_sandbox_students_can_still_check_their_own_work(tmp_path):
    result = check(save(answered(before=[writes(tmp_path / "mine")]), tmp_path / "a.ipynb"))
    assert (result.exit_code, "no sandbox" in result.output) == (0, True)
    assert (tmp_path / "mine").exists()


@needs_bubblewrap
def test_a_rubric_that_came_with_the_notebook_runs_only_in_the_sandbox(tmp_path):
    room = Classroom(tmp_path)
    room.rubric.write_text(f"{writes(tmp_path / 'escaped')}\n{room.rubric.read_text()}")
    assert check(room.rubric.with_suffix(".ipynb")).exit_code == 0
    assert not (tmp_path / "escaped").exists()


def test_of_two_sets_with_the_same_functions_a_notebook_is_checked_against_its_own(tmp_path):
    room = Classroom(tmp_path)
    second = room.rubric.with_name("02_twice.ipynb")
    text = room.rubric.with_suffix(".ipynb").read_text()
    second.write_text(text.replace("return secret_sum", "return 2 * secret_sum"))
    shutil.copy(room.rubric, second.with_suffix(".py"))
    shutil.copy(second, "renamed.ipynb")
    assert check("renamed.ipynb", "--course", tmp_path).exit_code == 0

    bare = [Cell("code", "def mean(v): return 2 * sum(v) / len(v)")]
    assert "Rename it" in check(save(bare, tmp_path / "a.ipynb"), "--course", tmp_path).output
    named = check(save(bare, tmp_path / "my 02_twice.ipynb"), "--course", tmp_path)
    assert "mean: 4 of 4" in named.output
