"""`textbook term`."""

import sys
from pathlib import Path

import click

from ..grading.classroom import write_term
from ._options import roster_option

_MOST_QUESTIONS = 10  # to print


def _ask(first: str, second: str) -> bool | None:
    click.echo(f"\n  {first}\n  {second}")
    choices = click.Choice(["y", "n", "later"], case_sensitive=False)
    return {"y": True, "n": False}.get(click.prompt("One student?", "later", type=choices))


@click.command()
@click.argument(
    "folders",
    nargs=-1,
    required=True,
    metavar="DIR...",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the term's files. It remembers your answers.",
)
@click.option(
    "--drop-lowest",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Leave each student's N lowest sets out of their average.",
)
@roster_option
def term(folders: tuple[Path, ...], out: Path, drop_lowest: int, roster: Path | None) -> None:
    """Join the sets' grading folders into a table of students by set.

    It also shows who is falling behind, and which misconceptions persist. It asks when it cannot
    tell that two rows are one student.
    """
    found = write_term(folders, out, drop_lowest, roster, _ask if sys.stdin.isatty() else None)
    open_rows = sum(bool(each.pending) for each in found.standings)
    lines = [
        f"Sets: {len(found.sets)}. Students: {len(found.standings)}. "
        f"With a set that is not final: {open_rows}.",
        "",
        f"{out / 'term.html'}  start here; falling behind: {len(found.behind)}",
        f"{out / 'term.csv'}   a row for each student",
    ]
    if found.questions:
        lines += [
            "",
            f"Are these one student or two? Write yes or no in {out / 'same-student.csv'}, and run "
            "this again:",
            *(f"  {first}  and  {second}" for first, second in found.questions[:_MOST_QUESTIONS]),
        ]
        if rest := found.questions[_MOST_QUESTIONS:]:
            lines.append(
                f"  and {len(rest)} more. --roster FILE, with logins or emails, may settle many."
            )
    click.echo("\n".join(lines + [f"\nNote: {notice}" for notice in found.notices]))
