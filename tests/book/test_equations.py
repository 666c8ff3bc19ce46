import pkgutil
import re

import pytest

from tests.book.built import PAGES
from textbook_lib.site.sources._api import documented_name
from textbook_lib.site.sources._equations import AZIZ, comments, equations

_A = r"\d\.\d+[a-z]?"
PLACE = rf'(?:(?:A )?{_A}(?:(?:-| to ){_A})?|(?:V )?"[^"]+")'


def problems(markdown):
    found = equations(markdown)
    for label in comments(markdown).keys() - {equation.label for equation in found}:
        yield f"{label} labels no equation"
    for equation in found:
        if not equation.functions:
            yield f"{equation.label} has no entry"
            continue
        for name in equation.functions:
            try:
                assert callable(pkgutil.resolve_name(name)) and documented_name(name)
            except (ImportError, AttributeError, ValueError, AssertionError):
                yield f"{name} is no public function"
        if not re.fullmatch(rf"-|{PLACE}(?:[,;] *{PLACE})*", equation.notes):
            yield f"{equation.label} has the unreadable place {equation.notes!r}"
        for number in set(equation.aziz()) - set(AZIZ):
            yield f"A {number} is not in the notes"


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_each_equation_has_an_entry_that_points_somewhere(page):
    assert list(problems(page.markdown())) == []


def test_each_equation_has_a_name_of_its_own():
    names = [name for page in PAGES for *_, name in comments(page.markdown()).values()]
    assert all(names) and len(set(names)) == len(names)
    text = "## Section\n\n$$\nx\n$$ (eq-a)\n\n% eq-a: textbook_lib.tokenize | -"
    assert [equations(each)[0].name for each in (text, f"{text} | Mine")] == ["Section", "Mine"]


def test_each_equation_of_the_notes_is_in_the_book():
    mapped = {n for page in PAGES for found in equations(page.markdown()) for n in found.aziz()}
    assert [number for number in AZIZ if number not in mapped] == []


@pytest.mark.parametrize(
    ("comment", "problem"),
    [
        ("", "eq-a has no entry"),
        ("% eq-b: textbook_lib.tokenize | -", "eq-b labels no equation"),
        ("% eq-a: textbook_lib.tokenize, textbook_lib.gone | -", "textbook_lib.gone is no public"),
        ("% eq-a: textbook_lib.NaiveBayes.gone | -", "NaiveBayes.gone is no public"),
        ("% eq-a: textbook_lib.tokenize | A 3.13", "A 3.13 is not in the notes"),
        ("% eq-a: textbook_lib.tokenize | A 3.4e-3.4a", "A 3.4e-3.4a is not in the notes"),
        ("% eq-a: textbook_lib.tokenize | somewhere", "unreadable place"),
    ],
)
@pytest.mark.parametrize("equation", ["$$\nx\n$$ (eq-a)", "```{math}\n:label: eq-a\nx\n```"])
def test_a_bad_entry_is_noticed(equation, comment, problem):
    assert problem in "\n".join(problems(f"{equation}\n\n{comment}\n"))


def test_the_appendix_lists_each_equation_that_sphinx_numbered(site):
    index = (site / "book/appendices/equations.html").read_text(encoding="utf-8")
    pages = [(site / f"{page.name}.html").read_text(encoding="utf-8") for page in PAGES]
    anchors = [anchor for html in pages for anchor in re.findall(r'id="(equation-eq[^"]+)"', html)]
    assert anchors and [anchor for anchor in anchors if f'#{anchor}"' not in index] == []
