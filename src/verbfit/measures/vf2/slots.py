"""Every noun of the model in one slot, for a noun's rank among them."""

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Ints
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.vf1.signals import slot_signals, with_vectors
from verbfit.measures.vf2.arguments import Arguments, Slot
from verbfit.measures.vf2.cues import CUES
from verbfit.measures.vf2.declaration import Cues
from verbfit.measures.vf2.evidence import Evidence
from verbfit.measures.vf2.score import Assessment
from verbfit.measures.vf2.weights import fitted
from verbfit.words.names import PERSON


def all_nouns(
    lexicon: EventLexicon, verb: int, role: str, among: Ints | None = None, every: int = 1
) -> tuple[Ints, Assessment]:
    """The nouns that have an entry and a vector, by word number; and each as an event by itself.

    With `every`, only one in so many, evenly from the commonest to the rarest.
    """
    resources, nouns = lexicon.resources, lexicon.nouns
    words = with_vectors(resources, roles.NOUN, every)[0]
    words = words[nouns.main[nouns.of_word[words]] > 0]
    words = words if among is None else np.intersect1d(words, among)
    rows, each = nouns.of_word[words], np.arange(len(words))
    slot: Slot = (verb, role, role == roles.AGENT)
    is_anyone = words == resources.counts.index(roles.NOUN).get(PERSON, -1)
    arguments = Arguments([slot] * len(words), rows, words, each, each, each >= 0, is_anyone)
    evidence = Evidence(lexicon, arguments, slot_signals(resources, role, verb, every)[words])
    cues = {cue: cue(evidence) for cue in CUES.values() if not cue.is_of_events}
    no_scene: Cues = {cue: np.full(len(words), np.nan) for cue in CUES.values() if cue.is_of_events}
    return words, Assessment(arguments, cues, no_scene, fitted())
