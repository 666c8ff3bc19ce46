"""An exercise set as its author keeps it: a solution notebook and a rubric."""

import inspect
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..._files import digest
from ...course import Course, CourseError
from ..cases import Group, Mistake, Question, Reading, Suite, Written, attempt, cell_digest
from ..notebook import (
    HEADING,
    Cell,
    needed,
    outputs_above,
    provided_statements,
    read_notebook_file,
    text_as_markdown,
)
from ._attaching import with_files_attached
from ._blanking import Blanked, blank
from ._drawing import draw_question, refuse_chance
from ._examples import worked_examples
from ._hints import hints_of
from ._rubric import QuestionRubric, Rubric


@contextmanager
def _errors_in(path: Path) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise CourseError(f"{path.name}: {error}") from None


@dataclass(frozen=True)
class Asked:
    """A written question for a marker to read, in Markdown that has its pictures inside it."""

    prompt: str
    model_answer: str
    above: str  # the solution's outputs that it may refer to


@dataclass(frozen=True)
class ExerciseSet:
    course: Course
    name: str
    solution: list[Cell]
    rubric: Rubric
    blanked: Blanked

    @classmethod
    def load(cls, course: Course, name: str) -> "ExerciseSet":
        """Read a set, such as "07_smoothing". Whatever is wrong with it is a `CourseError`."""
        if name not in course.set_names():
            known = ", ".join(course.set_names()) or "none"
            raise CourseError(f"There is no set {name!r} in {course.solutions}. It has: {known}.")
        path = course.solutions / f"{name}.ipynb"
        folders = course.solutions, course.exercises
        solution = [with_files_attached(cell, folders) for cell in read_notebook_file(path)]
        rubric = _read_rubric(path.with_suffix(".py"))
        with _errors_in(path):
            offered = (name for name, each in rubric.written_questions.items() if each.good_answer)
            blanked = blank(solution, [each.name for each in rubric.questions], next(offered, ""))
            _check_agreement(rubric, blanked)
        return cls(course, name, solution, rubric, blanked)

    @property
    def path(self) -> Path:
        return self.course.solutions / f"{self.name}.ipynb"

    @property
    def _prose(self) -> str:
        return "\n".join(cell.source for cell in self.solution if cell.kind == "markdown")

    @property
    def title(self) -> str:
        heading = re.search(r"^# +(.+)", self._prose, re.MULTILINE)
        return heading[1].strip() if heading else self.name

    @property
    def fingerprint(self) -> str:
        """Changes whenever the rubric or the text of the solution does."""
        return digest(self.path.with_suffix(".py").read_bytes() + repr(self.solution).encode())

    def suite(self, seed: int) -> Suite:
        """Draw the cases for a seed, and run the reference and the known mistakes on them."""
        with _errors_in(self.path):
            reference, starter = self.reference, self._starter
            examples = worked_examples(self.solution, reference, self.blanked.starters)
        code_of = cache(self._code_of)
        with _errors_in(self.path.with_suffix(".py")):
            questions = [
                draw_question(
                    self._outline(q), q, reference, starter, examples[q.name], code_of, seed
                )
                for q in self.rubric.questions
            ]
        with _errors_in(self.path):
            afresh = self._solved()
            for question in questions:
                refuse_chance(question, afresh)
        written = [
            Written(name, each.points, self.blanked.prompts[name], each.good_answer)
            for name, each in self.rubric.written_questions.items()
        ]
        released = [cell_digest(cell.source) for cell in self.blanked.cells]
        given = self.blanked.provided, self.blanked.worked
        return Suite(self.name, self.title, questions, written, *given, released)

    def asked(self, suite: Suite) -> dict[str, Asked]:
        above, found = outputs_above(self.solution, suite), {}
        for before, cell in pairwise([Cell("markdown", ""), *self.solution]):
            if cell.kind != "code" and (heading := HEADING.search(cell.source)):
                name = heading[1]
                found[name] = Asked(
                    text_as_markdown(before, self.blanked.prompts[name]),
                    text_as_markdown(cell, self.blanked.model_answers[name]),
                    above.get(name, ""),
                )
        return found

    @cached_property
    def reference(self) -> dict[str, Any]:
        """The globals of the solution, without its demonstrations."""
        return self._solved()

    def _solved(self) -> dict[str, Any]:
        return self._namespace(self.solution[i].source for i in self.blanked.answer_cells)

    @cached_property
    def _starter(self) -> dict[str, Any]:
        return self._namespace(self.blanked.starters.values())

    def _namespace(self, answers: Iterable[str]) -> dict[str, Any]:
        own, provided = provided_statements(answers), provided_statements(self.blanked.provided)
        names = {name for statement in own for name in statement.uses}
        examples = re.findall(r"^(?:>>>|\.\.\.) (.*)", self._prose, re.MULTILINE)
        names.update(re.findall(r"\b(np|\w+(?=[,()]))", " ".join(examples)))  # what they may name
        namespace: dict[str, Any] = {"__name__": "__main__"}
        for statement in needed(provided, names) + own:
            outcome = attempt(lambda: exec(statement.source, namespace), namespace, 60)  # noqa: B023
            if problem := statement.problem or (
                outcome.error and f"{outcome.error}: {outcome.message}"
            ):
                line = statement.source.partition("\n")[0]
                raise CourseError(f"the code that starts '{line}' fails. {problem}")
        return namespace

    def _code_of(self, name: str) -> str:
        parts = needed(provided_statements(self.blanked.provided), [name])
        if not parts:
            raise CourseError(f"a case passes Provided({name!r}). Define it in a cell of its own.")
        return "\n".join(part.source for part in parts)

    def _outline(self, rubric: QuestionRubric) -> Question:
        """Return all of a question that no seed changes."""
        return Question(
            name=rubric.name,
            parameters=list(inspect.signature(self._starter[rubric.name]).parameters),
            starter=self.blanked.starters[rubric.name],
            reading=self._reading(rubric.reread),
            comparison=rubric.comparison,
            off_limits=rubric.off_limits,
            groups=[Group(group.title, group.points) for group in rubric.groups],
            cases=[],
            mistakes=[
                Mistake(each.title, each.hint, self._reading(each.reread), [])
                for each in rubric.mistakes
            ],
            hints=hints_of(rubric, self.reference, self._code_of),
        )

    @cached_property
    def _site_url(self) -> str:
        return self.course.site_url()

    def _reading(self, reread: str) -> Reading:
        """Turn "07_smoothing#add-alpha" into the section's title and address."""
        place = re.fullmatch(r"([\w/]+)#([\w-]+)", reread)
        if not place:
            return Reading(reread)
        page, label = place.groups()
        path = self.course.root / "book" / f"{page}.md"
        text = path.read_text(encoding="utf-8") if path.is_file() else ""
        titles = readings(page, text)
        if label not in titles:
            raise CourseError(
                f"reread is {reread!r}, but no heading in {path} has the label ({label})=. "
                "Correct it, or name the place in plain words."
            )
        return Reading(
            titles[label], self._site_url and f"{self._site_url}book/{page}.html#{label}"
        )


