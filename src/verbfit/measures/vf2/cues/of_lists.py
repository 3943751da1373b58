"""Cues from the nouns that a verb's line lists, and the verbs that a noun's entry lists."""

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.lexicon import kinds
from verbfit.lexicon.entries import LISTS
from verbfit.lexicon.kinds import BEING
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.vf2.declaration import EITHER, LOWERS, RAISES, Group, cue
from verbfit.measures.vf2.evidence import Evidence, SlotNouns, once
from verbfit.measures.vf2.filler import Filler
from verbfit.measures.vf2.nearness import even_nearness

#: Nearness to a line's nouns runs about this much higher than nearness to the corpus's fillers.
LISTS_TO_CORPUS = 1.5
_OTHER_SIDE = {roles.AGENT: roles.PATIENT, roles.PATIENT: roles.AGENT, roles.RECIPIENT: roles.AGENT}
_TOOLS = kinds.of("artifact body material")
#: The kinds of noun whose verbs are what they do in each role: a knife cuts, as an instrument.
_DOERS = {
    roles.AGENT: BEING,
    roles.INSTRUMENT: kinds.of("artifact"),
    roles.LOCATION: kinds.of("site"),
}


def _is_usual(filler: Filler) -> str:
    return f"{filler.noun} is a usual {filler.role} of {filler.verb}"


def _is_like_a_usual_one(filler: Filler) -> str:
    if like := filler.likest("typical"):
        return f"{filler.noun} is like {like}, a usual {filler.role} of {filler.verb}"
    return ""


def _cannot_be(filler: Filler) -> str:
    if not (like := filler.likest("impossible")):
        return ""
    if like == filler.noun:
        return f"{filler.noun} cannot be the {filler.role} of {filler.verb}"
    # The listed noun goes unnamed: it is often *corpse*, which explains nothing.
    return f"the lexicon rules out nouns near {filler.noun} as the {filler.role} of {filler.verb}"


@once
def _listings(evidence: Evidence) -> dict[str, Floats]:
    """For each list of the verb's own line, each noun's weight in it; 0 if it is not there."""

    def weights(slot: SlotNouns) -> Floats:
        expected, in_lists = slot.expected, np.zeros((len(slot.rows), len(LISTS)))
        if expected.own:
            nouns, listed = np.nonzero(slot.rows[:, None] == expected.nouns)
            np.maximum.at(in_lists, (nouns, expected.lists[listed]), expected.weights[listed])
        return in_lists

    columns = evidence.by_slot(weights, default=[0.0] * len(LISTS))
    columns[evidence.is_time] = 0
    return dict(zip(LISTS, columns.T, strict=True))


@cue(
    "listed typical",
    Group.LISTS,
    "listed as typical",
    reason=_is_usual,
    wrong_kind=LOWERS,
    impossible=LOWERS,
)
def listed_typical(evidence: Evidence) -> Mask:
    return _listings(evidence)["typical"] > 0


@cue(
    "listed unusual",
    Group.LISTS,
    "listed as unusual",
    violation=LOWERS,
    wrong_kind=LOWERS,
    impossible=LOWERS,
    typical=LOWERS,
)
def listed_unusual(evidence: Evidence) -> Mask:
    return _listings(evidence)["unusual"] > 0


@cue(
    "listed impossible",
    Group.LISTS,
    "listed as impossible",
    reason=_cannot_be,
    violation=LOWERS,
    wrong_kind=LOWERS,
    impossible=RAISES,
)
def listed_impossible(evidence: Evidence) -> Mask:
    return _listings(evidence)["impossible"] > 0


@cue(
    "listed figurative",
    Group.LISTS,
    "listed as figurative",
    violation=LOWERS,
    wrong_kind=LOWERS,
    impossible=LOWERS,
    typical=RAISES,
)
def listed_figurative(evidence: Evidence) -> Mask:
    return _listings(evidence)["figurative"] > 0


