import math

import numpy as np


def learn_prior__even_start_and_no_labelled(likelihoods, labelled, rounds):
    """Slip 1: Starts from an even prior.
    Faulty:
        prior = np.ones(len(labelled)) / len(labelled)
    Slip 2: Leaves the labelled documents out of each round's counts.
    Faulty:
        sizes = shares.sum(axis=0)
    """
    prior = np.ones(len(labelled)) / len(labelled)
    for _ in range(rounds):
        joint = likelihoods * prior
        shares = joint / joint.sum(axis=1, keepdims=True)
        sizes = shares.sum(axis=0)
        prior = sizes / sizes.sum()
    return prior


def em_objective__best_class_and_term_in_loop(counts, targets, prior, word_table, alpha):
    """Slip 1: Scores an unlabelled document by its best class instead of its marginal.
    Faulty:
        J += max(zs)
    Slip 2: The smoothing term is indented into the loop, so it is added once per document.
    Faulty:
        J += alpha * np.log(word_table).sum()
    """
    J = 0
    for i in range(len(counts)):
        zs = []
        for k in range(len(prior)):
            zs.append(math.log(prior[k]) + sum(counts[i] * np.log(word_table[k])))
        if targets[i] == -1:
            J += max(zs)
        else:
            J += zs[targets[i]]
        J += alpha * np.log(word_table).sum()
    return J
