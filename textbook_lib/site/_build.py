"""The whole build, from a course folder to a site."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from .._files import digest, files_under, locked, write
from .._machine import PACKAGE
from .._printing import find_chromium
from ..course import Course, CourseError
from ._pdf import PDF, book_pdf
from ._publish import publish
from ._sphinx import settings, write_html
from ._wheel import build_wheel
from .execute import of_environment, of_files, of_library, of_parts, run_pages, student_notebooks
from .sources import Contents, all_pages, chosen_sets, read_toc, stage, toc_names, toc_of


def build_site(
    course: Course,
    out: Path,
    only: Sequence[Path] = (),
    report: Callable[[str], None] = print,
    *,
    pdf: bool = False,
) -> None:
    """Build the pages of `_toc.yml`, or `only` these, into `out`. A failure leaves `out` alone."""
    if pdf:
        find_chromium()
    out = out.resolve()
    cache = course.root / "_build" / "cache"
    sources = (course.root / "book", course.solutions, cache, PACKAGE)
    if out == course.root or any(map(out.is_relative_to, sources)):
        raise CourseError(f"The build reads from {out}. Give --out a folder somewhere else.")
    work = cache / digest(str(out), 12)
    with locked(work, lambda: report("Waiting for another build into the same folder to finish.")):
        _build(course, work, only, report, pdf)
        publish(work / "html", out)


def _build(
    course: Course, work: Path, only: Sequence[Path], report: Callable[[str], None], pdf: bool
) -> None:
    """Bring `work/html` up to date. Builds into different folders share their pages' outputs."""
    cache = work.parent
    config = settings(course)
    config.update(textbook_course=str(course.root), textbook_pdf=PDF if pdf else "")
    pages = all_pages(course)
    toc = toc_of(course, pages, only) if only else read_toc(course, pages)
    chosen = [pages.pop(name) for name in toc_names(toc) if name in pages]
    left_out = list(pages.values())
    set_names = [] if only else chosen_sets(course, chosen, left_out)
    environment = of_environment()
    library = of_parts(environment, of_library())
    to_run = [page for page in chosen if page.runs()]
    notebooks = run_pages(course, to_run, environment, cache / "outputs", report)
    sets = student_notebooks(course, set_names, library, cache / "sets", report)
    contents = Contents(
        toc, chosen, left_out, notebooks, sets, build_wheel(), is_preview=bool(only)
    )
    stage(course, contents, work / "source")

    if not only:
        config["textbook_sets"] = {name: name in sets for name in course.set_names()}
    stamp, state = work / "stamp", _state(course, work / "source", config, library)
    if not (stamp.is_file() and stamp.read_text() == state and (work / "html").is_dir()):
        stamp.unlink(missing_ok=True)
        write_html(config, contents, work, report)
        if pdf:
            report("Printing the PDF.")
            book = book_pdf(
                work / "html", config["html_title"], config["author"], course.site_url()
            )
            write(work / "html" / "downloads" / PDF, book)
        stamp.write_text(state)


def _state(course: Course, source: Path, config: dict[str, object], library: str) -> str:
    """Digest everything that Sphinx's output depends on."""
    images = [Path(str(config[key])) for key in ("html_logo", "html_favicon")]
    folders = source, Path(__file__).parent, PACKAGE / "problems", course.solutions / "problems"
    return of_parts(
        library,
        json.dumps(config, sort_keys=True, default=str),
        *(path.read_bytes() for path in images if path.is_file()),
        *(of_files(files_under(folder), folder) for folder in folders),
    )
