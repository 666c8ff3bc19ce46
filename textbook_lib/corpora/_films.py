"""Which of the long reviews are of one film, inferred from their order and their words.

The file names no films. But in the order of the original archive, the reviews of a film stand
together within each class, and the two classes list their films in the same order. So we cut each
class into runs of similar reviews, and then pair runs across the classes.

Loading reads the stored result. To make it again: `python -m textbook_lib.corpora._films`.
"""

from itertools import groupby

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from .._checks import Floats, Indices
from ..features import BagOfWords
from ..text import tokenize
from ._packaged import FILMS, movie_reviews

_BLOCK = 128  # the file holds each block of this many reviews backwards
_LONGEST = 30  # Maas et al. took at most this many reviews of a film

# These were chosen against the archive's list of films, on the first half of each class.
_SAME_RUN = 0.14  # a pair of reviews gains the root of its similarity, less this
_NEW_RUN = 0.1  # the cost of starting a run
_SAME_FILM = 0.04  # the least similarity at which a negative and a positive run are paired
_REST_OF_FILM = 0.1  # the least at which the run next to one of those joins them


def find_films(texts: list[str]) -> list[int]:
    """Work out each review's group. The first half of `texts` is one class, in the file's order."""
    half = len(texts) // 2
    blocks = [np.arange(half)[start : start + _BLOCK][::-1] for start in range(0, half, _BLOCK)]
    order = np.concatenate(blocks + [block + half for block in blocks])  # its own inverse
    texts = [texts[n] for n in order]
    vectors = _topic_vectors(texts)

    negative, positive = _runs(vectors[:half]), _runs(vectors[half:])
    offset = negative[-1] + 1
    run = np.concatenate([negative, positive + offset])
    centres = _unit_rows(csr_array((np.ones(len(run)), (run, np.arange(len(run))))) @ vectors)
    links = [(i, j + offset) for i, j in _pairs((centres[:offset] @ centres[offset:].T).toarray())]

    run_of_text = dict(zip(texts, run, strict=True))  # some reviews were posted under two titles
    links += [(own, run_of_text[text]) for text, own in zip(texts, run, strict=True)]
    graph = coo_array((np.ones(len(links)), np.transpose(links)), shape=(run[-1] + 1,) * 2)
    return connected_components(graph, directed=False)[1][run][order].tolist()


def _topic_vectors(texts: list[str]) -> csr_array:
    """Weight each word by how rare it is, and how often it recurs in the very next review."""
    present = BagOfWords(binary=True).fit_transform(map(tokenize, texts))
    holding = present.sum(axis=0)
    share = holding / len(texts)
    recurring = (present[1:].multiply(present[:-1]).sum(axis=0) - 0.7) / holding  # once may be luck
    weights = -np.log(share) * np.sqrt(np.maximum(recurring - share, 0)) * (share < 0.1)
    return _unit_rows(csr_array(present.multiply(weights)))


def _unit_rows(rows: csr_array) -> csr_array:
    rows.eliminate_zeros()
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
    return rows


def _runs(vectors: csr_array) -> Indices:
    """Number the reviews by run, cutting where the pairs within runs gain most in all."""
    n = vectors.shape[0]
    gains = np.zeros((n, _LONGEST))  # of each review, paired with the one d places before it
    for d in range(1, _LONGEST):
        gains[d:, d] = np.sqrt(vectors[d:].multiply(vectors[:-d]).sum(axis=1)) - _SAME_RUN

    best, last_run = np.zeros(n + 1), np.zeros(n + 1, dtype=int)  # for the first i reviews
    within = np.zeros(_LONGEST)  # the gain of a run of each length that ends here
    for i in range(n):
        within = np.append(0, within[:-1]) + gains[i].cumsum()
        totals = best[i::-1][:_LONGEST] + within[: i + 1] - _NEW_RUN
        best[i + 1], last_run[i + 1] = totals.max(), totals.argmax() + 1

    lengths = []
    while n:
        lengths.append(last_run[n])
        n -= last_run[n]
    return np.repeat(np.arange(len(lengths)), lengths[::-1])


def _pairs(similarity: Floats) -> list[tuple[int, int]]:
    """Pair rows with columns, keeping both in order, as one aligns two sequences."""
    rows, columns = similarity.shape
    best = np.zeros((rows + 1, columns + 1))
    for i, gains in enumerate(similarity - _SAME_FILM):
        best[i + 1, 1:] = np.maximum.accumulate(np.maximum(best[i, 1:], best[i, :-1] + gains))

    pairs, i, j = [], rows, columns
    while i and j:
        if best[i, j] == best[i - 1, j]:
            i -= 1
        elif best[i, j] == best[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            pairs.append((i, j))

    beside = [near for i, j in pairs for near in [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]]
    inside = [(i, j) for i, j in beside if 0 <= i < rows and 0 <= j < columns]
    return pairs + [near for near in inside if similarity[near] > _REST_OF_FILM]


if __name__ == "__main__":
    found = groupby(find_films(movie_reviews().texts))
    np.savetxt(FILMS, [(film, len(list(reviews))) for film, reviews in found], fmt="%d")
