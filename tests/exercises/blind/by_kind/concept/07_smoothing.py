import numpy as np


def smooth_counts__seen_types_only(counts, alpha):
    """Takes V to be the number of words seen in the class, instead of the whole vocabulary.
    Faulty:
        n_types = np.maximum((counts > 0).sum(axis=1, keepdims=True), 1)
    """
    n_types = np.maximum((counts > 0).sum(axis=1, keepdims=True), 1)
    return (counts + alpha) / (counts.sum(axis=1, keepdims=True) + alpha * n_types)


def choose_alpha__divides_by_sizes(alphas, losses, fold_sizes):
    """Treats the fold losses as totals and divides them by the fold sizes, although they are
    already means.
    Faulty:
        scores = (losses / fold_sizes).sum(axis=1)
    """
    scores = (losses / fold_sizes).sum(axis=1)
    return alphas[int(np.argmin(scores))]


def interpolate__mixes_counts(counts, weight):
    """Mixes raw counts and normalises afterwards, instead of mixing two distributions. The
    line that normalises own and pooled is missing before `mixed = ...`.
    Missing line:
        own, pooled = own / own.sum(axis=1, keepdims=True), pooled / pooled.sum()
    """
    own, pooled = counts, counts.sum(axis=0)
    mixed = (1 - weight) * own + weight * pooled
    return mixed / mixed.sum(axis=1, keepdims=True)
