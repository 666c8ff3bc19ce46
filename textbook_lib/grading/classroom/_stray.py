"""Written answers that are not under their heading, so that a person sees them before a 0."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from ..cases import Judgement, Suite, cell_digest
from ..notebook import HEADING, Cell

_PREFACE = "[Nothing is under this question's heading. This text is from another cell.]"
_LONGEST = 5_000


def with_stray_text(judgement: Judgement, cells: Sequence[Cell], suite: Suite) -> Judgement:
    """Fill each blank written answer with any text of the student's that no question claims."""
    answers = judgement.written.values()
    if all(answers):
        return judgement
    stray = [text for text in _own_text(cells, suite) if not any(text in a for a in answers)]
    if not stray:
        return judgement
    shown = "\n\n".join([_PREFACE, *stray])[:_LONGEST]
    return replace(judgement, written={k: text or shown for k, text in judgement.written.items()})


def _own_text(cells: Sequence[Cell], suite: Suite) -> Iterator[str]:
    """Yield the cells of prose or comments that were added after the first written question."""
    prompts = tuple(question.prompt for question in suite.written if question.prompt)

    def precedes(cell: Cell) -> bool:
        return not (HEADING.search(cell.source) or cell.source.startswith(prompts))

    for cell in dropwhile(precedes, cells):
        text = cell.source[:_LONGEST].strip()
        if not text or HEADING.search(text) or cell_digest(text) in suite.released:
            continue
        if cell.kind != "code" or all(line.strip()[:1] in "#" for line in text.splitlines()):
            yield text
