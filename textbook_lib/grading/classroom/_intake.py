"""Choosing the notebook that counts for a student, or saying why none does."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from ..._files import digest
from ..cases import PACKED, Suite
from ..lms import Contents, TooLarge, Unreadable, Upload, look_inside, path_of
from ..notebook import (
    Cell,
    NotebookError,
    NotebookTooLarge,
    belongs_to,
    plan,
    read_notebook,
    written_answers,
)

NO_NOTEBOOK, UNREADABLE, TOO_LARGE, WRONG_SET = (
    "no notebook",
    "unreadable",
    "too large",
    "wrong set",
)
_MOST_NOTEBOOKS = 20  # read for one student


@dataclass(frozen=True)
class Work:
    """What a student is graded on.

    Attributes:
        digest: Changes when they send something else.
        problem: A status such as NO_NOTEBOOK, or "" if there is a notebook to grade.
        notes: Sentences about the problem or the choice, for the student and the instructor.
    """

    upload: Upload
    digest: str
    problem: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Candidate:
    upload: Upload
    digest: str
    cells: list[Cell]


def choose(attempts: Sequence[Sequence[Upload]], suite: Suite) -> tuple[Work, list[Cell]]:
    """Take the latest attempt that includes a notebook. A later PDF alone does not replace it."""
    with ExitStack() as stack:
        latest = look_inside(attempts[0], stack)
        position, contents = 0, latest
        for i, attempt in enumerate(attempts):
            found = look_inside(attempt, stack) if i else latest
            if found.notebooks or found.failures:
                position, contents = i, found
                break
        work, cells = _from_attempt(attempts[position], contents, suite)

    if len(attempts) > 1:
        when = f"{work.upload.time:%Y-%m-%d %H:%M}"
        which = "The latest that includes a notebook" if position else "The latest"
        work.notes.append(f"There were {len(attempts)} attempts. {which}, of {when}, counts.")
    return work, cells


def _from_attempt(
    attempt: Sequence[Upload], contents: Contents, suite: Suite
) -> tuple[Work, list[Cell]]:
    problems = [_problem(name, error) for name, error in contents.failures]
    chosen: _Candidate | None = None
    passed_over = []
    for upload in _worth_reading(contents.notebooks, suite):
        name = path_of(upload)
        try:
            data = upload.entry.read()
            cells = read_notebook(data)
        except (Unreadable, NotebookError) as error:
            problems.append(_problem(name, error))
            continue
        if not _is_of_the_set(cells, suite):
            title = f" Its title is “{heading}”." if (heading := _heading(cells)) else ""
            problems.append((WRONG_SET, f"{name} is not a notebook for {suite.name}.{title}"))
        elif chosen and not _is_better(cells, chosen.cells, suite):
            passed_over.append(name)
        else:
            passed_over += [path_of(chosen.upload)] if chosen else []
            chosen = _Candidate(upload, digest(data), cells)

    # A file that cannot be read may be the work, and another set's notebook is not.
    problems.sort(key=lambda problem: problem[0] == WRONG_SET)
    notes = [sentence for status, sentence in problems if not (chosen and status == WRONG_SET)][:5]
    if len(contents.notebooks) > _MOST_NOTEBOOKS:
        notes.append(f"Of {len(contents.notebooks)} notebooks, {_MOST_NOTEBOOKS} were read.")
    if chosen:
        name = path_of(chosen.upload)
        if passed_over:
            notes.append(
                f"There were {len(passed_over) + 1} notebooks for this set. {name} counts, as the "
                f"latest with the student's own answers, and not {_listed(passed_over)}."
            )
        if _is_the_solution(chosen.cells):
            notes.append(f"{name} looks like the course's own solution notebook.")
        return Work(chosen.upload, chosen.digest, notes=notes), chosen.cells

    if not problems:
        sent = (
            f", only {_listed(contents.other_files)}"
            if contents.other_files
            else ", and no other file"
        )
        notes.append(f"The submission has no notebook (.ipynb){sent}.")
    files = sorted((path_of(u), u.entry.size) for u in attempt if u.entry.kind != "folder")
    upload = max(attempt, key=lambda each: each.order)
    status = problems[0][0] if problems else NO_NOTEBOOK
    return Work(upload, digest(repr(files)), status, notes), []


def _worth_reading(notebooks: Sequence[Upload], suite: Suite) -> list[Upload]:
    """Keep the order. If there are too many, those named after the set are sure of a place."""
    positions = sorted(
        range(len(notebooks)), key=lambda i: suite.name not in notebooks[i].entry.name
    )
    return [notebooks[i] for i in sorted(positions[:_MOST_NOTEBOOKS])]


def _is_better(earlier: Sequence[Cell], later: Sequence[Cell], suite: Suite) -> bool:
    """Say whether an earlier notebook should count in place of a later one."""
    if _is_the_solution(earlier) != _is_the_solution(later):
        return _is_the_solution(later)
    return not _has_answers(later, suite) and _has_answers(earlier, suite)


def _is_the_solution(cells: Sequence[Cell]) -> bool:
    """Know the solution notebook, which comes along when a student zips the course's folder."""
    marked = any("BEGIN SOLUTION" in cell.source for cell in cells)
    return marked and not any(PACKED.search(cell.source) for cell in cells)


def _problem(name: str, error: Exception) -> tuple[str, str]:
    sentence = f"{name} {error}." if isinstance(error, Unreadable) else f"{name}: {error}"
    too_large = isinstance(error, TooLarge | NotebookTooLarge)
    return TOO_LARGE if too_large else UNREADABLE, sentence


def _heading(cells: Sequence[Cell]) -> str:
    first = next((cell.source for cell in cells if cell.kind == "markdown"), "")
    return match[1].strip()[:100] if (match := re.match(r"\s*# +(.+)", first)) else ""


def _is_of_the_set(cells: Sequence[Cell], suite: Suite) -> bool:
    if not belongs_to(cells, suite):
        return False
    if _heading(cells) in ("", suite.title) or not any(PACKED.search(c.source) for c in cells):
        return True
    # A released notebook under another title: two sets may well share a question's name.
    if not suite.questions:
        return any(each.prompt in cell.source for each in suite.written for cell in cells)
    program = plan(cells, suite)
    present = program.starters | {name for name, steps in program.definitions.items() if steps}
    return 2 * len(present) >= len(suite.questions)


def _has_answers(cells: Sequence[Cell], suite: Suite) -> bool:
    if not suite.questions:
        return any(written_answers(cells, suite).values())
    program = plan(cells, suite)
    return any(program.touches(each.name) for each in suite.questions) or bool(program.unparsable)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
