"""How far a `vf2` score might move with another labeller, and with more text of the same kind."""

from collections.abc import Sequence

import numpy as np

from verbfit._util.arrays import Floats
from verbfit.measures.events import Event
from verbfit.measures.vf1 import uncertainty as corpus
from verbfit.measures.vf2.score import Assessment
from verbfit.spaces.resources import Resources

#: The shifts of the log-odds, of being typical and of a fault, that cover 95% of a second
#: labeller's scores; and those that cover 95% of a larger corpus's, as multiples of `vf1`'s margin.
#: See scripts/fit_vf2_intervals.py.
LABELLER, CORPUS = (4.0, 0.8), (1.0, 0.5)
#: Added at both ends, since a shift barely moves a score that lies at the edge of its band.
LEAST = 0.03


def corpus_margins(resources: Resources, events: Sequence[Event]) -> Floats:
    # More text would not tell the corpus of a compound that only the lexicon has.
    counted = [place for place, event in enumerate(events) if min(event.arguments.values()) >= 0]
    margins = np.zeros(len(events))
    margins[counted] = corpus.margins(resources, [events[place] for place in counted])
    return margins


def between(assessment: Assessment, typical: Floats, fault: Floats) -> tuple[Floats, Floats]:
    """The scores if the questions were answered so much worse, and so much better."""
    fault = fault[assessment.arguments.event]
    low, high = (assessment.shifted(side * typical, side * fault).fit for side in (-1, 1))
    return np.maximum(low - LEAST, 0), np.minimum(high + LEAST, 1)


def intervals(
    resources: Resources, events: Sequence[Event], assessment: Assessment
) -> tuple[Floats, Floats]:
    """The ends of a 95% interval for each score."""
    margins = corpus_margins(resources, events)
    return between(
        assessment, *(np.hypot(a, b * margins) for a, b in zip(LABELLER, CORPUS, strict=True))
    )
