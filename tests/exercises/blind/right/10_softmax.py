import math
from decimal import Decimal

import numpy as np


def classify_by_score__last_of_ties(features, weights, biases, classes):
    """Sorts the classes by score and takes the last."""
    return tuple(
        classes[sorted(range(len(classes)), key=lambda k: sum(x * weights[k]) + biases[k])[-1]]
        for x in features
    )


def classify_by_score__least_loss(features, weights, biases, classes):
    """Takes the least negative log probability, and returns a numpy array."""
    z = weights @ features.T + biases[:, None]
    return np.array(classes)[np.argmin(np.logaddexp.reduce(z, axis=0) - z, axis=0)]


def softmax__pairwise(scores):
    """One over the sum of exponentiated differences; overflow correctly gives 0."""
    with np.errstate(over="ignore"):
        return 1 / np.exp(scores[:, None, :] - scores[:, :, None]).sum(axis=2)


def softmax__plain_lists(scores):
    """Works through each row's log normaliser with math."""
    out = []
    for row in scores.tolist():
        top = max(row)
        log_total = top + math.log(math.fsum(math.exp(z - top) for z in row))
        out.append([math.exp(z - log_total) for z in row])
    return out


def cross_entropies__relative_to_target(scores, targets):
    """Log-adds the scores relative to the true class's."""
    return np.logaddexp.reduce(scores - np.take_along_axis(scores, targets[:, None], 1), axis=1)


def cross_entropies__sorted_log1p(scores, targets):
    """The gap to the winner, plus log1p of the rest."""
    out = []
    for row, y in zip(scores.tolist(), targets):
        *rest, top = sorted(row)
        out.append(top - row[y] + math.log1p(sum(math.exp(z - top) for z in rest)))
    return tuple(out)


def softmax_gradient__triple_loop(features, targets, probabilities, weights, l2):
    """Plain loops over lists."""
    gw, gb = (l2 * weights).tolist(), [0] * len(weights)
    for n, row in enumerate(features):
        for k in range(len(weights)):
            r = probabilities[n][k] - (1 if targets[n] == k else 0)
            gb[k] += r
            for j, f in enumerate(row):
                gw[k][j] += r * f
    return [gw, gb]


def softmax_gradient__expected_minus_observed(features, targets, probabilities, weights, l2):
    """Expected counts minus observed counts."""
    seen = np.array([features[targets == k].sum(axis=0) for k in range(len(weights))])
    return l2 * weights - seen + np.einsum("nk,nd->kd", probabilities, features), probabilities.sum(
        axis=0
    ) - np.bincount(targets, minlength=len(weights))


def vague_residuals__odds_against(probabilities, allowed):
    """Scales the allowed classes by minus the odds against the set."""
    out = []
    for p, a in zip(probabilities, allowed):
        odds = sum(p[~a]) / sum(p[a])
        out.append([-q * odds if ok else q for q, ok in zip(p, a)])
    return out


def vague_residuals__jacobian(probabilities, allowed):
    """The chain rule through the softmax's Jacobian."""
    return np.array(
        [(np.outer(p, p) - np.diag(p)) @ a / (p @ a) for p, a in zip(probabilities, allowed)]
    )


def classify_by_score__knockout_last_tie(features, weights, biases, classes):
    """Plays the classes off in pairs by score difference; the last wins a tie."""
    answers = []
    for x in features:
        best = 0
        for k in range(1, len(classes)):
            if sum(x * (weights[k] - weights[best])) >= biases[best] - biases[k]:
                best = k
        answers.append(classes[best])
    return tuple(answers)


def softmax__decimal_exponentials(scores):
    """Uses the plain definition in Decimal arithmetic, which does not overflow."""
    table = []
    for row in scores.tolist():
        e = [Decimal(z).exp() for z in row]
        table.append([float(x / sum(e)) for x in e])
    return table


def cross_entropies__running_log_sum(scores, targets):
    """Accumulates the log of the sum of exponentiated gaps, one rival at a time."""
    losses = []
    for row, y in zip(scores.tolist(), targets):
        loss = 0.0
        for k, z in enumerate(row):
            if k != y:
                gap = z - row[y]
                loss = max(loss, gap) + math.log1p(math.exp(-abs(loss - gap)))
        losses.append(loss)
    return losses


def softmax_gradient__expected_minus_observed_too(features, targets, probabilities, weights, l2):
    """Subtracts observed from expected counts, class by class."""
    dw, db = [], []
    for k, w in enumerate(weights):
        expected = sum(p[k] * x for p, x in zip(probabilities, features))
        observed = features[targets == k].sum(axis=0)
        dw.append(list(l2 * w + expected - observed))
        db.append(sum(probabilities[:, k]) - list(targets).count(k))
    return [dw, db]


def vague_residuals__odds_against_too(probabilities, allowed):
    """Scales each allowed probability by minus the odds against the allowed set."""
    table = []
    for row, flags in zip(probabilities.tolist(), allowed.tolist()):
        yes = sum(p for p, ok in zip(row, flags) if ok)
        no = sum(p for p, ok in zip(row, flags) if not ok)
        table.append([-p * no / yes if ok else p for p, ok in zip(row, flags)])
    return table
