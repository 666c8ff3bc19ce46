"""In place of scipy, which the browser lacks: as much of it as the library needs for the sets."""

from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

import numpy as np

from ._fetching import NotHere

_MEMORY = 10  # pairs of steps and changes of gradient that L-BFGS keeps


class csr_array:
    """A matrix that stores row n's entries at `indptr[n]:indptr[n + 1]` of `data` and `indices`."""

    data: np.ndarray
    indices: np.ndarray
    indptr: np.ndarray
    shape: tuple[int, ...]
    ndim, __array_ufunc__ = 2, None

    def __init__(self, matrix: Any, shape: Any = None, dtype: Any = None) -> None:
        if isinstance(matrix, csr_array):
            matrix, shape = (matrix.data, matrix.indices, matrix.indptr), matrix.shape
        elif not isinstance(matrix, tuple):
            dense = np.asarray(matrix)
            rows, columns = np.nonzero(dense)
            starts = np.searchsorted(rows, np.arange(len(dense) + 1))
            matrix, shape = (dense[rows, columns], columns, starts), dense.shape
        self.data = np.asarray(matrix[0], dtype)
        self.indices, self.indptr = (np.asarray(each, np.intp) for each in matrix[1:])
        self.shape = tuple(shape)

    def __repr__(self) -> str:
        return f"<sparse array of shape {self.shape} with {self.nnz} stored elements>"

    @property
    def nnz(self) -> int:
        return len(self.data)

    @property
    def dtype(self) -> Any:
        return self.data.dtype

    def _rows(self) -> np.ndarray:
        return np.repeat(np.arange(self.shape[0]), np.diff(self.indptr))

    def _places(self) -> np.ndarray:
        return self._rows().astype(np.int64) * self.shape[1] + self.indices

    def _keep(self, data: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> None:
        self.data, self.indices = data, columns.astype(np.intp)
        self.indptr = np.searchsorted(rows, np.arange(self.shape[0] + 1))

    def _with(self, data: np.ndarray) -> "csr_array":
        return csr_array((data, self.indices.copy(), self.indptr.copy()), self.shape)

    @property
    def has_canonical_format(self) -> bool:
        return bool((np.diff(self._places()) > 0).all())

    def sum_duplicates(self) -> None:
        places = self._places()
        order = np.argsort(places, kind="stable")
        firsts = np.flatnonzero(np.diff(places[order], prepend=-1))
        sums = np.add.reduceat(self.data[order], firsts, dtype=self.dtype)
        self._keep(sums, *np.divmod(places[order][firsts], self.shape[1]))

    def eliminate_zeros(self) -> None:
        kept = self.data != 0
        self._keep(self.data[kept], self._rows()[kept], self.indices[kept])

    def copy(self) -> "csr_array":
        return self._with(self.data.copy())

    def astype(self, dtype: Any) -> "csr_array":
        return self._with(self.data.astype(dtype))

    def __abs__(self) -> "csr_array":
        return self._with(abs(self.data))

    def __lt__(self, bound: float) -> "csr_array":
        if bound > 0:
            raise NotImplementedError("In the browser, call toarray() before this comparison.")
        return self._with(self.data < bound)

    def __gt__(self, bound: float) -> "csr_array":
        return self._with(-self.data) < -bound

    def toarray(self) -> np.ndarray:
        dense = np.zeros(self.shape, self.dtype)
        np.add.at(dense, (self._rows(), self.indices), self.data)
        return dense

    def __getitem__(self, which: Any) -> "csr_array":
        if isinstance(which, tuple | int | np.integer):
            raise NotImplementedError("In the browser, choose a list of rows, or call toarray().")
        rows = np.arange(self.shape[0])[which]
        sizes = np.diff(self.indptr)[rows]
        starts = np.append(0, np.cumsum(sizes))
        taken = np.arange(starts[-1]) + np.repeat(self.indptr[rows] - starts[:-1], sizes)
        parts = self.data[taken], self.indices[taken], starts
        return csr_array(parts, (len(rows), self.shape[1]))

    def sum(self, axis: int | None = None) -> Any:
        if axis is None:
            return self.data.sum()
        matrix = self.T if axis == 0 else self
        return matrix @ np.ones(matrix.shape[1], np.int64)

    def __matmul__(self, dense: Any) -> np.ndarray:
        return _product(self.data, self._rows(), self.indices, self.shape, dense)

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)


