"""`textbook grade`, `textbook merge`, `textbook gradescope` and `textbook sample-class`."""

import shlex
import sys
from collections import Counter
from datetime import datetime
from pathlib import Path

import click

from ..course import Course
from ..grading.authoring import ExerciseSet
from ..grading.classroom import Options, Renewed, grade_class, merge_copies, needing_a_look
from ..grading.judge import Plain, WebAssembly, any_sandbox
from ..grading.lms import read_number
from ._options import course_option, roster_option

_set_argument = click.argument("set_name", metavar="SET")
_FOLDER = click.Path(file_okay=False, path_type=Path)
_MOST_CHANGES = 20  # to list


def _percentage(text: str) -> float:
    number = read_number(text.removesuffix("%"))
    if number is None or not 0 <= number <= 100:
        raise ValueError("give a percentage from 0 to 100, such as 10.")
    return number


def _load(course_folder: Path | None, set_name: str) -> ExerciseSet:
    return ExerciseSet.load(Course.find(course_folder), Path(set_name).name.removesuffix(".ipynb"))


@click.command()
@_set_argument
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=_FOLDER, help="The folder for this set's results.")
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your LMS's gradebook export, or Moodle's worksheet. A file to import goes in the folder.",
)
@click.option(
    "--overwrite", is_flag=True, help="Also replace grades that this folder did not write."
)
@roster_option
@click.option("--column", metavar="TITLE", help="The gradebook's column, if that is not clear.")
@click.option(
    "--automatic-only",
    is_flag=True,
    help="Put the automatic points alone in the gradebook, without waiting for written marks.",
)
@click.option(
    "--due",
    type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]),
    metavar="'YYYY-MM-DD HH:MM'",
    help="The deadline, in the time zone of the download. The folder remembers it.",
)
@click.option(
    "--late-penalty",
    type=_percentage,
    metavar="PERCENT",
    help="What each day late costs, of the points earned. The folder remembers it, and 0 ends it.",
)
@click.option(
    "--drop",
    multiple=True,
    metavar="QUESTION",
    help="Leave a question out of every total and of the maximum. The folder remembers it.",
)
@click.option("--restore", multiple=True, metavar="QUESTION", help="Count a dropped one again.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to grade at once. By default, one for each core.",
)
@click.option(
    "--no-sandbox", is_flag=True, help="Let students' code run with all of your own rights."
)
@course_option
def grade(
    set_name: str,
    submissions: Path,
    out: Path,
    gradebook: Path | None,
    overwrite: bool,
    roster: Path | None,
    column: str | None,
    automatic_only: bool,
    due: datetime | None,
    late_penalty: float | None,
    drop: tuple[str, ...],
    restore: tuple[str, ...],
    jobs: int | None,
    no_sandbox: bool,
    course_folder: Path | None,
) -> None:
    """Grade a class on a set, such as 07_smoothing.

    SUBMISSIONS is a folder or a zip: a download from Canvas, Moodle, Blackboard or Brightspace, or
    a notebook or a folder for each student. Run it again to merge your marks, take in late work or
    resume. Only what has changed is graded again.
    """
    if not gradebook and (column or automatic_only or overwrite):
        raise click.UsageError(
            "--column, --automatic-only and --overwrite go with --gradebook FILE."
        )
    if set(drop) & set(restore):
        raise click.UsageError("A question cannot be given to both --drop and --restore.")
    exercises = _load(course_folder, set_name)
    course = exercises.course
    private = [course.root, submissions, out, *filter(None, [gradebook, roster])]
    launcher = Plain() if no_sandbox else any_sandbox(hide=private)
    if isinstance(launcher, WebAssembly):
        click.echo("bubblewrap cannot run here, so the sandbox is WebAssembly.", err=True)
    dropped = dict.fromkeys(drop, True) | dict.fromkeys(restore, False)
    options = Options(
        gradebook, column, automatic_only, due, late_penalty, dropped, jobs, roster, overwrite
    )
    try:
        summary = grade_class(exercises, submissions, out, launcher, options)
    except KeyboardInterrupt:
        click.echo("\nStopped. Run the same command again to go on from here.", err=True)
        sys.exit(130)
    attempts = [score.attempt for score in summary.renewed.scores]
    handed_in = sum(bool(attempt.file) for attempt in attempts)
    unchanged = sum(bool(attempt.result) for attempt in attempts) - summary.judged_now
    click.echo(
        f"Submissions: {handed_in} ({summary.layout} layout). "
        f"Graded now: {summary.judged_now}. Unchanged: {unchanged}."
    )
    click.echo("\n".join(describe(summary.renewed, out)))


