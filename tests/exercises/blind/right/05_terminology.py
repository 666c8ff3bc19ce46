import math
from bisect import bisect_left, bisect_right
from collections import Counter

import numpy as np


def count_vector__bisect(tokens, vocabulary):
    """Measures runs in the sorted tokens; returns a tuple."""
    s = sorted(tokens)
    return tuple(bisect_right(s, w) - bisect_left(s, w) for w in vocabulary)


def count_vector__one_hot_sum(tokens, vocabulary):
    """Adds one-hot vectors; returns whole floats."""
    return sum((np.array([w == t for w in vocabulary]) for t in tokens), np.zeros(len(vocabulary)))


def bayes_quantities__backwards(joint, observed):
    """Finds the posterior first and the likelihood from it; returns lists."""
    rows = joint.tolist()
    evidence = math.fsum(r[observed] for r in rows)
    posterior = [r[observed] / evidence for r in rows]
    prior = [math.fsum(r) for r in rows]
    return [prior, [q * evidence / p for q, p in zip(posterior, prior)], evidence, posterior]


def bayes_quantities__whole_tables(joint, observed):
    """Builds both conditional tables and reads off a column."""
    prior, marginal = np.einsum("kx->k", joint), np.einsum("kx->x", joint)
    return prior, (joint.T / prior)[observed], marginal[observed], (joint / marginal).T[observed]


def belief_path__tanh(prior_positive, ratios):
    """Cumulative log odds, through the tanh form of the sigmoid."""
    z = np.cumsum(np.log([prior_positive / (1 - prior_positive), *ratios]))
    return (1 + np.tanh(z / 2)) / 2


def belief_path__two_weights(prior_positive, ratios):
    """Keeps both classes' probabilities and renormalises; returns a tuple."""
    pos, neg = prior_positive, 1 - prior_positive
    path = (pos,)
    for r in ratios:
        pos, neg = pos * r / (pos * r + neg), neg / (pos * r + neg)
        path += (pos,)
    return path


def estimate_presence__imaginary_documents(counts, targets, n_classes):
    """Gives each class one full and one empty document, and averages."""
    extra = [np.ones(counts.shape[1]), np.zeros(counts.shape[1])]
    return [
        np.vstack([np.sign(counts[targets == k]), *extra]).mean(axis=0) for k in range(n_classes)
    ]


def estimate_presence__tally_tails(counts, targets, n_classes):
    """Tallies both outcomes of each coin, and takes one minus the share of tails."""
    coins = [[[1, 1] for _ in range(counts.shape[1])] for _ in range(n_classes)]
    for row, k in zip(counts, targets):
        for v, c in enumerate(row):
            coins[k][v][1 if c else 0] += 1
    return [[1 - no / (no + yes) for no, yes in row] for row in coins]


def bernoulli_likelihoods__linear_form(counts, presence):
    """The empty document's log probability plus the log odds of the present words."""
    return np.exp(
        np.log1p(-presence).sum(axis=1) + np.log(presence / (1 - presence)) @ np.sign(counts)
    )


def bernoulli_likelihoods__absolute_value(counts, presence):
    """Uses |absent - p| as each coin's factor; returns a tuple."""
    return tuple(math.prod(abs(int(c == 0) - p) for c, p in zip(counts, row)) for row in presence)


def implied_presence__first_occurrence(word_table, lengths):
    """Sums over the position of the word's first occurrence."""
    total = np.zeros(word_table.shape)
    for i in range(max(lengths)):
        total += np.mean(lengths > i) * word_table * (1 - word_table) ** i
    return total


def implied_presence__weighted_expm1(word_table, lengths):
    """Weights the distinct lengths, with expm1 and log1p; returns lists."""
    tally = Counter(lengths.tolist())
    return [
        [
            sum(-m * math.expm1(n * math.log1p(-p)) for n, m in tally.items()) / len(lengths)
            for p in row
        ]
        for row in word_table
    ]


def count_vector__fromkeys(tokens, vocabulary):
    """Tallies in an ordered dict."""
    tally = dict.fromkeys(vocabulary, 0)
    for t in filter(lambda t: t in tally, tokens):
        tally[t] += 1
    return tuple(tally.values())


def bayes_quantities__likelihood_last(joint, observed):
    """Finds the posterior first, and inverts Bayes' rule for the likelihood."""
    rows = joint.tolist()
    evidence = math.fsum(r[observed] for r in rows)
    posterior = tuple(r[observed] / evidence for r in rows)
    prior = tuple(map(math.fsum, rows))
    return [prior, [q * evidence / p for q, p in zip(posterior, prior)], evidence, posterior]


def belief_path__log_odds(prior_positive, ratios):
    """Takes the sigmoid of the log odds of each prefix."""
    terms = [math.log(prior_positive) - math.log1p(-prior_positive), *map(math.log, ratios)]
    return tuple(1 / (1 + math.exp(-sum(terms[: i + 1]))) for i in range(len(terms)))


def estimate_presence__phantom_documents(counts, targets, n_classes):
    """Gives each class one empty and one full document, then counts absences."""
    width = counts.shape[1]
    groups = [[[0] * width, [1] * width] for _ in range(n_classes)]
    for row, k in zip(counts.tolist(), targets):
        groups[k].append(row)
    return [[1 - col.count(0) / len(col) for col in zip(*g)] for g in groups]


def bernoulli_likelihoods__empty_times_odds(counts, presence):
    """Starts from the empty document, and adds the log odds of each present word."""
    result = []
    for row in presence:
        score = sum(math.log1p(-p) for p in row)
        score += sum(math.log(p / (1 - p)) for p, c in zip(row, counts) if c)
        result.append(math.exp(score))
    return result


def implied_presence__weighted_expm1_too(word_table, lengths):
    """Weights each distinct length by its share, with expm1 and log1p."""
    shares = [(n, c / len(lengths)) for n, c in Counter(lengths.tolist()).items()]
    return [
        [-sum(w * math.expm1(n * math.log1p(-p)) for n, w in shares) for p in row]
        for row in word_table
    ]
