"""Long passages that a few answers to one question share, found by an index of their phrases."""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

_PIECE = re.compile(
    r'(?P<prose>#.*|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\')|(?P<name>(?<![.\w])[^\W\d]\w*)|\w+|\S'
)
# Each ideograph counts as a word, and a picture's data as none.
_WORD = re.compile(r"(data:[\w/+]+;base64,[\w+/=]*)|[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_KEPT_NAMES = {*keyword.kwlist, *dir(builtins)}
_GIVEN_PHRASE = 6  # units in a row that show a passage to be the course's own
_LONGEST_EXCERPT = 1500  # characters


@dataclass(frozen=True)
class Units:
    """The words or the symbols of a text, and where each stands in it."""

    text: str
    units: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]

    def phrases(self, length: int) -> Iterator[tuple[int, int]]:
        for start in range(len(self.units) - length + 1):
            yield start, hash(self.units[start : start + length])

    def without(self, given: set[int]) -> "Units":
        """Return what is left when the phrases in `given` are taken out."""
        starts = [start for start, phrase in self.phrases(_GIVEN_PHRASE) if phrase in given]
        gone = {start + i for start in starts for i in range(_GIVEN_PHRASE)}
        kept = [i for i in range(len(self.units)) if i not in gone]
        units, spans = tuple(self.units[i] for i in kept), tuple(self.spans[i] for i in kept)
        return Units(self.text, units, spans)


@dataclass(frozen=True)
class Passage:
    size: int
    excerpts: dict[int, str]  # by student


def words(text: str, *, is_code: bool = False) -> Units:
    """Return the words of prose, or those of code's comments and docstrings."""
    parts = [m.span() for m in _PIECE.finditer(text) if m["prose"]] if is_code else [(0, len(text))]
    found = [m for start, end in parts for m in _WORD.finditer(text, start, end) if not m[1]]
    return Units(text, tuple(m[0].casefold() for m in found), tuple(m.span() for m in found))


def symbols(code: str) -> Units:
    """Return code without its comments and layout. All variables are alike, as renaming is easy."""
    found = [m for m in _PIECE.finditer(code) if not m["prose"]]
    units = ("x" if m["name"] and m[0] not in _KEPT_NAMES else m[0] for m in found)
    return Units(code, tuple(units), tuple(m.span() for m in found))


def given_phrases(texts: Sequence[Units]) -> set[int]:
    return {phrase for each in texts for _, phrase in each.phrases(_GIVEN_PHRASE)}


def shared(answers: Mapping[int, Units], phrase: int, least: int, most: int) -> Iterator[Passage]:
    """Yield what two to `most` students share, if its phrases cover `least` units or more."""
    long = {who: each for who, each in answers.items() if len(each.units) >= least}
    holders: dict[int, dict[int, int]] = defaultdict(dict)
    for who, answer in long.items():
        for start, key in answer.phrases(phrase):
            if len(holders[key]) <= most:
                holders[key].setdefault(who, start)

    covered: dict[tuple[int, ...], dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for starts in holders.values():
        if 1 < len(starts) <= most:
            for who, start in starts.items():
                covered[tuple(starts)][who].update(range(start, start + phrase))
    for group in covered.values():
        if (size := min(map(len, group.values()))) >= least:
            yield Passage(size, {who: _excerpt(long[who], places) for who, places in group.items()})


def _excerpt(answer: Units, places: set[int]) -> str:
    start, end = answer.spans[min(places)][0], answer.spans[max(places)][1]
    line = answer.text.rfind("\n", 0, start) + 1
    text = answer.text[line if start - line < 80 else start : end]
    return text if len(text) <= _LONGEST_EXCERPT else f"{text[:_LONGEST_EXCERPT]}…"
