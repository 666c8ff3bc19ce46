import math

import numpy as np


def estimate_row__joint_not_conditional(pair_counts, context, classes):
    """Divides by the number of all training examples, giving P(x, k) instead of P(k given x).
    Faulty:
        return row / sum(pair_counts.values())
    """
    row = np.array([pair_counts.get((context, k), 0) for k in classes])
    if row.sum() == 0:
        return None
    return row / sum(pair_counts.values())


def free_table_parameters__bags_not_sequences(n_words, n_classes, max_length):
    """Counts documents as unordered bags of words, although a table has a row for each
    sequence.
    Faulty:
        rows = sum(math.comb(n_words + n - 1, n) for n in range(max_length + 1))
    """
    rows = sum(math.comb(n_words + n - 1, n) for n in range(max_length + 1))
    return rows * (n_classes - 1)


def back_off_row__pools_all_levels(train, labels, document, classes, min_count):
    """Pools the label counts of every opening that has enough data, instead of using only the
    longest.
    Faulty:
        row += np.array([found.count(k) for k in classes])
    """
    row = np.zeros(len(classes))
    for size in range(len(document) + 1):
        found = [y for x, y in zip(train, labels) if x[:size] == document[:size]]
        if len(found) >= min_count:
            row += np.array([found.count(k) for k in classes])
    return row / row.sum()
