import numpy as np


def bayes_quantities__uniform_and_order(joint, observed):
    """Slip 1: Assumes an even prior instead of summing the joint's rows.
    Faulty:
        prior = np.full(len(joint), 1 / len(joint))
    Slip 2: Returns the posterior before the evidence.
    Faulty:
        return prior, likelihood, posterior, evidence
    """
    prior = np.full(len(joint), 1 / len(joint))
    likelihood = joint[:, observed] / prior
    evidence = joint[:, observed].sum()
    posterior = joint[:, observed] / evidence
    return prior, likelihood, posterior, evidence


def belief_path__no_start_and_inverted(prior_positive, ratios):
    """Slip 1: Leaves the prior out of the path.
    Faulty:
        path = []
    Slip 2: Divides the odds by each ratio instead of multiplying.
    Faulty:
        o = o / r
    """
    path = []
    o = prior_positive / (1 - prior_positive)
    for r in ratios:
        o = o / r
        path.append(o / (1 + o))
    return path


def estimate_presence__tokens_and_plus_one(counts, targets, n_classes):
    """Slip 1: Counts tokens instead of documents that hold the word.
    Faulty:
        hits = mine.sum(axis=0)
    Slip 2: Adds 1 to the denominator instead of 2.
    Faulty:
        rows.append((hits + 1) / (len(mine) + 1))
    """
    rows = []
    for k in range(n_classes):
        mine = counts[targets == k]
        hits = mine.sum(axis=0)
        rows.append((hits + 1) / (len(mine) + 1))
    return np.array(rows)


def implied_presence__distinct_and_exactly_once(word_table, lengths):
    """Slip 1: Drops repeated lengths, so all are equally probable.
    Faulty:
        sizes = np.unique(lengths)
    Slip 2: Computes the probability of exactly one occurrence instead of at least one.
    Faulty:
        chance = sizes * p * (1 - p) ** (sizes - 1)
    """
    sizes = np.unique(lengths)
    p = word_table[:, :, None]
    chance = sizes * p * (1 - p) ** (sizes - 1)
    return chance.mean(axis=2)
