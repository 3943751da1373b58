"""The signals that the recommended method weighs. `docs/fit.md` gives the reason for each."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask, divide
from verbfit.measures.events import grouped
from verbfit.spaces.base import DenseSpace
from verbfit.spaces.resources import Evidence

SIGNALS = ("similar nouns", "similar verbs", "topic", "animacy", "pair", "role")
#: How much more the nearest neighbours count than the others.
SHARPNESS = 6.0
FILLERS, VERBS = 200, 100
#: A slot with fewer tokens borrows from similar verbs, as much as `BORROWED` fillers of its own.
THIN, BORROWED = 10, 3.0
#: With no taxonomy, every pair gets about the usual agreement in animacy.
NO_ANIMACY = 0.6


def closeness(space: DenseSpace, neighbours: csr_array, owners: Ints, words: Ints) -> Floats:
    """How near each word is to its owner's neighbours: a soft maximum of their cosines.

    NaN where the owner has no neighbour in the space, or the word no vector.
    """
    found = np.full(len(words), np.nan)
    for owner, places in grouped(owners.tolist()).items():
        others, weights = sparse.row(neighbours, owner)
        if not (known := space.known[others]).all():
            others, weights = others[known], weights[known] / (weights[known].sum() or 1)
        if len(others):
            near = space.rows(others)
            for place in places:
                # One product at a time, or the last digits would depend on the other rows.
                found[place] = weights @ np.exp(SHARPNESS * (near @ space.vector(words[place])))
    return np.where(space.known[words], np.log(found), np.nan)


class Slot:
    """What the counts say about one role, for all verbs."""

    def __init__(self, evidence: Evidence, role: str) -> None:
        self._evidence, self.role = evidence, role
        self._associations = evidence.associations
        self._slots = evidence.wide_slots
        self.counts = self._slots.fillers(role)
        self.tokens: Floats = self.counts.sum(axis=1)

    def _derived(self, what: str, derive: Callable[[], csr_array]) -> csr_array:
        taxonomy = self._evidence.taxonomy
        return self._slots.derived(f"{what}, {taxonomy and taxonomy.name}", self.role, derive)

    @cached_property
    def thin(self) -> Mask:
        return self.tokens < THIN

    def _borrowed(self, own: csr_array) -> csr_array:
        similar = sparse.keep_rows(self._associations.similar_verbs(), self.thin)
        return sparse.shares(similar @ sparse.shares(own))

    @cached_property
    def fillers(self) -> csr_array:
        """Each verb's commonest fillers, weighted by the root of their counts."""

        def derive() -> csr_array:
            spelling = self._evidence.counts.spelling
            roots = sparse.keep_columns(self.counts.sqrt(), self._associations.space.known)
            borrowed = BORROWED * self._borrowed(sparse.top(roots, FILLERS // 5, spelling))
            return sparse.shares(sparse.top(roots + borrowed, FILLERS, spelling))

        return self._derived("weighted fillers", derive)

    @cached_property
    def verbs(self) -> csr_array:
        """Likewise, the verbs that take each noun in this role."""

        def derive() -> csr_array:
            roots = self.counts.sqrt().T.tocsr()
            return sparse.shares(sparse.top(roots, VERBS, self._evidence.counts.spelling))

        return self._derived("weighted verbs", derive)

    @cached_property
    def animate(self) -> Floats:
        """The share of each verb's fillers that are animate, pronouns and names included."""
        animate = self.counts @ self._associations.animacy
        usual = animate.sum() / max(self.tokens.sum(), 1)
        expected = np.where(
            self.thin & (sparse.row_sizes(self.fillers) > 0),
            self.fillers @ self._associations.animacy,
            usual,
        )
        return np.asarray((animate + 2 * expected) / (self.tokens + 2))

    def _stacked(
        self, verbs: Ints, nouns: Ints, nearness: tuple[Floats, Floats, Floats], pairs: Floats
    ) -> Floats:
        similar_nouns, similar_verbs, topic = nearness
        # A signal that cannot be had takes the value of the one that is most like it.
        topic = np.where(np.isnan(topic), similar_nouns, topic)
        slot, noun = self.animate[verbs], self._associations.animacy[nouns]
        frequency = self._evidence.counts.frequency[verbs]
        return np.column_stack(
            [
                similar_nouns,
                np.where(np.isnan(similar_verbs), topic, similar_verbs),
                topic,
                np.log(np.nan_to_num(slot * noun + (1 - slot) * (1 - noun), nan=NO_ANIMACY)),
                np.log1p(1e4 * pairs / (frequency + 50)),
                np.log((self.tokens[verbs] + 1) / (frequency + 5)),
            ]
        )

    def signals(self, verbs: Ints, nouns: Ints) -> Floats:
        """A row of `SIGNALS` for each pair. The first is NaN if there is nothing to go by."""
        space, topics = self._associations.space, self._associations.associates(roles.VERB)
        nearness = (
            closeness(space, self.fillers, verbs, nouns),
            closeness(space, self.verbs, nouns, verbs),
            closeness(space, topics, nouns, verbs),
        )
        return self._stacked(verbs, nouns, nearness, sparse.cells(self.counts, verbs, nouns))

    def _with_vectors(self, pos: str) -> tuple[Ints, Floats]:
        space = self._associations.space
        words = np.flatnonzero(self._evidence.counts.is_a(pos) & space.known)
        return words, space.rows(words)

    @cached_property
    def _nouns(self) -> tuple[Ints, Floats]:
        return self._with_vectors(roles.NOUN)

    @cached_property
    def _all_verbs(self) -> tuple[Ints, Floats]:
        return self._with_vectors(roles.VERB)

    def all_nouns(self, verb: int) -> Floats:
        """The same for one verb and every word, by whole matrices. Only the nouns' rows are set."""
        space, (nouns, vectors), (verbs, others) = (
            self._associations.space,
            self._nouns,
            self._all_verbs,
        )
        fillers, weights = sparse.row(self.fillers, verb)
        likeness = np.zeros(len(space.known))
        likeness[verbs] = np.exp(SHARPNESS * (others @ space.vector(verb))) * space.known[verb]

        def log_mean(total: Floats, weight: Floats | float) -> Floats:
            return np.log(divide(total, np.where(total > 0, weight, 0)))

        topics = self._associations.associates(roles.VERB)
        similar_nouns = np.exp(vectors @ (SHARPNESS * space.rows(fillers).T)) @ weights.astype(
            np.float32
        )
        similar_verbs, topic = (
            log_mean(own @ likeness, own @ (1.0 * space.known))[nouns]
            for own in (self.verbs, topics)
        )
        nearness = log_mean(similar_nouns, 1.0), similar_verbs, topic
        found = np.full((len(likeness), len(SIGNALS)), np.nan)
        pairs = self.counts[[verb]].sum(axis=0)[nouns]
        found[nouns] = self._stacked(np.full(len(nouns), verb), nouns, nearness, pairs)
        return found


def relatedness(evidence: Evidence, space: DenseSpace, pairs: Sequence[tuple[int, int]]) -> Floats:
    """How much two nouns belong to one scene: each one's closeness to the other's associates."""
    a, b = np.array(pairs, np.intp).reshape(-1, 2).T
    both = closeness(
        space, evidence.associations.associates(roles.NOUN), np.append(a, b), np.append(b, a)
    )
    forward, backward = np.split(both, 2)
    return np.asarray((np.fmax(forward, backward) + np.fmin(forward, backward)) / 2)
