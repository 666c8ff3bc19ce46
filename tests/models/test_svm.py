import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVC

from textbook_lib import BagOfWords, LinearSVM, load_corpus
from textbook_lib.optimization import ConvergenceWarning


def objective(weights, bias, counts, signs, l2):
    return np.maximum(0, 1 - signs * (counts @ weights + bias)).sum() + l2 / 2 * weights @ weights


def oracle(counts, signs, l2):
    model = SVC(kernel="linear", C=1 / l2, tol=1e-7).fit(counts, signs)
    return sparse.csr_array(model.coef_).toarray()[0], model.intercept_[0]


@pytest.fixture(scope="module")
def sentences():
    sample, _ = load_corpus("movie_sentences").split(0.08, 0.92)
    counts = BagOfWords().fit_transform(sample.tokenized())
    return counts, np.where(np.array(sample.labels) == "positive", 1, -1)


@pytest.mark.parametrize("l2", [0.3, 3, 100])
def test_matches_scikit_learn_on_real_sentences(sentences, l2):
    counts, signs = sentences
    model = LinearSVM(l2, tolerance=1e-5).fit(counts, signs)
    weights, bias = oracle(counts, signs, l2)
    ours = objective(model.weights_, model.bias_, counts, signs, l2)
    assert ours == pytest.approx(objective(weights, bias, counts, signs, l2), rel=2e-5)
    np.testing.assert_allclose(model.weights_, weights, atol=2e-3)


@pytest.mark.parametrize("seed", range(8))
def test_tolerance_is_kept_on_unbalanced_overlapping_classes(seed):
    rng = np.random.default_rng(seed)
    signs = np.where(np.arange(60) < 12, 1, -1)
    points, l2 = rng.normal(5, 1, (60, 3)) + 0.5 * signs[:, None], 10 ** rng.uniform(-1, 2)
    model = LinearSVM(l2).fit(points, signs)
    best = objective(*oracle(points, signs, l2), points, signs, l2)
    assert objective(model.weights_, model.bias_, points, signs, l2) <= best / (1 - 1e-3)


def test_widest_margin_by_hand():
    model = LinearSVM(0.01, tolerance=1e-8).fit([[0], [1], [3], [7]], [0, 0, 1, 1])
    assert (model.weights_[0], model.bias_) == pytest.approx((1, -2), abs=1e-5)
    np.testing.assert_allclose(model.coefficients_, [0, 0.5, 0.5, 0], atol=1e-5)


def test_three_classes_are_each_against_the_rest():
    rng = np.random.default_rng(0)
    counts, labels = rng.poisson(1, (40, 6)), rng.integers(3, size=40)
    model = LinearSVM().fit(counts, labels)
    for k in range(3):
        alone = LinearSVM().fit(counts, labels == k).decision_function(counts)
        np.testing.assert_allclose(model.scores(counts)[:, k], alone)
    weights, biases = model.linear_weights()
    np.testing.assert_allclose(counts @ weights.T + biases, model.scores(counts))


@pytest.mark.parametrize("value", [0, 3])
def test_identical_documents_get_the_commoner_class(value):
    model = LinearSVM().fit(np.full((5, 2), value), ["a", "b", "b", "b", "a"])
    assert model.converged_
    assert model.predict([[value, value]]).tolist() == ["b"]


def test_ten_times_the_documents_take_few_more_steps():
    corpus, _ = load_corpus("movie_sentences").split(0.5, 0.5)
    counts = BagOfWords().fit_transform(corpus.tokenized())
    for size in (500, 5000):
        assert LinearSVM(max_steps=15).fit(counts[:size], corpus.labels[:size]).converged_


def test_weights_are_a_sum_over_the_support_vectors_alone(sentences):
    counts, signs = sentences
    model = LinearSVM().fit(counts, signs)
    np.testing.assert_allclose(counts.T @ (model.coefficients_ * signs), model.weights_)
    clear = signs * model.decision_function(counts) > 1.2
    assert clear.sum() > 20 and not model.coefficients_[clear].any()


@pytest.mark.parametrize("l2", [1e-3, 1, 1e4])
@pytest.mark.parametrize(("shape", "scale"), [((3, 2), 1), ((60, 2), 0.01), ((80, 450), 1)])
def test_converges_on_dense_features_and_on_repeats_that_disagree(shape, scale, l2):
    points = scale * np.random.default_rng(0).normal(1, 1, shape)
    labels = np.arange(shape[0] + 2) < (shape[0] + 2) // 2
    assert LinearSVM(l2, tolerance=1e-6).fit([*points, *points[:2]], labels).converged_


def test_warns_when_the_steps_run_out(sentences):
    with pytest.warns(ConvergenceWarning, match="max_steps"):
        assert not LinearSVM(max_steps=2).fit(*sentences).converged_


@pytest.mark.parametrize(("name", "value"), [("l2", 0), ("tolerance", 0)])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} is .*Choose"):
        LinearSVM(**{name: value})