@cue("early in the list", Group.LISTS, "how early it is in the typical list", typical=RAISES)
def early_in_the_list(evidence: Evidence) -> Floats:
    """1 for *pill*, the first typical patient of *swallow*; 0.5 for the ninth; 0 if unlisted."""
    return _listings(evidence)["typical"]


def _near(evidence: Evidence, list_name: str) -> Floats:
    # Where the line is silent the corpus speaks for it, or silence would count as a fair fit.
    is_silent = np.isnan(evidence.near_lists["possible"])
    in_corpus = evidence.near_fillers * LISTS_TO_CORPUS
    return np.where(is_silent, in_corpus, evidence.near_lists[list_name])


@cue(
    "near typical",
    Group.LISTS,
    "likeness to the typical nouns",
    reason=_is_like_a_usual_one,
    typical=RAISES,
)
def near_typical(evidence: Evidence) -> Floats:
    return _near(evidence, "typical")


@cue("near unusual", Group.LISTS, "likeness to the unusual nouns", typical=LOWERS)
def near_unusual(evidence: Evidence) -> Floats:
    return _near(evidence, "unusual")


@cue(
    "near possible",
    Group.LISTS,
    "likeness to the possible nouns",
    violation=LOWERS,
    wrong_kind=LOWERS,
    impossible=LOWERS,
)
def near_possible(evidence: Evidence) -> Floats:
    return _near(evidence, "possible")


@cue(
    "nearer impossible",
    Group.LISTS,
    "more like the impossible nouns than the possible",
    reason=_cannot_be,
    impossible=RAISES,
)
def nearer_impossible(evidence: Evidence) -> Floats:
    return np.fmax(evidence.near_lists["impossible"] - near_possible(evidence), 0)


@cue(
    "nearer figurative",
    Group.LISTS,
    "more like the figurative nouns than the possible",
    wrong_kind=LOWERS,
)
def nearer_figurative(evidence: Evidence) -> Floats:
    return np.fmax(evidence.near_lists["figurative"] - near_possible(evidence), 0)


@cue(
    "no line",
    Group.LISTS,
    "the verb has no line for the role",
    for_a_time=0,
    violation=EITHER,
    wrong_kind=EITHER,
    typical=EITHER,
)
def no_line(evidence: Evidence) -> Mask:
    return evidence.lacks_line


@cue("alone", Group.LISTS, "no other noun sets a scene", only_alone=True, typical=EITHER)
def alone(evidence: Evidence) -> Mask:
    """With no other noun to set a scene, the verb's lists have more to say."""
    arguments = evidence.arguments
    scene_setters = np.bincount(arguments.event, ~arguments.is_anyone & ~evidence.is_incidental)
    return scene_setters[arguments.event] < 2


@cue(
    "near typical and alone",
    Group.LISTS,
    "likeness to the typical nouns, with no scene",
    only_alone=True,
    typical=RAISES,
)
def near_typical_and_alone(evidence: Evidence) -> Floats:
    return np.asarray(np.nan_to_num(near_typical(evidence)) * alone(evidence))


@cue(
    "early in the list and alone",
    Group.LISTS,
    "how early it is in the typical list, with no scene",
    only_alone=True,
    typical=RAISES,
)
def early_in_the_list_and_alone(evidence: Evidence) -> Floats:
    return early_in_the_list(evidence) * alone(evidence)


@cue("anyone's deed", Group.LISTS, "a deed that anyone does", typical=RAISES)
def anyones_deed(evidence: Evidence) -> Floats:
    """For a person as agent: high with *buy*, whose agents suit many verbs; low with *weld*."""

    def openness(slot: SlotNouns) -> float:
        if slot.role != roles.AGENT or slot.alone:
            return 0.0
        return evidence.lexicon.verbs.openness(slot.expected)

    return np.where(evidence.is_a(kinds.BITS["human"]), evidence.of_slots(openness), 0)


