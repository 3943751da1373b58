"""What the lexicon knows of nouns, as columns. A noun is known by its row."""

from functools import cached_property

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.lexicon import index, kinds, peers
from verbfit.spaces import packing
from verbfit.spaces.resources import Resources

#: Coordinates are whole numbers, in units of one over this. Their products are then exact, and
#: so the same in any batch and on any machine.
STEPS = 160
#: A name is taken for a person, but may be a place, a company, or an author's works.
_NAME_KINDS = "human group place work"
_PERSON_SIZE, _PERSON_HARDNESS = 4, 3


class Nouns:
    """After the index's rows come one for any name, and a last one, -1, for an unknown noun."""

    def __init__(
        self,
        resources: Resources,
        table: pl.DataFrame,
        entries: pl.DataFrame,
        vectors: pl.DataFrame | None,
    ) -> None:
        self._resources, self.entries, self._encoded = resources, entries, vectors
        self.texts: list[str] = [*table["text"].to_list(), roles.ANY_NAME]
        self.rows = {text: row for row, text in enumerate(self.texts)}
        self.name = self.rows[roles.ANY_NAME]

        def column(name: str, *last: int) -> Ints:
            return np.append(table[name].to_numpy(), last)

        self.word, self._vector, self.entry = (
            column(n, -1, -1) for n in ("word", "vector", "entry")
        )
        self.source = column("source", index.OWN, index.OWN)
        #: The kinds of the commonest sense, and of any; 0 where there is no entry.
        self.main = column("main", kinds.of("human"), 0)
        self.senses = column("senses", kinds.of(_NAME_KINDS), 0)
        #: Each noun's step on each scale, or NaN.
        self.scales = {
            "size": self._scale("size", _PERSON_SIZE),
            "hard": self._scale("hardness", _PERSON_HARDNESS),
        }
        #: The row of each of the model's words.
        self.of_word = np.full(len(resources.counts), -1)
        self.of_word[self.word[self.word >= 0]] = np.flatnonzero(self.word >= 0)
        self.of_word[resources.counts.is_a(roles.POOL)] = self.name
        self._scenes: dict[int, Ints] = {}
        self._peers: dict[int, Ints] = {}

    def _scale(self, name: str, of_names: int) -> Floats:
        steps = np.append(self.entries[name].cast(pl.Float64, strict=False).to_numpy(), np.nan)[
            self.entry
        ]
        steps[self.name] = of_names
        return steps

    def find(self, words: str) -> Ints:
        """The rows of a list in an entry."""
        return np.array([self.rows[word.replace("_", " ")] for word in words.split()], np.intp)

    def row_of(self, word: int, entry: str = "") -> int:
        """The row of one of the model's words, unless the `entry` for what was typed is given."""
        return self.rows[entry] if entry else int(self.of_word[word])

    def own(self, text: str) -> bool:
        """Whether `text` has an entry of its own."""
        return (
            (row := self.rows.get(text, -1)) >= 0
            and self.entry[row] >= 0
            and self.source[row] == index.OWN
        )

    def kinds_of(self, text: str) -> tuple[int, int]:
        """The kinds of the first sense of its own entry, and of all; 0 if it has none."""
        row = self.rows[text] if self.own(text) else -1
        return int(self.main[row]), int(self.senses[row])

    @cached_property
    def _lists(self) -> dict[str, list[str]]:
        return {name: [*self.entries[name].to_list(), ""] for name in ("scene", "verbs")}

    def scene(self, row: int) -> Ints:
        if row not in self._scenes:
            self._scenes[row] = self.find(self._lists["scene"][self.entry[row]])
        return self._scenes[row]

    def verbs(self, row: int) -> list[str]:
        return [verb.replace("_", " ") for verb in self._lists["verbs"][self.entry[row]].split()]

    @cached_property
    def _space(self) -> tuple[Floats, Ints, Floats]:
        """Vectors of whole numbers, the last all 0; each noun's place there, and its length."""
        if self._encoded is not None:
            whole, place = packing.whole_numbers(self._encoded), self._vector
        else:
            space = self._resources.associations.space
            known = np.flatnonzero((self.word >= 0) & space.known[self.word])
            whole, place = (
                np.rint(space.rows(self.word[known]) * STEPS),
                np.full(len(self.word), -1),
            )
            place[known] = np.arange(len(known))
        lengths = np.append(np.sqrt(np.einsum("ij,ij->i", whole, whole), dtype=np.float64), np.nan)
        return whole if len(whole) else np.zeros((1, 1), np.float32), place, lengths[place]

    @cached_property
    def _has_vector(self) -> Mask:
        return np.asarray(~np.isnan(self._space[2]))

    @cached_property
    def _has_entry(self) -> Mask:
        return np.asarray((self.entry >= 0) & (self.source == index.OWN))

    @cached_property
    def has_entry_only(self) -> Mask:
        """Whether each noun has its own entry, but no vector either here or from the corpus."""
        in_corpus = (self.word >= 0) & self._resources.associations.space.known[self.word]
        return np.asarray(self._has_entry & ~self._has_vector & ~in_corpus)

    @cached_property
    def _needs_peers(self) -> bool:
        return bool(self.has_entry_only.any())

    def peers(self, row: int) -> Ints:
        """For a noun that `has_entry_only`, some of its kind that have vectors; there may be none.

        Those of *toy truck* are small objects, near to *toy*, *truck* and the nouns of its scene.
        """
        if row not in self._peers:
            shares_a_kind = self.main & self.main[row] > 0
            candidates = np.flatnonzero(self._has_entry & self._has_vector & shares_a_kind)
            # Words are numbered by falling frequency, so a tie goes to the commoner noun.
            words = self.word[candidates]
            candidates = candidates[np.lexsort((words, words < 0))]
            parts = [self.rows.get(part, -1) for part in self.texts[row].replace("-", " ").split()]
            hints = np.array([*parts, *self.scene(row)], np.intp)
            cosines = self._cosines(candidates, hints[self._has_vector[hints]])
            scales = self.scales.values()
            self._peers[row] = peers.likest(row, candidates, self.main, scales, cosines)
        return self._peers[row]

    def _cosines(self, rows: Ints, others: Ints) -> Floats:
        whole, place, lengths = self._space
        products = whole.take(place.take(rows), axis=0) @ whole.take(place.take(others), axis=0).T
        cosines: Floats = products / (lengths.take(rows)[:, None] * lengths.take(others))
        return cosines

    def cosines(self, rows: Ints, others: Ints) -> Floats:
        """Each of `rows` by each of `others`; NaN where one has no vector, unless they are one.

        A noun of `rows` that `has_entry_only` gets the mean cosines of its `peers`. One of
        `others` does not, so that a guess at it never moves the score of another noun.
        """
        cosines = self._cosines(rows, others)
        if self._needs_peers:
            for place in np.flatnonzero(self.has_entry_only[rows]):
                if len(stand_ins := self.peers(int(rows[place]))):
                    cosines[place] = sum(self._cosines(stand_ins, others)) / len(stand_ins)
        cosines[rows[:, None] == others] = 1
        return cosines
