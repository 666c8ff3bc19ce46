"""A made-up class, as Canvas would deliver it, for trying the grader and for timing it."""

import ast
import copy
import json
import random
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..._files import replacing, write
from ...course import CourseError
from ..authoring import ExerciseSet, VariableRubric, student_notebook, without_markers
from ..cases import plain, show
from ..lms import csv_line
from ..notebook import HEADING, PLACEHOLDER, needed, statements

# A rubric may give a mistake's result as a pattern. A student's code must give one value.
_PATTERNS = {"OneOf": "first_of", "Partition": "cut_into"}
_STAND_INS = """
def first_of(options):
    return next(iter(options))

def cut_into(items, sizes):
    items = iter(items)
    return [[item for _, item in zip(range(size), items)] for size in sizes]
"""
# A student writes these out, where a rubric imports them.
_WRITTEN_OUT = {
    "row_totals": "def {}(counts): return counts.sum(axis=1, keepdims=True)",
    "shares": "def {}(values, axis=-1): return values / values.sum(axis=axis, keepdims=True)",
}
_UNSURE = ["I am not sure. I would reread the chapter.", "It depends on the data, I think."]
_LATE, _PDF, _ENDLESS, _BLANK, _TWICE, _BROKEN = 2, 3, 4, 5, 6, 7  # students' numbers


@dataclass(frozen=True)
class SampleStudent:
    number: int
    code: dict[str, str]  # by question, for those attempted
    written: dict[str, str]


def sample_students(exercises: ExerciseSet, count: int) -> Iterator[SampleStudent]:
    """Yield students whose answers are right, blank or the rubric's known mistakes."""
    rng = random.Random(exercises.name)
    right, wrong = _right_answers(exercises), _known_mistakes(exercises)
    for number in range(1, count + 1):
        skill = 1.0 if number == 1 else rng.uniform(0.3, 0.95)
        code = {}
        for name, mistakes in wrong.items():
            if rng.random() < skill:
                code[name] = right[name]
            elif mistakes and rng.random() < 0.85:  # as in life, a few mistakes are most of them
                weights = [0.5**rank for rank in range(len(mistakes))]
                code[name] = rng.choices(mistakes, weights)[0]
        written = {}
        for name, model in exercises.blanked.model_answers.items():
            sentences = re.split(r"(?<=\.) ", re.sub(r" \([^()]* points?\)", "", model))
            if rng.random() < skill + 0.1:
                written[name] = " ".join(sentences[: rng.randint(1, len(sentences))])
            elif rng.random() < 0.6:
                written[name] = rng.choice(_UNSURE)
        yield SampleStudent(number, code, written)


def sample_notebook(blank: str, student: SampleStudent) -> str:
    """Put a student's answers into the text of the released notebook."""
    notebook = json.loads(blank)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            for statement in statements(source):
                for name in statement.defines & student.code.keys():
                    signed = f"# Sample student {student.number}\n{student.code[name]}"
                    source = source.replace(statement.source, signed)
        elif (heading := HEADING.search(source)) and heading[1] in student.written:
            source = source.replace(PLACEHOLDER, student.written[heading[1]])
        cell["source"] = source.splitlines(keepends=True)
    return json.dumps(notebook, indent=1)


