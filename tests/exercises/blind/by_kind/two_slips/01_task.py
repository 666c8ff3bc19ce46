import numpy as np


def encode_document__lowered_and_unique(tokens, vocabulary):
    """Slip 1: Lower-cases tokens, which must be compared as they stand.
    Faulty:
        w = t.lower()
    Slip 2: Leaves out repeats of a word.
    Faulty:
        if n not in nums:
    """
    nums = []
    for t in tokens:
        w = t.lower()
        if w in vocabulary:
            n = vocabulary.index(w)
            if n not in nums:
                nums.append(n)
    return nums


def valid_rows__strict_and_exact(table):
    """Slip 1: Rejects entries of exactly 0.
    Faulty:
        signs = np.all(table > 0, axis=1)
    Slip 2: Compares the total with 1 exactly, with no tolerance.
    Faulty:
        totals = table.sum(axis=1) == 1
    """
    signs = np.all(table > 0, axis=1)
    totals = table.sum(axis=1) == 1
    return signs & totals


def most_probable_labels__last_tie_and_sorted(probabilities, classes):
    """Slip 1: Sorts the labels, so they no longer match the columns.
    Faulty:
        names = sorted(classes)
    Slip 2: A tie goes to the last class.
    Faulty:
        if row[j] >= row[b]:
    """
    names = sorted(classes)
    out = []
    for row in probabilities:
        b = 0
        for j in range(len(row)):
            if row[j] >= row[b]:
                b = j
        out.append(names[b])
    return out


def cheapest_decision__truncated_and_largest(distribution, loss, decisions):
    """Slip 1: Keeps the risks in an integer array, which truncates them.
    Faulty:
        risk = np.array([0] * len(decisions))
    Slip 2: Picks the largest expected loss.
    Faulty:
        return decisions[np.argmax(risk)]
    """
    risk = np.array([0] * len(decisions))
    for d in range(len(decisions)):
        risk[d] = sum(distribution * loss[:, d])
    return decisions[np.argmax(risk)]
