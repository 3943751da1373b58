"""Roles as views of the counted relations."""

from collections.abc import Callable

from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit.errors import OptionError, choose
from verbfit.store.counts import Counts
from verbfit.words.taxonomy import ARTIFACT, TIME, Taxonomy

#: A verb's *to*-phrases are recipients if it has an indirect object this often.
DITRANSITIVE_SHARE = 0.01
PLACES = ("prep:in", "prep:at", "prep:on")
WITH = "prep:with"
#: What counts as an instrument. The published methods of fit take `unfiltered`: all of `prep:with`.
INSTRUMENTS = ("with+use", "with", "first-sense", "unfiltered", "all")


class Slots:
    """For each role, a matrix of verbs by fillers."""

    def __init__(
        self, counts: Counts, taxonomy: Taxonomy | None, instruments: str = "unfiltered"
    ) -> None:
        self.counts, self._taxonomy = counts, taxonomy
        self.instruments = choose("definition of instruments", instruments, INSTRUMENTS)

    def _relations(self, role: str, english: tuple[str, ...]) -> tuple[str, ...]:
        """The role itself, where the corpus names it; else the English prepositions."""
        arcs = self.counts.manifest.arcs
        if role in arcs or self.counts.manifest.roles == "semantic":
            return (role,)
        if not self.counts.language.is_english:
            marked = sorted(
                (name for name in arcs if name.startswith(("prep:", "case:"))),
                key=lambda n: -arcs[n],
            )
            raise OptionError(
                f"The {role} is defined by English prepositions, and this model is not English. "
                "Name a preposition or case as the role: "
                f"{', '.join(marked[:8]) or 'prep:X or case:X'}."
            )
        return english

    def _instruments(self) -> csr_array:
        tools = [roles.USE] * (self.instruments in ("with+use", "all"))
        matrix = self.counts.matrix(*self._relations(roles.INSTRUMENT, (WITH,)), *tools)
        if self.instruments in ("unfiltered", "all") or self._taxonomy is None:
            return matrix
        artifact = self._taxonomy.under(ARTIFACT, first_sense=self.instruments == "first-sense")
        if not artifact.any():
            raise OptionError(
                "The taxonomy has no noun under a class named 'artifact'. "
                "Add that class, or use --instruments unfiltered."
            )
        return sparse.keep_columns(matrix, artifact)

    def _derive(self, role: str) -> csr_array:
        counts = self.counts
        if role == roles.INSTRUMENT:
            return self._instruments()
        if role == roles.LOCATION:
            matrix = counts.matrix(*self._relations(role, PLACES))
            if self._taxonomy is None:
                return matrix
            # By its first sense, or *school* would be a time too.
            return sparse.keep_columns(matrix, ~self._taxonomy.under(TIME, first_sense=True))
        matrix = counts.matrix(role)
        if role == roles.RECIPIENT:
            ditransitive = matrix.sum(axis=1) >= DITRANSITIVE_SHARE * counts.frequency
            matrix = matrix + sparse.keep_rows(counts.matrix(counts.language.to), ditransitive)
        return matrix

    def derived(self, what: str, role: str, derive: Callable[[], csr_array]) -> csr_array:
        """A matrix made from the view of `role`, cached under all that the view depends on."""
        taxonomy = self._taxonomy and self._taxonomy.name
        depends = {roles.LOCATION: taxonomy, roles.INSTRUMENT: (taxonomy, self.instruments)}
        return self.counts.cache.matrix(repr((what, role, depends.get(role))), derive)

    def fillers(self, role: str) -> csr_array:
        """The counts of all fillers, the pooled pronouns and names among them."""
        return self.derived("fillers", role, lambda: self._derive(role))

    def nouns(self, role: str) -> csr_array:
        """The counts of common nouns alone, as in the papers."""

        def derive() -> csr_array:
            common = sparse.keep_columns(self._derive(role), self.counts.is_a(roles.NOUN))
            return sparse.keep_rows(common, ~self.counts.is_a(roles.POOL))

        return self.derived("nouns", role, derive)
