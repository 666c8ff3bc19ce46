"""An exercise set as its author keeps it: a solution notebook and a rubric."""

import inspect
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..._files import digest
from ...course import Course, CourseError
from ..cases import (
    PUBLIC_SEED,
    Group,
    Hints,
    Mistake,
    Question,
    Reading,
    Suite,
    Written,
    attempt,
    cell_digest,
)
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
from ._framing import framed
from ._hints import hints_of
from ._rubric import QuestionRubric, Rubric, VariableRubric
from ._sealing import sealed
from ._test_source import source_of_test
from ._variables import blank_line, refuse_other_value, with_values


@contextmanager
def _errors_in(path: Path) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise CourseError(f"{path.name}: {error}") from None


def exam_marker(course: Course, name: str) -> Path:
    """Return the file that keeps a set an exam, so that no later command gives its key away."""
    return course.solutions / f"{name}.exam"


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
    exam: bool

    @classmethod
    def load(cls, course: Course, name: str, exam: bool | None = None) -> "ExerciseSet":
        """Read a set, such as "07_smoothing". Whatever is wrong with it is a `CourseError`."""
        if name not in course.set_names():
            known = ", ".join(course.set_names()) or "none"
            raise CourseError(f"There is no set {name!r} in {course.solutions}. It has: {known}.")
        path = course.solutions / f"{name}.ipynb"
        folders = course.solutions, course.exercises
        solution = [with_files_attached(cell, folders) for cell in read_notebook_file(path)]
        rubric = _read_rubric(path.with_suffix(".py"))
        with _errors_in(path):
            lines = {
                q.name: blank_line(q) for q in rubric.automatic if isinstance(q, VariableRubric)
            }
            blanked = blank(solution, [each.name for each in rubric.automatic], lines)
            _check_agreement(rubric, blanked)
        exam = exam_marker(course, name).exists() if exam is None else exam
        blanked.cells = framed(blanked.cells, rubric, exam=exam)
        return cls(course, name, solution, rubric, blanked, exam)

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
        """Draw the cases for a seed, and run the reference and the known mistakes on them.

        An exam's public suite is sealed: it has no results.
        """
        with _errors_in(self.path):
            reference, starter = self.reference, self._starter
            functions = [each.name for each in self.rubric.questions]
            tested = [each.name for each in self.rubric.questions if each.tester]
            examples = worked_examples(self.solution, reference, functions, tested)
        code_of = cache(self._code_of)
        with _errors_in(self.path.with_suffix(".py")):
            questions = [
                with_values(self._outline(q), q, reference)
                if isinstance(q, VariableRubric)
                else draw_question(
                    self._outline(q), q, reference, starter, examples[q.name], code_of, seed
                )
                for q in self.rubric.automatic
            ]
        with _errors_in(self.path):
            afresh = self._solved()
            for question in questions:
                if question.has_results:
                    refuse_chance(question, afresh)
                elif question.kind != "function":
                    refuse_other_value(question, afresh)
        written = [
            Written(name, each.points, self.blanked.prompts[name], each.good_answer)
            for name, each in self.rubric.written_questions.items()
        ]
        released = [cell_digest(cell.source) for cell in self.blanked.cells]
        given = self.blanked.provided, self.blanked.worked
        suite = Suite(self.name, self.title, questions, written, *given, released, self.exam)
        return sealed(suite, reference) if self.exam and seed == PUBLIC_SEED else suite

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
        names.update(re.findall(r"\b(\w+)(?=[,().])", " ".join(examples)))  # what they may name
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

    def _outline(self, rubric: QuestionRubric | VariableRubric) -> Question:
        """Return all of a question that no seed changes."""
        outline = Question(
            name=rubric.name,
            parameters=[],
            starter=self.blanked.starters[rubric.name],
            reading=self._reading(rubric.reread),
            comparison=rubric.comparison,
            off_limits=[],
            groups=[],
            cases=[],
            mistakes=[
                Mistake(each.title, each.hint, self._reading(each.reread), [])
                for each in rubric.mistakes
            ],
        )
        if isinstance(rubric, VariableRubric):
            return replace(
                outline,
                groups=[Group(f"the {rubric.kind}", rubric.points)],
                hints=Hints(rubric.idea, rubric.plan),
                kind=rubric.kind,
                options=rubric.options,
            )
        test = source_of_test(rubric.tester, self.path.with_suffix(".py")) if rubric.tester else ""
        return replace(
            outline,
            parameters=list(inspect.signature(self._starter[rubric.name]).parameters),
            off_limits=rubric.off_limits,
            groups=[Group(group.title, group.points) for group in rubric.groups],
            hints=hints_of(rubric, self.reference, self._code_of, test),
            test=test,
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
    if not rubric.automatic and not rubric.written_questions:
        raise CourseError("its rubric has no question. Add one with rubric.question(name).")
    for each in rubric.automatic:
        if isinstance(each, VariableRubric) and each.name not in blanked.starters:
            raise CourseError(
                f"the rubric asks for {each.name}, which no cell sets. Write `{each.name} = ` and "
                "its value between BEGIN SOLUTION and END SOLUTION, or correct the name."
            )
    for question in rubric.questions:
        if question.tester and question.acceptable:
            raise CourseError(f"{question.name} has both a test and an accept function. Keep one.")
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
