"""Printing HTML, with its mathematics, through the Chromium on PATH."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .course import CourseError

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# The one script holds every TeX extension, so it fetches nothing but its fonts.
MATHJAX_SCRIPT = "tex-chtml-full.js"
_MINUTES = 15  # to load or to typeset. The whole book needs about one
_NEEDS_EXTRA = (
    "Printing needs the 'book' extra. In the project's folder, run: "
    'python -m pip install ".[book]"'
)


def mathjax_folder() -> Path:
    spec = find_spec("sphinx-mathjax-offline")
    if not (spec and spec.origin):
        raise CourseError(_NEEDS_EXTRA)
    return Path(spec.origin).parent / "static" / "mathjax"


def find_chromium() -> str:
    """Return the browser's path. Call it before any long work that ends in printing."""
    if not (find_spec("playwright") and find_spec("pypdf")):
        raise CourseError(_NEEDS_EXTRA)
    if found := next(filter(None, map(shutil.which, _BROWSERS)), None):
        return found
    raise CourseError(
        f"Printing needs Chromium or Chrome, and PATH has none of {', '.join(_BROWSERS)}. On "
        "Debian, run: sudo apt install chromium. Elsewhere, install it from "
        "https://www.google.com/chrome/ and put it on PATH under one of those names."
    )


class Printer:
    """A browser's tab. `page` is Playwright's."""

    def __init__(self, page: Any, scratch: Path) -> None:
        self.page, self._file = page, scratch / "page.html"

    def open(self, html: str) -> None:
        """Load a page, and wait until its formulas are typeset. A faulty one is an error."""
        self._file.write_text(html, encoding="utf-8")
        self.page.goto(self._file.as_uri())
        self.page.evaluate(
            """window.MathJax = {
                tex: {packages: {"[-]": ["noerrors", "noundefined"]}},
                options: {enableMenu: false, enableAssistiveMml: false,
                          ignoreHtmlClass: "tex2jax_ignore", processHtmlClass: "math"},
                chtml: {matchFontHeight: false, scale: 1.08}}"""
        )
        self.page.add_script_tag(url=(mathjax_folder() / MATHJAX_SCRIPT).as_uri())
        faults = self.page.wait_for_function(  # unlike `evaluate`, it has a time limit
            """async () => {
                await MathJax.startup.promise;
                await document.fonts.ready;
                // Paper cannot scroll, so what is too wide for it is set smaller.
                const wide = [...document.querySelectorAll("mjx-math[display], table")];
                const fits = wide.map((each) => each.parentElement.clientWidth / each.offsetWidth);
                fits.forEach((fit, n) => { if (fit > 0 && fit < 1) wide[n].style.zoom = fit; });
                return [...document.querySelectorAll("mjx-merror")].map((each) => each.title);
            }"""
        ).json_value()
        if faults:
            raise CourseError(f"A formula cannot be typeset: {faults[0]}")

    def pdf(self) -> bytes:
        return self.page.pdf(prefer_css_page_size=True, print_background=True)


@contextmanager
def printer() -> Iterator[Printer]:
    path = find_chromium()
    from playwright.sync_api import Error, sync_playwright

    try:
        with sync_playwright() as playwright, TemporaryDirectory() as scratch:
            page = playwright.chromium.launch(executable_path=path).new_page(offline=True)
            page.set_default_timeout(_MINUTES * 60_000)
            page.emulate_media(media="print", color_scheme="light")
            yield Printer(page, Path(scratch))
    except Error as error:
        raise CourseError(f"{path} could not print: {error.message}") from None
