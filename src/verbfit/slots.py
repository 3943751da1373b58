"""Roles as views of the counted relations."""

from collections.abc import Callable

from scipy.sparse import csr_array

from verbfit import roles, sparse
from verbfit.counts import Counts
from verbfit.errors import OptionError, choose
from verbfit.taxonomy import ARTIFACT, TIME, Taxonomy

#: A verb's *to*-phrases are recipients if it has an indirect object this often.
DITRANSITIVE_SHARE = 0.01
PLACES = ("prep:in", "prep:at", "prep:on")
WITH = "prep:with"
#: What counts as an instrument. Methods of fit take `unfiltered`: all of `prep:with`.
INSTRUMENTS = ("with+use", "with", "first-sense", "unfiltered")


class Slots:
    """For each role, a matrix of verbs by fillers."""

    def __init__(
        self, counts: Counts, taxonomy: Taxonomy | None, instruments: str = "unfiltered"
    ) -> None:
        self.counts, self._taxonomy = counts, taxonomy
        self.instruments = choose("definition of instruments", instruments, INSTRUMENTS)

    def _instruments(self) -> csr_array:
        matrix = self.counts.matrix(WITH, *[roles.USE] * (self.instruments == "with+use"))
        if self.instruments == "unfiltered" or self._taxonomy is None:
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
        if role in counts.manifest.arcs and role in (roles.LOCATION, roles.INSTRUMENT):
            return counts.matrix(role)  # The corpus names this role itself.
        if role == roles.INSTRUMENT:
            return self._instruments()
        if role == roles.LOCATION:
            matrix = counts.matrix(*PLACES)
            if self._taxonomy is None:
                return matrix
            # By its first sense, or *school* would be a time too.
            return sparse.keep_columns(matrix, ~self._taxonomy.under(TIME, first_sense=True))
        matrix = counts.matrix(role)
        if role == roles.RECIPIENT:
            ditransitive = matrix.sum(axis=1) >= DITRANSITIVE_SHARE * counts.frequency
            matrix = matrix + sparse.keep_rows(counts.matrix("prep:to"), ditransitive)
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
