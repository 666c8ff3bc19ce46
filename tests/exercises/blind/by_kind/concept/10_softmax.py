import numpy as np


def softmax__normalised_sigmoids(scores):
    """Takes the softmax to be each score's sigmoid, normalised over the row.
    Faulty:
        logs = -np.logaddexp(0, -scores)
    """
    logs = -np.logaddexp(0, -scores)
    strengths = np.exp(logs - logs.max(axis=1, keepdims=True))
    return strengths / strengths.sum(axis=1, keepdims=True)


def cross_entropies__rivals_only(scores, targets):
    """Leaves the true class out of the normaliser, giving minus the log odds instead of minus
    the log probability.
    Faulty:
        competing = np.where(true, -np.inf, scores)
    """
    true = np.eye(scores.shape[1], dtype=bool)[targets]
    competing = np.where(true, -np.inf, scores)
    return np.logaddexp.reduce(competing, axis=1) - scores[true]


def softmax_gradient__true_class_only(features, targets, probabilities, weights, l2):
    """Thinks a document moves only its true class's parameters, so the other classes get no
    residual.
    Faulty:
        residuals = (probabilities - 1) * one_hot
    """
    one_hot = np.eye(len(weights))[targets]
    residuals = (probabilities - 1) * one_hot
    return residuals.T @ features + l2 * weights, residuals.sum(axis=0)


def vague_residuals__subtracts_indicator(probabilities, allowed):
    """Generalises the residual by subtracting 1 for every allowed class, instead of its share
    of the allowed probability.
    Faulty:
        return probabilities - (inside > 0)
    """
    inside = probabilities * allowed
    return probabilities - (inside > 0)
