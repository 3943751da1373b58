"""How far a `vf1` score might move with more text of the same kind."""

from collections.abc import Sequence

import numpy as np

from verbfit._util.arrays import Floats
from verbfit.measures.events import Event
from verbfit.measures.vf1.score import logistic
from verbfit.spaces.resources import Resources

#: What each of `thinness` adds to the variance of the log-odds. From scripts/fit_intervals.py.
VARIANCE = (2.08, 1.34, 0.85)


def thinness(resources: Resources, events: Sequence[Event]) -> Floats:
    """How little is known of each event's slot, of its noun, and of its nouns' relatedness."""
    frequency = resources.counts.frequency

    def of(event: Event) -> tuple[float, float, float]:
        nouns = [event.noun, *(noun for _, noun in event.given)] if event.given else []
        slot = resources.profile(event.role).tokens[event.verb] + 1
        return slot**-0.5, frequency[event.noun] ** -0.5, sum(frequency[n] ** -0.5 for n in nouns)

    return np.array([of(event) for event in events]).reshape(-1, len(VARIANCE))


def margins(resources: Resources, events: Sequence[Event]) -> Floats:
    return np.asarray(1.96 * np.sqrt((thinness(resources, events) * VARIANCE).sum(axis=1)))


def intervals(
    resources: Resources, events: Sequence[Event], log_odds: Floats
) -> tuple[Floats, Floats]:
    """The ends of a 95% interval for each score."""
    margin = margins(resources, events)
    return logistic(log_odds - margin), logistic(log_odds + margin)
