"""From a string to its tokens."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

__all__ = ["ngrams", "tokenize"]

# A table for UTF-8 that lowers ASCII capitals, and turns ASCII punctuation into spaces.
_ASCII_WORDS = re.sub(rb"[^\w\x80-\xff]", b" ", bytes(range(256))).lower()
# Characters that show nothing, although Unicode files them under marks or letters.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# A zero-width non-joiner is part of Persian spelling, so between Arabic letters it stays.
_STRAY_NON_JOINER = re.compile("(?<![\u0620-\u06ff])\u200c|\u200c(?![\u0620-\u06ff])")


def tokenize(text: str) -> list[str]:
    """Split a text into lower-case words, normalised to NFC.

    A word is a run of letters, digits and underscores in any script, with their combining marks.
    Invisible characters, such as the soft hyphen, are dropped. All else, the apostrophe and emoji
    included, only separates words. Chinese, Japanese and Thai put no spaces between words, so they
    need a segmenter in place of this function.

    >>> tokenize("It's a 10, I'd say!")
    ['it', 's', 'a', '10', 'i', 'd', 'say']
    """
    if not isinstance(text, str):
        raise TypeError(
            f"text must be one string, not {type(text).__name__}. "
            "For several texts, write [tokenize(text) for text in texts]."
        )
    # Deal with ASCII first, which is quickest on bytes. For most English texts that is all.
    pieces = text.encode(errors="replace").translate(_ASCII_WORDS).decode().split()
    if text.isascii():
        return pieces
    words = []
    for piece in pieces:
        if piece.isascii():
            words.append(piece)
        else:
            words += _words_beyond_ascii(piece)
    return words


@lru_cache(maxsize=2**14)  # a few thousand words make up most of any language's text
def _words_beyond_ascii(piece: str) -> list[str]:
    piece = _STRAY_NON_JOINER.sub("", "".join(map(_in_a_word, piece)))
    # lower() turns İ into an i with a second dot, which may then stand among other marks.
    piece = unicodedata.normalize("NFD", piece).lower()
    piece = re.sub(r"i[^\w ]+", lambda marked: marked[0].replace("\u0307", ""), piece)
    return re.findall(r"\w\S*", unicodedata.normalize("NFC", piece))  # no word starts with a mark


@cache
def _in_a_word(character: str) -> str:
    """Return the character if words may hold it, nothing if it is invisible, and else a space."""
    category = unicodedata.category(character)
    if character in "\u200bℹ":  # the zero-width space, and the one emoji that is filed as a letter
        return " "
    if character in "_\u200c":
        return character
    if category == "Cf" or _BLANK.match(character):
        return ""
    return character if category[0] == "L" or category in ("Mn", "Mc", "Nd", "Nl") else " "


def ngrams(tokens: Sequence[str], n: int) -> list[str]:
    """Return every run of `n` neighbouring tokens, joined by spaces.

    >>> ngrams(["not", "very", "good"], 2)
    ['not very', 'very good']
    """
    if isinstance(tokens, str):
        raise TypeError("tokens is a string. Tokenise it first: ngrams(tokenize(text), n).")
    if n < 1:
        raise ValueError(f"n is {n}. Choose a whole number, 1 or more.")
    return list(map(" ".join, zip(*(tokens[start:] for start in range(n)), strict=False)))
