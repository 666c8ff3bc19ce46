"""ROC curves."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import cycle
from typing import TYPE_CHECKING

from ._style import COLORS, INK, LINES, label_axes, literal, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..evaluation import RocCurve


def roc_curves(curves: Mapping[str, RocCurve], *, title: str = "", ax: Axes | None = None) -> None:
    """Draw each named result of `roc_curve`, with its area. Guessing follows the diagonal."""
    if not isinstance(curves, Mapping) or not curves:
        raise TypeError('curves must be a dict, such as {"Naive Bayes": roc_curve(...)}.')
    ax = ax or panels(height=4)
    for (name, curve), color, line in zip(curves.items(), cycle(COLORS), cycle(LINES)):
        rates = curve.false_positive_rates, curve.true_positive_rates
        ax.plot(*rates, color=color, linestyle=line, label=f"{literal(name)}, AUC {curve.auc:.2f}")
    ax.plot([0, 1], [0, 1], color=INK, linestyle=":", linewidth=1.2, label="Guessing")
    ax.margins(0.02)
    ax.grid(True)
    ax.legend(loc="lower right")
    label_axes(ax, "False positive rate", "True positive rate (recall)", title)
