import json
import os
import secrets
import socket
import subprocess
import sys
import time

import pytest

from tests.book.built import COURSE
from textbook_lib.grading.authoring import student_notebook

FORGETS_ALPHA_V = (
    "def smooth_counts(counts, alpha): return (counts + alpha) / counts.sum(axis=1, keepdims=True)"
)


@pytest.fixture
def lab(browser, tmp_path):
    """The address of an exercise in a JupyterLab of its own."""
    pytest.importorskip("jupyterlab")
    notebook = student_notebook(COURSE, "07_smoothing")
    (tmp_path / "07_smoothing.ipynb").write_text(notebook, encoding="utf-8")
    settings = tmp_path / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    # Draw every cell, and not only those in view.
    (settings / "tracker.jupyterlab-settings").write_text(json.dumps({"windowingMode": "none"}))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = secrets.token_hex()
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    offline = [
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    folders = {f"JUPYTER_{name}_DIR": str(tmp_path / name.lower()) for name in ("CONFIG", "DATA")}
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options, *offline, "--ServerApp.port_retries=0"],
        cwd=tmp_path,
        env={**os.environ, **folders, "JUPYTER_TOKEN": token},
    ) as server:
        try:
            while not list((tmp_path / "data/runtime").glob("jpserver-*.json")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/lab/tree/07_smoothing.ipynb?token={token}"
        finally:
            server.terminate()


def test_a_wrong_answer_gets_its_hint(browser, lab):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(lab)
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content", has_text="def smooth_counts").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(FORGETS_ALPHA_V)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()

    page.locator(".jp-CodeCell", has_text="check.summary()").locator(".jp-RenderedHTML").wait_for()
    result = page.locator(".jp-CodeCell", has_text="check(smooth_counts)").locator(".jp-OutputArea")
    assert "the line is still the unsmoothed one" in " ".join(result.inner_text().split())
    assert "Traceback" not in page.locator(".jp-Notebook").inner_text()
    page.close()
