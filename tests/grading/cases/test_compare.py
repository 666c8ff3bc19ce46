"""Which results count as the same."""

from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

from textbook_lib.grading.cases import Comparison, OneOf, Partition, decode, encode, plain


@pytest.mark.parametrize(
    ("expected", "actual", "options", "accepted"),
    [
        ([[1.0, 0.5]], np.array([[1, 0.5]], dtype=np.float32), {}, True),
        ([[1.0, 0.5]], ((1, Fraction(1, 2)),), {}, True),
        ([[1.0, 0.0]], sparse.csr_array([[1, 0]]), {}, True),
        ([[1.0, 0.5]], np.array([[1, 0.5]], dtype=object), {}, True),
        ([0, 1], (n for n in range(2)), {}, True),
        (0.5, np.array(0.5), {}, True),
        (0.5, np.array([0.5]), {}, False),
        (0.3, 0.1 + 0.2, {}, True),
        (10**9, 1e9, {}, True),
        (10**9 + 1, 10**9, {}, False),
        (3**50, float(3**50), {}, False),
        (1e-30, 0.0, {"absolute": 0}, False),
        (-np.inf, -np.inf, {}, True),
        (-np.inf, -1e308, {}, False),
        (True, np.True_, {}, True),
        ("a", np.str_("a"), {}, True),
        ("1", 1, {}, False),
        (["a", "b"], "ab", {}, False),
        ({("a", 1): 2}, Counter({(np.str_("a"), np.int64(1)): 2}), {}, True),
        ({"a": 2}, defaultdict(int, a=2, b=0), {}, False),
        ({"a": 2, "c": 0}, defaultdict(int, a=2, b=0), {"ignore_zeros": True}, True),
        ({"a": 2}, {}, {"ignore_zeros": True}, False),
        ({"a", "b"}, ["b", "a"], {}, True),
        ({"a", "b"}, ["b", "b"], {}, False),
        ([1, 2, 2], [2, 1, 2], {"any_order": True}, True),
        ([1, 2, 2], [2, 1, 1], {"any_order": True}, False),
        ([OneOf(["a", "b"]), "c"], ["b", "c"], {}, True),
        ([OneOf(["a", "b"]), "c"], ["c", "c"], {}, False),
        (Partition(range(3), [2, 1]), [[1], {2, 0}], {}, True),
        (Partition(range(3), [2, 1]), [[1], [1, 0]], {}, False),
        (Partition(range(3), [2, 1]), [[], [2, 1, 0]], {}, False),
    ],
)
def test_what_counts_as_the_same_result(expected, actual, options, accepted):
    stored = decode(encode(plain(expected, patterns=True)))
    assert Comparison(**options).accepts(stored, decode(encode(plain(actual)))) is accepted
