"""Complement coercion: the hidden verb in *the journalist began the article*."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit.measures.events import Answer, Event
from verbfit.measures.vf1.score import Vf1, logistic
from verbfit.measures.vf1.score import score as vf1_score
from verbfit.measures.vf2 import answers as vf2
from verbfit.notes import Kind
from verbfit.spaces.resources import Resources
from verbfit.words.taxonomy import EVENT

CANDIDATES, NEIGHBOURS = 60, 30
#: The weights of `Covert.features`. The first three were chosen on DTFit's typical events.
WEIGHTS = (1.0, 0.5, 2.0, 0.5)


class HiddenVerbs(NamedTuple):
    """Hidden verbs, the likeliest first; their probabilities; and each one's log-odds of fit."""

    verbs: Ints
    probability: Floats
    fit: Floats


class Covert:
    """Ranks what could be done to a noun, after a verb that asks for an event."""

    def __init__(self, resources: Resources, weights: Sequence[float] = WEIGHTS) -> None:
        self._resources, self._weights, self.vf1 = resources, weights, Vf1(resources)
        self._patients = resources.profile(roles.PATIENT)
        self._complements = resources.slots.fillers(roles.COMPLEMENT)
        self._as_complement = self._complements.sum(axis=0) + 0.5

    @cached_property
    def _by_noun(self) -> csr_array:
        return self._resources.plmi.weights(roles.PATIENT).T.tocsr()

    @cached_property
    def _common(self) -> tuple[Ints, Floats]:
        space = self._resources.associations.space
        nouns = np.flatnonzero(space.known & (sparse.row_sizes(self._by_noun) > 0))[:10_000]
        return nouns, space.rows(nouns)

    def _association(self, noun: int) -> Floats:
        """Each verb's PLMI with the noun as patient, with a little from similar nouns."""
        nouns, vectors = self._common
        nearest = nouns[
            np.argsort(-vectors @ self._resources.associations.space.vector(noun))[:NEIGHBOURS]
        ]
        borrowed = sparse.shares(self._by_noun[nearest]).sum(axis=0)
        return np.asarray(self._by_noun[[noun]].sum(axis=0) + 20 * borrowed / NEIGHBOURS)

    def features(self, event: Event) -> tuple[Ints, Floats]:
        """The candidates; each one's association, patient's and agent's fit, and lift."""
        association = self._association(event.noun)
        association[event.verb] = 0
        verbs = np.argsort(-association, kind="stable")[:CANDIDATES]
        verbs = verbs[association[verbs] > 0]

        def fits(role: str, noun: int) -> Floats:
            signals = self.vf1.signals([(verb, role, noun) for verb in verbs.tolist()])
            return np.nan_to_num(self.vf1.log_odds(signals))

        agent = dict(event.given).get(roles.AGENT)
        seen = self._complements[[event.verb]].sum(axis=0)
        expected = seen.sum() * self._as_complement[verbs] / self._as_complement.sum()
        return verbs, np.column_stack(
            [
                np.log(association[verbs]),
                fits(roles.PATIENT, event.noun),
                np.zeros(len(verbs)) if agent is None else fits(roles.AGENT, agent),
                np.log((seen[verbs] + 1) / (expected + 1)),
            ]
        )

    def rank(self, event: Event) -> HiddenVerbs:
        verbs, features = self.features(event)
        strength = np.exp(features @ self._weights)
        order = np.argsort(-strength, kind="stable")
        return HiddenVerbs(verbs[order], strength[order] / strength.sum(), features[order, 1])

    @cached_property
    def _eventive(self) -> Floats:
        taxonomy, slot = self._resources.taxonomy, self._patients
        verbs = self._complements.sum(axis=1)
        nouns = slot.counts @ (1.0 * taxonomy.under(EVENT, first_sense=True)) if taxonomy else 0
        return np.asarray((verbs + nouns) / (verbs + slot.tokens + 5))

    def wants_event(self, verb: int) -> float:
        """How far the verb takes verbs and event nouns, and not people, as its complement."""
        # *Was amazed to see* has a complement too, but *amaze* wants a person.
        return float(self._eventive[verb] * (1 - np.nan_to_num(self._patients.animate(verb))))


def _raised(resources: Resources, events: Sequence[Event], answers: list[Answer]) -> list[Answer]:
    """`answers`, raised where the verb wants an event and the patient brings one to mind."""
    covert = resources.keep(Covert, lambda: Covert(resources))
    for row, (event, (value, notes, _)) in enumerate(zip(events, answers, strict=True)):
        if (
            value is not None
            and event.role == roles.PATIENT
            and event.role not in dict(event.entries)
            and len((hidden := covert.rank(_as_counted(event))).verbs)
        ):
            repair = float(
                covert.wants_event(event.verb) * (hidden.probability @ logistic(hidden.fit))
            )
            if (1 - value) * repair > 0.1:
                verb = resources.counts.word(hidden.verbs[0])
                notes = (*notes, Kind.HIDDEN_VERB(verb))
            answers[row] = Answer(value + (1 - value) * repair, notes)
    return answers


def _as_counted(event: Event) -> Event:
    return event._replace(given=tuple((role, noun) for role, noun in event.given if noun >= 0))


def with_vf1(resources: Resources, events: Sequence[Event]) -> list[Answer]:
    return _raised(resources, events, vf1_score(resources, events))


def with_vf2(resources: Resources, events: Sequence[Event]) -> list[Answer]:
    return _raised(resources, events, vf2.score(resources, events))
