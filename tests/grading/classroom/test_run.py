import json
import shutil
import subprocess
import sys
import time
import zipfile

import pytest

from tests.grading.record.desk import unstamped
from textbook_lib._files import locked
from textbook_lib.grading.classroom import _run
from textbook_lib.grading.judge import _panel

OTHER_SET = json.dumps({"cells": [{"cell_type": "markdown", "source": "# Exercises 2: Medians"}]})


def test_nobody_vanishes_and_no_trouble_is_a_zero(room):
    room.hand_in(
        {
            "right_1_11_renamed.ipynb": room.notebook(),
            "wrong_LATE_2_12_a.ipynb": room.notebook("sum(v)", why="To share it out."),
            "blank_3_13_a.ipynb": room.blank,
            "printer_4_14_a.pdf": "%PDF",
            "broken_5_15_a.ipynb": room.notebook()[:200],
            "lost_6_16_a.ipynb": OTHER_SET,
            "huge_7_17_a.ipynb": room.notebook() + " " * 50 * 2**20,
        }
    )
    room.grade()
    assert [list(row.values())[:8] for row in room.rows()] == [
        ["blank", "0", "10", "graded", "no", "0", "0", "0"],
        ["broken", "", "10", "unreadable", "no", "", "", ""],
        ["huge", "", "10", "too large", "no", "", "", ""],
        ["lost", "", "10", "wrong set", "no", "", "", ""],
        ["printer", "", "10", "no notebook", "no", "", "", ""],
        ["right", "7", "10", "graded", "no", "4", "3", "0"],
        ["wrong", "3", "10", "awaiting marks", "yes", "0", "3", ""],
    ]
    assert ",".join(room.rows()[0]).startswith("student,total,max_points,status,late,mean,spread")
    notes = room.column("notes")
    assert "a.pdf" in notes["printer"] and "Medians" in notes["lost"] and "50 MB" in notes["huge"]
    assert "not a mark of zero" in room.read("feedback/printer.html")
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        assert len(archive.namelist()) == 6
        page = archive.read("wrong_LATE_2_12_feedback.ipynb").decode()
    assert "Not divided" in page and "opens: printer. Send them" in room.read("report.html")


def test_another_sets_notebook_that_shares_one_name_is_not_a_zero(room):
    room.rubric.write_text(
        room.rubric.read_text() + "rubric.question('low').cases('any', points=1)(numbers)\n"
    )
    path = room.rubric.with_suffix(".ipynb")
    solution = json.loads(path.read_text())
    low = "def low(v):\n    # BEGIN SOLUTION\n    return min(v)\n    # END SOLUTION"
    solution["cells"].append({"cell_type": "code", "source": low})
    path.write_text(json.dumps(solution))
    retitled = room.notebook().replace("Averages", "Medians")
    room.hand_in({"ada.ipynb": retitled, "bob.ipynb": retitled.replace("def spread", "def middle")})
    room.grade()
    # The new title is text of her own, which might be her written answer.
    assert room.column("status") == {"ada": "awaiting marks", "bob": "wrong set"}


def test_the_latest_attempt_counts_and_the_report_says_so(room):
    room.hand_in(
        {
            "Set_ada_attempt_2026-03-09-12-00-00_a.ipynb": room.notebook(),
            "Set_ada_attempt_2026-03-10-12-01-00_a.ipynb": room.notebook("sum(v)"),
            "Set_bob_attempt_2026-03-10-12-00-59_a.ipynb": room.notebook(),
            "Set_bob_attempt_2026-03-11-12-00-00_a.pdf": "%PDF",
        }
    )
    room.grade("--due", "2026-03-10 12:00")
    assert room.column("total") == {"ada": "3", "bob": "7"}
    assert room.column("late") == {"ada": "yes", "bob": "no"}
    assert "2 attempts. The latest, of 2026-03-10 12:01, counts" in room.read("report.html")
    assert "The latest that includes a notebook" in room.read("report.html")


def test_answers_count_before_a_blank_copy_or_another_notebook(room):
    files = {"a.ipynb": room.notebook(), "b.ipynb": room.blank, "c.ipynb": OTHER_SET}
    room.hand_in({f"Ada_1_assignsubmission_file/{name}": text for name, text in files.items()})
    room.grade()
    assert room.column("total") == {"Ada": "7"}
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        assert archive.namelist() == ["Ada_1_assignsubmission_file/feedback.html"]


