import math
from decimal import Decimal

import numpy as np


def log_joint_table__prior_as_word(counts, prior, word_table):
    """Treats the prior as one more word, which every document has once."""
    x = np.column_stack([counts, np.ones(len(counts))])
    return np.einsum("nv,kv->nk", x, np.log(np.column_stack([word_table, prior])))


def log_joint_table__base_ten(counts, prior, word_table):
    """Plain loops in base ten, converted at the end."""
    return [
        [
            math.log(10)
            * (math.log10(p) + math.fsum(c * math.log10(q) for c, q in zip(doc, row) if c))
            for p, row in zip(prior, word_table)
        ]
        for doc in counts
    ]


def log_marginals__pairwise(log_joint):
    """Folds in one class at a time, from the largest down, with log1p."""
    out = []
    for row in log_joint:
        total, *rest = sorted(row, reverse=True)
        for x in rest:
            total += math.log1p(math.exp(x - total))
        out.append(total)
    return tuple(out)


def log_marginals__decimal(log_joint):
    """Uses Decimal, whose exponent does not underflow here."""
    return [float(sum(Decimal(float(x)).exp() for x in row).ln()) for row in log_joint]


def posterior_from_log_joint__differences(log_joint):
    """One over the sum of the exponentiated differences, with hopeless classes set to 0."""
    return [
        [0.0 if max(row) - x > 700 else 1 / sum(math.exp(y - x) for y in row) for x in row]
        for row in log_joint.tolist()
    ]


def posterior_from_log_joint__transposed(log_joint):
    """Works on the transpose in base two, and normalises in log space."""
    bits = (log_joint.T - np.sort(log_joint)[:, -1]) / math.log(2)
    return np.exp2(bits - np.log2(np.exp2(bits).sum(axis=0))).T


def shift_prior__loops(posteriors, old_prior, new_prior):
    """Recovers scaled likelihoods and applies Bayes' rule again."""
    out = []
    for row in posteriors:
        likelihood = [p / o for p, o in zip(row, old_prior)]
        evidence = sum(x * n for x, n in zip(likelihood, new_prior))
        out.append(tuple(x / evidence * n for x, n in zip(likelihood, new_prior)))
    return out


def shift_prior__log_space(posteriors, old_prior, new_prior):
    """Shifts in log space."""
    with np.errstate(divide="ignore"):
        z = np.log(posteriors) + np.log(new_prior) - np.log(old_prior)
    return np.exp(z - np.log(np.exp(z).sum(axis=1))[:, None])


def fewest_deletions__keep_most(counts, evidence, prior_log_odds):
    """Finds the most tokens that can be kept, lowest evidence first; returns a numpy integer."""
    tokens = np.sort(np.repeat(evidence, counts))
    ok = np.flatnonzero(np.cumsum(np.r_[prior_log_odds, tokens]) <= 0)
    return len(tokens) - ok[-1] if len(ok) else None


def fewest_deletions__ceiling(counts, evidence, prior_log_odds):
    """Deletes a word's tokens in one go, with a ceiling division."""
    score = prior_log_odds + math.fsum(counts * evidence)
    gone = 0
    for e, c in sorted(zip(evidence.tolist(), counts.tolist()), reverse=True):
        if score > 0 and e > 0:
            n = min(c, math.ceil(score / e))
            gone += n
            score -= n * e
    return None if score > 0 else gone


def log_joint_table__fsum(counts, prior, word_table):
    """Sums over the present words in plain Python."""
    return [
        tuple(
            math.fsum([math.log(p)] + [c * math.log(q) for c, q in zip(doc, row) if c])
            for p, row in zip(prior, word_table)
        )
        for doc in counts.tolist()
    ]


def log_marginals__pairwise_too(log_joint):
    """Folds in one class at a time with log1p, from the largest down."""
    out = []
    for row in log_joint.tolist():
        total, *rest = sorted(row, reverse=True)
        for x in rest:
            total += math.log1p(math.exp(x - total))
        out.append(total)
    return tuple(out)


def posterior_from_log_joint__reciprocal_odds(log_joint):
    """Takes one over the summed odds against each class."""

    def share(x, row):
        if max(row) - x > 700:
            return 0
        return 1 / sum(math.exp(y - x) for y in row)

    return [[share(x, row) for x in row] for row in log_joint.tolist()]


def shift_prior__two_steps(posteriors, old_prior, new_prior):
    """Moves to an even prior first, then to the new one."""
    out = []
    for row in posteriors.tolist():
        for factors in (1 / old_prior, new_prior):
            row = [p * f for p, f in zip(row, factors)]
            row = [p / sum(row) for p in row]
        out.append(tuple(row))
    return out


def fewest_deletions__most_kept(counts, evidence, prior_log_odds):
    """Finds the most tokens that can be kept, building up from the empty document."""
    tokens = sorted(e for e, c in zip(evidence.tolist(), counts) for _ in range(c))
    odds = prior_log_odds
    best = len(tokens) if odds <= 0 else None
    for kept, e in enumerate(tokens, 1):
        odds += e
        if odds <= 0:
            best = len(tokens) - kept
    return best
