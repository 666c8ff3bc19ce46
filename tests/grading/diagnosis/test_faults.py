"""The faulty line: what is found, what is not claimed, and that the search leaves no trace."""

import linecache
import random
import textwrap
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from tests.grading.judge.judging import grade
from tests.grading.submissions import answered, secret_suite, smooth_counts
from textbook_lib.grading.cases import LOOK_AT, call_on_cases, run_edited
from textbook_lib.grading.diagnosis import as_text, assess, locate
from textbook_lib.grading.notebook import Cell

# In each body, `#!` marks the lines to be shown.
ROW = "[(c + alpha) / (sum(row) + alpha * len(row)) for c in row]"
LOOP = "out = []\nfor row in counts:\n"
TOTALS = "(counts + alpha).sum(axis=1, keepdims=True)"
IN_LOOP = f"{LOOP}    out.append({ROW})\n    return out  #!"
FILL = """
for k, row in enumerate(counts):
    for v, c in enumerate(row):
        out[k][v] = (c + alpha) / (sum(row) + alpha * len(row))
return out"""
NOT_RESET = f"""total = 0  #!
{LOOP}    for c in row:
        total += c + alpha
    out.append([(c + alpha) / total for c in row])
return out"""


def diagnose(body, namespace=None, *, extra="", question=None, run=run_edited, seconds=3):
    question = question or secret_suite().questions[0]
    code = smooth_counts(body).replace("alpha):", f"alpha{extra}):", 1)
    namespace = {"np": np} if namespace is None else namespace
    linecache.cache["<answer>"] = (len(code), None, code.split("\n"), "<answer>")
    exec(compile(code, "<answer>", "exec"), namespace)
    outcomes, _ = call_on_cases(
        namespace["smooth_counts"], namespace, question.calls, seconds=seconds
    )
    before = assess(question, outcomes)
    after = locate(question, before, outcomes, code, partial(run, namespace))
    assert after.groups == before.groups
    return after.diagnosis


def marked(body):
    return [n for n, line in enumerate(body.split("\n"), 2) if line.endswith("#!")]


SLIPS = {
    "Returns too early": IN_LOOP,
    "Not started afresh": NOT_RESET,
    "Started afresh too often": f"for row in counts:\n    out = []  #!\n    out.append({ROW})\n"
    "return out",
    "Outside its loop": f"{LOOP}    new = {ROW}\nout.append(new)  #!\nreturn out",
    "The rows are one list": f"out = [[0] * len(counts[0])] * len(counts)  #!{FILL}",
    "Cut to whole numbers": f"out = np.zeros_like(counts)  #!{FILL}",
    "Brackets": f"total = {TOTALS}\nreturn counts + alpha / total  #!",
    "A method is never called": f"{LOOP}    out.insert(0, {ROW})\nout.reverse  #!\nreturn out",
    "Uses a result that is None": f"{LOOP}    out = out.append({ROW})  #!\nreturn out",
    "A result is thrown away": f"p = counts + alpha\np / {TOTALS}  #!\nreturn p",
    "A path with no return": f"p = counts + alpha\np / {TOTALS}  #!",
    "Too little precision": f"p = np.float16(counts + alpha)  #!\nreturn p / {TOTALS}",
    "A name that does not exist": f"total = {TOTALS}\nreturn (counts + alpha) / totl  #!",
    "Off by one": "out = []\nfor k in range(1, len(counts)):  #!\n    row = counts[k]\n"
    f"    out.append({ROW})\nreturn out",
    "Uses data that it is changing": f"{LOOP}    p = list(row + alpha)\n"
    "    for v in range(len(p)):\n        p[v] = p[v] / sum(p)  #!\n    out.append(p)\nreturn out",
    "Two lists go out of step": "rows, sums, out = list(counts + alpha), list("
    f"{TOTALS}), []\nwhile rows:\n    row = rows.pop(0)  #!\n"
    "    out.append(row / sums[0])\nreturn out",
    "The starting value can win": f"{LOOP}    last = 3  #!\n    for v in range(len(row)):\n"
    "        if v > last:\n            last = v\n"
    "    out.append((row + alpha) / (sum(row) + alpha * (last + 1)))\nreturn out",
    "One name for two things": f"sum = 0\n{LOOP}    out.append({ROW})  #!\nreturn out",
}


@pytest.mark.parametrize(("title", "body"), SLIPS.items(), ids=list(SLIPS))
def test_a_slip_is_named_and_its_line_shown(title, body):
    why = diagnose(body)
    assert (why.title, why.lines) == (title, marked(body))
    [line] = why.lines
    assert why.evidence[LOOK_AT] == f"line {line}: {body.splitlines()[line - 2].strip()}"


def test_it_needs_no_listed_mistakes():
    question = replace(secret_suite().questions[0], mistakes=[])
    body = "total = (counts + alpha).sum(axis=0)  #!\nreturn (counts + alpha) / total"
    why = diagnose(body, question=question)
    assert why.lines == marked(body)
    assert "Rows and columns" in why.text and "keepdims" not in why.text


def test_a_global_in_place_of_a_parameter_is_the_unread_parameter():
    body = "p = example + alpha  #!\nreturn p / p.sum(axis=1, keepdims=True)"
    why = diagnose(body, {"example": np.array([[1, 2, 3], [4, 0, 1]])})
    assert (why.title, why.lines) == ("A parameter is never read", marked(body))
    assert "`counts`" in why.text


