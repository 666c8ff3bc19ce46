"""The exercise sets in the site: a page and a notebook for each, and one zip of them all."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import nbformat

from ..._files import zipped
from ...course import Course, CourseError
from ._layout import layout
from ._myst import prose
from ._pages import Page, toc_entries

SETS_FOLDER = "book/exercises"
BUNDLE = "exercises.zip"
_INSTRUCTIONS = """\
You need Python 3.11 to 3.14. Open a terminal in this folder, and type the lines for your system.
The last one starts JupyterLab. Those before it install it and the course's library into a folder
called .venv, and are needed only once.

On Debian or Ubuntu, first add a part of Python that they leave out:

    sudo apt update && sudo apt install python3-venv

On Linux or macOS:

    python3 -m venv .venv
    .venv/bin/python -m pip install ./{wheel} jupyterlab
    .venv/bin/jupyter lab

On Windows:

    py -m venv .venv
    .venv\\Scripts\\python -m pip install {wheel} jupyterlab
    .venv\\Scripts\\jupyter lab

Then open a notebook, write an answer, and run the check(...) cell below it to see how you did.
"""


def chosen_sets(course: Course, pages: list[Page], left_out: Collection[Page]) -> list[str]:
    """Return the sets to publish: all but those named in `_config.yml` or without their chapter."""
    options = course.config().get("exercise_sets") or {}
    unwanted = (options.get("leave_out") or []) if isinstance(options, dict) else None
    if not isinstance(unwanted, list) or set(options) - {"leave_out"}:
        raise CourseError("In _config.yml, write exercise_sets: {leave_out: [NAME, ...]}.")
    names = course.set_names()
    if unknown := [str(name) for name in unwanted if name not in names]:
        raise CourseError(
            f"_config.yml leaves out {', '.join(unknown)}, but there is no such exercise set. "
            f"The sets are: {', '.join(names)}."
        )
    absent = {page.path.stem for page in left_out} - {page.path.stem for page in pages}
    return [name for name in names if name not in unwanted and name not in absent]


def downloads(notebooks: dict[str, str], wheel: tuple[str, bytes]) -> dict[str, bytes]:
    """Return the files for the site's `downloads/` folder."""
    files = {f"{name}.ipynb": text.encode() for name, text in notebooks.items()}
    file, content = wheel
    extras = {"README.txt": _INSTRUCTIONS.format(wheel=file).encode(), file: content}
    return {**files, BUNDLE: zipped({**extras, **files})}


def set_files(name: str, text: str) -> dict[str, str]:
    """Return a set's page as a notebook, and its layout, by their places among the sources."""
    notebook = nbformat.reads(text, as_version=4)
    plan = layout(name, notebook)
    return {
        f"{SETS_FOLDER}/{name}.ipynb": _page(name, notebook, plan["slots"]),
        f"{SETS_FOLDER}/{name}.json": json.dumps(plan),
    }


def _page(name: str, notebook: Any, slots: list[dict[str, Any]]) -> str:
    """Mark each slot for the page's script, and leave out what only Jupyter needs."""
    cells, unwanted = notebook.cells, set()
    for cell in cells:
        cell.metadata = {}
    for slot in slots:
        index, cell = slot["index"], cells[slot["index"]]
        if slot["role"] == "written":
            cell.source = f'<div class="tag_slot-{index}"></div>'
        elif slot["role"] == "setup":
            unwanted |= {index, index - 1}  # with the instructions for Jupyter, just above it
        elif slot["role"] == "check":
            unwanted.add(index)
        else:
            cell.metadata = {"tags": [f"slot-{index}"]}
    notebook.cells = [cell for index, cell in enumerate(cells) if index not in unwanted]

    button = f"```{{exercise-download}} {name}\n```"
    first = notebook.cells[0]
    if first.cell_type == "markdown" and re.match(r"\s*# ", prose(first.source)):
        heading, _, rest = first.source.lstrip().partition("\n")
        first.source = f"{heading}\n\n{rest}\n\n{button}"
    else:
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {name}\n\n{button}", id="title"))
    notebook.metadata = nbformat.from_dict(
        {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    )
    return nbformat.writes(notebook)


def add_to_toc(toc: dict[str, Any], names: Collection[str]) -> None:
    """List each set under its chapter. Sets with no chapter of their name go at the end."""
    chapters = {Path(entry["file"]).name: entry for entry in toc_entries(toc)}
    others = []
    for name in names:
        entry = {"file": f"{SETS_FOLDER}/{name}"}
        if name in chapters:
            chapters[name].setdefault("sections", []).append({**entry, "title": "Exercises"})
        else:
            others.append(entry)
    if others and "parts" in toc:
        toc["parts"].append({"caption": "More exercises", "chapters": others})
    elif others:
        toc.setdefault("chapters", []).extend(others)
