"""Joining the extension to Sphinx, with the styles, and mathematics that needs no other host."""

import shutil
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx

from ..._files import write
from ..._printing import MATHJAX_SCRIPT, mathjax_folder
from . import _docstrings, _downloads, _live, _numbers, _practise, _search

STATIC = Path(__file__).parent / "static"
_MATHJAX_FONTS = "output/chtml/fonts/woff-v2"
_REDIRECT = """\
<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta http-equiv="refresh" content="0; url={page}.html"></head>
<body><a href="{page}.html">{title}</a></body></html>
"""


def _configure(app: Sphinx, config: Any) -> None:
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    config.mathjax_path = f"mathjax/{MATHJAX_SCRIPT}"
    mathjax = config.mathjax3_config = config.mathjax3_config or {}
    mathjax.setdefault("options", {})["enableMenu"] = False  # its choices load files we omit
    # Without these two, a mistake in a formula is marked as an error, which the tests look for.
    mathjax.setdefault("tex", {}).setdefault("packages", {"[-]": ["noerrors", "noundefined"]})


def _mend_citation_list(app: Sphinx, page: str, template: str, context: Any, tree: Any) -> None:
    """docutils marks the bibliography as a list, but gives its entries an obsolete role."""
    if "body" in context:
        context["body"] = context["body"].replace('role="doc-biblioentry"', 'role="listitem"')


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site = Path(app.outdir)
    mathjax, target = mathjax_folder(), site / "_static/mathjax"
    shutil.copytree(mathjax / _MATHJAX_FONTS, target / _MATHJAX_FONTS)
    shutil.copy(mathjax / MATHJAX_SCRIPT, target)
    shutil.copytree(Path(app.srcdir) / "downloads", site / "downloads", dirs_exist_ok=True)

    shutil.rmtree(site / "_static/locales", ignore_errors=True)
    for unused in [*site.glob("_static/**/*.map"), site / ".buildinfo"]:
        unused.unlink(missing_ok=True)
    title, page = escape(app.config.html_title), quote(app.config.root_doc)
    write(site / "index.html", _REDIRECT.format(title=title, page=page))
    write(site / ".nojekyll", "")  # or GitHub Pages may hide the folders that start with _


def setup(app: Sphinx) -> None:
    _docstrings.setup(app)
    _downloads.setup(app)
    _live.setup(app)
    _practise.setup(app)
    _numbers.setup(app)
    _search.setup(app)
    app.add_css_file("textbook.css", priority=900)
    app.add_js_file("textbook.js", loading_method="defer")
    app.connect("config-inited", _configure)
    app.connect("html-page-context", _mend_citation_list)
    app.connect("build-finished", _finish, priority=900)
