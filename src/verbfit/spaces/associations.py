"""The space of `vf1`: nouns and verbs, by all the words they are linked to."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats
from verbfit._util.budget import Budget
from verbfit.spaces import derivation, links, packing
from verbfit.spaces.base import DenseSpace
from verbfit.store.counts import Counts
from verbfit.store.derived import DerivedTable
from verbfit.words.taxonomy import Taxonomy

_TABLES = ("vectors", "animacy", "link-sums", "noun-associates", "verb-associates", "similar-verbs")


class Associations:
    """Which words go together, whatever the relation; and vectors made from that."""

    def __init__(self, counts: Counts, taxonomy: Taxonomy | None, budget: Budget) -> None:
        self._counts, self._taxonomy, self._budget = counts, taxonomy, budget
        variant = taxonomy.variant if taxonomy else None
        self._tables = {
            n: DerivedTable(counts, n, partial(self._take, n), variant) for n in _TABLES
        }
        self.tables = list(self._tables.values())
        self._derived: derivation.Tables = {}
        self._associates: dict[str, csr_array] = {}

    def _take(self, name: str) -> Iterator[pl.DataFrame]:
        """They are all derived at once, and each is let go as it is stored."""
        if name not in self._derived:
            self._derived = derivation.derive(self._counts, self._taxonomy, self._budget)
        yield from self._derived.pop(name)

    def _matrix(self, name: str) -> csr_array:
        word, other, value = (column.to_numpy() for column in self._tables[name].read())
        return sparse.from_rows(word, other, value.astype(np.float64), len(self._counts))

    def associates(self, pos: str) -> csr_array:
        """For each word, its strongest links to words of `pos`, with weights that sum to 1."""
        if pos not in self._associates:
            own = self._matrix(f"{pos}-associates")
            sums = self._tables["link-sums"].read()["count"].to_numpy().astype(np.float64)
            own.data = links.weigh(own, sums, range(len(sums)), slice(None))
            own.data /= np.repeat(own.sum(axis=1), sparse.row_sizes(own))
            self._associates[pos] = own
        return self._associates[pos]

    @cached_property
    def similar_verbs(self) -> csr_array:
        """For each verb, the nearest of the commonest verbs, with weights that sum to 1."""
        return sparse.shares(self._matrix("similar-verbs"))

    @cached_property
    def space(self) -> DenseSpace:
        """Unit vectors for nouns and verbs alike."""
        words, vectors = packing.unpack(self._tables["vectors"].read())
        return DenseSpace("associations", DenseSpace.arrange(len(self._counts), words, vectors, 1))

    @cached_property
    def animacy(self) -> Floats:
        """How likely each noun is to be a person, an animal or a group; NaN if nothing tells."""
        return self._tables["animacy"].read()["animacy"].to_numpy().astype(np.float64)
