import math

import numpy as np


def log_joint_table__log_at_the_end(counts, prior, word_table):
    """Multiplies first and takes the log last, which underflows on long documents."""
    return np.array([np.log(prior * np.prod(word_table**row, axis=1)) for row in counts])


def log_joint_table__prior_not_logged(counts, prior, word_table):
    """Adds the prior itself instead of its log."""
    return counts @ np.log(word_table).T + prior


def log_joint_table__count_inside_log(counts, prior, word_table):
    """Takes log(count * p) instead of count * log(p)."""
    table = []
    for row in counts:
        scores = []
        for k in range(len(prior)):
            s = math.log(prior[k])
            for v, c in enumerate(row):
                if c > 0:
                    s += math.log(c * word_table[k][v])
            scores.append(s)
        table.append(scores)
    return table


def log_marginals__global_max(log_joint):
    """Subtracts the largest entry of the whole table, so low rows underflow."""
    m = np.max(log_joint)
    return m + np.log(np.exp(log_joint - m).sum(axis=1))


def log_marginals__subtracts_mean(log_joint):
    """Centres on the mean of the finite entries, which overflows when they are far apart."""
    out = []
    for row in log_joint:
        m = row[np.isfinite(row)].mean()
        out.append(m + np.log(np.sum(np.exp(row - m))))
    return out


def log_marginals__drops_tied_maxima(log_joint):
    """Counts the largest as 1 and adds only smaller entries, so tied maxima are lost."""
    out = []
    for row in log_joint:
        m = max(row)
        out.append(m + math.log(1 + sum(math.exp(x - m) for x in row if x != m)))
    return out


def posterior_from_log_joint__ratio_of_logs(log_joint):
    """Normalises the logs as if they were probabilities."""
    return log_joint / log_joint.sum(axis=1, keepdims=True)


def posterior_from_log_joint__clips(log_joint):
    """Avoids underflow by clipping at -700, which flattens long documents' rows."""
    joint = np.exp(np.clip(log_joint, -700, None))
    return joint / joint.sum(axis=1, keepdims=True)


def posterior_from_log_joint__relative_to_first(log_joint):
    """Subtracts the first class's entry, which fails if that is far below or -inf."""
    weights = np.exp(log_joint - log_joint[:, [0]])
    return weights / weights.sum(axis=1)[:, None]


def shift_prior__keeps_old_prior(posteriors, old_prior, new_prior):
    """Normalises each row, but does not divide out the old prior."""
    adjusted = posteriors * new_prior
    return adjusted / adjusted.sum(axis=1, keepdims=True)


def shift_prior__no_keepdims(posteriors, old_prior, new_prior):
    """Divides by the row totals along the wrong axis."""
    adjusted = posteriors * new_prior / old_prior
    return adjusted / adjusted.sum(axis=1)


def shift_prior__odds_per_class(posteriors, old_prior, new_prior):
    """Corrects each class's odds against the rest, which is right only with two classes."""
    factor = (new_prior / (1 - new_prior)) / (old_prior / (1 - old_prior))
    adjusted = posteriors * factor / (posteriors * factor + 1 - posteriors)
    return adjusted / adjusted.sum(axis=1, keepdims=True)


def fewest_deletions__ranks_by_total(counts, evidence, prior_log_odds):
    """Ranks words by count times evidence instead of evidence per token."""
    score = prior_log_odds + counts @ evidence
    deleted = 0
    for v in np.argsort(-counts * evidence):
        for _ in range(counts[v]):
            if score <= 0:
                return deleted
            score -= evidence[v]
            deleted += 1
    return deleted if score <= 0 else None


def fewest_deletions__none_if_prior_positive(counts, evidence, prior_log_odds):
    """Gives up whenever the prior is positive, forgetting that negative words stay."""
    score = prior_log_odds + counts @ evidence
    if score <= 0:
        return 0
    if prior_log_odds > 0:
        return None
    for n, e in enumerate(sorted(np.repeat(evidence, counts), reverse=True), 1):
        score -= e
        if score <= 0:
            return n


def fewest_deletions__no_check_after_last(counts, evidence, prior_log_odds):
    """Tests only before each deletion, so it gives None when every positive token must go."""
    score = prior_log_odds + sum(c * e for c, e in zip(counts, evidence))
    if score <= 0:
        return 0
    tokens = [e for c, e in zip(counts, evidence) if e > 0 for _ in range(c)]
    for n, e in enumerate(sorted(tokens, reverse=True)):
        if score <= 0:
            return n
        score -= e
    return None


def log_joint_table__log_after_power(counts, prior, word_table):
    """Raises to the count before taking logs, which underflows for frequent words."""
    return np.array([np.log(prior) + np.log(word_table**row).sum(axis=1) for row in counts])


def log_joint_table__prior_not_logged_too(counts, prior, word_table):
    """Adds the prior itself rather than its logarithm."""
    return counts @ np.log(word_table).T + prior


def log_marginals__global_max_too(log_joint):
    """Shifts by the largest entry of the whole table, so low rows underflow."""
    m = np.max(log_joint)
    return m + np.log(np.exp(log_joint - m).sum(axis=1))


def log_marginals__shift_not_restored(log_joint):
    """Never adds the subtracted maximum back."""
    out = []
    for row in log_joint:
        out.append(math.log(sum(math.exp(x - max(row)) for x in row)))
    return out


def posterior_from_log_joint__divides_logs(log_joint):
    """Divides by the log marginal rather than subtracting it."""
    m = log_joint.max(axis=1, keepdims=True)
    marginal = m + np.log(np.exp(log_joint - m).sum(axis=1, keepdims=True))
    return np.exp(log_joint / marginal)


def posterior_from_log_joint__clips_too(log_joint):
    """Avoids underflow by clipping at -700, which erases differences below that."""
    joint = np.exp(np.clip(log_joint, -700, 0))
    return joint / joint.sum(axis=1)[:, None]


def shift_prior__adds_difference(posteriors, old_prior, new_prior):
    """Shifts by the difference of the priors rather than by their ratio."""
    adjusted = np.maximum(posteriors + new_prior - old_prior, 0)
    return adjusted / adjusted.sum(axis=1, keepdims=True)


def shift_prior__no_keepdims_too(posteriors, old_prior, new_prior):
    """Divides by the row totals along the wrong axis."""
    adjusted = posteriors * new_prior / old_prior
    return adjusted / adjusted.sum(axis=1)


def fewest_deletions__ranks_by_total_too(counts, evidence, prior_log_odds):
    """Ranks words by count times evidence rather than by evidence per token."""
    odds = prior_log_odds + counts @ evidence
    deleted = 0
    for v in np.argsort(-counts * evidence):
        for _ in range(counts[v]):
            if odds <= 0:
                return deleted
            odds -= evidence[v]
            deleted += 1
    return deleted if odds <= 0 else None


def fewest_deletions__gives_up_on_prior(counts, evidence, prior_log_odds):
    """Thinks that positive prior log odds can never be overcome by deletions."""
    odds = prior_log_odds + np.dot(counts, evidence)
    if odds <= 0:
        return 0
    if prior_log_odds > 0:
        return None
    for n, e in enumerate(sorted(np.repeat(evidence, counts), reverse=True), 1):
        odds -= e
        if odds <= 0:
            return n
