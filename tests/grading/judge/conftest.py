import os
import shutil

import pytest

from tests.grading.judge.judging import NO_NESTING


@pytest.fixture
def before_bubblewrap(monkeypatch, tmp_path):
    """Give a function that puts some lines of shell in front of each start of bubblewrap."""

    def wrap(script):
        folder = tmp_path / f"wrapper{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        (folder / "bwrap").write_text(f'#!/bin/sh\n{script}\nexec {shutil.which("bwrap")} "$@"\n')
        (folder / "bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    return wrap


@pytest.fixture(params=["from a template", "started anew"])
def way(request, before_bubblewrap):
    """Run a test for both ways in which `Sandbox` makes a worker."""
    if request.param == "started anew":
        before_bubblewrap(NO_NESTING)
    return request.param
