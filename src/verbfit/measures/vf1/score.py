"""`vf1`: a weighted sum of a few signals, squashed to between 0 and 1.

Any change to its scores makes a new version, under a new name.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, divide
from verbfit.measures.events import Answer, Event, grouped, no_fillers, no_vector
from verbfit.measures.prototype import Query
from verbfit.measures.vf1.signals import SIGNALS, closeness, pair_signals, relatedness, slot_signals
from verbfit.notes import Kind
from verbfit.spaces.base import DenseSpace
from verbfit.spaces.resources import Resources
from verbfit.words.names import PERSON


@dataclass(frozen=True)
class SignalWeights:
    """Fitted on the `tune` datasets by scripts/fit_weights.py."""

    signals: tuple[float, ...] = (0.48, 0.13, 0.24, 0.24, 0.03, 0.06)
    bias: float = -1.22
    #: The weight of the arguments' relatedness, and the relatedness that changes nothing.
    context: float = 2.0
    neutral: float = 0.35
    #: Another argument lowers the score by as much as its own log-odds fall below this.
    misfit: float = -1.0


WEIGHTS = SignalWeights()


def logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


def _mean_of(own: Floats, other: Floats) -> Floats:
    return np.where(np.isnan(other), own, (own + other) / 2)


class Vf1:
    """Works out the method's parts. An `outside` space gets half the say on nouns' similarity."""

    def __init__(
        self,
        resources: Resources,
        weights: SignalWeights = WEIGHTS,
        outside: DenseSpace | None = None,
    ) -> None:
        self._resources, self.weights, self._outside = resources, weights, outside

    def signals(self, queries: Sequence[Query]) -> Floats:
        found = np.empty((len(queries), len(SIGNALS)))
        for role, places in grouped(role for _, role, _ in queries).items():
            verbs, nouns = np.array([queries[place][::2] for place in places], np.intp).T
            found[places] = pair_signals(self._resources, role, verbs, nouns)
            if self._outside:
                slot = self._resources.profile(role)
                found[places, 0] = _mean_of(
                    found[places, 0], closeness(self._outside, slot.fillers, verbs, nouns)
                )
        return found

    def log_odds(self, signals: Floats) -> Floats:
        return np.asarray((signals * self.weights.signals).sum(axis=1) + self.weights.bias)

    def all_nouns(self, verb: int, role: str) -> Floats:
        """Every noun's log-odds in a slot, by word number; NaN for other words."""
        return self.log_odds(slot_signals(self._resources, role, verb))

    def relatedness(self, events: Sequence[Event]) -> Floats:
        """For each event, the mean relatedness of its noun to the other arguments, or NaN."""
        # A pronoun or a name says nothing about the scene.
        person = self._resources.counts.index(roles.NOUN).get(PERSON)
        pairs = [
            (row, (e.noun, g))
            for row, e in enumerate(events)
            for _, g in e.given
            if person not in (e.noun, g)
        ]
        owner, nouns = np.array([row for row, _ in pairs], np.intp), [pair for _, pair in pairs]
        values = relatedness(self._resources, self._resources.associations.space, nouns)
        if self._outside:
            values = _mean_of(values, relatedness(self._resources, self._outside, nouns))
        known = ~np.isnan(values)
        sums, sizes = (np.bincount(owner[known], w, len(events)) for w in (values[known], None))
        return divide(sums, sizes)

    def context(self, signals: Floats, relatedness: Floats) -> Floats:
        # Being on topic does not mend a violation (Paczynski & Kuperberg 2012).
        agreement = np.exp(signals[:, SIGNALS.index("animacy")])
        related = np.nan_to_num(relatedness - self.weights.neutral)
        return np.asarray(self.weights.context * related * agreement)

    def parts(self, events: Sequence[Event]) -> tuple[Floats, Floats, Floats]:
        """The nouns' signals; and what the other arguments add, by relatedness and by their fit."""
        queries = list(
            dict.fromkeys(
                (e.verb, role, noun) for e in events for role, noun in e.arguments.items()
            )
        )
        signals, place = self.signals(queries), {query: row for row, query in enumerate(queries)}
        fits = self.log_odds(signals).tolist()
        own = [place[event[:3]] for event in events]

        def others(event: Event, target: float) -> float:
            theirs = [fits[place[event.verb, role, noun]] for role, noun in event.given]
            theirs = [fit for fit in theirs if not math.isnan(fit)]
            if event.whole:
                return (sum(theirs) + target) / (len(theirs) + 1) - target
            return sum(min(0.0, fit - self.weights.misfit) for fit in theirs)

        context = self.context(signals[own], self.relatedness(events))
        return (
            signals[own],
            context,
            np.array([others(e, fits[row]) for e, row in zip(events, own, strict=True)]),
        )

    def event_log_odds(self, events: Sequence[Event]) -> Floats:
        signals, context, others = self.parts(events)
        return self.log_odds(signals) + context + others

    def answers(self, events: Sequence[Event], log_odds: Floats) -> list[Answer]:
        """The scores, each with a note where it rests on other verbs, or why there is none."""
        resources, known = self._resources, self._resources.associations.space.known

        def answer(event: Event, value: float) -> Answer:
            if math.isnan(value):
                return (
                    no_fillers(resources.counts, event.verb, event.role)
                    if known[event.noun]
                    else no_vector(resources.counts, event.noun)
                )
            notes = []
            for role, noun in event.arguments.items():
                slot = resources.profile(role)
                if not (known[noun] and len(slot.fillers(event.verb)[0])):
                    notes.append(Kind.LEFT_OUT(role))
                elif slot.thin[event.verb]:
                    verb, seen = resources.counts.word(event.verb), int(slot.tokens[event.verb])
                    notes.append(Kind.THIN_SLOT(verb, seen, role))
            return Answer(value, tuple(notes))

        return [
            answer(e, value) for e, value in zip(events, logistic(log_odds).tolist(), strict=True)
        ]


def score(resources: Resources, events: Sequence[Event]) -> list[Answer]:
    vf1 = Vf1(resources)
    return vf1.answers(events, vf1.event_log_odds(events))
