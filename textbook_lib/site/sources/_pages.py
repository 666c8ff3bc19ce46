"""The pages under `book/`, and which of them a build includes."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import yaml
from myst_nb.core.read import (  # type: ignore[import-untyped]
    MystMetadataParsingError,
    is_myst_markdown_notebook,
    read_myst_markdown_notebook,
)

from ...course import Course, CourseError
from ._myst import prose

SUFFIXES = (".md", ".ipynb")
PAGE_LINK = re.compile(r"\[([^\]]*)\]\(([^)\s]+)\.(?:md|ipynb)(#[^)]*)?\)")  # words, page, anchor


@dataclass(frozen=True)
class Page:
    """A source file. Its `name` is the one that Sphinx uses, such as book/07_smoothing."""

    name: str
    path: Path

    def __str__(self) -> str:
        return self.name + self.path.suffix

    def text(self) -> str:
        try:
            return self.path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise CourseError(f"{self} is not UTF-8 text. Save it as UTF-8.") from None

    def runs(self) -> bool:
        """Say whether the build runs this page. An .ipynb page shows its stored outputs."""
        return self.path.suffix == ".md" and is_myst_markdown_notebook(self.text())

    def notebook(self) -> Any:
        try:
            if self.path.suffix == ".ipynb":
                return nbformat.reads(self.text(), as_version=4)
            return read_myst_markdown_notebook(self.text(), add_source_map=True, path=self.path)
        except (MystMetadataParsingError, ValueError, nbformat.ValidationError) as error:
            raise CourseError(f"{self} cannot be read as a notebook: {error}") from None

    def markdown(self) -> str:
        if self.path.suffix == ".md":
            return self.text()
        cells = self.notebook().cells
        return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")

    def title(self) -> str:
        heading = re.search(r"^# +(.+)", prose(self.markdown()), re.MULTILINE)
        return heading[1].strip() if heading else self.path.stem


def book_files(course: Course) -> list[Path]:
    """Return the files under `book/`, without hidden ones and Python's caches."""
    return sorted(
        path
        for path in (course.root / "book").rglob("*")
        if path.is_file()
        and not any(part.startswith((".", "__")) for part in path.relative_to(course.root).parts)
    )


def all_pages(course: Course) -> dict[str, Page]:
    pages: dict[str, Page] = {}
    for path in book_files(course):
        if path.suffix in SUFFIXES:
            name = path.relative_to(course.root).with_suffix("").as_posix()
            if name in pages:
                raise CourseError(f"{name} is both a .md and an .ipynb file. Please keep one.")
            pages[name] = Page(name, path)
    return pages


def read_toc(course: Course, pages: dict[str, Page]) -> dict[str, Any]:
    """Return the contents of `_toc.yml`, having checked that each page that it lists exists."""
    from sphinx_external_toc.parsing import MalformedError, parse_toc_data

    path = course.root / "_toc.yml"
    if not path.is_file() and course.set_names() and not pages:  # a folder of private sets
        return {"format": "jb-book", "root": "book/progress"}
    if not path.is_file():
        raise CourseError(f"{course.root} has no _toc.yml, so it has no book to build.")
    try:
        toc = yaml.safe_load(path.read_bytes())
        parse_toc_data(toc)
    except (yaml.YAMLError, MalformedError, ValueError) as error:
        raise CourseError(f"{path} is not a valid table of contents:\n{error}") from None
    toc["root"] = _without_suffix(toc["root"])
    for entry in toc_entries(toc):
        entry["file"] = _without_suffix(entry["file"])
    if missing := [name for name in toc_names(toc) if name not in pages]:
        raise CourseError(
            f"_toc.yml lists {', '.join(missing)}, but book/ has no such .md or .ipynb file. "
            "Add the page, or take it out of _toc.yml."
        )
    return toc


def toc_of(course: Course, pages: dict[str, Page], files: Sequence[Path]) -> dict[str, Any]:
    """Return a table of contents that lists only these files, under a root of its own."""
    by_path = {page.path.resolve(): page.name for page in pages.values()}
    names = []
    for file in files:
        name = by_path.get(file.resolve()) or by_path.get((course.root / file).resolve())
        if name is None:
            raise CourseError(f"{file} is not a .md or .ipynb page under {course.root / 'book'}.")
        names.append(name)
    parts = [
        {"chapters": [{"file": name}], "numbered": 2 if Path(name).name[0].isdigit() else False}
        for name in dict.fromkeys(names)
    ]
    return {"format": "jb-book", "root": "preview", "parts": parts}


def toc_entries(toc: Any) -> Iterator[dict[str, Any]]:
    """Yield every `file:` entry, at any depth, in order."""
    if isinstance(toc, dict):
        if "file" in toc:
            yield toc
        toc = list(toc.values())
    if isinstance(toc, list):
        for item in toc:
            yield from toc_entries(item)


def toc_names(toc: dict[str, Any]) -> list[str]:
    return [toc["root"], *(entry["file"] for entry in toc_entries(toc))]


def _without_suffix(name: str) -> str:
    return re.sub(r"\.(md|ipynb)$", "", name)


def linked_page(target: str, page_name: str) -> str:
    """Return the name of the page that a link in the named page leads to."""
    path = posixpath.join("/", posixpath.dirname(page_name), target)
    return posixpath.normpath(path).lstrip("/")
