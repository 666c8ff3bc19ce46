import math

import numpy as np


def predict_positive__no_bias_and_half(features, weights, bias, threshold):
    """Slip 1: Leaves out the bias.
    Faulty:
        scores = features @ weights
    Slip 2: Compares with 0.5 instead of the threshold.
    Faulty:
        return np.where(p > 0.5, 1, 0)
    """
    scores = features @ weights
    p = 1 / (1 + np.exp(-scores))
    return np.where(p > 0.5, 1, 0)


def perceptron_epoch__zero_ok_and_in_place(features, labels, weights, bias):
    """Slip 1: Changes the caller's weights in place.
    Faulty:
        w = weights
    Slip 2: Makes no update on a score of exactly 0.
    Faulty:
        if t * (x @ w + bias) < 0:
    """
    w = weights
    for x, y in zip(features, labels):
        t = 2 * y - 1
        if t * (x @ w + bias) < 0:
            w += t * x
            bias += t
    return w, bias


def total_nll__binary_margin_and_mean(scores, labels):
    """Slip 1: Uses the 0/1 labels as signed labels.
    Faulty:
        margins = labels * scores
    Slip 2: Averages the losses instead of summing.
    Faulty:
        return np.logaddexp(0, -margins).mean()
    """
    margins = labels * scores
    return np.logaddexp(0, -margins).mean()


def star_probabilities__plus_cut_and_no_top(scores, cuts):
    """Slip 1: Adds the cut to the score instead of subtracting it.
    Faulty:
        more = 1 / (1 + math.exp(-(z + c)))
    Slip 2: The line `row.append(before)` is missing after the loop over cuts, so the top
    level is left out.
    Missing line:
        row.append(before)
    """
    table = []
    for z in scores:
        row = []
        before = 1
        for c in cuts:
            more = 1 / (1 + math.exp(-(z + c)))
            row.append(before - more)
            before = more
        table.append(row)
    return table
