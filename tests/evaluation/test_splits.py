import numpy as np
import pytest

from textbook_lib import Corpus
from textbook_lib.evaluation import k_folds, split_indices

LABELS = np.array(["a"] * 60 + ["b"] * 30 + ["c"] * 10)


def as_lists(parts):
    return [part.tolist() for part in parts]


def test_each_part_gets_its_exact_share_of_each_class_when_that_is_whole():
    parts = split_indices(LABELS, (0.6, 0.2, 0.2))
    sizes = [np.unique(LABELS[part], return_counts=True)[1].tolist() for part in parts]
    assert sizes == [[36, 18, 6], [12, 6, 2], [12, 6, 2]]


@pytest.mark.parametrize("seed", range(20))
def test_parts_are_a_partition_and_close_to_their_shares(seed):
    rng = np.random.default_rng(seed)
    labels = rng.choice(4, rng.integers(50, 200), p=[0.6, 0.25, 0.1, 0.05])
    shares = rng.dirichlet([8, 8, 8])
    parts = split_indices(labels, shares, rng=seed)
    assert sorted(np.concatenate(parts)) == list(range(len(labels)))
    for part, share in zip(parts, shares, strict=True):
        assert abs(len(part) - share * len(labels)) < 1
        assert (abs(np.bincount(labels[part], minlength=4) - share * np.bincount(labels)) < 2).all()


def test_the_seed_fixes_the_split():
    first = as_lists(split_indices(LABELS))
    assert first == as_lists(split_indices(LABELS, rng=np.random.default_rng(0)))
    assert set(first[1]) != set(split_indices(LABELS, rng=1)[1])


def test_parts_are_shuffled_so_that_a_slice_is_a_random_sample():
    train, _ = split_indices(np.repeat([0, 1], 500))
    assert 30 < (train[:100] < 500).sum() < 70


def test_without_stratifying_the_share_of_a_class_varies():
    def held_out_counts(**options):
        parts = (split_indices(LABELS, rng=seed, **options)[1] for seed in range(20))
        return {(LABELS[part] == "c").sum() for part in parts}

    assert held_out_counts() == {2}
    assert len(held_out_counts(stratify=False)) > 2


def test_a_group_stays_in_one_part():
    groups = np.random.default_rng(0).integers(20, size=300)
    train, test = split_indices(groups % 2, groups=groups)
    assert len(train) + len(test) == 300
    assert not set(groups[train]) & set(groups[test])
    assert np.bincount(np.unique(groups[test]) % 2).tolist() == [2, 2]


@pytest.mark.parametrize("seed", range(5))
def test_groups_that_mix_classes_leave_each_part_its_share_of_each_class(seed):
    rng = np.random.default_rng(seed)
    groups = np.repeat(np.arange(300), rng.integers(1, 11, size=300))
    labels = (rng.random(len(groups)) < rng.beta(0.3, 0.6, size=300)[groups]).astype(int)
    parts = split_indices(labels, (0.6, 0.2, 0.2), groups=groups, rng=seed)
    assert sum(len(set(groups[part])) for part in parts) == 300
    for part, share in zip(parts, (0.6, 0.2, 0.2), strict=True):
        assert abs(np.bincount(labels[part]) - share * np.bincount(labels)).max() <= 10


def test_as_many_mixed_groups_as_folds_leave_no_fold_empty():
    folds = k_folds(list("abcdaa"), 3, groups=[0, 0, 1, 1, 2, 2])
    assert sorted(sorted(held_out) for _, held_out in folds) == [[0, 1], [2, 3], [4, 5]]


def test_the_labels_of_a_corpus_bring_its_groups_unless_told_otherwise():
    corpus = Corpus("mine", ["x"] * 100, list(LABELS), [n // 5 for n in range(100)])

    def held_out(labels, **options):
        return as_lists(part for _, part in k_folds(labels, **options))

    assert held_out(corpus.labels) == held_out(LABELS, groups=corpus.groups) != held_out(LABELS)
    assert held_out(corpus.labels, groups=None) == held_out(LABELS)
    joined = corpus.subset(range(40)).labels + corpus.subset(range(40, 100)).labels
    assert held_out(joined) == held_out(corpus.labels)


@pytest.mark.parametrize("k", [2, 3, 7, 100])
def test_folds_hold_out_each_document_once_and_are_stratified(k):
    folds = k_folds(LABELS, k)
    assert len(folds) == k
    assert sorted(np.concatenate([held_out for _, held_out in folds])) == list(range(100))
    for train, held_out in folds:
        assert sorted([*train, *held_out]) == list(range(100))
    assert np.ptp([len(held_out) for _, held_out in folds]) <= 1
    for label in "abc":
        assert np.ptp([(LABELS[held_out] == label).sum() for _, held_out in folds]) <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: split_indices(LABELS, (80, 20)), "shares is.*sum to 1"),
        (lambda: split_indices(LABELS, (1, 0)), "shares above 0"),
        (lambda: split_indices(LABELS, 0.2), "shares is 0.2"),
        (lambda: split_indices([0, 1], (0.9, 0.1)), "too few"),
        (lambda: split_indices([]), "too few"),
        (lambda: split_indices(LABELS, groups=[1]), "groups has length 1"),
        (lambda: k_folds(LABELS, 1), "k is 1.*2 or more"),
        (lambda: k_folds(LABELS, 101), "too few"),
    ],
)
def test_errors(call, message):
    with pytest.raises(ValueError, match=message):
        call()
