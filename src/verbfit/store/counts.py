"""A model's counts, read from its folder on demand."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from verbfit import languages, roles
from verbfit._util.arrays import Ints, Mask
from verbfit.store.cache import Cache, trim
from verbfit.store.folder import read_table, table_path
from verbfit.store.identity import CountsDigest
from verbfit.store.manifest import read_manifest

#: Heads, relations by their place in `Counts.relations`, dependents, and counts.
ArcColumns = tuple[Ints, Ints, Ints, Ints]
_BATCH = 1_000_000


class Counts:
    """Word frequencies and arcs. A word is known by its row in `words`, most frequent first."""

    def __init__(self, folder: Path, *, cached: bool = True) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self.language = languages.by_code(self.manifest.language)
        self.relations = sorted(self.manifest.arcs)
        self.words = read_table(folder, self.manifest.files["words"])
        self.frequency: Ints = self.words["frequency"].to_numpy()
        # Checked now, though a query may never read it: a damaged model must not answer.
        self._arcs_file = table_path(folder, self.manifest.files["arcs"])
        self._spellings = self.words["word"]
        self._indexes: dict[str, dict[str, int]] = {}
        self._masks: dict[tuple[str, ...], Mask] = {}
        trim()
        self.digest = self.manifest.counts or self._digest_of_format_1()
        self.identity = self.manifest.identify(self.digest)
        self.cache = Cache(self.identity if cached else None)

    def _digest_of_format_1(self) -> str:
        """Its manifest states an identity, but not the digest that would bear that out."""

        def derive() -> bytes:
            digest = CountsDigest(self.words, self.relations)
            for batch in self.batches():
                digest.add(*batch)
            return digest.hex().encode()

        words, arcs = (self.manifest.files[table]["sha256"] for table in ("words", "arcs"))
        return Cache(arcs[:12]).content(f"digest {words} {arcs}", derive).decode()

    def __len__(self) -> int:
        return len(self.frequency)

    def word(self, number: int) -> str:
        return str(self._spellings[int(number)])

    def is_a(self, *pos: str) -> Mask:
        if pos not in self._masks:
            self._masks[pos] = self.words["pos"].is_in(pos).to_numpy()
            self._masks[pos].flags.writeable = False
        return self._masks[pos]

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

    def batches(self) -> Iterator[ArcColumns]:
        """All arcs, in their order, a part at a time."""
        import pyarrow.parquet as pq

        numbers = {name: number for number, name in enumerate(self.relations)}
        with pq.ParquetFile(self._arcs_file, pre_buffer=False) as file:
            for batch in file.iter_batches(_BATCH, use_threads=False):
                head, relation, dependent, count = batch.columns
                names = relation.dictionary.to_pylist()
                number = np.array([numbers.get(name, -1) for name in names], np.int16)
                # By way of Polars, since Arrow's own conversion would import pandas.
                head, own, dependent, count = (
                    pl.Series(column).to_numpy()
                    for column in (head, relation.indices, dependent, count)
                )
                yield head, number.take(own), dependent, count

    def select(self, wanted: Callable[[str], bool]) -> ArcColumns:
        """The arcs whose relation is `wanted`."""
        keep = np.array(list(map(wanted, self.relations)))
        parts = [[column[keep[batch[1]]] for column in batch] for batch in self.batches()]
        head, relation, dependent, count = map(np.concatenate, zip(*parts, strict=True))
        return head, relation, dependent, count

    def marked_roles(self) -> list[str]:
        """The prepositions and cases that the model has, the commonest first."""
        arcs = self.manifest.arcs
        return sorted(filter(roles.is_marked, arcs), key=lambda name: -arcs[name])
