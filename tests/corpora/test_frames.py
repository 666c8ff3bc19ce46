"""Data frames go by the position of their rows, whatever their index."""

import numpy as np
import pandas as pd
import pytest

from textbook_lib import Corpus, NaiveBayes, evaluation, read_corpus, tokenize

pytestmark = pytest.mark.filterwarnings("ignore:Read .* texts from")

FRAME = pd.DataFrame(
    {
        "text": [f"{['bad', 'good'][n % 2]} film {n}" for n in range(40)],
        "label": [n % 2 for n in range(40)],
        "author": [n // 2 for n in range(40)],
    }
)
FORMS = {
    "shuffled": FRAME.sample(frac=1, random_state=0),
    "filtered": FRAME[10:],
    "named rows": FRAME.set_index("text", drop=False),
    "joined": pd.concat([FRAME, FRAME]),
    "categories": FRAME[::-1].astype({"label": "category"}),
}
each_frame = pytest.mark.parametrize("frame", FORMS.values(), ids=FORMS)


@each_frame
def test_a_corpus_of_columns_is_a_corpus_of_lists(frame):
    corpus = Corpus("x", frame.text, frame.label, frame.author)
    plain = Corpus("x", list(frame.text), list(frame.label), list(frame.author))
    assert corpus.subset([0]).texts == [frame.text.iloc[0]]
    assert corpus.subset(frame.label == 1).texts == list(frame.text[frame.label == 1])
    assert corpus.split() == plain.split()


@each_frame
def test_cross_validation_takes_columns(frame):
    columns = frame.text.map(tokenize), frame.label
    run = evaluation.cross_validate(NaiveBayes(), *columns, groups=frame.author)
    assert list(run.predictions) == list(frame.label)


@each_frame
def test_a_frame_is_read_like_a_table(frame):
    corpus = read_corpus(frame)
    assert (corpus.texts, corpus.labels) == (list(frame.text), list(frame.label))
    assert read_corpus(frame.to_dict("list"), label="author").labels == list(frame.author)


@pytest.mark.parametrize("kind", [float, "Int64", object])
def test_missing_values_are_left_out_and_reported(kind):
    labels = pd.Series([1, None, 0, 1], dtype=kind)
    corpus = read_corpus(pd.DataFrame({"text": ["a b", "c d", "e f", np.nan], "label": labels}))
    assert repr((corpus.texts, corpus.labels)) == "(['a b', 'e f'], [1, 0])"
    assert [note.split(",")[0] for note in corpus.notes] == ["Row 1: no label", "Row 3: no text"]


def test_what_is_no_table_or_no_column_is_explained():
    with pytest.raises(TypeError, match="not a Series"):
        read_corpus(FRAME.text)
    with pytest.raises(TypeError, match="texts is a DataFrame"):
        Corpus("x", FRAME[["text"]], FRAME.label)
    with pytest.raises(ValueError, match="Row 0 has a list as its text"):
        read_corpus(FRAME.assign(text=FRAME.text.map(tokenize)))
