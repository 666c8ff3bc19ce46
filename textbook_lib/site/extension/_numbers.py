"""Chapter numbers that do not depend on which pages a build holds, and letters for appendices."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..sources import SETS_FOLDER

_APPENDICES = "book/appendices/"


def _first_numbers(pages: list[str]) -> Iterator[tuple[str, int | str]]:
    """Give each numbered page, in the book's order, the first part of its numbers.

    07_smoothing is chapter 7, as the prose and the hints call it, whatever is left out. A page
    with no number in its name follows the one before it.
    """
    letters, last = iter(ascii_uppercase), 0
    for page in pages:
        if page.startswith(_APPENDICES) and (letter := next(letters, None)):
            yield page, letter
        else:
            prefix = re.match(r"(\d+)_", page.rpartition("/")[2])
            last = int(prefix[1]) if prefix else last + 1
            yield page, last


def _renumber(app: Sphinx, env: Any) -> list[str]:
    counted = {page: numbers[""] for page, numbers in env.toc_secnumbers.items() if numbers.get("")}
    chapters = sorted(
        (page for page in counted if len(counted[page]) == 1), key=counted.__getitem__
    )
    first = dict(_first_numbers(chapters))
    by_count = {counted[page][0]: first[page] for page in chapters}  # for the pages under one
    for page in counted:
        headings = [env.titles[page], *env.tocs[page].findall(nodes.reference)]
        if page.startswith(f"{SETS_FOLDER}/"):  # it is under its chapter, but no section of it
            del env.toc_secnumbers[page]
            for node in headings:
                node["secnumber"] = None
            continue
        chapter = first[page] if page in first else by_count[counted[page][0]]
        for numbers in [env.toc_secnumbers[page], *env.toc_fignumbers.get(page, {}).values()]:
            for anchor, number in numbers.items():
                numbers[anchor] = number and (chapter, *number[1:])
        for node in headings:
            if node.get("secnumber"):
                node["secnumber"] = [chapter, *node["secnumber"][1:]]
    return []


def setup(app: Sphinx) -> None:
    app.connect("env-get-updated", _renumber, priority=900)  # after Sphinx has counted
