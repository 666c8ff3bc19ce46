"""“Practise”, added to each chapter that has a file of problems of the same name.

The draws are in a script of their own, which loads when the reader comes near.
"""

import json
import posixpath
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from ..._files import write
from ...course import Course, CourseError
from ...problems import Choice, Number, Problem, Reading, answer_text, as_html, chapter_names, load
from ..sources import SETS_FOLDER

_INTRODUCTION = (
    "Work these by hand, with new numbers as often as you like. A wrong answer is told which slip "
    "gives it. You can type a number as a fraction (3/8), a decimal (0.375 or 0,375) or a "
    "percentage (37.5%)."
)
_BOX = (
    '<div class="practise" data-chapter="{name}">'
    "<noscript>The problems need JavaScript.</noscript></div>"
)


def _chapter(app: Sphinx, page: str) -> str | None:
    name = posixpath.basename(page)
    has_problems = name in chapter_names(Course(Path(app.config.textbook_course)))
    return name if has_problems and not page.startswith(f"{SETS_FOLDER}/") else None


def _add_section(app: Sphinx, doctree: nodes.document) -> None:
    name, top = _chapter(app, app.env.docname), doctree.next_node(nodes.section)
    if name and top:
        section = nodes.section(ids=["practise"])
        section += nodes.title(text="Practise")
        section += nodes.paragraph(text=_INTRODUCTION)
        section += nodes.raw("", _BOX.format(name=escape(name)), format="html")
        # Before the hidden link to the set's page, which would otherwise use up a section number.
        top.insert(top.first_child_matching_class(nodes.compound) or len(top), section)
        app.env.domaindata["math"]["has_equations"][app.env.docname] = True  # so MathJax loads


def _add_draws(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if not (doctree and (name := _chapter(app, page))):
        return

    def address(target: str) -> str:
        return app.builder.get_relative_uri(page, target) or f"{name}.html"

    course = Course(Path(app.config.textbook_course))
    reading = Reading(course, lambda target: address(target) if target in app.env.all_docs else "")
    try:
        data = [_problem(problem, reading) for problem in load(course, [name])]
    except CourseError as error:
        logging.getLogger(__name__).warning(str(error))
        return
    # A script, not JSON, so that it also loads when the site is opened from a disk.
    script = f"Practise.start({json.dumps(data, separators=(',', ':'))});\n"
    write(Path(app.outdir) / "_static" / "practise" / f"{name}.js", script)
    app.add_css_file("practise.css", priority=900)
    app.add_js_file("saved.js", loading_method="defer", priority=300)
    app.add_js_file("practise.js", loading_method="defer")


def _problem(problem: Problem, reading: Reading) -> dict[str, Any]:
    hints: dict[str, int] = {}  # draws share them, so each is sent once

    def hint(text: str, reread: str) -> int:
        return hints.setdefault(reading.hint(text, reread or problem.reread), len(hints))

    def answer(part: Number | Choice, value: Any) -> dict[str, Any]:
        if isinstance(part, Choice):
            return {"value": part.options.index(value), "within": 0}
        return {"value": float(value), "within": round(part.tolerance(value), 12)}

    def box(part: Number | Choice) -> dict[str, Any]:
        options = part.options if isinstance(part, Choice) else []
        return {
            "label": as_html(part.label, inline=True),
            "form": part.form,
            "options": [as_html(each, inline=True) for each in options],
            "whole": isinstance(part, Number) and part.whole,
            "right": answer(part, part.value),
            "shown": as_html(answer_text(part), inline=True),
            "wrong": [
                answer(part, each.value) | {"hint": hint(each.hint, each.reread)}
                for each in part.wrong
            ],
        }

    return {
        "id": problem.make.__name__,
        "title": problem.title,
        "otherwise": hint("That is not right. Check each step.", ""),
        "draws": [
            {
                "statement": as_html(question.statement),
                "parts": [box(part) for part in question.parts],
                "solution": as_html(question.solution),
            }
            for question in problem.for_site()
        ],
        "hints": list(hints),
    }


def setup(app: Sphinx) -> None:
    app.add_config_value("textbook_course", "", "env")
    app.connect("doctree-read", _add_section, priority=400)  # before the contents are collected
    app.connect("html-page-context", _add_draws)