@click.command()
@click.argument(
    "copies",
    nargs=-1,
    metavar="[COPY]...",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option("--out", required=True, type=_FOLDER, help="The grading folder to merge into.")
def merge(copies: tuple[Path, ...], out: Path) -> None:
    """Take in the marks from copies of a grading folder.

    It also reads the folder's own sheets, and renews its grades, feedback and report. It needs
    neither the download nor the course.
    """
    click.echo("\n".join(describe(merge_copies(copies, out), out)))


def describe(summary: Renewed, out: Path) -> list[str]:
    scores = summary.scores
    statuses = Counter(score.status for score in scores)
    lines = [
        "Status: " + ", ".join(f"{count} {status}" for status, count in statuses.most_common()),
        *([f"Policy: {summary.policy}."] if summary.policy else []),
        "",
    ]
    files = {
        "report.html": f"start here; to look at: {len(needing_a_look(scores))}",
        "marks.csv": "marks, overrides and comments: fill it in, or use `textbook mark`",
        "grades.csv": "a row for each student",
        "history.csv": "all that was ever entered: who, when and what",
        "feedback": "a page for each student",
    }
    if summary.feedback_uploads:
        files["feedback.zip"] = f"{summary.feedback_uploads} pages to upload to your LMS"
    if summary.export:
        files["gradebook.csv"] = summary.export.description
    width = len(str(out / "gradebook.csv"))
    lines += [f"{out / name!s:<{width}}  {what}" for name, what in files.items()]

    if changes := summary.changes:
        # What replaced something goes first, as it matters most.
        listed = sorted(changes, key=lambda change: not change.before)[:_MOST_CHANGES]
        lines += ["", f"Entered since the last run: {len(changes)}", *(f"  {c}" for c in listed)]
        if rest := len(changes) - len(listed):
            lines.append(f"  and {rest} more (see the report)")
    if disputes := [f"  {s.student}, {line}" for s in scores for line in s.disagreements]:
        lines += ["", "To settle, by entering the mark that is to count:", *disputes]
    if summary.export and summary.export.left:
        lines += ["", "Left as they were in the gradebook:"]
        for reason, students in summary.export.left.items():
            more = f"; and {len(students) - 4} more (see the report)" if students[4:] else ""
            lines.append(f"  {reason}: {'; '.join(students[:4])}{more}")
    return lines + [f"\nNote: {notice}" for notice in summary.notices]


@click.command()
@_set_argument
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write. By default, SET-autograder.zip.",
)
@course_option
def gradescope(set_name: str, out: Path | None, course_folder: Path | None) -> None:
    """Write a set's autograder for Gradescope."""
    from ..grading.classroom import write_autograder
    from ..site import build_wheel

    exercises = _load(course_folder, set_name)
    out = out or Path(f"{exercises.name}-autograder.zip")
    suite = write_autograder(exercises, *build_wheel(), out)
    points = sum(question.points for question in suite.questions)
    click.echo(f"Wrote {out}. Keep it from students: it holds the secret cases.")
    click.echo(f"In Gradescope, set the autograder's points to {points:g} and upload it.")
    if suite.exam:
        click.echo("It is an exam: students see no points or feedback until you publish grades.")
    if suite.written:
        listed = ", ".join(f"{each.name} ({each.points:g} points)" for each in suite.written)
        click.echo(f"Enable manual grading for the written questions: {listed}.")


@click.command()
@_set_argument
@click.option("--out", required=True, type=_FOLDER, help="The folder to write to.")
@click.option(
    "--students", type=click.IntRange(1, 20_000), default=30, metavar="N", help="By default, 30."
)
@course_option
def sample_class(set_name: str, out: Path, students: int, course_folder: Path | None) -> None:
    """Make up a class to try the grader on: a Canvas download and its gradebook."""
    from ..grading.classroom import write_sample_class

    exercises = _load(course_folder, set_name)
    download, gradebook = write_sample_class(exercises, out, students)
    command = ["textbook", "grade", exercises.name, download, "--out", out / "grades"]
    command += ["--gradebook", gradebook, *(["--course", course_folder] if course_folder else [])]
    click.echo(f"Wrote {download} and {gradebook}. The notebooks hold the set's solutions.")
    click.echo(f"Grade them with:\n  {shlex.join(map(str, command))}")
