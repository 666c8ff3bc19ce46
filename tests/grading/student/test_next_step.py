"""`check.hint`, `check.trace` and `check.written`."""

import linecache
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from tests.grading.submissions import COURSE, SET, SMOOTH, smooth_counts
from textbook_lib.course import CourseError
from textbook_lib.grading import Rubric
from textbook_lib.grading.authoring import carried_suite
from textbook_lib.grading.authoring._hints import hints_of
from textbook_lib.grading.diagnosis import hints_for, trace_of
from textbook_lib.grading.notebook import read_notebook_file
from textbook_lib.grading.student._check import Check

SUITE = carried_suite(read_notebook_file(COURSE.exercises / f"{SET}.ipynb"))
CELLS = count()
LOOPS = """
table = []
for row in counts:
    total = 0
    for n in row:
        if n > 0:
            total += n
    table.append([(n + alpha) / total for n in row])
return table
"""


def run(code):
    name, namespace = f"<next step {next(CELLS)}>", {}
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    exec(compile(code, name, "exec"), namespace)
    return namespace


def traced(body, before=""):
    namespace = run(f"{before}{smooth_counts(body)}")
    return trace_of(SUITE.questions[0], namespace["smooth_counts"], namespace), namespace


def test_each_call_gives_one_more_step_and_each_question_has_its_own_count(capsys):
    namespace = run(smooth_counts(LOOPS))
    check, titles, seen = Check(SUITE.pack(), namespace), ["The idea", "A plan", "A small case"], []
    for _ in range(4):
        check.hint(namespace["smooth_counts"])
        output = capsys.readouterr().out
        seen.append(sum(title in output for title in titles))
    assert seen == [1, 2, 3, 3]
    assert "The new total of each row: [10.0, 8.0]" in output
    check.hint("make_folds")
    assert "hint 1 of 3" in capsys.readouterr().out


def test_only_a_wrong_verdict_offers_help(capsys):
    for body, offers in [(LOOPS, True), (SMOOTH, False)]:
        namespace = run(smooth_counts(body))
        Check(SUITE.pack(), namespace)(namespace["smooth_counts"])
        output = capsys.readouterr().out
        assert ("check.hint(smooth_counts)" in output, "check.trace(" in output) == (offers, offers)


def test_a_notebook_of_the_first_release_gets_general_hints_and_no_written_answer(capsys):
    stored = sorted((Path(__file__).parents[2] / "stored" / "v1").rglob("*.ipynb"))
    old = next(filter(None, (carried_suite(read_notebook_file(path)) for path in stored)))
    question = old.questions[0]
    text = " ".join(hints_for(question, 3).text.split())
    assert question.parameters[0] in text and question.groups[0].title in text
    assert f"{question.name}(" in text and "You should get" in text
    Check(old.pack(), {}).written(old.written[0].name)
    assert "does not show" in capsys.readouterr().out


def test_written_shows_only_what_the_rubric_offers(capsys):
    suite = replace(SUITE, written=[SUITE.written[0], replace(SUITE.written[1], good_answer=[])])
    check = Check(suite.pack(), {})
    for name, words in [
        ("why_held_out", "1. They get α = 0"),
        ("loss_and_accuracy", "does not show"),
        ("why", 'in quotes: check.written("why_held_out").'),
        ([], "in quotes"),
    ]:
        check.written(name)
        assert words in capsys.readouterr().out


def test_a_worked_case_is_held_to_the_solution():
    question = Rubric(version=1).question("double")
    reference = {"double": lambda x: 2 * x}
    question.worked(3)(lambda x: [("Once", x), ("Twice", x + x)])
    assert hints_of(question, reference, str).worked == [["Once", "3"], ["Twice", "6"]]
    question.worked(3)(lambda x: [("Squared", x * x)])
    with pytest.raises(CourseError, match="ends with 9, but the solution gives 6"):
        hints_of(question, reference, str)
    question.worked(3)(lambda x: x)
    with pytest.raises(CourseError, match="for each step"):
        hints_of(question, reference, str)
    with pytest.raises(TypeError, match="list of strings"):
        question.hints("An idea.", "A plan that is not a list.")


def test_a_trace_follows_the_case_of_the_verdict_statement_by_statement(capsys):
    trace, namespace = traced(LOOPS)
    Check(SUITE.pack(), namespace)(namespace["smooth_counts"])
    assert trace.call in capsys.readouterr().out

    trace, _ = traced(f"if alpha == 1:\n    return 0\n{SMOOTH}")
    assert trace.rows[0].effects[1] == "alpha = 1.0"
    assert [row.effects for row in trace.rows[1:]] == [["the condition is True"], ["returns 0"]]

    trace, _ = traced("for n in [4, 4]:\n    twice = [2 * m\n        for m in [n, n]]")
    assert [(row.number, row.effects[0]) for row in trace.rows[1:]] == [
        *[(2, "n = 4"), (3, "twice = [8, 8]")] * 2,
        (2, "no more items, so the loop ends"),
    ]
    assert "no return" in trace.rows[-1].effects[-1]


def test_a_trace_enters_helpers_and_shows_where_an_error_is_raised():
    trace, _ = traced("return share(3)", "def share(n):\n    return n / 0\n")
    assert [(row.number, row.depth) for row in trace.rows] == [(3, 0), (4, 0), (1, 1), (2, 1)]
    assert trace.rows[-1].effects == ["an error is raised here"]
    assert "ZeroDivisionError" in trace.ending[0]


def test_a_trace_changes_nothing_of_the_students():
    before = "log, calls = [], 0\ndef note(seen=[]):\n    seen.append(1)\n    log.append(1)\n"
    body = "global calls\ncalls += 1\nnote()\nrest = iter([1, 2])\nreturn list(rest)"
    trace, namespace = traced(body, before)
    assert (namespace["log"], namespace["calls"], namespace["note"].__defaults__) == ([], 0, ([],))
    assert trace.rows[-1].effects == ["returns [1, 2]"]
    assert "from outside the function" in trace.text


def test_a_trace_is_bounded_and_its_html_is_escaped():
    before = "import numpy as np\n"
    body = "big, tag = np.ones((900, 900)), '<img src=x>'\nloop = []\nloop.append(loop)\n"
    for passes, words in [(50, "more steps"), (5000, "many more steps")]:
        trace, _ = traced(f"{body}for i in range({passes}):\n    j = i", before)
        assert words in trace.text and len(trace.rows) <= 60 and len(trace.text) < 6000
    assert "shape (900, 900)" in trace.text
    assert "&lt;img src=x&gt;" in trace.html and "<img" not in trace.html


@pytest.mark.slow
def test_an_endless_loop_is_traced_and_stopped():
    trace, _ = traced("i = 0\nwhile i >= 0:\n    i += 1")
    assert "i = 3" in trace.text and "did not finish" in trace.ending[0]
