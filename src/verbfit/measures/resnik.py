"""Resnik's (1993, 1996) selectional preference strength and selectional association."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit.measures.events import Answer, Event, grouped, no_fillers
from verbfit.notes import Kind
from verbfit.spaces.resources import Resources


class Divergence:
    """How far each verb's fillers lie from those of all verbs, in classes or in words."""

    def __init__(self, counts: csr_array, shares: csr_array | None) -> None:
        """`shares` splits each noun over its classes; without it, a noun is its own class."""
        self._counts, self._shares = counts, shares
        totals = counts.sum(axis=0) if shares is None else counts.sum(axis=0) @ shares
        self._prior = totals / max(totals.sum(), 1)

    def terms(self, verb: int) -> tuple[Ints, Floats]:
        """The verb's classes, and each one's part of its divergence, in bits."""
        classes, mass = sparse.row(self._counts, verb)
        if self._shares is not None:
            part = self._shares[classes]
            classes, place = np.unique(part.indices, return_inverse=True)
            spread = part.data * np.repeat(mass, sparse.row_sizes(part))
            mass = np.asarray(np.bincount(place, spread), np.float64)
        posterior = mass / mass.sum()
        return classes, posterior * np.log2(posterior / self._prior[classes])

    def strength(self, verb: int) -> float:
        return max(0.0, float(self.terms(verb)[1].sum()))


def resnik(resources: Resources, events: Sequence[Event]) -> list[Answer]:
    """The highest share of the verb's preference strength that one of the noun's classes has."""
    taxonomy = resources.require_taxonomy("resnik")
    divergences = {
        role: Divergence(resources.slots.nouns(role), taxonomy.shares)
        for role in {event.role for event in events}
    }
    answers = [Answer(None)] * len(events)
    for (verb, role), places in grouped(event[:2] for event in events).items():
        classes, terms = divergences[role].terms(verb)
        by_class = np.zeros(len(taxonomy.classes))
        by_class[classes] = terms
        for place in places:
            own, _ = sparse.row(taxonomy.shares, events[place].noun)
            if not len(classes):
                answers[place] = no_fillers(resources.counts, verb, role)
            elif not len(own):
                noun = resources.counts.word(events[place].noun)
                answers[place] = Answer(None, (Kind.NOT_IN_TAXONOMY(noun),))
            elif terms.sum() < 1e-12:
                answers[place] = Answer(None, (Kind.NO_PREFERENCE(),))
            else:
                answers[place] = Answer(float(by_class[own].max() / terms.sum()))
    return answers
