"""A page as a notebook for plain Jupyter, which knows no MyST.

The prose is taken from the page's HTML, where every number, reference and citation is resolved.
"""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
from bs4 import BeautifulSoup, NavigableString, Tag

CELL_CLASS = "book-cell-"
_CELL = re.compile("\0(\\d+)\0")  # where a code cell stands in the Markdown
_SKIPPED = ".headerlink, .toctree-wrapper, .live form, script, style, svg"
_EMPHASIS = {"em": "*", "i": "*", "strong": "**", "b": "**"}
_BLOCKS = {"p", "div", "section", "figure", "figcaption", "dl", "dt", "dd", "caption"}
_MARKUP = re.compile(r"[\\`*<|~]|\](?=[(:])|(?<!\w)_|_(?!\w)|&(?=\w+;)")


def plain_notebook(html: str, source: Any, page: str, folder: Path, site_url: str) -> Any:
    """Convert the body of a page. `source` is its notebook, and `folder` holds the sources."""
    soup = BeautifulSoup(html, "html.parser")
    for tag in soup.select(_SKIPPED):
        tag.extract()
    writer = _Writer(f"{site_url.rstrip('/')}/{page}.html" if site_url else "", folder)
    markdown = writer.children(soup)
    if writer.references:
        markdown += "\n\n## References\n\n" + "\n".join(f"- {r}" for r in sorted(writer.references))

    cells = []
    for position, part in enumerate(_CELL.split(markdown)):
        if position % 2:
            cells.append(_code_cell(source.cells[int(part)]))
            continue
        for text in filter(None, map(_tidy, re.split(r"\n\n(?=#{2,3} )", part))):
            cells.append(nbformat.v4.new_markdown_cell(text))
            if used := {k: v for k, v in writer.images.items() if f"attachment:{k}" in text}:
                cells[-1].attachments = used
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def _code_cell(original: Any) -> Any:
    tags = set(original.metadata.get("tags", ()))
    cell = nbformat.v4.new_code_cell(original.source)
    if "remove-output" not in tags:
        cell.outputs = original.outputs
    for output in cell.outputs:
        if "execution_count" in output:
            output.execution_count = None
    if tags & {"hide-input", "hide-cell", "remove-input"}:
        cell.metadata.jupyter = {"source_hidden": True}
    if "raises-exception" in tags:
        cell.metadata.tags = ["raises-exception"]
    return cell


def _tidy(markdown: str) -> str:
    return re.sub(r"\n\s*\n", "\n\n", markdown).strip().replace("\1", "")


def _block(markdown: str) -> str:
    return f"\n\n{markdown.strip()}\n\n"


def _prefixed(markdown: str, first: str, rest: str) -> str:
    head, *tail = re.sub(r"\n\s*\n", "\n\n", markdown).strip().split("\n")
    return "\n".join([first + head, *((rest + line).rstrip() for line in tail)])


