"""Dense vectors from counts: positive PMI, reduced by a truncated SVD."""

import numpy as np
from scipy.sparse import csr_array

from verbfit import sparse
from verbfit.arrays import Floats, Ints

DIMENSIONS = 300
SMOOTHING = 0.75


def ppmi(counts: csr_array) -> csr_array:
    """Positive PMI, with the contexts' distribution smoothed so that rare ones weigh less."""
    contexts = counts.sum(axis=0) ** SMOOTHING
    expected = (
        counts.sum(axis=1)[sparse.cell_rows(counts)] * contexts[counts.indices] / contexts.sum()
    )
    return sparse.with_values(counts, np.maximum(0, np.log(counts.data / expected)))


def reduce(matrix: csr_array, dimensions: int, seed: int = 0) -> tuple[Ints, Floats]:
    """The rows that are not empty, and for each its U times the root of the singular values.

    Rows are scaled to length 1 first. Otherwise the commonest words decide the space, and all
    rare nouns look alike in it. U alone would make a small corpus's words all orthogonal.
    """
    from scipy.sparse.linalg import svds

    rows = np.flatnonzero(sparse.row_sizes(matrix))
    matrix = matrix[rows][:, np.unique(matrix.indices)]
    matrix = sparse.unit_rows(matrix)
    if min(matrix.shape) > 3 * dimensions:
        left, values, _ = svds(
            matrix.astype(np.float32), dimensions, rng=seed, return_singular_vectors="u"
        )
    else:
        left, values, _ = np.linalg.svd(matrix.toarray(), full_matrices=False)
    order = np.argsort(-values)[:dimensions]
    vectors = left[:, order] * np.sqrt(values[order])
    # A row that lies outside the kept dimensions is left with rounding noise, not a direction.
    lengths = np.linalg.norm(vectors, axis=1)
    keep = lengths > 1e-4 * lengths.max(initial=0)
    return rows[keep], vectors[keep]
