import math
from collections import Counter

import numpy as np


def count_classes__sorted_order(labels, classes):
    """Returns the counts in sorted order of the labels, not in the order of classes."""
    c = Counter(labels)
    return [c[k] for k in sorted(classes)]


def count_classes__no_minlength(labels, classes):
    """bincount without minlength loses empty classes at the end of the list."""
    return np.bincount([classes.index(y) for y in labels])


def count_classes__shares(labels, classes):
    """Returns each class's share instead of its count."""
    return [labels.count(k) / len(labels) for k in classes]


def count_words__fancy_increment(documents, labels, classes, vocabulary):
    """+= with a list of columns counts a repeated word once per document."""
    table = np.zeros((len(classes), len(vocabulary)), dtype=int)
    for d, y in zip(documents, labels):
        table[classes.index(y), [vocabulary.index(w) for w in d]] += 1
    return table


def count_words__dict_update(documents, labels, classes, vocabulary):
    """dict.update overwrites, so a word keeps only its count in the last document that has it."""
    seen = {k: {} for k in classes}
    for d, y in zip(documents, labels):
        seen[y].update(Counter(d))
    return [[seen[k].get(w, 0) for w in vocabulary] for k in classes]


def count_words__substring_count(documents, labels, classes, vocabulary):
    """Counts in the joined text, so 'fun' is also found in 'funny'."""
    table = []
    for k in classes:
        text = " ".join(" ".join(d) for d, y in zip(documents, labels) if y == k)
        table.append([text.count(w) for w in vocabulary])
    return table


def estimate_tables__token_prior(class_counts, word_counts):
    """Mends the word table, but leaves the prior as the share of tokens."""
    totals = word_counts.sum(axis=1)
    return totals / totals.sum(), word_counts / totals[:, np.newaxis]


def estimate_tables__all_tokens(class_counts, word_counts):
    """Divides the word counts by the tokens of all classes."""
    return class_counts / class_counts.sum(), word_counts / word_counts.sum()


def estimate_tables__integer_table(class_counts, word_counts):
    """Writes the probabilities into an integer array, which truncates them."""
    table = np.zeros_like(word_counts)
    for k in range(len(class_counts)):
        table[k] = word_counts[k] / sum(word_counts[k])
    return class_counts / sum(class_counts), table


def data_log_likelihood__skips_zero_probability(class_counts, word_counts, prior, word_table):
    """Skips zero probabilities even if the word occurs, so an impossible corpus is finite."""
    mask = word_table > 0
    return class_counts @ np.log(prior) + np.sum(word_counts[mask] * np.log(word_table[mask]))


def data_log_likelihood__prior_once_per_class(class_counts, word_counts, prior, word_table):
    """Adds each class's log prior once instead of once per document."""
    total = 0
    for k in range(len(prior)):
        total += math.log(prior[k])
        for c, p in zip(word_counts[k], word_table[k]):
            if c > 0:
                if p == 0:
                    return -np.inf
                total += c * math.log(p)
    return total


def data_log_likelihood__power_inside_log(class_counts, word_counts, prior, word_table):
    """Raises to the counts before taking logs, which underflows for big counts."""
    return np.log(prior**class_counts).sum() + np.log(word_table**word_counts).sum()


def estimate_stopping__mean_of_estimates(lengths, labels, classes):
    """Averages each document's own estimate instead of pooling the tosses."""
    return [np.mean([1 / (n + 1) for n, y in zip(lengths, labels) if y == k]) for k in classes]


def estimate_stopping__one_over_mean(lengths, labels, classes):
    """Uses 1 / mean length, leaving the stops out of the tosses."""
    lengths, labels = np.array(lengths), np.array(labels)
    return [1 / lengths[labels == k].mean() for k in classes]


def estimate_stopping__skips_empty(lengths, labels, classes):
    """Thinks an empty document tosses no coin, and leaves it out."""
    stops, tosses = Counter(), Counter()
    for n, y in zip(lengths, labels):
        if n > 0:
            stops[y] += 1
            tosses[y] += n + 1
    return [stops[k] / tosses[k] if tosses[k] else 1.0 for k in classes]


def count_classes__unique(labels, classes):
    """Uses np.unique's counts, which ignore the list of classes."""
    return np.unique(labels, return_counts=True)[1]


def count_classes__short_bincount(labels, classes):
    """Omits minlength, so empty classes at the end are lost."""
    return np.bincount([classes.index(y) for y in labels])


def count_words__fancy_increment_too(documents, labels, classes, vocabulary):
    """Uses a fancy-indexed +=, which counts a repeated word once per document."""
    table = np.zeros((len(classes), len(vocabulary)), dtype=int)
    for doc, y in zip(documents, labels):
        table[classes.index(y), [vocabulary.index(t) for t in doc]] += 1
    return table


def count_words__last_document_wins(documents, labels, classes, vocabulary):
    """Merges with dict.update, which overwrites the earlier count of a word."""
    seen = {k: {} for k in classes}
    for doc, y in zip(documents, labels):
        seen[y].update(Counter(doc))
    return [[seen[k].get(w, 0) for w in vocabulary] for k in classes]


def estimate_tables__all_tokens_too(class_counts, word_counts):
    """Divides by the tokens of all classes rather than by the class's own."""
    return class_counts / class_counts.sum(), word_counts / word_counts.sum()


def estimate_tables__token_prior_too(class_counts, word_counts):
    """Mends the word table but leaves the prior as a share of tokens."""
    totals = word_counts.sum(axis=1)
    return totals / totals.sum(), word_counts / totals[:, None]


def data_log_likelihood__masks_on_probability(class_counts, word_counts, prior, word_table):
    """Skips every zero probability, even of a word that occurred, so never gives -inf."""
    ok = word_table > 0
    return class_counts @ np.log(prior) + np.sum(word_counts[ok] * np.log(word_table[ok]))


def data_log_likelihood__prior_once(class_counts, word_counts, prior, word_table):
    """Counts the prior once per class rather than once per document."""
    total = 0
    for k in range(len(prior)):
        total += np.log(prior[k])
        for c, p in zip(word_counts[k], word_table[k]):
            if c > 0:
                total += c * np.log(p)
    return total


def estimate_stopping__mean_of_estimates_too(lengths, labels, classes):
    """Averages each document's own estimate rather than pooling the counts."""
    return [np.mean([1 / (n + 1) for n, y in zip(lengths, labels) if y == k]) for k in classes]


def estimate_stopping__one_stop_per_class(lengths, labels, classes):
    """Adds one stop per class to the tosses rather than one per document."""
    tokens = Counter()
    for n, y in zip(lengths, labels):
        tokens[y] += n
    return [labels.count(k) / (tokens[k] + 1) for k in classes]
