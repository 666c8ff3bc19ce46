import pytest
from matplotlib.figure import Figure

from textbook_lib.evaluation import roc_curve
from textbook_lib.plots import roc_curves

CURVE = roc_curve([0, 0, 1, 1], [1, 3, 2, 4])


def test_draws_false_alarms_across_and_names_the_area():
    ax = Figure().subplots()
    roc_curves({"model": CURVE}, ax=ax)
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [0, 0.5], [0.5, 0.5], [0.5, 1], [1, 1]]
    assert [text.get_text() for text in ax.get_legend().texts] == ["model, AUC 0.75", "Guessing"]


def test_asks_for_names():
    with pytest.raises(TypeError, match="dict"):
        roc_curves(CURVE)
