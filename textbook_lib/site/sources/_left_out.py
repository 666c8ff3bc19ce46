"""Links to pages that a build leaves out become plain words, so that none is broken."""

import re
from collections.abc import Iterable

from ._myst import prose, replace_roles
from ._pages import PAGE_LINK, Page, linked_page
from ._sets import SETS_FOLDER

_LINK_ROLES = ("ref", "numref", "eq", "prf:ref")
_TARGETS = (
    (r"^\((?P<label>[^\s()]+)\)=\s*\n(?:#+ +(?P<title>.+))?", "a passage in “{}”"),
    (r"\$\$ *\((?P<label>[^\s()]+)\)", "(an equation in “{}”)"),
    (r"^ *:?(?:name|label): *(?P<label>fig\S+)", "a figure in “{}”"),
    (r"^ *:?(?:name|label): *(?P<label>\S+)", "a passage in “{}”"),
)


def _labels(pages: Iterable[Page]) -> dict[str, str]:
    """Return the words that stand for each label in these pages."""
    labels: dict[str, str] = {}
    for page in pages:
        text, title = page.markdown(), page.title()
        for pattern, kind in _TARGETS:
            for found in re.finditer(pattern, text, re.MULTILINE):
                heading = found.groupdict().get("title")
                labels.setdefault(found["label"], f"“{heading}”" if heading else kind.format(title))
    return labels


class LeftOut:
    """The titles of the pages and sets that are left out, and words for each label in them."""

    def __init__(self, pages: list[Page], sets: Iterable[str], kept: list[Page]) -> None:
        self._titles = {page.name: page.title() for page in pages}
        self._titles.update({f"{SETS_FOLDER}/{name}": name for name in sets})
        live = _labels(kept)  # an unlisted draft may repeat the labels of a listed page
        self._labels = {key: words for key, words in _labels(pages).items() if key not in live}

    def unlink(self, text: str, page_name: str) -> str:
        """Return the text of the named page, with words for its links to what is left out."""

        def title_of(target: str) -> str | None:
            return self._titles.get(linked_page(target, page_name))

        def unlink_role(role: str, body: str, line: int) -> str | None:
            titled = re.fullmatch(r"(.+?)\s*<([^<>]+)>", body)
            words, target = titled.groups() if titled else (None, body)
            if role == "doc" and (title := title_of(target)):
                return words or f"“{title}”"
            if role in _LINK_ROLES and target in self._labels:
                return words if words and role != "numref" else self._labels[target]
            return None

        def unlink_markdown(link: re.Match[str]) -> str:
            title = title_of(link[2]) if link[0] in prose(text) else None
            return (link[1] or f"“{title}”") if title else link[0]

        text = PAGE_LINK.sub(unlink_markdown, text)
        return replace_roles(text, unlink_role)
