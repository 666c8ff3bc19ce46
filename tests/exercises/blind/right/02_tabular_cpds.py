from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np


def count_pairs__iverson_with_zeros(contexts, labels):
    """Sums the brackets literally, keeping pairs of count zero, as numpy integers."""
    return {
        (x, k): np.sum([(a == x) * (b == k) for a, b in zip(contexts, labels)])
        for x in set(contexts)
        for k in set(labels)
    }


def count_pairs__group_first(contexts, labels):
    """Groups contexts by label and then counts; returns a defaultdict of floats."""
    groups, out = defaultdict(list), defaultdict(float)
    for x, y in zip(contexts, labels):
        groups[y].append(x)
    for y, xs in groups.items():
        for x in xs:
            out[x, y] += 1
    return out


def estimate_row__fractions(pair_counts, context, classes):
    """Returns exact fractions, and catches the division by zero."""
    row = [pair_counts.get((context, k), 0) for k in classes]
    try:
        return [Fraction(int(n), int(sum(row))) for n in row]
    except ZeroDivisionError:
        return None


def estimate_row__joint_over_marginal(pair_counts, context, classes):
    """Divides the estimated joint by the estimated marginal."""
    joint = np.zeros(len(classes))
    for (x, k), n in pair_counts.items():
        if x == context:
            joint[classes.index(k)] = n / sum(pair_counts.values())
    return joint / joint.sum() if joint.any() else None


def free_table_parameters__geometric(n_words, n_classes, max_length):
    """Closed form of the geometric series, in whole numbers."""
    return (n_classes - 1) * (1 - n_words ** (max_length + 1)) // (1 - n_words)


def free_table_parameters__horner(n_words, n_classes, max_length):
    """Grows the tree of documents; cells minus constraints."""
    rows = 1
    for _ in range(max_length):
        rows = 1 + rows * n_words
    return rows * n_classes - rows


def table_coverage__one_minus_missing(train, held_out):
    """Deletes the seen documents from a Counter, and takes the complement."""
    left = Counter(map(tuple, held_out))
    for d in train:
        left.pop(tuple(d), None)
    return 1 - sum(left.values()) / len(held_out)


def table_coverage__list_search(train, held_out):
    """Searches the list itself; returns a numpy float."""
    return np.mean([train.count(d) > 0 for d in held_out])


def back_off_row__shared_lengths(train, labels, document, classes, min_count):
    """The opening's length is the min_count-th largest common prefix length."""
    shared = []
    for d in train:
        n = 0
        while n < min(len(d), len(document)) and d[n] == document[n]:
            n += 1
        shared.append(n)
    cut = sorted(shared)[-min_count]
    return np.mean([[y == k for k in classes] for y, n in zip(labels, shared) if n >= cut], axis=0)


def back_off_row__recursive(train, labels, document, classes, min_count):
    """Strips the first token and recurses on the documents that share it."""
    keep = [i for i, d in enumerate(train) if document and d and d[0] == document[0]]
    if len(keep) < min_count:
        return tuple(labels.count(k) / len(labels) for k in classes)
    return back_off_row__recursive(
        [train[i][1:] for i in keep], [labels[i] for i in keep], document[1:], classes, min_count
    )


def count_pairs__brackets_with_zeros(contexts, labels):
    """Evaluates the formula literally, keeping pairs with count 0."""
    return {
        (x, k): sum((a == x) * (b == k) for a, b in zip(contexts, labels))
        for x in set(contexts)
        for k in set(labels)
    }


def estimate_row__fractions_too(pair_counts, context, classes):
    """Returns a tuple of exact fractions."""
    total = sum(n for key, n in pair_counts.items() if key[0] == context)
    try:
        return tuple(Fraction(pair_counts.get((context, k), 0), total) for k in classes)
    except ZeroDivisionError:
        return None


def free_table_parameters__horner_too(n_words, n_classes, max_length):
    """Counts rows by Horner's rule, then takes one constraint from each."""
    rows = 1
    for _ in range(max_length):
        rows = rows * n_words + 1
    return rows * n_classes - rows


def table_coverage__one_minus_missed(train, held_out):
    """Takes the complement of the share that is missed."""
    return 1 - len([d for d in held_out if train.count(d) == 0]) / len(held_out)


def back_off_row__shared_lengths_too(train, labels, document, classes, min_count):
    """Takes the min_count-th longest shared opening as the depth."""
    shared = []
    for d in train:
        n = 0
        while n < min(len(d), len(document)) and d[n] == document[n]:
            n += 1
        shared.append(n)
    depth = sorted(shared)[-min_count]
    votes = [y for y, n in zip(labels, shared) if n >= depth]
    return tuple(votes.count(k) / len(votes) for k in classes)
