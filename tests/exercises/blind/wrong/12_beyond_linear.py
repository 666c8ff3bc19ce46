import math
from collections import Counter

import numpy as np


def count_bigrams__across_documents(documents):
    """Joins the documents, so bigrams cross their boundaries."""
    tokens = [t for d in documents for t in d]
    return Counter(a + " " + b for a, b in zip(tokens, tokens[1:]))


def count_bigrams__disjoint_pairs(documents):
    """Cuts each document into pairs that do not overlap."""
    return Counter(" ".join(d[i : i + 2]) for d in documents for i in range(0, len(d) - 1, 2))


def count_bigrams__dict_update(documents):
    """Merges with dict.update, so later documents overwrite earlier counts."""
    total = {}
    for d in documents:
        total.update(Counter(f"{a} {b}" for a, b in zip(d, d[1:])))
    return total


def rbf_table__distance_not_squared(first, second, gamma):
    """Uses the distance rather than its square."""
    return [[math.exp(-gamma * np.linalg.norm(a - b)) for b in second] for a in first]


def rbf_table__cross_term_once(first, second, gamma):
    """Forgets the 2 on the dot product when multiplying out."""
    d = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - first @ second.T
    return np.exp(-gamma * d)


def rbf_table__square_of_sum(first, second, gamma):
    """Squares the sum of the differences rather than summing their squares."""
    return np.array([[np.exp(-gamma * np.sum(a - b) ** 2) for b in second] for a in first])


def leave_one_out__drops_the_top(similarities, labels, m):
    """Drops the most similar document, assuming that it is the document itself."""
    return [
        Counter(labels[n] for n in np.argsort(-row)[1 : m + 1]).most_common(1)[0][0]
        for row in similarities
    ]


def leave_one_out__zero_diagonal(similarities, labels, m):
    """Sets self-similarity to 0, which still beats negative similarities."""
    s = similarities.copy()
    np.fill_diagonal(s, 0)
    return [Counter(labels[n] for n in np.argsort(row)[::-1][:m]).most_common(1)[0][0] for row in s]


def leave_one_out__shifted_indices(similarities, labels, m):
    """Deletes the document from its row but not from the labels, shifting later indices."""
    out = []
    for i, row in enumerate(similarities):
        nearest = np.argsort(-np.delete(row, i))[:m]
        out.append(Counter(labels[n] for n in nearest).most_common(1)[0][0])
    return out


def dual_scores__bias_once_per_document(kernel_values, updates, signs):
    """Counts each updated document once in the bias, however often it was updated."""
    return kernel_values @ (updates * signs) + signs[updates > 0].sum()


def dual_scores__unsigned_bias(kernel_values, updates, signs):
    """Takes the bias to be the number of updates, without their signs."""
    return [
        sum(a * t * k for a, t, k in zip(updates, signs, row)) + sum(updates)
        for row in kernel_values
    ]


def dual_scores__returns_decisions(kernel_values, updates, signs):
    """Returns the sign of each score rather than the score."""
    return np.sign((kernel_values + 1) @ (updates * signs))


def train_dual__signed_counts(gram, signs, epochs):
    """Returns signed coefficients rather than numbers of updates."""
    a = np.zeros(len(signs))
    for _ in range(epochs):
        for n in range(len(signs)):
            if signs[n] * (gram[n] @ a + a.sum()) <= 0:
                a[n] += signs[n]
    return a


def train_dual__bias_reset(gram, signs, epochs):
    """Resets the bias at the start of each epoch."""
    a = [0] * len(signs)
    for _ in range(epochs):
        b = 0
        for i, t in enumerate(signs):
            if t * (sum(a[n] * signs[n] * gram[i][n] for n in range(len(a))) + b) <= 0:
                a[i] += 1
                b += t
    return a


def train_dual__zero_is_positive(gram, signs, epochs):
    """Counts a score of 0 as a right answer for a positive document."""
    a = np.zeros(len(signs), dtype=int)
    for _ in range(epochs):
        for n, t in enumerate(signs):
            guess = 1 if (gram[n] + 1) @ (a * signs) >= 0 else -1
            if guess != t:
                a[n] += 1
    return a


