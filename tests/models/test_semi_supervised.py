import numpy as np
import pytest

from textbook_lib import BagOfWords, NaiveBayes, SemiSupervisedNaiveBayes, load_corpus


def test_one_step_by_hand():
    # The tables start at (3/4, 1/4) and (1/4, 3/4), so the responsibilities are 9/10 and 1/10.
    model = SemiSupervisedNaiveBayes(max_steps=1).fit([[2, 0], [0, 2]], ["a", "b"], [[2, 0]])
    np.testing.assert_allclose(model.word_counts_, [[3.8, 0], [0.2, 2]])
    np.testing.assert_allclose(model.prior_, [1.9 / 3, 1.1 / 3])
    start = 2 * np.log(9 / 32) + np.log(10 / 32) + 2 * np.log(3 / 16)
    assert model.objectives_[0] == pytest.approx(start)
    assert len(model.objectives_) == 2
    assert not model.converged_


@pytest.mark.parametrize("seed", range(30))
def test_the_objective_never_falls_and_is_the_stated_one(seed):
    rng = np.random.default_rng(seed)
    alpha, weight = rng.choice([0.01, 0.5, 4]), rng.choice([0.1, 1, 2])
    prior = {0: 0.5, 1: 0.3, 2: 0.2} if seed % 3 == 0 else None
    counts, labels, extra = rng.poisson(1, (7, 8)), np.arange(7) % 3, rng.poisson(1, (40, 8))
    model = SemiSupervisedNaiveBayes(alpha, unlabeled_weight=weight, tolerance=0, prior=prior)
    model.fit(counts, labels, extra)
    assert len(model.objectives_) > 3
    assert np.diff(model.objectives_).min() > -1e-9

    def joint(row, k):
        return model.prior_[k] * np.prod(model.word_probabilities_[k] ** row)

    literal = sum(np.log(joint(row, k)) for row, k in zip(counts, labels, strict=True))
    literal += weight * sum(np.log(sum(joint(row, k) for k in range(3))) for row in extra)
    literal += alpha * np.log(model.word_probabilities_).sum()
    assert model.objectives_[-1] == pytest.approx(literal)


def test_the_objective_rises_to_convergence_on_real_sentences():
    sample, _ = load_corpus("movie_sentences").split(0.2, 0.8)
    counts = BagOfWords().fit_transform(sample.tokenized())
    model = SemiSupervisedNaiveBayes(0.3).fit(counts[:100], sample.labels[:100], counts[100:])
    assert model.converged_
    assert np.diff(model.objectives_).min() > 0


@pytest.mark.parametrize(("unlabeled", "weight"), [(None, 1), (np.zeros((0, 2)), 1), ([[5, 1]], 0)])
def test_without_unlabelled_text_it_is_naive_bayes(unlabeled, weight):
    data = [[3, 0], [1, 1], [0, 2]], [0, 1, 1]
    model = SemiSupervisedNaiveBayes(0.5, unlabeled_weight=weight).fit(*data, unlabeled)
    np.testing.assert_allclose(model.scores(data[0]), NaiveBayes(0.5).fit(*data).scores(data[0]))


def test_no_smoothing():
    model = SemiSupervisedNaiveBayes(0).fit([[1, 0], [1, 1]], [0, 1])
    np.testing.assert_allclose(model.predict_proba([[1, 0], [1, 1]]), [[2 / 3, 1 / 3], [0, 1]])
    assert np.isfinite(model.fit([[1, 0], [1, 1]], [0, 1], [[2, 1], [3, 0]]).objectives_).all()
    with pytest.raises(ValueError, match="alpha > 0"):
        model.fit([[1, 0], [0, 1]], [0, 1], [[1, 1]])


def test_an_empty_document_gets_the_prior():
    model = SemiSupervisedNaiveBayes().fit([[2, 0], [0, 2]], [0, 1], [[3, 0], [0, 0]])
    np.testing.assert_allclose(model.predict_proba([[0, 0]])[0], model.prior_)


@pytest.mark.parametrize("unlabeled", [[[1, 2, 3]], [[-1, 0]], [[np.nan, 0]], ["good film"]])
def test_bad_unlabelled_counts_are_named(unlabeled):
    with pytest.raises((ValueError, TypeError), match="unlabeled"):
        SemiSupervisedNaiveBayes().fit([[2, 0], [0, 2]], [0, 1], unlabeled)


@pytest.mark.parametrize(("name", "value"), [("alpha", -1), ("unlabeled_weight", -1)])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} is .*Choose"):
        SemiSupervisedNaiveBayes(**{name: value})
