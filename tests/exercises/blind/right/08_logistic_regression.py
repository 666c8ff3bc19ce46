import math

import numpy as np


def squash(z):
    if z >= 0:
        return 1 / (1 + math.exp(-z))
    return math.exp(z) / (1 + math.exp(z))


def sigmoid__tanh(z):
    """Uses the identity with tanh."""
    return 0.5 * (1 + np.tanh(z / 2))


def sigmoid__nested_lists(z):
    """Recurses over rows and returns nested lists."""

    def walk(item):
        return [walk(x) for x in item] if isinstance(item, list) else squash(item)

    return walk(z.tolist())


def predict_positive__log_odds(features, weights, bias, threshold):
    """Compares scores with the threshold's log odds, and returns a tuple."""
    cut = math.log(threshold / (1 - threshold))
    return tuple(int(sum(f * w for f, w in zip(row, weights)) + bias > cut) for row in features)


def predict_positive__float_labels(features, weights, bias, threshold):
    """Folds the bias into the weights and fills a float array."""
    out = np.zeros(len(features))
    for n, row in enumerate(features):
        if squash(np.append(row, 1) @ np.append(weights, bias)) > threshold:
            out[n] = 1
    return out


def perceptron_epoch__two_branches(features, labels, weights, bias):
    """Plain lists, with a branch for each class."""
    w = weights.tolist()
    for row, y in zip(features.tolist(), labels):
        z = bias + sum(a * b for a, b in zip(w, row))
        if y == 1 and z <= 0:
            w, bias = [a + b for a, b in zip(w, row)], bias + 1
        elif y == 0 and z >= 0:
            w, bias = [a - b for a, b in zip(w, row)], bias - 1
    return [w, bias]


def perceptron_epoch__signed_rows(features, labels, weights, bias):
    """Adds a constant feature and flips the negative documents."""
    rows = np.column_stack([features, np.ones(len(labels))]) * np.where(labels, 1, -1)[:, None]
    theta = np.append(weights, bias)
    for row in rows:
        if not row @ theta > 0:
            theta += row
    return theta[:-1], theta[-1]


def total_nll__plain_math(scores, labels):
    """The max(z, 0) - yz + log(1 + exp(-|z|)) formula."""
    return math.fsum(
        max(z, 0) - z * y + math.log(1 + math.exp(-abs(z))) for z, y in zip(scores, labels)
    )


def total_nll__partition_minus_positives(scores, labels):
    """Sums the log normalisers and subtracts the positive documents' scores."""
    return np.logaddexp(0, scores).sum() - scores[labels == 1].sum()


def star_probabilities__running_total(scores, cuts):
    """Gives each level what is left of the cumulative probability."""
    table = []
    for z in scores:
        row = []
        for c in cuts:
            row.append(squash(c - z) - sum(row))
        table.append(tuple(row + [1 - sum(row)]))
    return table


def star_probabilities__infinite_cuts(scores, cuts):
    """Pads the cuts with infinities and differences tanh."""
    edges = np.r_[-np.inf, cuts, np.inf]
    return np.diff(np.tanh(np.subtract.outer(edges, scores) / 2), axis=0).T / 2


def sigmoid__recursive_tanh(z):
    """Uses the tanh identity, entry by entry, and returns nested lists."""

    def convert(item):
        if isinstance(item, list):
            return [convert(x) for x in item]
        return (1 + math.tanh(item / 2)) / 2

    return convert(z.tolist())


def predict_positive__log_odds_cutoff(features, weights, bias, threshold):
    """Turns the threshold into log odds and compares the scores with that."""
    cutoff = math.log(threshold / (1 - threshold))
    return tuple(int(sum(f * w for f, w in zip(row, weights)) + bias > cutoff) for row in features)


def perceptron_epoch__bias_as_feature(features, labels, weights, bias):
    """Folds the bias into a list of parameters and branches on the label."""
    theta = list(weights) + [bias]
    for row, y in zip(features.tolist(), labels):
        x = row + [1]
        z = sum(a * b for a, b in zip(theta, x))
        if y == 1 and z <= 0:
            theta = [a + b for a, b in zip(theta, x)]
        elif y == 0 and z >= 0:
            theta = [a - b for a, b in zip(theta, x)]
    return [theta[:-1], theta[-1]]


def total_nll__max_plus_remainder(scores, labels):
    """Adds the size of each error to a small remainder, with math alone."""
    parts = []
    for z, y in zip(scores.tolist(), labels.tolist()):
        parts += [max(z, 0) - y * z, math.log1p(math.exp(-abs(z)))]
    return math.fsum(parts)


def star_probabilities__product_form(scores, cuts):
    """Writes the difference of two sigmoids as a product, with infinite outer cuts."""
    edges = [-math.inf, *cuts, math.inf]
    return [
        [
            (1 - math.exp(lo - hi)) / (1 + math.exp(lo - z)) / (1 + math.exp(z - hi))
            for lo, hi in zip(edges, edges[1:])
        ]
        for z in scores
    ]