class _Transposed:
    def __init__(self, matrix: csr_array) -> None:
        self.T, self.shape = matrix, matrix.shape[::-1]

    def __matmul__(self, dense: Any) -> np.ndarray:
        return _product(self.T.data, self.T.indices, self.T._rows(), self.shape, dense)


def _product(data: Any, rows: Any, columns: Any, shape: Any, dense: Any) -> np.ndarray:
    dense = np.asarray(dense)
    if len(dense) != shape[1]:
        raise ValueError(f"matmul: dimension mismatch between {shape} and {dense.shape}")
    sums = [np.bincount(rows, data * each[columns], shape[0]) for each in np.atleast_2d(dense.T)]
    return (sums[0] if dense.ndim == 1 else np.stack(sums, 1)).astype(np.result_type(data, dense))


def issparse(matrix: Any) -> bool:
    return isinstance(matrix, csr_array)


def _as_an_argument(*_: Any, **__: Any) -> NoReturn:
    """Refuse to make a case's sparse matrix, of which an answer may ask all that scipy offers."""
    raise NotHere("This question needs scipy's sparse matrices, which this page lacks.")


def minimize(
    function: Callable[[Any], tuple[float, Any]],
    start: Any,
    *,
    jac: bool,
    method: str,
    callback: Callable[[Any], None] = lambda result: None,
    options: dict[str, Any],
) -> SimpleNamespace:
    """L-BFGS with a backtracking line search, for a function that also returns its gradient."""
    x, steps = np.array(start, float), 0
    value, gradient = function(x)
    history: list[tuple[Any, Any]] = []
    while steps < options["maxiter"] and np.abs(gradient).max() > options.get("gtol", 1e-5):
        direction = -_times_inverse_hessian(gradient, history)
        for size in 0.5 ** np.arange(40):
            new_value, new_gradient = function(x + size * direction)
            if new_value < value + 1e-4 * size * (gradient @ direction):
                break
        else:  # rounding leaves no way further down
            break
        step, change = size * direction, new_gradient - gradient
        if step @ change > 0:
            history = [*history, (step, change)][-_MEMORY:]
        x, value, gradient, steps = x + step, new_value, new_gradient, steps + 1
        try:
            callback(SimpleNamespace(x=x, fun=value))
        except StopIteration:
            break
    return SimpleNamespace(x=x, fun=value, jac=gradient, nit=steps)


def _times_inverse_hessian(vector: Any, history: list[tuple[Any, Any]]) -> Any:
    if not history:
        return vector / np.linalg.norm(vector)
    shares = []
    for step, change in reversed(history):
        shares.append((step @ vector) / (step @ change))
        vector = vector - shares[-1] * change
    step, change = history[-1]
    vector = vector * (step @ change) / (change @ change)
    for (step, change), share in zip(history, reversed(shares), strict=True):
        vector = vector + (share - (change @ vector) / (step @ change)) * step
    return vector


def modules() -> dict[str, ModuleType]:
    """Return what to put in `sys.modules`."""
    scipy, sparse, optimize = map(ModuleType, ["scipy", "scipy.sparse", "scipy.optimize"])
    vars(sparse).update(csr_array=csr_array, issparse=issparse)
    vars(sparse).update(coo_array=_as_an_argument, coo_matrix=_as_an_argument)
    vars(optimize).update(minimize=minimize)
    vars(scipy).update(sparse=sparse, optimize=optimize, __path__=[])
    return {module.__name__: module for module in (scipy, sparse, optimize)}
