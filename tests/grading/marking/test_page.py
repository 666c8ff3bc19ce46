"""The marking page's requests: what they save, and who may make them."""

import random
import threading

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tests.grading.marking.folder import graded_folder
from textbook_lib.grading.marking import Desk, Share
from textbook_lib.grading.marking._queues import Queues
from textbook_lib.grading.marking._server import application
from textbook_lib.grading.record import Score, open_folder


class Marker:
    def __init__(self, folder, name="Ann", share="1/1"):
        self.desk = Desk(open_folder(folder), name, Share.read(share))
        self.client = application(self.desk, threading.Lock(), "token", "ticket").test_client()
        self.rows = {each.student: each.row for each in self.desk.record.graded.attempts}

    def see(self, address=""):
        response = self.client.get(f"/token/{address}")
        assert response.status_code == 200
        return BeautifulSoup(response.text, "html.parser")

    def do(self, action, status=200, **sent):
        response = self.client.post(f"/token/{action}", json=sent)
        assert response.status_code == status, response.text
        return response.json

    def mark(self, student, points="", **more):
        return self.do("mark", question="why", row=self.rows[student], points=points, **more)

    def word(self, text, points, remark=""):
        sent = {"question": "why", "row": self.rows["student2"], "remark": remark}
        return self.do("word", text=text, points=points, **sent)

    def change(self, student, numbers=None, **more):
        return self.do("change", row=self.rows[student], numbers=numbers or {}, comments={}, **more)

    def saved(self, student):
        """Return a student's score as a new command would find it on the disk."""
        record = open_folder(self.desk.record.folder)
        return Score(record, record.attempt(self.rows[student]))


@pytest.fixture
def ann(tmp_path):
    graded_folder(tmp_path)
    return Marker(tmp_path)


def test_each_answer_comes_once_without_its_name_and_the_blank_one_never(ann):
    seen, address = [], ""
    while form := (page := ann.see(address)).select_one("#marking"):
        assert "To share it out." in page.text and "n 3" in page.text and page.math
        assert not any(name in str(page) for name in ann.rows)
        seen.append(page.select_one("#answer .markdown").text[:8])
        address = ann.do("mark", question="why", row=form["data-row"], points="1,5")["go"]
    assert sorted(seen) == [f"Reason {n}" for n in range(1, 6)]
    assert "Every answer is marked" in page.text and "5 of 5" in page.nav.text
    assert ann.saved("student3").points["why"] == 1.5
    ann.do("choose", names=True)
    assert "student" in ann.see().select_one("#answer h2").text


def test_a_remarks_points_change_everyone_who_has_it_and_reach_the_feedback(ann, tmp_path):
    vague = ann.word(text="Too <b>vague", points="−0.5")["remark"]
    good = ann.word(text="Says why", points="+1")["remark"]
    ann.mark("student2", remarks=[vague], comment="See chapter 1.")
    ann.mark("student3", "1.5", remarks=[vague])
    ann.mark("student4", remarks=[good])

    def points():
        return [ann.saved(f"student{n}").points["why"] for n in (2, 3, 4)]

    assert points() == [1.5, 1, 1]
    said = ann.word(remark=vague, text="Too <b>vague", points="-1")["said"]
    assert points() == [1, 0.5, 1] and said.endswith("have it: 2.")
    ann.do("retire", question="why", row=ann.rows["student2"], remark=vague)
    assert points() == [2, 1.5, 1]
    ann.do("undo")
    ann.do("renew")
    feedback = (tmp_path / "feedback" / "student2.html").read_text(encoding="utf-8")
    assert "Too &lt;b&gt;vague" in feedback and "See chapter 1." in feedback
    assert points() == [1, 0.5, 1]


def test_undo_goes_back_through_everything(ann):
    ann.mark("student2", "1")
    ann.mark("student2", "2", comment="Good.")
    ann.do("withdraw", question="why", row=ann.rows["student2"])
    for points, comment in [(2, "Good."), (1, ""), (None, "")]:
        assert ann.rows["student2"] in ann.do("undo")["go"]
        score = ann.saved("student2")
        assert (score.points["why"], score.comment("why")) == (points, comment)
    assert "nothing to undo" in ann.do("undo", 400)["said"]


@pytest.mark.parametrize("points", ["", "3", "-1", "nan", "1.5.", "two"])
def test_a_bad_mark_is_refused_with_the_cure(ann, points):
    said = ann.mark("student2", points, status=400)["said"]
    assert any(cure in said for cure in ("Type the points", "from 0 to 2", "such as 1.5"))
    assert ann.saved("student2").points["why"] is None


def test_a_mark_that_cannot_be_written_is_reported_and_stays_to_do(ann, tmp_path):
    (tmp_path / "record").rename(tmp_path / "away")
    (tmp_path / "record").write_text("in the way")
    assert "Cannot write" in ann.mark("student2", "1", status=400)["said"]
    assert "0 of 5" in ann.see().nav.text


def test_two_markers_who_disagree_are_shown_and_either_can_settle_it(ann, tmp_path):
    ben = Marker(tmp_path, "Ben")
    ann.mark("student2", "1")
    ben.mark("student2", "2")
    assert "Needs a look 3" in ann.see("progress").text
    page = ann.see(f"?question=why&row={ann.rows['student2']}")
    assert "The markers disagree: 1 from Ann, 2 from Ben" in page.text
    ann.mark("student2", "1.5", over=page.select_one("#marking")["data-over"].split())
    assert ann.saved("student2").points["why"] == 1.5
    assert "Needs a look 2" in ben.see("progress").text
    assert "changed again since" in ben.do("undo", 400)["said"]
    assert "nothing to undo" in ben.do("undo", 400)["said"]


