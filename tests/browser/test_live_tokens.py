"""The live classifier splits a text into the same words as the library."""

import sys
import unicodedata
from pathlib import Path

import numpy as np

import textbook_lib
from textbook_lib import tokenize

SCRIPT = Path(textbook_lib.__file__).parent / "site/extension/live/live.js"
TRICKY = "aIİıiΣéیकि가ᅡ1_ -'❤👩ℹ½\u0301\u0307\u0323\u00ad\u200b\u200c\u200d\u2060\ufe0f\u20e3\u3164"


def test_on_every_character_and_on_mixtures_of_the_tricky_ones(browser):
    # Chromium and Python know different versions of Unicode, so keep to what both have assigned.
    page = browser.new_page()
    page.add_script_tag(path=SCRIPT)
    characters = map(chr, range(sys.maxunicode + 1))
    known = "".join(c for c in characters if unicodedata.category(c) not in ("Cn", "Co", "Cs"))
    known = page.evaluate(r"text => text.replace(/\p{Cn}/gu, '')", known)
    texts = [
        " ".join(f"{c}a{c}b" for c in known[start : start + 100])
        for start in range(0, len(known), 100)
    ]
    texts += map("".join, np.random.default_rng(0).choice(list(TRICKY), (3000, 6)))
    found = page.evaluate("texts => texts.map(text => Live.tokenize(text).join(' '))", texts)
    assert found == [" ".join(tokenize(text)) for text in texts]