class _Writer:
    """Writes HTML as Markdown, and collects the images and cited works that it meets."""

    def __init__(self, address: str, folder: Path) -> None:
        self.address, self.folder = address, folder
        self.images: dict[str, dict[str, str]] = {}
        self.references: set[str] = set()

    def children(self, tag: Tag) -> str:
        return "".join(map(self.write, tag.children))

    def write(self, node: Any) -> str:
        if not isinstance(node, Tag):
            return self.text(node) if type(node) is NavigableString else ""
        classes = node.get_attribute_list("class")
        if index := next((c for c in classes if c and c.startswith(CELL_CLASS)), None):
            captions = "".join(map(self.write, node.select("figcaption")))
            return f"\n\n\0{index.removeprefix(CELL_CLASS)}\0\n\n{captions}"
        if "math" in classes:
            return self.mathematics(node)
        if node.name == "details" or "dropdown" in classes:
            return self.folded(node)
        if node.name in ("blockquote", "aside") or "admonition" in classes:
            return _block(_prefixed(self.children(node), "> ", "> "))
        if {"admonition-title", "rubric"} & set(classes) or node.name == "dt":
            title = self.children(node).strip()
            return _block(f"**{title}**") if title else ""
        if re.fullmatch("h[1-6]", node.name):
            return _block(f"{'#' * int(node.name[1])} {self.children(node).strip()}")
        if node.name in _EMPHASIS:
            mark = _EMPHASIS[node.name]
            return re.sub(r"(?s)\S(?:.*\S)?", lambda m: mark + m[0] + mark, self.children(node))
        if method := getattr(self, f"write_{node.name}", None):
            return method(node)
        return _block(self.children(node)) if node.name in _BLOCKS else self.children(node)

    def text(self, text: str) -> str:
        escaped = _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))
        return escaped.replace("$", r"\\$")  # Jupyter unescapes twice before it looks for maths

    def mathematics(self, tag: Tag) -> str:
        number = tag.select_one(".eqno")
        label = number.extract().get_text().strip("() ") if number else ""
        tex = re.sub(r"\n\s*\n", "\n", tag.get_text().strip()[2:-2]).strip()
        if tag.name == "span":
            return f"${' '.join(tex.split())}$"
        # Sphinx wraps any formula of several lines, even one that brings its own environment.
        if found := re.fullmatch(r"(?s)\\begin\{split\}\s*(\\begin.*)\\end\{split\}", tex):
            tex = found[1].strip()
        tex = re.sub(r"(?s)\\begin\{align\}(.*)\\end\{align\}", r"\1", tex)
        return _block(f"$$\n{tex}" + (f" \\tag{{{label}}}" if label else "") + "\n$$")

    def folded(self, tag: Tag) -> str:
        title = tag.select_one("summary, .admonition-title")
        words = " ".join(title.extract().get_text().split()) if title else "Show"
        words = re.sub(r"\\[()]", "$", words).replace("&", "&amp;").replace("<", "&lt;")
        return _block(f"<details><summary>{words}</summary>{_block(self.children(tag))}</details>")

    def write_a(self, tag: Tag) -> str:
        words, target = self.children(tag), str(tag.get("href", ""))
        if tag.get("title") and "#id" in target:  # a citation, whose tooltip is the reference
            self.references.add(self.text(str(tag["title"])))
        if urlsplit(target).scheme or (target and self.address):
            return f"[{words}](<{urljoin(self.address, target)}>)"
        # With no address to point at, a row of buttons says nothing.
        return "" if tag.parent and tag.parent.select(":scope > .book-button") else words

    def write_img(self, tag: Tag) -> str:
        alt, source = self.text(str(tag.get("alt", ""))), str(tag["src"])
        name = unquote(source.rpartition("/")[2])
        path = next((path for path in self.folder.rglob("*") if path.name == name), None)
        if path is None:
            return f"![{alt}](<{urljoin(self.address, source)}>)"
        kind = mimetypes.guess_type(name)[0] or "image/png"
        self.images[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
        return f"![{alt}](<attachment:{name}>)"

    def write_code(self, tag: Tag) -> str:
        code = tag.get_text().replace("\xa0", " ")
        return f"`` {code} ``" if "`" in code else f"`{code}`"

    def write_pre(self, tag: Tag) -> str:
        box = tag.find_parent(class_=re.compile("^highlight-"))
        found = re.search(r"highlight-(\w+)", " ".join(box["class"])) if box else None
        language = found[1] if found and found[1] not in ("default", "none") else ""
        # \1 holds each line as it is: no blank one is merged, and no comment becomes a heading.
        code = "\n".join(f"\1{line}" for line in tag.get_text().rstrip().split("\n"))
        fence = "````" if "```" in code else "```"
        return _block(f"{fence}{language}\n{code}\n{fence}")

    def write_br(self, tag: Tag) -> str:
        return "<br>"

    def write_hr(self, tag: Tag) -> str:
        return _block("---")

    def write_ul(self, tag: Tag) -> str:
        first, items = int(str(tag.get("start", "1"))), []
        for number, item in enumerate(tag.find_all("li", recursive=False), first):
            marker = f"{number}. " if tag.name == "ol" else "- "
            items.append(_prefixed(self.children(item), marker, " " * len(marker)))
        return _block("\n".join(items))

    write_ol = write_ul

    def write_table(self, tag: Tag) -> str:
        def cell(entry: Tag) -> str:
            text = " ".join(self.children(entry).split())
            return re.sub(r"\$[^$]+\$|`[^`]+`", without_bars, text)

        def without_bars(span: re.Match[str]) -> str:
            if span[0].startswith("`"):
                return span[0].replace("|", r"\|")
            return span[0].replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")

        rows = [[cell(entry) for entry in row.select("th, td")] for row in tag.select("tr")]
        if not tag.thead:
            rows.insert(0, [""] * len(rows[0]))
        rows.insert(1, ["---"] * len(rows[0]))
        caption = self.write(tag.caption) if tag.caption else ""
        return caption + _block("\n".join(f"| {' | '.join(row)} |" for row in rows))
