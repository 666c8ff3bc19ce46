"""The files whose use by a page is watched: the library's, and the exercise sets'."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from ..._files import digest
from ..._machine import PACKAGE
from ...course import Course
from ._watch import ANYTHING


class Watched:
    """A digest of each such file, and of each folder's listing, taken before any page runs."""

    def __init__(self, course: Course) -> None:
        folders = (PACKAGE, course.solutions, course.exercises)
        self._folders = {folder.name: folder.resolve() for folder in folders}
        self._digests: dict[str, str] = {}
        for name, folder in self._folders.items():
            self._add(name, folder)
        self._digests[ANYTHING] = digest(json.dumps(self._digests))

    def _add(self, name: str, path: Path) -> None:
        if path.is_dir():
            children = sorted(child.name for child in path.iterdir() if _counts(child.name))
            self._digests[name] = digest(json.dumps(children))
            for child in children:
                self._add(f"{name}/{child}", path / child)
        elif path.is_file():
            self._digests[name] = digest(path.read_bytes())

    def folders(self) -> tuple[str, ...]:
        return tuple(map(os.fspath, self._folders.values()))

    def state(self, paths: Iterable[str]) -> dict[str, str | None]:
        """Return the digest of each path that a kernel noted, named from its watched folder on."""
        names = set()
        for path in paths:
            if path == ANYTHING:
                names.add(path)
            for name, folder in self._folders.items():
                if Path(path).is_relative_to(folder):
                    names.add((name / Path(path).relative_to(folder)).as_posix())
        return {name: self._digests.get(name) for name in sorted(names)}

    def unchanged(self, state: dict[str, str | None]) -> bool:
        if not all(_counts(part) for name in state for part in name.split("/")):
            return False  # the page read a hidden file, of which there is no digest
        return all(self._digests.get(name) == then for name, then in state.items())


def _counts(name: str) -> bool:
    """Leave out what Python, Jupyter and editors make by themselves."""
    return name != "__pycache__" and not name.startswith(".")
