"""`vf3`'s judgement of whole texts, with what each of its two parts made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from verbfit._util.arrays import Floats, Ints
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.events import Answer, Event
from verbfit.measures.vf2.answers import answers
from verbfit.measures.vf2.score import IMPOSSIBLE, VIOLATION, assess
from verbfit.measures.vf3 import encoder, join
from verbfit.measures.vf3.join import Situation
from verbfit.reading.stimulus import Text

#: Log-odds are rounded to one over this. Processors differ in their last digits, and that rounding
#: nearly always removes the difference.
_GRID = 64


class Passage(NamedTuple):
    """All that the encoder reads of a stimulus; and the event in it, for `vf2`."""

    text: Text
    event: Event | None
    situation: Situation
    #: Whether one of the event's phrases may really belong to a noun.
    has_loose_phrase: bool = False


@dataclass(frozen=True)
class Judgements:
    """A row for each passage."""

    #: The encoder's log-odds for the six steps of the scale, and `vf2`'s for the three questions.
    encoder: Floats
    lexicon: Floats
    situations: Ints
    #: What `vf2` says by itself; None where it has no say.
    bare_answers: list[Answer | None]

    @cached_property
    def chances(self) -> Floats:
        """Of each rating from 1 to 7."""
        steps = join.joined_steps(self.encoder, self.lexicon, self.situations, join.fitted())
        return join.rating_chances(steps)

    @cached_property
    def encoder_chances(self) -> Floats:
        return join.rating_chances(self.encoder)


def _on_grid(log_odds: Floats) -> Floats:
    return np.asarray(np.rint(log_odds * _GRID) / _GRID)


def judge(lexicon: EventLexicon, passages: Sequence[Passage]) -> Judgements:
    events = list({passage.event: None for passage in passages if passage.event})
    known: dict[Event | None, tuple[Answer, Floats]] = {}
    if events:
        assessment = assess(lexicon, events)
        parts = answers(lexicon, assessment), join.lexicon_answers(assessment.chances)
        known = dict(zip(events, zip(*parts, strict=True), strict=True))
    log_odds = np.zeros((len(passages), len(join.QUESTIONS)))
    situations = np.full(len(passages), Situation.NO_EVENT)
    bare_answers: list[Answer | None] = [None] * len(passages)
    for row, passage in enumerate(passages):
        answer, odds = known.get(passage.event, (Answer(None), None))
        if answer.verdict is None:
            continue
        if passage.has_loose_phrase and answer.verdict.verdict in (IMPOSSIBLE, VIOLATION):
            continue  # The fault may be the reading's.
        bare_answers[row], log_odds[row], situations[row] = answer, odds, passage.situation
    steps = encoder.steps([passage.text for passage in passages])
    return Judgements(_on_grid(steps), _on_grid(log_odds), situations, bare_answers)
