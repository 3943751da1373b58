"""All that is known of a model's words. Each part is opened once, when it is first asked for."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from verbfit._util.budget import Budget
from verbfit._util.files import PathLike, fingerprint
from verbfit._util.workers import in_order
from verbfit.errors import OptionError
from verbfit.spaces.associations import Associations
from verbfit.spaces.base import Space
from verbfit.spaces.plmi import PlmiSpace
from verbfit.spaces.profiles import RoleProfile
from verbfit.spaces.slots import Relations, Slots
from verbfit.store.counts import Counts
from verbfit.store.derived import DerivedTable
from verbfit.words.inflections import Inflections
from verbfit.words.taxonomy import Taxonomy

T = TypeVar("T")


class Resources:
    """A model's counts, and the views and spaces on them. They live as long as the model."""

    def __init__(
        self, counts: Counts, taxonomy: PathLike | None = None, budget: Budget | None = None
    ) -> None:
        self.counts, self.own_taxonomy = counts, taxonomy is not None
        available = self.own_taxonomy or counts.language.is_english
        self.taxonomy = Taxonomy(counts, taxonomy) if available else None
        self.inflections, self._relations = Inflections(counts), Relations(counts)
        self._budget = budget or Budget()
        self.associations = Associations(counts, self.taxonomy, self._budget)
        self._kept: dict[object, Any] = {}
        #: The views of the published methods of fit; and of verbfit's own.
        self.slots, self.wide_slots = self.slots_with("unfiltered"), self.slots_with("all")
        self.plmi = PlmiSpace(self.slots)

    def keep(self, key: object, make: Callable[[], T]) -> T:
        """What `make` gives, made only once for each `key`."""
        if key not in self._kept:
            self._kept[key] = make()
        found: T = self._kept[key]
        return found

    def with_taxonomy(self, source: PathLike | None) -> "Resources":
        """The same counts under a user's taxonomy, on which several views and spaces depend."""
        if source is None:
            return self
        return self.keep(("taxonomy", fingerprint(source)), lambda: Resources(self.counts, source))

    def require_taxonomy(self, measure: str) -> Taxonomy:
        if self.taxonomy is None:
            raise OptionError(
                f"{measure} needs a taxonomy, and the bundled one is English. "
                "Give --taxonomy a table of word, class and parent, or wn:LEXICON."
            )
        return self.taxonomy

    def slots_with(self, instruments: str) -> Slots:
        return self.keep(
            ("slots", instruments), lambda: Slots(self._relations, self.taxonomy, instruments)
        )

    def profile(self, role: str) -> RoleProfile:
        return self.keep(
            ("profile", role), lambda: RoleProfile(self.wide_slots, self.associations, role)
        )

    def space(self, source: PathLike) -> Space:
        """`plmi`, `svd`, or the vectors of a file or a spaCy pipeline."""
        if source in ("plmi", "svd"):
            return self.plmi.full if source == "plmi" else self.plmi.reduced
        from verbfit.spaces.outside import open_space

        return self.keep(("space", fingerprint(source)), lambda: open_space(self.counts, source))

    @cached_property
    def derived_tables(self) -> list[DerivedTable]:
        """What a model needs, beside its counts, to be ready for `vf1`. Any it lacks are made."""
        kin = [self.taxonomy.kin_list.table] if self.taxonomy else []
        groups = [
            [*(self.taxonomy.tables if self.taxonomy else []), *self.associations.tables],
            [self._relations.table, *self.inflections.tables, *kin],
        ]
        if not all(table.is_stored for group in groups for table in group):
            from threadpoolctl import threadpool_limits

            # The second group is mostly plain Python, and runs while the first is in NumPy.
            with threadpool_limits(1, "blas"):
                list(
                    in_order(
                        lambda own: [t.content for t in own], groups, min(2, self._budget.jobs)
                    )
                )
        return [table for group in groups for table in group]

    @cached_property
    def derived_identity(self) -> str:
        checksums = " ".join(table.checksum for table in self.derived_tables)
        return hashlib.sha256(checksums.encode()).hexdigest()[:8]
