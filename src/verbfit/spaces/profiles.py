"""What the counts say about one role, for all verbs: the knowledge that `vf1` scores from."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.spaces.associations import Associations
from verbfit.spaces.slots import Slots

FILLERS, VERBS = 200, 100
#: A slot with fewer tokens borrows from similar verbs, as much as `BORROWED` fillers of its own.
THIN, BORROWED = 10, 3.0


class RoleProfile:
    """Each verb's fillers in a role, and each noun's verbs."""

    def __init__(self, slots: Slots, associations: Associations, role: str) -> None:
        self._associations, self._spelling = associations, slots.counts.spelling
        self.counts = slots.fillers(role)
        self.tokens: Floats = self.counts.sum(axis=1)
        self.thin: Mask = self.tokens < THIN
        self._fillers: dict[int, tuple[Ints, Floats]] = {}

    def _strongest(self, words: Ints, weights: Floats, k: int) -> tuple[Ints, Floats]:
        keep = sparse.highest(weights, k, self._spelling.take(words))
        return words[keep], weights[keep] / (weights[keep].sum() or 1)

    def _roots(self, verb: int) -> tuple[Ints, Floats]:
        nouns, counts = sparse.row(self.counts, verb)
        known = self._associations.space.known.take(nouns)
        return nouns[known], np.sqrt(counts[known])

    def _with_borrowed(self, verb: int) -> tuple[Ints, Floats]:
        similar, likeness = sparse.row(self._associations.similar_verbs, verb)
        lent = [self._strongest(*self._roots(other), FILLERS // 5) for other in similar.tolist()]
        total = sum(say for say, (nouns, _) in zip(likeness, lent, strict=True) if len(nouns)) or 1
        parts = [self._roots(verb)]
        parts += [
            (n, w * say * BORROWED / total) for say, (n, w) in zip(likeness, lent, strict=True)
        ]
        nouns, weights = map(np.concatenate, zip(*parts, strict=True))
        nouns, place = np.unique(nouns, return_inverse=True)
        return nouns, np.bincount(place, weights).astype(np.float64)

    def fillers(self, verb: int) -> tuple[Ints, Floats]:
        """The verb's commonest fillers, weighted by the root of their counts."""
        if verb not in self._fillers:
            found = self._with_borrowed(verb) if self.thin[verb] else self._roots(verb)
            self._fillers[verb] = self._strongest(*found, FILLERS)
        return self._fillers[verb]

    @cached_property
    def _by_noun(self) -> csr_array:
        return self.counts.T.tocsr().sqrt()

    def verbs(self, noun: int) -> tuple[Ints, Floats]:
        """Likewise, the verbs that take the noun in this role."""
        return self._strongest(*sparse.row(self._by_noun, noun), VERBS)

    @cached_property
    def all_verbs(self) -> csr_array:
        """The same for every noun."""
        return sparse.shares(sparse.top(self._by_noun, VERBS, self._spelling))

    @cached_property
    def _animate_tokens(self) -> tuple[Floats, float]:
        """How many of each verb's fillers are animate; and their share over all verbs."""
        animate = self.counts @ self._associations.animacy
        return animate, animate.sum() / max(self.tokens.sum(), 1)

    def animate(self, verb: int) -> float:
        """The share of the verb's fillers that are animate, pronouns and names included."""
        animate, expected = self._animate_tokens
        if self.thin[verb] and len((own := self.fillers(verb))[0]):
            expected = float(own[1] @ self._associations.animacy[own[0]])
        return float((animate[verb] + 2 * expected) / (self.tokens[verb] + 2))
