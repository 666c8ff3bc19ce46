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
    ".book-button, .book-notebook"
)
_STYLE = Path(__file__).with_name("book.css")
_PAGE = """\
<!DOCTYPE html>
<html lang="en-GB" data-theme="light"><head><meta charset="utf-8"><title>{title}</title>{styles}
</head><body class="bd-content">
<header class="cover"><p>{title}</p><p>{author}</p></header>
<nav class="bd-article contents-list"><h1>Contents</h1>{contents}</nav>
{articles}</body></html>
"""


def book_pdf(site: Path, title: str, author: str, site_url: str) -> bytes:
    """Print the site in reading order. A link to a download leads to `site_url`, if it is set."""
    from pypdf import PdfReader

    root = site.resolve()
    pages = dict(_in_order(root))
    styles = {
        urljoin(address, str(link["href"])): None
        for address, soup in pages.items()
        for link in soup.select("link[rel=stylesheet]")
    }
    articles = [_article(address, pages, f"{root.as_uri()}/", site_url) for address in pages]
    html = _PAGE.format(
        title=escape(title),
        author=escape(author),
        styles="".join(
            f'<link rel="stylesheet" href="{escape(each)}">' for each in [*styles, _STYLE.as_uri()]
        ),
        contents="".join(line for article in articles for line in _contents(article)),
        articles="".join(map(str, articles)),
    )
    with printer() as tab:
        tab.open(html)
        # Only a first printing can tell on which page each section falls.
        draft = PdfReader(io.BytesIO(tab.pdf(bookmarks=False)))
        numbers = {
            name.lstrip("/"): (draft.get_destination_page_number(place) or 0) + 1
            for name, place in draft.named_destinations.items()
        }
        tab.page.evaluate(
            """(numbers) => document.querySelectorAll(".contents-list a").forEach((link) => {
                link.lastChild.textContent = numbers[link.hash.slice(1)];
            })""",
            numbers,
        )
        return tab.pdf()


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


def _contents(article: Tag) -> Iterator[str]:
    """Yield a line for a page's title, and for each of its numbered sections."""
    for heading in article.select("h1, h2:has(.section-number)"):
        place = article if heading.name == "h1" else heading.find_parent(id=True)
        assert place
        yield (
            f'<a class="{heading.name}" href="#{place["id"]}">'
            f"<span>{escape(heading.get_text())}</span><span>0</span></a>"
        )
