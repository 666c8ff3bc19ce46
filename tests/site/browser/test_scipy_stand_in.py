"""What the page uses in place of scipy gives scipy's results."""

import sys

import numpy as np
import pytest
from scipy import sparse

from textbook_lib import BagOfWords, LogisticRegression, NaiveBayes, TfIdf
from textbook_lib.site.browser.python import _scipy

RNG = np.random.default_rng(0)
DENSE = RNG.integers(-2, 3, (6, 5)) * RNG.integers(0, 2, (6, 5)) * [[1], [0], [1], [1], [1], [0]]
OPERATIONS = {
    "itself": lambda m: m,
    "vector": lambda m: m @ np.arange(5.0),
    "table": lambda m: m @ np.arange(10).reshape(5, 2),
    "transposed": lambda m: m.T @ (np.arange(12).reshape(6, 2) > 4),
    "columns": lambda m: m.sum(axis=0),
    "rows": lambda m: m.sum(axis=1),
    "total": lambda m: m.sum(),
    "mask": lambda m: m[np.arange(6) % 2 == 0],
    "positions": lambda m: m[np.array([4, 1, 4])],
    "slice": lambda m: m[2:5],
    "abs": abs,
    "negative": lambda m: (m < 0).sum(axis=0),
    "positive": lambda m: m > 0,
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation(name):
    ours, theirs = (OPERATIONS[name](kind.csr_array(DENSE)) for kind in (_scipy, sparse))
    if sparse.issparse(theirs):
        ours, theirs = ours.toarray(), theirs.toarray()
    np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_librarys_models(n_classes, monkeypatch):
    rng = np.random.default_rng(n_classes)
    documents = [list(map(str, rng.zipf(1.5, rng.integers(0, 12)) % 40)) for _ in range(120)]
    labels = rng.integers(0, n_classes, len(documents))

    def results():
        counts = BagOfWords(min_count=3).fit_transform(documents)
        models = [NaiveBayes().fit(counts, labels), LogisticRegression().fit(counts, labels)]
        tables = [counts.toarray(), TfIdf().fit_transform(counts).toarray()]
        return type(counts), np.hstack([*tables, *(each.predict_proba(counts) for each in models)])

    _, expected = results()
    for name, module in _scipy.modules().items():
        monkeypatch.setitem(sys.modules, name, module)
    kind, found = results()
    assert kind is _scipy.csr_array
    np.testing.assert_allclose(found, expected, atol=1e-4)
