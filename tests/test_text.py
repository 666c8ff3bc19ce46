import re
import subprocess
import sys
import unicodedata

import numpy as np
import pytest

import textbook_lib
from textbook_lib import tokenize
from textbook_lib.text import ngrams


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Good plot, GOOD fun!", ["good", "plot", "good", "fun"]),
        ("", []),
        (" \t\r\n...", []),
        ("I saw a film", ["i", "saw", "a", "film"]),
        ("7 out of 10, 2nd best", ["7", "out", "of", "10", "2nd", "best"]),
        ("it's so-so", ["it", "s", "so", "so"]),
        ("it’s so—so", ["it", "s", "so", "so"]),
        ("snake_case", ["snake_case"]),
        ("यह फ़िल्म अच्छी है।", ["यह", "फ़िल्म", "अच्छी", "है"]),
        ("Cafe\u0301 CAFÉ", ["caf\u00e9", "caf\u00e9"]),
        ("ОЧЕНЬ хорошо", ["очень", "хорошо"]),
        ("فيلم جيد", ["فيلم", "جيد"]),
        ("good\u00a0fun 👍", ["good", "fun"]),
        ("❤\ufe0fgreat☺\ufe0e", ["great"]),
        ("👨\u200d👩\u200d👧 🏳\ufe0f\u200d🌈 👍🏽 🇬🇧 🏴\U000e0067\U000e0062\U000e007f", []),
        ("so❤\ufe0f\u200d🔥good", ["so", "good"]),
        ("1\ufe0f\u20e3st #\ufe0f\u20e3 ℹ\ufe0fnote Ⓜ\ufe0f 🅰\ufe0f", ["1", "st", "note"]),
        ("\u0301 ¯\\(\u0361°\u035c)/¯ -\u0301ok", ["ok"]),
        ("cafe\u00ad\u0301", ["café"]),
        ("one\u200btwo", ["one", "two"]),
        ("می\u200cخواهم\u200c \u200cبروم", ["می\u200cخواهم", "بروم"]),
        ("İyi İYİ I\u0307yi i\u0307yi iyi ılık", [*["iyi"] * 5, "ılık"]),
        ("ŻÓŁW ΟΔΟΣ Straße", ["żółw", "οδο\u03c2", "straße"]),
        ("half\ud83dan emoji", ["half", "an", "emoji"]),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


@pytest.mark.parametrize(
    "hidden",
    "\u00ad\u034f\u061c\u180e\u200c\u200d\u200e\u202c\u2060\u2069\u3164\ufe0f\ufeff\U000e0100",
)
def test_an_invisible_character_neither_splits_a_word_nor_makes_one(hidden):
    assert tokenize("_wonder_ful__ _ _film_".replace("_", hidden)) == ["wonderful", "film"]


def test_chinese_is_not_segmented_and_the_docs_say_so():
    assert tokenize("这部电影很好") == ["这部电影很好"]
    assert re.search(r"Chinese.*segmenter", tokenize.__doc__, re.DOTALL)


def test_the_fast_path_for_ascii_gives_the_same_words_as_the_general_one():
    rng = np.random.default_rng(0)
    for _ in range(200):
        text = "".join(map(chr, rng.integers(128, size=40)))
        assert tokenize(text) == re.findall(r"\w+", text.lower())
        assert tokenize(text + " é") == [*tokenize(text), "é"]


def test_tokens_are_nfc_whatever_the_input_form_and_survive_a_second_pass():
    rng = np.random.default_rng(1)
    for _ in range(200):
        text = "".join(rng.choice(list("aEéÅñộİßΣ한क़ि\u0301\u0307\u00ad\u200cی❤ ,-"), 12))
        tokens = tokenize(text)
        assert tokens == tokenize(unicodedata.normalize("NFD", text))
        assert tokens == tokenize(" ".join(tokens))
        assert all(unicodedata.is_normalized("NFC", token) for token in tokens)


@pytest.mark.parametrize("text", [["a", "b"], b"bytes", None, float("nan")])
def test_only_a_string_can_be_tokenised(text):
    with pytest.raises(TypeError, match=r"text must be one string.*for text in texts"):
        tokenize(text)


@pytest.mark.parametrize(
    ("n", "expected"), [(1, ["a", "b", "a"]), (2, ["a b", "b a"]), (3, ["a b a"]), (4, [])]
)
def test_ngrams(n, expected):
    assert ngrams(["a", "b", "a"], n) == expected


def test_ngrams_refuse_a_string_and_a_length_below_one():
    with pytest.raises(TypeError, match="Tokenise"):
        ngrams("not good", 2)
    with pytest.raises(ValueError, match="n is 0"):
        ngrams(["a"], 0)


@pytest.mark.parametrize(
    "statement",
    ["import textbook_lib", "from textbook_lib import tokenize, BagOfWords, NaiveBayes, plots"],
)
def test_importing_loads_no_heavy_library(statement):
    code = f"{statement}\nimport sys\nprint(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert "textbook_lib" in loaded
    assert not loaded & {"scipy", "matplotlib", "sklearn", "pandas", "pooch"}


def test_every_public_name_can_be_imported_and_no_other():
    assert [getattr(textbook_lib, name).__name__ for name in textbook_lib.__all__] == list(
        textbook_lib.__all__
    )
    with pytest.raises(AttributeError, match="tokenise"):
        _ = textbook_lib.tokenise
