import pytest

from textbook_lib._files import write
from textbook_lib.course import CourseError
from textbook_lib.site._publish import MANIFEST, publish


def folder(path, files):
    for name, text in files.items():
        write(path / name, text)
    return path


def contents(path):
    files = (file for file in path.rglob("*") if file.is_file() and file.name != MANIFEST)
    return {file.relative_to(path).as_posix(): file.read_text() for file in files}


def test_stale_pages_go_and_other_files_stay(tmp_path):
    out = folder(tmp_path / "out", {"CNAME": "mine", "book/notes.txt": "mine"})
    publish(folder(tmp_path / "1", {"index.html": "1", "book/a.html": "1", "old/b.html": "1"}), out)
    publish(folder(tmp_path / "2", {"index.html": "2"}), out)
    assert contents(out) == {"CNAME": "mine", "book/notes.txt": "mine", "index.html": "2"}
    assert not (out / "old").exists()


def test_another_sites_file_is_not_overwritten(tmp_path):
    out = folder(tmp_path / "out", {"index.html": "my home page"})
    with pytest.raises(CourseError, match=r"index\.html"):
        publish(folder(tmp_path / "site", {"a.html": "new", "index.html": "new"}), out)
    assert contents(out) == {"index.html": "my home page"}


@pytest.mark.parametrize("manifest", ['{"version": 1, "files": ["../keep"]}', "[]", "{"])
def test_a_damaged_manifest_deletes_nothing(tmp_path, manifest):
    folder(tmp_path, {"keep": "mine", f"out/{MANIFEST}": manifest})
    publish(folder(tmp_path / "site", {"a.html": "new"}), tmp_path / "out")
    assert (tmp_path / "keep").exists() and (tmp_path / "out/a.html").exists()
