"""`vf2`'s answers: a score and a verdict, with a note on whatever was borrowed or is missing."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from verbfit.lexicon import index
from verbfit.lexicon.model import EventLexicon, open_lexicon
from verbfit.measures.events import Answer, Event, Verdict, no_fillers
from verbfit.measures.vf2.reasons import Reasons
from verbfit.measures.vf2.score import VERDICTS, Assessment, assess
from verbfit.notes import Kind, Note
from verbfit.spaces.resources import Resources

_SOURCES = {index.HEAD: "its head", index.TAXONOMY: "the taxonomy", index.CORPUS: "the corpus"}


def _remarks(lexicon: EventLexicon, found: Assessment, place: int) -> tuple[list[Note], bool]:
    """The notes on one argument, and whether the lexicon knows enough of it for a verdict."""
    nouns, counts, arguments = lexicon.nouns, lexicon.resources.counts, found.arguments
    (number, role, alone), row = arguments.slots[place], arguments.noun[place]
    notes, known, is_time = [], True, found.cues["a time"][place]
    if not nouns.main[row]:
        notes.append(Kind.UNLISTED_NOUN(counts.word(arguments.word[place])))
        known = False
    elif nouns.source[row] != index.OWN:
        lender, source = nouns.entries["noun"][int(nouns.entry[row])], _SOURCES[nouns.source[row]]
        notes.append(Kind.NOUN_BORROWS(nouns.texts[row], lender, source))
    if not ((expected := lexicon.verbs.expect(number, role, alone=alone)).own or is_time):
        verb, lenders = counts.word(number), expected.lenders
        if lenders:
            lent = role if verb in lexicon.verbs else "entry"
            notes.append(Kind.VERB_BORROWS(verb, lent, lenders))
        elif verb in lexicon.verbs or found.cues["incidental"][place]:
            notes.append(Kind.CORPUS_DECIDES(verb, role))
        else:
            notes.append(Kind.UNLISTED_ROLE(role, verb))
            known = False
    return notes, known


def answers(lexicon: EventLexicon, found: Assessment) -> list[Answer]:
    arguments, reasons, cues = found.arguments, Reasons(lexicon, found), found.cues
    # With nothing to compare the noun with, in the lexicon or the corpus, a score would be made up.
    blind = (
        np.isnan(cues["near typical"]) & np.isnan(cues["similar nouns"]) & ~(cues["wrong kind"] > 0)
    )
    blind &= arguments.is_target | (cues["incidental"] == 0)
    given = []
    for event, (value, verdict) in enumerate(zip(found.fit.tolist(), found.verdicts, strict=True)):
        places = arguments.of(event)
        if lacking := [place for place in places if blind[place]]:
            given.append(no_fillers(lexicon.resources.counts, *arguments.slots[lacking[0]][:2]))
            continue
        notes, known = zip(*(_remarks(lexicon, found, place) for place in places), strict=True)
        said, name = None, VERDICTS[verdict]
        if all(known):
            said = Verdict(name, float(found.chances[event, -1]), reasons.reason(event, name))
        given.append(Answer(value, tuple(chain.from_iterable(notes)), said))
    return given


def score(resources: Resources, events: Sequence[Event]) -> list[Answer]:
    lexicon = open_lexicon(resources)
    return answers(lexicon, assess(lexicon, events))
