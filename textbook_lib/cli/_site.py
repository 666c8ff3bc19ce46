"""`textbook build` and `textbook serve`."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from ..course import Course, CourseError
from ._options import course_option

_BOOK_EXTRA = ("jupyter_book", "sphinx_exercise", "sphinx_proof", "sphinx-mathjax-offline")
_out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The site's folder. By default, _build/html in the course.",
)


@click.command()
@_out_option
@course_option
@click.option(
    "--page",
    "pages",
    multiple=True,
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Preview only this page, without checking its links to others. May be repeated.",
)
@click.option("--pdf", is_flag=True, help="Also print the book as a PDF, which the site links to.")
@click.argument("more_pages", nargs=-1, metavar="", type=click.Path(path_type=Path))
def build(
    out: Path | None,
    course_folder: Path | None,
    pages: tuple[Path, ...],
    pdf: bool,
    more_pages: tuple[Path, ...],
) -> None:
    """Run the book's code and build the site. Any warning is an error."""
    if more_pages and not pages:
        raise click.UsageError(f"Put --page, --course or --out before {more_pages[0]}.")
    if missing := [name for name in _BOOK_EXTRA if find_spec(name) is None]:
        raise CourseError(
            f"Building needs the 'book' extra, and {missing[0]} is not installed. In the "
            'project\'s folder, run: python -m pip install ".[book]"'
        )
    from ..site import build_site

    course = Course.find(course_folder)
    out = out or course.root / "_build" / "html"
    try:
        build_site(course, out, [*pages, *more_pages], click.echo, pdf=pdf)
    except OSError as error:
        raise CourseError(f"The build could not use a file or folder: {error}") from None
    click.echo(f"The site is in {out}. Preview it with `textbook serve`.")
    if pdf:
        click.echo(f"The PDF is in {out / 'downloads'}.")


@click.command()
@_out_option
@course_option
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(out: Path | None, course_folder: Path | None, port: int) -> None:
    """Preview the built site in a browser on this computer."""
    from ..site import open_server

    site = out or Course.find(course_folder).root / "_build" / "html"
    if not (site / "index.html").is_file():
        raise CourseError(f"There is no site in {site}. Run `textbook build` first.")
    with open_server(site, port) as server, suppress(KeyboardInterrupt):
        click.echo(f"Open http://127.0.0.1:{server.server_port}/ and stop with Ctrl+C.")
        server.serve_forever()