def test_shares_cover_the_class_once(tmp_path):
    graded_folder(tmp_path, 30)
    markers = [Marker(tmp_path, share=share) for share in ("1/3", "2/3", "3 of 3", "1/1")]
    *parts, whole = (marker.desk.queues.answers["when"].rows for marker in markers)
    assert sorted(row for part in parts for row in part) == sorted(whole) and all(parts)
    assert "1/3" in markers[0].do("choose", 400, share="4/3")["said"]


def test_what_is_settled_or_overridden_leaves_the_list(ann):
    page = ann.see("?look")
    assert "No pandas here." in page.text and "import pandas" in page.text
    assert "0 to 9" in ann.change("Pat", {"extension": "1", "total": "10"}, status=400)["said"]
    assert ann.saved("Pat").entered == {}
    assert ann.rows["Pat"] in ann.change("student1", {"mean": "3"})["go"]
    assert "Nobody needs a look" in ann.see(ann.change("Pat", reasons=["Only a PDF."])["go"]).text
    ann.change("Pat", {"total": "7", "adjustment": "-1"})
    assert (ann.saved("student1").points["mean"], ann.saved("Pat").total) == (3, 6)
    ann.do("undo")
    ann.do("undo")
    assert "Only a PDF." in ann.see("?look").text and ann.saved("Pat").total is None
    assert ann.see("?find=PAT").select_one("#student") and len(ann.see("?find=stu").main("li")) == 6


def test_a_look_hides_the_name_unless_names_are_shown_or_it_was_searched_for(ann):
    assert "student1" not in str(ann.see("?look"))
    link = ann.see("?find=stu").main("a")[1]["href"]
    assert "student1.ipynb" in ann.see(link).text and "Pat" in ann.see("?find=pat").h2.text
    assert "student1" not in ann.change("student1", {"mean": "3"})["said"] + ann.do("undo")["said"]
    ann.do("choose", names=True)
    assert "student1.ipynb" in ann.see("?look").text


def test_a_student_is_found_by_their_name_in_the_class_list(ann):
    graded = ann.desk.record.graded
    attempts = [replace(graded.attempts[2], full_name="Byron, Ada (student2)"), graded.attempts[3]]
    ann.desk.record.set_graded(replace(graded, attempts=attempts), "grade")
    ann.see("progress")
    assert "Byron, Ada (student2)" in ann.see("?find=ada byron").h2.text
    assert "Byron" not in str(ann.see(f"?question=why&row={attempts[0].row}"))


def test_a_resubmission_during_a_sitting_is_marked_afresh(ann, tmp_path):
    ann.mark("student2", "1")
    record = open_folder(tmp_path)
    attempts = list(record.graded.attempts)
    attempts[2] = replace(attempts[2], row=f"{attempts[2].owner}-00000001")
    record.set_graded(replace(record.graded, attempts=attempts), "grade")
    assert "0 of 5" in ann.see("progress").text
    assert "resubmitted" in ann.mark("student2", "2")["said"]


def test_a_lost_result_blocks_nothing(ann, tmp_path):
    (tmp_path / "results" / "student2.json").unlink()
    page = ann.see(f"?question=why&row={ann.rows['student2']}")
    assert "Run `textbook grade`" in page.text and page.select_one("[data-key=ArrowRight]")


def test_the_queues_always_match_a_fresh_count(ann, tmp_path):
    rng, ben = random.Random(0), Marker(tmp_path, "Ben")
    remark = ann.word(text="Vague", points="-1")["remark"]
    ben.see("progress")
    for _ in range(60):
        marker, row = rng.choice([ann, ben]), rng.choice(list(ann.rows.values())[1:4])
        sent = {"question": "why", "row": row, "remark": remark, "text": "Vague"}
        action, more = rng.choice(
            [
                ("mark", {"points": rng.choice("012")}),
                ("mark", {"remarks": [remark]}),
                ("word", {"points": rng.choice(["0", "-1", "-2"])}),
                ("withdraw", {}),
                ("undo", {}),
            ]
        )
        assert marker.client.post(f"/token/{action}", json=sent | more).status_code in (200, 400)
        marker.desk.take_in_others()
        kept, fresh = marker.desk.queues, Queues(marker.desk.record, Share())
        assert kept.answers["why"].open == fresh.answers["why"].open
        assert kept.looks.open == fresh.looks.open and kept.users[remark] == fresh.users[remark]


@pytest.mark.parametrize(
    ("secret", "headers"),
    [
        ("wrong", {}),
        ("é", {}),
        ("token", {"Host": "rebound.example"}),
        ("token", {"Host": "127.0.0.1.rebound.example"}),
        ("token", {"Origin": "https://other.example"}),
        ("token", {"Origin": "http://localhost:8000"}),
        ("token", {"Origin": "null"}),
        ("token", {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}),
    ],
)
def test_no_one_else_can_read_or_mark(ann, secret, headers):
    sent = {"question": "why", "row": ann.rows["student2"], "points": "1"}
    for response in (
        ann.client.get(f"/{secret}/", headers=headers),
        ann.client.post(f"/{secret}/mark", json=sent, headers=headers),
    ):
        assert response.status_code in (400, 403) and "token" not in response.text
    assert not ann.desk.record.history(sent["row"])


def test_a_form_is_refused_and_the_ticket_works_once(ann):
    assert ann.client.post("/token/undo", data="{}", content_type="text/plain").status_code == 415
    assert ann.client.get("/").status_code == 403
    assert ann.client.get("/ticket/").location == "/token/"
    assert ann.client.get("/ticket/").status_code == 403
