import socket
import threading
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from textbook_lib._files import write
from textbook_lib.cli import main
from textbook_lib.course import CourseError
from textbook_lib.site import open_server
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


def test_the_server_shows_the_site_on_loopback(tmp_path):
    with open_server(folder(tmp_path, {"index.html": "hello"}), 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        assert server.server_address[0] == "127.0.0.1"
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", "/")
        assert connection.getresponse().read() == b"hello"
        server.shutdown()


def test_serve_explains_a_missing_site_and_a_busy_port(tmp_path):
    result = CliRunner().invoke(main, ["serve", "--out", str(tmp_path)])
    assert result.exit_code == 2 and "textbook build" in result.output
    folder(tmp_path, {"index.html": ""})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", "--out", str(tmp_path), "--port", port])
    assert result.exit_code == 2 and "another with --port" in result.output
