import numpy as np


def predict_positive__log_threshold(features, weights, bias, threshold):
    """Converts the threshold to a log probability instead of log odds before comparing it with
    the score.
    Faulty:
        cutoff = np.log(threshold)
    """
    scores = features @ weights + bias
    cutoff = np.log(threshold)
    return (scores > cutoff).astype(int)


def perceptron_epoch__frozen_scores(features, labels, weights, bias):
    """Scores every document with the starting parameters, making a batch update instead of an
    online one.
    Faulty:
        if t * (x @ weights + bias) <= 0:
    """
    signs = 2 * labels - 1
    w, b = weights.copy(), bias
    for x, t in zip(features, signs):
        if t * (x @ weights + bias) <= 0:
            w, b = w + t * x, b + t
    return w, b


def total_nll__positives_only(scores, labels):
    """Uses only the term -y log p of the cross-entropy, so negative documents cost nothing.
    Faulty:
        return -np.sum(labels * log_p)
    """
    log_p = -np.logaddexp(0, -scores)
    return -np.sum(labels * log_p)


def star_probabilities__independent_cuts(scores, cuts):
    """Treats 'more than k-1' and 'not more than k' as independent and multiplies them, instead
    of subtracting nested events.
    Faulty:
        return tails[:, :-1] * (1 - tails[:, 1:])
    """
    more = 1 / (1 + np.exp(cuts - scores[:, None]))
    n = len(scores)
    tails = np.hstack([np.ones((n, 1)), more, np.zeros((n, 1))])
    return tails[:, :-1] * (1 - tails[:, 1:])
