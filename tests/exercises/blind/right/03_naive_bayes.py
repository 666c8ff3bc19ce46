import math

import numpy as np


def naive_bayes_size__list_distributions(n_classes, n_words, length):
    """Lists the sizes of all the distributions; returns a list."""
    sizes = [n_classes] + [n_words] * n_classes
    return [sum(sizes), sum(s - 1 for s in sizes)]


def naive_bayes_size__joint_table(n_classes, n_words, length):
    """The free parameters are those of a joint over class and word; returns an array."""
    return np.array([n_classes * (n_words + 1), n_classes * n_words - 1])


def document_likelihoods__powers(document, word_table):
    """Raises every word's probability to its count, in plain Python."""
    return tuple(
        math.prod(p ** document.count(v) for v, p in enumerate(row)) for row in word_table.tolist()
    )


def document_likelihoods__logs(document, word_table):
    """Adds logs, with zeros handled apart."""
    out = []
    for row in word_table:
        if any(row[v] == 0 for v in document):
            out.append(0)
        else:
            out.append(math.exp(sum(math.log(row[v]) for v in document)))
    return out


def joint_table__diagonal(likelihoods, prior):
    """Multiplies by a diagonal matrix."""
    return likelihoods @ np.diag(prior)


def joint_table__by_columns(likelihoods, prior):
    """Scales each column and zips; returns a list of tuples."""
    return list(zip(*[[p * x for x in column] for p, column in zip(prior, likelihoods.T)]))


def class_posterior__sequential(document, prior, word_table):
    """Applies Bayes' rule after each token, from last to first."""
    belief = list(prior)
    for v in reversed(document):
        evidence = sum(b * row[v] for b, row in zip(belief, word_table))
        belief = [b * row[v] / evidence for b, row in zip(belief, word_table)]
    return belief


def class_posterior__log_space(document, prior, word_table):
    """Works in log space, with minus infinity for zeros."""
    with np.errstate(divide="ignore"):
        scores = np.log(prior) + sum(np.log(word_table[:, v]) for v in document)
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


def next_word_distribution__normalise_last(joints, word_table):
    """Finds P(x, v) with loops, and normalises over the words."""
    both = [math.fsum(j * p for j, p in zip(joints, column)) for column in zip(*word_table)]
    return tuple(b / sum(both) for b in both)


def next_word_distribution__average(joints, word_table):
    """A weighted average of the rows."""
    return np.average(word_table, axis=0, weights=joints)


def naive_bayes_size__list_of_distributions(n_classes, n_words, length):
    """Lists the size of each distribution."""
    sizes = [n_classes] + [n_words] * n_classes
    return [sum(sizes), sum(s - 1 for s in sizes)]


def document_likelihoods__powers_too(document, word_table):
    """Raises every word's probability to its count."""
    return tuple(
        math.prod(p ** document.count(v) for v, p in enumerate(row)) for row in word_table.tolist()
    )


def joint_table__by_columns_too(likelihoods, prior):
    """Builds columns, then zips them into rows."""
    return list(zip(*[[p * x for x in likelihoods[:, k]] for k, p in enumerate(prior)]))


def class_posterior__sequential_too(document, prior, word_table):
    """Updates and renormalises after each token, from the last to the first."""
    belief = list(prior)
    for v in reversed(document):
        belief = [b * row[v] for b, row in zip(belief, word_table)]
        belief = [b / sum(belief) for b in belief]
    return belief


def next_word_distribution__normalise_last_too(joints, word_table):
    """Finds the scaled P(x, v) for every word, and normalises last."""
    scores = [
        math.fsum(j / max(joints) * p for j, p in zip(joints, col)) for col in zip(*word_table)
    ]
    total = sum(scores)
    return tuple(s / total for s in scores)
