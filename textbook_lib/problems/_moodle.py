"""A question bank as Moodle XML: a category for each problem, and a Cloze question a version."""

from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from ._paper import Paper
from ._problem import Problem
from ._question import Choice, Number, Question
from ._reading import Reading
from ._writing import as_html, lms_form, lms_html, plain


def moodle_xml(paper: Paper, title: str, reading: Reading) -> bytes:
    quiz = Element("quiz")
    for problem, versions in paper.questions.items():
        # A slash parts the levels of a category, and two stand for one.
        path = "/".join(
            name.replace("/", "//") for name in (title, f"{problem.id} {problem.title}")
        )
        _text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{path}")
        for number, question in enumerate(versions, 1):
            entry = SubElement(quiz, "question", type="cloze")
            _text(entry, "name", f"{problem.title}, version {number}")
            _text(entry, "questiontext", _asked(problem, question, reading), format="html")
            _text(entry, "generalfeedback", lms_html(question.solution), format="html")
    return tostring(quiz, encoding="UTF-8", xml_declaration=True)


def _text(parent: Element, tag: str, text: str, format: str = "") -> None:
    SubElement(SubElement(parent, tag, {"format": format} if format else {}), "text").text = text


def _asked(problem: Problem, question: Question, reading: Reading) -> str:
    lines = [lms_html(question.statement)]
    for part in question.parts:
        hints = {w.value: reading.hint(w.hint, w.reread or problem.reread) for w in part.wrong}
        label = as_html(part.label, inline=True)
        lines.append(f"<p>{label} ({lms_form(part)}):<br>{_gap(part, hints)}</p>")
    return "\n".join(lines)


def _gap(part: Number | Choice, hints: dict[object, str]) -> str:
    answers: dict[object, str]
    if isinstance(part, Choice):
        kind = "MULTICHOICE_V"
        answers = {each: _quoted(as_html(each, inline=True)) for each in part.options}
    else:
        kind = "NUMERICAL"
        values = [part.value, *(wrong.value for wrong in part.wrong)]
        answers = {each: f"{plain(each)}:{plain(part.tolerance(each))}" for each in values}
    entries = (
        f"%{100 if value == part.value else 0}%{answer}"
        + (f"#{_quoted(hints[value])}" if value in hints else "")
        for value, answer in answers.items()
    )
    return f"{{1:{kind}:{'~'.join(entries)}}}"


def _quoted(html: str) -> str:
    """Hide what would end an answer or its feedback. Moodle decodes entities once, on import."""
    return escape(html, quote=False).translate({ord(c): f"&#{ord(c)};" for c in "#~{}\\"})
