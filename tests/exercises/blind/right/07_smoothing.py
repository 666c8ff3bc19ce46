import math
import random
from fractions import Fraction

import numpy as np


def smooth_counts__mixture(counts, alpha):
    """Mixes the maximum likelihood estimate with the uniform distribution."""
    table = []
    for row in counts.tolist():
        total, size = sum(row), len(row)
        share = total / (total + alpha * size)
        table.append([(1 - share) / size + (share * c / total if c else 0) for c in row])
    return table


def smooth_counts__fractions(counts, alpha):
    """Exact fractions, in tuples."""
    rows = [[c + Fraction(float(alpha)) for c in row] for row in counts.tolist()]
    return [tuple(c / sum(row) for c in row) for row in rows]


def replace_rare__strike_off(train, test, min_count):
    """Strikes off min_count - 1 copies of each word; those that remain are known."""
    pool = [w for d in train for w in d]
    for _ in range(min_count - 1):
        for w in set(pool):
            pool.remove(w)
    known = {w: w for w in pool}
    return [list(map(lambda w: known.get(w, "<unk>"), d)) for d in test]


def replace_rare__arrays(train, test, min_count):
    """Uses np.unique and np.isin; each document comes back as an array."""
    words, n = np.unique(np.array(sum(train, []), dtype=str), return_counts=True)
    documents = [np.array(d, dtype=str) for d in test]
    return [np.where(np.isin(d, words[n >= min_count]), d, "<unk>") for d in documents]


def make_folds__shuffled_smallest_first(n, n_folds):
    """Deals shuffled positions to whichever fold is smallest; differs on each call."""
    folds = [[] for _ in range(n_folds)]
    for i in random.sample(range(n), n):
        min(reversed(folds), key=len).append(i)
    return folds


def make_folds__boundaries(n, n_folds):
    """Contiguous blocks between whole-number boundaries, as arrays."""
    return [np.arange(f * n // n_folds, (f + 1) * n // n_folds) for f in range(n_folds)]


def choose_alpha__totals_largest_tie(alphas, losses, fold_sizes):
    """Compares total losses; a tie goes to the largest alpha."""
    totals = {
        a: math.fsum(x * n for x, n in zip(row, fold_sizes)) for a, row in zip(alphas, losses)
    }
    return max(a for a in totals if totals[a] == min(totals.values()))


def choose_alpha__per_document(alphas, losses, fold_sizes):
    """Repeats each loss once per document, and maximises the geometric mean probability."""
    score = np.exp(-np.repeat(losses, fold_sizes, axis=1).mean(axis=1))
    return np.array(alphas)[np.argsort(score)[-1]]


def interpolate__mixing_matrix(counts, weight):
    """One K x K mixing matrix applied to the classes' own estimates."""
    totals = counts.sum(axis=1)
    mix = (1 - weight) * np.eye(len(counts)) + weight * totals / totals.sum()
    return mix @ (counts.T / totals).T


def interpolate__step_towards(counts, weight):
    """Moves each estimate part of the way to the background, in plain Python."""
    rows = counts.tolist()
    pooled = [sum(column) for column in zip(*rows)]
    return [
        [c / sum(row) + weight * (b / sum(pooled) - c / sum(row)) for c, b in zip(row, pooled)]
        for row in rows
    ]


def smooth_counts__mixture_too(counts, alpha):
    """Mixes the maximum likelihood estimate with the uniform distribution."""
    table = []
    for row in counts.tolist():
        total, size = sum(row), len(row)
        share = alpha * size / (total + alpha * size)
        table.append([share / size + ((1 - share) * c / total if c else 0) for c in row])
    return table


def replace_rare__sorted_runs(train, test, min_count):
    """Finds runs of min_count equal tokens in the sorted training text."""
    tokens = sorted(t for d in train for t in d)
    known = {a: a for a, b in zip(tokens, tokens[min_count - 1 :]) if a == b}
    return [tuple(known.get(t, "<unk>") for t in d) for d in test]


def make_folds__shuffled_smallest_first_too(n, n_folds):
    """Deals shuffled positions to whichever fold is smallest."""
    folds = [[] for _ in range(n_folds)]
    for i in random.sample(range(n), n):
        min(reversed(folds), key=len).append(i)
    return folds


def choose_alpha__total_largest_tie(alphas, losses, fold_sizes):
    """Compares total losses, and gives ties to the largest alpha."""
    totals = [math.fsum(x * n for x, n in zip(row, fold_sizes)) for row in losses]
    return max(a for a, t in zip(alphas, totals) if t == min(totals))


def interpolate__step_towards_too(counts, weight):
    """Moves each estimate a step towards the background, in plain Python."""
    rows = counts.tolist()
    pooled = [sum(col) for col in zip(*rows)]
    grand = sum(pooled)
    return tuple(
        [c / t + weight * (b / grand - c / t) for c, b in zip(row, pooled)]
        for row, t in zip(rows, map(sum, rows))
    )
