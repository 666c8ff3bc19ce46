"""The directives `{live-classifier}`, `{live-descent}` and `{live-decisions}`.

A figure is NAME.html and NAME.js in `live/`, with data from `_live_data`. Its picture shows until
its script has started, and again in print.
"""

import json
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..._files import write

_SOURCES = Path(__file__).parent / "live"
_NAMES = sorted(path.stem for path in _SOURCES.glob("*.html"))


class _LiveFigure(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        name = self.name.removeprefix("live-")
        alt, caption = _export(self.env.app, name)
        controls = (_SOURCES / f"{name}.html").read_text(encoding="utf-8")
        picture = nodes.container(classes=["live-picture"])
        picture += nodes.image(uri=f"/_live/{name}.png", alt=alt)
        picture += nodes.paragraph(text=caption)
        figure = nodes.container(classes=["live", self.name], live_figure=name)
        figure += [nodes.raw("", controls, format="html"), picture]
        return [figure]


def _export(app: Sphinx, name: str) -> tuple[str, str]:
    """Write a figure's files, once in a build. Return its picture's alt text and caption."""
    words = Path(app.srcdir) / "_live" / f"{name}.json"
    if not words.is_file():
        import matplotlib.pyplot as plt

        from ._live_data import FIGURES

        plt.switch_backend("agg")
        live = FIGURES[name]()
        write(words, json.dumps([live.alt, live.caption]))
        live.figure.savefig(words.with_suffix(".png"))
        plt.close(live.figure)
        folder = Path(app.outdir) / "_static" / "live"
        data = json.dumps(live.data, separators=(",", ":"))
        # A script, not JSON, so that it also loads when the site is opened from a disk.
        write(folder / f"{name}-data.js", f"Live.data.{name} = {data};\n")
        for file in ("live.css", "live.js", f"{name}.js"):
            shutil.copy(_SOURCES / file, folder)
    alt, caption = json.loads(words.read_bytes())
    return alt, caption


def _load_scripts(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    containers = doctree.findall(nodes.container) if doctree else []
    names = sorted({node["live_figure"] for node in containers if "live_figure" in node})
    if names:
        app.add_css_file("live/live.css", priority=900)
        for script in ["live", *(f"{name}-data" for name in names), *names]:
            app.add_js_file(f"live/{script}.js", loading_method="defer", priority=400)


def setup(app: Sphinx) -> None:
    for name in _NAMES:
        app.add_directive(f"live-{name}", _LiveFigure)
    app.connect("html-page-context", _load_scripts)
