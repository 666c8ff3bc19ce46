"""Where a hint sends the student to read."""

import re
from collections.abc import Callable
from html import escape

from ..course import Course
from ._writing import as_html

_LABELLED_HEADING = re.compile(r"^\(([\w-]+)\)=\n#+ (.+)", re.MULTILINE)


class Reading:
    """The book's sections by label. `address` gives a page's, or "" if it cannot be linked to."""

    def __init__(self, course: Course, address: Callable[[str], str]) -> None:
        self._address = address
        self.sections = {
            label: (heading, path.relative_to(course.root).with_suffix("").as_posix())
            for path in sorted((course.root / "book").rglob("*.md"))
            for label, heading in _LABELLED_HEADING.findall(path.read_text("utf-8", "replace"))
        }

    def hint(self, text: str, reread: str) -> str:
        """Return a hint as HTML. `reread` is a section's label, or any words, or empty."""
        where = as_html(reread, inline=True)
        if reread in self.sections:
            heading, page = self.sections[reread]
            where = f"“{as_html(heading, inline=True)}”"
            if address := self._address(page):
                where = f'<a href="{escape(address)}#{reread}">{where}</a>'
        return as_html(text, inline=True) + (f" Reread {where}." if where else "")