def write_sample_class(
    exercises: ExerciseSet, out: Path, count: int, *, mishaps: bool = True
) -> tuple[Path, Path]:
    """Write a download and its gradebook, and return their paths.

    With `mishaps` it also has a late student, a PDF, an endless loop, a blank notebook, a second
    upload and a broken file, as far as `count` allows.
    """
    download, gradebook = out / "submissions.zip", out / "canvas.csv"
    for path in (download, gradebook):
        if path.exists():
            raise CourseError(f"{path} exists already. Remove it, or choose another --out.")
    blank = student_notebook(exercises.course, exercises.name)
    width = len(str(count + 1))
    with (
        replacing(download) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for student in sample_students(exercises, count):
            mishap, user = student.number if mishaps else 0, 1000 + student.number
            name = f"sample{student.number:0{width}}{'_LATE' if mishap == _LATE else ''}"
            for i, (ending, text) in enumerate(_uploads(exercises, blank, student, mishap)):
                archive.writestr(f"{name}_{user}_{10 * user + i}_{exercises.name}{ending}", text)

    rubric = exercises.rubric
    points = sum(group.points for question in rubric.questions for group in question.groups)
    points += sum(each.points for each in rubric.automatic if isinstance(each, VariableRubric))
    points += sum(each.points for each in rubric.written_questions.values())
    rows = [
        ["Student", "ID", "Section", f"{exercises.name} (501)"],
        ["    Points Possible", "", "", f"{points:.2f}"],
        # The last of these handed nothing in.
        *([f"Sample, {n:0{width}}", str(1000 + n), "Made up", ""] for n in range(1, count + 2)),
    ]
    write(gradebook, "".join(f"{csv_line(row)}\n" for row in rows))
    return download, gradebook


def _uploads(
    exercises: ExerciseSet, blank: str, student: SampleStudent, mishap: int
) -> list[tuple[str, str]]:
    if mishap == _PDF:
        return [(".pdf", "%PDF-1.4\n% This stands in for a notebook that was printed.\n%%EOF\n")]
    if mishap == _BLANK:
        return [(".ipynb", blank)]
    if mishap == _ENDLESS and exercises.rubric.questions:
        name = exercises.rubric.questions[0].name
        student.code[name] = f"def {name}(*arguments):\n    while True:\n        pass"
    text = sample_notebook(blank, student)
    if mishap == _TWICE:
        return [(".ipynb", blank), ("-1.ipynb", text)]
    return [(".ipynb", text[: len(text) // 2] if mishap == _BROKEN else text)]


def _right_answers(exercises: ExerciseSet) -> dict[str, str]:
    """Return each question's solution, with the helpers of its cell and without the markers."""
    answers = {}
    for i in exercises.blanked.answer_cells:
        parts = statements(without_markers(exercises.solution[i].source))
        for name in exercises.blanked.starters:
            if any(name in part.defines for part in parts):
                helpers = [
                    p for p in parts if not p.defines & (exercises.blanked.starters.keys() - {name})
                ]
                answers[name] = "\n\n\n".join(part.source for part in helpers)
    for each in exercises.rubric.automatic:
        if isinstance(each, VariableRubric):
            answers[each.name] = f"{each.name} = {show(plain(exercises.reference[each.name]), 12)}"
    return answers


def _known_mistakes(exercises: ExerciseSet) -> dict[str, list[str]]:
    """Return each question's mistakes as a student's code, where they can stand on their own."""
    text = exercises.path.with_suffix(".py").read_text(encoding="utf-8")
    for pattern, stand_in in _PATTERNS.items():
        text = re.sub(rf"\b{pattern}\(", f"{stand_in}(", text)
    nodes = ast.parse(text).body
    decorated = {
        node.decorator_list[0].lineno: node
        for node in nodes
        if isinstance(node, ast.FunctionDef) and node.decorator_list
    }
    outside = [_helper(node) for node in nodes if node not in decorated.values()]
    helpers = statements(_STAND_INS + "\n".join(outside))

    found = {
        each.name: _wrong_values(each)
        for each in exercises.rubric.automatic
        if isinstance(each, VariableRubric)
    }
    for question in exercises.rubric.questions:
        found[question.name] = []
        off_limits = {address.rpartition(":")[2] for address in question.off_limits}
        for mistake in question.mistakes:
            if not (definition := _definition(mistake.variants[0], decorated, question.name)):
                continue
            (answer,) = statements(definition)
            parts = [*needed(helpers, answer.uses), answer]
            source = "\n\n\n".join(part.source for part in parts)
            clash = any(part.defines & exercises.blanked.starters.keys() for part in parts[:-1])
            used = {name for part in parts for name in part.uses}
            needs_the_rubric = "textbook_lib" in source or ".options" in source
            if not (clash or needs_the_rubric or used & off_limits):
                found[question.name].append(source)
    return found


def _wrong_values(rubric: VariableRubric) -> list[str]:
    values = [plain(mistake.variants[0]()) for mistake in rubric.mistakes]
    return [f"{rubric.name} = {show(value, 10)}" for value in values]


def _helper(node: ast.stmt) -> str:
    """Return a statement of the rubric, with the grader's arithmetic defined and not imported."""
    if not (isinstance(node, ast.ImportFrom) and node.module == "textbook_lib.grading"):
        return ast.unparse(node)
    return "\n".join(
        ast.unparse(ast.parse(_WRITTEN_OUT[each.name].format(each.asname or each.name)))
        if each.name in _WRITTEN_OUT
        else f"from {node.module} import {ast.unparse(each)}"
        for each in node.names
    )


def _definition(wrong: Callable[..., Any], decorated: dict[int, ast.FunctionDef], name: str) -> str:
    """Return a mistake's first variant as a function called `name`, or "" if it has no `def`.

    The first value of each of the mistake's keywords becomes that parameter's default.
    """
    function, keywords = (wrong.func, wrong.keywords) if isinstance(wrong, partial) else (wrong, {})
    code = getattr(function, "__code__", None)
    if not code or code.co_firstlineno not in decorated:
        return ""
    node = copy.deepcopy(decorated[code.co_firstlineno])
    listed = {each.arg: each.value for each in getattr(node.decorator_list[-1], "keywords", [])}
    if not keywords.keys() <= listed.keys() & {*code.co_varnames}:
        return ""
    signature = node.args
    required = [None] * (len(signature.posonlyargs + signature.args) - len(signature.defaults))
    parameters = signature.posonlyargs + signature.args + signature.kwonlyargs
    defaults = [*required, *signature.defaults, *signature.kw_defaults]
    defaults = [
        _first(listed[each.arg]) if each.arg in keywords else default
        for each, default in zip(parameters, defaults, strict=True)
    ]
    positional = len(parameters) - len(signature.kwonlyargs)
    signature.defaults = [each for each in defaults[:positional] if each]
    signature.kw_defaults = defaults[positional:]
    node.name, node.decorator_list = name, []
    return ast.unparse(node)


def _first(values: ast.expr) -> ast.expr:
    if isinstance(values, ast.List) and not isinstance(values.elts[0], ast.Starred):
        return values.elts[0]
    return ast.Call(ast.Name("first_of"), [values], [])
