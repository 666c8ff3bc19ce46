"""`textbook mark` in Chromium, by keyboard."""

import csv
import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.page_checks import accessibility_findings
from tests.grading.marking.folder import graded_folder
from textbook_lib.grading.record import open_folder, scores


class Sitting:
    def __init__(self, folder, browser):
        self.folder, self.browser, self.problems, self.pages = folder, browser, [], []
        command = [sys.executable, "-m", "textbook_lib", "mark", "--out", folder, "--as", "Ann"]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
        )
        self.process.stdout.readline()
        self.address = self.process.stdout.readline().strip()

    def open(self, **options):
        self.page = page = self.browser.new_page(**options)
        self.pages.append(page)
        page.on("pageerror", self.problems.append)
        page.on("console", lambda m: "Security Policy" in m.text and self.problems.append(m.text))
        page.goto(self.address)
        return page

    def type(self, text):
        """Type with no pause for the page, and then wait until it has caught up."""
        self.page.keyboard.type(text)
        self.wait()

    def press(self, key):
        self.page.keyboard.press(key)
        self.wait()

    def wait(self):
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true", timeout=30_000)

    def points(self, question):
        found = [score.points[question] for score in scores(open_folder(self.folder))]
        return sorted(points for points in found if points is not None)


@pytest.fixture
def sitting(tmp_path, browser):
    graded_folder(tmp_path)
    sitting = Sitting(tmp_path, browser)
    yield sitting
    for page in sitting.pages:
        page.close()
    with sitting.process as process:
        process.kill()
    assert sitting.problems == []


def test_a_class_is_marked_by_keyboard_alone(sitting):
    page = sitting.open()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", sitting.address)
    sitting.type("2\n1.5\nrToo vague")
    sitting.press("Tab")
    sitting.type("-0.5\n")
    expect(page.locator("#worth")).to_have_text("→ 1.5 of 2")
    sitting.type("\nacRead it again, and use 2 words.\n0\n")
    assert "Every answer is marked" in page.inner_text("main")
    assert sitting.points("why") == [0, 0, 1.5, 1.5, 1.5, 2]

    sitting.type("u")
    assert "Not marked" in page.inner_text("#answer") and "4 of 5" in page.inner_text("nav")
    sitting.type("1A")
    sitting.press("Tab")
    sitting.type("-1\n")
    sitting.press("ArrowLeft")  # which saves the 1
    assert page.input_value("textarea") == "Read it again, and use 2 words."
    assert sitting.points("why") == [0, 1, 1, 1, 1.5, 2]

    assert "student" not in page.inner_text("#answer")
    sitting.type("n")
    assert "student" in page.inner_text("#answer")
    sitting.type("]" + "3\n" * 6 + "\n")
    assert "No pandas here." in page.inner_text("#student")
    sitting.type("s7\n")
    assert "Nobody needs a look" in page.inner_text("main")

    sitting.process.send_signal(signal.SIGINT)
    assert "Status: 7 graded" in sitting.process.communicate()[0]
    with (sitting.folder / "grades.csv").open(encoding="utf-8-sig") as file:
        assert sum(float(row["total"]) for row in csv.DictReader(file)) == 20 + 6.5 + 18 + 7


def test_a_mark_that_was_not_saved_says_so_and_stays_on_the_page(sitting):
    page = sitting.open()
    sitting.type("5\n")
    expect(page.locator("#failed")).to_have_text("Not saved. Enter a mark from 0 to 2.")
    sitting.type("2\n")
    sitting.process.kill()
    sitting.process.wait()
    sitting.type("1cKeep this.\n")
    expect(page.locator("#failed")).to_contain_text("Not saved. textbook mark does not answer.")
    assert "Answer 2 of 5" in page.inner_text("#answer")
    assert page.input_value("textarea") == "Keep this." and sitting.points("why") == [0, 2]


def test_a_page_from_another_port_can_neither_read_nor_mark_even_with_the_address(sitting):
    page = sitting.open()
    sent = {"question": "why", "row": page.get_attribute("#marking", "data-row"), "points": "2"}
    page.route("http://127.0.0.1:9999/", lambda route: route.fulfill(body="Another page"))
    page.goto("http://127.0.0.1:9999/")
    attempts = """async ([address, sent]) => {
      const post = {method: "POST", body: JSON.stringify(sent)};
      const ends = await Promise.allSettled([
        fetch(address),
        fetch(address + "mark", {...post, mode: "no-cors"}),
        fetch(address + "mark", {...post, headers: {"Content-Type": "application/json"}}),
      ]);
      return ends.map((end) => end.status);
    }"""
    assert page.evaluate(attempts, [sitting.address, sent]) == ["rejected"] * 3
    assert sitting.points("why") == [0]


def test_every_view_is_accessible_in_light_and_dark(sitting):
    page = sitting.open(bypass_csp=True)  # for axe's own script
    for keys in ["rVague\n", "\n9\n", "r", None, "?", None, None, "[", "/stu\n"]:
        if keys is None:
            sitting.press("Escape")
            continue
        sitting.type(keys)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert accessibility_findings(page, "html") == [], (keys, scheme)
        if keys == "\n9\n":
            sitting.press("Escape")
