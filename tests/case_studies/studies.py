import os
from pathlib import Path

import nbformat
import pytest

FOLDER = Path(__file__).parents[2] / "book" / "case_studies"
each_study = pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda p: p.stem)
needs_data = pytest.mark.skipif(
    not os.environ.get("TEXTBOOK_DATA"),
    reason="needs the downloaded corpora: set TEXTBOOK_DATA to their folder",
)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]
