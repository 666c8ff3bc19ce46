"""What people do to marks sheets, and what must come of it."""

import locale
import shutil

import pytest

from tests.grading.record.desk import NAMES, QUESTIONS, Desk, attempt, unstamped
from textbook_lib.course import CourseError
from textbook_lib.grading.record import Item, _to_sheet, merge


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
def test_a_sheet_saved_in_any_locale_is_read_and_keeps_its_form(
    desk, encoding, delimiter, mark, comment
):
    sheet = desk.open().type("Ada", "why", mark).type("Ada", "comment", comment)
    typed = sheet.save(None, encoding, delimiter).path.read_text(encoding)
    assert desk.run() == ""
    before = desk.sheet.read_bytes()
    assert unstamped(desk.sheet.read_text(encoding).encode()).decode() == typed
    desk.grade([*map(attempt, NAMES), attempt("=王小明")])
    assert desk.sheet.read_bytes().startswith(before) and desk.sheet.read_bytes() != before
    assert (desk.score("Ada").total, desk.score("Ada").comment()) == (11.5, comment)


def test_a_code_page_that_no_name_settles_is_refused_with_the_cure(tmp_path):
    desk = Desk(tmp_path)
    desk.grade([attempt("Ada")])
    desk.open().type("Ada", "comment", "Хорошая работа, но объясните").save(None, "cp1251")
    with pytest.raises(CourseError, match="CSV UTF-8"):
        desk.run()


def test_a_new_sheet_follows_the_computers_locale(desk, monkeypatch):
    monkeypatch.setattr(locale, "localeconv", lambda: {"decimal_point": ","})
    desk.enter("Ada", "why", "1.5")
    desk.sheet.unlink()
    desk.run()
    assert "\nAda;1,5;;" in desk.sheet.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "title",
    [
        *["Total (written)", "Total", "total", "TOTAL (out of 24)", "total (mine)", "why (Bob)"],
        *["comment (private)", "Comment", "comments", "Why", "adjustment", "extension (granted)"],
    ],
)
def test_a_column_of_ones_own_is_ignored_and_named(desk, title):
    desk.open().type("Ada", "why", "3.5").add_column(title, "2").save()
    assert f"'{title}'" in desk.run()
    score = desk.score("Ada")
    assert (score.total, score.comment(), score.entered) == (13.5, "", {"why": 3.5})


def test_rows_and_columns_may_be_moved_and_titles_shortened(desk):
    sheet = desk.open().type("Bob", "why", "0").type("Bob", "smooth", "3")
    sheet.header[sheet.column("why")] = "Why"
    sheet.rows = [["Set 7"], [], *(row[::-1] for row in sheet.rows), []]
    sheet.save()
    assert desk.run() == ""
    assert desk.score("Bob").entered == {"why": 0, "smooth": 3}


def test_a_header_may_be_sorted_in_among_many_rows(tmp_path):
    desk, names = Desk(tmp_path), [f"{letter}{n}" for letter in "az" for n in range(25)]
    desk.grade(list(map(attempt, names)))
    sheet = desk.open()
    for name in names:
        sheet.type(name, "why", "2")
    sheet.rows.sort()
    sheet.save()
    assert desk.run() == "" and len(desk.open().rows) == 51
    assert [desk.score(name).total for name in ("a0", "a9", "z9")] == [12, 12, 12]


def test_sorting_the_names_without_the_ids_is_caught(desk):
    sheet = desk.open().type("Ada", "why", "1")
    sheet.rows[1][0], sheet.rows[2][0] = "Bob", "Ada"
    sheet.save()
    with pytest.raises(CourseError, match="I2 is the id of Ada, in the row of Bob"):
        desk.run()
    assert desk.why() == [None] * 4


def test_sorting_a_column_of_marks_alone_is_caught(desk):
    for marks in (["3", "", "1", "2"], ["1", "2", "3", ""]):
        assert desk.run() == ""
        sheet = desk.open()
        for name, mark in zip(NAMES, marks, strict=True):
            sheet.type(name, "why", mark).save()
    with pytest.raises(CourseError, match="sorted alone"):
        desk.run()
    assert desk.why() == [3, None, 1, 2]


def test_an_older_copy_erases_nothing(desk):
    second = desk.open()
    desk.enter("Ada", "why", "1")
    second.type("Bob", "why", "2").save()
    assert "lacks what was entered for B2 (Ada, why: 1). Each is kept" in desk.run()
    assert desk.why() == [1, 2, None, None]
    assert desk.open()["Ada", "why"] == "1" and desk.run() == ""


