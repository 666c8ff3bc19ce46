"""Finding a student's written answers, by the text of the cells alone."""

import re
from collections.abc import Sequence

from ..cases import Suite, Written, cell_digest
from ._cells import Cell

HEADING = re.compile(r"\*\*Your answer \((\w+)\):?\*\*:?")
PLACEHOLDER = "*Double-click this cell and replace this line with your answer.*"
_LONGEST = 20_000


def written_answers(cells: Sequence[Cell], suite: Suite) -> dict[str, str]:
    return {question.name: _answer(cells, question, suite) for question in suite.written}


def _answer(cells: Sequence[Cell], question: Written, suite: Suite) -> str:
    """Return the last text under the answer's heading or, if that was deleted, under the prompt."""
    under_heading, under_prompt = [], []
    for i, cell in enumerate(cells):
        heading = next((m for m in HEADING.finditer(cell.source) if m[1] == question.name), None)
        if heading:
            under_heading.append((i, cell.source[heading.end() :]))
        elif question.prompt and cell.source.lstrip().startswith(question.prompt):
            under_prompt.append((i, cell.source.lstrip().removeprefix(question.prompt)))

    for i, start in [*under_prompt[-20:], *under_heading[-20:]][::-1]:
        parts = [HEADING.split(start)[0]]
        for cell in cells[i + 1 : i + 20]:  # cells that the student added
            if cell.kind == "code" or HEADING.search(cell.source):
                break
            if cell_digest(cell.source) in suite.released or cell.source.startswith("## "):
                break
            parts.append(cell.source)
        if text := "\n\n".join(parts).replace(PLACEHOLDER, "").strip():
            return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}\n[cut short]"
    return ""
