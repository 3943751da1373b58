"""From the cues to the chance of each verdict, and to a score.

Three questions are asked in turn. Is any argument the wrong kind of thing? If not, does the world
rule any out? If not, is the event what one would expect? Only the last looks at the scene, so being
on topic never mends a violation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from verbfit._util.arrays import Floats, Ints
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.events import Event
from verbfit.measures.vf1.score import Vf1, logistic
from verbfit.measures.vf1.signals import SIGNALS
from verbfit.measures.vf2 import cues, scenes, sides
from verbfit.measures.vf2.arguments import Arguments, gather
from verbfit.measures.vf2.cues import Cues
from verbfit.measures.vf2.weights import Weights, fitted
from verbfit.spaces.base import DenseSpace

VERDICTS = TYPICAL, UNLIKELY, IMPOSSIBLE, VIOLATION = (
    "typical",
    "unlikely",
    "impossible",
    "violation",
)
#: The scores of a possible event run from here to 1, and of an impossible one between these two.
LEAST_POSSIBLE, IMPOSSIBLE_SCORES = 0.2, (0.05, 0.15)
#: How sharply, and around which chance of having no fault, typicality starts to count.
GATE = 12.0, 0.6
#: An event with more than this chance of a fault is not typical, however well it suits the scene.
DOUBT = 0.25


@dataclass(frozen=True)
class Assessment:
    """Events, with all that their scores and verdicts follow from."""

    arguments: Arguments
    cues: Cues
    scene: Cues
    weights: Weights
    #: What is added to each event's log-odds of being typical, and taken from those of its faults.
    lift: Floats | float = 0.0
    relief: Floats | float = 0.0

    @cached_property
    def violation(self) -> Floats:
        """For each argument, the log-odds of the first question; likewise the next two."""
        weights, found = self.weights, self.cues
        allowed, wrong = (weights.total(w, found) for w in (weights.violation, weights.wrong_kind))
        return np.where(found["wrong kind"] > 0, wrong, allowed) - self.relief

    @cached_property
    def impossible(self) -> Floats:
        return self.weights.total(self.weights.impossible, self.cues) - self.relief

    @cached_property
    def typical(self) -> Floats:
        own = self.weights.total(self.weights.typical, self.cues)
        # A pronoun is not like any listed noun, yet anyone may do what people usually do.
        least = self.weights.shape["anyone"] * (2 * np.nan_to_num(self.cues["kind in lists"]) - 1)
        return np.where(self.arguments.is_anyone & (least > 0), np.maximum(own, least), own)

    @cached_property
    def in_scene(self) -> Floats:
        return self.weights.total(self.weights.scene, self.scene)

    def _none(self, log_odds: Floats) -> Floats:
        """The chance that none of an event's arguments has a fault."""
        return np.multiply.reduceat(logistic(-log_odds), self.arguments.starts)

    @cached_property
    def _typicality(self) -> tuple[Floats, Floats]:
        """The log-odds that each event is typical; and how far its target lies above its mean."""
        arguments, own, shape = self.arguments, self.typical, self.weights.shape
        sizes = np.bincount(arguments.event)
        mean = np.bincount(arguments.event, own) / sizes
        worst = np.minimum.reduceat(own, arguments.starts)
        lead = np.bincount(arguments.event, (own - mean[arguments.event]) * arguments.is_target)
        whole = mean + shape["worst"] * (worst - mean)
        return whole + self.in_scene + self.lift, lead.astype(np.float64)

    @cached_property
    def chances(self) -> Floats:
        """Events by `VERDICTS`."""
        sound, possible = self._none(self.violation), self._none(self.impossible)
        typical = logistic(
            self._typicality[0] + self.weights.total(self.weights.ordinary, self.scene)
        )
        parts = possible * typical, possible * (1 - typical), 1 - possible
        return np.column_stack([*(sound * part for part in parts), 1 - sound])

    @cached_property
    def verdicts(self) -> Ints:
        """Each event's place in `VERDICTS`: the median one, but doubt never gives typical."""
        typical, _, impossible, violation = self.chances.T
        fault = impossible + violation
        passed = [violation > 0.5, fault > 0.5, (typical < 0.5) | (fault > DOUBT)]
        return np.asarray(np.count_nonzero(passed, axis=0))

    @cached_property
    def fit(self) -> Floats:
        """From 0 to 1. The target has more say in it than it has in the verdict."""
        (whole, lead), shape = self._typicality, self.weights.shape
        graded = logistic(shape["slope"] * (whole + shape["target"] * lead))
        sound, possible = self._none(self.violation), self._none(self.impossible)
        # So a likely fault stays below `LEAST_POSSIBLE`, however well it suits the scene.
        graded = graded * logistic(GATE[0] * (sound * possible - GATE[1]))
        low, high = IMPOSSIBLE_SCORES
        value = possible * (LEAST_POSSIBLE + (1 - LEAST_POSSIBLE) * graded)
        value += (1 - possible) * (low + (high - low) * graded)
        return sound * value

    def shifted(self, lift: Floats | float, relief: Floats | float = 0.0) -> "Assessment":
        return replace(self, lift=lift, relief=relief)


def assess(
    lexicon: EventLexicon,
    events: Sequence[Event],
    weights: Weights | None = None,
    outside: DenseSpace | None = None,
) -> Assessment:
    """An `outside` space gets half the corpus's say on the similarity of nouns."""
    arguments = gather(lexicon, events)
    counted = np.flatnonzero(arguments.word >= 0)
    queries = [(*arguments.slots[p][:2], int(arguments.word[p])) for p in counted.tolist()]
    place = {query: row for row, query in enumerate(dict.fromkeys(queries))}
    vf1 = Vf1(lexicon.resources, outside=outside)
    distinct = vf1.signals(list(place))
    signals = np.full((len(arguments.slots), len(SIGNALS)), np.nan)
    signals[counted] = distinct[[place[query] for query in queries]]
    found = cues.of_arguments(lexicon, arguments, signals)
    scene = scenes.of_events(lexicon, arguments, found, outside)
    scene |= sides.of_events(lexicon, arguments, found, vf1)
    return Assessment(arguments, found, scene, weights or fitted())
