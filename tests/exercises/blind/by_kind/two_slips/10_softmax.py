import numpy as np


def softmax_gradient__aliased_and_half(features, targets, probabilities, weights, l2):
    """Slip 1: Changes the caller's probabilities.
    Faulty:
        residuals = probabilities
    Slip 2: Keeps the one half in the penalty's slope.
    Faulty:
        slopes = residuals.T @ features + l2 / 2 * weights
    """
    residuals = probabilities
    residuals[np.arange(len(targets)), targets] -= 1
    slopes = residuals.T @ features + l2 / 2 * weights
    return slopes, residuals.sum(axis=0)


def classify_by_score__one_bias_and_index(features, weights, biases, classes):
    """Slip 1: Uses the first class's bias for every class.
    Faulty:
        zs.append(np.dot(f, weights[k]) + biases[0])
    Slip 2: Returns column numbers instead of labels.
    Faulty:
        ans.append(top)
    """
    ans = []
    for f in features:
        zs = []
        for k in range(len(weights)):
            zs.append(np.dot(f, weights[k]) + biases[0])
        top = zs.index(max(zs))
        ans.append(top)
    return ans


def vague_residuals__whole_table_and_sign(probabilities, allowed):
    """Slip 1: Sums the allowed probability over the whole table instead of each row.
    Faulty:
        shares = inside / inside.sum()
    Slip 2: Returns minus the slopes.
    Faulty:
        return shares - probabilities
    """
    inside = np.where(allowed, probabilities, 0)
    shares = inside / inside.sum()
    return shares - probabilities
