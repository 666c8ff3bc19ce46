import math

import numpy as np


def document_likelihoods__powers(document, word_table):
    times = [document.count(v) for v in range(word_table.shape[1])]
    return [math.prod(float(p) ** c for p, c in zip(row, times)) for row in word_table]


def joint_table__diagonal_matrix(likelihoods, prior):
    return np.dot(likelihoods, np.diag(prior))


def class_posterior__one_token_at_a_time(document, prior, word_table):
    belief = [float(p) for p in prior]
    todo = list(document)
    while todo != []:
        w = todo.pop()
        belief = [belief[k] * word_table[k, w] for k in range(len(belief))]
        s = sum(belief)
        belief = [b / s for b in belief]
    return belief
