import math

import numpy as np


def classify_by_score__overflowing_softmax(features, weights, biases, classes):
    """Takes the argmax of a naive softmax, which is NaN for large scores."""
    e = np.exp(features @ weights.T + biases)
    return [classes[k] for k in (e / e.sum(axis=1, keepdims=True)).argmax(axis=1)]


def classify_by_score__best_starts_at_zero(features, weights, biases, classes):
    """Starts the best score at 0, so gives the first class when all scores are negative."""
    out = []
    for x in features:
        best, label = 0, classes[0]
        for k in range(len(classes)):
            z = np.dot(weights[k], x) + biases[k]
            if z > best:
                best, label = z, classes[k]
        out.append(label)
    return out


def classify_by_score__bias_cancels(features, weights, biases, classes):
    """Drops the biases, believing that added constants cancel in the softmax."""
    return np.array(classes)[np.argmax(features @ weights.T, axis=1)]


def softmax__global_max(scores):
    """Subtracts the whole table's maximum, so low rows become 0 / 0."""
    e = np.exp(scores - np.max(scores))
    return e / e.sum(axis=1)[:, None]


def softmax__mean_shift(scores):
    """Centres rows on their mean, which overflows when a row is widely spread."""
    e = np.exp(scores - scores.mean(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def softmax__normalised_sigmoids(scores):
    """Takes each score's sigmoid and normalises those."""
    p = 1 / (1 + np.exp(-scores))
    return np.array([row / sum(row) for row in p])


def cross_entropies__log_of_softmax(scores, targets):
    """Forms the probability before its log, so tiny ones give infinity."""
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    p = e / e.sum(axis=1, keepdims=True)
    return -np.log(p[np.arange(len(targets)), targets])


def cross_entropies__shift_not_restored(scores, targets):
    """Shifts the normaliser by the maximum but not the true class's score."""
    return [
        math.log(sum(math.exp(z - max(row)) for z in row)) - row[y]
        for row, y in zip(scores, targets)
    ]


def cross_entropies__rivals_only(scores, targets):
    """Leaves the true class out of the normaliser."""
    return [np.logaddexp.reduce(np.delete(row, y)) - row[y] for row, y in zip(scores, targets)]


def softmax_gradient__slice_copy(features, targets, probabilities, weights, l2):
    """Copies with [:], which is a view, so the caller's probabilities change."""
    residuals = probabilities[:]
    for n, y in enumerate(targets):
        residuals[n, y] -= 1
    return residuals.T @ features + l2 * weights, residuals.sum(axis=0)


def softmax_gradient__both_means(features, targets, probabilities, weights, l2):
    """Makes the two slopes consistent by averaging both, rather than summing."""
    residuals = probabilities - np.eye(len(weights))[targets]
    return residuals.T @ features / len(targets) + l2 * weights, residuals.mean(axis=0)


def softmax_gradient__penalty_per_document(features, targets, probabilities, weights, l2):
    """Adds the penalty once for each document."""
    gw, gb = np.zeros(weights.shape), np.zeros(len(weights))
    for x, y, p in zip(features, targets, probabilities):
        r = p.copy()
        r[y] -= 1
        gw += np.outer(r, x) + l2 * weights
        gb += r
    return gw, gb


def vague_residuals__even_shares(probabilities, allowed):
    """Shares the target evenly among the allowed classes."""
    return probabilities - allowed / allowed.sum(axis=1, keepdims=True)


def vague_residuals__slope_in_probabilities(probabilities, allowed):
    """Differentiates in the probabilities rather than the scores."""
    return [[-1 / p[a].sum() if ok else 0.0 for ok in a] for p, a in zip(probabilities, allowed)]


def vague_residuals__total_over_table(probabilities, allowed):
    """Sums the allowed probability over all documents, not in each row."""
    return probabilities - probabilities * allowed / probabilities[allowed].sum()


def classify_by_score__sigmoid_per_class(features, weights, biases, classes):
    """Compares a sigmoid of each score, so large scores saturate into false ties."""
    p = 1 / (1 + np.exp(-(features @ weights.T + biases)))
    return [classes[k] for k in p.argmax(axis=1)]


def classify_by_score__best_starts_at_zero_too(features, weights, biases, classes):
    """Starts the best score at 0, so picks the first class if all scores are negative."""
    answers = []
    for x in features:
        best, best_score = classes[0], 0
        for label, w, b in zip(classes, weights, biases):
            if x @ w + b > best_score:
                best, best_score = label, x @ w + b
        answers.append(best)
    return answers


def softmax__shift_by_mean(scores):
    """Subtracts each row's mean, which overflows when its scores are far apart."""
    e = np.exp(scores - scores.mean(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def softmax__clipped_scores(scores):
    """Clips scores to avoid overflow, which erases the differences between large ones."""
    e = np.exp(np.clip(scores, -500, 500))
    return np.array([row / sum(row) for row in e])


def cross_entropies__true_score_not_shifted(scores, targets):
    """Shifts the scores in the normaliser, but not the true class's score."""
    top = scores.max(axis=1, keepdims=True)
    return np.log(np.exp(scores - top).sum(axis=1)) - scores[np.arange(len(targets)), targets]


def cross_entropies__rivals_only_too(scores, targets):
    """Leaves the true class out of the normaliser."""
    losses = []
    for row, y in zip(scores, targets):
        losses.append(np.logaddexp.reduce(np.delete(row, y)) - row[y])
    return losses


def softmax_gradient__asarray_is_no_copy(features, targets, probabilities, weights, l2):
    """Thinks that np.asarray copies, and so changes the caller's probabilities."""
    residuals = np.asarray(probabilities, dtype=float)
    for n, k in enumerate(targets):
        residuals[n, k] -= 1
    return residuals.T @ features + l2 * weights, residuals.sum(axis=0)


def softmax_gradient__penalty_per_document_too(features, targets, probabilities, weights, l2):
    """Adds the penalty's slope once for each document."""
    dw, db = np.zeros(weights.shape), np.zeros(len(weights))
    for x, y, p in zip(features, targets, probabilities):
        r = p.copy()
        r[y] -= 1
        dw += np.outer(r, x) + l2 * weights
        db += r
    return dw, db


def vague_residuals__equal_shares(probabilities, allowed):
    """Takes the target to be uniform over the allowed classes."""
    return probabilities - allowed / allowed.sum(axis=1, keepdims=True)


def vague_residuals__mass_of_whole_table(probabilities, allowed):
    """Sums the allowed probability over all documents instead of each row."""
    inside = probabilities * allowed
    return probabilities - inside / np.sum(inside)
