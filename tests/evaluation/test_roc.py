import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

from textbook_lib.evaluation import roc_auc, roc_curve


@pytest.mark.parametrize("seed", range(5))
def test_the_curve_is_scikit_learns_and_its_area_counts_pairs_with_ties_as_half(seed):
    rng = np.random.default_rng(seed)
    labels = rng.random(60) < 0.3
    scores = rng.integers(8, size=60) + labels
    curve = roc_curve(labels, scores)
    ours = curve.false_positive_rates, curve.true_positive_rates, curve.thresholds
    assert_allclose(ours, metrics.roc_curve(labels, scores, drop_intermediate=False))
    gaps = np.subtract.outer(scores[labels], scores[~labels])
    assert curve.auc == pytest.approx(np.mean((gaps > 0) + (gaps == 0) / 2))


@pytest.mark.parametrize(
    ("labels", "scores", "positive", "area"),
    [
        ("aabb", [1, 2, 3, 4], None, 1),
        ("aabb", [1, 2, 3, 4], "a", 0),
        ("aabb", [5, 5, 5, 5], None, 0.5),
        ("abcb", [1, 2, 3, 4], "b", 0.75),
        ("aabb", [-np.inf, np.inf, np.inf, 0], None, 0.625),
    ],
)
def test_areas_by_hand(labels, scores, positive, area):
    assert roc_auc(list(labels), scores, positive) == area


@pytest.mark.parametrize(
    ("labels", "scores", "positive", "message"),
    [
        ("ab", [[0.1, 0.9], [0.5, 0.5]], None, "positive class's column"),
        ("ab", ["a", "b"], None, "one number for each"),
        ("ab", [np.nan, 1], None, "one number for each"),
        ("ab", [1, 2, 3], None, "scores has length 3"),
        ("aa", [1, 2], None, "two or more classes"),
        ("abc", [1, 2, 3], None, "Say which class"),
        ("ab", [1, 2], "c", "positive holds 'c'"),
    ],
)
def test_bad_input(labels, scores, positive, message):
    with pytest.raises(ValueError, match=message):
        roc_curve(list(labels), scores, positive)
