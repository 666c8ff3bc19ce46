"""Using a set's page as a student does."""

import json

from playwright.sync_api import expect

from tests.exercises.sets import COURSE, source, suite
from textbook_lib.grading.authoring import without_markers
from textbook_lib.grading.cases import PUBLIC_SEED
from textbook_lib.grading.judge import Plain, judge
from textbook_lib.grading.notebook import read_notebook

expect.set_options(timeout=60_000)
SET = "book/exercises/07_smoothing.html"
HEAD = "def smooth_counts(counts, alpha):\n    "
RIGHT = HEAD + "return (counts + alpha) / (counts + alpha).sum(axis=1, keepdims=True)"
WRONG = HEAD + "return (counts + alpha) / counts.sum(axis=1, keepdims=True)"


class Box:
    """An editor, with the buttons and the output under it."""

    def __init__(self, page, label="smooth_counts"):
        self.page = page
        editors = page.get_by_role("textbox", name=label, exact=True)
        self.cell = page.locator(".set-cell").filter(has=editors).last
        self.editor = editors.last

    def write(self, text):
        self.editor.press("Control+a")
        self.page.keyboard.insert_text(text)
        return self

    def text(self):
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def button(self, words):
        return self.cell.get_by_role("button", name=words, exact=True)

    def press(self, words="Check"):
        self.button(words).click()
        return self.said()

    def said(self):
        return output_of(self.cell)

    def marked(self):
        return [line.strip() for line in self.cell.locator(".set-fault").all_text_contents()]


def output_of(cell):
    cell.locator("[aria-busy]").first.wait_for(state="detached", timeout=240_000)
    return "\n".join(cell.locator(".set-output").all_inner_texts()).strip()


def reference_answers(name):
    """Return each question's cell as the solution has it."""
    cells = [without_markers(cell.source) for cell in source(name).solution if cell.kind == "code"]
    names = [question.name for question in suite(name, PUBLIC_SEED).questions]
    return {each: next(cell for cell in cells if f"def {each}(" in cell) for each in names}


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my notebook").click()
    return started.value.path().read_bytes()


def graded(data):
    return judge(read_notebook(data), suite("07_smoothing", 2026), Plain())


def open_notebook(page, data):
    file = {"name": "mine.ipynb", "mimeType": "application/json", "buffer": data}
    page.locator(".set-tools [role=status]").evaluate("(node) => node.textContent = ''")
    page.locator(".set-tools input[type=file]").set_input_files(file)
    return page.locator(".set-tools [role=status]:not(:empty)").inner_text()


def blank_notebook(name="07_smoothing"):
    return json.loads((COURSE.exercises / f"{name}.ipynb").read_bytes())
