"""Dividing documents at random into parts or folds."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from .._checks import Floats, Indices, Seed, check_labels, check_same_length, check_whole
from ..probability import is_distribution

Groups: TypeAlias = Iterable[Any] | Literal["corpus"] | None


class GroupedLabels(list[Any]):
    """The labels of a corpus with groups. They carry the groups, so that no split forgets them."""

    def __init__(self, labels: Iterable[Any], groups: Iterable[Any] | None = None) -> None:
        super().__init__(labels)
        self.groups = None if groups is None else list(groups)

    def __add__(self, other: Any) -> Any:
        if self.groups and isinstance(other, GroupedLabels) and other.groups:
            return GroupedLabels([*self, *other], self.groups + other.groups)
        return super().__add__(other)


def groups_for(labels: Iterable[Any], groups: Groups) -> Iterable[Any] | None:
    """Return the groups that were given or, by default, those that the labels carry."""
    if isinstance(groups, str) and groups == "corpus":
        return labels.groups if isinstance(labels, GroupedLabels) else None
    return groups


def split_indices(
    labels: Iterable[Any],
    shares: Sequence[float] = (0.8, 0.2),
    *,
    rng: Seed = 0,
    stratify: bool = True,
    groups: Groups = "corpus",
) -> list[Indices]:
    """Deal the documents' positions into parts, and return each part in shuffled order.

    Args:
        labels: One label per document.
        shares: The size of each part, as shares that sum to 1.
        rng: A random generator or a seed.
        stratify: Give each part its share of every class.
        groups: One value per document. Documents with the same value stay in one part, and the
            shares are then shares of the groups. If groups mix classes, as the reviews of a film
            do, stratifying gives each part nearly its share of every class's documents instead.
            By default they are the groups of the corpus whose `labels` you pass. `None` is none.
    """
    if not is_distribution(shares) or min(shares) == 0:
        raise ValueError(f"shares is {shares}. Give shares above 0 that sum to 1, like (0.8, 0.2).")
    groups = groups_for(labels, groups)
    labels, rng = check_labels(labels), np.random.default_rng(rng)
    groups = np.arange(len(labels)) if groups is None else check_labels(groups, "groups")
    check_same_length(labels=labels, groups=groups)
    _, first_member, group_of = np.unique(groups, return_index=True, return_inverse=True)

    order = rng.permutation(len(first_member))
    part_of_group = np.empty(len(order), dtype=int)
    if stratify and (labels != labels[first_member][group_of]).any():
        classes, class_of = np.unique(labels, return_inverse=True)
        members = np.zeros((len(order), len(classes)))
        np.add.at(members, (group_of, class_of), 1)
        part_of_group[order] = _deal_mixed(members[order], shares)
    else:
        if stratify:  # class by class, so that dealing in turn spreads each class evenly
            order = order[np.argsort(labels[first_member][order], kind="stable")]
        part_of_group[order] = _deal(len(order), shares)

    parts = [np.flatnonzero(part_of_group[group_of] == part) for part in range(len(shares))]
    if any(len(part) == 0 for part in parts):
        raise ValueError(
            f"{len(order)} documents (or groups) are too few for these {len(shares)} parts: one "
            "would be empty. Use more documents, or fewer and more equal parts."
        )
    return [rng.permutation(part) for part in parts]


def _deal(n: int, shares: Sequence[float]) -> list[int]:
    """Give each of n items in turn to the part that is furthest below its share."""
    sizes, dealt = [0] * len(shares), []
    for i in range(1, n + 1):
        shortfalls = [i * share - size for share, size in zip(shares, sizes, strict=True)]
        part = shortfalls.index(max(shortfalls))
        sizes[part] += 1
        dealt.append(part)
    return dealt


def _deal_mixed(members: Floats, shares: Sequence[float]) -> list[int]:
    """Give each group, a row of counts by class, to the part that is shortest of its classes."""
    held, dealt = np.zeros((len(shares), members.shape[1])), []
    for group in members:
        shortfalls = np.outer(shares, held.sum(axis=0)) - held
        part = int(np.lexsort([shortfalls.sum(axis=1), shortfalls @ group])[-1])
        held[part] += group
        dealt.append(part)
    return dealt


def k_folds(
    labels: Iterable[Any],
    k: int = 5,
    *,
    rng: Seed = 0,
    stratify: bool = True,
    groups: Groups = "corpus",
) -> list[tuple[Indices, Indices]]:
    """Return k pairs of training and held-out positions. Each document is held out once.

    The options are those of `split_indices`.
    """
    k = check_whole("k", k, least=2)
    folds = split_indices(labels, [1 / k] * k, rng=rng, stratify=stratify, groups=groups)
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]) for i in range(k)]
