import numpy as np


def classify_by_score__knockout(features, weights, biases, classes):
    winners = []
    for x in features:
        champ = 0
        for k in range(1, len(classes)):
            if (weights[k] - weights[champ]) @ x > biases[champ] - biases[k]:
                champ = k
        winners = winners + [classes[champ]]
    return winners


def softmax__transposed(scores):
    t = scores.T.astype(float)
    t -= t.max(0)
    t = np.e**t
    t /= t.sum(0)
    return t.T


def softmax_gradient__three_loops(features, targets, probabilities, weights, l2):
    K, D = weights.shape
    gw = [[l2 * weights[k][j] for j in range(D)] for k in range(K)]
    gb = [0] * K
    for n in range(len(targets)):
        for k in range(K):
            r = probabilities[n][k]
            if k == targets[n]:
                r = r - 1
            gb[k] = gb[k] + r
            for j in range(D):
                gw[k][j] = gw[k][j] + r * features[n][j]
    return gw, gb
