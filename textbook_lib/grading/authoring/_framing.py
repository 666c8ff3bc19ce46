"""The cells that a release adds at the top and the bottom of a student's notebook."""

from collections.abc import Iterator

from ..notebook import Cell
from ._rubric import Rubric

SETUP = """\
# Run this cell first. It sets up check(), and holds nothing that you need to read.
from textbook_lib.grading import load_check
check = load_check("1:")"""


def framed(cells: list[Cell], rubric: Rubric, *, exam: bool) -> list[Cell]:
    """Add the instructions and `SETUP`, which still lacks its data, and the summary."""
    top = int(bool(cells) and cells[0].kind == "markdown")
    opening = [Cell("markdown", " ".join(_instructions(rubric, exam))), Cell("code", SETUP)]
    heading = "## Your score" if rubric.automatic and not exam else "## Before you hand in"
    closing = [Cell("markdown", heading), Cell("code", "check.summary()")]
    return [*cells[:top], *opening, *cells[top:], *closing]


def _instructions(rubric: Rubric, exam: bool) -> Iterator[str]:
    yield "**How this notebook works.** Run the next cell first."
    if rubric.automatic:
        yield (
            f"Write each {'function' if rubric.questions == rubric.automatic else 'answer'} and "
            "run its cell, then run the `check` cell below it, as often as you like:"
        )
        yield (
            "it tells you only whether your answer runs and has the right form, and **not whether "
            "it is right**."
            if exam
            else "it tells you what is wrong and what to reread."
        )
    if rubric.questions and not exam:
        yield (
            "If you are stuck on a function `f`, `check.hint(f)` gives one more hint each time, "
            "and `check.trace(f)` shows your variables line by line."
        )
    if rubric.questions:
        yield (
            "Keep each function's name, and do not modify its inputs. You may add cells and helper "
            "functions, and return lists, tuples or arrays. The examples are rounded for show: "
            "return your own results in full."
        )
    if rubric.questions != rubric.automatic:
        yield (
            "Where a line ends in `= ...`, put your answer in place of the dots. The last value "
            "that the notebook gives to that name counts, so use it for nothing else."
        )
    if not rubric.automatic:
        yield "Write each answer in the cell that starts with “Your answer”, and save the notebook."
    offered = [name for name, each in rubric.written_questions.items() if each.good_answer]
    if offered and not exam:
        yield (
            f'Once you have written an answer in words, `check.written("{offered[0]}")` lists the '
            "points that a good one makes."
        )
