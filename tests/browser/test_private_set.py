"""An instructor's own set on its page, with every kind of question, and the same as an exam."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.solving import Box, download
from tests.grading.authoring.test_kinds import RIGHT, RUBRIC, WRONG, Paper
from textbook_lib.grading.judge import Plain, judge
from textbook_lib.grading.notebook import read_notebook


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    return Paper(tmp_path_factory.mktemp("private"))


@pytest.fixture(scope="module")
def site(paper):
    folder = paper.course.solutions
    for name in ("final", "needy"):
        shutil.copy(folder / "midterm.ipynb", folder / f"{name}.ipynb")
    (folder / "final.py").write_text(RUBRIC, encoding="utf-8")
    needs_scipy = RUBRIC.replace("assert len(result)", "assert sparse.eye(n).shape[0]")
    (folder / "needy.py").write_text(needs_scipy, encoding="utf-8")
    paper.run("release", "final", "--exam")
    paper.run("build")
    return paper.root / "_build" / "html"


def test_each_kind_is_checked_or_sent_to_jupyter(visit, paper):
    page = visit("book/exercises/midterm.html")
    assert "α where αV belongs" in Box(page, "p_unseen").write(WRONG["p_unseen"]).press()
    said = Box(page, "draw_words").write(WRONG["draw_words"]).press()
    assert "Every word alike" in said and "Chance does not explain that" in said
    for name in ("p_unseen", "larger_alpha", "draw_words", "linear"):
        assert Box(page, name).write(RIGHT[name]).press().startswith(f"✓ {name}")
    assert "Not checked here" in Box(page, "lengths").write(RIGHT["lengths"]).press()
    expect(page.locator(".set-score")).to_contain_text("lengths: not checked")
    assert judge(read_notebook(download(page)), paper.secret, Plain()).points == 9


def test_a_test_that_needs_more_than_the_page_has_blames_no_student(visit):
    box = Box(visit("book/exercises/needy.html"), "draw_words")
    assert "Not checked here" in box.write(RIGHT["draw_words"]).press()


def test_an_exams_page_tells_only_the_form(visit):
    page = visit("book/exercises/final.html")
    for name in ("p_unseen", "draw_words"):
        said = [Box(page, name).write(answers[name]).press() for answers in (RIGHT, WRONG)]
        assert said == [f"✓ {name}: the form is right (the answer is not checked)"] * 2
    text = page.inner_text("article")
    assert "This is an exam" in text
    assert not any(words in text for words in ("Hint", "Trace", "Solved", "good answer", "points"))
    assert "secret" not in page.content()
