import os
import shutil

import pytest

# A system that allows no sandbox inside a sandbox. Root loses the right to make namespaces, and
# another user the right to mount /proc, which needs all of the present one to be in view.
NO_NESTING = """
for each; do
  shift
  case $each in
    CAP_SYS_ADMIN) set -- "$@" CAP_SETUID;;
    --as-pid-1) set -- "$@" "$each" --ro-bind /dev/null /proc/cmdline;;
    *) set -- "$@" "$each";;
  esac
done
"""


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
