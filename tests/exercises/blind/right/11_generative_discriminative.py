import math
from fractions import Fraction

import numpy as np


def weights_from_tables__plain_math(prior, word_table):
    """Lists and math, with the bias as a logit."""
    return [[-math.log(a / b) for a, b in word_table.T], math.log(prior[1]) - math.log1p(-prior[1])]


def weights_from_tables__one_table(prior, word_table):
    """Treats the prior as one more column."""
    theta = np.array([-1, 1]) @ np.log(np.column_stack([word_table, prior]))
    return theta[:-1], theta[-1]


def temper__pairwise(scores, temperature):
    """One over the sum of exponentiated differences."""
    with np.errstate(over="ignore"):
        return 1 / np.exp((scores[:, None, :] - scores[:, :, None]) / temperature).sum(axis=2)


def temper__plain_lists(scores, temperature):
    """Shifts first and scales afterwards, with math."""
    rows = [[math.exp((z - max(row)) / temperature) for z in row] for row in scores.tolist()]
    return [tuple(e / math.fsum(row) for e in row) for row in rows]


def svm_objective__two_branches(features, labels, weights, bias, l2):
    """A loop with a branch for each class."""
    total = sum(l2 * w * w / 2 for w in weights)
    for row, y in zip(features, labels):
        z = bias + sum(f * w for f, w in zip(row, weights))
        total += max(0, 1 - z) if y else max(0, 1 + z)
    return float(total)


def svm_objective__capped_margins(features, labels, weights, bias, l2):
    """N minus the margins capped at 1."""
    margins = (features @ weights + bias) * np.array([-1, 1])[labels.astype(int)]
    return len(labels) - np.minimum(margins, 1).sum() + l2 * np.linalg.norm(weights) ** 2 / 2


def expected_calibration_error__walk_the_edges(probabilities, targets, n_bins):
    """Finds each bin by walking up the edges, and sums signed gaps in a dict."""
    gaps = {}
    for row, y in zip(probabilities.tolist(), targets):
        b = 1
        while b < n_bins and max(row) > b / n_bins:
            b += 1
        gaps[b] = gaps.get(b, 0) + max(row) - (row[y] == max(row))
    return sum(map(abs, gaps.values())) / len(targets)


def expected_calibration_error__bincount(probabilities, targets, n_bins):
    """Digitises and uses a weighted bincount."""
    conf = probabilities.max(axis=1)
    bins = np.digitize(conf, np.linspace(0, 1, n_bins + 1), right=True)
    return np.abs(np.bincount(bins, conf - (probabilities.argmax(axis=1) == targets))).sum() / len(
        conf
    )


def sign_test__random_walk(right_a, right_b):
    """Convolves the coin with itself."""
    steps = right_a.astype(int) - right_b.astype(int)
    n, dist = np.count_nonzero(steps), np.ones(1)
    for _ in range(n):
        dist = np.convolve(dist, [0.5, 0.5])
    return dist[np.abs(2 * np.arange(n + 1) - n) >= abs(steps.sum())].sum()


def sign_test__exact_complement(right_a, right_b):
    """One minus the more even splits, in exact fractions."""
    winners = [bool(a) for a, b in zip(right_a, right_b) if a != b]
    low, high = sorted([winners.count(True), winners.count(False)])
    n = low + high
    return float(1 - Fraction(sum(math.comb(n, k) for k in range(low + 1, high)), 2**n))


def weights_from_tables__probe_log_odds(prior, word_table):
    """Reads the parameters off the log odds of empty and one-word documents."""
    bias = -math.log(prior[0] / prior[1])
    return [
        tuple(math.log(prior[1] * b / (prior[0] * a)) - bias for a, b in zip(*word_table)),
        bias,
    ]


def temper__reciprocal_of_gaps(scores, temperature):
    """Takes one over the sum of exponentiated gaps, with 0 for a hopeless class."""
    table = []
    for row in scores.tolist():
        shares = []
        for mine in row:
            gaps = [(z - mine) / temperature for z in row]
            shares.append(0.0 if max(gaps) > 700 else 1 / sum(map(math.exp, gaps)))
        table.append(shares)
    return table


def svm_objective__two_sides(features, labels, weights, bias, l2):
    """Adds how far positives fall below 1 and negatives rise above -1."""
    z = [bias + sum(f * w for f, w in zip(row, weights)) for row in features]
    low = sum(1 - s for s, y in zip(z, labels) if y == 1 and s < 1)
    high = sum(s + 1 for s, y in zip(z, labels) if y == 0 and s > -1)
    return low + high + 0.5 * l2 * math.hypot(*weights) ** 2


def expected_calibration_error__dict_of_surpluses(probabilities, targets, n_bins):
    """Keeps one signed total for each bin in a dict, and divides once."""
    surplus = {}
    for row, y in zip(probabilities.tolist(), targets):
        top = max(row)
        b = next((b for b in range(1, n_bins) if top <= b / n_bins), n_bins)
        surplus[b] = surplus.get(b, 0) + top - (row[y] == top)
    return sum(map(abs, surplus.values())) / len(targets)


def sign_test__random_walk_too(right_a, right_b):
    """Builds the distribution of the lead toss by toss, in a dict."""
    chances, lead = {0: 1.0}, 0
    for a, b in zip(right_a, right_b):
        if a != b:
            lead += 1 if a else -1
            after = {}
            for position, p in chances.items():
                for moved in (position - 1, position + 1):
                    after[moved] = after.get(moved, 0) + p / 2
            chances = after
    return sum(p for position, p in chances.items() if abs(position) >= abs(lead))
