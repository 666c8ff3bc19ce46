import numpy as np


def log_joint_table__frequencies(counts, prior, word_table):
    """Turns counts into relative frequencies, so the log likelihood is a mean per token
    instead of a sum.
    Faulty:
        features = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    """
    features = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return features @ np.log(word_table).T + np.log(prior)


def log_marginals__averages_classes(log_joint):
    """Averages the joints over the classes, although marginalising sums them.
    Faulty:
        return top + np.log(scaled.mean(axis=1))
    """
    top = log_joint.max(axis=1)
    scaled = np.exp(log_joint - top[:, None])
    return top + np.log(scaled.mean(axis=1))


def posterior_from_log_joint__ratio_of_logs(log_joint):
    """Divides the log joint by the log marginal, taking the log of a quotient to be the
    quotient of the logs.
    Faulty:
        return np.exp(log_joint / log_evidence)
    """
    top = log_joint.max(axis=1, keepdims=True)
    log_evidence = top + np.log(np.exp(log_joint - top).sum(axis=1, keepdims=True))
    return np.exp(log_joint / log_evidence)


def shift_prior__additive_shift(posteriors, old_prior, new_prior):
    """Adds the change of prior to the posterior (floored at 0) instead of multiplying by the
    ratio of the priors.
    Faulty:
        adjusted = np.maximum(posteriors + (new_prior - old_prior), 0)
    """
    adjusted = np.maximum(posteriors + (new_prior - old_prior), 0)
    return adjusted / adjusted.sum(axis=1, keepdims=True)


def fewest_deletions__ranks_by_total(counts, evidence, prior_log_odds):
    """Ranks words by their total contribution, although each deletion removes only one token's
    evidence.
    Faulty:
        order = np.argsort(-evidence * counts)
    """
    log_odds = prior_log_odds + counts @ evidence
    order = np.argsort(-evidence * counts)
    removed = np.concatenate([[0], np.cumsum(np.repeat(evidence[order], counts[order]))])
    enough = np.flatnonzero(log_odds - removed <= 0)
    return int(enough[0]) if len(enough) else None
