"""Each exercise notebook, made from `solutions/`, since someone may have typed in `exercises/`."""

import re
from collections.abc import Callable
from pathlib import Path

from ..._files import files_under
from ...course import Course
from ...grading.authoring import student_notebook
from ..sources import all_pages
from . import _fingerprint
from ._cache import recall, remember


def student_notebooks(
    course: Course, names: list[str], library: str, cache: Path, report: Callable[[str], None]
) -> dict[str, str]:
    """Return the text of each set's notebook as a student receives it."""
    # A hint names a section of the book, so a notebook depends on the book's headings.
    texts = (page.markdown() for page in all_pages(course).values())
    headings = [line for text in texts for line in re.findall(r"(?m)^(?:#+ .*|\(.*\)=)", text)]
    notebooks = {}
    for done, name in enumerate(names, 1):
        others = set(course.set_names()) - {name}  # any file that is not theirs may be its data
        files = [path for path in files_under(course.solutions) if path.stem not in others]
        key = _fingerprint.of_parts(
            library, course.site_url(), _fingerprint.of_files(files, course.root), *headings
        )
        notebooks[name] = recall(cache / f"{name}.json", key)
        if notebooks[name] is None:
            notebooks[name] = student_notebook(course, name)
            remember(cache / f"{name}.json", key, notebooks[name])
            report(f"  [{done}/{len(names)}] exercise set {name} prepared")
    return notebooks
