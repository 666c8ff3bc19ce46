"""The policy, doubts and merging, through the commands."""

import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from textbook_lib.cli import main
from textbook_lib.grading.judge import _panel

CANVAS = "Student,ID,Section,Averages (5)\n Points Possible,,,10\nAda,1001,x,\nBob,1002,x,\n"


def test_the_policy_is_remembered_and_explained(room):
    room.hand_in(
        {
            "Set_ada_attempt_2026-03-10-12-00-00_a.ipynb": room.notebook("sum(v)"),
            "Set_bob_attempt_2026-03-09-12-00-00_a.ipynb": room.notebook(),
        }
    )
    assert "needs the deadline" in room.grade("--late-penalty", "10%", "--drop", "why")
    room.grade("--due", "2026-03-09 23:59")
    assert room.column("total") == {"ada": "2.7", "bob": "7"}
    room.mark("ada", mean="4", adjustment="-1")
    output = room.grade()
    assert "Policy: due 2026-03-09 23:59; 10% off for each day late; dropped: why." in output
    assert "ada, mean: 4 of 4 (marks.csv)" in output
    ada = room.rows()[0]
    assert [ada[name] for name in ("total", "max_points", "adjustment")] == ["5.3", "7", "-1"]
    assert "1 day late, at 10% a day: less 10%" in room.read("feedback/ada.html")
    room.grade("--late-penalty", "0", "--restore", "why")
    assert (room.rows()[0]["total"], room.rows()[0]["max_points"]) == ("6", "10")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--drop", "median"], "It has: mean, spread, why."),
        (["--drop", "mean", "--drop", "spread", "--drop", "why"], "every question"),
        (["--drop", "why", "--restore", "why"], "both --drop and --restore"),
        (["--late-penalty", "nan"], "from 0 to 100"),
        (["--late-penalty", "ten"], "from 0 to 100"),
    ],
)
def test_a_bad_policy_is_refused(room, flags, message):
    room.hand_in({"ada.pdf": ""})
    assert message in room.grade(*flags, status=2)


def test_a_doubt_keeps_a_student_out_of_the_gradebook_until_marked(room, monkeypatch):
    judge = _panel.judge

    def doubting(*arguments):
        judgement = judge(*arguments)
        first, second = judgement.questions
        return replace(judgement, questions=[replace(first, doubt="It lacks pandas."), second])

    monkeypatch.setattr(_panel, "judge", doubting)
    book = room.root / "canvas.csv"
    book.write_text(CANVAS)
    room.hand_in({"ada_1001_50001_a.ipynb": room.notebook("0")})
    for flags in ([], ["--automatic-only"]):
        assert "needs a look: ada" in room.grade("--gradebook", book, *flags)
        assert not any(line.endswith(",3") for line in room.read("gradebook.csv").splitlines())
    assert (room.column("total")["ada"], room.column("notes")["ada"]) == (
        "",
        "mean: It lacks pandas.",
    )
    assert "lacks pandas" in room.read("report.html")
    assert "no total yet" in room.read("feedback/ada.html")
    room.mark("ada", mean="4")
    room.grade("--gradebook", book)
    assert any(line.endswith(",7") for line in room.read("gradebook.csv").splitlines())


def test_installing_a_package_grades_again_only_those_in_doubt(room, monkeypatch):
    packages = room.root / "packages"
    packages.mkdir()
    monkeypatch.syspath_prepend(packages)
    lacking = room.notebook().replace("def mean(v):", "def mean(v):\\n    import polars_9")
    room.hand_in({"ada.ipynb": lacking, "bob.ipynb": room.notebook()})
    assert "1 needs a look" in room.grade() and "Graded now: 0." in room.grade()
    (packages / "polars_9-1.0.dist-info").mkdir()
    assert "Graded now: 1. Unchanged: 1." in room.grade()


def test_a_regrade_that_a_total_hides_is_named_until_the_total_is_set_again(room):
    room.hand_in({"ada.ipynb": room.notebook("sum(v)"), "bob.ipynb": room.notebook()})
    room.grade()
    room.mark("ada", total="2")  # and not yet read when the set changes
    room.mark("bob", total="6")
    solution = room.rubric.with_suffix(".ipynb")
    solution.write_text(solution.read_text().replace("secret_sum / len(values)", "secret_sum"))
    room.rubric.write_text(room.rubric.read_text().replace("return sum(values)", "return 0"))
    assert "hides a later regrade for: ada, bob." in room.grade()
    assert "mean: The grader now gives 4 and not 0." in room.column("notes")["ada"]
    room.mark("ada", total="6")
    assert "hides a later regrade for: bob." in room.grade()


def test_a_copy_is_merged_without_the_download_or_the_course(room):
    room.hand_in({"ada.ipynb": room.notebook(why="Hm.")})
    room.grade()
    out, room.out = room.out, shutil.copytree(room.out, room.root / "copy")
    room.hand_in({"ada.ipynb": room.notebook(why="Hm."), "bob.ipynb": room.notebook()})
    room.grade()
    room.mark("ada", why="2")
    shutil.rmtree(room.root / "solutions")
    (room.root / "download.zip").unlink()

    output = CliRunner().invoke(main, ["merge", str(room.out), "--out", str(out)]).output
    room.out = out
    assert "ada, why: 2 of 3 (marks.csv)" in output and "Note" not in output
    assert room.column("total") == {"ada": "9", "bob": "7"}
    assert "The secret reason." in room.read("report.html")
    output = CliRunner().invoke(main, ["merge", str(room.root), "--out", str(out)]).output
    assert "holds no grades" in output
