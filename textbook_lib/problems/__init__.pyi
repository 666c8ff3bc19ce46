from ._draw import Draw
from ._handout import handout_files
from ._moodle import moodle_xml
from ._paper import draw_paper
from ._problem import Problem, chapter_names, load, problem
from ._qti import qti_zip
from ._question import Choice, Number, Question, Wrong, row
from ._reading import Reading
from ._writing import answer_text, as_html, dec, par, plus, power, quote, table, times, vec

__all__ = [
    "Choice",
    "Draw",
    "Number",
    "Problem",
    "Question",
    "Reading",
    "Wrong",
    "answer_text",
    "as_html",
    "chapter_names",
    "dec",
    "draw_paper",
    "handout_files",
    "load",
    "moodle_xml",
    "par",
    "plus",
    "power",
    "problem",
    "qti_zip",
    "quote",
    "row",
    "table",
    "times",
    "vec",
]
