import pickle
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn import linear_model

from textbook_lib import BagOfWords, LogisticRegression, explain, load_corpus
from textbook_lib.models.logistic import LogisticObjective
from textbook_lib.optimization import ConvergenceWarning, finite_differences, gradient_error

pytestmark = pytest.mark.filterwarnings("error")


def problem(n_classes):
    rng = np.random.default_rng(n_classes)
    counts = rng.poisson(0.8, (40, 5))
    return counts, (counts[:, 0] + rng.integers(0, 2, 40)) % n_classes


def oracle(counts, labels, l2):
    model = linear_model.LogisticRegression(C=1 / l2, solver="newton-cg", tol=1e-9, max_iter=500)
    model.fit(counts, labels)
    columns = np.searchsorted(model.classes_, labels)
    nll = -np.log(model.predict_proba(counts)[np.arange(len(labels)), columns]).sum()
    return model, nll + l2 / 2 * (model.coef_**2).sum()


@pytest.mark.parametrize(
    ("name", "size"), [("movie_sentences", 6000), ("movie_reviews", 1000), ("addresses", 1000)]
)
def test_default_settings_reach_scikit_learns_minimum_on_real_text(name, size):
    train, test = load_corpus(name).split(0.8, 0.2)
    train, test = train.subset(range(size)), test.subset(range(500))
    bag = BagOfWords()
    counts, held_out = bag.fit_transform(train.tokenized()), bag.transform(test.tokenized())
    ours = LogisticRegression().fit(counts, train.labels)
    theirs, minimum = oracle(counts, train.labels, 1.0)
    assert ours.objective_ == pytest.approx(minimum, abs=1e-3)
    for part in (counts, held_out):
        assert np.abs(ours.predict_proba(part) - theirs.predict_proba(part)).max() < 1e-3


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("l2", [0.1, 7.0])
@pytest.mark.parametrize("solver", ["lbfgs", "descent"])
def test_solvers_find_scikit_learns_weights(n_classes, l2, solver):
    counts, labels = problem(n_classes)
    ours = LogisticRegression(l2, solver=solver, max_steps=9000).fit(counts, labels)
    theirs, minimum = oracle(counts, labels, l2)
    assert ours.converged_
    assert ours.objective_ == pytest.approx(minimum, abs=1e-6)
    np.testing.assert_allclose(ours.weights_, theirs.coef_.squeeze(), atol=1e-3)
    np.testing.assert_allclose(ours.bias_, theirs.intercept_.squeeze(), atol=1e-3)
    assert ours.history_[0] == pytest.approx(40 * np.log(n_classes))
    assert (np.diff(ours.history_) <= 1e-12).all()


@pytest.mark.parametrize("n_classes", [2, 3])
def test_sgd_approaches_the_same_minimum(n_classes):
    counts, labels = problem(n_classes)
    model = LogisticRegression(3.0, solver="sgd", batch_size=7, max_steps=200)
    with pytest.warns(ConvergenceWarning, match="200 steps"):
        model.fit(counts, labels)
    assert model.objective_ == pytest.approx(oracle(counts, labels, 3.0)[1], rel=1e-3)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("bias", [True, False])
def test_the_gradient_and_the_safe_step_match_finite_differences(n_classes, bias):
    objective = LogisticObjective(*problem(n_classes), l2=2.5, bias=bias)
    point = np.random.default_rng(0).normal(size=objective.size)
    assert gradient_error(objective.value, objective.gradient, point) < 1e-8
    value, gradient = objective.value_and_gradient(point)
    assert (value, gradient.tolist()) == (
        objective.value(point),
        objective.gradient(point).tolist(),
    )
    parts = [objective.gradient(point, rows) for rows in np.array_split(np.arange(40), 7)]
    assert sum(parts) == pytest.approx(gradient)

    hessian = [
        finite_differences(lambda p, j=j: objective.gradient(p)[j], 0 * point)
        for j in range(objective.size)
    ]
    assert 0.6 < objective.safe_step_size() * np.linalg.eigvalsh(hessian).max() < 1.001


@pytest.mark.parametrize(("l2", "tolerance"), [(1e-3, 0.1), (1e-5, 0.01), (1e-6, 1e-4)])
def test_converged_means_near_the_minimum_under_a_weak_penalty(l2, tolerance):
    sample, _ = load_corpus("movie_sentences").split(0.1, 0.9)
    counts = BagOfWords().fit_transform(sample.tokenized())
    model = LogisticRegression(l2, tolerance=tolerance).fit(counts, sample.labels)
    assert model.converged_
    assert model.objective_ * (1 - tolerance) <= oracle(counts, sample.labels, l2)[1]


def test_descent_warns_of_a_small_gradient_far_from_the_minimum():
    model = LogisticRegression(1e-6, solver="descent", tolerance=0.01)
    with pytest.warns(ConvergenceWarning, match="Lower tolerance"):
        model.fit([[1], [-1]], [0, 1])
    assert model.objective_ > 10 * LogisticRegression(1e-6).fit([[1], [-1]], [0, 1]).objective_


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_negligible_penalty_raises_no_false_alarm(n_classes):
    model = LogisticRegression(1e-20).fit(*problem(n_classes))
    assert model.objective_ == pytest.approx(oracle(*problem(n_classes), 1e-20)[1])


