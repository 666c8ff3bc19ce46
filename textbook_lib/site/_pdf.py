"""The whole book as one PDF: the built pages are joined, and Chromium prints them."""

import io
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

from bs4 import BeautifulSoup, Tag

from .._files import digest
from .._printing import printer

PDF = "book.pdf"
_ONLY_ON_SCREEN = (
    "script, form, button, .headerlink, .toctree-wrapper, details.hide, #practise, "
    ".book-button, .book-notebook, .set-tools"
)
_HEADINGS = ["h1", "h2", "h3", "h4"]
_STYLE = Path(__file__).with_name("book.css")
_PAGE = """\
<!DOCTYPE html>
<html lang="en-GB" data-theme="light"><head><meta charset="utf-8"><title>{title}</title>{styles}
</head><body class="bd-content">
<header class="cover"><p>{title}</p><p>{author}</p></header>
<nav class="bd-article contents-list"><h1>Contents</h1>{contents}</nav>
{articles}</body></html>
"""
_NUMBER_CONTENTS = """(indices) => {
    document.querySelectorAll("body > article").forEach((article) => article.remove());
    for (const link of document.querySelectorAll(".contents-list a")) {
        link.lastChild.textContent = indices[link.hash.slice(1)] + 1;
    }
}"""


def book_pdf(site: Path, title: str, author: str, site_url: str) -> bytes:
    """Print the site in reading order. A link to a download leads to `site_url`, if it is set."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import NameObject

    root = site.resolve()
    pages = dict(_in_order(root))
    styles = {
        urljoin(address, str(link["href"])): None
        for address, soup in pages.items()
        for link in soup.select("link[rel=stylesheet]")
    }
    articles = [_article(address, pages, f"{root.as_uri()}/", site_url) for address in pages]
    headings = [heading for article in articles for heading in _headings(article)]
    html = _PAGE.format(
        title=escape(title),
        author=escape(author),
        styles="".join(
            f'<link rel="stylesheet" href="{escape(each)}">' for each in [*styles, _STYLE.as_uri()]
        ),
        contents="".join(
            f'<a class="{level}" href="#{anchor}"><span>{escape(words)}</span><span></span></a>'
            for level, words, anchor in headings
        ),
        articles="".join(map(str, articles)),
    )
    with printer() as tab:
        tab.open(html)
        printed = PdfReader(io.BytesIO(tab.pdf()))
        indices = {
            name.lstrip("/"): printed.get_destination_page_number(place)
            for name, place in printed.named_destinations.items()
        }
        # Only now is it known where each section falls, so the front pages are printed again.
        tab.page.evaluate(_NUMBER_CONTENTS, indices)
        front = PdfReader(io.BytesIO(tab.pdf()))

    book, chapter, output = PdfWriter(printed, full=True), None, io.BytesIO()
    for page, numbered in zip(book.pages, front.pages, strict=False):  # their links stay
        for key in ("/Contents", "/Resources"):
            page[NameObject(key)] = numbered.raw_get(key).clone(book)
    for level, words, anchor in headings:
        mark = book.add_outline_item(
            title=words,
            page_number=indices[anchor],
            parent=chapter if level == "h2" else None,
            is_open=False,
        )
        chapter = chapter if level == "h2" else mark
    book.write(output)
    return output.getvalue()


def _in_order(site: Path) -> Iterator[tuple[str, BeautifulSoup]]:
    """Yield each page's address and HTML, from the front page's link and then each “next”."""
    path = site / "index.html"
    link = BeautifulSoup(path.read_bytes(), "html.parser").a
    while link:
        path = (path.parent / unquote(str(link["href"]))).resolve()
        soup = BeautifulSoup(path.read_bytes(), "html.parser")
        if not soup.select_one(".course-progress"):  # which only a browser can fill in
            yield path.as_uri(), soup
        link = soup.select_one("link[rel=next]")


def _anchor(address: str, fragment: str = "") -> str:
    """Name a place uniquely in the whole book, and in letters that a PDF keeps as they are."""
    return f"at{digest(f'{address}#{unquote(fragment)}', 12)}"


def _article(address: str, pages: dict[str, BeautifulSoup], root: str, site_url: str) -> Tag:
    article = pages[address].select_one("article.bd-article")
    assert article
    for tag in article.select(_ONLY_ON_SCREEN):
        tag.extract()
    for fold in article.select("details"):
        fold["open"] = ""
    # An empty label above a heading would stay behind when the heading moves to the next page.
    for label in article.select("section > span[id]:empty"):
        if heading := label.find_next_sibling(_HEADINGS):
            heading.insert(0, label)
    for tag in article.select("[id]"):
        tag["id"] = _anchor(address, str(tag["id"]))
    article["id"] = _anchor(address)
    for image in article.select("img[src]"):
        image.attrs.update(src=urljoin(address, str(image["src"])), loading="eager")
    for link in article.select("a[href]"):
        link["href"] = target = urljoin(address, str(link["href"]))
        page, fragment = urldefrag(target)
        if page in pages:
            link["href"] = f"#{_anchor(page, fragment)}"
        elif target.startswith(root) and site_url:
            link["href"] = site_url + target.removeprefix(root)
        elif target.startswith("file:"):
            link.unwrap()
    return article


def _headings(article: Tag) -> Iterator[tuple[str, str, str]]:
    """Yield the level, words and anchor of a page's title, and of each numbered section."""
    for heading in article.select("h1, h2:has(.section-number)"):
        place = article if heading.name == "h1" else heading.find_parent(id=True)
        assert place
        yield heading.name, heading.get_text(), str(place["id"])
