"""Running Sphinx on the staged sources, with the settings that Jupyter Book reads."""

import io
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import-untyped]
from click import unstyle
from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from ..course import Course, CourseError
from .browser import setup as set_up_browser
from .extension import STATIC, setup
from .sources import Contents, book_files

# Thebe and comments need other hosts, and there is no LaTeX edition.
_UNUSED = ("sphinx_thebe", "sphinx_comments", "sphinx_jupyterbook_latex")
_EXTENSIONS = [
    "sphinx_exercise",
    "sphinx_proof",
    "sphinxcontrib.bibtex",
    setup.__module__,
    set_up_browser.__module__,
]
_POINTS_OUTSIDE = re.compile(
    r"undefined label|unknown document|equation not found|reference target not found"
    r"|could not find bibtex key|label '.*' not found|\.bib\b"
)


def settings(course: Course) -> dict[str, Any]:
    """Return Sphinx's settings: those of `_config.yml`, and those that the build relies on."""
    try:
        config, _ = get_final_config(
            user_yaml=course.config() or {"title": course.root.name},
            cli_config={"latex_individualpages": False},
            raise_on_invalid=True,
        )
    except (jsonschema.ValidationError, ValueError) as error:
        raise CourseError(f"_config.yml has a setting that is not allowed:\n{error}") from None
    extensions = [name for name in config["extensions"] if name not in _UNUSED]
    for unused in ("comments_config", "use_jupyterbook_latex"):
        config.pop(unused, None)
    for key, default in (("html_logo", "logo.svg"), ("html_favicon", "favicon.svg")):
        config[key] = str(course.root / config[key] if config.get(key) else STATIC / default)
    theme = config["html_theme_options"]
    theme.setdefault("logo", {"text": config["html_title"], "alt_text": ""})
    # Without an empty navbar_persistent there are two search boxes, and the phone menu is dead.
    theme.update(navbar_persistent=[], use_download_button=False, use_fullscreen_button=False)
    bibs = [path for path in book_files(course) if path.suffix == ".bib"]
    return {
        "autodoc_preserve_defaults": True,
        "autodoc_typehints": "none",  # they name private aliases
        "bibtex_reference_style": "author_year",
        "bibtex_default_style": "plain",
        "nb_code_prompt_hide": "Hide the code",
        "nb_code_prompt_show": "Show the code",
        "html_domain_indices": False,
        "html_use_index": False,
        "language": "en",
        "toc_object_entries": False,
        "project": config["html_title"],
        **config,
        "extensions": list(dict.fromkeys([*extensions, *_EXTENSIONS])),
        "bibtex_bibfiles": [path.relative_to(course.root).as_posix() for path in bibs],
        "external_toc_path": "_toc.yml",
        "html_context": {"default_mode": "auto", **config.get("html_context", {})},
        "html_copy_source": False,
        "nb_execution_mode": "off",
        "nb_merge_streams": True,
        "nitpicky": True,
        # The index of equations links to the API reference, which an edition may leave out.
        "nitpick_ignore_regex": [
            *config.get("nitpick_ignore_regex", []),
            ("py:obj", "textbook_lib.*"),
        ],
        "exclude_patterns": [*config["exclude_patterns"], "downloads"],
    }


def write_html(
    config: dict[str, Any], contents: Contents, work: Path, report: Callable[[str], None]
) -> None:
    """Build `work/source` into `work/html`. Any warning is an error.

    Sphinx starts afresh each time, since it repeats no warning about a page that it has cached.
    """
    source, scratch = work / "source", work / "sphinx"
    for folder in (work / "html", work / "jupyter_execute", scratch):
        shutil.rmtree(folder, ignore_errors=True)
    log = io.StringIO()
    try:
        with patch_docutils(None), docutils_namespace():
            app = Sphinx(source, None, work / "html", scratch, "html", config, None, log, True)
            _show_progress(app, report)
            app.build()
    except SphinxError as error:
        log.write(f"\n{error}")

    text = unstyle(log.getvalue())
    for page in contents.pages:
        text = text.replace(str(source / f"{page.name}.ipynb"), str(page))
    warnings = [line for line in text.replace(f"{source}/", "").splitlines() if line.strip()]
    if contents.is_preview:
        for line in filter(_POINTS_OUTSIDE.search, warnings):
            report(f"Not checked in a preview: {line.replace('WARNING: ', '')}")
        warnings = [line for line in warnings if not _POINTS_OUTSIDE.search(line)]
    if warnings:
        raise CourseError("Mend these, then build again:\n" + "\n".join(dict.fromkeys(warnings)))


def _show_progress(app: Sphinx, report: Callable[[str], None]) -> None:
    written: list[str] = []

    def count(app: Sphinx, doctree: Any, name: str) -> None:
        written.append(name)
        if len(written) % 10 == 0:
            report(f"  [{len(written)}/{len(app.env.found_docs)}] pages written")

    app.connect("env-before-read-docs", lambda *a: report(f"Typesetting {len(a[2])} pages."))
    app.connect("doctree-resolved", count)
