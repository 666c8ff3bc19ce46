import numpy as np
import pytest

from textbook_lib import KernelPerceptron, Perceptron

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("shuffle", [False, True])
def test_the_dual_makes_the_updates_of_the_primal(n_classes, shuffle):
    rng = np.random.default_rng(1)
    counts, labels = rng.poisson(0.7, (50, 9)), rng.integers(n_classes, size=50)
    primal = Perceptron(6, shuffle=shuffle, rng=3).fit(counts, labels)
    dual = KernelPerceptron("linear", epochs=6, shuffle=shuffle, rng=3).fit(counts, labels)
    new = rng.poisson(1, (20, 9))
    assert dual.mistakes_ == primal.mistakes_
    np.testing.assert_array_equal(dual.coefficients_ @ counts, primal.weights_)
    np.testing.assert_array_equal(dual.scores(new), primal.scores(new))


def test_the_quadratic_kernel_is_the_primal_on_all_products_of_features():
    rng = np.random.default_rng(2)
    counts, labels = rng.poisson(1, (40, 4)), rng.integers(2, size=40)
    products = [np.outer([1, *row], [1, *row]).ravel() for row in counts]
    dual, primal = KernelPerceptron().fit(counts, labels), Perceptron().fit(products, labels)
    np.testing.assert_array_equal(dual.scores(counts), primal.scores(products))


@pytest.mark.parametrize(("kernel", "solved"), [("linear", 0), ("polynomial", 1), ("rbf", 1)])
def test_xor_needs_a_nonlinear_kernel(kernel, solved):
    model = KernelPerceptron(kernel, epochs=100).fit(*XOR)
    assert model.converged_ == solved
    assert (model.predict(XOR[0]).tolist() == XOR[1]) == solved


def test_predicting_in_blocks_changes_nothing(monkeypatch):
    model = KernelPerceptron("rbf").fit(*XOR)
    whole = model.scores(XOR[0])
    monkeypatch.setattr("textbook_lib.models.kernel_perceptron._CELLS", 1)
    np.testing.assert_allclose(model.scores(XOR[0]), whole)


@pytest.mark.parametrize(("name", "value"), [("kernel", "cubic"), ("degree", 1.5), ("gamma", -1)])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} is .*Choose"):
        KernelPerceptron(**{name: value})
