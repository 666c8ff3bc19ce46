"""The real book, built once for all the tests that read it."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import yaml

from textbook_lib.course import Course
from textbook_lib.site.sources import all_pages, toc_names

COURSE = Course(Path(__file__).parents[2])
_PAGES = all_pages(COURSE)
_TOC = yaml.safe_load((COURSE.root / "_toc.yml").read_bytes())
# A missing page fails the build, and should not also stop pytest from collecting other tests.
PAGES = [_PAGES[name] for name in toc_names(_TOC) if name in _PAGES]
CHAPTERS = [page.name for page in PAGES if page.path.name[0].isdigit()]


@cache
def _build():
    command = [sys.executable, "-m", "textbook_lib", "build"]
    return subprocess.run(command, cwd=COURSE.root, capture_output=True, text=True)


def built_site():
    """Return the site's folder. After `make book` this runs nothing again."""
    assert _build().returncode == 0, _build().stderr
    return COURSE.root / "_build" / "html"
