"""Seeds, and what an author is told about a faulty definition."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from textbook_lib.course import Course
from textbook_lib.problems import Number, Wrong, as_html, load, row
from textbook_lib.problems._question import Redraw

QUIZ = "quiz midterm --format moodle --out a.xml"


def saved(name="a.xml"):
    return json.loads(Path(f"{name}.seed.json").read_text())


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_seed_is_new_and_then_kept(definition, textbook):
    textbook(QUIZ)
    first, before = Path("a.xml").read_bytes(), saved()["answers"]["midterm:precision"]
    Path("a.xml").unlink()
    assert "saved numbers" in textbook(QUIZ, "--versions", 2)
    assert Path("a.xml").read_bytes() == first
    textbook(QUIZ, "--versions", 25)
    assert saved()["answers"]["midterm:precision"][:-5] == before
    textbook(QUIZ.replace("a.xml", "b.xml"))
    assert saved("b.xml")["answers"]["midterm:precision"] != before


def test_a_seed_of_version_1_gives_its_paper(definition, textbook):
    stored = Path(__file__).parents[1] / "stored" / "paper_v1" / "paper.json"
    Path("a.xml.seed.json").write_bytes(stored.read_bytes())
    textbook(QUIZ, "--versions", 3)
    assert saved() == json.loads(stored.read_bytes())


def test_no_version_is_on_the_site_or_repeated(definition, textbook):
    edit(definition, "distinct(3, 2, 20)", "distinct(3, 2, 6)")  # at most 60 draws
    [problem] = load(Course.find(), ["midterm"])
    draws = [*problem.for_site(), *problem.versions("any", 20)]
    assert len({question.asked for question in draws}) == 50


def test_a_key_is_never_replaced_by_one_that_does_not_fit(definition, textbook):
    textbook(QUIZ)
    edit(definition, "A spam filter", "Our filter")
    textbook(QUIZ)
    before = Path("a.xml").read_bytes()
    assert b"Our filter" in before
    edit(definition, "3, 2, 20", "3, 30, 50")
    assert "now gives other answers" in textbook(QUIZ, status=2)
    edit(definition, "def precision", "def other")
    assert "other problems: midterm:precision" in textbook(QUIZ, status=2)
    Path("a.xml.seed.json").write_text("{")
    assert "is damaged" in textbook(QUIZ, status=2)
    Path("a.xml.seed.json").unlink()
    assert "a.xml exists" in textbook(QUIZ, status=2)
    assert Path("a.xml").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Fraction(caught, caught + false_alarms)", "caught / 21", "Use Fraction(a, b)"),
        ("draw.distinct", "draw.unique", "midterm.py, line 8: AttributeError"),
        ("    return Question", "    Question", "must return a Question"),
        ("def precision(draw):", "def precision(draw)", "line 7"),
        ('@problem("Precision", reread="the appendix on evaluation")', "", "defines no problem"),
        ('("Precision", reread="the appendix on evaluation")', "", "needs a title"),
        ("caught + missed", "caught + false_alarms", "No draw of midterm:precision is fair"),
        ("3, 2, 20", "3, 2, 4", "has only 0 versions"),
    ],
)
def test_a_faulty_definition_is_explained(definition, textbook, monkeypatch, old, new, message):
    monkeypatch.setattr("textbook_lib.problems._problem._ATTEMPTS", 50)
    edit(definition, old, new)
    assert message in textbook(QUIZ, status=2)
    assert not list(Path().glob("a.xml*"))


@pytest.mark.parametrize(
    ("name", "listed"), [("exam", "It has: midterm."), ("midterm:x", "has: midterm:precision.")]
)
def test_a_wrong_name_gets_the_right_ones(definition, textbook, name, listed):
    assert listed in textbook(QUIZ.replace("midterm", name), status=2)


def test_a_wrong_answer_within_the_tolerance_is_unfair():
    assert not Number("", Fraction(2, 3), Wrong(0.668, "")).is_fair()
    assert Number("", Fraction(2, 3), Wrong(0.67, "")).is_fair()


def test_a_row_names_a_misconception_only_where_it_shows():
    first, second = row("ab", [1, 2], Wrong([1, 3], "x"), Wrong([5, 4], "y"))
    assert [[each.hint for each in box.wrong] for box in (first, second)] == [["y"], ["x", "y"]]
    with pytest.raises(Redraw):
        row("ab", [1, 2], Wrong([1, 3], "x"), Wrong([5, 3], "y"))


def test_text_stays_text_and_formulas_stay_whole():
    text = r"<b> *a* \$1, 1/2: $a_1 * b_2 * c < -3/8 + 0.5/2$"
    expected = r"&lt;b&gt; <em>a</em> $1, 1/2: \(a_1 * b_2 * c &lt; -\frac{3}{8} + 0.5/2\)"
    assert as_html(text, inline=True) == expected
