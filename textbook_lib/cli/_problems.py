"""`textbook handout` and `textbook quiz`."""

from pathlib import Path

import click

from ..course import Course
from ..problems import Reading, draw_paper, handout_files, load, moodle_xml, qti_zip
from ._options import course_option

_chapters = click.argument("chapters", nargs=-1, required=True, metavar="CHAPTER[:PROBLEM]...")
_VERSIONS = click.IntRange(1, 500)
_FORMATS = {"moodle": moodle_xml, "qti": qti_zip}


@click.command()
@_chapters
@click.option("--versions", type=_VERSIONS, default=1, show_default=True)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the sheets, the key and the seed.",
)
@click.option("--title", default="Problems", show_default=True, help="The sheets' heading.")
@course_option
def handout(
    chapters: tuple[str, ...], versions: int, out: Path, title: str, course_folder: Path | None
) -> None:
    """Print problems as PDF sheets, with a separate key of worked solutions.

    CHAPTER is a name such as 07_smoothing. The same --out prints the same paper again.
    """
    paper = draw_paper(load(Course.find(course_folder), chapters), versions, out / "seed.json")
    files = {out / name: pdf for name, pdf in handout_files(paper, title).items()}
    paper.save(files)
    click.echo("\n".join(map(str, files)))
    click.echo(
        f"These have {'new' if paper.is_new else 'the saved'} numbers. "
        "Keep key.pdf and seed.json from the students."
    )


@click.command()
@_chapters
@click.option(
    "--format",
    "form",
    required=True,
    type=click.Choice(list(_FORMATS), case_sensitive=False),
    help="Moodle XML, or a zip of QTI for Canvas.",
)
@click.option("--versions", type=_VERSIONS, default=20, show_default=True)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--title", help="The quiz's name in the LMS. By default, the file's.")
@course_option
def quiz(
    chapters: tuple[str, ...],
    form: str,
    versions: int,
    out: Path,
    title: str | None,
    course_folder: Path | None,
) -> None:
    """Write versions of problems as a question bank that an LMS marks.

    CHAPTER is a name such as 07_smoothing. The same --out writes the same bank again.
    """
    course = Course.find(course_folder)
    paper = draw_paper(load(course, chapters), versions, out.with_name(f"{out.name}.seed.json"))
    site = course.site_url()
    reading = Reading(course, lambda page: site and f"{site}{page}.html")
    paper.save({out: _FORMATS[form](paper, title or out.stem, reading)})
    click.echo(
        f"{out} has {'new' if paper.is_new else 'the saved'} numbers. "
        f"Keep it and {paper.seed_file.name} from the students."
    )
