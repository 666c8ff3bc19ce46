import math

import numpy as np


def count_bigrams__wraps_round(documents):
    """Starts at position 0, where index -1 pairs the last token with the first.
    Faulty:
        for i in range(len(doc)):
    """
    bi = {}
    for doc in documents:
        for i in range(len(doc)):
            s = doc[i - 1] + " " + doc[i]
            if s not in bi:
                bi[s] = 0
            bi[s] = bi[s] + 1
    return bi


def rbf_table__overwrites_sum(first, second, gamma):
    """Assigns instead of adding, so only the last feature counts.
    Faulty:
        dist = (first[i][d] - second[j][d]) ** 2
    """
    T = np.zeros((len(first), len(second)))
    for i in range(len(first)):
        for j in range(len(second)):
            dist = 0
            for d in range(len(first[i])):
                dist = (first[i][d] - second[j][d]) ** 2
            T[i][j] = math.exp(-gamma * dist)
    return T
