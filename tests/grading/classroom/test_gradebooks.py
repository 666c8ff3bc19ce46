"""Blackboard's, Brightspace's and Moodle's gradebooks through the command, exported twice."""

import csv

BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Set 1 [Total Pts: 10 Score] |57"\n'
    '"Byron"\t"Ada"\t"ada"\t"{}"\n"Müller"\t"Bob"\t"bob_m"\t"{}"\n"Ng"\t"Cy"\t"cy"\t""\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,"
    "Set 1 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n"
    "#1,#ada,Byron,Ada,{},#\n#2,#bob,Müller,Bob,{},#\n#3,#cy,Ng,Cy,,#\n"
)
MOODLE = (
    "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
    "Participant 1,Ada Byron,Group A,{},10.00,-\nParticipant 2,Bob Müller,Group A,{},10.00,-\n"
    "Participant 3,Cy Ng,Group B,,10.00,-\n"
)
LATE = ["--due", "2026-03-09 23:59", "--late-penalty", "10"]


def export(room, text, *flags, encoding="utf-8", delimiter=","):
    """Return the command's output, and the rows to import."""
    (book := room.root / "export.csv").write_text(text, encoding=encoding)
    output = room.grade("--gradebook", book, *flags)
    lines = (room.out / "gradebook.csv").read_text(encoding=encoding).splitlines()
    return output, list(csv.reader(lines[1:], delimiter=delimiter))


def test_blackboard(room):
    room.hand_in(
        {
            "Set 1_ada_attempt_2026-03-10-12-00-00_a.ipynb": room.notebook(),
            "Set 1_bob_m_attempt_2026-03-09-12-00-00_a.ipynb": room.notebook(),
        }
    )
    form = {"encoding": "utf-16", "delimiter": "\t"}
    output, rows = export(room, BLACKBOARD.format("Needs Grading", ""), *LATE, **form)
    assert rows == [["Byron", "Ada", "ada", "6.3"], ["Müller", "Bob", "bob_m", "7"]]
    assert "not handed in: cy" in output
    room.mark("ada", extension="1")
    output, rows = export(room, BLACKBOARD.format("6.30", "9.00"), **form)
    assert rows == [["Byron", "Ada", "ada", "7"]] and "bob_m (9.00)" in output


def test_brightspace(room):
    room.hand_in(
        {
            "111-900 - Ada Byron - 9 March, 2026 105 PM/a.ipynb": room.notebook("0"),
            "111-900 - Ada Byron - 10 March, 2026 105 PM/a.ipynb": room.notebook(),
            "112-900 - Bob Müller - 9 March, 2026 105 PM/a.ipynb": room.notebook(),
        }
    )
    output, rows = export(room, BRIGHTSPACE.format("", ""), *LATE)
    assert rows == [["#1", "#ada", "12.6", "#"], ["#2", "#bob", "14", "#"]]
    assert "scaled from 10 points to 20" in output and "not handed in: Ng, Cy" in output
    output, rows = export(room, BRIGHTSPACE.format("12.6", "18"), "--late-penalty", "0")
    assert rows == [["#1", "#ada", "14", "#"]] and "Bob Müller (18)" in output


def test_a_moodle_group_with_a_bonus(room):
    room.hand_in({"Group A_3_assignsubmission_file/a.ipynb": room.notebook()})
    _, rows = export(room, MOODLE.format("", ""))
    assert [(row[0], row[2]) for row in rows] == [("Participant 1", "7"), ("Participant 2", "7")]
    room.mark("Group A", adjustment="4")
    output, rows = export(room, MOODLE.format("7.00", "5.00"))
    assert rows == [["Participant 1", "Ada Byron", "10", "-"]]
    assert "all it gets for: Group A" in output and room.column("total")["Group A"] == "11"
