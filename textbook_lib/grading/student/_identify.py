"""Which set a notebook answers, judged by what is in it and never by its name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ...course import Course, CourseError
from ..authoring import ExerciseSet, carried_suite
from ..cases import PUBLIC_SEED, Suite, SuiteError
from ..notebook import Cell, read_notebook_file


def _courses(path: Path, folder: Path | None) -> Iterator[Course]:
    if folder:
        yield Course.find(folder)
        return
    for start in (path.parent, Path.cwd()):
        with suppress(CourseError):
            yield Course.find(start)


def _functions(cells: Sequence[Cell]) -> set[str]:
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    return set(re.findall(r"^def +(\w+)", code, re.MULTILINE))


def find_source(cells: Sequence[Cell], path: Path, folder: Path | None) -> ExerciseSet | None:
    """Return the set, in a course near the notebook, that shares most functions with it."""
    defined = _functions(cells)
    for course in _courses(path, folder):
        shared = {
            name: len(defined & _functions(read_notebook_file(course.solutions / f"{name}.ipynb")))
            for name in course.set_names()
            if (course.solutions / f"{name}.py").is_file()
        }
        if any(shared.values()):
            return ExerciseSet.load(course, max(shared, key=shared.__getitem__))
    return None


def public_suite(cells: Sequence[Cell], path: Path, folder: Path | None = None) -> Suite | None:
    """Return the cases that the notebook carries or, if it has none, those of its source."""
    problem = None
    try:
        if suite := carried_suite(cells):
            return suite
    except SuiteError as error:
        problem = CourseError(f"{path}: {error}")
    if source := find_source(cells, path, folder):
        return source.suite(PUBLIC_SEED)
    if problem:
        raise problem
    return None
