import math

import numpy as np


def log_joint_table__base_ten(counts, prior, word_table):
    """Calls log10 for the words, where the natural logarithm is needed.
    Faulty:
        z = z + doc[v] * math.log10(word_table[k][v])
    """
    rows = []
    for doc in counts:
        r = []
        for k in range(len(prior)):
            z = math.log(prior[k])
            for v in range(len(doc)):
                z = z + doc[v] * math.log10(word_table[k][v])
            r.append(z)
        rows.append(r)
    return rows


def log_marginals__maximum_from_zero(log_joint):
    """Starts the search for the maximum at 0, which is above every log joint, so very negative
    rows underflow.
    Faulty:
        m = 0
    """
    ans = []
    for row in log_joint:
        m = 0
        for x in row:
            if x > m:
                m = x
        s = 0
        for x in row:
            s = s + np.exp(x - m)
        ans.append(m + np.log(s))
    return ans


def shift_prior__loop_variable_assigned(posteriors, old_prior, new_prior):
    """Assigns to the loop variable, which leaves the list unnormalised.
    Faulty:
        for x in r:
            x = x / s
    """
    new = []
    for row in posteriors:
        r = []
        for k in range(len(row)):
            r.append(row[k] / old_prior[k] * new_prior[k])
        s = sum(r)
        for x in r:
            x = x / s
        new.append(r)
    return new


def fewest_deletions__sorted_discarded(counts, evidence, prior_log_odds):
    """Throws away the result of sorted, so tokens are deleted in vocabulary order.
    Faulty:
        sorted(good, reverse=True)
    """
    z = prior_log_odds
    good = []
    for i in range(len(counts)):
        for j in range(counts[i]):
            z = z + evidence[i]
            if evidence[i] > 0:
                good.append(evidence[i])
    sorted(good, reverse=True)
    n = 0
    while z > 0:
        if n == len(good):
            return None
        z = z - good[n]
        n = n + 1
    return n