@cue(
    "unusual in anyone's deed",
    Group.LISTS,
    "listed as unusual, but anyone does the deed",
    typical=RAISES,
)
def unusual_in_anyones_deed(evidence: Evidence) -> Floats:
    return listed_unusual(evidence) * anyones_deed(evidence)


@cue(
    "like an instrument",
    Group.LISTS,
    "a subject that is like the verb's instruments",
    violation=LOWERS,
    wrong_kind=LOWERS,
    impossible=LOWERS,
)
def like_an_instrument(evidence: Evidence) -> Floats:
    """*The knife cut the bread*: an instrument may stand as the subject."""
    is_tool = evidence.is_a(_TOOLS)

    def likeness(slot: SlotNouns) -> Floats:
        values = np.zeros(len(slot.rows))
        if (tools := is_tool[slot.places]).any():
            usual = evidence.lexicon.verbs.expect(slot.verb, roles.INSTRUMENT).listed("typical")
            near = even_nearness(evidence.nouns.cosines(slot.rows[tools], usual))
            values[tools] = np.fmax(near - 1, 0)
        return values

    return evidence.by_slot(likeness, [roles.AGENT])


@cue(
    "other side",
    Group.LISTS,
    "more like the beings in the opposite role",
    for_a_time=0,
    typical=LOWERS,
)
def other_side(evidence: Evidence) -> Floats:
    """Above 0 for *burglar* as the agent of *arrest*. NaN for all but living beings."""
    nouns, is_being = evidence.nouns, evidence.is_a(BEING)

    def near_opposite(slot: SlotNouns) -> Floats:
        values = np.full(len(slot.rows), np.nan)
        if (beings := is_being[slot.places]).any():
            opposite = evidence.lexicon.verbs.expect(slot.verb, _OTHER_SIDE[slot.role])
            typical = opposite.listed("typical")
            typical = typical[nouns.main[typical] & BEING > 0]
            values[beings] = even_nearness(nouns.cosines(slot.rows[beings], typical))
        return values

    return evidence.by_slot(near_opposite, _OTHER_SIDE, np.nan) - evidence.near_lists["typical"]


def _deeds(lexicon: EventLexicon, row: int) -> Ints:
    """The verbs in a noun's entry that the model has vectors for."""

    def look_up() -> Ints:
        index = lexicon.resources.counts.index(roles.VERB)
        verbs = np.array([index[v] for v in lexicon.nouns.verbs(row) if v in index], np.intp)
        return verbs.compress(lexicon.resources.associations.space.known[verbs])

    return lexicon.resources.keep(("deeds", row), look_up)


def likeness_to_deeds(lexicon: EventLexicon, slot: SlotNouns, doers: Mask) -> Floats:
    """For each of the `doers`, the verb's highest cosine with a verb of its entry; else NaN.

    That is 1 for *swallow*, the bird, with the verb *fly*, which its entry lists.
    """
    space, values = lexicon.resources.associations.space, np.full(len(slot.rows), np.nan)
    places = np.flatnonzero(doers)
    deeds = [_deeds(lexicon, row) for row in slot.rows[places].tolist()]
    sizes = np.array(list(map(len, deeds)), np.intp)
    if space.known[slot.verb] and sizes.any():
        verbs, order = np.unique(np.concatenate(deeds), return_inverse=True)
        cosines = space.dots(verbs, space.vector(slot.verb)).take(order)
        starts = np.cumsum(sizes) - sizes
        values[places[sizes > 0]] = np.maximum.reduceat(cosines, starts[sizes > 0])
    return values


@cue(
    "does it",
    Group.LISTS,
    "likeness of the verb to what the noun usually does",
    for_a_time=0,
    typical=RAISES,
)
def does_it(evidence: Evidence) -> Floats:
    def likeness(slot: SlotNouns) -> Floats:
        doers = evidence.main[slot.places] & _DOERS[slot.role] > 0
        return likeness_to_deeds(evidence.lexicon, slot, doers)

    return evidence.by_slot(likeness, _DOERS, np.nan)
