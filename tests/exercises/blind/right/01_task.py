import math

import numpy as np


def encode_document__comparison_matrix(tokens, vocabulary):
    """Reads the columns off a token-by-word comparison matrix; returns an array."""
    same = np.array([[t == w for w in vocabulary] for t in tokens], dtype=bool)
    return np.nonzero(same.reshape(len(tokens), len(vocabulary)))[1]


def encode_document__fill_slots(tokens, vocabulary):
    """Goes through the vocabulary and fills in each word's places; returns a tuple."""
    slots = [None] * len(tokens)
    for number, word in enumerate(vocabulary):
        for i, token in enumerate(tokens):
            if token == word:
                slots[i] = number
    return tuple(s for s in slots if s is not None)


def valid_rows__both_bounds(table):
    """Checks that each entry is between 0 and 1 exactly, and the total with fsum."""
    return [
        all(0 <= p <= 1 for p in row) and math.isclose(math.fsum(row), 1, rel_tol=0, abs_tol=1e-6)
        for row in table.tolist()
    ]


def valid_rows__strike_out(table):
    """Starts with all True and strikes out the rows that break a rule."""
    ok = np.full(len(table), True)
    totals = table @ np.ones(table.shape[1])
    ok[(totals < 1 - 1e-6) | (totals > 1 + 1e-6)] = False
    ok[np.where((table < 0) | (table > 1))[0]] = False
    return ok


def most_probable_labels__backwards_scan(probabilities, classes):
    """Scans from the last class with >=, so the first of a tie wins."""
    out = ()
    for row in probabilities:
        best = -1
        for k in reversed(range(len(classes))):
            if row[k] >= best:
                best, label = row[k], classes[k]
        out += (label,)
    return out


def most_probable_labels__stable_sort(probabilities, classes):
    """Takes the first column of a stable descending sort; returns an array."""
    return np.array(classes)[np.argsort(-probabilities, axis=1, kind="stable")[:, 0]]


def cheapest_decision__last_tie(distribution, loss, decisions):
    """Plain loops; a tie goes to the last decision."""
    best = math.inf
    for d, name in enumerate(decisions):
        risk = math.fsum(p * loss[k][d] for k, p in enumerate(distribution))
        if risk <= best:
            best, answer = risk, name
    return answer


def cheapest_decision__least_regret(distribution, loss, decisions):
    """Minimises expected regret, which differs by a constant; ties go by name."""
    regret = loss - loss.min(axis=1, keepdims=True)
    return min(zip(np.average(regret, axis=0, weights=distribution), decisions))[1]


def shortlist__drop_from_bottom(distribution, classes, target):
    """Starts with all classes and drops the least probable while the rest suffice."""
    pairs = sorted(zip(distribution.tolist(), classes))
    while math.fsum(p for p, _ in pairs[1:]) >= target:
        del pairs[0]
    return tuple(c for _, c in reversed(pairs))


def shortlist__mass_ahead(distribution, classes, target):
    """Keeps a class if the more probable ones fall short; returns an array."""
    keep = [k for k, p in enumerate(distribution) if distribution[distribution > p].sum() < target]
    return np.array(classes)[sorted(keep, key=lambda k: -distribution[k])]


def encode_document__nested_scan(tokens, vocabulary):
    """Scans the vocabulary for each token and returns a tuple."""
    return tuple(i for t in tokens for i, w in enumerate(vocabulary) if w == t)


def valid_rows__list_of_faults(table):
    """Checks entries in [0, 1] and the exact total, in plain Python."""
    answers = ()
    for row in table.tolist():
        faults = [p for p in row if not 0 <= p <= 1]
        answers += (not faults and math.isclose(math.fsum(row), 1, rel_tol=0, abs_tol=1e-6),)
    return answers


def most_probable_labels__stable_sort_too(probabilities, classes):
    """Uses a stable sort of the labels."""
    return tuple(sorted(classes, key=lambda c: -row[classes.index(c)])[0] for row in probabilities)


def cheapest_decision__last_of_ties(distribution, loss, decisions):
    """Keeps a running best, and takes the last of any ties."""
    best, lowest = None, math.inf
    for name, column in zip(decisions, zip(*loss.tolist())):
        risk = math.fsum(p * c for p, c in zip(distribution, column))
        if risk <= lowest:
            best, lowest = name, risk
    return best


def shortlist__prune_from_bottom(distribution, classes, target):
    """Drops the least probable class while the rest still reach the target."""
    kept = sorted(zip(distribution.tolist(), classes))
    while math.fsum(p for p, _ in kept[1:]) >= target:
        kept = kept[1:]
    return tuple(c for _, c in reversed(kept))
