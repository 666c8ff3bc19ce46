"""Totals, statuses and the policy."""

from datetime import datetime, timedelta

import pytest

from tests.grading.record.desk import attempt

DUE = datetime(2026, 3, 9, 23, 59)


def test_a_regrade_after_a_penalty_comes_out_right(desk):
    desk.record.set_policy("test", late_penalty=10)
    desk.open().type("Ada", "why", "0").type("Ada", "days late", "1").save()
    desk.run()
    assert desk.score("Ada").total == pytest.approx(9)
    desk.enter("Ada", "smooth", "14")
    assert desk.score("Ada").total == pytest.approx(12.6)


def test_a_regrade_that_a_total_set_by_hand_hides_is_pointed_out(desk):
    sheet = desk.open().type("Ada", "total", "9").type("Ada", "why", "0")
    sheet.rows = [row[::-1] for row in sheet.rows]
    sheet.save()
    desk.run()
    assert desk.score("Ada").looks == []
    desk.enter("Ada", "smooth", "14")
    (reason,) = desk.score("Ada").looks
    assert reason.startswith("smooth: This mark has no effect") and desk.score("Ada").total == 9


@pytest.mark.parametrize(
    ("minutes", "extension", "days", "total"),
    [
        *[(-5, "", 0, 10), (0.9, "", 0, 10), (1, "", 1, 7), (1440, "", 1, 7), (1441, "", 2, 4)],
        *[(9999, "", 7, 0), (1441, "1", 1, 7), (1440, "1", 0, 10), (700, "0,5", 0, 10)],
    ],
)
def test_each_day_begun_after_the_extension_costs(desk, minutes, extension, days, total):
    desk.grade([attempt("Ada", time=DUE + timedelta(minutes=minutes))])
    desk.record.set_policy("test", DUE, 30)
    desk.enter("Ada", "extension", extension)
    score = desk.score("Ada")
    assert (score.days_late, score.late, score.total) == (days, days > 0, pytest.approx(total))


def test_the_steps_have_their_order(desk):
    desk.record.set_policy("test", late_penalty=10, dropped={"why": True})
    sheet = desk.open().type("Ada", "why", "4").type("Ada", "adjustment", "−1.5")
    sheet.type("Ada", "days late", "3").type("Ada", "extension", "1").save()
    desk.run()
    score = desk.score("Ada")
    assert [(step.words, step.total) for step in score.steps] == [
        ("Points earned, without why (dropped for everyone)", 10),
        ("2 days late after an extension of 1 day, at 10% a day: less 20%", 8),
        ("Adjustment by your instructor: −1.5", 6.5),
    ]
    assert (score.maximum, score.automatic, desk.score("Bob").status) == (20, 6.5, "graded")
    desk.record.set_policy("test", dropped={"why": False})
    assert (desk.score("Ada").total, desk.score("Ada").maximum) == (pytest.approx(9.7), 24)
    desk.enter("Ada", "adjustment", "-20")
    assert desk.score("Ada").total == 0


def test_late_by_an_unknown_time_has_no_total_under_a_penalty(desk):
    desk.grade([attempt("Ada", late=True), attempt("Bob", late=False)])
    assert desk.score("Ada").total == 10
    desk.record.set_policy("test", late_penalty=10)
    score = desk.score("Ada")
    desk.record.settle(score.attempt.row, "test", score.looks)
    assert (desk.score("Ada").status, desk.score("Ada").total) == ("needs a look", None)
    assert (score.automatic, desk.score("Bob").total) == (None, 10)
    desk.enter("Ada", "days late", "0")
    assert (desk.score("Ada").total, desk.score("Ada").looks) == (10, [])


def test_a_resubmission_keeps_the_extension_and_adjustment_and_sets_marks_aside(desk):
    sheet = desk.open().type("Ada", "why", "3").type("Ada", "extension", "2")
    sheet.type("Ada", "adjustment", "1").type("Ada", "days late", "1").save()
    desk.run()
    desk.grade([attempt("Ada", "second")])
    score = desk.score("Ada")
    assert (score.status, score.entered) == ("resubmitted", {"extension": 2, "adjustment": 1})
    assert "why 3" in score.looks[0] and "days late 1" in score.looks[0]
    desk.open().type("Ada", "why", "4").type("Ada", "adjustment", "2").save()
    assert desk.run() == "" and (desk.score("Ada").total, desk.score("Ada").final) == (16, True)
    desk.grade([attempt("Ada")])
    assert desk.score("Ada").points["why"] == 3


@pytest.mark.parametrize(
    ("act", "total"),
    [
        (lambda record, score: record.mark(score.attempt.row, "smooth", "me", 20), 21),
        (lambda record, score: record.mark(score.attempt.row, "total", "me", 5), 5),
        (lambda record, score: record.settle(score.attempt.row, "me", score.looks), 1),
        (lambda record, score: record.set_policy("me", dropped={"smooth": True}), 1),
    ],
)
def test_a_doubt_holds_the_total_back_until_someone_decides(desk, act, total):
    desk.grade([attempt("Ada", smooth=0, doubts={"smooth": "The grader lacks pandas."})])
    desk.enter("Ada", "why", "1")
    score = desk.score("Ada")
    assert (score.status, score.total, score.automatic) == ("needs a look", None, None)
    assert score.looks == score.notes == ["smooth: The grader lacks pandas."]
    act(desk.record, score)
    score = desk.score("Ada")
    assert (score.status, score.total, score.looks) == ("graded", total, [])


def test_a_settled_student_comes_back_only_for_a_new_reason(desk):
    desk.grade([attempt("Ada", looks=[("smooth", "Too slow.")])])
    desk.record.settle(desk.row("Ada"), "me", desk.score("Ada").looks)
    assert desk.score("Ada").looks == []
    desk.grade([attempt("Ada", looks=[("smooth", "Too slow."), ("", "Cell 3 fails.")])])
    assert desk.score("Ada").looks == ["Cell 3 fails."]
