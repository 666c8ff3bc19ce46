"""A chapter's "Practise" section, and the PDF, in a course of one real file of problems."""

import shutil

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.page_checks import TOO_WIDE, accessibility_findings
from tests.site.miniature import ROOT, Miniature
from textbook_lib.course import Course
from textbook_lib.problems import load

pytestmark = pytest.mark.slow
DRAWS = load(Course(ROOT), ["07_smoothing:add_alpha"])[0].for_site()
CHAPTER = """\
# Smoothing

```{admonition} Proof
:class: dropdown
Folded words, and $x^2$.
```

<div style="height: 1200px"></div>

(add-alpha)=
## Adding to counts

<div style="height: 850px; break-inside: avoid">Too tall for the rest of that page.</div>

Back to the {doc}`welcome <index>`.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    course = Miniature(tmp_path_factory.mktemp("course") / "my course")
    name = "solutions/problems/07_smoothing.py"
    course.write(name, (ROOT / name).read_text(encoding="utf-8"))
    course.write("book/07_smoothing.md", CHAPTER)
    course.list_chapters("07_smoothing")
    course.build("--pdf")
    return course.out


@pytest.fixture(scope="module")
def browser(site, browser):
    """Printing needs the event loop that an open browser holds, so the site comes first."""
    return browser


def answer(page, text):
    page.get_by_label("The smoothed probability").fill(str(text))
    page.get_by_role("button", name="Check").click()
    return page.locator(".practise-verdict")


def test_the_pdf_has_contents_bookmarks_links_and_open_proofs(site):
    book = PdfReader(site / "downloads" / "book.pdf")
    texts = [" ".join(page.extract_text().split()) for page in book.pages]
    [_, number] = (n for n, text in enumerate(texts, 1) if "Adding to counts" in text)
    assert f"Adding to counts {number}" in texts[1] and texts[number - 1].startswith(f"{number} ")
    assert "Folded words" in " ".join(texts) and "x^2" not in " ".join(texts)
    assert [mark.title for mark in book.outline[-1]] == ["7.1. Adding to counts"]
    [link] = book.pages[number - 1]["/Annots"]
    target = book.named_destinations[link.get_object()["/Dest"]]
    assert texts[book.get_destination_page_number(target)].startswith("3 Welcome")
    assert "../downloads/book.pdf" in (site / "book" / "index.html").read_text(encoding="utf-8")


def test_a_reader_gets_verdicts_and_progress(visit):
    page = visit("book/07_smoothing.html")
    assert page.locator("script[src*='practise/']").count() == 0
    page.locator("#practise").scroll_into_view_if_needed()
    [part], progress = DRAWS[0].parts, "Saved.get('practice/07_smoothing')"
    expect(answer(page, "three")).to_have_attribute("data-kind", "unread")
    expect(answer(page, 7)).to_contain_text("not right")
    expect(answer(page, part.wrong[0].value)).to_contain_text(part.wrong[0].hint)
    link = page.locator(".practise-verdict a")
    expect(link).to_have_attribute("href", "07_smoothing.html#add-alpha")
    page.get_by_role("button", name="Show the solution").click()
    page.wait_for_selector(".practise-solution mjx-container")
    expect(answer(page, part.value)).to_contain_text("Right")
    assert page.evaluate(progress) is None

    page.get_by_role("button", name="New numbers").click()
    page.reload()
    page.locator("#practise").scroll_into_view_if_needed()
    expect(answer(page, f"{100 * float(DRAWS[1].parts[0].value):.3g}%")).to_contain_text("Right")
    assert page.evaluate(progress) == {"solved": ["add_alpha"], "total": 4}


def test_by_keyboard_on_a_dark_phone(visit):
    page = visit("book/07_smoothing.html", width=390, color_scheme="dark")
    page.add_style_tag(content=".practise mjx-math[display] { min-width: 500px }")  # as some are
    page.locator("#practise").scroll_into_view_if_needed()
    [part], keys = DRAWS[0].parts, page.keyboard
    page.locator(".practise-list button").last.focus()
    keys.press("Tab")
    keys.type(f"{part.wrong[0].value}\n")
    expect(page.locator(".practise-verdict")).to_contain_text(part.wrong[0].hint)
    for key in ("Tab", "Tab", "Tab", "Enter"):  # past the link to reread, and Check
        keys.press(key)
    expect(page.locator(".practise-solution")).to_be_focused()
    page.wait_for_selector(".practise-solution mjx-container")
    assert page.evaluate(TOO_WIDE) == []
    assert accessibility_findings(page, "#practise") == []


def test_numbers_are_read_as_people_type_them(visit):
    page = visit("book/07_smoothing.html")

    def read(*texts, whole=False):
        script = "([texts, whole]) => [...new Set(texts.map((t) => `${Practise.read(t, whole)}`))]"
        return page.evaluate(script, [list(texts), whole])

    same = ["3/8", " 3 / 8 ", "0.375", "0,375", ".375", "37.5%", "37,5 %", "⅜", "= 3÷8", "375e-3"]
    assert read(*same, "０．３７５", "1.5/4") == ["0.375"]
    assert read("-1.5", "−3/2", "-1 1/2", "-1½", "3/-2") == ["-1.5"]
    assert read("1,250", "1 250", "1250", whole=True) == ["1250"]
    assert read("", "1/0", "1.2.3", "2²", "1 2", "1+1", "log 2", "%", "0x10") == ["NaN"]