def distances_to_mean__mean_of_distances(gram, kernel_values, own):
    """Averages squared distances to the documents rather than measuring to their mean."""
    return (own[:, None] - 2 * kernel_values + np.diag(gram)).mean(axis=1)


def distances_to_mean__divides_once(gram, kernel_values, own):
    """Divides the Gram matrix's sum by N rather than N squared."""
    n = len(gram)
    return [o - 2 * sum(row) / n + gram.sum() / n for o, row in zip(own, kernel_values)]


def distances_to_mean__scalar_square(gram, kernel_values, own):
    """Squares the difference of the two lengths, as if the vectors were numbers."""
    return (np.sqrt(own) - np.sqrt(gram.mean())) ** 2


def count_bigrams__dict_update_overwrites(documents):
    """Merges with dict.update, so a later document's count replaces an earlier one's."""
    total = {}
    for doc in documents:
        total.update(Counter(a + " " + b for a, b in zip(doc, doc[1:])))
    return total


def count_bigrams__substring_count(documents):
    """Counts each bigram as a substring, missing overlaps and matching inside longer tokens."""
    bigrams = {" ".join(doc[i : i + 2]) for doc in documents for i in range(len(doc) - 1)}
    return {b: sum(" ".join(doc).count(b) for doc in documents) for b in bigrams}


def rbf_table__square_of_sum_too(first, second, gamma):
    """Squares the sum of the differences instead of summing their squares."""
    return [[math.exp(-gamma * sum(u - v) ** 2) for v in second] for u in first]


def rbf_table__cross_term_not_doubled(first, second, gamma):
    """Multiplies out the squared distance without the 2 on the dot product."""
    squared = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - first @ second.T
    return np.exp(-gamma * squared)


def leave_one_out__self_set_to_zero(similarities, labels, m):
    """Sets a document's own similarity to 0, which still beats negative similarities."""
    table = similarities.copy()
    np.fill_diagonal(table, 0)
    return [Counter(labels[n] for n in np.argsort(-row)[:m]).most_common(1)[0][0] for row in table]


def leave_one_out__indices_shift_after_delete(similarities, labels, m):
    """Deletes the document from its row but not from the labels, so later indices are off."""
    predictions = []
    for i, row in enumerate(similarities):
        neighbours = np.argsort(np.delete(row, i))[-m:]
        predictions.append(Counter(labels[n] for n in neighbours).most_common(1)[0][0])
    return predictions


def dual_scores__bias_once_per_document_too(kernel_values, updates, signs):
    """Builds the bias from each updated document's sign once, however many updates it caused."""
    return kernel_values @ (updates * signs) + signs[updates > 0].sum()


def dual_scores__bias_counts_updates(kernel_values, updates, signs):
    """Takes the bias to be the number of updates, with no signs."""
    return [
        sum(a * t * k for a, t, k in zip(updates, signs, row)) + sum(updates)
        for row in kernel_values
    ]


def train_dual__bias_stale_within_epoch(gram, signs, epochs):
    """Refreshes the bias only at the start of each epoch."""
    a = np.zeros(len(signs), dtype=int)
    for _ in range(epochs):
        bias = a @ signs
        for n in range(len(signs)):
            if signs[n] * (gram[n] @ (a * signs) + bias) <= 0:
                a[n] += 1
    return a


def train_dual__own_sign_for_all(gram, signs, epochs):
    """Weights every kernel value by the current document's sign, not each training one's."""
    a = [0] * len(signs)
    for _ in range(epochs):
        for n, t in enumerate(signs):
            score = sum(a[j] * t * (gram[n][j] + 1) for j in range(len(a)))
            if t * score <= 0:
                a[n] += 1
    return a


def distances_to_mean__mean_of_distances_too(gram, kernel_values, own):
    """Averages the squared distances to the documents instead of measuring to their mean."""
    return [
        np.mean([own[i] - 2 * k + gram[n, n] for n, k in enumerate(row)])
        for i, row in enumerate(kernel_values)
    ]


def distances_to_mean__gram_divided_by_n(gram, kernel_values, own):
    """Divides the sum of the Gram matrix by N instead of N squared."""
    n = len(gram)
    return own - 2 * kernel_values.sum(axis=1) / n + gram.sum() / n
