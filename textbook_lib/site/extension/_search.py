"""The site's search: pagefind's index, in which each section is a document of its own."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from ..._files import write
from ...course import CourseError
from ._formulas import in_a_line

_UNREAD = (
    "script, style, form, .headerlink, .eqno, .book-notebook, .book-card, .live, .cell_output, "
    "details.hide, .toctree-wrapper, .citation > .label, .backrefs"
)
_HEADINGS = ":is(h1, h2, h3, h4, h5, h6)"
_RECORD = """\
<html lang="{language}"><head><meta charset="utf-8">
<meta data-pagefind-meta="title[content]" content="{title}">
<meta data-pagefind-meta="page[content]" content="{page}">
<meta data-pagefind-meta="address[content]" content="{address}">
</head><body>{body}</body></html>
"""
_NEEDED = {"pagefind.js", "pagefind-worker.js"}  # the other scripts are pagefind's own search boxes


def _words(part: Tag) -> str:
    return " ".join(part.get_text().split())


def sections(body: str) -> Iterator[tuple[str, str, str]]:
    """Give the anchor, title and own HTML of each section and defined term, the first one last."""
    page = BeautifulSoup(body, "html.parser")
    for part in page.select(_UNREAD):
        part.extract()
    for formula in page.select(".math"):
        inline = formula.name == "span"
        formula.replace_with(in_a_line(formula.get_text().strip()[2:-2]) if inline else " … ")
    for code in page.select("pre"):
        code["data-pagefind-weight"] = "0.3"  # so that an excerpt is prose, where there is a choice
    for heading in reversed(page.select(f"section[id] > {_HEADINGS}, dt[id]")):
        if heading.name == "dt":
            anchor, part = heading["id"], heading.find_next_sibling("dd") or page.new_tag("dd")
        else:
            assert heading.parent
            anchor, part = heading.parent["id"], heading.parent
        title = _words(heading.extract().select_one(".sig-name") or heading)
        yield str(anchor), title, str(part.extract())


def setup(app: Sphinx) -> None:
    bodies: dict[str, str] = {}

    def configure(app: Sphinx, config: Any) -> None:
        config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]

    def collect(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
        if doctree:
            bodies[page] = context["body"]

    def finish(app: Sphinx, error: Exception | None) -> None:
        if not error:
            _index(bodies, Path(app.outdir), app.config.language.replace("_", "-"))

    app.connect("config-inited", configure)
    app.connect("html-page-context", collect)
    app.connect("build-finished", finish)


def _index(bodies: dict[str, str], site: Path, language: str) -> None:
    out = site / "_static" / "pagefind"
    with tempfile.TemporaryDirectory() as folder:
        for name, body in bodies.items():
            found = list(sections(body))
            for i, (anchor, title, html) in enumerate(found):
                about = {"title": title, "page": found[-1][1], "language": language}
                about["address"] = f"{quote(name)}.html#{quote(anchor)}"
                # A section with no text of its own is found by its title.
                text = html if re.sub("<[^>]*>", "", html).strip() else escape(title)
                record = _RECORD.format(body=text, **{k: escape(v) for k, v in about.items()})
                write(Path(folder, name, f"{i}.html"), record)
        command = [sys.executable, "-m", "pagefind", "--site", folder, "--output-path", str(out)]
        run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if run.returncode:
        raise CourseError(f"The search index could not be made:\n{run.stderr}")
    unused = [path for path in (*out.glob("*.js"), *out.glob("*.css")) if path.name not in _NEEDED]
    of_sphinx = ("searchindex.js", "_static/searchtools.js", "_static/language_data.js")
    for path in (*unused, *(site / name for name in of_sphinx)):
        path.unlink(missing_ok=True)
