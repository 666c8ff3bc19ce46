import numpy as np


def log_joint_table__raw_prior_and_underflow(counts, prior, word_table):
    """Slip 1: Takes the logarithm after multiplying, which underflows on long documents.
    Faulty:
        log_likelihood = np.log(np.prod(word_table ** counts[:, None, :], axis=2))
    Slip 2: Adds the prior itself instead of its logarithm.
    Faulty:
        return log_likelihood + prior
    """
    log_likelihood = np.log(np.prod(word_table ** counts[:, None, :], axis=2))
    return log_likelihood + prior


def log_marginals__global_max_not_restored(log_joint):
    """Slip 1: Shifts by the largest entry of the whole table instead of each row's.
    Faulty:
        shift = np.full((len(log_joint), 1), log_joint.max())
    Slip 2: Does not add the shift back.
    Faulty:
        return np.log(totals)
    """
    shift = np.full((len(log_joint), 1), log_joint.max())
    totals = np.exp(log_joint - shift).sum(axis=1)
    return np.log(totals)


def shift_prior__inverted_and_whole_table(posteriors, old_prior, new_prior):
    """Slip 1: Uses the old prior over the new one.
    Faulty:
        adjusted = posteriors * old_prior / new_prior
    Slip 2: Normalises the whole table instead of each row.
    Faulty:
        return adjusted / adjusted.sum()
    """
    adjusted = posteriors * old_prior / new_prior
    return adjusted / adjusted.sum()


def fewest_deletions__no_prior_and_wrong_end(counts, evidence, prior_log_odds):
    """Slip 1: Leaves out the prior log odds.
    Faulty:
        score = 0
    Slip 2: Pops from the wrong end of the sorted list, deleting the weakest evidence first.
    Faulty:
        score -= toks.pop(0)
    """
    score = 0
    toks = []
    for v in range(len(counts)):
        score += counts[v] * evidence[v]
        toks = toks + [evidence[v]] * int(counts[v])
    toks.sort()
    gone = 0
    while score > 0 and len(toks) > 0:
        score -= toks.pop(0)
        gone += 1
    if score > 0:
        return None
    return gone
