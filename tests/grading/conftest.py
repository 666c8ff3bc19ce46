import threading

import pytest

from textbook_lib.site import open_server


@pytest.fixture
def no_sandbox_at_all(tmp_path_factory, monkeypatch):
    """A computer with no bubblewrap, whose registry does not have Python for WebAssembly."""
    empty = tmp_path_factory.mktemp("empty")
    with open_server(empty, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("PATH", str(empty))
        monkeypatch.setenv("TEXTBOOK_RUNTIME", str(tmp_path_factory.mktemp("runtime")))
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield
        server.shutdown()
