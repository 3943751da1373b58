"""Events, assessed: their cues, chances, scores and verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from verbfit._util.arrays import Floats, Ints
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.events import Event
from verbfit.measures.vf1.score import Vf1
from verbfit.measures.vf1.signals import SIGNALS
from verbfit.measures.vf2.arguments import Arguments, gather
from verbfit.measures.vf2.cues import CUES
from verbfit.measures.vf2.declaration import Cues, Sum
from verbfit.measures.vf2.evidence import Evidence
from verbfit.measures.vf2.formula import Formula
from verbfit.measures.vf2.weights import CueWeights, fitted
from verbfit.spaces.base import DenseSpace

VERDICTS = TYPICAL, UNLIKELY, IMPOSSIBLE, VIOLATION = (
    "typical",
    "unlikely",
    "impossible",
    "violation",
)
#: An event with more than this chance of a fault is not typical, however well it suits the scene.
DOUBT = 0.25


@dataclass(frozen=True)
class Assessment:
    """Events, with all that their scores and verdicts follow from."""

    arguments: Arguments
    #: The cues of each argument, and of each event.
    cues: Cues
    scene: Cues
    weights: CueWeights
    #: See `shifted`.
    lift: Floats | float = 0.0
    relief: Floats | float = 0.0

    def terms(self, which: Sum) -> Cues:
        """What each cue adds to one of the sums."""
        return self.weights.terms(which, self.cues | self.scene)

    @cached_property
    def formula(self) -> Formula:
        """The steps from the sums to the scores, such as each argument's log-odds of a fault."""
        values = self.cues | self.scene
        sums = {which: self.weights.total(which, values) for which in Sum}
        shape = self.weights.shape
        return Formula(np, self.arguments, self.cues, sums, shape, self.lift, self.relief)

    @property
    def fit(self) -> Floats:
        """Each event's score: 0.80 for *the mechanic checked the engine*."""
        return np.asarray(self.formula.fit)

    @property
    def chances(self) -> Floats:
        """Events by `VERDICTS`. Each row adds up to 1."""
        return np.asarray(self.formula.chances)

    @cached_property
    def verdicts(self) -> Ints:
        """Each event's place in `VERDICTS`: the median one, but doubt never gives typical."""
        typical, _, impossible, violation = self.chances.T
        fault = impossible + violation
        passed = [violation > 0.5, fault > 0.5, (typical < 0.5) | (fault > DOUBT)]
        return np.asarray(np.count_nonzero(passed, axis=0))

    def shifted(self, lift: Floats | float, relief: Floats | float = 0.0) -> "Assessment":
        """The same events, with other log-odds.

        `lift` is added to each event's of being typical. `relief` is taken from each argument's of
        being a violation, and of being impossible.
        """
        return replace(self, lift=lift, relief=relief)


def _signals(vf1: Vf1, arguments: Arguments) -> Floats:
    """A row of `vf1`'s signals for each argument; NaN for a noun that the corpus lacks."""
    counted = np.flatnonzero(arguments.word >= 0)
    queries = [(*arguments.slots[p][:2], int(arguments.word[p])) for p in counted.tolist()]
    row_of = {query: row for row, query in enumerate(dict.fromkeys(queries))}
    signals = np.full((len(arguments.slots), len(SIGNALS)), np.nan)
    signals[counted] = vf1.signals(list(row_of))[[row_of[query] for query in queries]]
    return signals


def assess(
    lexicon: EventLexicon,
    events: Sequence[Event],
    weights: CueWeights | None = None,
    outside: DenseSpace | None = None,
) -> Assessment:
    """The events with their cues. An `outside` space gets half the corpus's say on similarity."""
    arguments = gather(lexicon, events)
    signals = _signals(Vf1(lexicon.resources, outside=outside), arguments)
    evidence = Evidence(lexicon, arguments, signals, outside)
    cues: Cues = {}
    scene: Cues = {}
    for cue in CUES.values():
        (scene if cue.is_of_events else cues)[cue] = cue(evidence) if events else np.zeros(0)
    return Assessment(arguments, cues, scene, weights or fitted())
