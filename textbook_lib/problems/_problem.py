"""Problems, the files that define them, and their streams of fresh questions."""

import runpy
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from ..course import Course, CourseError
from ._draw import Draw
from ._question import Question, Redraw

ON_SITE = 30  # draws of each problem
_ATTEMPTS = 20_000  # at one more question


@dataclass(frozen=True)
class Problem:
    """A way to draw questions. `reread` labels the section of the book that teaches it."""

    title: str
    reread: str
    make: Callable[[Draw], Question]
    path: Path = Path()

    @property
    def id(self) -> str:
        return f"{self.path.stem}:{self.make.__name__}"

    def questions(self, seed: str) -> Iterator[Question]:
        """Yield fair questions, no two alike, until no more can be found."""
        draw, seen, failures = Draw(f"{seed} {self.id}"), set(), 0
        while failures < _ATTEMPTS:
            failures += 1
            with _blaming(self.path), suppress(Redraw):
                question = self.make(draw)
                if not isinstance(question, Question):
                    raise TypeError(f"{self.make.__name__} must return a Question")
                draw.require(question.asked not in seen)
                draw.require(all(part.is_fair() for part in question.parts))
                seen.add(question.asked)
                failures = 0
            if not failures:
                yield question
        if not seen:
            raise CourseError(
                f"No draw of {self.id} is fair. In each, a require() fails, an answer's "
                "denominator is over 1000, or a wrong answer is too near to another answer."
            )

    def for_site(self) -> list[Question]:
        return list(islice(self.questions("site"), ON_SITE))

    def versions(self, seed: str, count: int) -> list[Question]:
        """Return questions that the site does not show. More versions extend the same list."""
        public = {question.asked for question in self.for_site()}
        fresh = (each for each in self.questions(seed) if each.asked not in public)
        found = list(islice(fresh, count))
        if len(found) < count:
            raise CourseError(
                f"{self.id} has only {len(found)} versions beyond the {len(public)} that are kept "
                f"for the site. Ask for fewer, or widen its ranges in {self.path}."
            )
        return found


def problem(title: str, *, reread: str = "") -> Callable[[Callable[[Draw], Question]], Problem]:
    """Make a problem of a function that takes a `Draw` and returns a `Question`."""
    if not isinstance(title, str):
        raise TypeError('a problem needs a title, as in @problem("Add-one smoothing")')
    return lambda make: Problem(title, reread, make)


def chapter_names(course: Course) -> list[str]:
    """Return the names of the files of problems, such as 07_smoothing."""
    paths = (course.solutions / "problems").glob("*.py")
    return sorted(path.stem for path in paths if not path.name.startswith((".", "_")))


def load(course: Course, names: Sequence[str]) -> list[Problem]:
    """Return the problems named by CHAPTER or CHAPTER:PROBLEM, each once, in that order."""
    folder, known = course.solutions / "problems", chapter_names(course)
    chosen: dict[str, Problem] = {}
    for name in names:
        chapter, _, only = name.partition(":")
        if chapter not in known:
            has = ", ".join(known) or "no .py file"
            raise CourseError(f"There is no chapter {chapter!r} in {folder}. It has: {has}.")
        path = folder / f"{chapter}.py"
        with _blaming(path):
            values = runpy.run_path(str(path)).values()
        found = [replace(each, path=path) for each in values if isinstance(each, Problem)]
        if not found:
            raise CourseError(f'{path} defines no problem. Put @problem("Title") above each.')
        wanted = {each.id: each for each in found if not only or each.id == name}
        if not wanted:
            has = ", ".join(each.id for each in found)
            raise CourseError(f"There is no problem {name!r}. That chapter has: {has}.")
        chosen |= wanted
    return list(chosen.values())


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Turn an error in an author's code into a message that names its line."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise CourseError(f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from None
