import numpy as np
import pytest

from textbook_lib import BagOfWords, NeuralNetwork, TfIdf, load_corpus
from textbook_lib.evaluation import log_loss
from textbook_lib.optimization import ConvergenceWarning, finite_differences

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


@pytest.mark.parametrize(("n_classes", "l2"), [(2, 0), (3, 0.7)])
def test_gradient_against_finite_differences(n_classes, l2):
    rng = np.random.default_rng(0)
    counts, labels = rng.poisson(1, (12, 5)), np.arange(12) % n_classes
    model = NeuralNetwork(4, l2=l2).fit(counts, labels)
    point = rng.normal(size=model.parameters_.size)
    estimate = finite_differences(lambda p: model.objective(p, counts, labels)[0], point)
    np.testing.assert_allclose(model.objective(point, counts, labels)[1], estimate, atol=1e-7)


def test_the_objective_is_summed_nll_plus_a_penalty_on_weights_alone():
    model = NeuralNetwork(3, l2=0.02).fit(*XOR)
    inner, _, outer, _ = model.layers()
    nll = 4 * log_loss(XOR[1], model.predict_log_proba(XOR[0]), model.classes_)
    expected = nll + 0.01 * ((inner**2).sum() + (outer**2).sum())
    assert model.objective(model.parameters_, *XOR)[0] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_learns_xor(seed):
    assert NeuralNetwork(l2=0.01, rng=seed).fit(*XOR).predict(XOR[0]).tolist() == XOR[1]


def test_every_start_learns_from_many_sparse_features():
    sample = load_corpus("movie_sentences").subset(range(0, 8530, 8))
    weights = TfIdf().fit_transform(BagOfWords().fit_transform(sample.tokenized()))
    for seed in range(8):
        model = NeuralNetwork(2, l2=1, tolerance=1e-4, rng=seed).fit(weights, sample.labels)
        assert model.score(weights, sample.labels) > 0.95


def test_a_penalty_too_strong_for_the_data_leaves_the_shares_of_the_classes():
    model = NeuralNetwork(l2=100).fit(XOR[0], [0, 0, 0, 1])
    assert model.converged_
    np.testing.assert_allclose(model.predict_proba(XOR[0]), [[0.75, 0.25]] * 4, atol=1e-4)


def test_warns_when_the_steps_run_out():
    with pytest.warns(ConvergenceWarning, match="max_steps"):
        assert not NeuralNetwork(max_steps=1).fit(*XOR).converged_


@pytest.mark.parametrize(("name", "value"), [("hidden", 0), ("l2", -1)])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} is .*Choose"):
        NeuralNetwork(**{name: value})
