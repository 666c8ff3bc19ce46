import math

import numpy as np


def weights_from_tables__bits_and_log_prior(prior, word_table):
    """Slip 1: Takes the weights in base 2.
    Faulty:
        weights = np.log2(word_table[1] / word_table[0])
    Slip 2: Uses the log prior of class 1 as the bias instead of the log odds.
    Faulty:
        bias = np.log(prior[1])
    """
    weights = np.log2(word_table[1] / word_table[0])
    bias = np.log(prior[1])
    return weights, bias


def expected_calibration_error__lower_edge_and_unweighted(probabilities, targets, n_bins):
    """Slip 1: Bins include their lower edge instead of their upper one.
    Faulty:
        inside = (confidence >= b / n_bins) & (confidence < (b + 1) / n_bins)
    Slip 2: Averages the non-empty bins equally instead of by size.
    Faulty:
        return np.average(gaps)
    """
    confidence = probabilities.max(axis=1)
    right = probabilities.argmax(axis=1) == targets
    gaps, sizes = [], []
    for b in range(n_bins):
        inside = (confidence >= b / n_bins) & (confidence < (b + 1) / n_bins)
        if inside.any():
            gaps.append(abs(right[inside].mean() - confidence[inside].mean()))
            sizes.append(inside.sum())
    return np.average(gaps)


def sign_test__all_right_and_one_sided(right_a, right_b):
    """Slip 1: Counts every right answer as a win, even when both models are right.
    Faulty:
        a, b = int(right_a.sum()), int(right_b.sum())
    Slip 2: Counts only one tail.
    Faulty:
        return min(1.0, tail)
    """
    a, b = int(right_a.sum()), int(right_b.sum())
    tail = sum(math.comb(a + b, k) for k in range(min(a, b) + 1)) / 2 ** (a + b)
    return min(1.0, tail)
