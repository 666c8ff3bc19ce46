import numpy as np


def estimate_tables__class_given_word(class_counts, word_counts):
    """Normalises over the classes, estimating P(k given v) instead of P(v given k).
    Faulty:
        totals = np.maximum(word_counts.sum(axis=0), 1)
    """
    prior = class_counts / class_counts.sum()
    totals = np.maximum(word_counts.sum(axis=0), 1)
    return prior, word_counts / totals


def data_log_likelihood__prior_per_token(class_counts, word_counts, prior, word_table):
    """Charges the log prior once per token instead of once per document.
    Faulty:
        label_part = word_counts.sum(axis=1) @ np.log(prior)
    """
    seen = word_counts > 0
    if np.any(word_table[seen] == 0):
        return -np.inf
    label_part = word_counts.sum(axis=1) @ np.log(prior)
    return label_part + word_counts[seen] @ np.log(word_table[seen])


def estimate_stopping__mean_of_estimates(lengths, labels, classes):
    """Averages each document's own estimate instead of maximising the likelihood of the pooled
    class.
    Faulty:
        return np.array([np.mean(1 / (1 + g)) for g in groups])
    """
    lengths, labels = np.array(lengths), np.array(labels)
    groups = [lengths[labels == k] for k in classes]
    return np.array([np.mean(1 / (1 + g)) for g in groups])
