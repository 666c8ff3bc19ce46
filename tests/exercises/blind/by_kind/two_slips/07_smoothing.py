from collections import Counter


def smooth_counts__add_one_and_classes(counts, alpha):
    """Slip 1: Adds 1 instead of alpha to each count.
    Faulty:
        top = counts + 1
    Slip 2: Uses K instead of V in the denominator.
    Faulty:
        bottom = counts.sum(axis=1, keepdims=True) + alpha * counts.shape[0]
    """
    top = counts + 1
    bottom = counts.sum(axis=1, keepdims=True) + alpha * counts.shape[0]
    return top / bottom


def replace_rare__leak_and_strict(train, test, min_count):
    """Slip 1: Counts the test documents as well as the training ones.
    Faulty:
        frequency = Counter(w for doc in train + test for w in doc)
    Slip 2: Requires more than min_count occurrences.
    Faulty:
        known = {w for w, n in frequency.items() if n > min_count}
    """
    frequency = Counter(w for doc in train + test for w in doc)
    known = {w for w, n in frequency.items() if n > min_count}
    return [[w if w in known else "<unk>" for w in doc] for doc in test]


def make_folds__from_one_and_remainder(n, n_folds):
    """Slip 1: Drops the positions left over after equal folds.
    Faulty:
        used = n // n_folds * n_folds
    Slip 2: Numbers the positions from 1.
    Faulty:
        folds[i % n_folds].append(i + 1)
    """
    used = n // n_folds * n_folds
    folds = [[] for i in range(n_folds)]
    for i in range(used):
        folds[i % n_folds].append(i + 1)
    return folds


def interpolate__mean_of_rows_and_swapped(counts, weight):
    """Slip 1: The background averages the classes' distributions instead of pooling tokens.
    Faulty:
        background = own.mean(axis=0)
    Slip 2: Gives the weight to the class's own estimate.
    Faulty:
        return weight * own + (1 - weight) * background
    """
    own = counts / counts.sum(axis=1, keepdims=True)
    background = own.mean(axis=0)
    return weight * own + (1 - weight) * background
