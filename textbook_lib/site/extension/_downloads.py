"""The directives that offer exercise sets, and the link to each chapter as a notebook."""

import posixpath
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..._files import write
from ..sources import BUNDLE, SETS_FOLDER
from ._markdown import CELL_CLASS
from ._plain_notebook import plain_notebook


def _link(page: str, file: str, words: str, css_class: str = "book-button") -> str:
    address = posixpath.relpath(f"downloads/{file}", posixpath.dirname(page) or ".")
    return f'<a class="{css_class}" href="{escape(address)}" download>{words}</a>'


class _Card(SphinxDirective):
    def card(self, *paragraphs: str) -> list[nodes.Node]:
        content = self.parse_text_to_nodes("\n\n".join(paragraphs))
        return [nodes.container("", *content, classes=["book-card"])]

    def notebook_link(self, words: str) -> str:
        return _link(self.env.docname, f"{self.arguments[0]}.ipynb", words, "reference")


class _ExerciseSet(_Card):
    """In a chapter: the way to its exercise set."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        name, known = self.arguments[0], self.config.textbook_sets
        if known is None:
            return self.card(f"In the whole book, the exercise set `{name}` is offered here.")
        if name not in known:
            raise self.error(f"There is no exercise set {name}: solutions/{name}.ipynb is missing.")
        if not known[name]:
            return self.card("This chapter's exercise set is not part of this edition.")
        return self.card(
            "Solve this chapter's exercises in your browser, with nothing to install. Each answer "
            "is checked as you go, and you are told why a wrong one is wrong.",
            f'<span class="book-start">{{doc}}`Start the exercises </{SETS_FOLDER}/{name}>`</span> '
            + self.notebook_link("Download the notebook for Jupyter"),
        )


class _ExerciseDownload(_Card):
    """At the top of a set's own page."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        bundle = _link(self.env.docname, BUNDLE, BUNDLE, "reference")
        return self.card(
            "Write each answer in its box and press **Check**, as often as you like. Keep each "
            "function's name, and do not modify its inputs. You may add helper functions, and "
            "return lists, tuples or arrays. The examples are rounded for show: return your own "
            "results in full.",
            '<div class="set-tools">The editors need JavaScript, and a site that is opened from a '
            "web server and not from a disk.</div>",
            f"If you prefer Jupyter, take {self.notebook_link('the blank notebook')} or all of "
            f"them in {bundle}, whose `README.txt` says how to install the library.",
        )


class _ExerciseBundle(_Card):
    def run(self) -> list[nodes.Node]:
        return self.card(
            _link(self.env.docname, BUNDLE, "Download all the exercises"),
            f"`{BUNDLE}` holds every exercise notebook, the course's library as a file to "
            "install, and instructions.",
        )


def _mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Let the HTML of each code cell say which cell of the notebook it is."""
    for node in doctree.findall(nodes.container):
        if node.get("nb_element") == "cell_code":
            node["classes"].append(f"{CELL_CLASS}{node['cell_index']}")


def _offer_notebook(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    source = Path(app.srcdir) / f"{page}.ipynb"
    if not source.is_file() or page.startswith(f"{SETS_FOLDER}/"):
        return
    notebook = plain_notebook(
        context["body"], nbformat.read(source, 4), page, Path(app.srcdir), app.config.html_baseurl
    )
    # The prefix keeps it apart from the exercise set of the same name in a downloads folder.
    file = f"chapter_{page.removeprefix('book/').replace('/', '_')}.ipynb"
    write(Path(app.outdir) / "downloads" / file, nbformat.writes(notebook))
    if page != app.config.root_doc:
        link = _link(page, file, "Download this page as a notebook", "reference")
        offer = f'</h1>\n<p class="book-notebook">{link}</p>'
        context["body"] = context["body"].replace("</h1>", offer, 1)


def _offer_pdf(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if app.config.textbook_pdf and page == app.config.root_doc:
        link = _link(page, app.config.textbook_pdf, "Download the whole book as a PDF", "reference")
        offer = f'</h1>\n<p class="book-notebook">{link}</p>'
        context["body"] = context["body"].replace("</h1>", offer, 1)


def setup(app: Sphinx) -> None:
    app.add_config_value("textbook_pdf", "", "env")  # its name among the downloads
    app.connect("html-page-context", _offer_pdf, priority=600)  # after the notebook is made
    # Whether each of the course's sets is published, or None in a preview.
    app.add_config_value("textbook_sets", None, "env", (dict, type(None)))
    app.add_directive("exercise-set", _ExerciseSet)
    app.add_directive("exercise-download", _ExerciseDownload)
    app.add_directive("exercise-bundle", _ExerciseBundle)
    app.connect("doctree-read", _mark_cells)
    app.connect("html-page-context", _offer_notebook)
