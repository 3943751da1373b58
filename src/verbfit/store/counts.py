"""A model's counts, read from its folder on demand."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import coo_array, csr_array

from verbfit import languages
from verbfit._util.arrays import Ints, Mask
from verbfit.store import folder as store
from verbfit.store.cache import Cache


class Counts:
    """Word frequencies and arcs. A word is known by its row in `words`, most frequent first."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = store.read_manifest(folder)
        self.language = languages.by_code(self.manifest.language)
        self.cache = Cache(self.manifest.identity)
        self.words = store.read_table(folder, self.manifest, "words")
        self.frequency: Ints = self.words["frequency"].to_numpy()
        # Checked now, though a warm cache may never read it: a damaged model must not answer.
        self._arcs_file = store.table_path(folder, self.manifest, "arcs")
        self._indexes: dict[str, dict[str, int]] = {}

    def __len__(self) -> int:
        return len(self.words)

    def word(self, number: int) -> str:
        return str(self.words["word"][int(number)])

    def is_a(self, *pos: str) -> Mask:
        return self.words["pos"].is_in(pos).to_numpy()

    def index(self, pos: str) -> dict[str, int]:
        """The number of each word with this part of speech."""
        if pos not in self._indexes:
            rows = np.flatnonzero(self.is_a(pos))
            words = self.words["word"].gather(rows).to_list()
            self._indexes[pos] = dict(zip(words, rows.tolist(), strict=True))
        return self._indexes[pos]

    @cached_property
    def spelling(self) -> Ints:
        """Each word's place in alphabetical order, by which ties are broken."""
        return self.words["word"].rank("ordinal").to_numpy()

    @cached_property
    def arcs(self) -> pl.DataFrame:
        """`head`, `relation`, `dependent`, `count`."""
        return pl.read_parquet(self._arcs_file, glob=False)

    def select(self, wanted: Callable[[str], bool]) -> tuple[Ints, Ints, Ints, Ints]:
        """The four columns of the arcs whose relation is `wanted`, with relations numbered."""
        names = list(filter(wanted, self.manifest.arcs))
        arcs = self.arcs.filter(pl.col("relation").is_in(names))
        arcs = arcs.with_columns(pl.col("relation").cast(pl.Enum(names)).to_physical())
        head, relation, dependent, count = (column.to_numpy() for column in arcs)
        return head, relation.astype(np.int32), dependent, count

    def matrix(self, *relations: str) -> csr_array:
        """Heads by dependents: the summed counts of `relations`."""
        head, _, dependent, count = self.select(lambda name: name in relations)
        cells = (count.astype(np.float64), (head, dependent))
        return coo_array(cells, shape=(len(self), len(self))).tocsr()
