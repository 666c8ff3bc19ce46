import math
from collections import defaultdict
from itertools import groupby

import numpy as np


def count_bigrams__previous_token(documents):
    """Remembers the previous token, and counts in a defaultdict."""
    counts = defaultdict(int)
    for document in documents:
        previous = None
        for token in document:
            if previous is not None:
                counts[previous + " " + token] += 1
            previous = token
    return counts


def count_bigrams__unique(documents):
    """Counts with np.unique."""
    pairs = [" ".join(d[i - 1 : i + 1]) for d in documents for i in range(1, len(d))]
    return dict(zip(*np.unique(pairs, return_counts=True)))


def rbf_table__product_of_features(first, second, gamma):
    """Multiplies one-dimensional kernels."""
    return [
        [math.prod(math.exp(-gamma * (x - y) ** 2) for x, y in zip(a, b)) for b in second.tolist()]
        for a in first.tolist()
    ]


def rbf_table__joint_gram(first, second, gamma):
    """Cuts a block out of the distances of the stacked collections."""
    both = np.vstack([first, second]).astype(float)
    g = both @ both.T
    d = np.add.outer(np.diag(g), np.diag(g)) - 2 * g
    return np.exp(-gamma * np.maximum(d, 0))[: len(first), len(first) :]


def leave_one_out__alphabetical_ties(similarities, labels, m):
    """Sorts pairs, and breaks ties by the last label in the alphabet."""
    out = []
    for i, row in enumerate(similarities):
        votes = [y for _, y in sorted((s, labels[j]) for j, s in enumerate(row) if j != i)[-m:]]
        out.append(max(votes, key=lambda y: (votes.count(y), y)))
    return out


def leave_one_out__vote_matrix(similarities, labels, m):
    """Partitions the masked table and sums one-hot votes."""
    names, codes = np.unique(labels, return_inverse=True)
    far = np.where(np.eye(len(labels), dtype=bool), np.inf, -similarities)
    nearest = np.argpartition(far, m - 1, axis=1)[:, :m]
    return list(names[np.eye(len(names))[codes[nearest]].sum(axis=1).argmax(axis=1)])


def dual_scores__replay(kernel_values, updates, signs):
    """Replays every update."""
    z = [0.0] * len(kernel_values)
    for n, a in enumerate(updates):
        for _ in range(int(a)):
            z = [s + signs[n] * (row[n] + 1) for s, row in zip(z, kernel_values)]
    return tuple(z)


def dual_scores__two_camps(kernel_values, updates, signs):
    """The positive documents' votes minus the negative ones'."""
    votes = (kernel_values + 1) * updates
    return votes[:, signs > 0].sum(axis=1) - votes[:, signs < 0].sum(axis=1)


def train_dual__running_margins(gram, signs, epochs):
    """Keeps all margins up to date, and returns floats."""
    effect = np.outer(signs, signs) * (gram + 1)
    margins, a = np.zeros(len(signs)), np.zeros(len(signs))
    for n in list(range(len(signs))) * epochs:
        if margins[n] <= 0:
            a[n] += 1
            margins += effect[n]
    return a


def train_dual__list_of_mistakes(gram, signs, epochs):
    """Lists the mistakes, and stops after a clean epoch."""
    mistakes = []
    for _ in range(epochs):
        before = len(mistakes)
        for i, t in enumerate(signs):
            if t * sum(signs[n] * (gram[i][n] + 1) for n in mistakes) <= 0:
                mistakes.append(i)
        if len(mistakes) == before:
            break
    return [mistakes.count(n) for n in range(len(signs))]


def distances_to_mean__minus_variance(gram, kernel_values, own):
    """The mean squared distance minus the class's variance."""
    d = np.diag(gram)
    return (own[:, None] + d - 2 * kernel_values).mean(axis=1) - (
        d[:, None] + d - 2 * gram
    ).mean() / 2


def distances_to_mean__double_sum(gram, kernel_values, own):
    """Averages (x - x_i) . (x - x_j) over all pairs."""
    ns = range(len(gram))
    return [
        math.fsum(o - k[i] - k[j] + gram[i][j] for i in ns for j in ns) / len(gram) ** 2
        for o, k in zip(own, kernel_values)
    ]


def count_bigrams__sort_and_group(documents):
    """Lists the bigrams backwards, sorts them and measures the runs."""
    found = []
    for doc in documents:
        rest = list(doc)
        while len(rest) > 1:
            last = rest.pop()
            found.append(f"{rest[-1]} {last}")
    return {key: len(list(run)) for key, run in groupby(sorted(found))}


def rbf_table__product_over_features(first, second, gamma):
    """Multiplies one-dimensional kernels, one for each feature."""
    return [
        [math.prod(math.exp(-gamma * (a - b) ** 2) for a, b in zip(u, v)) for v in second.tolist()]
        for u in first.tolist()
    ]


def leave_one_out__similarity_cutoff(similarities, labels, m):
    """Lets all at or above the m-th similarity vote; ties go to the alphabetically last."""
    predictions = []
    for i, row in enumerate(similarities.tolist()):
        others = [j for j in range(len(row)) if j != i]
        cutoff = sorted(row[j] for j in others)[-m]
        votes = [labels[j] for j in others if row[j] >= cutoff]
        predictions.append(max(votes, key=lambda label: (votes.count(label), label)))
    return predictions


def dual_scores__replay_updates(kernel_values, updates, signs):
    """Replays every update, with 1 added to the kernel to stand for the bias."""
    scores = [0.0] * len(kernel_values)
    for n, times in enumerate(updates):
        for _ in range(int(times)):
            for i, row in enumerate(kernel_values):
                scores[i] += signs[n] * (row[n] + 1)
    return tuple(scores)


def train_dual__log_of_mistakes(gram, signs, epochs):
    """Keeps a list of the mistakes, scores from it, and counts them at the end."""
    mistakes = []
    for n in list(range(len(signs))) * epochs:
        score = sum(signs[j] * gram[n][j] for j in mistakes) + sum(signs[j] for j in mistakes)
        if np.sign(score) != signs[n]:
            mistakes.append(n)
    return tuple(mistakes.count(n) for n in range(len(signs)))


def distances_to_mean__mean_distance_less_spread(gram, kernel_values, own):
    """Subtracts the class's spread from the mean squared distance to its documents."""
    n = len(gram)
    spread = (
        sum(gram[i][i] + gram[j][j] - 2 * gram[i][j] for i in range(n) for j in range(i)) / n**2
    )
    return [
        sum(me + gram[j][j] - 2 * row[j] for j in range(n)) / n - spread
        for me, row in zip(own, kernel_values)
    ]
