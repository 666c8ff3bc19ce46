"""Grading folders that each version wrote, with every kind of mark, open whole.

Never make them again. Both are for the set in v1/solutions and the download in v1_marked. In
version 1's, two students resubmitted, one then sent a damaged file, one left, one was marked in
marks.xlsx, and marks.csv was saved by a German Excel.
"""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.grading.record.desk import unstamped
from textbook_lib.cli import main
from textbook_lib.grading.record import open_folder

HERE = Path(__file__).parent
GRADE = ["grade", "extra", str(HERE / "v1_marked/download.zip"), "--course", str(HERE / "v1")]


def run(out, *command):
    result = CliRunner().invoke(main, [*command, "--out", str(out)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def grades(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        # A name that is read otherwise today, team_1, is the same student.
        return {row[0][:4]: row[1:-2] for row in csv.reader(file)}


def page(folder, name):
    return (folder / "feedback" / f"{name}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "command", [["merge"], [*GRADE, "--no-sandbox"]], ids=["alone", "regraded"]
)
def test_version_1(tmp_path, command):
    stored = HERE / "v1_marked/graded"
    out = shutil.copytree(stored, tmp_path / "graded")
    output = run(out, *command)
    assert grades(out) == grades(stored)
    assert (
        "Entered since the last run: 15" in output
        and "Note: marks" not in output
        and "left out" not in output
    )
    assert "Schön; aber\n&#34;zu&#34; kurz" in page(out, "müllerzoë")
    assert "From the workbook." in page(out, "booked") and "your PDF" in page(out, "printer")
    history = (out / "history.csv").read_text(encoding="utf-8")
    assert ",leaver,why,,1.5 of 2," in history and ",again,why,,1 of 2," in history
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        assert sum(name.startswith("ada_2001_60011_") for name in archive.namelist()) == 1
    assert "Entered" not in run(out, "merge") and grades(out) == grades(stored)


def test_two_copies_that_were_converted_apart_still_merge(tmp_path):
    first, second = (shutil.copytree(HERE / "v1_marked/graded", tmp_path / name) for name in "ab")
    record = open_folder(first)
    row = record.graded.attempts[0].row
    record.mark(row, "why", "ann", 1, over=[entry.id for entry in record.marks(row, "why")])
    run(second, "merge", str(first))
    assert grades(second)["ada"][:3] == ["5.5", "6.5", "graded"]


def test_version_2(tmp_path):
    stored = HERE / "v2_marked/graded"
    out = shutil.copytree(stored, tmp_path / "graded")
    output = run(out, "merge")
    assert grades(out) == grades(stored) and "Entered" not in output
    now, before = (unstamped((each / "marks.csv").read_bytes()) for each in (out, stored))
    assert now == before
    assert "again, why: The markers disagree: 1 (marks.csv), 2 (ben)." in output
    for words in (
        "Give an example.",
        "Which cell shows it?",
        "but short",
        "Je ne sais",
        "less 10%",
    ):
        assert words in page(out, "müllerzoë")
    assert open_folder(out).exported("Extra (7)") == {"2001": [6.5]}
