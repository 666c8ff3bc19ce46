"""Reading a notebook file."""

import json

import pytest

from tests.grading.judge.judging import (
    ALL,
    grade,
    points,
)
from tests.grading.submissions import answered, as_json, blank
from textbook_lib.grading.notebook import PLACEHOLDER, Cell, NotebookError, read_notebook


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_metadata_line_ends_and_encoding_do_not_matter(encoding):
    notebook = json.loads(as_json(answered()))
    notebook["metadata"] = {"kernelspec": {"name": "conda-env-nlp-py"}}
    for cell in notebook["cells"]:
        del cell["metadata"], cell["id"]
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
    notebook["cells"].append({"cell_type": "markdown", "source": "café"})
    data = json.dumps(notebook, ensure_ascii=False).encode(encoding, errors="replace")
    assert points(grade(read_notebook(data))) == ALL


@pytest.mark.parametrize(
    "data", [b"", b"%PDF-1.4", b"[]", b'{"cells": 3}', b'{"cells": [{}]}', b"[" * 100_000]
)
def test_a_file_that_is_no_notebook_says_so(data):
    with pytest.raises(NotebookError, match="Save it again"):
        read_notebook(data)


def test_what_jupyter_writes_beyond_strict_json_is_read():
    data = b'{"cells": [{"cell_type": "code", "source": "\\ud83d\tx", "outputs": [NaN]}]}'
    assert read_notebook(data) == [Cell("code", "?\tx")]


def test_written_answers_are_found_by_their_text():
    def written(change):
        cells = []
        for cell in blank():
            cells += change(cell) if "(why_held_out)" in cell.source else [cell]
        return grade(cells).written

    def typed(cell):
        return [Cell("markdown", cell.source.replace(PLACEHOLDER, "Zero."))]

    expected = {"why_held_out": "Zero.", "loss_and_accuracy": ""}
    assert written(typed) == expected
    assert written(lambda cell: [cell, Cell("markdown", "Zero.")]) == expected
    assert written(lambda cell: [Cell("markdown", "Zero.")]) == expected
    assert written(lambda cell: [*typed(cell), cell]) == expected
    assert written(lambda cell: [])["why_held_out"] == ""
