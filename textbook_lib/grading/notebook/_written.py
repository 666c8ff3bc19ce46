"""Finding a student's written answers. When in doubt, a person is shown the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..cases import Suite
from ._cells import Cell
from ._handout import HEADING, Handout
from ._shown import joined, saved_with, text_as_markdown

_ELSEWHERE = "*[From elsewhere in the notebook:]*"
_ONLY_ELSEWHERE = "*[Nothing is under this question's heading. From elsewhere in the notebook:]*"
_NOT_READY = "Run this cell again once"
_MOST_MARKERS = 50  # in a cell
_MOST_OUTPUTS = 4  # cells whose outputs are shown with a question


@dataclass(eq=False)
class _Piece:
    """A cell of the student's, or the part of it under one heading.

    Attributes:
        owner: The question whose heading or prompt it comes under, if any.
        place: The question whose prompt came last, which differs if a heading was copied or moved.
        headed: Whether it shares its cell with the heading.
        last: Whether it ends its cell, and so is followed by the outputs.
    """

    cell: Cell
    text: str
    owner: str = ""
    place: str = ""
    headed: bool = False
    last: bool = True

    def shown(self) -> Iterator[str]:
        if self.text:
            yield text_as_markdown(self.cell, self.text)
        if self.last:
            yield from saved_with(self.cell)


def written_answers(cells: Sequence[Cell], suite: Suite) -> dict[str, str]:
    """Return each answer as self-contained Markdown, or "" if nothing added could be the answer."""
    if not suite.written:
        return {}
    handout = Handout(cells, suite)
    pieces = list(_pieces(cells, handout))
    _follow_places(pieces)
    return {name: joined(_answer(name, pieces, handout)) for name in handout.names}


def _pieces(cells: Sequence[Cell], handout: Handout) -> Iterator[_Piece]:
    owner = place = ""
    for cell in cells:
        given, markers = handout.has(cell), _markers(cell, handout)
        if not markers:
            if handout.answers_a_function(cell):
                owner = place = ""
            if given:
                owner = owner if cell.source.startswith("check") else ""
            elif (text := handout.without_prompts(cell.source)) or any(saved_with(cell)):
                yield _Piece(cell, text, owner, place)
            continue
        ends = [marker.start() for marker, _ in markers[1:]] + [len(cell.source)]
        above = cell.source[: markers[0][0].start()]
        for (marker, name), end in zip(markers, ends, strict=True):
            headed, last = marker.re is HEADING, end == len(cell.source)
            owner, place = name, place if headed else name
            parts = [] if given else [above, cell.source[marker.end() : end]]
            text, above = "\n\n".join(filter(None, map(handout.without_prompts, parts))), ""
            if text or (last and any(saved_with(cell))):
                yield _Piece(cell, text, owner, place, headed, last)


def _markers(cell: Cell, handout: Handout) -> list[tuple[re.Match[str], str]]:
    """Return the headings and the openings of prompts in a cell, each with its question."""
    found = [(m, m[1]) for m in HEADING.finditer(cell.source) if m[1] in handout.names]
    for opening, name in handout.openings.items():
        if opening in cell.source:
            matches = re.finditer(f"^{re.escape(opening)}", cell.source, re.MULTILINE)
            found += [(match, name) for match in matches]
    return sorted(found, key=lambda each: each[0].start())[:_MOST_MARKERS]


def _follow_places(pieces: Sequence[_Piece]) -> None:
    """Give a question with no answer what stands in its place under a copy of another's heading."""
    owners = {piece.owner for piece in pieces}
    at_home = {piece.owner for piece in pieces if piece.owner == piece.place} - {""}
    for piece in pieces:
        if piece.owner in at_home and piece.place and piece.place not in owners:
            piece.owner = piece.place


def _answer(name: str, pieces: Sequence[_Piece], handout: Handout) -> Iterator[str]:
    own = [piece for piece in pieces if piece.owner == name]
    for piece in own:
        yield from piece.shown()

    seen: set[str] = set()
    preface = [_ELSEWHERE if own else _ONLY_ELSEWHERE]
    for piece in pieces:
        if piece.owner:  # another's answer, or more than that
            is_more = (piece.owner in seen or "\n\n" in piece.text) and piece.cell.kind != "code"
            doubtful = not own and (
                is_more or piece.place == name or handout.names_question(piece.text, name)
            )
            seen.add(piece.owner)
        else:
            doubtful = (not own or piece.place == name) and handout.may_be_an_answer(
                piece.cell, after_a_question=bool(piece.place)
            )
        if doubtful:
            yield from [*preface, *piece.shown()]
            preface = []


def outputs_above(cells: Sequence[Cell], suite: Suite) -> dict[str, str]:
    """Return what each question may refer to: the last outputs of the set's cells before it."""
    handout = Handout(cells, suite)
    found: dict[str, str] = {}
    section: list[Cell] = []
    for cell in cells:
        if markers := _markers(cell, handout):
            for name in {name for _, name in markers} - found.keys():
                shown = filter(None, map(_results, reversed(section)))
                last = [text for _, text in zip(range(_MOST_OUTPUTS), shown, strict=False)]
                found[name] = joined(reversed(last))
        elif cell.kind != "code":
            section = [] if cell.source.startswith("## ") and handout.has(cell) else section
        elif cell.source.startswith("if check.ready(") or (
            handout.has(cell) and not cell.source.startswith("check")
        ):
            section.append(cell)
    return {name: found[name] for name in handout.names if found.get(name)}


def _results(cell: Cell) -> str:
    return joined(part for part in saved_with(cell) if _NOT_READY not in part)