def test_an_older_copy_does_not_bring_back_a_corrected_or_withdrawn_mark(desk):
    older = desk.open().type("Ada", "why", "1").type("Bob", "total", "9").save()
    desk.run()
    desk.open().type("Ada", "why", "2").type("Bob", "total", "Withdraw").save()
    assert desk.run() == ""
    older.save()
    assert "older entries than those that count" in desk.run()
    assert (desk.score("Ada").total, desk.score("Bob").override) == (12, None)


def test_a_mark_can_be_changed_back_and_withdrawn_again_and_again(desk):
    for text, points in [("1", 1), ("2", 2), ("1", 1), ("withdraw", None)] * 2:
        assert desk.enter("Ada", "why", text) == ""
        assert desk.why()[0] == points


def test_a_correction_is_not_doubted_for_a_disagreement_or_an_old_attempt_elsewhere(desk):
    desk.open().type("Ada", "why", "1").type("Bob", "why", "1").type("Cy", "why", "1").save()
    desk.record.mark(desk.row("Bob"), "why", "tutor", 2)
    desk.run()
    desk.sheet.unlink()
    desk.grade([attempt(name, "second" if name == "Cy" else "first") for name in NAMES])
    assert desk.enter("Ada", "why", "3") == "" and desk.why()[0] == 3


@pytest.mark.parametrize("name", ["marks-ann.csv", "marks-ann.xlsx"])
def test_a_markers_own_sheet_corrects_their_mark(desk, name):
    sheet = desk.open().type("Ada", "why", "1").type("Bob", "why", "1").save(name)
    desk.run()
    sheet.type("Ada", "why", "2").save(name)
    assert desk.run() == "" and desk.why() == [2, 1, None, None]


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_an_older_copy_of_a_shared_sheet_that_differs_in_one_mark_replaces_nothing(desk, name):
    older = desk.open().type("Ada", "why", "3")
    desk.open().type("Ada", "why", "1").save(name)
    desk.run()
    older.save(name)
    desk.run()
    assert desk.score("Ada").total is None
    assert (
        f"1 ({name}), 3 ({name}). If the last is a correction, add !" in desk.score("Ada").looks[0]
    )
    older.type("Ada", "why", "3!").save(name)
    assert desk.run() == "" and desk.why()[0] == 3


def test_a_comment_can_be_rewritten_in_a_sheet_that_is_left_open(desk):
    sheet = desk.open()
    for comment in ("Copied?", "Good."):
        sheet.type("Ada", "comment", comment).save()
        assert desk.run() == "" and desk.score("Ada").comment() == comment


def test_a_mark_can_be_corrected_in_a_copy_that_was_merged(desk, tmp_path_factory):
    other = Desk(shutil.copytree(desk.folder, tmp_path_factory.mktemp("ben") / "set"))
    for mark in (1, 2):
        other.open().type("Ada", "why", str(mark)).save()
        merge(desk.record, other.folder)
        assert desk.why()[0] == mark


@pytest.mark.parametrize("name", ["marks.csv", "marks-2.csv", "marks.xlsx"])
def test_markers_who_disagree_are_shown_until_one_mark_is_chosen(desk, name):
    second = desk.open().type("Ada", "why", "3")
    desk.open().type("Ada", "why", "1").type("Bob", "why", "2").save()
    desk.run()
    second.save(name)
    desk.run()
    score = desk.score("Ada")
    assert (score.status, score.total) == ("markers disagree", None)
    [look] = score.looks
    assert look.startswith(f"why: The markers disagree: 1 (marks.csv), 3 ({name}).")
    assert ("add !" in look) == (name == "marks.csv")
    assert desk.open()["Ada", "why"] == "1 or 3?"
    desk.run()
    desk.enter("Ada", "why", "1")
    desk.run()
    assert desk.why() == [1, 2, None, None] and desk.score("Ada").final


@pytest.mark.parametrize(
    "name",
    [
        *["marks-2.csv", "marks (Bob's conflicted copy 2026-03-09).csv", "Copy of Marks.CSV"],
        *["marks.sync-conflict-20260309.csv", "bob.csv", "marks.txt", "marks (1).xlsx"],
    ],
)
def test_a_sheet_beside_it_is_merged(desk, name):
    desk.open().type("Bob", "why", "2").save(name)
    desk.enter("Ada", "why", "1")
    assert desk.why() == [1, 2, None, None] and desk.open()["Bob", "why"] == "2"
    (desk.folder / name).unlink()
    assert desk.run() == "" and desk.why() == [1, 2, None, None]


