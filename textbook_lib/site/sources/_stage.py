"""Writing the folder that Sphinx reads. Nothing else can find its way into the site."""

import copy
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import yaml

from ..._files import write
from ...course import Course
from . import _sets
from ._api import api_reference
from ._equations import equation_index
from ._left_out import LeftOut
from ._myst import expand_directive, has_directive, prose
from ._pages import PAGE_LINK, SUFFIXES, Page, book_files, linked_page

_PREVIEW = "# Preview\n\nThis build holds only some pages.\n\n```{tableofcontents}\n```\n"
_ONLY_SETS = "# Exercises\n\n```{course-progress}\n```\n"
_REFERENCES = "---\norphan: true\n---\n\n# References\n\n```{bibliography}\n```\n"


@dataclass(frozen=True)
class Contents:
    """What a build holds. `notebooks` has the pages that ran, and `sets` the exercise notebooks."""

    toc: dict[str, Any]
    pages: list[Page]
    left_out: list[Page]
    notebooks: dict[str, Any]
    sets: dict[str, str]
    wheel: tuple[str, bytes]  # its file name and contents
    is_preview: bool


def stage(course: Course, contents: Contents, source: Path) -> None:
    shutil.rmtree(source, ignore_errors=True)
    for path in book_files(course):
        if path.suffix not in SUFFIXES:
            write(source / path.relative_to(course.root), path.read_bytes())

    absent_sets = set(course.set_names()) - set(contents.sets)
    left_out = LeftOut(contents.left_out, absent_sets, contents.pages)

    def edit(text: str, page_name: str) -> str:
        text = expand_directive(text, "equation-index", lambda: equation_index(contents.pages))
        text = expand_directive(text, "api-reference", api_reference)

        def to_notebook(link: re.Match[str]) -> str:  # a page that ran is staged as a notebook
            moved = linked_page(link[2], page_name) in contents.notebooks and link[0] in prose(text)
            return f"[{link[1]}]({link[2]}.ipynb{link[3] or ''})" if moved else link[0]

        return PAGE_LINK.sub(to_notebook, left_out.unlink(text, page_name))

    for page in contents.pages:
        _stage_page(page, contents.notebooks.get(page.name), edit, source)
    if contents.is_preview:
        write(source / f"{contents.toc['root']}.md", _PREVIEW)
    elif not contents.pages:
        write(source / f"{contents.toc['root']}.md", _ONLY_SETS)
    texts = [page.markdown() for page in contents.pages]
    if any("{cite" in text for text in texts) and not any(
        has_directive(text, "bibliography") for text in texts
    ):
        write(source / "references.md", _REFERENCES)

    for name, text in contents.sets.items():
        for file, staged in _sets.set_files(name, text).items():
            write(source / file, staged)
    for name, content in _sets.downloads(contents.sets, contents.wheel).items():
        write(source / "downloads" / name, content)
    toc = copy.deepcopy(contents.toc)
    _sets.add_to_toc(toc, contents.sets)
    write(source / "_toc.yml", yaml.safe_dump(toc, sort_keys=False))


def _stage_page(page: Page, notebook: Any, edit: Callable[[str, str], str], source: Path) -> None:
    if page.path.suffix == ".ipynb":
        notebook = page.notebook()
    if notebook is None:
        write(source / str(page), edit(page.text(), page.name))
        return
    for cell in notebook.cells:
        figure = cell.metadata.get("mystnb", {}).get("figure", {})
        if "caption" in figure:
            figure["caption"] = edit(str(figure["caption"]), page.name)
        if cell.cell_type == "markdown":
            cell.source = edit(cell.source, page.name)
    write(source / f"{page.name}.ipynb", nbformat.writes(notebook))