def test_the_bias_is_not_penalised():
    model = LogisticRegression(1e9).fit([[1], [2], [0], [5]], ["b", "b", "b", "a"])
    assert model.predict_proba([[3]])[0] == pytest.approx([1 / 4, 3 / 4], abs=1e-4)


def test_without_a_penalty_it_counts_and_divides_even_beside_constant_features():
    counts = [[x, 0, 0.1] for x in (0, 0, 0, 1, 1, 1, 1)]
    model = LogisticRegression(0).fit(counts, [0, 0, 1, 0, 1, 1, 1])
    assert model.predict_proba(counts[2:4])[:, 1] == pytest.approx([1 / 3, 3 / 4], abs=1e-4)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_steps": 2}, "Raise max_steps"),
        ({"solver": "descent", "max_steps": 2}, "Raise max_steps"),
        ({"solver": "descent", "step_size": 50}, "diverged. Lower step_size"),
        ({"solver": "sgd", "step_size": 1e200}, "diverged. Lower step_size"),
        ({"tolerance": 0}, "Raise tolerance"),
    ],
)
def test_it_warns_when_it_has_not_converged(n_classes, options, message):
    with pytest.warns(ConvergenceWarning, match=message) as caught:
        model = LogisticRegression(**options).fit(*problem(n_classes))
    assert [warning.filename for warning in caught] == [__file__]
    assert not model.converged_
    assert np.isfinite(model.weights_).all()


@pytest.mark.parametrize(
    ("counts", "labels"),
    [([[1], [-1]], [0, 1]), (np.eye(3), [0, 1, 2]), ([[1], [0], [0]], [1, 0, 1])],
    ids=["separable", "three classes", "one word in one class"],
)
def test_it_warns_when_there_is_no_minimum(counts, labels):
    with pytest.warns(ConvergenceWarning, match="no minimum. Use l2 > 0"):
        LogisticRegression(0).fit(counts, labels)


@pytest.mark.parametrize("labels", [["no", "yes", "yes"], [3, 1, 2], [True, False, False]])
def test_labels_keep_their_type_and_explanations_add_up(labels):
    bag = BagOfWords()
    counts = bag.fit_transform([["a", "a"], ["b"], ["c", "c"]])
    model = LogisticRegression(0.1).fit(counts, labels)
    assert [(type(y), y) for y in model.predict(counts).tolist()] == [(type(y), y) for y in labels]
    weights, biases = model.linear_weights()
    np.testing.assert_allclose(counts @ weights.T + biases, model.scores(counts))
    ranked = np.sort(model.predict_log_proba(counts)[0])
    assert explain(model, bag, ["a", "a"]).log_odds == pytest.approx(ranked[-1] - ranked[-2])


@pytest.mark.parametrize("n_classes", [2, 3])
def test_huge_and_empty_documents(n_classes):
    model = LogisticRegression().fit(*problem(n_classes))
    assert np.isfinite(model.predict_log_proba([[100_000, 0, 0, 0, 0]])).all()
    odds = np.exp(model.linear_weights()[1])
    assert model.predict_proba([[0] * 5])[0] == pytest.approx(odds / odds.sum())


def test_a_tie_goes_to_the_first_class():
    assert LogisticRegression().fit([[1], [1]], ["b", "a"]).predict([[1]]).tolist() == ["a"]


def test_fitting_and_predicting_change_nothing_else():
    dense, labels = problem(3)
    counts = sparse.csr_array(dense, dtype=float)
    model = LogisticRegression().fit(counts, labels)
    before = pickle.dumps(model)
    assert np.array_equal(model.predict_proba(counts), model.predict_proba(dense))
    model.linear_weights()[0][:] = 0
    assert pickle.dumps(model) == before
    assert np.array_equal(counts.toarray(), dense)


@pytest.mark.parametrize("solver", ["lbfgs", "descent", "sgd"])
def test_counts_stay_sparse(solver):
    counts, labels = sparse.eye_array(5000, format="csr"), np.arange(5000) % 2
    LogisticRegression().fit(*problem(2))  # so that imports are not measured
    tracemalloc.start()
    with pytest.warns(ConvergenceWarning):
        LogisticRegression(solver=solver, max_steps=1).fit(counts, labels).predict_proba(counts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6  # dense counts would take 200e6


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: LogisticRegression(-1), "l2 is -1"),
        (lambda: LogisticRegression(solver="adam"), "solver is 'adam'"),
        (lambda: LogisticRegression(step_size=0.1), "chooses its own step_size"),
        (lambda: LogisticRegression().fit([[1], [2]], ["a", "a"]), "only one class"),
        (lambda: LogisticRegression().fit([[1], [np.nan]], [0, 1]), "counts holds NaN"),
        (lambda: LogisticRegression().fit([[1], [2]], [0, 1, 1]), "labels has length 3"),
        (lambda: LogisticRegression().fit([[1], [2]], [0, "a"]), "labels mixes"),
        (lambda: LogisticRegression().fit(["good", "bad"], [0, 1]), "tokenise"),
        (lambda: LogisticRegression().predict([[1]]), "not fitted"),
        (lambda: LogisticRegression().fit(*problem(2)).predict([[1]]), "fitted on 5"),
        (lambda: LogisticObjective(*problem(2)).value([0] * 5), "Give 6 numbers"),
        (lambda: LogisticObjective([[1]], [0]), "two or more classes"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
