"""Row-wise work on sparse matrices that SciPy has no call for."""

import numpy as np
from scipy.sparse import csr_array

from verbfit._util.arrays import Floats, Ints, Mask


def row(matrix: csr_array, number: int) -> tuple[Ints, Floats]:
    """The columns and values of one row."""
    cells = slice(matrix.indptr[number], matrix.indptr[number + 1])
    return matrix.indices[cells], matrix.data[cells]


def from_rows(rows: Ints, columns: Ints, values: Floats, size: int) -> csr_array:
    """A square matrix, from cells that are already in order."""
    starts = np.searchsorted(rows, np.arange(size + 1, dtype=rows.dtype)).astype(columns.dtype)
    return csr_array((values, np.array(columns), starts), shape=(size, size))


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


def where(matrix: csr_array, keep: Mask) -> csr_array:
    """Only the cells to `keep`."""
    kept = np.flatnonzero(keep)
    starts = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array(
        (matrix.data.take(kept), matrix.indices.take(kept), starts), shape=matrix.shape
    )


def keep_columns(matrix: csr_array, keep: Mask) -> csr_array:
    return where(matrix, keep.take(matrix.indices))


def keep_rows(matrix: csr_array, keep: Mask) -> csr_array:
    return where(matrix, np.repeat(keep, row_sizes(matrix)))


def highest(values: Floats, k: int, tie_break: Ints) -> Mask:
    """Which are the `k` highest values. Ties go to the lower `tie_break`."""
    if len(values) <= k:
        return np.ones(len(values), np.bool_)
    least = np.partition(values, -k)[-k]
    keep: Mask = values > least
    tied = np.flatnonzero(values == least)
    keep[tied[tie_break[tied].argsort()[: k - np.count_nonzero(keep)]]] = True
    return keep


def top(matrix: csr_array, k: int, tie_break: Ints) -> csr_array:
    """The `k` highest cells of each row, of values that are not negative.

    Ties go to the column with the lower `tie_break`.
    """
    # Sorting one key is far faster than sorting by three. The bits of a float rise with its value,
    # so the row and a rounded value make such a key; only what ties at the cut needs more care.
    rows, rough = cell_rows(matrix), ~matrix.data.astype(np.float32).view(np.uint32)
    keys = rows.astype(np.int64) << 32 | rough
    long = np.flatnonzero(row_sizes(matrix) > k)
    cut = np.full(matrix.shape[0], np.iinfo(np.int64).max)
    cut[long] = np.sort(keys)[matrix.indptr[long] + k - 1]
    cut = cut.take(rows)
    keep, tied = keys < cut, np.flatnonzero(keys == cut)
    tied = tied[np.lexsort((tie_break[matrix.indices[tied]], -matrix.data[tied], rows[tied]))]
    room = k - np.bincount(rows[keep], minlength=matrix.shape[0])
    place = np.arange(len(tied)) - np.searchsorted(rows[tied], rows[tied])
    keep[tied[place < room[rows[tied]]]] = True
    return where(matrix, keep)


def lengths(matrix: csr_array) -> Floats:
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)
    return np.asarray(np.sqrt(squares.sum(axis=1)))


def unit_rows(matrix: csr_array) -> csr_array:
    return with_values(matrix, matrix.data / np.repeat(lengths(matrix), row_sizes(matrix)))


def shares(matrix: csr_array) -> csr_array:
    """Each row scaled to sum to 1."""
    return with_values(matrix, matrix.data / np.repeat(matrix.sum(axis=1), row_sizes(matrix)))


def cells(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    """The value at each pair of a row and a column. The matrix's rows must be sorted."""
    found = np.zeros(len(rows))
    for place, (number, column) in enumerate(zip(rows.tolist(), columns.tolist(), strict=True)):
        own, values = row(matrix, number)
        if (at := own.searchsorted(column)) < len(own) and own[at] == column:
            found[place] = values[at]
    return found
