"""Exercise sets in the site, and editions that leave something out."""

import io
import json
import zipfile

import pytest

from tests.site.miniature import Miniature
from textbook_lib.course import Course
from textbook_lib.grading.authoring import student_notebook
from textbook_lib.site import build_wheel

SMOOTHING = """# Smoothing

(add-alpha)=
## Add alpha

$$
a = 1
$$ (eq-a)

% eq-a: textbook_lib.probability.smooth | A 3.12

```{prf:theorem} Sums
:label: thm-sums
They add up.
```

```{exercise-set} 07_smoothing
```
"""
LATER = """# Later

## Links

See {doc}`07_smoothing`, {doc}`that chapter </book/07_smoothing>`, [this](07_smoothing.md),
{ref}`add-alpha`, {eq}`eq-a`, {prf:ref}`thm-sums` and {doc}`its set <exercises/07_smoothing>`.

$$
b = 2
$$ (eq-b)
"""


def fill(course):
    course.write("book/07_smoothing.md", SMOOTHING)
    course.write("book/08_later.md", LATER)
    course.write(
        "book/index.md", "# Welcome\n\n```{exercise-bundle}\n```\n\n```{equation-index}\n```\n"
    )
    course.write("exercises/07_smoothing.ipynb", "someone's answers")
    course.add_smoothing_set()
    course.list_chapters("07_smoothing", "08_later")
    return course


def bundle(course):
    return zipfile.ZipFile(io.BytesIO((course.out / "downloads/exercises.zip").read_bytes()))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    course = fill(Miniature(tmp_path_factory.mktemp("whole")))
    course.write("book/draft.md", SMOOTHING)
    for path in list((course.root / "solutions").iterdir()):
        course.write(f"solutions/extra{path.suffix}", path.read_text(encoding="utf-8"))
    course.build()
    return course


def test_a_set_is_made_from_its_solution(whole):
    expected = student_notebook(Course(whole.root), "07_smoothing").encode()
    assert (whole.out / "downloads/07_smoothing.ipynb").read_bytes() == expected
    assert bundle(whole).read("07_smoothing.ipynb") == expected


def test_an_unlisted_draft_breaks_no_link(whole):
    assert whole.page("08_later").select("article a[href='07_smoothing.html#add-alpha']")


def test_a_set_has_a_page_under_its_chapter(whole):
    page, text = whole.page("exercises/07_smoothing"), whole.text("exercises/07_smoothing")
    assert text.startswith("Exercises 7") and "def smooth_counts" in text
    assert "load_check" not in text and "BEGIN SOLUTION" not in text
    assert page.select_one(".book-card a[download]")["href"] == "../../downloads/07_smoothing.ipynb"
    entry = page.select_one(".bd-sidebar-primary .toctree-l2 > a")
    assert (entry.text, entry.find_parent(class_="toctree-l1").a.text) == (
        "Exercises",
        "7. Smoothing",
    )
    assert whole.page("07_smoothing").select(".book-card a[href='exercises/07_smoothing.html']")


def test_only_a_sets_page_loads_the_editors(whole):
    for name, loads in [("exercises/07_smoothing", 1), ("exercises/extra", 1), ("07_smoothing", 0)]:
        assert len(whole.page(name).select("script[src*='/sets/']")) == loads
        assert len(whole.page(name).select("link[href*='/sets/']")) == loads


def test_a_set_with_no_chapter_is_still_listed(whole):
    assert whole.page("index").select("nav a[href='exercises/extra.html']")


def test_the_bundle_holds_the_wheel_and_says_how_to_install_it(whole):
    wheel, content = build_wheel()
    assert bundle(whole).read(wheel) == content
    instructions = bundle(whole).read("README.txt").decode()
    assert f"python3 -m venv .venv\n    .venv/bin/python -m pip install ./{wheel} " in instructions


def test_leaving_a_chapter_out(course):
    fill(course).list_chapters("08_later")
    course.build()
    assert (
        "See “Smoothing”, that chapter, this, “Add alpha”, (an equation in “Smoothing”), "
        "a passage in “Smoothing” and its set."
    ) in course.text("08_later")
    assert course.text("08_later").startswith("8. Later") and "(8.1)" in course.text("08_later")
    assert "Smoothing" not in course.text("index") and "(8.1)" in course.text("index")
    assert not list(course.out.rglob("*07_smoothing*"))
    assert "07_smoothing.ipynb" not in bundle(course).namelist()


def test_later_pages_follow_the_last_chapter_and_appendices_are_lettered(course):
    names = ["08_later", "study", "appendices/one", "appendices/two"]
    for i, name in enumerate(names):
        course.write(f"book/{name}.md", f"# Title\n\n## Part\n\n$$\na\n$$ (eq-{i})\n")
    course.write("book/index.md", "# Welcome\n\nSee {eq}`eq-1` and {eq}`eq-3`.\n")
    course.list_chapters(*names)
    course.build()
    for name, number in zip(names, "89AB", strict=True):
        assert course.text(name).startswith(f"{number}. Title# {number}.1. Part# ({number}.1)")
    assert "See (9.1) and (B.1)." in course.text("index")


@pytest.mark.slow
def test_a_folder_of_private_sets_needs_no_book(course):
    course.add_smoothing_set()
    for name in ("_toc.yml", "_config.yml", "book/index.md"):
        (course.root / name).unlink()
    course.build()
    assert course.page("progress").select(".course-progress")
    data = json.loads(course.page("exercises/07_smoothing").select_one("head #set-data").string)
    assert "answer/smooth_counts" in [slot.get("key") for slot in data["slots"]]


def test_leaving_a_set_out(course):
    fill(course).write("_config.yml", "exercise_sets: {leave_out: [07_smoothing]}\n")
    course.build()
    assert "not part of this edition" in course.text("07_smoothing")
    assert [path.name for path in course.out.rglob("*07_smoothing*")] == ["07_smoothing.html"]
    assert "07_smoothing.ipynb" not in bundle(course).namelist()
