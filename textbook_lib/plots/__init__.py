"""The book's figures and tables, in one style.

Each plot draws on `ax` if it is given one, from `panels`, and otherwise makes its own figure.
Plots return nothing, so that a cell which ends in one shows the figure alone.
"""

from ._charts import bars, curves, heatmap, histograms, word_evidence
from ._roc import roc_curves
from ._style import COLORS, panels
from ._tables import Table, fraction

__all__ = [
    "COLORS",
    "Table",
    "bars",
    "curves",
    "fraction",
    "heatmap",
    "histograms",
    "panels",
    "roc_curves",
    "word_evidence",
]
