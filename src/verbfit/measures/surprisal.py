"""The chance of each noun in a slot, given the verb and the other arguments. It sums to 1."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats
from verbfit.spaces.resources import Resources


class ExpectancyWeights(NamedTuple):
    """Fitted on held-out text by scripts/fit_surprisal.py."""

    #: How much of each count goes to the nouns that are like the slot's fillers.
    discount: float = 0.87
    #: The powers of a noun's frequency in the role, of its nearness to the slot's fillers, and of
    #: its nearness to each other argument.
    frequency: float = 0.55
    slot: float = 5.45
    context: float = 3.58


WEIGHTS = ExpectancyWeights()


class Expectancy:
    """Distributions over `nouns`, which are all the model's."""

    def __init__(self, resources: Resources) -> None:
        self._resources, space = resources, resources.associations.space
        self.nouns = np.flatnonzero(resources.counts.is_a(roles.NOUN))
        self._vectors = space.rows(self.nouns) * space.known[self.nouns, None]

    def _in_role(self, role: str) -> Floats:
        """Each noun's count in the role, with a little of its frequency so that none is 0."""

        def count() -> Floats:
            totals = self._resources.profile(role).counts.sum(axis=0)[self.nouns]
            frequency = self._resources.counts.frequency[self.nouns]
            return np.asarray(totals + len(frequency) * frequency / frequency.sum())

        return self._resources.keep(("nouns in", role), count)

    def slot(self, verb: int, role: str, weights: ExpectancyWeights = WEIGHTS) -> Floats:
        profile, space = self._resources.profile(role), self._resources.associations.space
        centre = space.add(*profile.fillers(verb))
        centre /= np.linalg.norm(centre) or 1
        nearness = (self._vectors @ centre.astype(np.float32)).astype(np.float64)
        unseen = self._in_role(role) ** weights.frequency * np.exp(weights.slot * nearness)
        counts = np.zeros(len(self._resources.counts))
        fillers, tallies = sparse.row(profile.counts, verb)
        counts[fillers] = tallies - weights.discount
        kept = counts[self.nouns]
        spare = weights.discount * np.count_nonzero(kept) + 1
        return np.asarray((kept + spare * unseen / unseen.sum()) / (kept.sum() + spare))

    def given(
        self, slot: Floats, others: Sequence[int], weights: ExpectancyWeights = WEIGHTS
    ) -> Floats:
        """`slot`, leaning towards the nouns that go with `others`."""
        space = self._resources.associations.space
        if not (known := [noun for noun in others if space.known[noun]]):
            return slot
        nearness = (self._vectors @ space.rows(known).sum(axis=0)).astype(np.float64)
        chances = slot * np.exp(weights.context * nearness)
        return np.asarray(chances / chances.sum())


def expectancy(resources: Resources) -> Expectancy:
    return resources.keep(Expectancy, lambda: Expectancy(resources))
