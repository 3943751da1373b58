"""Row-wise work on sparse matrices that SciPy has no call for."""

import numpy as np
from scipy.sparse import csr_array

from verbfit._util.arrays import Floats, Ints, Mask


def row(matrix: csr_array, number: int) -> tuple[Ints, Floats]:
    """The columns and values of one row."""
    cells = slice(matrix.indptr[number], matrix.indptr[number + 1])
    return matrix.indices[cells], matrix.data[cells]


def row_sizes(matrix: csr_array) -> Ints:
    return np.diff(matrix.indptr)


def cell_rows(matrix: csr_array) -> Ints:
    """The row of each stored cell."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), row_sizes(matrix))


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    """The same cells with other values. Those that become 0 are dropped."""
    changed = csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape, copy=True)
    changed.eliminate_zeros()
    return changed


def keep_columns(matrix: csr_array, keep: Mask) -> csr_array:
    return with_values(matrix, matrix.data * keep[matrix.indices])


def keep_rows(matrix: csr_array, keep: Mask) -> csr_array:
    return with_values(matrix, matrix.data * keep[cell_rows(matrix)])


def top(matrix: csr_array, k: int, tie_break: Ints) -> csr_array:
    """The `k` highest cells of each row. Ties go to the column with the lower `tie_break`."""
    rows = cell_rows(matrix)
    order = np.lexsort((tie_break[matrix.indices], -matrix.data, rows))
    keep = np.empty(len(order), np.bool_)
    keep[order] = np.arange(len(order)) - matrix.indptr[rows] < k
    return with_values(matrix, matrix.data * keep)


def unit_rows(matrix: csr_array) -> csr_array:
    return with_values(
        matrix, matrix.data / np.sqrt(matrix.power(2).sum(axis=1))[cell_rows(matrix)]
    )


def shares(matrix: csr_array) -> csr_array:
    """Each row scaled to sum to 1."""
    return with_values(matrix, matrix.data / matrix.sum(axis=1)[cell_rows(matrix)])


def cells(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    """The value at each pair of a row and a column. The matrix's rows must be sorted."""
    found = np.zeros(len(rows))
    for place, (number, column) in enumerate(zip(rows.tolist(), columns.tolist(), strict=True)):
        own, values = row(matrix, number)
        if (at := own.searchsorted(column)) < len(own) and own[at] == column:
            found[place] = values[at]
    return found