def test_a_global_overrules_the_known_mistake_that_it_looks_like():
    body = "p = counts + a  #!\nreturn p / p.sum(axis=1, keepdims=True)"
    assert diagnose(body.replace("+ a", "+ 1")).title == "Always adds one"
    assert diagnose(body, {"a": 1}).title == "A parameter is never read"


@pytest.mark.parametrize(("extra", "line"), [(", out=[]", 1), ("", 3)])
def test_state_between_calls_is_shown_without_the_stale_numbers(extra, line):
    body = f"for row in counts:\n    out.append({ROW})\nreturn out"
    why = diagnose(body, {"out": []}, extra=extra)
    assert (why.title, why.lines) == ("Remembers earlier calls", [line])
    assert why.evidence["At first"] == why.evidence["Expected"] != why.evidence["Later"]
    assert "Yours" not in why.evidence


def test_a_method_that_is_never_called_is_named_though_more_is_wrong():
    why = diagnose("items = list(counts)\nitems.reverse.remove(alpha)\nreturn items")
    assert (why.title, why.lines) == ("A method is never called", [3])
    assert "may not be all" in why.text


def test_of_two_known_mistakes_one_is_named_and_the_other_shown():
    why = diagnose("total = counts.sum(axis=0)\nreturn (counts + alpha) / (total + alpha)")
    assert why.known and why.title in ("α where αV belongs", "Totals taken over classes")
    assert "more than one fault" in why.text and why.lines


def test_a_slip_on_top_of_a_known_mistake():
    why = diagnose(IN_LOOP.replace("alpha * len", "len"))
    assert (why.title, why.lines) == ("V where αV belongs", marked(IN_LOOP))


def test_a_known_mistake_is_not_made_by_wiping_out_the_real_fault():
    body = f"p = np.where(counts > 2, counts**0.7, counts)\nreturn p / {TOTALS}"
    assert diagnose(body.replace("p / ", "counts / ")).known  # one edit away
    assert not diagnose(body).known


def test_an_endless_loop_is_not_said_to_reach_its_end():
    why = diagnose(f"while True:\n    (counts + alpha) / {TOTALS}", seconds=0.05)
    assert (why.title, why.lines) == ("Did not finish", [3])
    assert "None" not in why.text


def test_an_answer_that_no_edit_mends_is_shown_no_line():
    waves = "p = np.cos(np.arange(counts.size)).reshape(counts.shape) + alpha + 2"
    why = diagnose(f"{waves}\nreturn p / p.sum(axis=1, keepdims=True)")
    assert (why.title, why.lines) == ("Wrong result", [])


def test_the_case_shown_is_not_an_empty_one():
    question = secret_suite().questions[0]
    empty = replace(question.cases[0], arguments=[[], 1.0], expected=[])
    why = diagnose(IN_LOOP, question=replace(question, cases=[empty, *question.cases], mistakes=[]))
    assert why.title == "Returns too early" and why.evidence["Yours"] != "None"


def test_the_runner_sees_no_right_result_and_the_same_work_each_time():
    def requests():
        seen = []
        diagnose(NOT_RESET, run=lambda *request: seen.append(request[1:]) or run_edited(*request))
        return seen

    first, arguments = requests(), [case.arguments for case in secret_suite().questions[0].cases]
    assert len(first) > 1 and first == requests()
    assert all(case in arguments for request in first for case in request[2])


def test_edited_code_changes_no_variable_file_or_generator(tmp_path):
    namespace = {"np": np, "random": random, "log": [], "calls": 0, "path": tmp_path / "log.txt"}
    helper = """
    def note():
        global calls
        calls += 1
        log.append(random.random())
        try:
            with open(path, "a") as file:
                file.write("x")
        except OSError:
            pass
    """
    exec(textwrap.dedent(helper), namespace)
    cases = len(secret_suite().questions[0].cases)
    generator = random.Random()
    generator.setstate(random.getstate())
    assert diagnose(f"note()\n{IN_LOOP}", namespace).title == "Returns too early"
    assert namespace["calls"] == len((tmp_path / "log.txt").read_text()) == cases
    assert [*namespace["log"], random.random()] == [generator.random() for _ in range(cases + 1)]


@pytest.mark.parametrize(
    "loop", ["while True:\n        pass", "while True:\n        x += x", "f(x)"]
)
def test_an_endless_or_growing_edit_is_stopped_by_its_steps(loop):
    [[outcome]], spent = run_edited({}, "f", [f"def f(x):\n    {loop}"], [[[1]]], 500, 10_000)
    assert outcome.error == "TooSlow" and spent < 1_000


@pytest.mark.parametrize("magic", ["", "%%time\n"])
def test_the_grader_finds_the_line_too(magic):
    cells = [
        Cell("code", magic + cell.source) if "def smooth_counts" in cell.source else cell
        for cell in answered(IN_LOOP, after=["check(smooth_counts)"])
    ]
    result = grade(cells).questions[0]
    assert result.diagnosis.title == "Returns too early"
    assert "Look at:   line 5: return out" in as_text(result)
