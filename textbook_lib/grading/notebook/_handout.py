"""Telling what a student added to a notebook from what they were handed."""

import base64
import re
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from keyword import kwlist

import msgspec

from ..cases import PACKED, Suite, cell_digest
from ._cells import Cell
from ._shown import PICTURE, saved_with

HEADING = re.compile(r"\*\*Your answer \((\w+)\):?\*\*:?")
PLACEHOLDER = "*Double-click this cell and replace this line with your answer.*"
_SENTENCE = 5  # words
_LARGEST_SUITE = 8 * 1024**2
_CHECKS = re.compile(r"(?:\s*check(?:\.\w+)?\([\w\"', ]*\))+\s*")
_DEFINITION = re.compile(r"^(?:def|class) .*(?:\n(?:[ \t)].*)?$)*+", re.MULTILINE)
_COMMENT_OR_STRING = re.compile(r"#(.*)|(\"\"\"|''')((?s:.*?))(?:\2|\Z)|([\"'])(.*?)(?:\4|$)", re.M)
# Three words side by side, none a keyword, are not Python.
_PROSE = re.compile(
    rf"^%%(?:markdown|latex|html)|^(?! *[!%]).*?(?:\b(?!(?:{'|'.join(kwlist)})\b)\w++ ){{3}}",
    re.MULTILINE,
)
_NAME = re.compile(
    r"^[#*_ ]*(?:(?:full|student|my) )?(?:name|id|number|e-?mail|date|group)[*_ ]*:.{0,60}$",
    re.IGNORECASE | re.MULTILINE,
)


class _Question(msgspec.Struct):
    name: str
    prompt: str


class _Release(msgspec.Struct):
    released: list[str]
    written: list[_Question]


@lru_cache(maxsize=2)
def _release(packed: str) -> _Release:
    """Read what a notebook says it was released with. A false claim can only hide its own text."""
    try:
        body = base64.b64decode(packed.partition(":")[2])
        data = zlib.decompressobj().decompress(body, _LARGEST_SUITE)
        strict = re.sub(rb"(?<=[\[,:-])(?:Infinity|NaN)", b"0", data)
        return msgspec.json.decode(strict, type=_Release)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        return _Release([], [])


class Handout:
    """The set as it is now, and as it was when this notebook was released."""

    def __init__(self, cells: Sequence[Cell], suite: Suite) -> None:
        packed = next(filter(None, (PACKED.search(cell.source) for cell in cells)), None)
        then = _release(packed[1] if packed else "")
        self._suite, self._released = suite, {*suite.released, *then.released}
        now = [(question.name, question.prompt) for question in suite.written]
        self.names = [name for name, _ in now]
        # Where one answer's cell follows another's, the prompt is that cell and says nothing.
        self._prompts = {
            (name, prompt)
            for name, prompt in now + [(each.name, each.prompt) for each in then.written[:50]]
            if name in self.names and not HEADING.search(prompt)
        }
        self._functions = "|".join(question.name for question in suite.questions) or "(?!)"

    def has(self, cell: Cell) -> bool:
        """Say whether a cell is as it was handed out, or only calls `check`."""
        return (
            cell_digest(cell.source) in self._released
            or cell.source in self._suite.worked
            or (cell.kind == "code" and bool(_CHECKS.fullmatch(cell.source)))
        )

    @cached_property
    def openings(self) -> dict[str, str]:
        """The first paragraph of each prompt, with its question, unless two questions share it."""
        pairs = {(prompt.partition("\n\n")[0], name) for name, prompt in self._prompts if prompt}
        texts = [text for text, _ in pairs]
        return {text: name for text, name in sorted(pairs) if texts.count(text) == 1}

    def without_prompts(self, text: str) -> str:
        """Return what is left of a text without the questions' paragraphs and the placeholder."""
        text = "\n" + text.replace(PLACEHOLDER, "").replace(PLACEHOLDER.strip("*"), "")
        paragraphs = {part for _, prompt in self._prompts for part in prompt.split("\n\n") if part}
        for paragraph in sorted(paragraphs, key=len, reverse=True):
            text = text.replace(f"\n{paragraph}", "\n")
        return text.strip() if text.strip("#*_\"' \t\n\xa0") else ""

    def names_question(self, text: str, name: str) -> bool:
        """Say whether a text has a question's name, title or number, as a label for its answer."""
        labels = [rf"\b{name}\b"] if "_" in name else [rf"\({name}\)"]
        for opening in (opening for opening, owner in self.openings.items() if owner == name):
            if title := re.match(r"#+ (?:(\d+)\. )?(?:Written: )?(.{2,})", opening):
                labels.append(re.escape(title[2]))
                if title[1]:
                    labels.append(rf"(?:^[#*_ (]*|\b(?:q|question|exercise) ?){title[1]}\b(?!\.\d)")
        place = self.names.index(name) + 1
        labels.append(rf"\b(?:q|question|written|answer) ?{place}\b")
        if place == 2:
            labels.append(r"\b(?:second|next|both) (?:written )?(?:question|answer)")
        return bool(re.search("|".join(labels), text, re.IGNORECASE | re.MULTILINE))

    def answers_a_function(self, cell: Cell) -> bool:
        pattern = rf"^(?:def (?:{self._functions})\b|(?:{self._functions}) *=|if check\.ready\()"
        return cell.kind == "code" and bool(re.search(pattern, cell.source, re.MULTILINE))

    def may_be_an_answer(self, cell: Cell, *, after_a_question: bool) -> bool:
        """Say whether a cell of the student's, under no question, is more than work on the code."""
        if cell.kind != "code":
            return bool(cell.attachments or _NAME.sub("", cell.source).strip())
        source = _NAME.sub("", PACKED.sub("", cell.source[:200_000]))
        outside = _DEFINITION.sub("", source)
        words = sum(len(text.split()) for text in self._own_words(outside))
        code = _COMMENT_OR_STRING.sub("", source)
        only_words = words and not re.sub(r"\bprint\b|[()\s]", "", code)
        if words >= _SENTENCE or only_words or _PROSE.search(code):
            return True
        inside = "\n".join(self._own_words(source))
        if any(self.names_question(inside, name) for name in self.names):
            return True
        if after_a_question and not re.search(rf"\b(?:{self._functions})\(", source):
            return bool(outside.strip())
        return any(PICTURE.search(part) for part in saved_with(cell))

    def _own_words(self, source: str) -> list[str]:
        """Return the comments and strings in some code, apart from those that the set has."""
        texts = [(m[1] or m[3] or m[5] or "").strip() for m in _COMMENT_OR_STRING.finditer(source)]
        return [text for text in texts if text not in self._code]

    @cached_property
    def _code(self) -> str:
        starters = [question.starter for question in self._suite.questions]
        return "\n".join([*self._suite.provided, *self._suite.worked, *starters])
