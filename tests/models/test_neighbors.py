import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier

from textbook_lib import BagOfWords, NearestNeighbors, load_corpus


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("m", [1, 4, 9])
def test_matches_scikit_learn_where_no_distances_tie(metric, m):
    rng = np.random.default_rng(m)
    train, labels, new = (
        rng.normal(size=(70, 5)),
        rng.integers(3, size=70),
        rng.normal(size=(30, 5)),
    )
    ours = NearestNeighbors(m, metric=metric).fit(sparse.csr_array(train), labels)
    theirs = KNeighborsClassifier(m, metric=metric).fit(train, labels)
    np.testing.assert_array_equal(ours.nearest(new)[0], theirs.kneighbors(new)[1])
    np.testing.assert_allclose(ours.scores(new) / m, theirs.predict_proba(new))
    np.testing.assert_array_equal(ours.predict(new), theirs.predict(new))


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_distances_match_scikit_learn_on_real_sentences(metric):
    train, test, _ = load_corpus("movie_sentences").split(0.3, 0.1, 0.6)
    bag = BagOfWords().fit(train.tokenized())
    counts, new = bag.transform(train.tokenized()), bag.transform(test.tokenized())
    ours = NearestNeighbors(7, metric=metric).fit(counts, train.labels)
    theirs = KNeighborsClassifier(7, metric=metric).fit(counts, train.labels)
    np.testing.assert_allclose(ours.nearest(new)[1], theirs.kneighbors(new)[0], atol=1e-9)


def test_equal_distances_go_to_the_earlier_document():
    multiples = [[n, n, n] for n in range(1, 40)]  # one direction, with different rounding errors
    model = NearestNeighbors(3).fit(multiples, range(39))
    assert model.nearest([[1, 2, 4], [0, 0, 0]])[0].tolist() == [[0, 1, 2]] * 2


def test_a_tied_vote_goes_to_the_first_class_and_not_the_nearest():
    model = NearestNeighbors(2, metric="euclidean").fit([[0], [5]], ["z", "a"])
    assert model.predict([[0]]).tolist() == ["a"]


def test_more_neighbors_than_documents_are_refused():
    with pytest.raises(ValueError, match="Lower n_neighbors"):
        NearestNeighbors(3).fit([[1], [2]], [0, 1])


def test_memory_is_far_below_the_table_of_all_distances():
    points = np.random.default_rng(0).random((5000, 2))
    model = NearestNeighbors(1, metric="euclidean").fit(points, range(5000))
    tracemalloc.start()
    rows, _ = model.nearest(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rows[:, 0].tolist() == list(range(5000))
    assert peak < 5000 * 5000 * 8 / 3


@pytest.mark.parametrize(("name", "value"), [("n_neighbors", 0), ("metric", "manhattan")])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} is .*Choose"):
        NearestNeighbors(**{name: value})
