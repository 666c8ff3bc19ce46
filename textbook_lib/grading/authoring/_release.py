"""Writing the notebooks that students receive."""

from collections.abc import Sequence
from enum import Enum

from ... import _files
from ...course import Course, CourseError
from ..cases import PACKED, PUBLIC_SEED, Comparison, Suite, SuiteError, cell_digest
from ..notebook import Cell, NotebookError, read_notebook, read_notebook_file
from ._exercise_set import ExerciseSet, exam_marker
from ._framing import SETUP

_WHY_MARKED = "This set is an exam while this file is here. To undo: textbook release --no-exam\n"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class State(Enum):
    """How a notebook in exercises/ stands to its source."""

    CURRENT = "up to date"
    MISSING = "missing"
    OUTDATED = "out of date"
    ANSWERED = "holds someone's work"


def student_notebook(course: Course, name: str, exam: bool | None = None) -> str:
    """Return the text of a set's notebook for students: no answers, and the public cases."""
    import nbformat

    exercises = ExerciseSet.load(course, name, exam)
    _refuse_lost_outputs(exercises)
    make = {
        "code": nbformat.v4.new_code_cell,
        "markdown": nbformat.v4.new_markdown_cell,
        "raw": nbformat.v4.new_raw_cell,
    }
    notebook = nbformat.v4.new_notebook(metadata=_METADATA)
    ids: list[str] = []
    for cell in exercises.blanked.cells:
        ids.append(cell_digest(cell.source))  # stable, so that a diff shows only what changed
        made = make[cell.kind](cell.source, id=f"{ids[-1]}-{ids.count(ids[-1])}")
        if cell.source == SETUP:
            made.source = PACKED.sub(f'"{exercises.suite(PUBLIC_SEED).pack()}"', SETUP)
            made.metadata.update(jupyter={"source_hidden": True}, cellView="form")
        if cell.attachments:
            made.attachments = {name: dict([each]) for name, each in cell.attachments.items()}
        notebook.cells.append(made)
    return nbformat.writes(notebook) + "\n"


def _refuse_lost_outputs(exercises: ExerciseSet) -> None:
    """A cell that uses an answer goes under an `if`, where its last value would not show."""
    for i, cell in enumerate(exercises.solution):
        guarded = cell.source.strip("\n") in exercises.blanked.worked
        if guarded and any(o.get("output_type") == "execute_result" for o in cell.outputs()):
            raise CourseError(
                f"{exercises.path.name}: cell {i + 1} uses an answer and ends in a bare value, "
                "which students would not see. Show it with print(), and run the notebook again."
            )


def carried_suite(cells: Sequence[Cell]) -> Suite | None:
    """Return the suite that travels in a notebook, if it still has one."""
    for cell in cells:
        if cell.kind == "code" and (packed := PACKED.search(cell.source)):
            return Suite.unpack(packed[1])
    return None


def state(course: Course, name: str, fresh: str) -> State:
    """Compare the notebook in exercises/ with the text that a release would now write."""
    path = course.exercises / f"{name}.ipynb"
    if not path.exists():
        return State.MISSING
    try:
        cells = [cell for cell in read_notebook_file(path) if cell.source.strip()]
        old = carried_suite(cells)
    except (NotebookError, SuiteError):  # what cannot be read may still be someone's work
        return State.ANSWERED
    digests = [cell_digest(cell.source) for cell in cells]
    if old is None or not set(digests) <= set(old.released):
        return State.ANSWERED
    fresh_cells = [cell for cell in read_notebook(fresh.encode()) if cell.source.strip()]
    new = carried_suite(fresh_cells)
    # The last digits of a result differ between processors, and that is no drift.
    same_data = new and Comparison(1e-7, 1e-11).accepts(new.to_data(), old.to_data())
    same_text = digests == [cell_digest(cell.source) for cell in fresh_cells]
    same_pictures = [c.attachments for c in cells] == [c.attachments for c in fresh_cells]
    return State.CURRENT if same_text and same_data and same_pictures else State.OUTDATED


def release_sets(
    course: Course, names: Sequence[str] = (), *, write: bool, exam: bool | None = None
) -> dict[str, State]:
    """Return how each set's notebook stood. With `write`, replace those that hold no answers.

    `exam` makes the sets exams, or ordinary sets, from now on. Without it each stays as it is.
    """
    if not course.set_names():
        raise CourseError(f"{course.solutions} holds no notebook. Put a solution there first.")
    fresh = {name: student_notebook(course, name, exam) for name in names or course.set_names()}
    states = {name: state(course, name, text) for name, text in fresh.items()}
    for name, text in fresh.items():
        if write and exam:
            _files.write(exam_marker(course, name), _WHY_MARKED)
        elif write and exam is False:
            exam_marker(course, name).unlink(missing_ok=True)
        if write and states[name] in (State.MISSING, State.OUTDATED):
            _files.write(course.exercises / f"{name}.ipynb", text)
    return states
