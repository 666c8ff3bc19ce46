"""What users stored with version 1 of the formats still opens whole.

The files in v1/ were written by that version. Never make them again: add a folder for a new one.
"""

import base64
import json
import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

import nbformat
import pytest
from click.testing import CliRunner

from tests.grading.record.desk import unstamped
from textbook_lib import BernoulliNaiveBayes
from textbook_lib.cli import main
from textbook_lib.grading.cases import Suite, call_on_cases, home
from textbook_lib.grading.cases._bans import from_version_1


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "v1", tmp_path / "course"))
    return Path.cwd()


def textbook(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_an_answered_notebook_is_checked_without_its_course(stored):
    shutil.rmtree("solutions")
    right, wrong = (textbook("check", f"submissions/sample{n}.ipynb") for n in (1, 2))
    assert right.exit_code == 0 and "4.5 of 4.5 points" in right.output
    assert wrong.exit_code == 1 and "2.5 of 4.5 points" in wrong.output
    assert "Columns for rows. You divide by the total of each column." in wrong.output


def test_its_own_cells_still_run(stored, capsys):
    namespace = {}
    for cell in nbformat.read("submissions/sample1.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    assert "Functions: 4.5 of 4.5 points." in capsys.readouterr().out


def test_a_grading_folder_gives_the_same_grades_and_keeps_its_marks(stored):
    grades, marks = Path("graded/grades.csv"), Path("graded/marks.csv")
    before = grades.read_bytes(), marks.read_bytes()
    grades.unlink()
    result = textbook("grade", "extra", "submissions", "--out", "graded", "--no-sandbox")
    assert result.exit_code == 0 and "Status: 2 graded" in result.output
    assert (grades.read_bytes(), unstamped(marks.read_bytes())) == before
    assert "Reread week 1." in Path("graded/feedback/sample2.html").read_text(encoding="utf-8")


def test_the_rubric_is_released_again(stored):
    assert textbook("release").exit_code == 0
    assert "0 of 4.5 points" in textbook("check", "exercises/extra.ipynb").output


def test_all_that_a_rubric_could_ban_is_still_banned():
    """The file has each name that version 1 stored, with the public names that it stood for."""
    bans = json.loads((Path(__file__).parent / "bans_of_version_1.json").read_bytes())
    for stored, meant in bans.items():
        banned = set()
        for ban in from_version_1(stored):
            with suppress(AttributeError):  # not every heir of a base has every method
                banned.add(home(resolve_name(ban)))
        assert {home(resolve_name(name)) for name in meant} <= banned, stored


def test_a_notebook_that_was_handed_out_keeps_its_bans(stored):
    data = json.loads(zlib.decompress(base64.b64decode(packed_in("submissions/sample1.ipynb"))))
    data["questions"][0]["off_limits"] = [
        "textbook_lib.models._generative:GenerativeClassifier.fit"
    ]
    suite = Suite.unpack("1:" + base64.b64encode(zlib.compress(json.dumps(data).encode())).decode())

    def answer():
        BernoulliNaiveBayes().fit([[1, 0], [0, 1]], [0, 1])

    assert call_on_cases(answer, {}, [(0, [])], suite.questions[0].off_limits)[1].endswith(".fit")


def packed_in(path):
    return re.search(r"1:([\w+/=]{100,})", Path(path).read_text(encoding="utf-8"))[1]
