import numpy as np
import pytest

from textbook_lib.evaluation import paired_bootstrap


def test_pairing_removes_what_the_models_share():
    first = np.random.default_rng(0).normal(0, 100, 50)
    result = paired_bootstrap(first, first - 0.25)
    assert (result.difference, result.low, result.high) == pytest.approx([0.25] * 3)


def test_agrees_with_the_normal_interval_on_booleans():
    first, second = np.random.default_rng(0).random((2, 2000)) < [[0.7], [0.8]]
    gaps = first.astype(int) - second
    reach = 1.96 * gaps.std() / np.sqrt(2000)
    result = paired_bootstrap(first, second)
    expected = gaps.mean() - reach, gaps.mean() + reach
    assert (result.low, result.high) == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("second", [[1], ["a", "b"], [1, np.nan], [[1, 0]], []])
def test_bad_scores_are_named(second):
    with pytest.raises(ValueError, match="second"):
        paired_bootstrap([1, 0], second)


def test_copies_of_a_document_in_one_group_do_not_narrow_the_interval():
    first, second = [1, 1, 0, 1, 0, 1, 1, 0], [0, 1, 0, 0, 1, 1, 0, 0]
    once = paired_bootstrap(first, second)
    assert paired_bootstrap(first * 9, second * 9, groups=list("abcdefgh") * 9) == once
    assert paired_bootstrap(first * 9, second * 9).low > once.low


@pytest.mark.parametrize("groups", [[1, 2], [1, 1, 1]])
def test_groups_must_be_several_and_cover_the_documents(groups):
    with pytest.raises(ValueError, match="each of the 3 documents, in two or more groups"):
        paired_bootstrap([1, 0, 1], [0, 0, 1], groups=groups)
