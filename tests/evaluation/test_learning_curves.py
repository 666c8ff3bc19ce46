import numpy as np
import pytest

from textbook_lib import Corpus, NaiveBayes, TfIdf
from textbook_lib.evaluation import LearningCurves, learning_curve

# Each document has a word of its own, so a sample of n documents uses n columns.
TRAIN = np.eye(20), ["a"] * 15 + ["b"] * 5
DEV = np.ones((3, 20)), ["a", "b", "b"]
TEST = np.ones((4, 20)), ["a", "a", "a", "b"]


def constant(label, seen):
    class Constant:
        def fit(self, counts, labels):
            seen.append((counts.toarray().tolist(), labels.tolist()))
            return self

        def predict(self, counts):
            return np.full(counts.shape[0], label)

    return Constant()


def test_the_choice_is_made_on_dev_even_when_test_disagrees():
    models = {"m": [constant("a", []), constant("b", [])]}
    result = learning_curve(models, TRAIN, DEV, TEST, sizes=[4, 20], repeats=3)
    assert (result.chosen["m"] == 1).all()
    assert result.means["m"].tolist() == [0.25, 0.25]


def test_samples_are_shared_stratified_fresh_and_keep_their_own_vocabulary():
    first, second = [], []
    models = {"x": [constant("a", first)], "y": [constant("a", second)]}
    learning_curve(models, TRAIN, DEV, TEST, sizes=[2, 8], repeats=2)
    assert first == second
    assert [labels.count("b") for _, labels in first] == [1, 1, 2, 2]
    assert [np.shape(counts) for counts, _ in first] == [(2, 2)] * 2 + [(8, 8)] * 2
    assert first[2] != first[3]


def test_errors_by_hand():
    right = np.array([[[1, 1, 1, 0], [1, 0, 0, 0]]], dtype=bool)
    result = LearningCurves([9], {"x": right, "y": np.zeros_like(right)}, {})
    assert result.deviations["x"] == pytest.approx([np.sqrt(1 / 8)])
    lead, error = result.lead("y", "x")
    assert (lead[0], error[0]) == pytest.approx((-0.5, np.sqrt(1 / 8 / 2 + 1 / 6 / 4)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sizes": [21]}, "up to 20"),
        ({"sizes": [1]}, "2 or more"),
        ({"repeats": 1}, "repeats"),
        ({"dev": np.ones((3, 20))}, "dev must be a pair"),
        ({"test": (np.ones((1, 3)), ["a"])}, "one BagOfWords"),
        ({"models": {"m": NaiveBayes()}}, "list of one or more"),
    ],
)
def test_bad_input(change, message):
    good = {"models": {"m": [NaiveBayes()]}, "train": TRAIN, "dev": DEV, "test": TEST, "sizes": [4]}
    with pytest.raises((ValueError, TypeError), match=message):
        learning_curve(**good | change)


def test_a_weighting_is_fitted_to_each_sample_alone():
    train, plain, weighted = (np.eye(20) + np.tri(20), TRAIN[1]), [], []
    learning_curve({"m": [constant("a", plain)]}, train, DEV, TEST, sizes=[6])
    learning_curve({"m": [constant("a", weighted)]}, train, DEV, TEST, sizes=[6], weighting=TfIdf())
    assert len(plain) == 5
    for (counts, _), (weights, _) in zip(plain, weighted, strict=True):
        assert np.allclose(weights, TfIdf().fit_transform(counts).toarray())


def test_copies_of_a_test_document_in_one_group_do_not_shrink_the_error():
    def error(copies, groups):
        labels = Corpus("test", ["x"] * 4 * copies, TEST[1] * copies, groups).labels
        models = {label: [constant(label, [])] for label in "ab"}
        test = np.ones((4 * copies, 20)), labels
        return learning_curve(models, TRAIN, DEV, test, sizes=[4]).lead("a", "b")[1][0]

    assert error(1, None) == pytest.approx(0.5) == error(3, [0, 1, 2, 3] * 3)
    assert error(3, None) < 0.3


def test_curves_on_the_same_samples_can_be_joined():
    def curve(label, size=4):
        return learning_curve({label: [constant(label, [])]}, TRAIN, DEV, TEST, sizes=[size])

    assert (curve("a") | curve("b")).lead("a", "b")[0].tolist() == [0.5]
    with pytest.raises(ValueError, match="sizes, repeats and test agree"):
        curve("a") | curve("b", size=5)
    with pytest.raises(ValueError, match="called 'a'"):
        curve("a") | curve("a")
