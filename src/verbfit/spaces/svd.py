"""Dense vectors from counts: positive PMI, reduced by a truncated SVD."""

import numpy as np
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit._util.tiles import Tiled

DIMENSIONS = 300
SMOOTHING = 0.75


def pmi(counts: csr_array, row_sums: Floats, contexts: Floats, total: float) -> Floats:
    """Each cell's PMI. `contexts` are the column sums, smoothed so that rare ones weigh less."""
    expected = np.repeat(row_sums, sparse.row_sizes(counts)) * contexts.take(counts.indices) / total
    return np.asarray(np.log(counts.data / expected))


def ppmi(counts: csr_array) -> csr_array:
    contexts = counts.sum(axis=0) ** SMOOTHING
    values = pmi(counts, counts.sum(axis=1), contexts, contexts.sum())
    return sparse.with_values(counts, values.clip(0))


def _directions(vectors: Floats) -> tuple[Floats, Floats]:
    """The singular values of a tall array, less those that are noise; and its right vectors."""
    squares, directions = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    keep = squares > 1e-6 * squares.max(initial=0)
    return np.sqrt(squares[keep]).astype(np.float32), directions[:, keep].astype(np.float32)


def reduce_quickly(matrix: Tiled, dimensions: int) -> Floats:
    """Each row's U times the fourth root of the singular values, by two rounds of iteration.

    That is several times faster than an exact SVD, and as good for similarity.
    """
    basis: Floats = np.random.default_rng(0).random((matrix.height, dimensions), np.float32) - 0.5
    for _ in range(2):
        basis = matrix.times(matrix.transposed_times(basis))
        values, directions = _directions(basis)
        basis = basis @ (directions / values)
    values, directions = _directions(matrix.transposed_times(basis))
    return basis @ (directions * values**0.25)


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
