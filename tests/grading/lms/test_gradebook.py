import csv
import io

import pytest
from hypothesis import given, settings, strategies as st

from textbook_lib.course import CourseError
from textbook_lib.grading.lms import (
    Grade,
    Submission,
    cell_name,
    csv_line,
    read_gradebook,
    read_table,
)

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
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 314","Ada Lovelace",ada@example.org,"Submitted
for grading",{ada},20.00,-
"Participant 315","Ada Lovelace",other@example.org,"No submission",,20.00,-
"""


def grade(student, user, points, layout="Canvas", reason=""):
    return Grade(Submission(f"{layout}:{user}", student, user, layout, ()), points, reason)


def cells(data, encoding="utf-8"):
    text = data if isinstance(data, str) else data.decode(encoding)
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.fixture
def book(tmp_path):
    def read(text, column=None, name="07_smoothing"):
        path = tmp_path / "book.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_gradebook(path, name, column)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "mac-roman"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_the_grades_change(book, encoding, line_end):
    def saved(**cells):
        return CANVAS.format(**cells).replace("\n", line_end).encode(encoding)

    filled = book(saved(ada="", zoe='"1.00"')).fill([grade("a", "4711", 17.5), grade("z", "12", 0)])
    assert cells(filled.data, encoding) == cells(saved(ada="17.5", zoe="0"), encoding)
    assert filled.data[:8] == saved(ada="", zoe="")[:8]  # with the mark, if there was one


def test_who_keeps_their_cell_is_listed(book):
    text = CANVAS.format(ada="5.00", zoe="")
    grades = [
        grade("ada", "4711", None, reason="awaiting marks"),
        grade("al", "13", 20),
        grade("stranger", "99", 20),
        grade("zoe", "12", 3),
        grade("zoe", "", 4, "plain"),
    ]
    filled = book(text).fill(grades)
    assert cells(filled.data) == cells(text)
    assert filled.left == [
        ("ada", "awaiting marks"),
        ("al", "excused"),
        ("stranger", "matches no single row of the gradebook"),
        ("zoe", "matches the same row as another submission"),
        ("zoe", "matches the same row as another submission"),
        ("Absent, Abe", "not in the download"),
    ]


def test_decimal_commas_are_kept(book):
    text = "Student;ID;Section;Smoothing (1)\n  Mögliche Punkte;;;20,00\nL, Ada;1;A;{}\n"
    gradebook = book(text.format(""))
    assert gradebook.maximum == 20
    assert gradebook.fill([grade("a", "1", 7.25)]).data == text.format("7,25").encode()


@pytest.mark.parametrize("name", ["4711", "ada", "ada@example.org", "Ada Lovelace", "lovelace_ada"])
def test_a_plain_file_is_matched_by_an_exact_name(book, name):
    filled = book(CANVAS.format(ada="", zoe="")).fill([grade(name, "", 2, "plain")])
    assert cells(filled.data) == cells(CANVAS.format(ada="2", zoe=""))


def test_a_name_that_two_rows_share_matches_neither(book):
    assert book(MOODLE.format(ada="")).fill([grade("Ada Lovelace", "", 2, "plain")]).count == 0


def test_an_unclear_column_is_asked_for(book):
    text = CANVAS.format(ada="", zoe="")
    with pytest.raises(
        CourseError, match=r"--column.*\n  Set 6 \(70\)\n  Set 7: Smoothing \(71\)$"
    ):
        book(text, name="09_logistic")
    assert [book(text, column).title for column in ("set 6", "70")] == ["Set 6 (70)"] * 2
    with pytest.raises(CourseError, match="--column"):
        book(text, "Set 8")


def test_a_lone_column_is_used_unless_it_has_other_grades(book):
    assert book("Student,ID,Section,Homework (70)\nAda,1,A,\n").column == 3
    assert book("Student,ID,Section,Homework 7 (70)\nAda,1,A,3\n").column == 3
    with pytest.raises(CourseError, match="--column"):
        book("Student,ID,Section,Midterm (70)\nAda,1,A,88\n")


@pytest.mark.parametrize(
    ("text", "system"),
    [
        ("LastName,FirstName,ID,Smoothing (1)\nKing,Ada,4.0,{}\n", "Canvas"),
        ("Full name,Maximum Grade,Identifier,Grade\nAda,20.00,Participant 4,{}\n", "Moodle"),
    ],
)
def test_rearranged_exports(book, text, system):
    assert book(text.format("")).fill([grade("a", "4", 2, system)]).data == text.format(2).encode()


def test_moodle(book):
    filled = book(MOODLE.format(ada="")).fill([grade("Ada", "314", 10, "Moodle")], scale=1 / 3)
    assert cells(filled.data) == cells(MOODLE.format(ada="3.33"))
    assert filled.left == [("Ada Lovelace", "not in the download")]


def test_moodle_in_german(book):
    text = (
        '\ufeffID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Zuletzt geändert"\n'
        'Teilnehmer/in314,"Ada L",Abgegeben,{},"100,00",-\n'
    )
    gradebook = book(text.format(""))
    assert (gradebook.title, gradebook.maximum) == ("Bewertung", 100)
    filled = gradebook.fill([grade("a", "314", 7.5, "Moodle")])
    assert cells(filled.data) == cells(text.format('"7,5"'))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "neither"),
        ("name,mark,late,notes\nada,1,no,\n", "neither"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        ("Student,ID,Section\nAda,1,A\n", "no assignment"),
        (MOODLE.replace('"Maximum Grade"', "Scale"), "on a scale"),
        (CANVAS.replace('Abe"', "Abe"), "quote in the row at line 7"),
        ('Student,ID,Smoothing (1)\n"Ada,1,\nZoe,2,\nAl",3,\n', "Lines 2 to 4 look like separate"),
        ("Student,ID,Smoothing (1)\nИванов,1,\n".encode("cp1251"), "CSV UTF-8"),
    ],
)
def test_another_kind_of_file_is_explained(book, data, message):
    with pytest.raises(CourseError, match=message):
        book(data)


CELLS = st.lists(st.sampled_from([*'a;"\n é', ", "]), max_size=5).map(
    lambda parts: "".join(["x", *parts])
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1))
def test_tables_agree_with_the_csv_module(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([["one", "two"], *rows])
    table = read_table(path, lambda row: row == ["one", "two"])
    assert table.rows[1:] == [[cell.strip() for cell in row] for row in rows]
    edited = table.edited({(1, 1): "1,5"}).decode()
    assert list(csv.reader(io.StringIO(edited, newline="")))[1:] == [[rows[0][0], "1,5"], *rows[1:]]


def test_formulas_are_written_as_text():
    assert csv_line(["=1+1", " @a", "-x", "2"]) == "'=1+1,' @a,'-x,2"
    assert csv_line(["a;=b"]) == '"a;=b"'  # for a spreadsheet that expects semicolons


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Dvořák"), ("cp1254", "Işık"), ("cp932", "山田太郎"), ("mac-roman", "Zoë")],
)
def test_a_students_name_settles_the_code_page(tmp_path, encoding, name):
    path = tmp_path / "marks.csv"
    path.write_bytes(f"student;id\nAda;1\n{name};2\n".encode(encoding))
    assert read_table(path, lambda row: "id" in row, ["Ada", name]).rows[2] == [name, "2"]


def test_cell_names():
    assert [cell_name(0, 0), cell_name(6, 25), cell_name(9, 26)] == ["A1", "Z7", "AA10"]
