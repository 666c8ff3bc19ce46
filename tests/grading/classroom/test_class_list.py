"""Gradebooks and rosters, through the command. A total set by hand saves judging a notebook."""

import pytest


def listed(room, text, name="list.csv"):
    (room.root / name).write_text(text)
    return room.root / name


def test_only_this_folders_own_grades_are_replaced(room):
    def export(ada, bob):
        return listed(room, f"Student,ID,Section,Week (5),Quiz (6)\nAda,1,,{ada},\nBob,2,,{bob},\n")

    room.hand_in({"ada_1_11_a.pdf": "", "bob_2_12_a.pdf": ""})
    assert "--column" in room.grade("--gradebook", export("", ""), status=2)
    room.grade()
    room.mark("ada", total="3")
    room.mark("bob", total="3")
    room.grade("--gradebook", export("", ""), "--column", "Week")
    assert room.exported() == {"Ada": "3", "Bob": "3"}

    room.mark("ada", total="4")
    output = room.grade("--gradebook", export("3.00", "9.00"))
    assert room.exported() == {"Ada": "4"}
    assert "did not write" in output and "bob (9.00)" in room.read("report.html")
    room.grade("--gradebook", export("4.00", "9.00"), "--overwrite")
    assert room.exported() == {"Bob": "3"}


def test_a_moodle_worksheet_gives_members_times_and_the_absent(room):
    worksheet = listed(
        room,
        "Identifier,Full name,Group,Maximum Grade,Last modified (submission),Grade\n"
        'Participant 1,Ada,Group A,10,"Wednesday, 11 March 2026, 1:05 AM",\n'
        'Participant 2,Bob,Group A,10,"Wednesday, 11 March 2026, 1:05 AM",\n'
        "Participant 3,Cy,Group B,10,-,\n",
    )
    room.hand_in({"Group A_3_assignsubmission_file/a.pdf": ""})
    room.grade("--gradebook", worksheet, "--due", "2026-03-09 23:59", "--late-penalty", "10")
    room.mark("Group A", total="10")
    room.grade()
    assert room.column("status") == {"Cy": "not handed in", "Group A": "graded"}
    room.mark("Cy", total="0")
    room.grade("--gradebook", worksheet)
    assert room.exported() == {"Participant 1": "8", "Participant 2": "8", "Participant 3": "0"}
    room.hand_in({f"Group {g}_assignsubmission_file/b.pdf": "" for g in ("A_3", "B_4")})
    room.grade()
    assert set(room.column("late").values()) == {""}


def test_an_extension_waits_for_the_work(room):
    roster = listed(room, "name,email\nAda X,ada@x.org\nBob Y,bob@x.org\n")
    files = {"1-9 - Ada X - Mar 9, 2026 105 PM/a.pdf": ""}
    room.hand_in(files)
    room.grade("--roster", roster, "--due", "2026-03-09 23:59")
    room.mark("Bob Y", extension="2")
    room.grade()
    room.hand_in(files | {"2-9 - Bob Y - Mar 11, 2026 105 PM/a.pdf": ""})
    room.grade()
    assert room.column("late") == {"Ada X": "no", "Bob Y": "no"}


@pytest.mark.parametrize(
    ("file", "student", "called"),
    [
        ("byronada_1_11_a.pdf", "byronada", "Byron, Ada"),
        ("Set 7_u001_attempt_2026-03-09-10-00-00_a.pdf", "u001", "Byron, Ada (u001)"),
        ("u001.pdf", "u001", "Byron, Ada (u001)"),
        ("Ada Byron_7_assignsubmission_file/a.pdf", "Ada Byron", "Ada Byron"),
        ("team_1_1_11_a.pdf", "team_1", "team_1"),
    ],
)
def test_pages_call_a_student_by_their_name_in_the_class_list(room, file, student, called):
    room.hand_in({file: ""})
    room.grade("--roster", listed(room, 'name,login,canvas_user_id\n"Byron, Ada",u001,1\n'))
    assert list(room.column("status")) == [student]
    for page in (room.out / "report.html", *room.out.glob("feedback/*")):
        assert f"<bdi>{called}</bdi>" in page.read_text(encoding="utf-8")


def test_another_classs_list_adds_nobody(room):
    room.hand_in({"ada.pdf": ""})
    assert "No submission matches" in room.grade("--roster", listed(room, "name\nZed\n"))
    assert list(room.column("status")) == ["ada"]


def test_the_members_of_a_canvas_group_are_not_called_absent(room):
    export = listed(room, "Student,ID,Section,Averages (5)\nCyd,1001,,\nBob,1002,,\nDi,1003,,\n")
    room.hand_in({"team_1_1001_50001_a.pdf": ""})
    assert "look like groups" in room.grade("--gradebook", export)
    assert list(room.column("status")) == ["team_1"]
    room.mark("team_1", total="5")
    groups = listed(room, "canvas_user_id,group_name\n1001,Team 1\n1002,Team 1\n", "groups.csv")
    room.grade("--gradebook", export, "--roster", groups)
    assert room.exported() == {"Cyd": "5", "Bob": "5"}
    assert room.column("status") == {"Di": "not handed in", "team_1": "graded"}
