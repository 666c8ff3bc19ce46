"""What every classifier promises: its checks, its labels, and a fit that is all or nothing."""

import pickle
from functools import partial

import numpy as np
import pytest
from scipy import sparse

from textbook_lib import (
    BernoulliNaiveBayes,
    KernelPerceptron,
    LinearSVM,
    LogisticRegression,
    NaiveBayes,
    NearestNeighbors,
    NeuralNetwork,
    Perceptron,
    SemiSupervisedNaiveBayes,
    TfIdf,
)

COUNTS = np.array([[0.0, 3, 1], [4, 0, 0], [0, 4, 0], [3, 0, 1], [5, 1, 0]])
LABELS = [1, 0, 1, 0, 0]
BAYES = NaiveBayes | BernoulliNaiveBayes
MODELS = {
    "multinomial": NaiveBayes,
    "bernoulli": BernoulliNaiveBayes,
    "perceptron": Perceptron,
    "logistic": LogisticRegression,
    "svm": LinearSVM,
    "cosine": partial(NearestNeighbors, 1),
    "euclidean": partial(NearestNeighbors, 1, metric="euclidean"),
    "linear": partial(KernelPerceptron, "linear"),
    "polynomial": KernelPerceptron,
    "rbf": partial(KernelPerceptron, "rbf"),
    "network": partial(NeuralNetwork, l2=0.1),
    "em": SemiSupervisedNaiveBayes,
}


@pytest.fixture(params=MODELS)
def model(request):
    return MODELS[request.param]()


def test_huge_and_empty_documents_have_finite_scores(model):
    extremes = [[100_000, 0, 0], [0, 0, 0]]
    assert np.isfinite(model.fit(COUNTS, LABELS).scores(extremes)).all()
    if hasattr(model, "predict_proba"):
        np.testing.assert_allclose(model.predict_proba(extremes).sum(axis=1), 1)


def test_no_documents_get_no_predictions(model):
    assert model.fit(COUNTS, LABELS).predict(np.zeros((0, 3))).shape == (0,)


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csc_matrix, np.ndarray.tolist])
def test_dense_and_sparse_agree(model, form):
    dense = model.fit(COUNTS, LABELS).scores(COUNTS)
    np.testing.assert_allclose(model.fit(form(COUNTS), LABELS).scores(form(COUNTS)), dense)


@pytest.mark.parametrize("names", [(7, 3), ("yes", "no"), (True, False)])
def test_labels_come_back_in_their_own_type(model, names):
    labels = [names[k] for k in LABELS]
    predictions = model.fit(COUNTS, labels).predict(COUNTS).tolist()
    assert predictions == labels
    assert type(predictions[0]) is type(labels[0])
    assert model.classes_.tolist() == sorted(names)


def test_tf_idf_weights_serve_as_counts(model):
    weights = TfIdf().fit_transform(COUNTS)
    assert model.fit(weights, LABELS).predict(weights).tolist() == LABELS


def test_one_class(model):
    if isinstance(model, NearestNeighbors | BAYES):
        assert model.fit(COUNTS, ["a"] * 5).predict(COUNTS).tolist() == ["a"] * 5
    else:
        with pytest.raises(ValueError, match="second class"):
            model.fit(COUNTS, ["a"] * 5)


@pytest.mark.parametrize(
    "tied",
    [LinearSVM(), NearestNeighbors(2), KernelPerceptron(shuffle=False), SemiSupervisedNaiveBayes()],
)
def test_a_tie_goes_to_the_first_class(tied):
    tied.fit([[0, 0], [0, 0]], ["b", "a"])
    assert np.ptp(tied.scores([[0, 0]])) == 0
    assert tied.predict([[0, 0]]).tolist() == ["a"]


@pytest.mark.parametrize(
    ("counts", "labels", "message"),
    [
        (COUNTS, [1, "a", 1, "a", 1], "labels mixes"),
        (["good film", "bad film"], [0, 1], "tokenise"),
        ([[np.nan], [1]], [0, 1], "counts holds NaN"),
        (COUNTS, [0, 1], "labels has length 2"),
    ],
)
def test_bad_training_data(model, counts, labels, message):
    with pytest.raises((ValueError, TypeError), match=message):
        model.fit(counts, labels)


@pytest.mark.parametrize(
    ("model", "arguments"),
    [
        (SemiSupervisedNaiveBayes(), ([[1, 0], [0, 1]], ["a", "b"], [[1, 2, 3]])),
        (SemiSupervisedNaiveBayes(0), ([[1, 0], [0, 1]], ["a", "b"], [[1, 1]])),
        (NearestNeighbors(3), ([[1], [2]], ["a", "b"])),
        (KernelPerceptron(degree=9), ([[1e50], [2]], ["a", "b"])),
    ],
)
def test_a_fit_that_fails_half_way_changes_nothing(model, arguments):
    with pytest.raises(ValueError, match=r"unlabeled|alpha|n_neighbors|overflows"):
        model.fit(*arguments)
    with pytest.raises(ValueError, match="Call fit"):
        model.predict(COUNTS)
    before = pickle.dumps(model.fit(COUNTS, LABELS))
    with pytest.raises(ValueError, match=r"unlabeled|alpha|n_neighbors|overflows"):
        model.fit(*arguments)
    assert pickle.dumps(model) == before


def test_an_interrupted_fit_changes_nothing(model, monkeypatch):
    before, read = pickle.dumps(model.fit(COUNTS, LABELS)), type(model)._training_data

    def read_then_stop(*arguments):
        read(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(type(model), "_training_data", read_then_stop)
    with pytest.raises(KeyboardInterrupt):
        model.fit([[1], [2]], ["a", "b"])
    assert pickle.dumps(model) == before


def test_only_naive_bayes_refuses_negative_features(model):
    if isinstance(model, BAYES):
        with pytest.raises(ValueError, match="counts holds a negative"):
            model.fit(-COUNTS, LABELS)
    else:
        assert model.fit(-COUNTS, LABELS).predict(-COUNTS).tolist() == LABELS


def test_predicting_too_early_or_with_other_columns(model):
    with pytest.raises(ValueError, match="Call fit"):
        model.predict(COUNTS)
    with pytest.raises(ValueError, match="BagOfWords"):
        model.fit(COUNTS, LABELS).predict([[1, 2]])


def test_predicting_changes_neither_the_model_nor_the_input(model):
    counts = sparse.csr_array(COUNTS)
    before = pickle.dumps(model.fit(counts, LABELS))
    scores = model.scores(counts)
    np.testing.assert_array_equal(counts.toarray(), COUNTS)
    assert repr(vars(model)) == repr(vars(pickle.loads(before)))
    counts.data[:] = 9  # nor does the model share the caller's memory
    np.testing.assert_array_equal(model.scores(COUNTS), scores)
