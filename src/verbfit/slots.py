"""Roles as views of the counted relations."""

from scipy.sparse import csr_array

from verbfit import roles, sparse
from verbfit.counts import Counts

#: A verb's *to*-phrases are recipients if it has an indirect object this often.
DITRANSITIVE_SHARE = 0.01
PLACES = ("prep:in", "prep:at", "prep:on")


class Slots:
    """For each role, a matrix of verbs by fillers."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts

    def _derive(self, role: str) -> csr_array:
        counts = self.counts
        if role == roles.LOCATION:
            return counts.matrix(*PLACES)
        if role == roles.INSTRUMENT:
            return counts.matrix("prep:with")
        matrix = counts.matrix(role)
        if role == roles.RECIPIENT:
            ditransitive = matrix.sum(axis=1) >= DITRANSITIVE_SHARE * counts.frequency
            matrix = matrix + sparse.keep_rows(counts.matrix("prep:to"), ditransitive)
        return matrix

    def fillers(self, role: str) -> csr_array:
        """The counts of all fillers, the pooled pronouns and names among them."""
        return self.counts.cache.matrix(f"fillers {role}", lambda: self._derive(role))

    def nouns(self, role: str) -> csr_array:
        """The counts of common nouns alone, as in the papers."""

        def derive() -> csr_array:
            noun = self.counts.is_a(roles.NOUN)
            return sparse.keep_rows(
                sparse.keep_columns(self._derive(role), noun), ~self.counts.is_a(roles.POOL)
            )

        return self.counts.cache.matrix(f"nouns {role}", derive)
