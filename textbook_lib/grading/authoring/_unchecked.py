"""Arithmetic for a rubric's mistakes. Like a student's code, it refuses no zero and no negative."""

from typing import Any

from numpy.typing import NDArray


def row_totals(table: NDArray[Any]) -> Any:
    """Return the sum of each row, as a column that lines up with the table."""
    return table.sum(axis=1, keepdims=True)


def shares(values: NDArray[Any], axis: int | None = -1) -> Any:
    """Divide by the totals along an axis, or by the total of everything if `axis` is None."""
    return values / values.sum(axis=axis, keepdims=True)
