"""A page's HTML as the Markdown that Jupyter reads: markdownify, taught about Sphinx and TeX."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

CELL_CLASS = "book-cell-"
CELL_MARK = re.compile("\0(\\d+)\0")  # where a code cell stands in the Markdown
VERBATIM = "\1"  # starts each line of a listing, so that no comment is taken for a heading
_SKIPPED = ".headerlink, .toctree-wrapper, .live form, #practise, svg"
_MARKUP = re.compile(r"[\\`*<|~]|\](?=[(:])|(?<!\w)_|_(?!\w)|&(?=\w+;)")
# What Sphinx says with a class, and the tag whose `convert_` method writes it.
_TAGS = {
    "aside, .admonition": "blockquote",
    ".admonition-title, .rubric, dt": "label",
    "figure, dd": "div",
    ".dropdown": "details",
    "details > .admonition-title": "summary",
}


def _block(markdown: str) -> str:
    return f"\n\n{markdown.strip()}\n\n"


class Markdown(MarkdownConverter):
    """Converts the page at `address`, and collects the images and cited works that it meets."""

    def __init__(self, address: str, folder: Path) -> None:
        super().__init__(heading_style="atx", bullets="-", wrap=True, wrap_width=None)
        self.address, self.folder = address, folder
        self.images: dict[str, dict[str, str]] = {}
        self.references: set[str] = set()

    def convert_soup(self, soup: BeautifulSoup) -> str:
        for tag in soup.select(_SKIPPED):
            tag.extract()
        for cell in soup.select(f"[class*={CELL_CLASS}]"):
            [name] = (name for name in cell["class"] if name.startswith(CELL_CLASS))
            mark = soup.new_tag("p", string=f"\0{name.removeprefix(CELL_CLASS)}\0")
            cell.replace_with(mark, *cell.select("figcaption"))
        for selector, name in _TAGS.items():
            for tag in soup.select(selector):
                tag.name = name
        return super().convert_soup(soup)

    def escape(self, text: str, parent_tags: Any = None) -> str:
        escaped = _MARKUP.sub(r"\\\g<0>", text)
        return escaped.replace("$", r"\\$")  # Jupyter unescapes twice before it looks for maths

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "math" not in el.get_attribute_list("class"):
            return text
        tex = " ".join(el.get_text().strip()[2:-2].split())
        if "table" in parent_tags:  # a bar would end the cell
            tex = tex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
        return f"${tex}$"

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "math" not in el.get_attribute_list("class"):
            return super().convert_div(el, text, parent_tags)  # type: ignore[misc]
        number = el.select_one(".eqno")
        label = number.extract().get_text().strip("() ") if number else ""
        tex = re.sub(r"\n\s*\n", "\n", el.get_text().strip()[2:-2]).strip()
        # Sphinx wraps any formula of several lines, even one that brings its own environment.
        if found := re.fullmatch(r"(?s)\\begin\{split\}\s*(\\begin.*)\\end\{split\}", tex):
            tex = found[1].strip()
        tex = re.sub(r"(?s)\\begin\{align\}(.*)\\end\{align\}", r"\1", tex)
        return _block(f"$$\n{tex}" + (f" \\tag{{{label}}}" if label else "") + "\n$$")

    def convert_label(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _block(f"**{text.strip()}**") if text.strip() else ""

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return ""  # `convert_details` writes it, as HTML

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = " ".join(el.summary.get_text().split()) if el.summary else "Show"
        words = re.sub(r"\\[()]", "$", words).replace("&", "&amp;").replace("<", "&lt;")
        return _block(f"<details><summary>{words}</summary>{_block(text)}</details>")

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        target = str(el.get("href", ""))
        if el.get("title") and "#id" in target:  # a citation, whose tooltip is the reference
            self.references.add(self.escape(" ".join(str(el["title"]).split())))
        if urlsplit(target).scheme or (target and self.address):
            return f"[{text}](<{urljoin(self.address, target)}>)"
        # With no address to point at, a row of buttons says nothing.
        return "" if el.parent and el.parent.select(":scope > .book-button") else text

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        alt, source = self.escape(" ".join(str(el.get("alt", "")).split())), str(el["src"])
        name = unquote(source.rpartition("/")[2])
        path = next((path for path in self.folder.rglob("*") if path.name == name), None)
        if path is None:
            return f"![{alt}](<{urljoin(self.address, source)}>)"
        kind = mimetypes.guess_type(name)[0] or "image/png"
        self.images[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
        return f"![{alt}](<attachment:{name}>)"

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = super().convert_code(el, text.replace("\xa0", " "), parent_tags)  # type: ignore[misc]
        return code.replace("|", r"\|") if "table" in parent_tags else code

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        box = el.find_parent(class_=re.compile("^highlight-"))
        found = re.search(r"highlight-(\w+)", " ".join(box["class"])) if box else None
        language = found[1] if found and found[1] not in ("default", "none") else ""
        code = "\n".join(VERBATIM + line for line in el.get_text().rstrip().split("\n"))
        fence = "````" if "```" in code else "```"
        return _block(f"{fence}{language}\n{code}\n{fence}")

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "<br>"  # the only break that a table's cell can hold
