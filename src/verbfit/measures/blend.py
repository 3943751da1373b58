"""`vf1` or `vf2`, helped by outside vectors, a language model, or both."""

from collections.abc import Callable, Sequence

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats
from verbfit.errors import OptionError
from verbfit.lexicon.model import open_lexicon
from verbfit.measures import language_model
from verbfit.measures.events import Answer, Event
from verbfit.measures.options import Options
from verbfit.measures.vf1.score import Vf1
from verbfit.measures.vf2.answers import answers
from verbfit.measures.vf2.score import assess
from verbfit.reading.stimulus import Stimulus
from verbfit.spaces.base import DenseSpace, Space
from verbfit.spaces.resources import Resources

#: What a nat of log-probability adds to the log-odds, and the log-probability that adds nothing.
#: Fitted with GPT-2 by scripts/fit_weights.py.
LM_WEIGHT, LM_NEUTRAL = 0.2, -8.5
#: Roughly the same for each word of a whole sentence, many of which are function words.
LM_NEUTRAL_IN_SENTENCE = -6.0


def _centred(resources: Resources, space: Space) -> DenseSpace:
    """The outside vectors less their mean, so that unrelated nouns have a cosine near 0."""
    if not isinstance(space, DenseSpace):
        raise OptionError("blend needs dense vectors. Give --vectors a file or a spaCy pipeline.")
    nouns = np.flatnonzero(space.known & resources.counts.is_a(roles.NOUN))
    vectors = space.units(nouns)
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    return DenseSpace(space.name, DenseSpace.arrange(len(resources.counts), nouns, vectors))


def _outside(resources: Resources, options: Options) -> DenseSpace | None:
    if not options.vectors:
        return None
    space = resources.space(options.vectors)
    return resources.keep(space, lambda: _centred(resources, space))


def _with_lm(
    resources: Resources,
    options: Options,
    stimuli: Sequence[Stimulus],
    lifted: Callable[[Floats], list[Answer]],
) -> list[Answer]:
    """The answers that `lifted` gives, for what the language model adds to each log-odds."""
    if not options.lm:
        return lifted(np.zeros(len(stimuli)))
    english = resources.counts.language.is_english
    heard = language_model.score_stimuli(options.lm, stimuli, english=english)
    values = np.array([answer.value for answer in heard], np.float64)
    neutral = [
        LM_NEUTRAL_IN_SENTENCE * len(row.text.text.split())
        if row.text and row.text.is_whole
        else LM_NEUTRAL
        for row in stimuli
    ]
    given = lifted(LM_WEIGHT * np.nan_to_num(values - neutral))
    return [
        ours if theirs.value is not None else theirs
        for ours, theirs in zip(given, heard, strict=True)
    ]


def with_vf1(
    resources: Resources, options: Options, events: Sequence[Event], stimuli: Sequence[Stimulus]
) -> list[Answer]:
    vf1 = Vf1(resources, outside=_outside(resources, options))
    log_odds = vf1.event_log_odds(events)
    return _with_lm(resources, options, stimuli, lambda lift: vf1.answers(events, log_odds + lift))


def with_vf2(
    resources: Resources, options: Options, events: Sequence[Event], stimuli: Sequence[Stimulus]
) -> list[Answer]:
    """The language model bears only on how typical an event is, since it too follows the topic."""
    lexicon = open_lexicon(resources)
    found = assess(lexicon, events, outside=_outside(resources, options))
    slope = found.weights.shape["slope"]
    return _with_lm(
        resources, options, stimuli, lambda lift: answers(lexicon, found.shifted(lift / slope))
    )
