import math

import numpy as np


def wins(a, b):
    return int(np.sum(a & ~b)), int(np.sum(b & ~a))


def weights_from_tables__bias_log_prior(prior, word_table):
    """Uses class 1's log prior as the bias rather than the prior log odds."""
    return np.log(word_table[1] / word_table[0]), np.log(prior[1])


def weights_from_tables__word_log_odds(prior, word_table):
    """Takes differences of each word's log odds rather than of its log probability."""
    logits = np.log(word_table / (1 - word_table))
    return logits[1] - logits[0], math.log(prior[1] / prior[0])


def weights_from_tables__prior_in_every_weight(prior, word_table):
    """Multiplies the word probabilities by the prior, counting it again for each token."""
    weights = [math.log(prior[1] * p1 / (prior[0] * p0)) for p0, p1 in zip(*word_table)]
    return weights, math.log(prior[1] / prior[0])


def temper__divides_after_exp(scores, temperature):
    """Divides by the temperature after exponentiating, where it cancels."""
    e = np.exp(scores - scores.max(axis=1, keepdims=True)) / temperature
    return e / e.sum(axis=1, keepdims=True)


def temper__unscaled_max(scores, temperature):
    """Subtracts the unscaled maximum from scaled scores, which overflows or underflows."""
    e = np.exp(scores / temperature - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def temper__power_of_probabilities(scores, temperature):
    """Exponentiates before tempering, so classes that underflow stay 0 at high temperatures."""
    out = []
    for row in scores:
        p = [math.exp(z - max(row)) ** (1 / temperature) for z in row]
        out.append([q / sum(p) for q in p])
    return out


def svm_objective__mistakes_only(features, labels, weights, bias, l2):
    """Charges only misclassified documents, not right ones inside the margin."""
    total = 0
    for x, y in zip(features, labels):
        margin = (2 * y - 1) * (x @ weights + bias)
        if margin <= 0:
            total += 1 - margin
    return total + l2 / 2 * (weights @ weights)


def svm_objective__bias_still_penalised(features, labels, weights, bias, l2):
    """Mends the signs and the sum, but still penalises the bias."""
    shortfalls = np.maximum(0, 1 - (2 * labels - 1) * (features @ weights + bias))
    return shortfalls.sum() + l2 / 2 * (weights @ weights + bias**2)


def svm_objective__norm_not_squared(features, labels, weights, bias, l2):
    """Penalises the weights' length rather than its square."""
    t = np.where(labels == 0, -1, 1)
    return np.maximum(0, 1 - t * (features @ weights + bias)).sum() + l2 / 2 * np.linalg.norm(
        weights
    )


def expected_calibration_error__unweighted(probabilities, targets, n_bins):
    """Averages the occupied bins equally, whatever their sizes."""
    conf, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == targets
    bins = np.ceil(conf * n_bins)
    return np.mean([abs(conf[bins == b].mean() - right[bins == b].mean()) for b in set(bins)])


def expected_calibration_error__lower_edge(probabilities, targets, n_bins):
    """Puts a confidence on an inner edge into the bin above."""
    gaps = {}
    for row, y in zip(probabilities, targets):
        b = min(int(max(row) * n_bins), n_bins - 1)
        gaps[b] = gaps.get(b, 0) + max(row) - (np.argmax(row) == y)
    return sum(abs(g) for g in gaps.values()) / len(targets)


def expected_calibration_error__true_class_confidence(probabilities, targets, n_bins):
    """Takes the true class's probability as the confidence."""
    conf = probabilities[np.arange(len(targets)), targets]
    right = probabilities.argmax(axis=1) == targets
    ece = 0
    for b in range(n_bins):
        inside = (conf > b / n_bins) & (conf <= (b + 1) / n_bins)
        if inside.any():
            ece += inside.mean() * abs(conf[inside].mean() - right[inside].mean())
    return ece


def sign_test__exact_split_only(right_a, right_b):
    """Counts only splits exactly as uneven, not the more uneven ones."""
    a, b = wins(right_a, right_b)
    return 1.0 if a == b else 2 * math.comb(a + b, a) / 2 ** (a + b)


def sign_test__assumes_a_leads(right_a, right_b):
    """Doubles the upper tail of A's wins even when B leads."""
    a, b = wins(right_a, right_b)
    return min(1, 2 * sum(math.comb(a + b, k) for k in range(a, a + b + 1)) / 2 ** (a + b))


def sign_test__numpy_power(right_a, right_b):
    """Raises 2 to a numpy integer, which overflows from 63 wins on."""
    a, b = np.sum(right_a & ~right_b), np.sum(right_b & ~right_a)
    n = a + b
    return min(1.0, 2 * sum(math.comb(n, k) / 2**n for k in range(min(a, b) + 1)))


def weights_from_tables__bias_is_log_prior(prior, word_table):
    """Uses the log prior of class 1 as the bias, not the prior log odds."""
    return np.log(word_table[1]) - np.log(word_table[0]), np.log(prior[1])


def weights_from_tables__word_odds_ratio(prior, word_table):
    """Uses each word's log odds ratio in place of its log probability ratio."""

    def logit(p):
        return math.log(p / (1 - p))

    return [logit(b) - logit(a) for a, b in zip(*word_table)], logit(prior[1])


def temper__power_after_softmax(scores, temperature):
    """Tempers the softmax's output, after far-behind classes have underflowed to 0."""
    p = np.exp(scores - scores.max(axis=1, keepdims=True))
    p = (p / p.sum(axis=1, keepdims=True)) ** (1 / temperature)
    return p / p.sum(axis=1, keepdims=True)


def temper__unscaled_maximum(scores, temperature):
    """Subtracts the maximum of the raw scores from the scaled ones, and over- or underflows."""
    e = np.exp(scores / temperature - np.max(scores, axis=1)[:, None])
    return e / np.sum(e, axis=1)[:, None]


def svm_objective__only_mistakes_pay(features, labels, weights, bias, l2):
    """Charges the hinge only to misclassified documents, not those inside the margin."""
    total = l2 / 2 * sum(w * w for w in weights)
    for x, y in zip(features, labels):
        margin = (1 if y == 1 else -1) * (x @ weights + bias)
        if margin <= 0:
            total += 1 - margin
    return total


def svm_objective__norm_not_squared_too(features, labels, weights, bias, l2):
    """Penalises the length of the weights instead of its square."""
    margins = (2 * labels - 1) * (features @ weights + bias)
    return np.maximum(0, 1 - margins).sum() + l2 / 2 * np.linalg.norm(weights)


def expected_calibration_error__gap_per_document(probabilities, targets, n_bins):
    """Takes the absolute difference for each document before averaging within a bin."""
    confidence = probabilities.max(axis=1)
    right = probabilities.argmax(axis=1) == targets
    ece = 0.0
    for b in range(n_bins):
        inside = (confidence > b / n_bins) & (confidence <= (b + 1) / n_bins)
        if inside.any():
            ece += inside.mean() * np.abs(right[inside] - confidence[inside]).mean()
    return ece


def expected_calibration_error__bins_span_the_data(probabilities, targets, n_bins):
    """Spreads the bins from the least to the greatest confidence, not from 0 to 1."""
    confidence = probabilities.max(axis=1)
    right = probabilities.argmax(axis=1) == targets
    edges = np.linspace(confidence.min(), confidence.max(), n_bins + 1)
    bins = np.digitize(confidence, edges[1:-1], right=True)
    return sum(
        np.mean(bins == b) * abs(right[bins == b].mean() - confidence[bins == b].mean())
        for b in set(bins)
    )


def sign_test__assumes_a_leads_too(right_a, right_b):
    """Doubles the upper tail of A's wins, so gives 1 whenever B leads."""
    a, b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
    return min(1.0, 2 * sum(math.comb(a + b, k) for k in range(a, a + b + 1)) / 2 ** (a + b))


def sign_test__numpy_power_overflow(right_a, right_b):
    """Raises 2 to a numpy integer, which overflows from 63 wins on."""
    a, b = np.sum(right_a & ~right_b), np.sum(right_b & ~right_a)
    n = a + b
    return min(1.0, 2 * sum(math.comb(n, k) / 2**n for k in range(min(a, b) + 1)))
