"""Finding one's way round the site, and taking things away from it."""

import zipfile

import nbformat
from playwright.sync_api import expect


def test_the_root_leads_to_the_welcome_page(visit, address):
    page = visit("")
    page.wait_for_url(f"{address}book/index.html")
    assert page.locator(".live-classifier textarea").count() == 1


def test_the_phone_menu_opens(visit):
    page = visit("book/index.html", width=390, has_touch=True)
    page.locator(".primary-toggle:visible").tap()
    page.locator("dialog[open] a[href='07_smoothing.html']").tap()
    page.wait_for_url("**/07_smoothing.html")
    assert page.locator("article h1").is_visible()


def download(page, words):
    with page.expect_download() as started:
        page.get_by_role("link", name=words).click()
    return started.value


def test_downloads(visit):
    page = visit("book/07_smoothing.html")
    chapter = download(page, "Download this page as a notebook")
    assert chapter.suggested_filename == "chapter_07_smoothing.ipynb"
    assert nbformat.read(chapter.path(), 4).cells[0].source.startswith("# 7. Smoothing")

    page.get_by_role("link", name="Start the exercises").click()
    exercises = download(page, "the blank notebook")
    assert "def smooth_counts" in exercises.path().read_text(encoding="utf-8")

    bundle = download(visit("book/how_to_use.html"), "Download all the exercises")
    with zipfile.ZipFile(bundle.path()) as files:
        assert files.testzip() is None and "07_smoothing.ipynb" in files.namelist()


def test_print_shows_the_text_and_answers_without_the_navigation(visit):
    page = visit("book/01_task.html")
    page.emulate_media(media="print")
    assert page.locator("h1:visible").count() == 1
    assert page.locator(".solution section p").first.bounding_box()["height"] > 10
    for part in (".bd-sidebar-primary", ".bd-header-article", ".prev-next-footer", ".book-button"):
        assert page.locator(part).first.is_hidden()


COLOURS = """() => [...new Set([...document.querySelectorAll("article :is(.highlight span, p, a)")]
  .map((node) => getComputedStyle(node).color))].sort()"""
FOLDED = "document.querySelectorAll('.sd-dropdown:not([open])').length"


def test_print_unfolds_proofs_and_has_the_light_themes_colours(visit):
    page = visit("book/07_smoothing.html")
    page.add_style_tag(content="* { transition: none !important }")
    light, folded = page.evaluate(COLOURS), page.evaluate(FOLDED)
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    dark = page.evaluate(COLOURS)
    assert folded and dark != light
    page.evaluate(f"onbeforeprint = () => {{ window.printed = [({COLOURS})(), {FOLDED}] }}; 0")
    page.pdf(page_ranges="1")
    assert page.evaluate("printed") == [light, 0]
    assert [page.evaluate(COLOURS), page.evaluate(FOLDED)] == [dark, folded]


def test_every_part_of_a_solutions_bar_opens_and_shuts_it(visit):
    page = visit("book/03_naive_bayes.html")
    solution = page.locator(".solution").nth(1)
    link, button = solution.locator(".admonition-title a"), solution.locator(".toggle-button")
    actions = [link.click, button.click, lambda: link.press("Enter"), lambda: button.press("Enter")]
    for act, is_open in zip(actions, ["true", "false"] * 2, strict=True):
        act()
        assert button.get_attribute("aria-expanded") == is_open
        assert "#" not in page.url


def test_the_phones_contents_drawer_gives_way_to_the_section(visit):
    page = visit("book/07_smoothing.html", width=390, has_touch=True)
    page.locator(".secondary-toggle:visible").tap()
    link = page.locator("dialog[open] .toc-h2 > a").nth(2)
    section = link.get_attribute("href")
    link.tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator(f"{section} > h2")).to_be_in_viewport()
