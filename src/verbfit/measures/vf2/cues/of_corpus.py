"""Cues from the counts: the signals of `vf1`, and the kinds of the slot's fillers."""

import numpy as np

from verbfit._util.arrays import Floats, Ints
from verbfit.lexicon import kinds
from verbfit.measures.vf2.cues.of_kinds import commonness
from verbfit.measures.vf2.cues.of_lists import LISTS_TO_CORPUS
from verbfit.measures.vf2.declaration import LOWERS, RAISES, Group, cue
from verbfit.measures.vf2.evidence import Evidence, SlotNouns, once


@cue(
    "similar nouns",
    Group.CORPUS,
    "likeness to the slot's fillers in the corpus",
    violation=LOWERS,
    wrong_kind=LOWERS,
    impossible=LOWERS,
    typical=RAISES,
)
def similar_nouns(evidence: Evidence) -> Floats:
    # Where the corpus is silent the line speaks for it, or silence would count as a fair fit.
    in_lists = evidence.near_lists["possible"] / LISTS_TO_CORPUS
    return np.where(np.isnan(evidence.near_fillers), in_lists, evidence.near_fillers)


@cue(
    "topic", Group.CORPUS, "likeness of the verb to the noun's verbs in the corpus", typical=RAISES
)
def topic(evidence: Evidence) -> Floats:
    return evidence.signals["topic"]


@cue(
    "animacy",
    Group.CORPUS,
    "agreement in animacy with the slot's fillers",
    violation=LOWERS,
    wrong_kind=LOWERS,
    typical=RAISES,
)
def animacy(evidence: Evidence) -> Floats:
    return evidence.signals["animacy"]


@cue(
    "pair",
    Group.CORPUS,
    "how often the corpus has the pair",
    violation=LOWERS,
    wrong_kind=LOWERS,
    impossible=LOWERS,
    typical=RAISES,
)
def pair(evidence: Evidence) -> Floats:
    return np.nan_to_num(evidence.signals["pair"])


@cue(
    "pair with no such role",
    Group.CORPUS,
    "the corpus has the pair, though the verb lacks the role",
    wrong_kind=LOWERS,
)
def pair_with_no_such_role(evidence: Evidence) -> Floats:
    """*Stay the night*, *die a death*: only the corpus can vouch for such an object."""
    return pair(evidence) * evidence.no_such_role


@cue(
    "role",
    Group.CORPUS,
    "how often the verb has the role in the corpus",
    violation=LOWERS,
    typical=RAISES,
)
def role_rate(evidence: Evidence) -> Floats:
    return evidence.signals["role"]


@once
def _filler_shares(evidence: Evidence) -> Floats:
    """For each slot and each kind, the kind's share of the slot's fillers."""
    nouns, resources = evidence.nouns, evidence.lexicon.resources

    def shares(slot: SlotNouns) -> Floats:
        fillers, weights = resources.profile(slot.role).fillers(slot.verb)
        return kinds.shares(nouns.main[nouns.of_word[fillers]], weights)

    return np.array([shares(slot) for slot in evidence.slots])


def _commonness_in_corpus(evidence: Evidence, noun_kinds: Ints) -> Floats:
    # A verb that takes no patient shows some only through the parser's errors.
    return np.where(
        evidence.no_such_role, 0, commonness(evidence, _filler_shares(evidence), noun_kinds)
    )


@cue(
    "kind in corpus",
    Group.CORPUS,
    "how usual its kind is among the slot's fillers",
    for_a_time=np.nan,
    violation=LOWERS,
)
def kind_in_corpus(evidence: Evidence) -> Floats:
    return _commonness_in_corpus(evidence, evidence.main)


@cue(
    "any kind in corpus",
    Group.CORPUS,
    "how usual any of its senses is among the slot's fillers",
    for_a_time=np.nan,
    violation=LOWERS,
    impossible=LOWERS,
)
def any_kind_in_corpus(evidence: Evidence) -> Floats:
    return _commonness_in_corpus(evidence, evidence.senses)