def test_other_files_are_named_only_if_they_may_hold_marks(desk):
    for name in ("marks.ods", "marks-2.csv", "~$marks.xlsx", "notes.txt"):
        (desk.folder / name).write_text("no sheet")
    (desk.folder / "canvas.csv").write_text("Student,ID,why\nAda,1,4\n")
    notices = desk.run()
    assert "marks.ods was not read" in notices and "marks-2.csv was not read" in notices
    assert notices.count("not read") == 2 and desk.why() == [None] * 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda row: row[:5] + ("0" if row[5] != "0" else "1") + row[6:],
        lambda row: row[:-1] + ("0" if row[-1] != "0" else "1"),
        lambda row: row[:-1],
        lambda row: "",
    ],
)
def test_a_damaged_id_is_named_and_mended(desk, damage):
    desk.enter("Ada", "why", "1")
    desk.open().type("Ada", "smooth", "5").type("Ada", "id", damage(desk.row("Ada"))).save()
    assert "marks.csv I2 holds" in desk.run()
    assert (desk.score("Ada").total, desk.score("Ada").status) == (6, "graded")
    assert desk.run() == "" and len(desk.open().rows) == 5


def test_a_row_that_is_nobodys_is_named(desk):
    desk.enter("Ada", "why", "1")
    desk.open().type("Ada", "id", "v1-000000000000-00000000").save()
    assert "I2 (Ada) is not the id of any work" in desk.run()
    assert desk.why() == [1, None, None, None]


def test_a_row_without_an_id_is_not_guessed_among_attempts(desk):
    desk.grade([attempt("Ada", "second")])
    desk.open().type("Ada", "why", "1").type("Ada", "id", "").save()
    with pytest.raises(CourseError, match="I6 should hold the row's id"):
        desk.run()


def test_a_workbook_can_be_the_only_sheet_that_is_used(desk):
    book = desk.open().type("Ada", "total", "9").save()
    desk.run()
    book.type("Ada", "total", "").save("marks.xlsx")
    assert "marks.xlsx lacks what was entered for E2 (Ada, total: 9)" in desk.run()
    for text, override, named in [
        *[("withdraw", None, False), ("7", 7, False), ("8!", 8, False)],
        *[("7", 8, True), ("7!", 7, False), ("withdraw", 7, True), ("withdraw!", None, False)],
    ]:
        book.type("Ada", "total", text).save("marks.xlsx")
        assert ("marks.xlsx has older" in desk.run()) == named
        assert desk.score("Ada").override == override


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_a_lost_sheet_is_made_again(desk, lose):
    desk.open().type("Ada", "why", "1").type("Bob", "comment", "=SUM(A1)").save()
    desk.run()
    lose(desk.sheet)
    assert "made again" in desk.run()
    assert (desk.open()["Ada", "why"], desk.open()["Bob", "comment"]) == ("1", "'=SUM(A1)")
    assert desk.run() == "" and desk.score("Bob").comment() == "=SUM(A1)"


def test_a_deleted_row_comes_back(desk):
    desk.enter("Ada", "why", "1")
    sheet = desk.open()
    del sheet.rows[1]
    sheet.save()
    assert "lost the rows of Ada" in desk.run() and desk.open()["Ada", "why"] == "1"


def test_a_sheet_without_its_header_is_not_replaced(desk):
    sheet = desk.open()
    del sheet.rows[0]
    sheet.save()
    with pytest.raises(CourseError, match="lost its header"):
        desk.run()


def test_every_bad_cell_is_named_and_nothing_is_taken(desk):
    sheet = desk.open().type("Ada", "why", "01. Mai").type("Ada", "smooth", "-1")
    sheet.type("Bob", "why", "4.5").type("Bob", "total", "nan").type("Bob", "days late", "-1")
    sheet.type("Cy", "why", "1").type("Zoë Müller", "id", "v2" + "-000000000000-ffffffff")
    before = sheet.save().path.read_bytes()
    with pytest.raises(CourseError) as error:
        desk.run()
    for expected in [
        "B2 (Ada, why) holds '01. Mai', which is not a number",
        "D2 (Ada, smooth) holds '-1'. Enter a mark from 0 to 20",
        "B3 (Bob, why) holds '4.5'. Enter a mark from 0 to 4",
        *["E3", "F3", "I5 is from a later version"],
    ]:
        assert expected in str(error.value)
    assert desk.sheet.read_bytes() == before and desk.why() == [None] * 4


