from ._draw import Draw
from ._problem import Problem, chapter_names, load, problem, sections
from ._question import Choice, Number, Question, Wrong, row
from ._writing import answer_text, as_html, dec, par, plus, power, quote, table, times, vec

__all__ = [
    "Choice",
    "Draw",
    "Number",
    "Problem",
    "Question",
    "Wrong",
    "answer_text",
    "as_html",
    "chapter_names",
    "dec",
    "load",
    "par",
    "plus",
    "power",
    "problem",
    "quote",
    "row",
    "sections",
    "table",
    "times",
    "vec",
]
