"""The real site, as files."""

import re
import subprocess
import sys
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from tests.book.built import COURSE, PAGES
from textbook_lib.site.sources import all_pages

WITH_CODE = [page for page in PAGES if page.runs() or page.path.suffix == ".ipynb"]
MYST = r"\{[a-z:-]+\}`|^ *[`:]{3,} *\{|^:[\w-]+:|^\([\w-]+\)=|^% |\$\$ *\(|^\+\+\+"


@cache
def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@cache
def anchors(path):
    return {tag["id"] for tag in soup(path).select("[id]")}


def download(site, page):
    name = page.name.removeprefix("book/").replace("/", "_")
    return nbformat.read(site / "downloads" / f"chapter_{name}.ipynb", 4)


def test_every_page_is_in_the_table_of_contents():
    assert set(all_pages(COURSE)) == {page.name for page in PAGES}


def test_the_site_is_small_and_holds_no_sources(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 90e6
    assert not [path for path in files if path.suffix in (".py", ".md")]
    assert not [path for path in files if b"BEGIN SOLUTION" in path.read_bytes()]


def test_no_link_or_anchor_is_broken(site):
    broken = []
    for page in [site / "index.html", *(site / "book").rglob("*.html")]:
        for tag in soup(page).select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag.get("src") or "")
            if address.scheme or address.netloc:
                continue
            target = (page.parent / unquote(address.path)).resolve() if address.path else page
            if not (target.is_file() and target.is_relative_to(site)) or (
                address.fragment and unquote(address.fragment) not in anchors(target)
            ):
                broken.append(f"{page.name}: {address.geturl()}")
    assert broken == []


@pytest.mark.parametrize("name", COURSE.set_names())
def test_a_chapters_sections_are_numbered_with_no_gap(site, name):
    numbers = soup(site / "book" / f"{name}.html").select("article h2 .section-number")
    found = [int(number.get_text().split(".")[1]) for number in numbers]
    assert found and found == list(range(1, len(found) + 1))


@pytest.mark.parametrize("name", COURSE.set_names())
def test_each_set_is_offered_by_its_chapter_and_in_the_zip(site, name):
    chapter = soup(site / "book" / f"{name}.html").article
    assert chapter.select(f"a[href='../downloads/{name}.ipynb']")
    assert chapter.select(f"a[href='../downloads/chapter_{name}.ipynb']")
    assert "load_check" not in soup(site / "book/exercises" / f"{name}.html").get_text()
    with zipfile.ZipFile(site / "downloads/exercises.zip") as bundle:
        assert f"{name}.ipynb" in bundle.namelist()


@pytest.mark.parametrize("page", WITH_CODE, ids=str)
def test_a_downloaded_page_has_its_code_and_no_myst(site, page):
    notebook = download(site, page)
    nbformat.validate(notebook)
    text = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert re.findall(MYST, text, re.MULTILINE) == []
    assert text.count("<details>") >= page.markdown().count("{solution}")
    assert [cell.source for cell in notebook.cells if cell.cell_type == "code"] == [
        cell.source
        for cell in page.notebook().cells
        if cell.cell_type == "code" and "remove-cell" not in cell.metadata.get("tags", ())
    ]


def test_no_downloaded_page_uses_a_name_from_a_removed_cell(site):
    files = sorted(site.glob("downloads/chapter_*.ipynb"))
    assert len(files) == len(WITH_CODE)
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select=F821"]
    result = subprocess.run([*command, *files], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_downloaded_chapter_runs_in_an_empty_folder(site, tmp_path):
    notebook = download(site, next(page for page in PAGES if page.name == "book/01_task"))

    def printed():
        outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
        return "".join(output.get("text", "") for output in outputs)

    stored = printed()
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert stored and printed() == stored
