"""The five weights of a filler in its slot, after Erk et al. (2010)."""

import numpy as np
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats
from verbfit.errors import choose

WEIGHTS = ("uni", "frq", "idf", "lmi", "ent")


def weigh(counts: csr_array, weight: str) -> csr_array:
    """For the counts of all verbs in one role, the weight of each cell. Cells of 0 are kept."""
    weight = choose("weight", weight, WEIGHTS)
    count, noun = counts.data, counts.indices
    values: Floats
    if weight == "uni":
        values = np.ones(len(count))
    elif weight == "frq":
        values = count
    elif weight == "idf":
        values = np.log(np.count_nonzero(sparse.row_sizes(counts)) / np.bincount(noun)[noun])
    elif weight == "lmi":
        expected = counts.sum(axis=1)[sparse.cell_rows(counts)] * counts.sum(axis=0)[noun]
        values = np.maximum(0, count * np.log2(count * count.sum() / expected))
    else:
        share = count / counts.sum(axis=0)[noun]
        values = np.asarray(np.bincount(noun, -share * np.log2(share)), np.float64)[noun]
    return csr_array((values, noun, counts.indptr), shape=counts.shape)
