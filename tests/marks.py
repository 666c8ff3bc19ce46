"""Sharing the cases of one test between `make test` and `make test-all`."""

import pytest


def quick_only(cases, *quick):
    """Return the cases, all marked slow but those in `quick`."""
    assert set(quick) <= set(cases)
    return [pytest.param(each, marks=[] if each in quick else [pytest.mark.slow]) for each in cases]
