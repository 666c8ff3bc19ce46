import pytest

from tests.book.built import CHAPTERS
from tests.browser.page_checks import check_on_a_phone


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_is_typeset_accessible_and_fits_a_phone(visit, name):
    check_on_a_phone(visit, name)
