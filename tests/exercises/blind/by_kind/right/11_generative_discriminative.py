from collections import Counter

import numpy as np


def svm_objective__split_by_label(features, labels, weights, bias, l2):
    z = features.dot(weights) + bias
    plus = sum(1 - s for s in z[labels == 1] if s < 1)
    minus = sum(1 + s for s in z[labels == 0] if s > -1)
    return plus + minus + 0.5 * l2 * np.linalg.norm(weights) ** 2


def expected_calibration_error__running_balance(probabilities, targets, n_bins):
    balance = {}
    for row, y in zip(probabilities.tolist(), targets):
        c = max(row)
        b = 1
        while c > b / n_bins:
            b += 1
        balance[b] = balance.get(b, 0) + int(row.index(c) == y) - c
    return sum(map(abs, balance.values())) / len(targets)


def sign_test__random_walk(right_a, right_b):
    chances = {0: 1.0}
    lead = 0
    for a, b in zip(right_a, right_b):
        if a != b:
            lead += 1 if a else -1
            after = Counter()
            for place, p in chances.items():
                after[place - 1] += p / 2
                after[place + 1] += p / 2
            chances = after
    return sum(p for place, p in chances.items() if abs(place) >= abs(lead))
