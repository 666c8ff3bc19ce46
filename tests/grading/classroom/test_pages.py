import re
from html.parser import HTMLParser
from importlib.resources import files as package
from urllib.parse import unquote

import pytest

from textbook_lib.grading.classroom._pages import file_stem
from textbook_lib.grading.record import open_folder, scores

SORTING = (package("textbook_lib.grading.classroom") / "templates/sort.js").read_text("utf-8")
ATTACK = "<img src=x onerror=alert(1)>"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += f"{data} "


def test_feedback_has_the_students_own_work_and_nothing_else(room):
    room.hand_in(
        {
            "ada.ipynb": room.notebook("sum(v)  # by ada", "Ada's reason."),
            "bob.ipynb": room.notebook("sum(v) / len(v)  # by bob", "Bob's reason."),
        }
    )
    room.grade()
    page = Page(room.read("feedback/ada.html"))
    for expected in ["3 of 10 so far", "Not divided.", "return sum(v)", "Ada's reason."]:
        assert expected in page.text
    assert not re.search("bob|secret", room.read("feedback/ada.html"), re.IGNORECASE)
    assert page.links == []


def test_the_report_counts_misconceptions_and_shows_written_answers(room):
    answers = {"a": "sum(v)", "b": "sum(x for x in v)", "c": "sum(v) / len(v)", "d": "exit()"}
    files = {
        f"{name}.ipynb": room.notebook(code, f"I am {name}.") for name, code in answers.items()
    }
    room.hand_in({**files, "e.ipynb": room.blank, "f.pdf": ""})
    room.grade()
    html = room.read("report.html")
    text = Page(html).text
    assert "2 Not divided mean You return the sum of values . 40% of the graded" in text
    assert "From 0 points: 1. From 3 points: 3. From 7 points: 1." in html
    assert "The median is 3 and the mean 3.2" in text
    assert "mean 0.8 of 4 1 3 1 spread 2.4 of 3 4 1 why – of 3 1 4" in text
    assert "e graded No function was attempted" in text
    assert "d awaiting marks mean: Exits" in text
    assert "Model answer. The secret reason." in text
    assert "a marks.csv B2 I am a. b marks.csv B3 I am b." in text


def test_what_students_control_stays_text_and_inside_the_folder(room):
    raises = f"int({ATTACK!r})\nraise ValueError({ATTACK!r} + chr(0xD800) + chr(27))"
    names = [ATTACK, "=1+1", "../../up", "Ada", "ada", "CON", "a#b?c%41", "王小明", "é" * 300]
    files = {f"{name}.pdf": "" for name in names}
    room.hand_in({**files, f"{ATTACK}.ipynb": room.notebook(raises, f"</div></main>{ATTACK}")})
    before = set(room.root.rglob("*"))
    room.grade()

    assert all(path.is_relative_to(room.out) for path in set(room.root.rglob("*")) - before)
    assert not list(room.root.parent.glob("up*"))
    pages = list(room.out.glob("feedback/*"))
    assert len({path.name.lower() for path in pages}) == len(names)
    for path in [*pages, room.out / "report.html"]:
        page = path.read_text("utf-8").replace(f"<script>{SORTING}</script>", "")
        assert not Page(page).tags & {"img", "script"}
    report = Page(room.read("report.html"))
    assert f"</main>{ATTACK}" in report.text
    assert {room.out / unquote(link) for link in report.links if link[0] != "#"} == set(pages)
    for sheet in ("grades.csv", "marks.csv"):
        assert "'=1+1" in [row["student"] for row in room.rows(sheet)]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Ada King (3)", "Ada_King_3"),
        ("../x", "x"),
        ("nul", "_nul"),
        ("शर्मा", "शर्मा"),
        ("*", "student"),
    ],
)
def test_file_names(name, stem):
    assert file_stem(name) == stem


def test_pictures_reach_the_pages_and_are_not_held_for_the_whole_class(room):
    picture = "data:image/png;base64," + "iVBORw0KGgo" + "A" * 20_001
    room.hand_in({"ada.ipynb": room.notebook(why=f"See ![it]({picture})")})
    room.grade()
    assert picture in Page(room.read("feedback/ada.html")).links
    assert picture in Page(room.read("report.html")).links
    (score,) = scores(open_folder(room.out))
    assert score.judgement.written["why"].startswith("See ![it](")
    assert len(repr(score.judgement)) < 2000


def test_the_report_counts_slips_and_each_student_sees_the_line(room):
    code = "(sum(v) - 1) / len(v)"
    room.hand_in({f"{name}.ipynb": room.notebook(code, "So.") for name in ("ada", "bob")})
    room.grade()
    assert re.search(
        "commonest slips .* 2 mean Off by one ada", Page(room.read("report.html")).text
    )
    assert f"Look at line 2: return {code}" in Page(room.read("feedback/ada.html")).text
