"""A student's work on a set's page: saved, downloaded, opened again and counted."""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.page_checks import accessibility_findings
from tests.browser.solving import (
    RIGHT,
    SET,
    WRONG,
    Box,
    blank_notebook,
    download,
    graded,
    open_notebook,
)

STORED = Path(__file__).parents[1] / "stored"
WHY = "Your answer (why_held_out)"
STORE = """([space, entries]) => Object.entries(entries).forEach(([key, value]) =>
  localStorage.setItem(`textbook:${space}:${key}`, JSON.stringify(value)))"""


def with_stored_work(page, space="/courses/text/"):
    page.evaluate(STORE, [space, json.loads((STORED / "browser_v1/storage.json").read_bytes())])
    page.reload()
    return page


def sources(data):
    return ["".join(cell["source"]) for cell in json.loads(data)["cells"]]


def test_work_survives_a_reload_a_reset_and_a_second_tab(visit):
    page = visit(SET)
    second = page.context.new_page()
    second.goto(page.url)
    Box(page).write(WRONG)
    Box(second, WHY).write("From the second tab")
    expect(Box(second).editor).to_contain_text("/ counts.sum")
    Box(page).press("Reset")
    second.close()
    page.reload()
    expect(Box(page, WHY).editor).to_have_value("From the second tab")
    page.get_by_text("Earlier versions (1)").click()
    Box(page).press("Put this back")
    assert Box(page).text() == WRONG

    unseen = {"set/07_smoothing/answer/smooth_counts": {"version": 1, "value": {"text": "unseen"}}}
    page.evaluate(STORE, ["/courses/text/", unseen])  # as by a tab, while this one slept
    Box(page).write(RIGHT)
    expect(Box(page).cell.locator(".set-earlier")).to_contain_text("unseen")


def test_version_1_opens_whole_and_earns_the_same_from_the_grader(visit):
    page = with_stored_work(visit(SET))
    assert "by_rows(counts + alpha)" in Box(page).text()
    expect(page.get_by_text("a question that this edition no longer has")).to_be_visible()
    assert "4 of 4" in Box(page).press()
    data = download(page)
    nbformat.validate(nbformat.reads(data.decode(), 4))
    assert {"def withdrawn():\n    return 1", "print('trying')"} <= set(sources(data))
    judgement = graded(data)
    assert judgement.points == 4
    assert judgement.written["why_held_out"] == "They get $\\alpha = 0$, naïvely."

    elsewhere = visit(SET)
    for _ in range(2):
        assert "2 answers" in open_notebook(elsewhere, data)
        assert sources(download(elsewhere)) == sources(data)

    page.get_by_role("link", name="Your progress through the course").click()
    expect(page.get_by_role("row").filter(has_text="Smoothing")).to_contain_text(
        "4 of 201 of 22 of 4"
    )
    assert accessibility_findings(page) == []
    page.get_by_role("link", name="Go on with the exercises").click()
    expect(Box(page, "replace_rare").editor).to_be_in_viewport()


def test_another_course_on_the_host_keeps_its_own_work(visit):
    page = with_stored_work(visit(SET), "/courses/")
    assert "raise NotImplementedError" in Box(page).text()


def test_a_notebook_from_jupyter_loses_nothing_and_runs_nothing(visit):
    notebook = blank_notebook()
    cells = notebook["cells"]
    at = next(i for i, cell in enumerate(cells) if "def smooth_counts" in "".join(cell["source"]))
    cells[at]["source"] = RIGHT.replace("\n", "\r\n")
    cells[at + 3]["source"] += ["\n    print('an edited worked cell')"]
    cells[2]["source"] += ["\nimport math"]
    added = ["while True: pass", "<img src=x onerror=alert(1)> ![](http://127.0.0.1:9/a.png)"]
    cells[at:at] = [nbformat.v4.new_code_cell(added[0]), nbformat.v4.new_markdown_cell(added[1])]
    page = visit(SET)
    Box(page).write(WRONG)
    assert "1 answer and 4 other cells" in open_notebook(
        page, json.dumps(notebook).encode("utf-16")
    )
    assert Box(page).text() == RIGHT and page.workers == []
    expect(Box(page).cell.locator(".set-earlier")).to_contain_text("/ counts.sum")
    kept = sources(download(page))
    assert kept.index(added[0]) + 2 == kept.index(added[1]) + 1 == kept.index(RIGHT)
    assert "import math" in kept and any("an edited worked cell" in text for text in kept)

    assert "not a Jupyter notebook" in open_notebook(page, b"%PDF")
    assert "none of this set's" in open_notebook(
        page, json.dumps(blank_notebook("01_task")).encode()
    )
    assert sources(download(page)) == kept


REFUSALS = {
    "full": "Storage.prototype.setItem = () => { throw new DOMException('full') }",
    "off": "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('') }})",
}


@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_browser_that_refuses_to_store_is_named(browser, address, refusal):
    with browser.new_page() as page:  # not `visit`, since the theme's own scripts throw
        page.add_init_script(REFUSALS[refusal])
        page.goto(address + SET, timeout=60_000)
        Box(page).write(RIGHT)
        expect(page.get_by_role("alert")).to_contain_text("not saving your work")
        assert RIGHT in sources(download(page))
