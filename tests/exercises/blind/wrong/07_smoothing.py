from collections import Counter

import numpy as np


def smooth_counts__adds_v(counts, alpha):
    """Adds V to the denominator instead of alpha * V."""
    return (counts + alpha) / (counts.sum(axis=1, keepdims=True) + counts.shape[1])


def smooth_counts__only_zeros(counts, alpha):
    """Gives alpha only to the unseen words."""
    filled = np.where(counts == 0, alpha, counts)
    return filled / filled.sum(axis=1, keepdims=True)


def smooth_counts__seen_vocabulary(counts, alpha):
    """Takes V to be the number of words seen in any class, not the number of columns."""
    n_words = np.count_nonzero(counts.sum(axis=0))
    return [[(c + alpha) / (sum(row) + alpha * n_words) for c in row] for row in counts]


def replace_rare__document_frequency(train, test, min_count):
    """Counts the documents that hold a word, not its occurrences."""
    return [
        [w if sum(w in d for d in train) >= min_count else "<unk>" for w in doc] for doc in test
    ]


def replace_rare__rare_list(train, test, min_count):
    """Replaces the rare training words, but keeps the words that training never saw."""
    c = Counter(w for d in train for w in d)
    rare = {w for w in c if c[w] < min_count}
    return [["<unk>" if w in rare else w for w in d] for d in test]


def replace_rare__shallow_copy(train, test, min_count):
    """Copies only the outer list, so it overwrites the caller's test documents."""
    c = Counter(sum(train, []))
    result = test.copy()
    for d in result:
        for i in range(len(d)):
            if c[d[i]] < min_count:
                d[i] = "<unk>"
    return result


def make_folds__leftovers_in_last(n, n_folds):
    """Puts all the leftover positions in the last fold."""
    size = n // n_folds
    folds = [list(range(i * size, (i + 1) * size)) for i in range(n_folds)]
    folds[-1].extend(range(size * n_folds, n))
    return folds


def make_folds__random_fold_each(n, n_folds):
    """Sends each position to a random fold, so the sizes are equal only on average."""
    which = np.random.default_rng(0).integers(n_folds, size=n)
    return [np.where(which == f)[0].tolist() for f in range(n_folds)]


def make_folds__start_not_shifted(n, n_folds):
    """Enlarges the first folds without moving the later starts, so folds overlap."""
    size, extra = divmod(n, n_folds)
    return [list(range(f * size, (f + 1) * size + (f < extra))) for f in range(n_folds)]


def choose_alpha__divides_by_size(alphas, losses, fold_sizes):
    """Divides by the fold sizes, as if the losses were totals."""
    return alphas[np.argmin((losses / fold_sizes).mean(axis=1))]


def choose_alpha__weighted_vote(alphas, losses, fold_sizes):
    """Lets each fold vote for its best alpha with its size, instead of averaging losses."""
    votes = Counter()
    for f, size in enumerate(fold_sizes):
        votes[alphas[np.argmin(losses[:, f])]] += size
    return votes.most_common(1)[0][0]


def choose_alpha__best_starts_at_one(alphas, losses, fold_sizes):
    """Assumes that a log loss is below 1, and keeps the first alpha if none is."""
    best, best_loss = alphas[0], 1.0
    for alpha, row in zip(alphas, losses):
        loss = sum(row * fold_sizes) / sum(fold_sizes)
        if loss < best_loss:
            best, best_loss = alpha, loss
    return best


def interpolate__mean_of_classes(counts, weight):
    """Averages the classes' distributions for the background instead of pooling tokens."""
    own = counts / counts.sum(axis=1, keepdims=True)
    return (1 - weight) * own + weight * own.mean(axis=0)


def interpolate__mixes_counts(counts, weight):
    """Mixes the counts and normalises afterwards."""
    mixed = (1 - weight) * counts + weight * counts.sum(axis=0)
    return mixed / mixed.sum(axis=1)[:, None]


def interpolate__only_unseen(counts, weight):
    """Uses the background only for a class's unseen words, then renormalises."""
    background = counts.sum(axis=0) / counts.sum()
    table = []
    for row in counts:
        p = [(1 - weight) * c / sum(row) if c else weight * b for c, b in zip(row, background)]
        table.append(np.array(p) / sum(p))
    return table


def smooth_counts__adds_v_too(counts, alpha):
    """Adds V to the denominator rather than alpha times V."""
    return (counts + alpha) / (counts.sum(axis=1, keepdims=True) + counts.shape[1])


def smooth_counts__only_zeros_too(counts, alpha):
    """Gives alpha only to the counts that are zero."""
    table = []
    for row in counts:
        new = [c if c > 0 else alpha for c in row]
        table.append([c / sum(new) for c in new])
    return table


def replace_rare__rare_set(train, test, min_count):
    """Replaces the rare training words but leaves words that training never saw."""
    c = Counter(t for d in train for t in d)
    rare = {w for w in c if c[w] < min_count}
    return [["<unk>" if t in rare else t for t in d] for d in test]


def replace_rare__counts_test_too(train, test, min_count):
    """Counts words in the test documents as well as in training."""
    c = Counter()
    for d in train + test:
        c.update(d)
    return [[t if c[t] >= min_count else "<unk>" for t in d] for d in test]


def make_folds__remainder_in_last(n, n_folds):
    """Puts the whole remainder into the last fold."""
    size = n // n_folds
    folds = [list(range(i * size, (i + 1) * size)) for i in range(n_folds)]
    folds[-1].extend(range(size * n_folds, n))
    return folds


def make_folds__independent_samples(n, n_folds):
    """Samples each fold separately, so folds overlap and miss positions."""
    rng = np.random.default_rng(0)
    return [rng.choice(n, len(range(i, n, n_folds)), replace=False) for i in range(n_folds)]


def choose_alpha__divides_by_sizes(alphas, losses, fold_sizes):
    """Divides the mean losses by the fold sizes rather than weighting by them."""
    return alphas[np.argmin((losses / fold_sizes).sum(axis=1))]


def choose_alpha__folds_vote(alphas, losses, fold_sizes):
    """Lets each fold vote for its best alpha, by size, rather than averaging the losses."""
    votes = Counter()
    for f, size in enumerate(fold_sizes):
        votes[alphas[losses[:, f].argmin()]] += size
    return votes.most_common(1)[0][0]


def interpolate__mean_of_rows(counts, weight):
    """Averages the classes' distributions for the background rather than pooling tokens."""
    own = counts / counts.sum(axis=1, keepdims=True)
    return (1 - weight) * own + weight * own.mean(axis=0)


def interpolate__mixes_counts_too(counts, weight):
    """Mixes raw counts and normalises afterwards, rather than mixing distributions."""
    mixed = (1 - weight) * counts + weight * counts.sum(axis=0)
    return mixed / mixed.sum(axis=1)[:, None]
