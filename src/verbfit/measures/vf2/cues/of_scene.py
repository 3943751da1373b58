"""Cues of whole events: how far their nouns belong to one scene."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask, divide
from verbfit.lexicon.nouns import Nouns
from verbfit.measures.events import grouped
from verbfit.measures.vf1.signals import relatedness
from verbfit.measures.vf2.cues import of_lists
from verbfit.measures.vf2.declaration import EITHER, LOWERS, RAISES, Group, cue
from verbfit.measures.vf2.evidence import Evidence, once
from verbfit.measures.vf2.nearness import even_nearness

#: Below this nearness, two nouns do not share a scene.
APART = 2.0


class _Pairs(NamedTuple):
    """Every two nouns of each event. Pronouns and names tell of no scene, and are left out."""

    event: Ints
    #: Whether either noun only sets the stage.
    has_phrase: Mask
    #: How near either is to the other's scene; their cosine; and their relatedness in the corpus.
    in_scene: Floats
    alike: Floats
    linked: Floats


def _in_lexicon(nouns: Nouns, first: Ints, second: Ints) -> tuple[Floats, Floats]:
    """`in_scene` and `alike`, for pairs of the lexicon's rows."""
    hosts, guests = np.append(first, second), np.append(second, first)
    near, alike = np.full((2, len(hosts)), np.nan)
    for host, places in grouped(hosts.tolist()).items():
        scene = nouns.scene(host)
        cosines = nouns.cosines(guests[places], np.append(host, scene))
        alike[places] = cosines[:, 0]
        if len(scene):
            near[places] = even_nearness(cosines[:, 1:])
    alike[hosts == guests] = np.nan
    return np.fmax(near[: len(first)], near[len(first) :]), alike[: len(first)]


def _in_corpus(evidence: Evidence, words: Ints) -> Floats:
    """`linked`, for rows of two of the model's words."""
    resources, linked = evidence.lexicon.resources, np.full(len(words), np.nan)
    known = np.flatnonzero((words >= 0).all(axis=1))
    linked[known] = relatedness(resources, resources.associations.space, words[known].tolist())
    if evidence.outside:
        outside = relatedness(resources, evidence.outside, words[known].tolist())
        linked[known] = np.where(np.isnan(outside), linked[known], (linked[known] + outside) / 2)
    return linked


@once
def _pairs(evidence: Evidence) -> _Pairs:
    arguments = evidence.arguments
    telling = np.flatnonzero(~arguments.is_anyone)
    by_event = grouped(arguments.event[telling].tolist()).values()
    pairs = [pair for members in by_event for pair in combinations(members, 2)]
    places = telling[np.array(pairs, np.intp).reshape(-1, 2)]
    return _Pairs(
        arguments.event[places[:, 0]],
        np.asarray(evidence.is_incidental[places].any(axis=1)),
        *_in_lexicon(evidence.nouns, *arguments.noun[places].T),
        _in_corpus(evidence, arguments.word[places]),
    )


def _mean(evidence: Evidence, values: Floats, *, of_phrases: bool = False) -> Floats:
    """Each event's mean over its pairs that have no incidental phrase, or that have one; or NaN."""
    pairs, size = _pairs(evidence), len(evidence.arguments.starts)
    counted = ~np.isnan(values) & (pairs.has_phrase == of_phrases)
    events = pairs.event[counted]
    return divide(np.bincount(events, values[counted], size), np.bincount(events, minlength=size))


@cue("in the scene", Group.SCENE, "how far the nouns share a scene", scene=RAISES)
def in_the_scene(evidence: Evidence) -> Floats:
    return _mean(evidence, _pairs(evidence).in_scene)


@cue("alike", Group.SCENE, "how alike the nouns are", scene=RAISES)
def alike(evidence: Evidence) -> Floats:
    return _mean(evidence, _pairs(evidence).alike)


@cue("linked in corpus", Group.SCENE, "how far the corpus links the nouns", scene=RAISES)
def linked_in_corpus(evidence: Evidence) -> Floats:
    return _mean(evidence, _pairs(evidence).linked)


@cue(
    "one out of the scene",
    Group.SCENE,
    "two of the nouns share less of a scene than the rest",
    scene=LOWERS,
)
def one_out_of_the_scene(evidence: Evidence) -> Floats:
    pairs, least = _pairs(evidence), np.full(len(evidence.arguments.starts), np.nan)
    np.fmin.at(least, pairs.event[~pairs.has_phrase], pairs.in_scene[~pairs.has_phrase])
    return np.asarray(np.nan_to_num(in_the_scene(evidence) - least))


@cue(
    "phrases in the scene", Group.SCENE, "how far the setting shares the nouns' scene", scene=RAISES
)
def phrases_in_the_scene(evidence: Evidence) -> Floats:
    return _mean(evidence, _pairs(evidence).in_scene, of_phrases=True)


@cue("phrases alike", Group.SCENE, "how alike the setting and the nouns are", scene=RAISES)
def phrases_alike(evidence: Evidence) -> Floats:
    return _mean(evidence, _pairs(evidence).alike, of_phrases=True)


@cue(
    "phrases linked in corpus",
    Group.SCENE,
    "how far the corpus links the setting with the nouns",
    scene=RAISES,
)
def phrases_linked_in_corpus(evidence: Evidence) -> Floats:
    return _mean(evidence, _pairs(evidence).linked, of_phrases=True)


@cue("with phrases", Group.SCENE, "phrases for which the verb has a line", scene=EITHER)
def with_phrases(evidence: Evidence) -> Floats:
    return _total(evidence, evidence.is_phrase & ~evidence.is_incidental)


def _total(evidence: Evidence, values: Floats | Mask) -> Floats:
    """Each event's sum over its arguments."""
    return np.asarray(np.bincount(evidence.arguments.event, values))


def _anyones_deed(evidence: Evidence) -> Floats:
    return _total(evidence, of_lists.anyones_deed(evidence) * ~evidence.arguments.is_anyone)


def _apart(evidence: Evidence) -> Floats:
    return np.asarray(np.fmax(APART - in_the_scene(evidence), 0))


@cue(
    "needs no scene",
    Group.SCENE,
    "a deed that anyone does, outside a shared scene",
    ordinary=RAISES,
)
def needs_no_scene(evidence: Evidence) -> Floats:
    """A judge may wear a hat, though no one would name it as part of a judge's scene."""
    return _anyones_deed(evidence) * _apart(evidence)


@cue(
    "a usual deed in no scene",
    Group.SCENE,
    "anyone's deed to a typical patient, outside a shared scene",
    ordinary=RAISES,
)
def a_usual_deed_in_no_scene(evidence: Evidence) -> Floats:
    is_typical = of_lists.listed_typical(evidence) * evidence.arguments.has_role(roles.PATIENT)
    return np.asarray(_anyones_deed(evidence) * _total(evidence, is_typical) * _apart(evidence))
