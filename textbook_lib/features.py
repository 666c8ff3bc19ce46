"""From tokens to vectors: the bag of words, and the tf-idf weighting of its counts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, pairwise, repeat
from typing import TYPE_CHECKING, Literal, Self

import numpy as np

from ._checks import Floats, Indices, Matrix, check_fitted, check_matrix, check_whole
from ._estimator import Estimator
from .text import ngrams

if TYPE_CHECKING:
    from scipy.sparse import csr_array

__all__ = ["UNK", "BagOfWords", "TfIdf"]

UNK = "<unk>"
_SKIP = -1  # the column of a word that is not counted
_BLOCK = 1000  # documents that are weighted at once, which bounds the memory for working


class BagOfWords(Estimator):
    """Learns a vocabulary, and turns tokenised documents into a sparse matrix of counts.

    Args:
        unknown: What becomes of a word outside the vocabulary. `"ignore"` drops it. `"unk"` counts
            it as the word `UNK`, which is the vocabulary's last.
        ngrams: Count runs of up to this many tokens: 2 gives words and bigrams.
        binary: Record whether a word occurs, not how often.
        min_count: Leave out words with fewer occurrences than this in the training documents.
        max_words: Keep only this many of the commonest words (ties go by alphabet), and `UNK`.

    Attributes:
        words_: The V words in the order of the columns: sorted, and then `UNK`.
        vocabulary_: The column of each word.
    """

    def __init__(
        self,
        unknown: Literal["ignore", "unk"] = "ignore",
        *,
        ngrams: int = 1,
        binary: bool = False,
        min_count: int = 1,
        max_words: int | None = None,
    ) -> None:
        if unknown not in ("ignore", "unk"):
            raise ValueError(f'unknown is {unknown!r}. Choose "ignore" or "unk".')
        self.unknown = unknown
        self.ngrams = check_whole("ngrams", ngrams)
        self.binary = binary
        self.min_count = check_whole("min_count", min_count)
        self.max_words = None if max_words is None else check_whole("max_words", max_words)

    def fit(self, documents: Iterable[Sequence[str]], labels: object = None) -> Self:
        """Learn the vocabulary from training documents, each a list of tokens.

        `labels` is ignored. It is there because a scikit-learn pipeline passes it to every step.
        """
        self._learn(Counter(chain.from_iterable(map(self._features, documents))))
        return self

    def transform(self, documents: Iterable[Sequence[str]]) -> csr_array:
        """Return the N x V counts: row n, column v is how often document n holds word v."""
        check_fitted(self, "vocabulary_")
        column, otherwise = self.vocabulary_.get, repeat(self._unknown_column())
        columns, starts = self._number(documents, lambda words: map(column, words, otherwise))
        return self._count(columns, starts)

    def fit_transform(self, documents: Iterable[Sequence[str]], labels: object = None) -> csr_array:
        """Do `fit` and `transform` in one pass.

        Given `map(tokenize, texts)`, it holds the tokens of only one document at a time, which is
        the quickest way to count a large corpus and takes the least memory.
        """
        seen: dict[str, int] = defaultdict(count().__next__)  # numbers each word on first sight
        numbers, starts = self._number(documents, lambda words: map(seen.__getitem__, words))
        totals = np.zeros(len(seen), np.int64)
        np.add.at(totals, numbers, 1)
        self._learn(dict(zip(seen, totals.tolist(), strict=True)))

        columns = map(self.vocabulary_.get, seen, repeat(self._unknown_column()))
        numbers = np.fromiter(columns, np.int32)[numbers]
        return self._count(numbers, starts)

    def _recount(self, words: list[str], counts: csr_array, rows: Indices) -> csr_array:
        """Do `fit` on these rows and `transform` on all, given the full counts of every word."""
        from scipy import sparse

        self._learn(dict(zip(words, counts[rows].sum(axis=0).tolist(), strict=True)))
        found = map(self.vocabulary_.get, words, repeat(self._unknown_column()))
        columns = np.fromiter(found, np.int32)
        kept = np.flatnonzero(columns != _SKIP).astype(np.int32)
        moves = np.ones_like(kept), (kept, columns[kept])  # from each old column to its new one
        counts = counts @ sparse.csr_array(moves, shape=(len(words), len(self.words_)))
        counts.sort_indices()
        return counts.sign() if self.binary else counts

    def _learn(self, totals: Mapping[str, int]) -> None:
        """Choose the vocabulary, given how often each word occurs."""
        if not all(isinstance(word, str) for word in totals):
            raise TypeError("documents must hold strings as tokens. Make them with tokenize().")
        words = sorted(word for word, total in totals.items() if total >= self.min_count)
        if self.unknown == "unk":
            words = [word for word in words if word != UNK]
        if self.max_words is not None:
            words = sorted(sorted(words, key=lambda word: -totals[word])[: self.max_words])
        if not words:
            raise ValueError(
                f"No word in documents occurs {self.min_count} or more times, so the vocabulary "
                "is empty. Give more text, or lower min_count."
            )
        self.words_ = [*words, UNK] if self.unknown == "unk" else words
        self.vocabulary_ = {word: column for column, word in enumerate(self.words_)}

    def _unknown_column(self) -> int:
        return self.vocabulary_[UNK] if self.unknown == "unk" else _SKIP

    def _features(self, tokens: Sequence[str]) -> Sequence[str]:
        if isinstance(tokens, str | bytes):
            raise TypeError(
                "documents holds a string where a list of tokens belongs. Tokenise each text "
                "first: [tokenize(text) for text in texts]. For one text: [tokenize(text)]. "
                "Or use TextClassifier, which takes strings."
            )
        if self.ngrams == 1:
            return tokens
        return [*tokens, *(gram for n in range(2, self.ngrams + 1) for gram in ngrams(tokens, n))]

    def _number(
        self,
        documents: Iterable[Sequence[str]],
        numbers_of: Callable[[Iterable[str]], Iterable[int]],
    ) -> tuple[np.ndarray, list[int]]:
        """Return a number for each token of the corpus, and where each document starts and ends."""
        starts = [0]

        def measured() -> Iterator[Sequence[str]]:
            for words in map(self._features, documents):
                starts.append(starts[-1] + len(words))
                yield words

        return np.fromiter(numbers_of(chain.from_iterable(measured())), np.int32), starts

    def _count(self, columns: np.ndarray, starts: list[int]) -> csr_array:
        """Enter a 1 for each token, and add up those that share a document and a column."""
        from scipy import sparse

        for start, end in pairwise(starts):  # scipy would sort them too, at a third of the speed
            columns[start:end].sort()
        ones = (columns != _SKIP).astype(np.int32)
        np.maximum(columns, 0, out=columns)  # a skipped token adds 0 to the first column
        entries = ones, columns, np.array(starts, np.int32)
        counts = sparse.csr_array(entries, shape=(len(starts) - 1, len(self.words_)))
        counts.sum_duplicates()
        counts.eliminate_zeros()
        if self.binary:
            counts.data[:] = 1
        return counts.copy()  # lets go of the arrays that have an entry for every token


class TfIdf(Estimator):
    """Weights counts so that repeats, common words and long documents all matter less.

    A word's weight is tf × idf, where tf = 1 + log(count) and idf = 1 + log((1 + N) / (1 + df)),
    and df of the N training documents hold the word. Each row is then scaled to length 1. This is
    scikit-learn's `TfidfTransformer(sublinear_tf=True)`.

    Rows of length 1 are much shorter than rows of counts, so a model needs a weaker penalty or
    less smoothing on them: tune `l2` or `alpha` afresh.

    >>> TfIdf().fit_transform([[1, 1], [0, 5]]).toarray().round(2).tolist()
    [[0.81, 0.58], [0.0, 1.0]]

    Args:
        sublinear: Take tf = 1 + log(count). Otherwise tf is the count itself.
        unit_length: Divide each row by its Euclidean length. An empty row stays empty.

    Attributes:
        idf_: The inverse document frequency of each of the V words.
    """

    def __init__(self, *, sublinear: bool = True, unit_length: bool = True) -> None:
        self.sublinear = sublinear
        self.unit_length = unit_length

    def fit(self, counts: Matrix, labels: object = None) -> Self:
        """Learn how rare each word is, from the N x V counts of the training documents.

        `labels` is ignored, as in `BagOfWords.fit`.
        """
        counts = self._check(counts)
        if 0 in counts.shape:
            raise ValueError(f"counts has shape {counts.shape}. Fit on some documents and words.")
        n_documents, n_words = counts.shape
        holding = np.zeros(n_words, np.int64)
        np.add.at(holding, counts.indices, 1)  # df: a word has one entry for each of its documents
        self.idf_ = 1 + np.log((1 + n_documents) / (1 + holding))
        return self

    def transform(self, counts: Matrix) -> csr_array:
        """Return the N x V weights, which are 0 wherever the counts are."""
        check_fitted(self, "idf_")
        weights = self._check(counts)  # a new matrix, but its arrays may be the caller's
        if weights.shape[1] != len(self.idf_):
            raise ValueError(
                f"counts has {weights.shape[1]} columns, but TfIdf was fitted on {len(self.idf_)}. "
                "Transform with the BagOfWords that made the training counts."
            )
        weights.indices, weights.indptr = weights.indices.copy(), weights.indptr.copy()
        if getattr(counts, "dtype", None) == np.float64:  # others were copied to become floats
            weights.data = weights.data.copy()
        for first in range(0, weights.shape[0], _BLOCK):
            starts = weights.indptr[first : first + _BLOCK + 1]
            rows = slice(starts[0], starts[-1])
            weights.data[rows] = self._weigh(weights.data[rows], weights.indices[rows], starts)
        return weights

    def fit_transform(self, counts: Matrix, labels: object = None) -> csr_array:
        """Do `fit` and then `transform`."""
        return self.fit(counts).transform(counts)

    def _weigh(self, counts: Floats, words: Indices, starts: Indices) -> Floats:
        """Weight the entries of some documents, given where each document starts and ends."""
        weights = (1 + np.log(counts) if self.sublinear else counts) * self.idf_[words]
        if self.unit_length:
            sizes = np.diff(starts)
            squares = np.add.reduceat(weights**2, starts[:-1][sizes > 0] - starts[0])
            weights /= np.repeat(np.sqrt(squares), sizes[sizes > 0])  # each by its row's length
        return weights

    def _check(self, counts: Matrix) -> csr_array:
        counts = check_matrix("counts", counts)
        if self.sublinear and (counts.data < 1).any():
            raise ValueError(
                "counts holds a number between 0 and 1, for which 1 + log(count) can be negative. "
                "Pass counts that are not weighted yet, or use TfIdf(sublinear=False)."
            )
        return counts
