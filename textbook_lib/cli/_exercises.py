"""`textbook release` and `textbook check`."""

import sys
import textwrap
from pathlib import Path

import click

from ..course import Course, CourseError
from ..grading.authoring import State, exam_marker, release_sets
from ..grading.diagnosis import as_text, closing_lines, printable
from ..grading.judge import Hearing, Plain, WebAssembly
from ..grading.notebook import read_notebook_file
from ..grading.student import find_source, launcher_for, public_suite
from ._options import course_option

_OWN_WORK = "If the notebook is your own, add --no-sandbox."


@click.command()
@click.argument("sets", nargs=-1, metavar="[SET]...")
@click.option("--check", "only_check", is_flag=True, help="Write nothing, and report any drift.")
@click.option(
    "--exam/--no-exam",
    default=None,
    help="Leave out all results, hints and keys. It is remembered until --no-exam.",
)
@course_option
def release(
    sets: tuple[str, ...], only_check: bool, exam: bool | None, course_folder: Path | None
) -> None:
    """Write the students' notebooks in exercises/ from those in solutions/.

    A notebook that holds someone's work is never overwritten. Exits with 1 if any notebook is left
    different from its source.
    """
    course = Course.find(course_folder)
    states = release_sets(course, sets, write=not only_check, exam=exam)
    drift = False
    for name, state in states.items():
        if state is State.CURRENT:
            outcome = state.value
        elif state is State.ANSWERED:
            outcome, drift = f"{state.value}, so it is kept. Move it away to get a fresh one.", True
        elif only_check:
            outcome, drift = f"{state.value}. Run: textbook release", True
        else:
            outcome = "written"
        is_exam = exam_marker(course, name).exists() if exam is None else exam
        if is_exam and state is State.ANSWERED:
            outcome += " Do not hand it out: it may hold the key."
        click.echo(f"exercises/{name}.ipynb{' (an exam)' if is_exam else ''}: {outcome}")
    sys.exit(int(drift))


@click.command()
@click.argument("notebook", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--nbval", is_flag=True, help="Also compare the worked outputs with the reference's.")
@click.option("--no-sandbox", is_flag=True, help="Run the code with all of your own rights.")
@course_option
def check(notebook: Path, nbval: bool, no_sandbox: bool, course_folder: Path | None) -> None:
    """Check the answers in a saved notebook. Its code runs in the sandbox, if there is one.

    Exits with 0 if all passed, 1 if some failed, and 2 if it could not run.
    """
    cells = read_notebook_file(notebook)
    suite = public_suite(cells, notebook, course_folder)
    if suite is None:
        raise CourseError(
            f"{notebook} has no cell that sets up check(), and answers no set of a course nearby. "
            "Copy the first code cell from a fresh download, or name the course with --course."
        )
    if nbval and suite.exam:
        raise CourseError(
            "An exam's notebook is not compared with the solution. Leave --nbval out."
        )
    source = find_source(cells, notebook, course_folder) if nbval else None
    if nbval and source is None:
        raise CourseError(
            "--nbval needs this set's notebook from solutions/. Name the course's folder with "
            "--course, or leave --nbval out: the points do not depend on it."
        )

    launcher, warning = (Plain(), "") if no_sandbox else launcher_for(notebook, course_folder)
    in_webassembly = isinstance(launcher, WebAssembly)
    if nbval and in_webassembly:
        raise CourseError(f"--nbval needs a Jupyter kernel, which this sandbox lacks. {_OWN_WORK}")
    if warning:
        click.echo(f"{warning}\n", err=True)
    hearing = Hearing(cells, suite, launcher)
    judgement = hearing.judgement
    for result in judgement.questions:
        click.echo(as_text(result))
    # Only where nothing else can be checked does a written answer decide the exit status.
    answered = {} if suite.questions else judgement.written
    for name, text in answered.items():
        click.echo(f"✓ {name}: answered" if text else f"○ {name}: not answered yet")
    for line in ["", *judgement.notes, *closing_lines(judgement.questions, suite.written)]:
        click.echo(printable(line))
    if in_webassembly and any(result.doubt for result in judgement.questions):
        click.echo(f"The sandbox may be the cause of a failure above. {_OWN_WORK}")
    passed = all(result.passed for result in judgement.questions) and all(answered.values())

    if source:
        from ..grading.student import replay

        replayed = replay(hearing, source.path, launcher)
        for first_line, report in replayed.failures:
            click.echo(f"\n✗ nbval, in the cell that starts: {first_line}")
            click.echo(textwrap.indent(printable(report), "    "))
        differ = f"{len(replayed.failures)} failed" if replayed.failures else "all agree"
        click.echo(f"\nnbval replayed the {replayed.compared} cells with worked outputs: {differ}.")
        passed = passed and not replayed.failures
    sys.exit(int(not passed))
