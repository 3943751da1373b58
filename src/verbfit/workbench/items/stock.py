"""The nouns that one call may offer, with their forms and the traits on which they are matched."""

from collections.abc import Mapping
from functools import cache, cached_property

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Mask
from verbfit.lexicon import kinds
from verbfit.lexicon.model import has_lexicon, open_lexicon
from verbfit.spaces.resources import Resources
from verbfit.words.spellings import in_variety
from verbfit.workbench.details import zipf
from verbfit.workbench.frequencies import Frequencies
from verbfit.workbench.items.gaps import Gap, NounForms, noun_forms

TRAITS = ("zipf", "form_zipf", "length", "concreteness")
_STUFFS = kinds.of("material liquid gas food")


class Stock:
    """A noun is known by its place in `words`, which has its number in the model."""

    def __init__(
        self, resources: Resources, texts: Mapping[int, str], frequencies: Frequencies, variety: str
    ) -> None:
        self._resources, self._frequencies, self.variety = resources, frequencies, variety
        self.words, self.texts = np.array(list(texts), np.intp), list(texts.values())
        self.forms, self.traits = cache(self._forms), cache(self._traits)

    @classmethod
    def in_one_spelling(
        cls, resources: Resources, words: list[int], frequencies: Frequencies, variety: str
    ) -> "Stock":
        """Of *colour* and *color*, only the commoner is kept, and it is spelt as `variety` does."""
        by_text: dict[str, int] = {}
        for word in words:
            text = resources.counts.word(word)
            if resources.counts.language.is_english:
                text = in_variety(text, roles.NOUN, variety)
            by_text.setdefault(text, word)
        return cls(resources, {w: text for text, w in by_text.items()}, frequencies, variety)

    def among(self, is_kept: Mask) -> "Stock":
        texts = {int(self.words[place]): self.texts[place] for place in np.flatnonzero(is_kept)}
        return Stock(self._resources, texts, self._frequencies, self.variety)

    @cached_property
    def _kinds(self) -> tuple[Floats, Mask, Mask]:
        """Each noun's concreteness, or NaN; whether it is a stuff; and whether it is a being."""
        if not has_lexicon(self._resources):
            none = np.zeros(len(self.words), np.bool_)
            return np.full(len(self.words), np.nan), none, none
        nouns = open_lexicon(self._resources).nouns
        rows = nouns.of_word[self.words]
        main, has_no_size = nouns.main[rows], np.isnan(nouns.scales["size"][rows])
        return kinds.concreteness(main), has_no_size & (main & _STUFFS > 0), main & kinds.BEING > 0

    @property
    def concreteness(self) -> Floats:
        """That of each noun's first sense."""
        return self._kinds[0]

    @cached_property
    def _english(self) -> list[NounForms]:
        _, stuffs, beings = self._kinds
        return [
            noun_forms(text, is_stuff=is_stuff, is_being=is_being)
            for text, is_stuff, is_being in zip(self.texts, stuffs, beings, strict=True)
        ]

    def _forms(self, gap: Gap | None) -> list[str]:
        """Each noun as it would stand in the gap; empty, if it cannot."""
        return self.texts if gap is None else [noun.in_gap(gap) or "" for noun in self._english]

    def place_of(self, text: str, gap: Gap | None) -> int | None:
        """That of a noun that suits the gap, as it was shown there or anywhere else."""
        for texts in (self.forms(gap), self.texts, self.forms(Gap.ANY if gap else None)):
            if text and text in texts and self.forms(gap)[texts.index(text)]:
                return texts.index(text)
        return None

    def suit(self, gap: Gap | None) -> Mask:
        return np.array(list(map(bool, self.forms(gap))))

    def _traits(self, gap: Gap | None) -> Floats:
        """A row for each noun, with its `TRAITS` in that gap."""
        forms = self.forms(gap)
        of_form = np.array(list(map(self._frequencies.zipf, forms)), np.float64)
        of_lemma = zipf(self._resources.counts, self.words)
        return np.column_stack([of_lemma, of_form, list(map(len, forms)), self.concreteness])

    def matched(self, gap: Gap | None) -> Floats:
        """Likewise, with a stand-in for what is missing: the lowest value that any noun has."""
        traits = self.traits(gap).copy()
        traits[:, 0] = np.log10(self._resources.counts.frequency[self.words])
        for column in traits.T:
            is_known = ~np.isnan(column)
            column[~is_known] = column[is_known].min() if is_known.any() else 0
        return traits
