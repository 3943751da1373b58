"""From the sums of the cues to the chance of each verdict, and to a score.

Three questions are asked in turn. Is any argument the wrong kind of thing? If not, does the world
rule any out? If not, is the event what one would expect? Only the last looks at the scene, so being
on topic never mends a violation.

Scoring runs this on NumPy, and fitting on PyTorch. So it may use only what both of those have.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from verbfit.measures.vf2.arguments import Arguments
from verbfit.measures.vf2.cues import of_kinds
from verbfit.measures.vf2.declaration import Cues, Sum

#: An array of NumPy's, or a tensor of PyTorch's.
Array: TypeAlias = Any
#: The scores of a possible event run from here to 1, and of an impossible one between these two.
LEAST_POSSIBLE, IMPOSSIBLE_SCORES = 0.2, (0.05, 0.15)
#: How sharply, and around which chance of having no fault, typicality starts to count.
GATE = 12.0, 0.6
#: A wild step of the fit may give log-odds below this, whose gradients would overflow.
_LOWEST = -500


@dataclass(frozen=True)
class Formula:
    """The formula of `docs/verdicts.md`, for many events at once."""

    #: `numpy` or `torch`: the library that `sums` belong to.
    xp: ModuleType
    arguments: Arguments
    cues: Cues
    sums: Mapping[Sum, Array]
    shape: Mapping[str, Array]
    #: What is added to each event's log-odds of being typical, and taken from those of its faults.
    lift: Array = 0.0
    relief: Array = 0.0

    def _logistic(self, log_odds: Array) -> Array:
        return 1 / (1 + self.xp.exp(-self.xp.clip(log_odds, _LOWEST, None)))

    def _by_event(self, combine: Any, values: Array, neutral: float) -> Array:
        """The `values` of each event's arguments, combined; `neutral` changes no result."""
        xp = self.xp
        layers = [
            xp.where(xp.asarray(is_there), values[xp.asarray(places)], neutral)
            for places, is_there in self.arguments.layers
        ]
        return reduce(combine, layers)

    @cached_property
    def violation(self) -> Array:
        """For each argument, the log-odds that it is the wrong kind of thing."""
        is_wrong = self.xp.asarray(self.cues[of_kinds.wrong_kind] > 0)
        log_odds = self.xp.where(is_wrong, self.sums[Sum.WRONG_KIND], self.sums[Sum.VIOLATION])
        return log_odds - self.relief

    @cached_property
    def impossible(self) -> Array:
        """For each argument, the log-odds that the world rules it out."""
        return self.sums[Sum.IMPOSSIBLE] - self.relief

    @cached_property
    def typical(self) -> Array:
        """For each argument, the log-odds that it is typical, the scene aside."""
        # A pronoun is not like any listed noun, yet anyone may do what people usually do.
        least = self.shape["anyone"] * (2 * np.nan_to_num(self.cues[of_kinds.kind_in_lists]) - 1)
        least = np.where(self.arguments.is_anyone & (least > 0), least, -np.inf)
        return self.xp.maximum(self.sums[Sum.TYPICAL], self.xp.asarray(least))

    @cached_property
    def _faultless(self) -> tuple[Array, Array]:
        """For each event, the chance that no argument is a violation; and none impossible."""
        sound = self._by_event(self.xp.multiply, self._logistic(-self.violation), 1.0)
        possible = self._by_event(self.xp.multiply, self._logistic(-self.impossible), 1.0)
        return sound, possible

    @cached_property
    def _typicality(self) -> tuple[Array, Array]:
        """The log-odds that each event is typical; and how far its target lies above its mean."""
        xp, arguments = self.xp, self.arguments
        mean = self._by_event(xp.add, self.typical, 0.0) / xp.asarray(arguments.sizes)
        worst = self._by_event(xp.minimum, self.typical, np.inf)
        above_mean = self.typical - mean[xp.asarray(arguments.event)]
        lead = self._by_event(xp.add, above_mean * xp.asarray(arguments.is_target), 0.0)
        whole = mean + self.shape["worst"] * (worst - mean)
        return whole + self.sums[Sum.SCENE] + self.lift, lead

    @cached_property
    def chances(self) -> Array:
        """For each event, its chances of being typical, unlikely, impossible and a violation."""
        sound, possible = self._faultless
        typical = self._logistic(self._typicality[0] + self.sums[Sum.ORDINARY])
        parts = possible * typical, possible * (1 - typical), 1 - possible
        return self.xp.column_stack([*(sound * part for part in parts), 1 - sound])

    @cached_property
    def fit(self) -> Array:
        """Each event's score, from 0 to 1. The target has more say in it than in the verdict."""
        (whole, lead), (sound, possible) = self._typicality, self._faultless
        graded = self._logistic(self.shape["slope"] * (whole + self.shape["target"] * lead))
        # So a likely fault stays below `LEAST_POSSIBLE`, however well it suits the scene.
        graded = graded * self._logistic(GATE[0] * (sound * possible - GATE[1]))
        low, high = IMPOSSIBLE_SCORES
        if_possible = LEAST_POSSIBLE + (1 - LEAST_POSSIBLE) * graded
        if_impossible = low + (high - low) * graded
        return sound * (possible * if_possible + (1 - possible) * if_impossible)
