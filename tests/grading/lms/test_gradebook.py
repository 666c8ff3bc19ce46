import csv
import io

import pytest

from textbook_lib.course import CourseError
from textbook_lib.grading.lms import Grade, Person, Roster, Submission, read_gradebook

CANVAS = """\
Student,ID,SIS Login ID,Section,Set 6 (70),Set 7: Smoothing (71),Sets Final Score (2)
,,,,,Manual Posting,
    Points Possible,,,,10.00,20.00,(read only)
"Lovelace, Ada",4711,ada@example.org,"A",9.00,{ada},90.00
"Müller, Zoë",12,zoe,A,,{zoe},
"Away, Al",13,al,A,EX,EX,
"Absent, Abe",14,abe,A,1.00,3.00,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)",\
"Feedback comments"
"Participant 314","Ada Lovelace",ada@example.org,"Submitted
for grading",{ada},20.00,-,"Well done"
"Participant 315","Ada Lovelace",other@example.org,"No submission",,20.00,-,
"""
GROUPS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 1,Ada A,,Group A,,20,-
Participant 2,Bob B,,Group A,,20,-
Participant 3,Cy C,,Group B,,20,-
Participant 4,Di D,,Default group,,20,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 24 Score] |1",\
"Set 7 [Total Pts: 24 Score] |574283"
"Lovelace","Ada","a.l","1001","","Needs Grading"
"Low","Al","al","a.l","",""
"Kept","Kim","s_3","1003","9.00","Needs Grading(9.00)"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Project Groups,\
Set 6 Points Grade <Numeric MaxPoints:9>,\
Set 7 Points Grade <Numeric MaxPoints:24 Weight:10>,End-of-Line Indicator
#222,#ada,X,Ada,Owls,3,,#
#111,#bob,Y,Bob,Owls,4,,#
#333,#li1,Li,Wei,,5,,#
#444,#li2,Li,Wei,,6,,#
"""
KEPT = "has a grade that this folder did not write (--overwrite replaces it)"


def grade(student, user, points, layout="Canvas", reason=""):
    key = f"blackboard:Set 7_{student}" if layout == "Blackboard" else f"{layout}:{user}{student}"
    return Grade(Submission(key, student, user, layout, ()), points, reason)


def cells(data):
    text = data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.fixture
def book(tmp_path):
    def read(text, column=None, name="07_smoothing", used=()):
        path = tmp_path / "book.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_gradebook(path, name, column, used.__contains__, ["Zoë Müller"])

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "mac-roman"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_file_has_one_column_and_the_rows_that_change(book, encoding, line_end):
    saved = CANVAS.format(ada="17.50", zoe="").replace("\n", line_end).encode(encoding)
    filled = book(saved).fill([grade("a", "4711", 17.5), grade("z", "12", 0)])
    assert cells(filled.data) == [
        ["Student", "ID", "Section", "Set 7: Smoothing (71)"],
        ["Müller, Zoë", "12", "A", "0"],
    ]
    assert (filled.written, filled.unchanged) == ({"12": 0}, 1)


def test_who_keeps_their_cell_is_listed(book):
    grades = [
        grade("ada", "4711", None, reason="awaiting marks"),
        grade("al", "13", 20),
        grade("stranger", "99", 20),
        grade("zoe", "12", 3),
        grade("zoe", "", 4, "plain"),
    ]
    filled = book(CANVAS.format(ada="5.00", zoe="")).fill(grades, overwrite=True)
    assert len(cells(filled.data)) == 1
    assert filled.left == [
        ("ada", "awaiting marks"),
        ("al", "excused"),
        ("stranger", "matches no single row of the gradebook"),
        ("zoe", "matches the same row as another submission"),
        ("zoe", "matches the same row as another submission"),
        ("Absent, Abe", "not in the download"),
    ]


@pytest.mark.parametrize("cell", ["12.00", "0", "B+"])
def test_a_grade_from_elsewhere_is_kept(book, cell):
    gradebook = book(CANVAS.format(ada=cell, zoe="2.33"))
    grades = [grade("ada", "4711", 3), grade("zoe", "12", 4)]
    earlier = {"4711": [3], "12": [2.33, 3.5]}
    filled = gradebook.fill(grades, written=earlier)
    assert (filled.written, filled.left[0]) == ({"12": 4}, (f"ada ({cell})", KEPT))
    assert gradebook.fill(grades, written=earlier, overwrite=True).written == {"4711": 3, "12": 4}


def test_decimal_commas_are_kept(book):
    gradebook = book("Student;ID;Section;Smoothing (1)\n  Mögliche Punkte;;;20,00\nL, Ada;1;A;\n")
    assert gradebook.maximum == 20
    data = gradebook.fill([grade("a", "1", 7.25)]).data
    assert data == b"Student;ID;Section;Smoothing (1)\nL, Ada;1;A;7,25\n"


@pytest.mark.parametrize("name", ["4711", "ada", "ada@example.org", "Ada Lovelace", "lovelace_ada"])
def test_a_plain_file_is_matched_by_an_exact_name(book, name):
    filled = book(CANVAS.format(ada="", zoe="")).fill([grade(name, "", 2, "plain")])
    assert filled.written == {"4711": 2}


@pytest.mark.parametrize(
    ("text", "student", "user", "layout"),
    [
        (CANVAS, "anon_4711", "4711", "Canvas"),
        (CANVAS, "lovelaceada", "5", "Canvas"),
        (CANVAS, "4711", "", "Blackboard"),
        (CANVAS, "Bob", "4711", "Moodle"),
        (CANVAS, "4711", "4711", "Moodle"),
        (CANVAS, "Bob", "4711", "Brightspace"),
        (MOODLE, "314", "", "plain"),
        (MOODLE, "bob", "314", "Canvas"),
        (MOODLE, "Group A", "314", "Moodle"),
        (MOODLE, "Ada Lovelace", "", "plain"),
        (GROUPS, "Group C", "3", "Moodle"),
        (BLACKBOARD, "1001", "", "Blackboard"),
        (BRIGHTSPACE, "Wei Li", "333", "Brightspace"),
    ],
    ids=lambda value: value[:10],
)
def test_no_match_by_an_id_of_another_kind_or_a_shared_name(book, text, student, user, layout):
    assert not book(text.format(ada="", zoe="")).fill([grade(student, user, 2, layout)]).written


def canvas_with(titles):
    """An export in which the titles that end in ! have a grade."""
    header = [f"{title.rstrip('!')} ({i})" for i, title in enumerate(titles, 70)]
    row = ["5" if title.endswith("!") else "" for title in titles]
    return f"Student,ID,Section,{','.join(header)}\nAda,1,A,{','.join(row)}\n"


@pytest.mark.parametrize(
    "titles",
    [
        ["Homework"],
        ["Homework 7!"],
        ["07_smoothing!", "Quiz: smoothing"],
        ["Set 7: Smoothing!", "Homework 7", "Quiz 7: smoothing"],
        ["Set 7", "Set 6", "Set 17"],
        ["Smoothing", "Midterm"],
    ],
)
def test_a_certain_column_is_used(book, titles):
    assert book(canvas_with(titles)).column.key == "70"


@pytest.mark.parametrize(
    "titles",
    [
        ["Homework 7", "Quiz: smoothing!"],
        ["Homework 7", "Smoothing"],
        ["Homework 7", "Homework 6"],
        ["Quiz: smoothing"],
        ["Midterm"],
        ["Homework!"],
        ["Homework 6"],
        ["Set 8: Smoothing", "Midterm"],
        ["Set 7: Smoothing", "Set 7: Smoothing"],
    ],
)
def test_any_other_column_is_asked_for_once(book, titles):
    text = canvas_with(titles)
    with pytest.raises(CourseError, match=r"--column.*\n  .* \(70\)"):
        book(text)
    assert book(text, "70").column.key == book(text, used=["70"]).column.key == "70"


def test_a_column_is_named_by_its_title(book):
    text = CANVAS.format(ada="", zoe="")
    assert book(text, "set 6", used=["71"]).title == "Set 6 (70)"
    with pytest.raises(CourseError, match="--column"):
        book(text, "Set 8")


def test_a_rearranged_export_is_put_in_canvas_order(book):
    filled = book("ID,Smoothing (1),Student\n4.0,,=Ada\n").fill([grade("a", "4", 2)])
    assert filled.data == b"Student,ID,Section,Smoothing (1)\n'=Ada,4,,2\n"


def test_a_canvas_group_needs_a_roster_and_spares_a_members_own_grade(book):
    roster = Roster(Person("", {"Canvas": user}, ("Team 1",)) for user in ("4711", "12"))
    team = [grade("team_1", "4711", 9)]
    gradebook = book(CANVAS.format(ada="", zoe=""))
    assert gradebook.fill(team).written == {"4711": 9}
    assert gradebook.roster.hidden_groups([team[0].submission]) == ["team_1"]
    assert gradebook.fill(team, roster=roster).written == {"4711": 9, "12": 9}
    assert not book(CANVAS.format(ada="", zoe="4")).fill(team, roster=roster).written


@pytest.mark.parametrize("name", ["Ada Lovelace", "Lovelace Ada", "Participant"])
def test_moodle(book, name):
    filled = book(MOODLE.format(ada="")).fill([grade(name, "314", 10, "Moodle")], scale=1 / 3)
    assert cells(filled.data) == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ["Participant 314", "Ada Lovelace", "3.33", "-"],
    ]
    assert filled.left == [("Ada Lovelace", "not in the download")]


def test_a_worksheet_that_a_spreadsheet_saved_with_decimal_commas(book):
    gradebook = book(
        "Identifier;Full name;Grade;Maximum Grade;Last modified (submission)\n"
        "Participant 1;Ada;;20,00;Monday, 9 March 2026, 1:05 PM\nParticipant 2;Bob;;;-\n"
    )
    assert (gradebook.maximum, gradebook.roster.people[0].handed_in.hour) == (20, 13)


def test_a_grade_that_moodle_would_skip_is_cut_to_its_maximum(book):
    filled = book(MOODLE.format(ada="")).fill([grade("Ada Lovelace", "314", 21, "Moodle")])
    assert (filled.written, filled.capped) == ({"314": 20}, ["Ada Lovelace"])


def test_a_moodle_groups_grade_goes_to_its_members(book):
    grades = [grade("Group A", "3", 9, "Moodle"), grade("Default group", "", 5, "Moodle")]
    filled = book(GROUPS).fill(grades)
    assert filled.written == {"1": 9, "2": 9, "4": 5}
    assert filled.left == [("Cy C", "not in the download")]
    assert book(GROUPS).fill([grade("Group B-Cy C", "3", 9, "Moodle")]).written == {"3": 9}


def test_moodle_in_german(book):
    gradebook = book(
        '\ufeffID,"Vollständiger Name",Status,Gruppe,Bewertung,Bestwertung,"Geändert (Abgabe)",'
        '"Geändert (Bewertung)",Kommentar\n'
        'Teilnehmer/in314,"Ada L",Abgegeben,Eulen,,"100,00","Montag, 9. März 2026, 13:05",-,\n'
    )
    assert (gradebook.title, gradebook.maximum) == ("Bewertung", 100)
    assert str(gradebook.roster.people[0].handed_in) == "2026-03-09 13:05:00"
    header, row = cells(gradebook.fill([grade("Eulen", "2", 7.5, "Moodle")]).data)
    assert header[2:] == ["Bewertung", "Geändert (Abgabe)", "Geändert (Bewertung)"]
    assert row[:3] == ["Teilnehmer/in314", "Ada L", "7,5"]


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("utf-16", "\t")])
def test_blackboard(book, encoding, delimiter):
    gradebook = book(BLACKBOARD.replace(",", delimiter).encode(encoding))
    filled = gradebook.fill([grade(who, "", 7.5, "Blackboard") for who in ("a.l", "s_3")])
    assert gradebook.maximum == 24
    assert filled.data.decode(encoding).replace(delimiter, ",") == (
        '"Last Name","First Name","Username","Set 7 [Total Pts: 24 Score] |574283"\n'
        '"Lovelace","Ada","a.l","7.5"\n'
    )
    assert filled.left[0] == ("s_3 (Needs Grading(9.00))", KEPT)


def test_a_blackboard_group_is_found_in_the_roster(book):
    roster = Roster(Person("", {"login": login}, ("Group 1",)) for login in ("a.l", "AL"))
    filled = book(BLACKBOARD).fill([grade("Group 1", "", 2, "Blackboard")], roster=roster)
    assert filled.written == {"a.l": 2, "al": 2}


def test_brightspace(book):
    gradebook = book(BRIGHTSPACE)
    assert gradebook.maximum == 24
    assert gradebook.fill([grade("Ada X", "111", 7, "Brightspace")]).data == (
        b"OrgDefinedId,Username,Set 7 Points Grade <Numeric MaxPoints:24 Weight:10>,"
        b"End-of-Line Indicator\n#222,#ada,7,#\n"
    )
    group = [grade("Owls - Bob Y", "9", 7, "Brightspace")]
    assert gradebook.fill(group).written == {"ada": 7, "bob": 7}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "neither"),
        ("name,mark,late,notes\nada,1,no,\n", "neither"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        ("Student,ID,Section\nAda,1,A\n", "no assignment"),
        (BLACKBOARD.replace("24 Score] |57", "24 Letter] |57"), "primary display"),
        (
            CANVAS.replace('"Away, Al"', "Away, Al").replace("EX,EX,", "EX,EX,1"),
            "Row 6 .* more cells",
        ),
        (MOODLE.replace('"Maximum Grade"', "Scale"), "on a scale"),
        (CANVAS.replace('Abe"', "Abe"), "quote in the row at line 7"),
        ('Student,ID,Smoothing (1)\n"Ada,1,\nZoe,2,\nAl",3,\n', "Lines 2 to 4 look like separate"),
        ("Student,ID,Smoothing (1)\nИванов,1,\n".encode("cp1251"), "CSV UTF-8"),
    ],
)
def test_another_kind_of_file_is_explained(book, data, message):
    with pytest.raises(CourseError, match=message):
        book(data)
