"""Dense vectors from counts: positive PMI, reduced by a truncated SVD."""

import numpy as np
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints

DIMENSIONS = 300
SMOOTHING = 0.75


def pmi(counts: csr_array) -> Floats:
    """Each cell's PMI, with the contexts' distribution smoothed so that rare ones weigh less."""
    contexts = counts.sum(axis=0) ** SMOOTHING
    expected = (
        counts.sum(axis=1)[sparse.cell_rows(counts)] * contexts[counts.indices] / contexts.sum()
    )
    return np.asarray(np.log(counts.data / expected))


def ppmi(counts: csr_array) -> csr_array:
    return sparse.with_values(counts, pmi(counts).clip(0))


def _directions(vectors: Floats) -> tuple[Floats, Floats]:
    """The singular values of a tall array, less those that are noise; and its right vectors."""
    squares, directions = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    keep = squares > 1e-6 * squares.max(initial=0)
    return np.sqrt(squares[keep]).astype(np.float32), directions[:, keep].astype(np.float32)


def reduce_quickly(matrix: csr_array, dimensions: int, weights: Floats) -> tuple[Ints, Floats]:
    """Like `reduce`, with rows of the given lengths, by two rounds of subspace iteration.

    That is several times faster than an exact SVD, and as good for similarity. The singular
    values are raised to the power 1/4.
    """
    rows = np.flatnonzero(sparse.row_sizes(matrix))
    matrix = sparse.unit_rows(matrix[rows][:, np.unique(matrix.indices)])
    matrix = sparse.with_values(
        matrix, matrix.data * weights[rows][sparse.cell_rows(matrix)]
    ).astype(np.float32)
    flipped = matrix.T.tocsr()
    basis: Floats = np.random.default_rng(0).random((len(rows), dimensions), np.float32) - 0.5
    for _ in range(2):
        basis = matrix @ (flipped @ basis)
        values, directions = _directions(basis)
        basis = basis @ (directions / values)
    values, directions = _directions(flipped @ basis)
    vectors = basis @ (directions * values**0.25)
    return rows[vectors.any(axis=1)], vectors[vectors.any(axis=1)]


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
