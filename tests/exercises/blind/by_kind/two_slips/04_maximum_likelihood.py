import numpy as np


def count_words__sorted_and_presence(documents, labels, classes, vocabulary):
    """Slip 1: Orders the columns alphabetically instead of as in the vocabulary.
    Faulty:
        column = {w: v for v, w in enumerate(sorted(vocabulary))}
    Slip 2: Counts a word once per document.
    Faulty:
        for w in set(tokens):
    """
    column = {w: v for v, w in enumerate(sorted(vocabulary))}
    table = np.zeros((len(classes), len(vocabulary)), dtype=int)
    for tokens, label in zip(documents, labels):
        for w in set(tokens):
            table[classes.index(label), column[w]] += 1
    return table


def data_log_likelihood__prior_once_and_floor(class_counts, word_counts, prior, word_table):
    """Slip 1: Counts each class's log prior once, not once per document.
    Faulty:
        label_part = np.sum(np.log(prior))
    Slip 2: Floors the probabilities, so an impossible corpus gets a finite score.
    Faulty:
        logs = np.log(np.maximum(word_table[seen], 1e-12))
    """
    label_part = np.sum(np.log(prior))
    seen = word_counts > 0
    with np.errstate(divide="ignore"):
        logs = np.log(np.maximum(word_table[seen], 1e-12))
    return label_part + word_counts[seen] @ logs


def estimate_stopping__overwritten_and_going_on(lengths, labels, classes):
    """Slip 1: Overwrites the token total instead of adding to it.
    Faulty:
        T = lengths[i]
    Slip 2: Returns the probability of going on instead of stopping.
    Faulty:
        ans.append(T / (N + T))
    """
    ans = []
    for c in classes:
        N = 0
        T = 0
        for i in range(len(labels)):
            if labels[i] == c:
                N += 1
                T = lengths[i]
        ans.append(T / (N + T))
    return ans
