"""An author's test as source that stands on its own, for it runs where the rubric is not."""

import ast
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ...course import CourseError
from ..cases import TEST
from ..notebook import needed, statements


def source_of_test(test: Callable[..., Any], rubric: Path) -> str:
    """Return the test's definition, under those imports and helpers of the rubric that it uses."""
    nodes = ast.parse(rubric.read_bytes()).body
    decorated = {
        node.decorator_list[0].lineno: node
        for node in nodes
        if isinstance(node, ast.FunctionDef) and node.decorator_list
    }
    line = getattr(getattr(test, "__code__", None), "co_firstlineno", 0)
    if line not in decorated:
        raise CourseError("Write each test as a def under @question.test, at the left margin.")
    node = decorated[line]
    node.name, node.decorator_list = TEST, []
    [definition] = statements(ast.unparse(node))
    others = [line for each in nodes if each is not node for line in _one_name_each(each)]
    helpers = statements("\n".join(others))
    parts = [*needed(helpers, definition.uses), definition]
    if any("rubric" in part.uses for part in parts):  # it would bring all the rest along
        raise CourseError("A test cannot use `rubric` or a question. Give it helpers of its own.")
    return "\n".join(part.source for part in parts)


def _one_name_each(node: ast.stmt) -> Iterator[str]:
    """Split an import, since a browser may lack the names that the test does not use."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for name in node.names:
            yield ast.unparse(type(node)(**{**vars(node), "names": [name]}))
    else:
        yield ast.unparse(node)
