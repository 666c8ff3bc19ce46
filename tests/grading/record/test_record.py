"""Entries by named markers, and the files that hold them."""

import shutil

import pytest

from tests.grading.record.desk import Desk
from textbook_lib.course import CourseError
from textbook_lib.grading.record import changes, merge, unlisted, write_history


def test_a_marker_corrects_themselves_and_must_settle_with_another(desk):
    record, row = desk.record, desk.row("Ada")
    record.mark(row, "why", "ann", 1)
    record.mark(row, "why", "ann", 2)
    record.mark(row, "why", "ben", 2)
    assert desk.why()[0] == 2
    record.mark(row, "why", "ben", 3)
    assert desk.score("Ada").status == "markers disagree"
    record.mark(row, "why", "lead", 2.5, over=[entry.id for entry in record.marks(row, "why")])
    assert desk.why()[0] == 2.5


def test_a_remark_changes_everyone_who_has_it(desk):
    record = desk.record
    remark = record.set_remark("why", "ann", "No example", -1)[0].name
    for name, points in [("Ada", 4), ("Bob", 1)]:
        record.mark(desk.row(name), "why", "ann", points, [remark], comment="See 7.2")
    assert desk.why() == [3, 0, None, None]
    record.set_remark("why", "ben", "Give an example", -2, remark)
    assert desk.why() == [2, 0, None, None]
    score = desk.score("Ada")
    assert (score.remarks("why")[0].text, score.comment("why")) == ("Give an example", "See 7.2")
    retired = record.retire_remark(remark, "ann")
    assert desk.why() == [4, 1, None, None]
    record.undo(retired, "ann")
    assert desk.why() == [2, 0, None, None]


def test_undo_goes_back_step_by_step_and_forward_again(desk):
    record, row = desk.record, desk.row("Ada")
    steps = [record.mark(row, "why", "ann", 1), record.mark(row, "why", "ben", 2)]
    over = [entry.id for entry in record.marks(row, "why")]
    settled = record.mark(row, "why", "ben", 3, comment="Fine", over=over)
    undone = record.undo(settled, "ben")
    assert (desk.score("Ada").status, desk.score("Ada").comment("why")) == ("markers disagree", "")
    redone = record.undo(undone, "ben")
    assert (desk.why()[0], desk.score("Ada").comment("why")) == (3, "Fine")
    with pytest.raises(CourseError, match="changed again"):
        record.undo(steps[0], "ann")
    for entries, points in [(redone, None), (steps[1], 1), (steps[0], None)]:
        record.undo(entries, "ben")
        assert desk.why()[0] == points
    assert record.marks(row, "why") == []


@pytest.mark.parametrize(
    ("question", "points", "message"),
    [("why", 5, "from 0 to 4"), ("why", float("nan"), "from 0 to 4"), ("how", 1, "smooth, why")],
)
def test_a_bad_mark_is_refused(desk, question, points, message):
    with pytest.raises(CourseError, match=message):
        desk.record.mark(desk.row("Ada"), question, "ann", points)


def test_another_process_sees_a_save_when_it_refreshes(desk):
    first, second = desk.record, desk.record
    saved = first.mark(desk.row("Ada"), "why", "ann", 1)
    assert (second.refresh(), second.refresh(), first.refresh()) == (saved, [], [])


@pytest.mark.parametrize("where", ["record", "record 2", "record/record", None])
def test_copies_merge_by_command_or_by_copying_files(desk, tmp_path, where):
    desk.enter("Cy", "why", "1")
    copy = Desk(shutil.copytree(desk.folder, tmp_path / "copy"))
    desk.open().type("Ada", "why", "1").type("Cy", "why", "4").save()
    desk.run()
    copy.open().type("Ada", "why", "2").type("Bob", "why", "2").save()
    if where:
        copy.run()
        shutil.copytree(copy.folder / "record", desk.folder / where, dirs_exist_ok=True)
    else:
        merge(desk.record, copy.folder)
    desk.run()
    assert desk.why() == [None, 2, 4, None] and desk.open()["Ada", "why"] == "1 or 2?"


def test_a_file_that_is_half_synced_stops_the_run(desk):
    desk.enter("Ada", "why", "1")
    path = next(p for p in desk.folder.glob("record/*") if b'"typed"' in p.read_bytes())
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(CourseError, match=f"{path.name} cannot be read"):
        desk.run()


def test_each_change_is_listed_once(desk):
    listed = []
    for text in ("1", "2", "2", "withdraw"):
        desk.enter("Ada", "why", text)
        record = desk.record
        listed.append(list(map(str, unlisted(record, changes(record)))))
        write_history(record, changes(record))
    assert listed == [
        ["Ada, why: 1 of 4 (marks.csv)"],
        ["Ada, why: 1 of 4 → 2 of 4 (marks.csv)"],
        [],
        ["Ada, why: 2 of 4 → withdrawn (marks.csv)"],
    ]


def test_all_grades_ever_exported_are_remembered(desk):
    for grades in [{"1": 3}, {"1": 3, "2": 4}, {"1": 5}, {"1": 3}]:
        desk.record.note_exported("Set 7", grades, "test")
    assert desk.record.exported("Set 7") == {"1": [3, 5, 3], "2": [4]}
    assert desk.record.exported("Set 8") == {}