def test_marks_are_merged_and_reach_the_gradebook_and_the_student(room):
    book = room.root / "canvas.csv"
    text = "Student,ID,Section,Averages (5)\n Points Possible,,,10.00\nA,1,x,\nB,2,x,\n"
    book.write_bytes(text.encode())
    room.hand_in({"ada_1_11_a.ipynb": room.notebook("sum(v)", "Hm."), "bob_2_12_a.pdf": "%PDF"})

    output = room.grade("--gradebook", book)
    assert room.rows("gradebook.csv") == []
    assert "awaiting marks: ada" in output and "no notebook: bob" in output
    room.grade("--gradebook", book, "--automatic-only")
    assert room.exported() == {"A": "3"}

    room.mark("ada", why="1,5", mean="2", comment="Schön <b>")
    room.mark("bob", total="5")
    sheet = (room.out / "marks.csv").read_bytes()
    assert "Graded now: 0" in room.grade("--gradebook", book)
    assert room.exported() == {"A": "6.5", "B": "5"}
    assert room.column("status") == {"ada": "graded", "bob": "graded"}
    assert "Schön &lt;b&gt;" in room.read("feedback/ada.html")
    assert unstamped((room.out / "marks.csv").read_bytes()) == sheet
    assert book.read_text() == text
    assert "gradebook.csv is from an earlier run" in room.grade()


@pytest.mark.parametrize(
    ("maximum", "flags", "expected"),
    [("100", [], "70"), ("100", ["--automatic-only"], "70"), ("7", ["--automatic-only"], "7")],
)
def test_grades_fit_the_gradebooks_maximum(room, maximum, flags, expected):
    book = room.root / "moodle.csv"
    text = f"Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ada,{{}},{maximum}.00\n"
    book.write_text(text.format(""))
    room.hand_in({"Ada_1_assignsubmission_file/a.ipynb": room.notebook()})
    output = room.grade("--gradebook", book, *flags)
    assert room.exported() == {"Participant 1": expected}
    assert ("scaled from 10 points to 100" in output) == (maximum == "100")


def test_an_emailed_notebook_takes_the_place_of_a_pdf_in_the_gradebook(room):
    book = room.root / "canvas.csv"
    book.write_text("Student,ID,SIS Login ID,Averages (5)\nAda King,1,aking,\n")
    room.hand_in({"kingada_1_11_a.pdf": "%PDF", "aking.ipynb": room.notebook()})
    output = room.grade("--gradebook", book)
    assert room.exported() == {"Ada King": "7"}
    assert "gives no maximum" in output and "Left as they were" not in output


def test_a_resubmission_sets_the_old_marks_aside(room):
    room.hand_in({"ada.ipynb": room.notebook("sum(v)")})
    room.grade()
    room.mark("ada", mean="1")
    room.hand_in({"ada.ipynb": room.notebook(), "bob.pdf": ""})
    room.grade()
    assert room.column("status")["ada"] == "resubmitted"
    assert "earlier attempt no longer counts: mean 1." in room.read("report.html")
    assert [row["student"] for row in room.rows("marks.csv")] == ["ada", "ada", "bob"]
    room.mark("ada", comment="Better")
    room.grade()
    assert (room.column("status")["ada"], room.column("total")["ada"]) == ("graded", "7")


def test_a_bad_mark_stops_the_run_and_changes_nothing(room):
    room.hand_in({"ada.ipynb": room.notebook()})
    room.grade()
    room.mark("ada", why="4")
    before = room.read("grades.csv")
    assert "marks.csv B2 (ada, why)" in room.grade(status=2)
    assert room.read("grades.csv") == before


def test_a_second_run_grades_only_what_changed(room, monkeypatch):
    files = {"ada.ipynb": room.notebook(), "bob.ipynb": room.notebook()}
    room.hand_in(files)
    assert "Graded now: 2. Unchanged: 0" in room.grade()
    room.hand_in({**files, "bob.ipynb": room.notebook("0")})
    assert "Graded now: 1. Unchanged: 1" in room.grade()
    max((room.out / "results").iterdir(), key=lambda path: path.stat().st_mtime).write_text("{")
    assert "Graded now: 1. Unchanged: 1" in room.grade()

    room.rubric.write_text(room.rubric.read_text().replace("points=4", "points=5"))
    assert "Graded now: 2. Unchanged: 0" in room.grade()
    assert room.column("total") == {"ada": "8", "bob": "3"}
    monkeypatch.setattr(_run, "grader_fingerprint", lambda: "another grader")
    assert "Graded now: 2. Unchanged: 0" in room.grade()


def test_a_student_who_leaves_the_download_is_named_and_can_return(room):
    files = {"ada.ipynb": room.notebook(why="Hm."), "bob.pdf": ""}
    room.hand_in(files)
    room.grade()
    room.mark("ada", why="3")
    room.hand_in({"bob.pdf": ""})
    assert "left out: ada" in room.grade()
    assert not (room.out / "feedback/ada.html").exists()
    room.hand_in(files)
    assert "Graded now: 0" in room.grade()
    assert room.column("total")["ada"] == "10"


