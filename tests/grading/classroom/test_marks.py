import csv
import locale

import openpyxl
import pytest

from textbook_lib.course import CourseError
from textbook_lib.grading.classroom._marks import Marks, MarksSheet, Place, SheetQuestion

QUESTIONS = [SheetQuestion("smooth", 3), SheetQuestion("why", 2, written=True)]
ADA = Place("canvas:1", "Ada", "a" * 8)
ZOE = Place("canvas:2", "Zoë Müller", "b" * 8)
NEW = Place("canvas:3", "=王小明", "c" * 8)


def sheet(folder, questions=QUESTIONS, places=(ADA, ZOE, NEW)):
    return MarksSheet(folder, questions, [place.student for place in places])


def save(folder, rows, encoding="utf-8", delimiter=","):
    with (folder / "marks.csv").open("w", newline="", encoding=encoding, errors="replace") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


@pytest.fixture
def rows(tmp_path):
    """A new sheet: student, why, comment, smooth, total, id."""
    sheet(tmp_path).add([ADA, ZOE])
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    ("encoding", "delimiter", "mark", "comment"),
    [
        ("utf-8-sig", ",", "1.5", 'Good, "but"\nshort'),
        ("cp1252", ";", "1,5", "Très bien; schön – 5 €"),
        ("utf-8", "|", "1.50E+00", "NA"),
        ("cp1252", ",", " 1.50 ", "It’s fine"),
        ("utf-8", ",", "１．５", "よくできました。もう少し詳しく説明してください"),
        ("utf-16", "\t", "١٫٥", "أحسنت"),
    ],
)
def test_a_sheet_saved_in_any_locale_is_read_and_only_added_to(
    tmp_path, rows, encoding, delimiter, mark, comment
):
    rows[1][1:3] = [mark, comment]
    save(tmp_path, rows, encoding, delimiter)
    before = (tmp_path / "marks.csv").read_bytes()
    assert not sheet(tmp_path).add([ADA, ZOE])
    assert sheet(tmp_path).add([ADA, ZOE, NEW])
    assert (tmp_path / "marks.csv").read_bytes().startswith(before)
    assert sheet(tmp_path).marks(ADA) == Marks({"why": 1.5}, comment)
    assert sheet(tmp_path).where(NEW, "why") == "marks.csv B4"


def test_a_code_page_that_no_name_settles_is_refused_with_the_cure(tmp_path, rows):
    rows[1][2] = "Хорошая работа, но объясните подробнее"
    save(tmp_path, rows, "cp1251", ";")
    with pytest.raises(CourseError, match="CSV UTF-8"):
        sheet(tmp_path)


def test_a_new_sheet_has_the_delimiter_of_the_computers_locale(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    sheet(tmp_path).add([NEW])
    assert f"\n'=王小明;;;;;{NEW.row_id}" in (tmp_path / "marks.csv").read_text(encoding="utf-8")


def test_rows_and_columns_may_be_moved_and_added(tmp_path, rows):
    rows[2][1], rows[2][3], rows[2][4] = "0", "3", "4"
    moved = [["mine" if i == 0 else "x", *row[::-1]] for i, row in enumerate(rows)]
    save(tmp_path, [["Set 7"], [], moved[0], moved[2], [], moved[1]])
    read = sheet(tmp_path)
    assert read.marks(ZOE).points == {"why": 0, "smooth": 3, "total": 4}
    assert read.marks(ADA) == Marks()
    assert "'mine'" in read.notices[0]


def test_every_bad_mark_is_named_and_the_file_is_left_alone(tmp_path, rows):
    rows[1][1], rows[1][3], rows[2][1], rows[2][4] = "01. Mai", "-1", "2.5", "nan"
    save(tmp_path, rows)
    before = (tmp_path / "marks.csv").read_bytes()
    with pytest.raises(CourseError) as error:
        sheet(tmp_path)
    assert "B2 (Ada, why) holds '01. Mai', which is not a number" in str(error.value)
    assert "D2 (Ada, smooth) holds '-1'. Enter a mark from 0 to 3" in str(error.value)
    assert "B3 (Zoë Müller, why) holds '2.5'. Enter a mark from 0 to 2" in str(error.value)
    assert "E3" in str(error.value)
    assert (tmp_path / "marks.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("row_id", "message"),
    [("", "F2 should hold the row's id"), ("v2" + ADA.row_id[2:], "later version")],
)
def test_a_mark_is_not_dropped_for_want_of_an_id(tmp_path, rows, row_id, message):
    rows[1][1], rows[1][5] = "2", row_id
    save(tmp_path, rows)
    with pytest.raises(CourseError, match=message):
        sheet(tmp_path)


def test_sorting_the_names_without_the_ids_is_caught(tmp_path, rows):
    rows[1][0], rows[2][0] = rows[2][0], rows[1][0]
    save(tmp_path, rows)
    with pytest.raises(CourseError, match="F2 is the id of Ada, in the row of Zoë"):
        sheet(tmp_path).check_names([ADA, ZOE])


def test_a_sheet_without_its_header_is_not_replaced(tmp_path, rows):
    save(tmp_path, rows[1:])
    with pytest.raises(CourseError, match="lost its header"):
        sheet(tmp_path)


def test_marks_for_an_earlier_attempt_are_flagged_until_the_new_row_is_used(tmp_path, rows):
    rows[1][3] = "3"
    save(tmp_path, rows)
    again = Place(ADA.key, "Ada", "d" * 8)
    assert sheet(tmp_path).marks(again) == Marks(earlier=["marks.csv D2"])
    save(tmp_path, [*rows, ["Ada", "1", "", "", "", again.row_id]])
    assert sheet(tmp_path).marks(again) == Marks({"why": 1})


def test_a_new_question_gets_a_column(tmp_path, rows):
    rows[1][1] = "2"
    save(tmp_path, rows)
    questions = [*QUESTIONS, SheetQuestion("total", 1, written=True)]
    assert sheet(tmp_path, questions).add([ADA, ZOE])
    assert sheet(tmp_path, questions).where(ZOE, "total()") == "marks.csv G3"
    assert sheet(tmp_path, questions).marks(ADA).points == {"why": 2}


def test_a_sheet_saved_as_a_workbook_is_merged(tmp_path, rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.active["B2"] = 1.5
    workbook.save(tmp_path / "marks.xlsx")
    assert sheet(tmp_path).marks(ADA).points == {"why": 1.5}
    rows[1][1] = "2"
    save(tmp_path, rows)
    with pytest.raises(CourseError, match=r"marks.xlsx B2 .* differs from marks.csv B2"):
        sheet(tmp_path)
