from collections import Counter
from copy import deepcopy

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from textbook_lib import BagOfWords, TfIdf
from textbook_lib.features import UNK

DOCUMENTS = [["good", "fun", "good"], [], ["bad", "fun", "plot", "good"]]


def random_documents(seed, n):
    """Documents of unequal length, some empty, with a few common words and many rare ones."""
    rng = np.random.default_rng(seed)
    return [[f"w{v}" for v in rng.zipf(1.5, rng.integers(9))] for _ in range(n)]


def test_counts_are_sparse_with_a_column_for_each_sorted_word():
    bag = BagOfWords().fit(DOCUMENTS)
    counts = bag.transform(DOCUMENTS)
    assert bag.words_ == ["bad", "fun", "good", "plot"]
    assert bag.vocabulary_ == {"bad": 0, "fun": 1, "good": 2, "plot": 3}
    assert sparse.issparse(counts)
    assert counts.toarray().tolist() == [[0, 1, 2, 0], [0, 0, 0, 0], [1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("options", "words", "row"),
    [
        ({}, ["bad", "fun", "good", "plot"], [0, 0, 2, 1]),
        ({"unknown": "unk"}, ["bad", "fun", "good", "plot", UNK], [0, 0, 2, 1, 2]),
        ({"binary": True}, ["bad", "fun", "good", "plot"], [0, 0, 1, 1]),
        ({"min_count": 2}, ["fun", "good"], [0, 2]),
        ({"min_count": 2, "unknown": "unk"}, ["fun", "good", UNK], [0, 2, 3]),
        ({"min_count": 2, "unknown": "unk", "binary": True}, ["fun", "good", UNK], [0, 1, 1]),
        ({"max_words": 3}, ["bad", "fun", "good"], [0, 0, 2]),  # "bad" ties with "plot"
        ({"max_words": 1, "unknown": "unk"}, ["good", UNK], [2, 3]),
    ],
)
def test_options(options, words, row):
    bag = BagOfWords(**options).fit(DOCUMENTS)
    assert bag.words_ == words
    assert bag.transform([["good", "zzz", "plot", "good", "yyy"]]).toarray().tolist() == [row]


def test_rare_training_words_are_counted_as_unk():
    counts = BagOfWords("unk", min_count=2).fit_transform(DOCUMENTS)
    assert counts.toarray().tolist() == [[1, 2, 0], [0, 0, 0], [1, 1, 2]]


def test_a_token_spelled_like_unk_shares_its_column():
    bag = BagOfWords("unk").fit([[UNK, "a"]])
    assert bag.words_ == ["a", UNK]
    assert bag.transform([[UNK, "b"]]).toarray().tolist() == [[0, 2]]


def test_ngrams_stay_inside_their_document():
    bag = BagOfWords(ngrams=2).fit([["not", "good"], ["fun"]])
    assert bag.words_ == ["fun", "good", "not", "not good"]


@pytest.mark.parametrize("unknown", ["ignore", "unk"])
@pytest.mark.parametrize("min_count", [1, 3])
@pytest.mark.parametrize("n", [20, 256, 1300])
def test_counts_equal_a_literal_loop(unknown, min_count, n):
    train, new = random_documents(0, n), random_documents(1, n)
    bag = BagOfWords(unknown, min_count=min_count)
    fitted = bag.fit_transform(iter(train))
    totals = Counter(word for document in train for word in document)
    known = {word for word in totals if totals[word] >= min_count}
    assert bag.words_ == sorted(known) + [UNK] * (unknown == "unk")
    for documents, counts in (train, fitted), (new, bag.transform(iter(new))):
        expected = np.zeros((n, len(bag.words_)))
        for row, document in enumerate(documents):
            for word in document:
                if word in known or unknown == "unk":
                    expected[row, bag.vocabulary_[word] if word in known else -1] += 1
        assert np.array_equal(counts.toarray(), expected)


@pytest.mark.parametrize("options", [{}, {"binary": True}])
@pytest.mark.parametrize("n", [1, 3])
def test_counts_equal_scikit_learns(options, n):
    train, new = random_documents(2, 300), random_documents(3, 300)
    peer = CountVectorizer(ngram_range=(1, n), **options).fit(map(" ".join, train))
    bag = BagOfWords(ngrams=n, **options).fit(train)
    assert bag.words_ == peer.get_feature_names_out().tolist()
    assert np.array_equal(
        bag.transform(new).toarray(), peer.transform(map(" ".join, new)).toarray()
    )


@pytest.mark.parametrize("documents", [[], [[]], [["zzz"], []]])
def test_nothing_to_count_keeps_the_shape(documents):
    counts = BagOfWords().fit(DOCUMENTS).transform(documents)
    assert counts.shape == (len(documents), 4)
    assert counts.sum() == 0


def test_a_count_of_100_000_does_not_overflow():
    assert BagOfWords().fit_transform([["a"] * 100_000]).toarray().tolist() == [[100_000]]


def test_transforming_changes_neither_the_bag_nor_the_documents():
    bag, documents = BagOfWords("unk").fit(DOCUMENTS), [["zzz", "good"]]
    before = deepcopy((bag.words_, bag.vocabulary_, documents))
    bag.transform(documents)
    assert (bag.words_, bag.vocabulary_, documents) == before


def test_fitting_again_forgets_the_old_words():
    assert BagOfWords().fit(DOCUMENTS).fit([["new"]]).words_ == ["new"]


@pytest.mark.parametrize("documents", ["good fun", ["good fun"], [["good"], "fun"], [b"good"]])
@pytest.mark.parametrize("method", ["fit", "transform", "fit_transform"])
def test_a_string_in_place_of_tokens_is_told_to_tokenise(documents, method):
    with pytest.raises(TypeError, match="Tokenise"):
        getattr(BagOfWords().fit(DOCUMENTS), method)(documents)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BagOfWords("drop"), 'unknown is.*"ignore" or "unk"'),
        (lambda: BagOfWords(ngrams=0), "ngrams is 0"),
        (lambda: BagOfWords(min_count=1.5), "min_count is 1.5"),
        (lambda: BagOfWords(max_words=0), "max_words is 0"),
        (lambda: BagOfWords().transform(DOCUMENTS), r"not fitted.*fit\(\)"),
        (lambda: BagOfWords().fit([]), "vocabulary is empty"),
        (lambda: BagOfWords(min_count=4).fit(DOCUMENTS), "lower min_count"),
        (lambda: BagOfWords().fit([[1, 2]]), "strings as tokens"),
    ],
)
def test_errors_name_the_argument_and_the_cure(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_tf_idf_by_hand():
    weights = TfIdf(unit_length=False).fit_transform([[3, 1, 0], [0, 2, 0], [0, 1, 0]])
    expected = [[(1 + np.log(3)) * (1 + np.log(2)), 1, 0], [0, 1 + np.log(2), 0], [0, 1, 0]]
    np.testing.assert_allclose(weights.toarray(), expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("unit_length", [True, False])
@pytest.mark.parametrize("sublinear", [True, False])
def test_tf_idf_equals_scikit_learns_with_empty_rows_and_unseen_words(sublinear, unit_length):
    documents = [[], *random_documents(0, 80) * 15, *[[]] * 1000]  # several blocks, one empty
    counts = BagOfWords().fit_transform(documents)
    ours = TfIdf(sublinear=sublinear, unit_length=unit_length).fit(counts[:40])
    peer = TfidfTransformer(sublinear_tf=sublinear, norm="l2" if unit_length else None)
    expected = peer.fit(counts[:40]).transform(counts).toarray()
    np.testing.assert_allclose(ours.transform(counts).toarray(), expected, rtol=1e-14)
    np.testing.assert_allclose(ours.idf_, peer.idf_, rtol=1e-14)


def test_tf_idf_leaves_its_input_alone_and_ignores_stored_zeros():
    counts = sparse.csr_array(([2.0, 0.0, 3.0], [0, 1, 1], [0, 2, 3]))
    assert TfIdf().fit_transform(counts).toarray().tolist() == [[1, 0], [0, 1]]
    counts.eliminate_zeros()
    TfIdf(sublinear=False).fit_transform(counts).indices[:] = 0
    assert counts.toarray().tolist() == [[2, 0], [0, 3]]


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ([[1, -1]], "negative"),
        ([[0.2, 1]], "not weighted yet"),
        ([[1, 2, 3]], "3 columns.*fitted on 2"),
        (["good film"], "BagOfWords"),
    ],
)
def test_tf_idf_refuses_what_is_not_the_counts_of_its_words(counts, message):
    with pytest.raises((TypeError, ValueError), match=message):
        TfIdf().fit([[1, 2]]).transform(counts)


def test_tf_idf_must_be_fitted_on_something():
    with pytest.raises(ValueError, match="not fitted"):
        TfIdf().transform([[1]])
    with pytest.raises(ValueError, match="some documents"):
        TfIdf().fit(np.zeros((0, 2)))
