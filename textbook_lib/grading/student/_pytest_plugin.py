"""Makes `pytest NOTEBOOK` run one test for each question.

pytest loads this wherever the package is installed, so it imports the rest only for a notebook.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ...course import CourseError

if TYPE_CHECKING:
    from ..cases import Judgement, Suite
    from ..notebook import Cell


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    option = parent.config.getoption
    if file_path.suffix != ".ipynb" or option("nbval", False) or option("nbval_lax", False):
        return None
    if not parent.session.isinitpath(file_path):  # only come across, and perhaps someone else's
        return None
    from ..notebook import read_notebook_file
    from ._identify import public_suite

    try:
        cells = read_notebook_file(file_path)
        suite = public_suite(cells, file_path)
    except CourseError as error:
        raise pytest.UsageError(str(error)) from None
    if suite is None:
        return None
    return Notebook.from_parent(parent, path=file_path, cells=cells, suite=suite)


class Notebook(pytest.File):
    def __init__(self, *, cells: list[Cell], suite: Suite, **options: Any) -> None:
        super().__init__(**options)
        self.cells, self.suite = cells, suite

    def collect(self) -> Iterator[pytest.Item]:
        for question in self.suite.questions:
            yield Answer.from_parent(self, name=question.name)
        if not self.suite.questions:
            for written in self.suite.written:
                yield WrittenAnswer.from_parent(self, name=written.name)

    @cached_property
    def judgement(self) -> Judgement:
        from ..judge import judge
        from ._identify import launcher_for

        launcher, warning = launcher_for(self.path)
        if warning:
            self.warn(pytest.PytestWarning(warning))
        return judge(self.cells, self.suite, launcher)


class Answer(pytest.Item):
    parent: Notebook

    def runtest(self) -> None:
        from ..diagnosis import as_text, printable

        judgement = self.parent.judgement
        [result] = [each for each in judgement.questions if each.name == self.name]
        if not result.passed:
            report = [as_text(result), *map(printable, judgement.notes)]
            pytest.fail("\n".join(report), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name


class WrittenAnswer(Answer):
    def runtest(self) -> None:
        if not self.parent.judgement.written[self.name]:
            pytest.fail(f"{self.name} is not answered yet.", pytrace=False)
