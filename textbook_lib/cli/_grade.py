"""`textbook grade`, `textbook gradescope` and `textbook sample-class`."""

import shlex
import sys
from collections import Counter
from datetime import datetime
from pathlib import Path

import click

from ..course import Course
from ..grading.authoring import ExerciseSet
from ..grading.classroom import Options, Summary, grade_class, needing_a_look
from ..grading.judge import Plain, Sandbox
from ._options import course_option

_set_argument = click.argument("set_name", metavar="SET")
_FOLDER = click.Path(file_okay=False, path_type=Path)


def _load(course_folder: Path | None, set_name: str) -> ExerciseSet:
    return ExerciseSet.load(Course.find(course_folder), Path(set_name).name.removesuffix(".ipynb"))


@click.command()
@_set_argument
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=_FOLDER, help="The folder for this set's results.")
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your Canvas export or Moodle worksheet. A filled-in copy goes in the folder.",
)
@click.option("--column", metavar="TITLE", help="The gradebook's column, if that is not clear.")
@click.option(
    "--automatic-only",
    is_flag=True,
    help="Put the functions' points alone in the gradebook, without waiting for written marks.",
)
@click.option(
    "--due",
    type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]),
    metavar="'YYYY-MM-DD HH:MM'",
    help="The deadline, to tell who is late in a Blackboard or Brightspace download.",
)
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
    column: str | None,
    automatic_only: bool,
    due: datetime | None,
    jobs: int | None,
    no_sandbox: bool,
    course_folder: Path | None,
) -> None:
    """Grade a class on a set, such as 07_smoothing.

    SUBMISSIONS is a folder or a zip: a download from Canvas, Moodle, Blackboard or Brightspace, or
    a notebook or a folder for each student. Run it again to merge your marks, take in late work or
    resume. Only what has changed is graded again.
    """
    if not gradebook and (column or automatic_only):
        raise click.UsageError("--column and --automatic-only go with --gradebook FILE.")
    exercises = _load(course_folder, set_name)
    course = exercises.course
    private = [course.solutions, submissions, out, *([gradebook] if gradebook else [])]
    launcher = Plain() if no_sandbox else Sandbox(hide=private)
    options = Options(gradebook, column, automatic_only, due, jobs)
    try:
        summary = grade_class(exercises, submissions, out, launcher, options)
    except KeyboardInterrupt:
        click.echo("\nStopped. Run the same command again to go on from here.", err=True)
        sys.exit(130)
    click.echo("\n".join(_describe(summary, out)))


def _describe(summary: Summary, out: Path) -> list[str]:
    scores = summary.scores
    statuses = Counter(score.status for score in scores)
    unchanged = sum(score.judgement is not None for score in scores) - summary.judged_now
    lines = [
        f"Submissions: {len(scores)} ({summary.layout} layout). "
        f"Graded now: {summary.judged_now}. Unchanged: {unchanged}.",
        "Status: " + ", ".join(f"{count} {status}" for status, count in statuses.most_common()),
        "",
    ]
    files = {
        "report.html": f"start here; to look at: {len(needing_a_look(scores))}",
        "marks.csv": "yours to fill in: written marks, overrides and comments",
        "grades.csv": "a row for each student",
        "feedback": "a page for each student",
    }
    if summary.feedback_uploads:
        files["feedback.zip"] = f"{summary.feedback_uploads} pages to upload to {summary.layout}"
    if summary.export:
        files["gradebook.csv"] = summary.export.description
    width = len(str(out / "gradebook.csv"))
    lines += [f"{out / name!s:<{width}}  {what}" for name, what in files.items()]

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
