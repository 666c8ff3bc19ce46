"""Which set a notebook answers, judged first by what is in it and last by its name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..._machine import PACKAGE
from ...course import Course, CourseError
from ..authoring import ExerciseSet, carried_suite
from ..cases import PUBLIC_SEED, Suite, SuiteError, cell_digest
from ..judge import Launcher, NoSandbox, Sandbox, run_job, safest
from ..notebook import HEADING, Cell, read_notebook_file

_SECONDS_TO_DRAW = 300


@dataclass(frozen=True)
class Source:
    """A set's place in a course. One that the user did not name may have come with the notebook."""

    course: Course
    name: str
    named: bool

    @property
    def path(self) -> Path:
        return self.course.solutions / f"{self.name}.ipynb"

    def public_suite(self) -> Suite:
        root = self.course.root
        if self.named or root == PACKAGE.parent:  # the course whose code is running already
            return Suite.unpack(_packed(str(root), self.name))
        parts = [root / part for part in ("solutions", "book", "_config.yml")]
        try:
            launcher = Sandbox(show=parts)  # a rubric is code, and needs more than WebAssembly has
            packed = run_job(launcher, _packed, str(root), self.name, seconds=_SECONDS_TO_DRAW)
            return Suite.unpack(str(packed))
        except (CourseError, SuiteError) as error:
            why = error.why if isinstance(error, NoSandbox) else error
            raise CourseError(
                f"The set {self.name} in {root} could not be read in the sandbox: {why}\n"
                "If the course is your own, name it with --course."
            ) from None


def _packed(root: str, name: str) -> str:
    return ExerciseSet.load(Course(Path(root)), name).suite(PUBLIC_SEED).pack()


def _courses(path: Path, folder: Path | None) -> Iterator[Course]:
    if folder:
        yield Course.find(folder)
        return
    for start in (path.parent, Path.cwd()):
        with suppress(CourseError):
            yield Course.find(start)


def _names(cells: Sequence[Cell], *, solution: bool = False) -> set[str]:
    """Return the names that may be those of answers."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    marked = "\n".join(re.findall(r"(?s)BEGIN SOLUTION.*?END SOLUTION", code)) if solution else code
    return {
        *re.findall(r"^def +(\w+)", code, re.MULTILINE),
        *re.findall(r"^(\w+) *=", marked, re.MULTILINE),
        *(name for cell in cells for name in HEADING.findall(cell.source)),
    }


def find_source(cells: Sequence[Cell], path: Path, folder: Path | None) -> Source | None:
    """Return the set, in a course near the notebook, that it has most in common with."""
    defined, digests, carried = _names(cells), {cell_digest(c.source) for c in cells}, None
    with suppress(SuiteError):
        carried = carried_suite(cells)

    def likeness(source: Source) -> tuple[int, ...]:
        solution = read_notebook_file(source.path)
        if not (shared := len(defined & _names(solution, solution=True))):
            return ()
        same_cells = sum(cell_digest(cell.source) in digests for cell in solution)
        released_as = carried is not None and carried.name == source.name
        return released_as, same_cells, shared, source.name in path.name

    for course in _courses(path, folder):
        sources = [Source(course, name, named=bool(folder)) for name in course.set_names()]
        scores = {s: likeness(s) for s in sources if s.path.with_suffix(".py").is_file()}
        if top := max(scores.values(), default=()):
            best = [source for source, score in scores.items() if score == top]
            if len(best) > 1:
                raise CourseError(
                    f"{path} could answer {best[0].name} or {best[1].name}. Rename it after its "
                    f"set, as in {best[0].name}.ipynb."
                )
            return best[0]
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
        return source.public_suite()
    if problem:
        raise problem
    return None


def launcher_for(path: Path, folder: Path | None = None) -> tuple[Launcher, str]:
    """Return the safest way to run a notebook here, and a warning if that is no sandbox."""
    return safest(hide=[path, *(course.root for course in _courses(path, folder))])
