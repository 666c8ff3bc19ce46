import math

import numpy as np


def sigmoid__by_tanh(z):
    half = z / 2
    return (np.tanh(half) + 1) / 2


def perceptron_epoch__bias_as_a_feature(features, labels, weights, bias):
    w = list(weights) + [bias]
    for i in range(len(labels)):
        x = list(features[i]) + [1]
        s = sum(a * b for a, b in zip(w, x))
        if labels[i] == 1 and not s > 0:
            w = [a + b for a, b in zip(w, x)]
        elif labels[i] == 0 and not s < 0:
            w = [a - b for a, b in zip(w, x)]
    return w[:-1], w[-1]


def star_probabilities__from_below(scores, cuts):
    rows = []
    for z in scores:
        at_most = [0] + [1 / (1 + math.e ** (z - c)) for c in cuts] + [1]
        rows.append(np.diff(at_most))
    return rows
