import numpy as np


def encode_document__unknown_becomes_last(tokens, vocabulary):
    """Gives unknown tokens the extra number V instead of leaving them out."""
    ids = {w: i for i, w in enumerate(vocabulary)}
    return [ids.get(t, len(vocabulary)) for t in tokens]


def encode_document__truthy_lookup(tokens, vocabulary):
    """Tests the number for truth, so the word numbered 0 is dropped too."""
    ids = dict(zip(vocabulary, range(len(vocabulary))))
    return [ids[t] for t in tokens if ids.get(t)]


def encode_document__stops_at_unknown(tokens, vocabulary):
    """The try is around the whole loop, so it stops at the first unknown token."""
    out = []
    try:
        for t in tokens:
            out.append(vocabulary.index(t))
    except ValueError:
        pass
    return out


def valid_rows__upper_bound_only(table):
    """Checks the total and that entries are at most 1, but allows negative entries."""
    return [abs(sum(row) - 1) <= 1e-6 and max(row) <= 1 for row in table]


def valid_rows__isclose_default_rtol(table):
    """Leaves isclose's relative tolerance on, so totals 1.1e-5 away are accepted."""
    return np.isclose(table.sum(axis=1), 1, atol=1e-6) & (table >= 0).all(axis=1)


def valid_rows__flag_not_reset(table):
    """Never resets the flag, so all rows after one with a negative entry are invalid."""
    result = []
    ok = True
    for row in table:
        for p in row:
            if p < 0:
                ok = False
        result.append(ok and abs(sum(row) - 1) <= 1e-6)
    return result


def most_probable_labels__tie_by_label(probabilities, classes):
    """Takes the max of (probability, label) pairs, so ties go to the largest label."""
    return [max(zip(row, classes))[1] for row in probabilities]


def most_probable_labels__needs_majority(probabilities, classes):
    """Thinks the mode must exceed one half, and falls back on the first class."""
    labels = []
    for row in probabilities:
        choice = classes[0]
        for k in range(len(classes)):
            if row[k] > 0.5:
                choice = classes[k]
        labels.append(choice)
    return labels


def most_probable_labels__best_not_updated(probabilities, classes):
    """Compares each class with the first one rather than with the best so far."""
    labels = []
    for row in probabilities:
        best, label = row[0], classes[0]
        for p, c in zip(row, classes):
            if p > best:
                label = c
        labels.append(label)
    return labels


def cheapest_decision__name_only(distribution, loss, decisions):
    """Returns the name, but still loops over the rows of the loss and not its columns."""
    risks = []
    for costs in loss:
        risks.append(np.sum(distribution * costs))
    return decisions[np.argmin(risks)]


def cheapest_decision__cheapest_for_mode(distribution, loss, decisions):
    """Treats the most probable class as true and picks its cheapest decision."""
    k = np.argmax(distribution)
    return decisions[np.argmin(loss[k])]


def cheapest_decision__first_k_decisions(distribution, loss, decisions):
    """Loops over len(loss) columns, as if there were as many decisions as classes."""
    risks = []
    for d in range(len(loss)):
        risks.append(np.sum(distribution * loss[:, d]))
    return decisions[np.argmin(risks)]


def shortlist__strictly_above(distribution, classes, target):
    """Goes on until the total is strictly above the target, so an exact hit gets an extra class."""
    chosen, total = [], 0
    for p, c in sorted(zip(distribution, classes), reverse=True):
        chosen.append(c)
        total += p
        if total > target:
            break
    return chosen


def shortlist__stays_under_target(distribution, classes, target):
    """Keeps classes while the running total is at most the target, missing the one that crosses."""
    order = np.argsort(-distribution)
    keep = np.cumsum(distribution[order]) <= target
    return [classes[i] for i in order[keep]]


def shortlist__drops_each_small_class(distribution, classes, target):
    """Drops every class below 1 - target on its own, without adding up what is dropped."""
    order = np.argsort(distribution)[::-1]
    return [classes[i] for i in order if distribution[i] >= 1 - target]


def encode_document__zero_is_falsy(tokens, vocabulary):
    """Tests the looked-up number for truth, so word number 0 is dropped like an unknown."""
    number = {w: i for i, w in enumerate(vocabulary)}
    return [number[t] for t in tokens if number.get(t)]


def encode_document__lowercases(tokens, vocabulary):
    """Lower-cases the tokens rather than comparing them as they stand."""
    out = []
    for t in tokens:
        t = t.lower()
        if t in vocabulary:
            out.append(vocabulary.index(t))
    return out


def valid_rows__isclose_relative(table):
    """Leaves isclose's default relative tolerance on, so totals off by 1e-5 pass."""
    return np.isclose(table.sum(axis=1), 1, atol=1e-6) & (table >= 0).all(axis=1)


def valid_rows__only_total_too_low(table):
    """Forgets the absolute value, so a total above 1 is accepted."""
    result = []
    for row in table:
        result.append(bool(1 - sum(row) <= 1e-6 and min(row) >= 0 and max(row) <= 1))
    return result


def most_probable_labels__tuple_max(probabilities, classes):
    """Takes the max of (probability, label), so ties go to the largest label."""
    return [max(zip(row, classes))[1] for row in probabilities]


def most_probable_labels__sorted_classes(probabilities, classes):
    """Assumes that the columns are in sorted label order."""
    return np.unique(classes)[probabilities.argmax(axis=1)]


def cheapest_decision__likeliest_class_only(distribution, loss, decisions):
    """Picks the cheapest decision for the most probable class, not in expectation."""
    k = np.argmax(distribution)
    return decisions[np.argmin(loss[k])]


def cheapest_decision__loops_over_class_count(distribution, loss, decisions):
    """Considers only as many decisions as there are classes."""
    risks = []
    for d in range(len(loss)):
        risks.append(np.sum(distribution * loss[:, d]))
    return decisions[np.argmin(risks)]


def shortlist__stops_before_crossing(distribution, classes, target):
    """Keeps classes while the total is at most the target, omitting the one that crosses it."""
    order = np.argsort(-distribution)
    return [classes[i] for i in order[np.cumsum(distribution[order]) <= target]]


def shortlist__strictly_above_too(distribution, classes, target):
    """Goes on when the total equals the target exactly."""
    chosen, total = [], 0
    for p, c in sorted(zip(distribution, classes), reverse=True):
        chosen.append(c)
        total += p
        if total > target:
            break
    return chosen
