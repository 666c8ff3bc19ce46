"""Every set in Chromium, against native Python."""

import ast
import linecache
from pathlib import Path

import pytest

from tests.browser.solving import Box, output_of, reference_answers
from tests.exercises.sets import COURSE, source, suite
from textbook_lib.grading.cases import PUBLIC_SEED
from textbook_lib.grading.diagnosis import as_html
from textbook_lib.grading.student import Check

BLIND = Path(__file__).parents[1] / "exercises" / "blind"
# Through the page's own way to Python, which is much quicker than typing each answer.
VERDICTS = """async (answers) => {
  const script = document.querySelector("script[src*='/set.js']").src, verdicts = [];
  const { ask } = await import(new URL("python.js", script));
  const listener = { print() {}, progress() {}, signal: new AbortController().signal };
  for (const [name, source] of answers) {
    const cells = [{ key: "it", role: "answer", source }];
    verdicts.push((await ask({ action: "check", key: "it", name, cells }, listener)).html);
  }
  return verdicts;
}"""


def wrong_answers(name):
    """Yield each question's name with a cell that answers it wrongly."""
    body = ast.parse((BLIND / "wrong" / f"{name}.py").read_bytes()).body
    answers = [node for node in body if "__" in getattr(node, "name", "").strip("_")]
    shared = "\n".join(ast.unparse(node) for node in body if node not in answers)
    for node in answers:
        question = node.name.partition("__")[0]
        yield question, f"{shared}\n{ast.unparse(node).replace(node.name, question)}\n"


def native_verdict(check, namespace, name, code):
    linecache.cache["<answer>"] = len(code), None, code.splitlines(keepends=True), "<answer>"
    exec(compile(code, "<answer>", "exec"), namespace)
    return as_html(check._diagnosed(check._questions[name], namespace[name]))


def title(html):
    """Keep the points and the name of the diagnosis."""
    return html.partition("<b>")[2].partition(".</b>")[0]


@pytest.mark.parametrize("name", COURSE.set_names())
def test_a_set_behaves_as_in_jupyter(visit, name):
    page = visit(f"book/exercises/{name}.html")
    for question, code in reference_answers(name).items():
        assert Box(page, question).write(code).press().startswith(f"✓ {question}")

    page.locator(".set-given button").evaluate_all("(all) => all.forEach((run) => run.click())")
    output_of(page.locator(".set-given").last)  # they take turns
    outputs = page.locator(".set-given .set-output").all_text_contents()
    printed = [text.removeprefix("Done. It printed nothing.") for text in outputs]
    stored = [output for cell in source(name).solution for output in cell.outputs()]
    assert " ".join(printed).split() == "".join("".join(o["text"]) for o in stored).split()

    answers, namespace = list(wrong_answers(name)), {}
    check = Check(suite(name, PUBLIC_SEED).pack(), namespace)
    native = [title(native_verdict(check, namespace, *each)) for each in answers]
    assert list(map(title, page.evaluate(VERDICTS, answers))) == native
