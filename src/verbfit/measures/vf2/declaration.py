"""What is declared of a cue: how to work it out, where it counts, and how to say it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

import numpy as np

from verbfit._util.arrays import Floats, Mask
from verbfit.measures.vf2.evidence import Evidence
from verbfit.measures.vf2.filler import Filler


class Sum(StrEnum):
    """The sums of weighted cues. Each is a log-odds."""

    #: That an argument is a violation, if its kind is allowed and if it is not.
    VIOLATION = auto()
    WRONG_KIND = auto()
    #: That it is impossible, if it is no violation; and typical, if it is possible.
    IMPOSSIBLE = auto()
    TYPICAL = auto()
    #: What the scene adds to the event's log-odds of being typical.
    SCENE = auto()
    #: What is given back for a deed that anyone does. It sways the verdict, but not the score.
    ORDINARY = auto()


#: These have a value for each event, and no bias. The others have a value for each argument.
EVENT_SUMS = frozenset({Sum.SCENE, Sum.ORDINARY})


class Sign(Enum):
    """Which way a cue may move a sum, as the bounds of its weight."""

    RAISES = (0.0, np.inf)
    LOWERS = (-np.inf, 0.0)
    EITHER = (-np.inf, np.inf)


RAISES, LOWERS, EITHER = Sign.RAISES, Sign.LOWERS, Sign.EITHER


class Group(StrEnum):
    """The groups of `docs/verdicts.md`."""

    LISTS = "Lists"
    KINDS = "Kinds"
    LIMITS = "Limits"
    CORPUS = "Corpus"
    SCENE = "Scene"
    REVERSAL = "Reversal"
    ROLES = "Roles"


Measure = Callable[[Evidence], Floats | Mask]
Reason = Callable[[Filler], str]


def _no_reason(filler: Filler) -> str:
    return ""


@dataclass(frozen=True, eq=False)
class Cue:
    """One piece of evidence. Call it for its values, which are NaN where it cannot be had."""

    #: Its key in the weights file; and what `explain` calls it.
    name: str
    wording: str
    group: Group
    signs: Mapping[Sum, Sign]
    measure: Measure
    #: The reason for a verdict that it settles, or nothing. Cues that share one count as one.
    reason: Reason
    #: If not None, its value for a time such as *at noon*, of which the verb's lines say nothing.
    for_a_time: float | None
    #: Whether it is 0 for any noun that has another noun for company.
    only_alone: bool

    @property
    def is_of_events(self) -> bool:
        """Whether it has a value for each event, and not for each argument."""
        return not EVENT_SUMS.isdisjoint(self.signs)

    @property
    def has_reason(self) -> bool:
        return self.reason is not _no_reason

    def __call__(self, evidence: Evidence) -> Floats:
        if self not in evidence.remembered:
            values = np.asarray(self.measure(evidence), np.float64)
            if self.for_a_time is not None:
                values = np.where(evidence.is_time, self.for_a_time, values)
            evidence.remembered[self] = values
        return np.asarray(evidence.remembered[self])


Cues = dict[Cue, Floats]


def cue(
    name: str,
    group: Group,
    wording: str,
    *,
    reason: Reason = _no_reason,
    for_a_time: float | None = None,
    only_alone: bool = False,
    **signs: Sign,
) -> Callable[[Measure], Cue]:
    """Make a function into a `Cue`. `signs` names each `Sum` that it enters: `typical=RAISES`."""
    by_sum = {Sum(key): sign for key, sign in signs.items()}
    return lambda measure: Cue(
        name, wording, group, by_sum, measure, reason, for_a_time, only_alone
    )
