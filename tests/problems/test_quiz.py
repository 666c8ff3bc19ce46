"""The banks, read back by the rules that Moodle's and Canvas's importers follow."""

import html
import json
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from textbook_lib.course import Course
from textbook_lib.problems import Choice, as_html, chapter_names, load

COURSE = Course(Path(__file__).parents[2])
each_choice_of_chapters = pytest.mark.parametrize(
    "chapters",
    [["02_tabular_cpds"], pytest.param(chapter_names(COURSE), marks=pytest.mark.slow)],
    ids=["one", "all"],
)


def bank(textbook, out, form, chapters):
    """Write a bank of two versions, and return its questions by problem."""
    textbook(f"quiz --format {form} --versions 2 --out", out, "--course", COURSE.root, *chapters)
    seed = json.loads(Path(f"{out}.seed.json").read_text())["seed"]
    return [problem.versions(seed, 2) for problem in load(COURSE, chapters)]


def gaps(text):
    """Yield each Cloze gap's answers. A `}` or `~` ends one, and a `#` starts its feedback."""
    for body in re.findall(r"\{1:(?:NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}", text):
        pattern = r"%(\d+)%(.+?)(?:(?<![\\&])#(.*))?"
        answers = [re.fullmatch(pattern, each).groups("") for each in re.split(r"(?<!\\)~", body)]
        yield [(int(mark), html.unescape(a), html.unescape(hint)) for mark, a, hint in answers]


def moodle_marks(answers, part, value):
    if isinstance(part, Choice):
        return next((mark, hint) for mark, answer, hint in answers if answer == value)
    typed = float(value) if part.whole else float(f"{float(value):.3g}")
    for mark, answer, hint in answers:
        centre, margin = map(float, re.fullmatch(r"(-?[\d.]+):([\d.]+)", answer).groups())
        if abs(typed - centre) <= margin + 1e-12:
            return mark, hint
    return None


@each_choice_of_chapters
def test_moodle_marks_right_answers_and_explains_wrong_ones(tmp_path, textbook, chapters):
    problems = bank(textbook, tmp_path / "a.xml", "moodle", chapters)
    entries = list(ElementTree.parse(tmp_path / "a.xml").getroot())
    assert [each.get("type") for each in entries] == ["category", "cloze", "cloze"] * len(problems)
    texts = [each.findtext("questiontext/text") for each in entries if each.get("type") == "cloze"]
    for text, question in zip(texts, (q for each in problems for q in each), strict=True):
        for answers, part in zip(gaps(text), question.parts, strict=True):
            assert moodle_marks(answers, part, part.value) == (100, "")
            for wrong in part.wrong:
                mark, hint = moodle_marks(answers, part, wrong.value)
                assert mark == 0 and hint.startswith(f"{as_html(wrong.hint, inline=True)} Reread “")


def test_a_hint_may_hold_what_cloze_reserves(definition, textbook):
    definition.write_text(definition.read_text().replace("That is the recall.", "#1 ~ $x^{2}$ <"))
    textbook("quiz midterm --format moodle --versions 1 --out a.xml --title", "A/B <1>")
    quiz = ElementTree.parse("a.xml")
    [answers] = gaps(quiz.findtext(".//questiontext/text"))
    assert answers[1][2] == r"#1 ~ \(x^{2}\) &lt; Reread the appendix on evaluation."
    assert quiz.findtext(".//category/text").startswith("$course$/top/A//B <1>/")


@each_choice_of_chapters
def test_canvas_picks_one_version_and_lists_only_the_right_answer(tmp_path, textbook, chapters):
    problems = bank(textbook, tmp_path / "a.zip", "qti", chapters)
    with zipfile.ZipFile(tmp_path / "a.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        quiz = ElementTree.fromstring(package.read(manifest.find(".//{*}file").get("href")))
    names = [item.get("ident") for item in quiz.iterfind(".//{*}item")]
    assert len(set(names)) == len(names)
    parts = [pair for a, b in problems for pair in zip(a.parts, b.parts, strict=True)]
    for group, versions in zip(quiz.findall(".//{*}section/{*}section"), parts, strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for item, part in zip(group.findall("{*}item"), versions, strict=True):
            assert as_html(part.label, inline=True) in item.findtext(".//{*}mattext")
            [right] = item.findall(".//{*}respcondition[{*}setvar]")
            if isinstance(part, Choice):
                label = f".//{{*}}response_label[@ident='{right.findtext('.//{*}varequal')}']"
                assert item.find(label).findtext(".//{*}mattext") == part.value
            else:
                [exact] = item.findall(".//{*}varequal")
                ends = [float(right.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte")]
                margin = part.tolerance(part.value)
                assert float(exact.text) == pytest.approx(part.value)
                assert ends == pytest.approx([part.value - margin, part.value + margin])
