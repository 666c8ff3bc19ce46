import math

import numpy as np


def weights_from_tables__word_logit(prior, word_table):
    """Takes a weight to be the log odds of the word within class 1, instead of the log ratio
    between the classes.
    Faulty:
        weights = np.log(word_table[1] / (1 - word_table[1]))
    """
    weights = np.log(word_table[1] / (1 - word_table[1]))
    return weights, np.log(prior[1] / prior[0])


def expected_calibration_error__gap_per_document(probabilities, targets, n_bins):
    """Takes absolute differences per document before averaging, instead of comparing a bin's
    accuracy with its mean confidence.
    Faulty:
        gap = np.mean(abs(correct[inside] - confidence[inside]))
    """
    confidence = probabilities.max(axis=1)
    correct = probabilities.argmax(axis=1) == targets
    bins = np.ceil(confidence * n_bins)
    error = 0.0
    for b in np.unique(bins):
        inside = bins == b
        gap = np.mean(abs(correct[inside] - confidence[inside]))
        error += inside.mean() * gap
    return error


def sign_test__exact_split_only(right_a, right_b):
    """Gives the probability of exactly this split, either way round, instead of one at least
    as uneven.
    Faulty:
        ways = math.comb(a + b, a)
    """
    a, b = int(np.sum(right_a & ~right_b)), int(np.sum(right_b & ~right_a))
    if a == b:
        return 1.0
    ways = math.comb(a + b, a)
    return 2 * ways / 2 ** (a + b)
