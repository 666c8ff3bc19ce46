import pytest

from tests.book.built import CHAPTERS, COURSE, PAGES
from tests.browser.page_checks import UNFOLD, accessibility_findings, check_on_a_phone

NAMES = [page.name for page in PAGES if page.name not in CHAPTERS]
NAMES += [f"book/exercises/{name}" for name in COURSE.set_names()]


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_typeset_accessible_and_fits_a_phone(visit, name):
    check_on_a_phone(visit, name)


@pytest.mark.parametrize("name", ["index", "01_task", "09_optimisation", "appendices/api"])
def test_the_dark_theme_is_legible(visit, name):
    page = visit(f"book/{name}.html", color_scheme="dark")
    page.evaluate(UNFOLD)
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert accessibility_findings(page) == []
