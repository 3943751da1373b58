"""The classes of a model's nouns, in WordNet 3.0 or in a user's taxonomy."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property, partial

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Ints, Mask
from verbfit._util.files import PathLike
from verbfit.errors import TableError
from verbfit.store.counts import Counts
from verbfit.store.derived import DerivedTable
from verbfit.words.network import open_network, wordnet
from verbfit.words.wordlists import WordList

#: WordNet gives a noun about 20 classes.
MAX_CLASSES = 10_000
MAX_MEMBERSHIPS = 50_000_000
# Each class by its plain name, its WordNet 3.0 name, and its number in the interlingual index.
ARTIFACT = ("artifact", "artifact.n.01", "i35572")
TIME = (
    "time",
    *("time.n.01", "time.n.05", "clock_time.n.01", "point.n.06"),
    *("i75105", "i35582", "i116704", "i116986"),
    *("time_period.n.01", "time_unit.n.01", "time_interval.n.01"),
    *("i116632", "i116857", "i117490"),
)
ANIMATE = (
    *("person", "animal", "people", "group"),
    *("person.n.01", "animal.n.01", "people.n.01", "social_group.n.01"),
    *("i35562", "i35563", "i79059", "i79103"),
)
PHYSICAL = ("physical", "physical_entity.n.01", "i35546")
EVENT = ("event", "event.n.01", "i35586")


class Taxonomy:
    """The classes of a model's nouns: each noun's senses, and all their ancestors."""

    def __init__(self, counts: Counts, source: PathLike | None = None) -> None:
        self._counts = counts
        self._network = wordnet() if source is None else open_network(source)
        self.name = self._network.name
        #: What tells this taxonomy's derived tables from those that the model holds.
        self.variant = None if source is None else self.name
        self._senses, self._classes = (
            DerivedTable(counts, name, partial(self._part, name), self.variant)
            for name in ("senses", "classes")
        )
        self.kin_list = WordList(counts, "kin", self._derive_kin, self.variant)
        self.tables = [self._senses, self._classes]

    def _part(self, name: str) -> list[pl.DataFrame]:
        return [self._derived[name]]

    @cached_property
    def _derived(self) -> dict[str, pl.DataFrame]:
        nouns = self._counts.index(roles.NOUN)
        network, senses = self._network, defaultdict(list)
        spaced = pl.col("word").str.replace_all("_", " ", literal=True)
        known = pl.Series(list(nouns), dtype=pl.String).implode()
        own_words = network.senses.filter(pl.col("word").is_in(known) | spaced.is_in(known))
        for word, class_ in own_words.iter_rows():
            for spelling in {word, word.replace("_", " ")}:
                if spelling in nouns:
                    senses[nouns[spelling]].append(class_)
        if self.variant and not senses:
            raise TableError("The taxonomy has none of the model's nouns. Check its language.")
        rows: dict[str, list[int]] = {"word": [], "class": [], "first": []}
        for noun, own in sorted(senses.items()):
            classes = network.with_ancestors(own, MAX_CLASSES)
            if len(classes) > MAX_CLASSES or len(rows["word"]) + len(classes) > MAX_MEMBERSHIPS:
                raise TableError(
                    f"The taxonomy is too deep: '{self._counts.word(noun)}' has over "
                    f"{MAX_CLASSES:,} classes, or all nouns over {MAX_MEMBERSHIPS:,}. Flatten it."
                )
            first = network.with_ancestors(own[:1], MAX_CLASSES) if own[1:] else classes
            rows["word"] += [noun] * len(classes)
            rows["class"] += (ordered := sorted(classes))
            rows["first"] += map(first.__contains__, ordered)
        table = pl.DataFrame(rows, {"word": pl.Int32, "class": pl.Int64, "first": pl.Boolean})
        # Most classes have none of the model's nouns.
        used = table["class"].unique().sort()
        return {
            "senses": table.with_columns(pl.col("class").rank("dense").cast(pl.Int64) - 1),
            "classes": network.names.gather(used).to_frame("name"),
        }

    @cached_property
    def _stored(self) -> tuple[Ints, Ints, Mask]:
        """Nouns, their classes, and whether each is a class of the noun's first sense."""
        noun, class_, first = (column.to_numpy() for column in self._senses.read())
        return noun, class_, first

    @cached_property
    def classes(self) -> list[str]:
        return self._classes.read()["name"].to_list()

    @cached_property
    def shares(self) -> csr_array:
        """Nouns by classes. Each noun's row is split evenly over its classes, and sums to 1."""
        noun, class_, _ = self._stored
        cells = (1 / np.bincount(noun)[noun], (noun, class_))
        return csr_array(cells, shape=(len(self._counts), len(self.classes)))

    @cached_property
    def known(self) -> Mask:
        return sparse.row_sizes(self.shares) > 0

    def memberships(self, later: float) -> csr_array:
        """Nouns by classes: 1 for the classes of a noun's first sense, `later` for its others."""
        noun, class_, first = self._stored
        return csr_array((np.where(first, 1, later), (noun, class_)), shape=self.shares.shape)

    def _derive_kin(self) -> list[tuple[str, int]]:
        nouns = self._counts.words.filter(pos=roles.NOUN).select("word", "id")
        lineage = self._network.lineage.join(nouns, "word", "left")
        # Nouns are in order of frequency, so each class is named by its commonest.
        named = lineage.drop_nulls("id").group_by("class").agg(pl.min("id"))
        nearest = pl.coalesce(
            pl.col(level).replace_strict(
                named["class"], named["id"], default=None, return_dtype=pl.Int32
            )
            for level in ("class", "parent", "above")
        )
        return lineage.filter(pl.col("id").is_null()).select("word", nearest).drop_nulls().rows()

    def kin(self, word: str) -> int | None:
        """For a noun that the model lacks: a synonym that it has, or a noun just above it."""
        return next(iter(self.kin_list.look_up(word)), None)

    def under(self, classes: Collection[str], *, first_sense: bool = False) -> Mask:
        """Which words fall under one of `classes`, in any sense or in their first."""
        wanted = np.array([name.lower() in classes for name in self.classes], np.bool_)
        noun, class_, first = self._stored
        found = wanted[class_] & (first if first_sense else True)
        return np.bincount(noun[found], minlength=len(self._counts)) > 0