def test_the_seed_is_secret_kept_and_gives_the_same_pages_on_any_number_of_workers(room):
    room.hand_in({f"s{n}.ipynb": room.notebook(f"sum(v) / {n}") for n in range(1, 5)})
    room.grade("--jobs", 1)
    pages = {path.name: path.read_text("utf-8") for path in room.out.glob("feedback/*")}
    grades, seed = room.read("grades.csv"), json.loads(room.read("run.json"))["seed"]
    assert str(seed) not in "".join([*pages.values(), room.read("report.html")])

    shutil.rmtree(room.out / "results")
    assert "Graded now: 4" in room.grade("--jobs", 3)
    assert {name: room.read(f"feedback/{name}") for name in pages} == pages
    assert room.read("grades.csv") == grades

    shutil.rmtree(room.out)
    room.grade()
    assert json.loads(room.read("run.json"))["seed"] != seed
    assert room.read("feedback/s1.html") != pages["s1.html"]


def test_a_killed_run_loses_nothing_finished(room):
    gate = room.root / "gate"
    waits = (
        f"0\nimport os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.05)\n"
        "def mean(v): return sum(v) / len(v)"
    )
    room.hand_in({"a.ipynb": room.notebook(), "b.ipynb": room.notebook(waits)})
    command = [sys.executable, "-m", "textbook_lib", *room.arguments("--jobs", 1)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not list(room.out.glob("results/*.json")):
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    gate.touch()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Graded now: 1. Unchanged: 1" in output
    assert room.column("total") == {"a": "7", "b": "7"}


def test_a_second_run_at_once_is_turned_away(room):
    room.hand_in({"ada.pdf": ""})
    with locked(room.out, pytest.fail):
        assert "Another `textbook grade`" in room.grade(status=2)
    assert [path.name for path in room.out.iterdir()] == [".lock"]


def test_a_fault_in_the_grader_costs_one_student_and_is_tried_again(room, monkeypatch):
    judge = _panel.judge

    def faulty(cells, *rest):
        return 1 / 0 if any("return 0" in cell.source for cell in cells) else judge(cells, *rest)

    room.hand_in({"ada.ipynb": room.notebook(), "bob.ipynb": room.notebook("0")})
    with monkeypatch.context() as patch:
        patch.setattr(_panel, "judge", faulty)
        room.grade()
    assert room.column("status") == {"ada": "graded", "bob": "grader error"}
    assert "Graded now: 1" in room.grade()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("grades.csv", "mine", "already holds grades.csv"),
        ("run.json", '{"version": 1, "set": "02_medians", "seed": 1}', "grades of 02_medians"),
        ("run.json", '{"version": 3}', "later textbook-lib"),
        ("run.json", "", "damaged"),
    ],
)
def test_a_folder_with_something_else_in_it_is_left_alone(room, name, text, message):
    room.hand_in({"ada.pdf": ""})
    room.out.mkdir()
    (room.out / name).write_text(text)
    assert message in room.grade(status=2)
    assert room.read(name) == text


def test_the_gradebook_is_never_its_own_output(room):
    room.hand_in({"ada.pdf": ""})
    room.grade()
    (room.out / "gradebook.csv").write_text("mine")
    assert "where the results go" in room.grade("--gradebook", room.out / "gradebook.csv", status=2)


def test_a_folder_of_several_students_is_pointed_out(room):
    room.hand_in({"ada.pdf": "", **{f"group A/{name}.ipynb": "" for name in "wxyz"}})
    assert "group A was taken for one student, but has 4 notebooks" in room.grade()


@pytest.mark.usefixtures("no_sandbox_at_all")
def test_without_any_sandbox_nothing_is_graded(room):
    room.hand_in({"ada.ipynb": room.notebook()})
    output = room.grade(sandbox=True, status=2)
    assert "apt-get install bubblewrap" in output and "--no-sandbox" in output
    assert "Check the connection" in output and not room.out.exists()


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_the_sandbox_is_on_by_default(room):
    peeks = f"len(open({str(room.rubric)!r}).read()) and sum(v) / len(v)"
    room.hand_in({"eve.ipynb": room.notebook(peeks)})
    room.grade()
    assert room.column("total") == {"eve": "7"}
    room.grade(sandbox=True)
    assert (room.column("total"), room.column("status")) == ({"eve": ""}, {"eve": "needs a look"})
    assert "FileNotFoundError" in room.read("report.html")
