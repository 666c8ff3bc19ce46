import shutil
import threading

import pytest

from tests.site.miniature import HEADER, cell
from textbook_lib._files import files_under, locked
from textbook_lib.cli import _site
from textbook_lib.course import Course
from textbook_lib.site import _build


def test_a_warning_fails_every_time_and_keeps_the_last_site(course):
    course.build()
    course.write("book/index.md", f"{HEADER}# Broken\n\nSee {{ref}}`nowhere`.\n")
    for _ in range(2):
        assert "book/index.md:10: WARNING: undefined label: 'nowhere'" in course.fail()
    assert "Welcome" in course.text("index")


def test_the_site_holds_only_the_book(course):
    for name in ("solutions/a.md", "tests/b.md", ".venv/c.md", "book/draft.md", "README.md"):
        course.write(name, "# Xyzzy\n")
    course.write("_config.yml", "title: Ours <3\nhtml: {baseurl: 'https://example.org/c/'}\n")
    course.build()
    files = files_under(course.out)
    assert not [path for path in files if b"xyzzy" in path.read_bytes().lower()]
    assert "url=book/index.html" in (course.out / "index.html").read_text()
    page = course.page("index")
    assert page.select_one(".logo__title").text == "Ours <3"
    assert page.find(rel="canonical")["href"] == "https://example.org/c/book/index.html"
    assert not page.select("script[src*='live']")


def test_a_preview_needs_no_toc_entry_and_tolerates_only_outward_links(course, tmp_path):
    links = "{doc}`gone` {ref}`lost` {eq}`eq-none` {cite:p}`nobody`"
    course.write("book/a.md", f"# A\n\n{links}\n\n```{{exercise-set}} 99_none\n```\n")
    course.write("book/b.md", "# B\n")
    course.write("book/index.md", f"{HEADER}# T\n{cell('1 / 0')}")
    course.build("--page", "book/a.md", "book/b.md", "--out", tmp_path / "out")
    assert {path.stem for path in (tmp_path / "out/book").iterdir()} == {"a", "b"}

    course.write("book/b.md", "# B\n\n```{nonsense}\n```\n")
    assert "nonsense" in course.fail("--page", "book/b.md")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("_toc.yml", "format: jb-book\nroot: book/absent\n", "lists book/absent"),
        ("_toc.yml", "root: [", "not a valid table of contents"),
        ("_toc.yml", "", "not a valid table of contents"),
        ("_config.yml", "title: [1]\n", "setting that is not allowed"),
        ("_config.yml", "execute: fast\n", "setting that is not allowed"),
        ("_config.yml", "logo: absent.png\n", "absent.png"),
        ("_config.yml", "exercise_sets: {leave_out: [07_smooth]}\n", "no such exercise set"),
        ("_config.yml", "exercise_sets: [07_smoothing]\n", "write exercise_sets"),
        ("book/index.md", "# T\n\n```{exercise-set} 99_none\n```\n", "no exercise set 99_none"),
        ("book/index.md", "# T\n\nIt is {eval}`1`.\n", "book/index.md:3"),
        ("book/index.md", f"{HEADER}# T\n```{{code-cell}}\n---\na: [\n---\n```\n", "book/index.md"),
        ("book/index.ipynb", "{}", "keep one"),
    ],
)
def test_bad_input_is_explained(course, name, text, message):
    course.write(name, text)
    assert message in course.fail()


def test_bad_arguments_are_explained(course):
    assert "not a .md or .ipynb page" in course.fail("--page", "book/absent.md")
    assert "somewhere else" in course.fail("--out", course.root / "book" / "site")
    assert "somewhere else" in course.fail("--out", course.root)


def test_a_missing_extra_is_explained(course, monkeypatch):
    monkeypatch.setattr(_site, "_BOOK_EXTRA", ("a_package_that_is_not_installed",))
    assert 'pip install ".[book]"' in course.fail()


def test_a_second_build_into_one_folder_waits(course):
    course.build()
    [work] = (path.parent for path in (course.root / "_build" / "cache").glob("*/.lock"))
    waiting = threading.Event()
    arguments = (
        Course(course.root),
        course.out,
        (),
        lambda line: "Waiting" in line and waiting.set(),
    )
    second = threading.Thread(target=_build.build_site, args=arguments, daemon=True)
    shutil.rmtree(course.out)
    with locked(work, pytest.fail):
        second.start()
        assert waiting.wait(60) and not course.out.exists()
    second.join(120)
    assert "Welcome" in course.text("index")
