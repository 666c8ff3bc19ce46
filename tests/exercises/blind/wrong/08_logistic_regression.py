import math

import numpy as np


def sig(z):
    return np.exp(-np.logaddexp(0, -z))


def sigmoid__odds_overflow(z):
    """Computes odds / (1 + odds), which is inf / inf = NaN for large positive scores."""
    odds = np.exp(z)
    return odds / (1 + odds)


def sigmoid__integer_output(z):
    """Fills zeros_like(z), so whole-number scores truncate the probabilities."""
    out = np.zeros_like(z)
    pos = z >= 0
    out[pos] = 1 / (1 + np.exp(-z[pos]))
    out[~pos] = np.exp(z[~pos]) / (1 + np.exp(z[~pos]))
    return out


def sigmoid__absolute_score(z):
    """Avoids overflow with abs(z) and never flips back, so negative scores give over a half."""
    return 1 / (1 + np.exp(-np.abs(z)))


def predict_positive__score_against_threshold(features, weights, bias, threshold):
    """Compares the raw score, not the probability, with the threshold."""
    return [1 if np.dot(row, weights) + bias > threshold else 0 for row in features]


def predict_positive__bias_outside(features, weights, bias, threshold):
    """Adds the bias after the sigmoid rather than to the score."""
    p = sig(features @ weights) + bias
    return np.where(p > threshold, 1, 0)


def predict_positive__log_threshold(features, weights, bias, threshold):
    """Converts the threshold to a score by its log rather than its log odds."""
    cut = math.log(threshold)
    return (features @ weights + bias > cut).astype(int)


def perceptron_epoch__bias_by_binary_label(features, labels, weights, bias):
    """Moves the bias by the 0/1 label, so it never goes down."""
    for n in range(len(features)):
        t = 1 if labels[n] == 1 else -1
        if t * (features[n] @ weights + bias) <= 0:
            weights = weights + t * features[n]
            bias = bias + labels[n]
    return weights, bias


def perceptron_epoch__zero_is_negative(features, labels, weights, bias):
    """Updates on wrong predictions only, so a negative document with score 0 is skipped."""
    for x, y in zip(features, labels):
        guess = int(x @ weights + bias > 0)
        weights = weights + (y - guess) * x
        bias = bias + (y - guess)
    return weights, bias


def perceptron_epoch__stale_scores(features, labels, weights, bias):
    """Scores all documents with the starting weights, making one batch update."""
    t = 2 * labels - 1
    wrong = t * (features @ weights + bias) <= 0
    return weights + t[wrong] @ features[wrong], bias + t[wrong].sum()


def total_nll__one_minus_p(scores, labels):
    """Takes the log of 1 - p, which rounds to 0 for confident mistakes."""
    total = 0.0
    for z, y in zip(scores, labels):
        p = sig(z)
        total -= np.log(p if y == 1 else 1 - p)
    return total


def total_nll__binary_margin(scores, labels):
    """Uses 0/1 labels as signs, so each negative document costs log 2."""
    return np.logaddexp(0, -labels * scores).sum()


def total_nll__softplus_overflow(scores, labels):
    """Computes exp(-margin) directly, which overflows for margins below about -710."""
    margins = np.where(labels == 1, scores, -scores)
    return np.sum(np.log1p(np.exp(-margins)))


def star_probabilities__independent_hurdles(scores, cuts):
    """Treats each cut as a conditional hurdle and multiplies rather than subtracts."""
    table = []
    for z in scores:
        row, reached = [], 1.0
        for c in cuts:
            row.append(reached * (1 - sig(z - c)))
            reached *= sig(z - c)
        table.append(row + [reached])
    return table


def star_probabilities__normalised_tails(scores, cuts):
    """Normalises the probabilities of at least k stars instead of differencing them."""
    tails = np.column_stack([np.ones(len(scores)), sig(scores[:, None] - cuts)])
    return tails / tails.sum(axis=1, keepdims=True)


def star_probabilities__subtracts_previous_level(scores, cuts):
    """Subtracts only the previous level from the cumulative probability: wrong for K > 3."""
    out = np.zeros((len(scores), len(cuts) + 1))
    out[:, 0] = sig(cuts[0] - scores)
    for k in range(1, len(cuts)):
        out[:, k] = sig(cuts[k] - scores) - out[:, k - 1]
    out[:, -1] = sig(scores - cuts[-1])
    return out


def sigmoid__output_keeps_int_dtype(z):
    """Fills an array of z's dtype, so whole-number scores give truncated probabilities."""
    out = np.zeros_like(z)
    pos = z >= 0
    out[pos] = 1 / (1 + np.exp(-z[pos]))
    out[~pos] = np.exp(z[~pos]) / (1 + np.exp(z[~pos]))
    return out


def sigmoid__odds_overflow_too(z):
    """Computes odds / (1 + odds), which is NaN for large positive scores."""
    odds = np.exp(z)
    return odds / (1 + odds)


def predict_positive__score_against_threshold_too(features, weights, bias, threshold):
    """Compares the raw score, not the probability, with the threshold."""
    return [1 if np.dot(row, weights) + bias > threshold else 0 for row in features]


def predict_positive__bias_per_feature(features, weights, bias, threshold):
    """Adds the bias inside the sum, so once for each feature."""
    z = np.sum(features * weights + bias, axis=1)
    return np.where(1 / (1 + np.exp(-z)) > threshold, 1, 0)


def perceptron_epoch__zero_counts_as_negative(features, labels, weights, bias):
    """Treats a score of 0 as a correct negative, so label 0 makes no update there."""
    for x, y in zip(features, labels):
        guess = 1 if x @ weights + bias > 0 else 0
        weights = weights + (y - guess) * x
        bias = bias + (y - guess)
    return weights, bias


def perceptron_epoch__scores_computed_once(features, labels, weights, bias):
    """Scores every document with the starting parameters, ignoring earlier updates."""
    t = 2 * labels - 1
    mistakes = t * (features @ weights + bias) <= 0
    return weights + t[mistakes] @ features[mistakes], bias + t[mistakes].sum()


def total_nll__softplus_overflow_too(scores, labels):
    """Uses log(1 + exp(-margin)) as written, which is infinite for very wrong scores."""
    t = np.where(labels == 1, 1, -1)
    return np.log1p(np.exp(-t * scores)).sum()


def total_nll__binary_label_in_margin(scores, labels):
    """Uses 0/1 labels as signs, so every negative document costs log 2."""
    margins = labels * scores
    return float(np.sum(np.logaddexp(0, -margins)))


def star_probabilities__sequential_stopping(scores, cuts):
    """Treats each sigmoid as conditional on reaching that level, and multiplies them."""
    table = []
    for z in scores:
        left, row = 1.0, []
        for c in cuts:
            more = 1 / (1 + math.exp(c - z))
            row.append(left * (1 - more))
            left *= more
        table.append(row + [left])
    return table


def star_probabilities__middle_is_the_rest(scores, cuts):
    """Gives every middle level all that the ends leave over, which fails for K above 3."""
    more = 1 / (1 + np.exp(-(scores[:, None] - cuts)))
    table = np.zeros((len(scores), len(cuts) + 1))
    table[:, 0] = 1 - more[:, 0]
    table[:, -1] = more[:, -1]
    for k in range(1, len(cuts)):
        table[:, k] = 1 - table[:, 0] - table[:, -1]
    return table
