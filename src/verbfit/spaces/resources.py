"""Everything that a measure may draw on, each part loaded when it is first asked for."""

from functools import cached_property

from verbfit._util.files import PathLike
from verbfit.errors import OptionError
from verbfit.spaces.associations import Associations
from verbfit.spaces.base import Space
from verbfit.spaces.plmi import PlmiSpace
from verbfit.spaces.slots import Slots
from verbfit.store.counts import Counts
from verbfit.words.taxonomy import Taxonomy


class Evidence:
    """A model's counts, and the views and spaces that a query's options pick."""

    def __init__(
        self,
        counts: Counts,
        *,
        vectors: PathLike | None = None,
        taxonomy: PathLike | None = None,
        weight: str = "uni",
        lm: str | None = None,
        instruments: str = "unfiltered",
    ) -> None:
        self.counts, self.vectors, self.weight = counts, vectors, weight.strip().lower()
        self.lm = lm
        self.own_taxonomy = taxonomy is not None
        available = self.own_taxonomy or counts.language.is_english
        self.taxonomy = Taxonomy(counts, taxonomy) if available else None
        self.slots = Slots(counts, self.taxonomy, instruments)
        self.plmi = PlmiSpace(self.slots)
        #: The recommended method's views and space.
        self.wide_slots = Slots(counts, self.taxonomy, "all")
        self.associations = Associations(counts, self.taxonomy)

    def require_taxonomy(self, measure: str) -> Taxonomy:
        if self.taxonomy is None:
            raise OptionError(
                f"{measure} needs a taxonomy, and the bundled one is English. "
                "Give --taxonomy a table of word, class and parent, or wn:LEXICON."
            )
        return self.taxonomy

    @cached_property
    def _outside(self) -> Space:
        from verbfit.spaces.outside import open_space

        return open_space(self.counts, self.vectors or "")

    def space(self, default: str) -> Space:
        """The space that was asked for, or else `plmi` or `svd`, as `default` says."""
        name = self.vectors or default
        return (
            self.plmi.full
            if name == "plmi"
            else self.plmi.reduced
            if name == "svd"
            else self._outside
        )
