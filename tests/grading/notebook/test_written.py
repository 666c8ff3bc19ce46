"""Whatever a student adds that could be a written answer is shown, and only a blank earns 0."""

import base64
import io
import json
from dataclasses import replace
from functools import cache

import nbformat
import pytest
from PIL import Image

from tests.grading.pictures import picture
from tests.grading.submissions import COURSE, SET, answered, as_json, source
from textbook_lib.grading.authoring import carried_suite
from textbook_lib.grading.notebook import (
    PICTURE,
    PLACEHOLDER,
    Cell,
    outputs_above,
    read_notebook,
    read_notebook_file,
    written_answers,
)

FIRST, SECOND = "why_held_out", "loss_and_accuracy"
PNG = picture()
PLOT = {"output_type": "display_data", "data": {"image/png": PNG, "text/plain": "<Figure>"}}


@cache
def released():
    return read_notebook_file(COURSE.exercises / f"{SET}.ipynb")


@cache
def suite():
    return carried_suite(released())


def text(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def code(source, *outputs):
    return {"cell_type": "code", "source": source, "outputs": list(outputs)}


def printed(words):
    return {"output_type": "stream", "name": "stdout", "text": words}


def heading(name, answer=PLACEHOLDER):
    return text(f"**Your answer ({name}):**\n\n{answer}")


def prompt(name):
    return next(question.prompt for question in suite().written if question.name == name)


def notebook(*, top=(), end=(), **replaced):
    """Set 7, with the cells `first`, `second`, `prompt_1` and `prompt_2` replaced by lists."""
    cells = [{"cell_type": cell.kind, "source": cell.source} for cell in released()]
    at = cells.index(heading(FIRST)) - 1
    parts = zip(["prompt_1", "first", "prompt_2", "second"], cells[at : at + 4], strict=True)
    cells[at : at + 4] = [cell for key, old in parts for cell in replaced.get(key, [old])]
    return read_notebook(json.dumps({"cells": [*top, *cells, *end]}).encode())


def answers(**changes):
    found = written_answers(notebook(**changes), suite())
    return found[FIRST], found[SECOND]


def test_a_second_paragraph_may_answer_the_blank_question():
    first, second = answers(first=[heading(FIRST, "Zero.\n\nThe loss can tell them apart.")])
    assert "The loss can tell" in first and "The loss can tell" in second


ATTACHED = {"attachments": {"a b.png": {"image/png": PNG}}}
ADDED = {
    "text": (text("Zero."), "Zero."),
    "a new section": (text("## Mine\nZero."), "Zero."),
    "raw": ({"cell_type": "raw", "source": "Zero."}, "Zero."),
    "a comment": (code("# Zero."), "Zero."),
    "a string": (code('"""Zero."""'), "Zero."),
    "a print": (code("print('Zero.')"), "Zero."),
    "a variable": (code("answer = 'They will get an alpha of zero.'"), "zero."),
    "a magic": (code("%%markdown\nThey will get an alpha of zero."), "zero."),
    "prose as code": (code("They will get an alpha of zero."), "zero."),
    "a plot": (code("draw()", PLOT), PNG),
    "an attachment": (text("![](attachment:a%20b.png)", **ATTACHED), PNG),
    "an attachment in HTML": (text('<img src="attachment:a b.png">', **ATTACHED), PNG),
    "an attachment alone": (text("", **ATTACHED), PNG),
    "a pasted picture": (text(f"![](data:image/png;base64,{PNG})"), PNG),
}


@pytest.mark.parametrize("kind", ADDED)
def test_any_kind_of_cell_is_shown_wherever_it_stands(kind):
    cell, expected = ADDED[kind]
    for cells in ([heading(FIRST), cell], [cell, heading(FIRST)], [cell]):
        first, second = answers(first=cells)
        assert expected in first and "elsewhere" not in first and second == ""
    for changes in ({"top": [cell]}, {"end": [cell]}, {"prompt_1": [cell, text(prompt(FIRST))]}):
        assert all(expected in each and "elsewhere" in each for each in answers(**changes))


@pytest.mark.parametrize(
    "cell",
    [
        f"Zero.\n\n**Your answer ({FIRST}):**\n\n{PLACEHOLDER}",
        f"**Your answer ({FIRST}):** Zero.",
        f"**Your answer ({FIRST}):**\n\n{PLACEHOLDER} Zero.",
    ],
)
def test_the_answers_own_cell_gives_the_answer_alone(cell):
    assert answers(first=[text(cell)]) == ("Zero.", "")


def test_an_answer_typed_into_the_question_is_found():
    assert answers(prompt_1=[text(f"{prompt(FIRST)} Zero.")]) == ("Zero.", "")
    assert "Zero." in answers(prompt_1=[text(prompt(FIRST).replace("?", "? Zero.", 2))])[0]


def test_merged_cells_are_taken_apart():
    parts = [text(prompt(FIRST)), heading(FIRST, "A"), text(prompt(SECOND)), heading(SECOND, "B")]
    merged = text("\n\n".join(part["source"] for part in parts))
    assert answers(prompt_1=[merged], first=[], prompt_2=[], second=[]) == ("A", "B")


def test_a_copied_heading_hides_neither_answer():
    a, b = heading(FIRST, "A."), heading(FIRST, "B.")
    assert answers(first=[a], second=[b]) == ("A.", "B.")
    assert answers(first=[a], second=[heading(SECOND), b]) == ("A.", "B.")
    assert answers(first=[heading(SECOND, "A.")], second=[heading(SECOND, "B.")]) == ("A.", "B.")
    assert answers(first=[heading(SECOND, "B.")], second=[a]) == ("A.", "B.")
    assert all("B." in each for each in answers(first=[a], prompt_2=[], second=[b]))


@pytest.mark.parametrize("label", ["7.", "Q7:", "Question 2:", "Two measures.", SECOND])
def test_two_answers_in_one_cell_both_await_a_mark(label):
    assert "B." in answers(first=[heading(FIRST, f"A.\n\n{label} B.")])[1]


def test_a_long_answer_of_many_cells_is_whole():
    cells = [
        heading(FIRST, f"One ![](data:image/png;base64,{picture(100, 100)}) two"),
        code("x = 3", printed(["fo", "ur\n"])),
        code("check(smooth_counts)", printed("not the student's")),
        text("## five\n```\nleft open"),
        *(text(f"six{n} " * 150) for n in range(40)),
    ]
    first, _ = answers(first=cells, end=[text("Seven")], second=[heading(SECOND, "B")])
    places = [first.index(word) for word in ("One", "two", "x = 3", "four", "five", "six39")]
    assert places == sorted(places) and "left open\n```" in first
    assert "not the student's" not in first and "Seven" not in first
    assert "Seven" in answers(second=[heading(SECOND, "B")], end=[text("Seven")])[1]


def test_a_limit_is_never_silent():
    first, _ = answers(first=[heading(FIRST, "word " * 500_000)])
    assert len(first) < 101_000 and first.endswith("The rest is in the notebook.]*")
    pdf = text("", attachments={"a.pdf": {"application/pdf": "AAAA"}})
    assert "cannot be shown" in answers(first=[pdf])[0]


@pytest.mark.parametrize("pasted", [False, True])
def test_a_photograph_is_made_small_and_upright(pasted):
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was on its side
    photo = picture(2000, 1000, "JPEG", quality=98, exif=exif)
    assert len(photo) > 2 * 1024**2
    address = f"data:image/jpeg;base64,{photo}" if pasted else "attachment:p"
    cell = heading(FIRST, f"![]({address}) Zero.")
    cell["attachments"] = {} if pasted else {"p": {"image/jpeg": photo}}
    first, _ = answers(first=[cell])
    assert Image.open(io.BytesIO(base64.b64decode(PICTURE.search(first)[2]))).size == (800, 1600)
    assert first.endswith(") Zero.")


def test_work_on_the_code_is_no_written_answer():
    body = "# Add alpha to every one of the counts first\nreturn counts + alpha"
    assert not any(written_answers(answered(body, before=["import math"]), suite()).values())
    assert answers(
        top=[text("**Name:** Ada King\nStudent ID: 12"), code("!pip install x", printed("done"))],
        first=[heading(FIRST, ""), text(" "), code("")],
        end=[code("# A test\nsmooth_counts(c, 1)", printed("[1]")), code('check.written("a")')],
    ) == ("", "")


def test_a_set_that_was_reworded_after_its_release_gives_the_same_answers():
    written = [replace(each, prompt=f"New words {each.name}") for each in suite().written]
    reworded = replace(suite(), written=written, released=[])
    found = written_answers(notebook(first=[text("Zero.")]), reworded)
    assert found == {FIRST: "Zero.", SECOND: ""}


def test_the_table_above_comes_from_the_sets_own_cells():
    assert "log loss  accuracy" in outputs_above(source().solution, suite())[SECOND]
    cells = json.loads(as_json(released()))["cells"]
    *_, before, last = [cell for cell in cells if cell["source"].startswith("if check.ready")]
    before["outputs"] = [printed("Run this cell again once these pass: make_folds.")]
    last["outputs"] = [printed("my table")]
    found = outputs_above(read_notebook(json.dumps({"cells": cells}).encode()), suite())
    assert found[SECOND] == "```\nmy table\n```"
    assert outputs_above(released(), suite()) == {}


def test_format_3_gives_the_same_cells_and_answers():
    cells = [*released(), Cell("markdown", "Zero."), Cell("code", "draw()")]
    stored = json.loads(as_json(cells))
    stored["cells"][-1]["outputs"] = [{**PLOT, "metadata": {}}, printed("drawn")]
    old = read_notebook(nbformat.writes(nbformat.from_dict(stored), version=3).encode())
    assert old == cells
    found = written_answers(old, suite())[SECOND]
    assert "Zero." in found and PNG in found and "drawn" in found


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-16", "utf-8-sig"])
def test_a_notebook_saved_in_another_encoding_keeps_its_accents(encoding):
    words = "Le modèle naïf préfère zéro – “déjà vu”."
    cells = [*released(), Cell("markdown", words)]
    data = json.dumps(json.loads(as_json(cells)), ensure_ascii=False).encode(encoding, "replace")
    assert read_notebook(data)[-1].source == words


@pytest.mark.parametrize(
    "odd",
    [
        {"outputs": 3},
        {"outputs": [1]},
        {"outputs": [{"data": {"image/png": 3}}, {"output_type": "stream", "text": "\ud83d"}]},
        {"outputs": [{"data": {"image/png": "A" * 300_001}}]},
        {"outputs": [{}] * 300_000},
        {"attachments": [1]},
        {"attachments": {"\ud83d(": {'image/png"><': "<>"}}},
    ],
    ids=range(7),
)
def test_odd_outputs_and_attachments_cost_nothing_else(odd):
    first, _ = answers(first=[heading(FIRST, "Zero."), {**code("x"), **odd}])
    assert first.encode().startswith(b"Zero.")
