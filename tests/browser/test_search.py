"""Search, from the box on a page to the word in its section."""

import pytest
from playwright.sync_api import expect

from tests.browser.page_checks import accessibility_findings


@pytest.mark.parametrize(("word", "width"), [("Laplace", 1280), ("calibration", 390)])
def test_search_lands_on_the_section_with_the_word_marked(visit, word, width):
    page = visit("book/how_to_use.html", width=width)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [url for url in loaded if "search" in url or "pagefind" in url] == []
    page.keyboard.press("Control+k")
    page.keyboard.type(word)
    page.keyboard.press("Enter")
    expect(page.locator("#search-results mark").first).to_contain_text(word[:6], ignore_case=True)
    assert not set("\\$") & set(page.locator("#search-results").inner_text())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert accessibility_findings(page, ".bd-search-container") == []

    in_a_chapter = "a:is([href*='/book/0'], [href*='/book/1'])"
    page.locator(f"#search-results li:has(small:not(:empty)) {in_a_chapter}").first.click()
    page.wait_for_url("**/book/{0,1}*")
    mark = page.locator("section:target:has(> :is(h2, h3)) .highlighted").first
    expect(mark).to_contain_text(word[:6], ignore_case=True)
    expect(mark).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".bd-search-container input")).to_have_value(word)


def test_a_word_in_a_folded_proof_is_unfolded(visit):
    page = visit("book/07_smoothing.html?highlight=maximises#add-smoothing")
    expect(page.locator(".sd-dropdown[open] .highlighted").first).to_be_in_viewport()


@pytest.mark.parametrize("query", ["xylophone", "<img src=x onerror=qqq()>"])
def test_what_the_book_lacks_is_not_found_and_stays_text(visit, query):
    page = visit("search.html")
    page.locator(".bd-search-container input").fill(query)
    expect(page.locator("#search-status")).to_have_text(f"No sections for “{query}”.")
