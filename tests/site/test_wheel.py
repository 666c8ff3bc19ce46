import os
import subprocess
import sys

import pytest

from textbook_lib.site import build_wheel

# The help lists every command, and `textbook gradescope` packs the wheel.
PROGRAM = """
import sys
sys.modules.update(dict.fromkeys(["sphinx", "myst_nb", "nbclient", "bs4"]))  # not installed
from textbook_lib import cli, site
cli.main(["--help"], standalone_mode=False)
print(site.__file__)
with open("again.whl", "wb") as file:
    file.write(site.build_wheel()[1])
"""


@pytest.mark.slow
def test_the_wheel_installs_and_packs_itself_again_without_the_book_extra(tmp_path):
    name, content = build_wheel()
    (tmp_path / name).write_bytes(content)
    target = tmp_path / "installed"
    install = ["install", "--quiet", "--no-index", "--no-deps", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", *install, tmp_path / name], check=True)
    assert list(target.glob("*/textbook*")), "pip made no `textbook` command"
    assert (target / "textbook_lib/site/extension/static/textbook.css").is_file()

    environment = {**os.environ, "PYTHONPATH": str(target)}
    command = [sys.executable, "-c", PROGRAM]
    output = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert "gradescope" in output and str(target) in output
    assert (tmp_path / "again.whl").read_bytes() == content