def test_two_rows_for_one_attempt_must_agree(desk):
    sheet = desk.open().type("Ada", "why", "1")
    sheet.rows.append(list(sheet.row("Ada")))
    sheet.type("Ada", "why", "2").save()
    with pytest.raises(CourseError, match=r"B6 .* differs from marks.csv B2"):
        desk.run()


def test_a_new_question_gets_a_column_whatever_its_name(desk):
    desk.enter("Ada", "why", "2")
    desk.grade(questions=[*QUESTIONS, Item("total", 1, written=True)])
    desk.enter("Ada", "total()", "1")
    assert (desk.score("Ada").total, desk.score("Ada").override) == (13, None)


def test_a_mark_remembers_what_it_was_out_of(desk):
    older = desk.open().type("Ada", "total", "15").save()
    desk.run()
    desk.grade(questions=QUESTIONS[:1])
    for _ in range(2):
        score = desk.score("Ada")
        assert (score.total, score.maximum) == (12.5, 20)
        assert score.looks == ["total: Entered as 15 of 24, so now 12.5 of 20."]
        assert "total (override out of 20)" in desk.open().header
        older.save()
        desk.run()
    desk.enter("Ada", "total", "15")
    assert (desk.score("Ada").total, desk.score("Ada").looks) == (15, [])


def test_a_title_that_is_out_of_date_changes_no_earlier_mark(desk):
    book = desk.open().type("Ada", "why", "3").save("marks.xlsx")
    desk.run()
    desk.grade(questions=[QUESTIONS[0], Item("why", 8, written=True)])
    book.type("Bob", "why", "7").save("marks.xlsx")
    desk.run()
    assert desk.why() == [6, 7, None, None]


def test_what_the_sheet_shows_of_other_markers_never_becomes_a_mark_of_its_own(desk):
    record, row = desk.record, desk.row("Ada")
    remark = record.set_remark("why", "tutor", "No example", -1)[0].name
    record.mark(row, "why", "tutor", 4, [remark])
    record.comment(row, "", "tutor", "よく\nできました")
    desk.run()
    older = desk.open()
    assert older["Ada", "why"] == "3"
    record.set_remark("why", "tutor", "No example", -2, remark)
    older.save(None, "cp1252")
    assert desk.run() == "" and desk.why()[0] == 2
    assert {entry.by for entry in desk.record.history(row)} == {"tutor"}
    assert desk.score("Ada").comment() == "よく\nできました"


def test_typing_over_another_markers_mark_replaces_it(desk):
    desk.record.mark(desk.row("Ada"), "why", "tutor", 4)
    desk.run()
    assert desk.enter("Ada", "why", "1") == "" and desk.why()[0] == 1


def test_a_mark_that_is_overruled_elsewhere_is_changed_in_the_sheet(desk):
    desk.enter("Ada", "why", "1")
    record, row = desk.record, desk.row("Ada")
    record.mark(row, "why", "tutor", 4, over=[entry.id for entry in record.marks(row, "why")])
    assert desk.run() == "" and desk.open()["Ada", "why"] == "4"


def test_a_sheet_that_is_saved_during_a_run_is_not_written_over(desk, monkeypatch):
    desk.record.mark(desk.row("Ada"), "why", "tutor", 4)
    take_in = _to_sheet.take_in

    def and_then_a_save(record):
        read = take_in(record)
        desk.open().type("Bob", "why", "2").save()
        return read

    with monkeypatch.context() as patch:
        patch.setattr(_to_sheet, "take_in", and_then_a_save)
        assert "was not brought up to date" in desk.run()
    assert desk.run() == "" and desk.why() == [4, 2, None, None]


def test_a_sheet_each_raises_no_alarm_until_a_mark_that_it_had_is_emptied(desk):
    ann, ben = desk.open().type("Ada", "why", "1"), desk.open().type("Bob", "why", "2")
    ann.save("marks-ann.csv")
    ben.save("marks-ben.xlsx")
    assert desk.run() == desk.run() == "" and desk.why() == [1, 2, None, None]
    desk.open().type("Bob", "why", "").save("marks-cy.csv")
    assert "marks-cy.csv lacks what was entered for B3 (Bob, why: 2)" in desk.run()


def test_a_sheet_in_a_folder_below_is_named(desk):
    (desk.folder / "Ben").mkdir()
    (desk.folder / "Ben" / "marks.csv").write_bytes(desk.sheet.read_bytes())
    assert "marks.csv was not read, because it is in a folder" in desk.run()
