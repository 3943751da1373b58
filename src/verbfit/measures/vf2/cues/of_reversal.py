"""Cues of whole events: whether one of two living beings would be likelier in reverse."""

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints
from verbfit.lexicon.kinds import BEING
from verbfit.measures.vf1.score import Vf1
from verbfit.measures.vf2.cues import of_kinds, of_lists
from verbfit.measures.vf2.declaration import LOWERS, Group, cue
from verbfit.measures.vf2.evidence import Evidence, SlotNouns, once
from verbfit.measures.vf2.filler import Filler


def swapped(filler: Filler) -> str:
    """The reason that all these cues share."""
    return f"it would be likelier with the agent and the patient of {filler.verb} swapped"


@once
def _sides(evidence: Evidence) -> tuple[Ints, Ints]:
    """The places of the agent and of the patient, in each event where both are living beings."""
    arguments = evidence.arguments
    is_being = evidence.is_a(BEING) & ~arguments.is_anyone
    places = np.full((2, len(arguments.starts)), -1)
    for side, role in enumerate((roles.AGENT, roles.PATIENT)):
        beings = np.flatnonzero(is_being & arguments.has_role(role))
        places[side, arguments.event[beings]] = beings
    agent, patient = places[:, (places >= 0).all(axis=0)]
    return agent, patient


def _by_event(evidence: Evidence, for_reverse: Floats) -> Floats:
    """How far a source favours each event's reverse; 0 if it does not, or the event has none."""
    values = np.zeros(len(evidence.arguments.starts))
    values[evidence.arguments.event[_sides(evidence)[0]]] = np.fmax(for_reverse, 0)
    return values


@cue(
    "reverse in lists",
    Group.REVERSAL,
    "the lists favour the roles swapped",
    reason=swapped,
    scene=LOWERS,
)
def reverse_in_lists(evidence: Evidence) -> Floats:
    (agent, patient), other_side = _sides(evidence), of_lists.other_side(evidence)
    return _by_event(evidence, other_side[agent] + other_side[patient])


@cue(
    "reverse in deeds",
    Group.REVERSAL,
    "the patient does this more than the agent does",
    reason=swapped,
    scene=LOWERS,
)
def reverse_in_deeds(evidence: Evidence) -> Floats:
    agent, patient = _sides(evidence)
    is_reversible = np.isin(np.arange(len(evidence.main)), patient)

    def likeness(slot: SlotNouns) -> Floats:
        return of_lists.likeness_to_deeds(evidence.lexicon, slot, is_reversible[slot.places])

    does_it_to_others = evidence.by_slot(likeness, [roles.PATIENT], np.nan)
    return _by_event(evidence, does_it_to_others[patient] - of_lists.does_it(evidence)[agent])


@cue(
    "reverse in corpus",
    Group.REVERSAL,
    "the corpus favours the roles swapped",
    reason=swapped,
    scene=LOWERS,
)
def reverse_in_corpus(evidence: Evidence) -> Floats:
    (agents, patients), arguments = _sides(evidence), evidence.arguments
    counted = np.flatnonzero((arguments.word[agents] >= 0) & (arguments.word[patients] >= 0))
    queries = []
    for agent, patient in zip(agents[counted], patients[counted], strict=True):
        for slot, noun in ((agent, patient), (patient, agent), (agent, agent), (patient, patient)):
            verb, role, _ = arguments.slots[slot]
            queries.append((verb, role, int(arguments.word[noun])))
    vf1 = Vf1(evidence.lexicon.resources, outside=evidence.outside)
    log_odds, gain = vf1.log_odds(vf1.signals(queries)).reshape(-1, 4), np.zeros(len(agents))
    gain[counted] = log_odds[:, 0] + log_odds[:, 1] - log_odds[:, 2] - log_odds[:, 3]
    return _by_event(evidence, gain)


@cue(
    "reverse in size",
    Group.REVERSAL,
    "an animal acts on a larger being",
    reason=swapped,
    scene=LOWERS,
)
def reverse_in_size(evidence: Evidence) -> Floats:
    agent, patient = _sides(evidence)
    size = evidence.nouns.scales["size"][evidence.arguments.noun]
    is_animal = of_kinds.animal(evidence)[agent]
    return _by_event(evidence, np.sign(size[patient] - size[agent]) * is_animal)
