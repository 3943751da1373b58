"""Which words go together, whatever the relation. The matrix is made a block of rows at a time."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit._util.budget import Shelf, Shelved, joined
from verbfit.spaces import svd
from verbfit.store.counts import Counts

#: The commonest nouns and verbs get a row; the commonest nouns, verbs and adjectives a column.
WORDS, CONTEXTS = 200_000, 50_000
#: About how many cells a block has. It is fixed, since the order of sums depends on it.
_BLOCK_CELLS = 3_000_000


def first(mask: Mask, size: int) -> Mask:
    return mask & (np.cumsum(mask) <= size)


def weigh(counts: csr_array, sums: Floats, rows: range, columns: Ints | slice) -> Floats:
    """Each link's positive PMI, times the log of its count so that flukes weigh little."""
    smoothed = sums**svd.SMOOTHING
    pmi = svd.pmi(counts, sums[rows.start : rows.stop], smoothed[columns], smoothed.sum())
    return np.asarray(pmi.clip(0) * np.log1p(counts.data))


class Block(NamedTuple):
    """The links of some words to the contexts."""

    words: range
    counts: csr_array
    weights: csr_array


class Links:
    """The counts of all links, waiting on a shelf."""

    def __init__(self, counts: Counts, shelf: Shelf) -> None:
        self._shelf, size = shelf, len(counts)
        content = counts.is_a(roles.NOUN, roles.VERB, roles.ADJECTIVE)
        has_row = first(counts.is_a(roles.NOUN, roles.VERB), WORDS)
        #: The word of each column.
        self.contexts: Ints = np.flatnonzero(content)[:CONTEXTS].astype(np.int32)
        column = np.full(size, -1, np.int32)
        column[self.contexts] = np.arange(len(self.contexts))
        cells = np.cumsum(np.minimum(counts.frequency, CONTEXTS) * has_row) // _BLOCK_CELLS
        starts = np.append(np.flatnonzero(np.diff(cells, prepend=-1)), size)
        #: The words of each block.
        self.blocks = [range(*ends) for ends in pairwise(starts.tolist())]
        self._parts: list[list[list[Shelved]]] = [[] for _ in self.blocks]

        is_link = np.array([name != roles.COMPLEMENT for name in counts.relations])
        #: How many links each word has, to any word.
        self.sums: Floats = np.zeros(size)
        for head, relation, dependent, count in counts.batches():
            keep = is_link.take(relation) & content.take(head) & content.take(dependent)
            keep &= head != dependent
            head, dependent, count = head[keep], dependent[keep], count[keep].astype(np.float64)
            for word, other in ((head, dependent), (dependent, head)):
                self.sums += np.bincount(word, count, size)
                keep = has_row.take(word) & (column.take(other) >= 0)
                self._shelve(starts, word[keep], column.take(other[keep]), count[keep])

    def _shelve(self, starts: Ints, word: Ints, column: Ints, count: Floats) -> None:
        # NumPy sorts 16-bit keys in linear time.
        block = np.repeat(np.arange(len(self.blocks), dtype=np.uint16), np.diff(starts)).take(word)
        order = np.argsort(block, kind="stable")
        ends = np.cumsum(np.bincount(block, minlength=len(self.blocks)))
        for parts, rows in zip(self._parts, np.split(order, ends[:-1]), strict=True):
            if len(rows):
                parts.append([self._shelf.put(own.take(rows)) for own in (word, column, count)])

    def block(self, number: int) -> Block:
        """Each block can be asked for once."""
        words, shape = self.blocks[number], (len(self.blocks[number]), len(self.contexts))
        if not self._parts[number]:
            return Block(words, csr_array(shape), csr_array(shape))
        word, column, count = joined(self._parts[number])
        self._parts[number].clear()
        counts = coo_array((count, (word - words.start, column)), shape=shape).tocsr()
        weights = weigh(counts, self.sums, words, self.contexts)
        return Block(words, counts, sparse.with_values(counts, weights))
