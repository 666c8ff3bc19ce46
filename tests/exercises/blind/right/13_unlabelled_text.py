import math
from decimal import Decimal

import numpy as np


def shares(logs):
    e = [math.exp(v - max(logs)) for v in logs]
    return [v / sum(e) for v in e]


def e_step__plain_lists(log_joint, targets):
    """Lists, with whole numbers in the labelled rows."""
    return [
        shares(row) if y < 0 else [int(k == y) for k in range(len(row))]
        for row, y in zip(log_joint.tolist(), targets)
    ]


def e_step__masked(log_joint, targets):
    """Rules out the other classes with minus infinity, then normalises every row."""
    t = targets[:, None]
    z = np.where((t == -1) | (t == np.arange(log_joint.shape[1])), log_joint, -np.inf)
    return np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))


def m_step__plain_loops(counts, responsibilities, alpha):
    """Starts each count at alpha, in plain loops."""
    prior, table = [], []
    for r in responsibilities.T.tolist():
        row = [sum((a * b for a, b in zip(r, column)), alpha) for column in counts.T.tolist()]
        prior.append(sum(r) / len(r))
        table.append([c / sum(row) for c in row])
    return [prior, table]


def m_step__interpolation(counts, responsibilities, alpha):
    """Mixes the unsmoothed table with the uniform one."""
    v = counts.shape[1]
    tokens = (counts.sum(axis=1) @ responsibilities)[:, None]
    trust = tokens / (tokens + alpha * v)
    raw = np.einsum("nk,nv->kv", responsibilities, counts) / tokens
    return tuple(responsibilities.mean(axis=0)), trust * raw + (1 - trust) / v


def em_objective__tight_bound(counts, targets, prior, word_table, alpha):
    """The expected log joint plus the entropy, at the exact posterior."""
    terms = [alpha * math.log(p) for p in word_table.flat]
    for row, y in zip(counts, targets):
        joint = [
            math.log(p) + sum(c * math.log(q) for c, q in zip(row, words))
            for p, words in zip(prior, word_table)
        ]
        if y >= 0:
            terms.append(joint[y])
        else:
            terms += [r * (j - math.log(r)) for r, j in zip(shares(joint), joint) if r > 0]
    return math.fsum(terms)


def em_objective__marginal_plus_conditional(counts, targets, prior, word_table, alpha):
    """Every document's marginal, plus the labels' conditional, in bits and then converted."""
    joint = np.log2(word_table) @ counts.T + np.log2(prior)[:, None]
    marginal = np.logaddexp2.reduce(joint, axis=0)
    labels = sum(joint[y, n] - marginal[n] for n, y in enumerate(targets) if y != -1)
    return (marginal.sum() + labels + alpha * np.log2(word_table).sum()) * np.log(2)


def learn_prior__unnormalised_sizes(likelihoods, labelled, rounds):
    """Works with class sizes, and normalises only at the end."""
    sizes = labelled
    for _ in range(rounds):
        sizes = labelled + sizes * (likelihoods / (likelihoods @ sizes)[:, None]).sum(axis=0)
    return sizes / (labelled.sum() + len(likelihoods))


def learn_prior__logs_and_lists(likelihoods, labelled, rounds):
    """Plain lists in log space."""
    prior = [n / sum(labelled) for n in labelled]
    for _ in range(rounds):
        rows = [
            shares([math.log(p) + math.log(q) for p, q in zip(prior, row)]) for row in likelihoods
        ]
        prior = [
            (n + sum(r[k] for r in rows)) / (sum(labelled) + len(rows))
            for k, n in enumerate(labelled)
        ]
    return tuple(prior)


def noisy_e_step__possible_classes(log_joint, reported, noise):
    """Shifts by the best possible class, and multiplies by the noise."""
    out = []
    for row, j in zip(log_joint, reported):
        top = max(z for z, q in zip(row, noise[:, j]) if q > 0)
        w = [q * math.exp(z - top) if q > 0 else 0 for z, q in zip(row, noise[:, j])]
        out.append([v / sum(w) for v in w])
    return out


def noisy_e_step__by_report(log_joint, reported, noise):
    """Handles one reported label at a time, with its column normalised."""
    out = np.zeros(log_joint.shape)
    for j in np.unique(reported):
        with np.errstate(divide="ignore"):
            z = log_joint[reported == j] + np.log(noise[:, j] / noise[:, j].sum())
        out[reported == j] = np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))
    return out


def e_step__candidate_classes(log_joint, targets):
    """Normalises over the classes still possible, which for a labelled document is one."""
    table = []
    for row, y in zip(log_joint.tolist(), targets):
        possible = range(len(row)) if y == -1 else [y]
        top = max(row[k] for k in possible)
        mass = {k: math.exp(row[k] - top) for k in possible}
        table.append([mass.get(k, 0) / sum(mass.values()) for k in range(len(row))])
    return table


def m_step__lengths_and_loops(counts, responsibilities, alpha):
    """Works class by class, with the denominator from weighted document lengths."""
    prior, table = [], []
    for shares in responsibilities.T.tolist():
        prior.append(sum(shares) / len(shares))
        total = sum(r * sum(doc) for r, doc in zip(shares, counts)) + alpha * len(counts[0])
        table.append(
            [(alpha + sum(r * c for r, c in zip(shares, col))) / total for col in counts.T]
        )
    return [prior, table]


def em_objective__decimal_products(counts, targets, prior, word_table, alpha):
    """Multiplies probabilities in Decimal arithmetic and takes one log per document."""
    total = alpha * sum(math.log(p) for row in word_table for p in row)
    for doc, y in zip(counts.tolist(), targets):
        mass = Decimal(0)
        for k, row in enumerate(word_table.tolist()):
            if y in (-1, k):
                mass += Decimal(float(prior[k])) * math.prod(
                    Decimal(p) ** Decimal(c) for p, c in zip(row, doc)
                )
        total += float(mass.ln())
    return total


def learn_prior__unnormalised_sizes_too(likelihoods, labelled, rounds):
    """Carries class sizes instead of a prior, and normalises only at the end."""
    sizes = labelled.tolist()
    for _ in range(rounds):
        fresh = labelled.tolist()
        for row in likelihoods.tolist():
            mass = [s * (p / max(row)) for s, p in zip(sizes, row)]
            fresh = [f + x / sum(mass) for f, x in zip(fresh, mass)]
        sizes = fresh
    return tuple(s / sum(sizes) for s in sizes)


def noisy_e_step__surviving_classes(log_joint, reported, noise):
    """Drops the classes ruled out, then shifts by the best survivor and multiplies."""
    table = []
    for row, j in zip(log_joint.tolist(), reported):
        alive = [k for k in range(len(row)) if noise[k][j] > 0]
        top = max(row[k] for k in alive)
        mass = [noise[k][j] * math.exp(z - top) if k in alive else 0 for k, z in enumerate(row)]
        table.append(tuple(x / sum(mass) for x in mass))
    return table
