import math
import statistics
from fractions import Fraction

import numpy as np


def count_classes__one_hot(labels, classes):
    """Adds up one-hot rows; returns whole floats."""
    return np.eye(len(classes))[[classes.index(y) for y in labels]].sum(axis=0)


def count_classes__remove(labels, classes):
    """Sees how much shorter the list is without each class; returns a tuple."""
    return tuple(len(labels) - len([y for y in labels if y != k]) for k in classes)


def count_words__matrix_product(documents, labels, classes, vocabulary):
    """Class membership matrix times document count matrix, in floats."""
    member = np.array([[y == k for y in labels] for k in classes], dtype=float)
    counts = np.array([[d.count(w) for w in vocabulary] for d in documents])
    return member @ counts.reshape(len(documents), len(vocabulary))


def count_words__nested_dicts(documents, labels, classes, vocabulary):
    """Nested dicts, whose order of insertion gives the order of the table."""
    table = {k: dict.fromkeys(vocabulary, 0) for k in classes}
    for n in range(len(documents)):
        for w in documents[n]:
            table[labels[n]][w] += 1
    return [tuple(row.values()) for row in table.values()]


def estimate_tables__fractions(class_counts, word_counts):
    """Exact fractions in a list of lists."""

    def share(row):
        return [Fraction(int(n), int(sum(row))) for n in row]

    return [share(class_counts), [share(row) for row in word_counts]]


def estimate_tables__via_joint(class_counts, word_counts):
    """Conditions the joint distribution of class and word."""
    joint = word_counts / word_counts.sum()
    return tuple(class_counts / sum(class_counts)), np.diag(1 / joint.sum(axis=1)) @ joint


def data_log_likelihood__base_two(class_counts, word_counts, prior, word_table):
    """One flat list of factors, summed in bits and converted."""
    pairs = list(zip(class_counts, prior)) + list(zip(word_counts.flat, word_table.flat))
    try:
        return math.log(2) * math.fsum(c * math.log2(p) for c, p in pairs if c)
    except ValueError:
        return float("-inf")


def data_log_likelihood__nansum(class_counts, word_counts, prior, word_table):
    """Lets 0 * log 0 be nan, and skips it with nansum."""
    with np.errstate(all="ignore"):
        return np.nansum(word_counts * np.log(word_table)) + np.log(prior).dot(class_counts)


def estimate_stopping__mean_length(lengths, labels, classes):
    """One over one plus the mean length."""
    return 1 / (
        1 + np.array([np.mean([n for n, y in zip(lengths, labels) if y == k]) for k in classes])
    )


def estimate_stopping__write_out_tosses(lengths, labels, classes):
    """Writes out the tosses, and takes one minus the share that go on."""
    tosses = dict.fromkeys(classes, "")
    for n, y in zip(lengths, labels):
        tosses[y] += "g" * n + "s"
    return tuple(1 - t.count("g") / len(t) for t in tosses.values())


def count_classes__one_hot_too(labels, classes):
    """Adds up rows of an identity matrix, giving whole floats."""
    return np.eye(len(classes))[[classes.index(y) for y in labels]].sum(axis=0)


def count_words__mega_documents(documents, labels, classes, vocabulary):
    """Joins each class into one long document and counts there."""
    texts = [[t for d, y in zip(documents, labels) if y == k for t in d] for k in classes]
    return tuple(tuple(map(text.count, vocabulary)) for text in texts)


def estimate_tables__one_helper(class_counts, word_counts):
    """Applies one plain normaliser to every list of counts."""

    def shares(xs):
        total = sum(xs)
        return tuple(x / total for x in xs)

    return [shares(class_counts.tolist()), [shares(r) for r in word_counts.tolist()]]


def data_log_likelihood__bits(class_counts, word_counts, prior, word_table):
    """Treats labels and words as one list of events, in bits, and converts to nats."""
    events = zip([*class_counts, *word_counts.flat], [*prior, *word_table.flat])
    try:
        return math.log(2) * math.fsum(n * math.log2(p) for n, p in events if n)
    except ValueError:
        return float("-inf")


def estimate_stopping__harmonic_mean(lengths, labels, classes):
    """Takes the harmonic mean of the documents' own estimates."""
    return tuple(
        statistics.harmonic_mean([1 / (n + 1) for n, y in zip(lengths, labels) if y == k])
        for k in classes
    )
