"""The sparse PLMI space of Chersoni et al. (2018)."""

import logging
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array, csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.spaces import svd
from verbfit.spaces.base import DenseSpace, SparseSpace
from verbfit.spaces.slots import Slots
from verbfit.store.cache import Arrays

log = logging.getLogger("verbfit")

#: The number of typical fillers that make a prototype.
TYPICAL = 20
#: Vectors keep the columns of this many words, the most frequent.
CONTEXTS = 20_000


def plmi(observed: Floats, row_sum: Floats, column_sum: Floats | Ints, total: float) -> Floats:
    return np.maximum(0, observed * np.log(observed * total / (row_sum * column_sum)))


class PlmiSpace:
    """Words by (relation, word), where every arc is entered once from each end.

    Only the nouns' rows are ever needed. The verbs' rows count towards the matrix sum.
    """

    def __init__(self, slots: Slots) -> None:
        self._slots, self._counts = slots, slots.counts

    @cached_property
    def _cells(self) -> tuple[Ints, Ints, Floats, float]:
        """The nouns' cells, as noun, context and count; and the sum of the whole matrix."""
        counts = self._counts
        noun = counts.is_a(roles.NOUN)
        head, relation, dependent, count = counts.select(
            lambda name: roles.is_argument(name) or name == roles.COARGUMENT
        )
        keep = noun[dependent] & ~counts.is_a(roles.POOL)[head]
        inverse = keep & noun[head]
        context = 2 * relation.astype(np.int64) * len(counts)
        return (
            np.append(dependent[keep], head[inverse]),
            np.append((context + head)[keep], (context + len(counts) + dependent)[inverse]),
            np.append(count[keep], count[inverse]).astype(np.float64),
            2.0 * count[keep].sum(),
        )

    @cached_property
    def _sums(self) -> tuple[Floats, float]:
        def derive() -> Arrays:
            noun, _, count, total = self._cells
            return {"rows": np.bincount(noun, count, len(self._counts)), "total": np.array([total])}

        sums = self._counts.cache.arrays("plmi sums", derive)
        return sums["rows"], float(sums["total"][0])

    def _is_frequent(self, contexts: Ints) -> Mask:
        frequent = np.zeros(len(self._counts), np.bool_)
        frequent[np.flatnonzero(self._counts.is_a(roles.NOUN, roles.VERB))[:CONTEXTS]] = True
        return frequent[contexts % len(frequent)]

    def _derive_vectors(self) -> csr_array:
        counts = self._counts
        noun, context, count, total = self._cells
        contexts, column = np.unique(context, return_inverse=True)
        weight = plmi(count, self._sums[0][noun], np.bincount(column, count)[column], total)

        kept = self._is_frequent(contexts)
        keep = kept[column] & (weight > 0)
        cells = (noun[keep], (np.cumsum(kept, dtype=np.int32) - 1)[column[keep]])
        return coo_array((weight[keep], cells), shape=(len(counts), max(kept.sum(), 1))).tocsr()

    @cached_property
    def full(self) -> SparseSpace:
        """The nouns' rows, with the columns of the most frequent words."""
        cache = self._counts.cache
        vectors = cache.matrix("plmi vectors", self._derive_vectors)
        stored = cache.arrays("plmi lengths", lambda: {"of": sparse.lengths(vectors)})
        return SparseSpace("plmi", vectors, stored["of"])

    @cached_property
    def reduced(self) -> DenseSpace:
        """The same cells as positive PMI, in a few dense dimensions."""

        def derive() -> Arrays:
            noun, context, count, _ = self._cells
            contexts, column = np.unique(context, return_inverse=True)
            matrix = csr_array((count, (noun, column)), shape=(len(self._counts), len(contexts)))
            if matrix.nnz > 100_000:
                log.info("Deriving the SVD space. It is cached, so this is slow only once.")
            matrix = svd.ppmi(matrix)[:, self._is_frequent(contexts).nonzero()[0]]
            return DenseSpace.arrange(len(self._counts), *svd.reduce(matrix, svd.DIMENSIONS))

        return DenseSpace("svd", self._counts.cache.arrays("svd", derive))

    def weigh(self, observed: csr_array) -> Floats:
        """The PLMI of each cell of a matrix of slots by nouns."""
        row_sums, total = self._sums
        column_sums = observed.sum(axis=1)[sparse.cell_rows(observed)]
        return plmi(observed.data, row_sums[observed.indices], column_sums, total)

    def weights(self, role: str) -> csr_array:
        """Heads by nouns: the positive PLMI of each slot's fillers."""
        observed = self._slots.nouns(role)
        return self._slots.derived(
            "plmi", role, lambda: sparse.with_values(observed, self.weigh(observed))
        )

    def typical(self, role: str) -> csr_array:
        """The same, for each slot's typical fillers alone."""
        return self._slots.derived(
            "typical", role, lambda: sparse.top(self.weights(role), TYPICAL, self._counts.spelling)
        )
