import math

import numpy as np


def sigmoid__flat_result(z):
    """Flattens the scores and never restores the shape of a table.
    Faulty:
        return np.array(vals)
    """
    vals = []
    for x in z.flatten():
        if x >= 0:
            vals.append(1 / (1 + math.exp(-x)))
        else:
            vals.append(math.exp(x) / (1 + math.exp(x)))
    return np.array(vals)


def predict_positive__bias_in_loop(features, weights, bias, threshold):
    """The bias line is indented into the loop over features, so it is added D times.
    Faulty:
        z = z + bias
    """
    preds = []
    for doc in features:
        z = 0
        for j in range(len(doc)):
            z = z + doc[j] * weights[j]
            z = z + bias
        p = 1 / (1 + math.exp(-z))
        if p > threshold:
            preds.append(1)
        else:
            preds.append(0)
    return preds


def perceptron_epoch__double_equals(features, labels, weights, bias):
    """Writes == for =, so the sign of a negative document stays +1.
    Faulty:
        t == -1
    """
    w = list(weights)
    b = bias
    for n in range(len(labels)):
        t = 1
        if labels[n] == 0:
            t == -1
        s = b
        for j in range(len(w)):
            s += w[j] * features[n][j]
        if s * t <= 0:
            for j in range(len(w)):
                w[j] += t * features[n][j]
            b += t
    return w, b


def total_nll__starts_at_one(scores, labels):
    """The loop starts at 1, so the first document is skipped.
    Faulty:
        for i in range(1, len(scores)):
    """
    total = 0
    for i in range(1, len(scores)):
        m = scores[i]
        if labels[i] == 1:
            m = -m
        if m > 0:
            total = total + m + math.log(1 + math.exp(-m))
        else:
            total = total + math.log(1 + math.exp(m))
    return total
