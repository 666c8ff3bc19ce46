import numpy as np


def naive_bayes_size__columns_sum_to_one(n_classes, n_words, length):
    """Thinks each word's column sums to 1 over the classes, so subtracts V constraints instead
    of K.
    Faulty:
        free = (n_classes - 1) + (n_classes - 1) * n_words
    """
    stored = n_classes + n_classes * n_words
    free = (n_classes - 1) + (n_classes - 1) * n_words
    return stored, free


def document_likelihoods__count_as_factor(document, word_table):
    """Multiplies a repeated word's probability by its count instead of raising it to that
    power.
    Faulty:
        return np.prod(word_table[:, words] * times, axis=1)
    """
    words, times = np.unique(np.array(document, dtype=int), return_counts=True)
    return np.prod(word_table[:, words] * times, axis=1)


def class_posterior__unweighted_evidence(document, prior, word_table):
    """Takes P(x) to be the sum of the likelihoods, without weighting them by the prior.
    Faulty:
        evidence = likelihood.sum()
    """
    likelihood = word_table[:, document].prod(axis=1)
    evidence = likelihood.sum()
    return prior * likelihood / evidence


def next_word_distribution__commits_to_mode(joints, word_table):
    """Predicts from the most probable class alone instead of marginalising over the class.
    Faulty:
        return word_table[np.argmax(posterior)]
    """
    posterior = joints / joints.sum()
    return word_table[np.argmax(posterior)]
