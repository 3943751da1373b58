"""A taxonomy of nouns: WordNet 3.0, a user's table, or a lexicon of the `wn` library."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
import xxhash
from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Mask
from verbfit._util.files import PathLike
from verbfit.errors import OptionError, TableError, require
from verbfit.store.cache import Arrays
from verbfit.store.counts import Counts
from verbfit.tables.columns import heading
from verbfit.tables.read import parse_table, read_bytes
from verbfit.words import wordlists
from verbfit.words.lemmatiser import tidy

WORDNET = Path(__file__).parents[1] / "data" / "wordnet" / "nouns.parquet"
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
_COLUMNS = ("word", "class", "parent")
Links = Iterable[Sequence[str | None]]


def _table_links(data: bytes, name: str) -> Links:
    table = parse_table(data, name, lambda cells: {"word", "class"} <= set(map(heading, cells)))
    columns = [table.column(title) for title in _COLUMNS]
    if None in columns[:2]:
        raise table.missing("'word' or 'class'", "A taxonomy has the columns word, class, parent.")
    empty = [""] * len(table.frame)
    cells = ([cell.strip().lower() for cell in table.text(c)] if c else empty for c in columns)
    rows = list(zip(*cells, strict=True))
    for row, (_, class_, _) in enumerate(rows):
        if not class_:
            raise TableError(f"{table.place(row)}: the class is empty. Fill it, or drop the row.")
    return rows


def _lexicon_links(lexicon: str) -> tuple[str, Callable[[], Links]]:
    wn = require("wn", "wn")
    try:
        wordnet = wn.Wordnet(lexicon)
    except wn.Error as error:
        raise OptionError(f"{error}. Get it with: python -m wn download {lexicon}") from error

    def name(synset: object) -> str:
        return str(getattr(synset, "ili", None) or synset.id)  # type: ignore[attr-defined]

    def links() -> Links:
        pending = []
        for word in wordnet.words(pos="n"):
            pending += (synsets := word.synsets())
            yield from ((word.lemma(), name(synset), None) for synset in synsets)
        # The walk reaches classes that this language has no word for, but an English one links.
        seen = set()
        while pending:
            if name(synset := pending.pop()) not in seen:
                seen.add(name(synset))
                pending += (parents := synset.hypernyms())
                yield from ((None, name(synset), name(parent)) for parent in parents)

    return "+".join(found.specifier() for found in wordnet.lexicons()), links


def _with_ancestors(senses: Iterable[int], parents: dict[int, list[int]]) -> list[int]:
    found = set(senses)
    pending = list(found)
    while pending and len(found) <= MAX_CLASSES:
        fresh = set(parents.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return sorted(found)


class Taxonomy:
    """The classes of a model's nouns: each noun's senses, and all their ancestors."""

    def __init__(self, counts: Counts, source: PathLike | None = None) -> None:
        self._counts = counts
        self._links: Callable[[], Links]
        if source is None:
            self.name, self._links = (
                "wordnet3.0",
                lambda: pl.read_parquet(WORDNET, glob=False).rows(),
            )
        elif os.fspath(source).startswith("wn:"):
            self.name, self._links = _lexicon_links(os.fspath(source).removeprefix("wn:"))
        else:
            data = read_bytes(source)
            self.name = xxhash.xxh3_64_hexdigest(data)[:12]
            self._links = lambda: _table_links(data, os.fspath(source))

    def _derive(self) -> Arrays:
        nouns = self._counts.index(roles.NOUN)
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        senses, parents = defaultdict(list), defaultdict(list)
        for word, class_, parent in self._links():
            if parent:
                parents[numbers[class_ or ""]].append(numbers[parent])
            word = tidy(word).lower() if word else ""
            for spelling in {word, word.replace("_", " ")} & nouns.keys():
                senses[nouns[spelling]].append(numbers[class_ or ""])
        if not senses:
            raise TableError("The taxonomy has none of the model's nouns. Check its language.")
        rows, first, size = [], [], 0
        for noun, own in senses.items():
            classes = _with_ancestors(own, parents)
            if len(classes) > MAX_CLASSES or (size := size + len(classes)) > MAX_MEMBERSHIPS:
                raise TableError(
                    f"The taxonomy is too deep: '{self._counts.word(noun)}' has over "
                    f"{MAX_CLASSES:,} classes, or all nouns over {MAX_MEMBERSHIPS:,}. Flatten it."
                )
            rows.append(np.column_stack([np.full(len(classes), noun), classes]))
            first.append(np.isin(classes, _with_ancestors(own[:1], parents)))
        pairs = np.concatenate(rows).astype(np.int32)
        names = np.frombuffer("\0".join(numbers).encode(), np.uint8)
        return {"pairs": pairs, "first": np.concatenate(first), "names": names}

    @cached_property
    def _stored(self) -> Arrays:
        return self._counts.cache.arrays(f"taxonomy {self.name}", self._derive)

    @cached_property
    def classes(self) -> list[str]:
        return self._stored["names"].tobytes().decode().split("\0")

    @cached_property
    def shares(self) -> csr_array:
        """Nouns by classes. Each noun's row is split evenly over its classes, and sums to 1."""
        noun, class_ = self._stored["pairs"].T
        cells = (1 / np.bincount(noun)[noun], (noun, class_))
        return csr_array(cells, shape=(len(self._counts), len(self.classes)))

    @cached_property
    def known(self) -> Mask:
        return sparse.row_sizes(self.shares) > 0

    def memberships(self, later: float) -> csr_array:
        """Nouns by classes: 1 for the classes of a noun's first sense, `later` for its others."""
        cells = (np.where(self._stored["first"], 1, later), tuple(self._stored["pairs"].T))
        return csr_array(cells, shape=self.shares.shape)

    def _derive_kin(self) -> Arrays:
        nouns = self._counts.index(roles.NOUN)
        first: dict[str, str | None] = {}
        parents: dict[str | None, str] = {}
        for word, class_, parent in self._links():
            if word:
                first.setdefault(tidy(word).lower().replace("_", " "), class_)
            if parent:
                parents.setdefault(class_, parent)
        # Nouns are in order of frequency, so each class is left with its commonest.
        named = {first[noun]: number for noun, number in reversed(nouns.items()) if noun in first}
        pairs = []
        for word, class_ in first.items():
            line = [class_, parents.get(class_), parents.get(parents.get(class_))]
            kin = next((named[own] for own in line if own in named), None)
            if kin is not None and word not in nouns:
                pairs.append((word, kin))
        return wordlists.arrange(pairs)

    def kin(self, word: str) -> int | None:
        """For a noun that the model lacks: a synonym that it has, or a noun just above it."""
        table = self._counts.cache.arrays(f"kin {self.name}", self._derive_kin)
        return next(iter(wordlists.look_up(table, word)), None)

    def under(self, classes: Collection[str], *, first_sense: bool = False) -> Mask:
        """Which words fall under one of `classes`, in any sense or in their first."""
        wanted = np.array([name.lower() in classes for name in self.classes])
        noun, class_ = self._stored["pairs"].T
        found = wanted[class_] & (self._stored["first"] if first_sense else True)
        return np.bincount(noun[found], minlength=len(self._counts)) > 0
