import socket
import threading
from http.client import HTTPConnection

from click.testing import CliRunner

from textbook_lib._files import write
from textbook_lib.cli import main
from textbook_lib.site import open_server


def test_the_server_shows_the_site_on_loopback(tmp_path):
    write(tmp_path / "index.html", "hello")
    with open_server(tmp_path, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        assert server.server_address[0] == "127.0.0.1"
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", "/")
        assert connection.getresponse().read() == b"hello"
        server.shutdown()


def test_serve_explains_a_missing_site_and_a_busy_port(tmp_path):
    result = CliRunner().invoke(main, ["serve", "--out", str(tmp_path)])
    assert result.exit_code == 2 and "textbook build" in result.output
    write(tmp_path / "index.html", "")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", "--out", str(tmp_path), "--port", port])
    assert result.exit_code == 2 and "another with --port" in result.output
