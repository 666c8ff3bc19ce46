"""Sheets and their key, as PDF."""

from jinja2 import Environment, PackageLoader

from .._files import digest
from .._printing import printer
from ._paper import Paper
from ._question import PRECISION, Choice
from ._writing import answer_text, as_html


def handout_pages(paper: Paper, title: str) -> dict[str, str]:
    """Return the HTML of each version and of the key, by the name of its PDF."""
    environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    environment.filters.update(html=as_html, answer=answer_text)
    environment.tests["choice"] = lambda part: isinstance(part, Choice)
    template = environment.get_template("handout.html")
    versions = {
        number: list(zip(paper.questions, questions, strict=True))
        for number, questions in enumerate(zip(*paper.questions.values(), strict=True), 1)
    }
    # The code tells which key fits a sheet, and nothing of the seed.
    common = {"title": title, "precision": PRECISION, "code": digest(paper.seed, 4).upper()}
    pages = {
        f"version-{number}.pdf": template.render(common, versions={number: version}, key=False)
        for number, version in versions.items()
    }
    return pages | {"key.pdf": template.render(common, versions=versions, key=True)}


def handout_files(paper: Paper, title: str) -> dict[str, bytes]:
    files = {}
    with printer() as tab:
        for name, html in handout_pages(paper, title).items():
            tab.open(html)
            files[name] = tab.pdf()
    return files
