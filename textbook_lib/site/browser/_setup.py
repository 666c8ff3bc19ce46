"""Joining the sets' pages and the page of progress to Sphinx. No other page loads anything."""

import json
import posixpath
from functools import lru_cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..._files import digest, files_under, write
from ...grading.authoring import readings
from ...grading.cases import PACKED, Suite
from ..sources import SETS_FOLDER
from . import _bundles

_STATIC = Path(__file__).with_name("static")


class _Progress(SphinxDirective):
    """`{course-progress}`: a table of the sets, which `progress.js` fills in."""

    def run(self) -> list[nodes.Node]:
        needs = nodes.paragraph(text="In a browser with JavaScript, your table stands here.")
        return [nodes.container("", needs, classes=["course-progress"], course_progress=True)]


def _layouts(app: Sphinx) -> dict[str, Any]:
    folder = Path(app.srcdir) / SETS_FOLDER
    published = [name for name, kept in (app.config.textbook_sets or {}).items() if kept]
    return {name: json.loads((folder / f"{name}.json").read_bytes()) for name in published}


def _publish(app: Sphinx, kind: str, files: dict[str, bytes]) -> str:
    """Write a folder named for its contents, so that no browser's cache mixes two editions."""
    state = "".join(name + digest(content) for name, content in sorted(files.items()))
    folder = f"sets/{kind}-{digest(state, 10)}"
    for name, content in files.items():
        write(Path(app.outdir) / "_static" / folder / name, content)
    return folder


@lru_cache(maxsize=1)
def _folders(app: Sphinx) -> dict[str, str]:
    """Publish all that the pages load, and return where, from `_static`."""
    scripts = {path.name: path.read_bytes() for path in files_under(_STATIC)}
    groups = _bundles.bundles() if _layouts(app) else {}
    groups["page"] = groups.get("page", {}) | scripts
    return {kind: _publish(app, kind, files) for kind, files in groups.items()}


def _links(app: Sphinx, name: str) -> dict[str, str]:
    """Return the address, from the site's root, of each section that a set may say to reread."""
    text = (Path(app.srcdir) / "downloads" / f"{name}.ipynb").read_text(encoding="utf-8")
    sources = ("".join(cell["source"]) for cell in json.loads(text)["cells"])
    suite = Suite.unpack(next(filter(None, map(PACKED.search, sources)))[1])
    wanted = {question.reading.title for question in suite.questions}
    wanted |= {each.reading.title for question in suite.questions for each in question.mistakes}
    links = {}
    for page in app.env.found_docs:
        path = Path(app.env.doc2path(page))
        markdown = path.read_text(encoding="utf-8")
        if path.suffix == ".ipynb":
            markdown = "\n".join("".join(cell["source"]) for cell in json.loads(markdown)["cells"])
        for label, title in readings(page.removeprefix("book/"), markdown).items():
            if title in wanted:
                links[title] = f"{page}.html#{label}"
    return links


def _course(app: Sphinx) -> list[dict[str, Any]]:
    chapters = {posixpath.basename(p): p for p in app.env.found_docs if SETS_FOLDER not in p}
    return [
        {
            "name": name,
            "title": app.env.titles[chapters[name]].astext() if name in chapters else each["title"],
            "chapter": chapters.get(name),
            "page": f"{SETS_FOLDER}/{name}",
            "exam": each["exam"],
            "slots": [
                {"key": slot["key"], "questions": slot.get("questions", [])}
                for slot in each["slots"]
                if slot["role"] in ("answer", "written")
            ],
        }
        for name, each in _layouts(app).items()
    ]


def _load_scripts(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    folder, name = posixpath.split(page)
    containers = doctree.findall(nodes.container) if doctree else []
    if folder == SETS_FOLDER and (layout := _layouts(app).get(name)):
        script, data = "set.js", layout | {"folders": _folders(app), "links": _links(app, name)}
        data["progress"] = "book/progress" in app.env.found_docs
        app.env.get_domain("math").data["has_equations"][page] = True  # for the previews
    elif any("course_progress" in node for node in containers):
        script, data = "progress.js", {"sets": _course(app)}
    else:
        return
    scripts = _folders(app)["page"]
    app.add_js_file("saved.js", loading_method="defer", priority=300)
    app.add_js_file(f"{scripts}/{script}", type="module")
    app.add_css_file(f"{scripts}/set.css", priority=900)
    text = json.dumps(data).replace("<", "\\u003c")
    app.add_js_file(None, body=text, type="application/json", id="set-data")


def setup(app: Sphinx) -> None:
    app.add_directive("course-progress", _Progress)
    app.connect("html-page-context", _load_scripts, priority=400)  # before MathJax is added
