import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from textbook_lib.cli import main

GUIDE = Path(__file__).parents[2] / "docs" / "writing-problems.md"


@pytest.fixture
def definition(tmp_path, monkeypatch):
    """The guide's example, in a private folder that is the working one."""
    path = tmp_path / "solutions" / "problems" / "midterm.py"
    path.parent.mkdir(parents=True)
    example = re.search(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    path.write_text(example[1], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return path


@pytest.fixture
def textbook():
    def run(command, *more, status=0):
        arguments = [*command.split(), *map(str, more)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
