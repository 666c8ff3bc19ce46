import math

import numpy as np


def temper__floor_division(scores, temperature):
    """Divides with // instead of /.
    Faulty:
        r2.append(x // temperature)
    """
    table = []
    for row in scores:
        r2 = []
        for x in row:
            r2.append(x // temperature)
        m = max(r2)
        r3 = [math.exp(x - m) for x in r2]
        table.append([x / sum(r3) for x in r3])
    return table


def svm_objective__times_two(features, labels, weights, bias, l2):
    """Types * 2 for ** 2 in the penalty.
    Faulty:
        sq = sq + w * 2
    """
    J = 0
    for i in range(len(labels)):
        z = np.dot(features[i], weights) + bias
        if labels[i] == 0:
            z = -z
        if z < 1:
            J = J + (1 - z)
    sq = 0
    for w in weights:
        sq = sq + w * 2
    return J + l2 / 2 * sq


def sign_test__is_true(right_a, right_b):
    """Compares numpy booleans with `is`, which never holds, so model A gets no wins.
    Faulty:
        if right_a[i] is True and not right_b[i]:
    """
    wa = 0
    wb = 0
    for i in range(len(right_a)):
        if right_a[i] is True and not right_b[i]:
            wa += 1
        if right_b[i] and not right_a[i]:
            wb += 1
    n = wa + wb
    ways = 0
    for k in range(n + 1):
        if abs(k - (n - k)) >= abs(wa - wb):
            ways += math.comb(n, k)
    return ways / 2**n
