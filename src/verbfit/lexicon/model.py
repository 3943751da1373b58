"""A model's event lexicon, opened once."""

import hashlib
from functools import cached_property

import polars as pl

from verbfit.errors import OptionError
from verbfit.lexicon import index, stored
from verbfit.lexicon.nouns import Nouns
from verbfit.lexicon.verbs import Verbs
from verbfit.messages import option
from verbfit.spaces.resources import Resources
from verbfit.store.derived import DerivedTable
from verbfit.store.folder import read_table


class EventLexicon:
    """Its nouns and its verbs."""

    def __init__(self, resources: Resources) -> None:
        self.resources, self._files = resources, resources.counts.manifest.lexicon
        self._tables: dict[str, pl.DataFrame] = {}
        scored_by = sorted(self._files.keys() - {stored.ORIGIN})
        digest = hashlib.sha256(" ".join(self._files[n]["sha256"] for n in scored_by).encode())
        # The lexicon's own digest is part of the name, since two models may share their counts.
        variant = resources.taxonomy.variant if resources.taxonomy else None
        self.index = DerivedTable(
            resources.counts, "lexicon-index", self._derive, variant, digest.hexdigest()
        )
        self._digest = digest.hexdigest()

    def _table(self, name: str) -> pl.DataFrame:
        if name not in self._tables:
            self._tables[name] = read_table(self.resources.counts.folder, self._files[name])
        return self._tables[name]

    @property
    def _vectors(self) -> pl.DataFrame | None:
        return self._table(stored.VECTORS) if stored.VECTORS in self._files else None

    def _derive(self) -> list[pl.DataFrame]:
        from threadpoolctl import threadpool_limits

        encoded = pl.Series([], dtype=pl.String) if self._vectors is None else self._vectors["word"]
        with threadpool_limits(1, "blas"):
            return [
                index.derive(
                    self.resources, self._table(stored.VERBS), self._table(stored.NOUNS), encoded
                )
            ]

    @cached_property
    def identity(self) -> str:
        return hashlib.sha256(f"{self._digest} {self.index.checksum}".encode()).hexdigest()[:8]

    @cached_property
    def nouns(self) -> Nouns:
        return Nouns(self.resources, self.index.read(), self._table(stored.NOUNS), self._vectors)

    @cached_property
    def verbs(self) -> Verbs:
        return Verbs(self.resources, self._table(stored.VERBS), self.nouns)


def has_lexicon(resources: Resources) -> bool:
    return bool(resources.counts.manifest.lexicon)


def open_lexicon(resources: Resources) -> EventLexicon:
    if not has_lexicon(resources):
        raise OptionError(
            "This needs an event lexicon, and the model has none. "
            f"Build it with {option('lexicon', 'DIR')}, or use {option('method', 'vf1')}."
        )
    return resources.keep(EventLexicon, lambda: EventLexicon(resources))
