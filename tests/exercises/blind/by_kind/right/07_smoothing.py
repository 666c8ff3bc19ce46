import numpy as np


def smooth_counts__as_a_mixture(counts, alpha):
    out = []
    for row in counts.tolist():
        T, V = sum(row), len(row)
        if T == 0:
            out.append([1 / V] * V)
            continue
        trust = T / (T + alpha * V)
        out.append([trust * c / T + (1 - trust) / V for c in row])
    return out


def replace_rare__counts_a_flat_list(train, test, min_count):
    everything = sum(train, [])

    def fix(w):
        if everything.count(w) < min_count:
            return "<unk>"
        return w

    return [list(map(fix, d)) for d in test]


def make_folds__backwards_to_the_smallest(n, n_folds):
    folds = [[] for _ in range(n_folds)]
    for p in reversed(range(n)):
        min(folds, key=len).append(p)
    return folds


def choose_alpha__one_loss_per_document(alphas, losses, fold_sizes):
    means = [np.repeat(row, fold_sizes).mean() for row in losses]
    return sorted(zip(means, alphas))[0][1]
