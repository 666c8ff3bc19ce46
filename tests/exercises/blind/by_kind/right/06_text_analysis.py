import math

import numpy as np


def log_marginals__two_at_a_time(log_joint):
    res = []
    for row in log_joint:
        xs = sorted(x for x in row if x != -np.inf)
        acc = xs.pop()
        while xs:
            acc = acc + math.log1p(math.exp(xs.pop() - acc))
        res.append(acc)
    return res


def posterior_from_log_joint__reciprocal_of_differences(log_joint):
    out = np.zeros(log_joint.shape)
    for n, row in enumerate(log_joint):
        for k, z in enumerate(row):
            if z > max(row) - 700:
                out[n, k] = 1 / sum(math.exp(other - z) for other in row)
    return out


def fewest_deletions__recomputes_every_time(counts, evidence, prior_log_odds):
    left = [int(c) for c in counts]
    while prior_log_odds + sum(c * e for c, e in zip(left, evidence)) > 0:
        options = [(evidence[v], v) for v in range(len(left)) if left[v] > 0]
        if not options:
            return None
        left[max(options)[1]] -= 1
    return int(sum(counts)) - sum(left)
