"""`vf2`'s answers: a score and a verdict, with a note on whatever was borrowed or is missing."""

from collections.abc import Sequence

import numpy as np

from verbfit._util.arrays import Mask
from verbfit.lexicon import index
from verbfit.lexicon.model import EventLexicon, open_lexicon
from verbfit.measures.events import Answer, Event, Verdict, no_fillers
from verbfit.measures.vf2.arguments import Arguments
from verbfit.measures.vf2.cues import of_corpus, of_kinds, of_lists, of_roles
from verbfit.measures.vf2.reasons import Reasons
from verbfit.measures.vf2.score import VERDICTS, Assessment, assess
from verbfit.notes import Kind, Note, has_kind
from verbfit.spaces.resources import Resources

_SOURCES = {index.HEAD: "its head", index.TAXONOMY: "the taxonomy", index.CORPUS: "the corpus"}


def _on_noun(lexicon: EventLexicon, assessment: Assessment, place: int) -> list[Note]:
    """A note if the argument's noun lacks an entry of its own, or a vector."""
    nouns, arguments = lexicon.nouns, assessment.arguments
    row = int(arguments.noun[place])
    if not nouns.main[row]:
        return [Kind.UNLISTED_NOUN(lexicon.resources.counts.word(arguments.word[place]))]
    if nouns.source[row] != index.OWN:
        lender = nouns.entries["noun"][int(nouns.entry[row])]
        return [Kind.NOUN_BORROWS(nouns.texts[row], lender, _SOURCES[nouns.source[row]])]
    if nouns.has_entry_only[row]:
        if peers := tuple(nouns.texts[peer] for peer in nouns.peers(row)):
            return [Kind.BY_PEERS(nouns.texts[row], peers)]
        return [Kind.NO_VECTOR(nouns.texts[row])]
    return []


def _on_slot(lexicon: EventLexicon, assessment: Assessment, place: int) -> list[Note]:
    """A note if the verb has no line for the argument's role."""
    number, role, alone = assessment.arguments.slots[place]
    expected = lexicon.verbs.expect(number, role, alone=alone)
    if expected.own or assessment.cues[of_roles.a_time][place]:
        return []
    verb = lexicon.resources.counts.word(number)
    if expected.lenders:
        lent = role if verb in lexicon.verbs else "entry"
        return [Kind.VERB_BORROWS(verb, lent, expected.lenders)]
    if verb in lexicon.verbs or assessment.cues[of_roles.incidental][place]:
        return [Kind.CORPUS_DECIDES(verb, role)]
    return [Kind.UNLISTED_ROLE(role, verb)]


def _is_blind(assessment: Assessment) -> Mask:
    """Whether each argument has nothing to be compared with, so that a score would be made up."""
    cues = assessment.cues
    is_blind = np.isnan(cues[of_lists.near_typical]) & np.isnan(cues[of_corpus.similar_nouns])
    matters = assessment.arguments.is_target | (cues[of_roles.incidental] == 0)
    return np.asarray(is_blind & matters & (cues[of_kinds.wrong_kind] == 0))


def _no_score(lexicon: EventLexicon, arguments: Arguments, place: int) -> Answer:
    """Why a blind argument has no score: for lack of the noun's vector, or of the verb's nouns."""
    nouns, row = lexicon.nouns, int(arguments.noun[place])
    if nouns.has_entry_only[row] and not len(nouns.peers(row)):
        return Answer(None, (Kind.NO_VECTOR(nouns.texts[row]),))
    return no_fillers(lexicon.resources.counts, *arguments.slots[place][:2])


def answers(lexicon: EventLexicon, assessment: Assessment) -> list[Answer]:
    """For each event, its score, notes and verdict. The notes say why either is missing."""
    arguments, reasons = assessment.arguments, Reasons(lexicon, assessment)
    is_blind, p_violation = _is_blind(assessment), assessment.chances[:, -1].tolist()
    results = []
    for event, fit in enumerate(assessment.fit.tolist()):
        places = arguments.of(event)
        if blind := [place for place in places if is_blind[place]]:
            results.append(_no_score(lexicon, arguments, blind[0]))
            continue
        notes: list[Note] = []
        for place in places:
            notes += _on_noun(lexicon, assessment, place) + _on_slot(lexicon, assessment, place)
        verdict = None
        if not has_kind(notes, Kind.UNLISTED_NOUN, Kind.UNLISTED_ROLE):
            name = VERDICTS[assessment.verdicts[event]]
            verdict = Verdict(name, p_violation[event], reasons.reason(event, name))
        results.append(Answer(fit, tuple(notes), verdict))
    return results


def score(resources: Resources, events: Sequence[Event]) -> list[Answer]:
    """The answers of `vf2`, with the model's lexicon."""
    lexicon = open_lexicon(resources)
    return answers(lexicon, assess(lexicon, events))