def readings(page: str, text: str) -> dict[str, str]:
    """Return what a hint calls each labelled section of a page, such as 07_smoothing, by label."""
    number = re.match(r"\d+", page)
    where = f"chapter {int(number[0])}" if number else f"the page on {page.rpartition('/')[2]}"
    headings = re.findall(r"^\(([\w-]+)\)=\s*\n#+ +(.+)", text, re.MULTILINE)
    return {label: f"{where}, “{re.sub(r'[$*`]', '', words).strip()}”" for label, words in headings}


def _read_rubric(path: Path) -> Rubric:
    if not path.is_file():
        raise CourseError(f"{path.stem}.ipynb has no rubric. Write one in {path}.")
    namespace: dict[str, Any] = {"__name__": "rubric", "__file__": str(path)}
    try:
        exec(compile(path.read_bytes(), path, "exec"), namespace)
    except Exception as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise CourseError(f"{place}: {type(error).__name__}: {error}") from None
    if not isinstance(namespace.get("rubric"), Rubric):
        raise CourseError(f"{path} defines no rubric. Start it with: rubric = Rubric(version=1)")
    return namespace["rubric"]


def _check_agreement(rubric: Rubric, blanked: Blanked) -> None:
    if not rubric.questions:
        raise CourseError("its rubric has no question. Add one with rubric.question(name).")
    for question in rubric.questions:
        if question.name not in blanked.starters:
            raise CourseError(
                f"the rubric asks for {question.name}, which no cell defines. Write its def line "
                "above BEGIN SOLUTION, or correct the name."
            )
        if not question.groups:
            raise CourseError(f"{question.name} has no cases. Add a group to the rubric.")
    for name in sorted(rubric.written_questions.keys() ^ blanked.prompts.keys()):
        raise CourseError(
            f"the written question {name} needs both a Markdown cell that starts with "
            f"**Your answer ({name}):** and rubric.written({name!r}, points=...)."
        )
