"""Cues from size and hardness. A scale's steps are those of `lexicon/GUIDE.md`."""

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.lexicon.nouns import Nouns
from verbfit.lexicon.verbs import Expectation
from verbfit.measures.vf2.declaration import RAISES, Group, Reason, cue
from verbfit.measures.vf2.evidence import Evidence, SlotNouns, once
from verbfit.measures.vf2.filler import Filler

_TOO = {("size", 1): "large", ("size", -1): "small", ("hard", 1): "hard", ("hard", -1): "soft"}


def _excess(nouns: Nouns, expected: Expectation, rows: Ints, partners: dict[str, Ints]) -> Floats:
    """For each of the line's limits, by how many steps each noun passes it; 0 if it does not."""
    excess = np.zeros((len(expected.limits), len(rows)))
    for number, (scale, side, strict, bound) in enumerate(expected.limits):
        steps = nouns.scales[scale]
        limit = steps[partners[bound]] if isinstance(bound, str) else bound
        excess[number] = np.fmax(side * (steps[rows] - limit) + strict, 0)
    return excess


def _too(quality: str, beside: str | None = None) -> Reason:
    """The reason that a noun is too large, say; `beside` is the role that it is measured by."""

    def reason(filler: Filler) -> str:
        text = f"{filler.noun} is too {quality} for the {filler.role} of {filler.verb}"
        if beside:
            text += f", beside {filler.lexicon.nouns.texts[filler.partner(beside)]}"
        return text

    return reason


def _passes_a_limit(filler: Filler) -> str:
    partners = {role: np.array([filler.partner(role)]) for role in (roles.AGENT, roles.PATIENT)}
    excess = _excess(filler.lexicon.nouns, filler.expected, np.array([filler.row]), partners)
    scale, side, _, bound = filler.expected.limits[int(excess.argmax())]
    return _too(_TOO[scale, side], bound if isinstance(bound, str) else None)(filler)


@once
def _steps_past(evidence: Evidence) -> Floats:
    """By how many steps each noun passes the limit that it passes most."""

    def steps(slot: SlotNouns) -> Floats:
        partners = {role: rows[slot.places] for role, rows in evidence.partners.items()}
        excess = _excess(evidence.nouns, slot.expected, slot.rows, partners)
        return np.asarray(excess.max(axis=0, initial=0))

    return evidence.by_slot(steps)


@cue(
    "past a limit",
    Group.LIMITS,
    "past the verb's limit of size or hardness",
    reason=_passes_a_limit,
    for_a_time=0,
    impossible=RAISES,
)
def past_a_limit(evidence: Evidence) -> Mask:
    return _steps_past(evidence) > 0


@cue(
    "far past a limit",
    Group.LIMITS,
    "far past the verb's limit of size or hardness",
    reason=_passes_a_limit,
    for_a_time=0,
    impossible=RAISES,
)
def far_past_a_limit(evidence: Evidence) -> Mask:
    return _steps_past(evidence) > 1


def _span(steps: Floats) -> tuple[float, float]:
    """The lowest step and the highest; NaN if too few are known to tell."""
    known = steps[~np.isnan(steps)].tolist()
    return (min(known), max(known)) if len(known) > 2 else (np.nan, np.nan)


def _beyond_listed(evidence: Evidence, scale: str) -> tuple[Floats, Floats]:
    """By how many steps each noun lies below all its line's possible nouns, and above them all."""
    steps = evidence.nouns.scales[scale]
    low, high = evidence.of_slots(lambda slot: _span(steps[slot.expected.possible])).T
    step = steps[evidence.arguments.noun]
    return np.fmax(low - step, 0), np.fmax(step - high, 0)


@cue(
    "larger",
    Group.LIMITS,
    "larger than all the listed nouns",
    reason=_too("large"),
    for_a_time=0,
    impossible=RAISES,
)
def larger(evidence: Evidence) -> Floats:
    return _beyond_listed(evidence, "size")[1]


@cue(
    "smaller",
    Group.LIMITS,
    "smaller than all the listed nouns",
    reason=_too("small"),
    for_a_time=0,
    impossible=RAISES,
)
def smaller(evidence: Evidence) -> Floats:
    return _beyond_listed(evidence, "size")[0]


@cue(
    "softer",
    Group.LIMITS,
    "softer than all the listed nouns",
    reason=_too("soft"),
    for_a_time=0,
    impossible=RAISES,
)
def softer(evidence: Evidence) -> Floats:
    return _beyond_listed(evidence, "hard")[0]


def _above_agent(evidence: Evidence) -> Floats:
    """By how many steps each noun is larger than its event's agent, or NaN."""
    size = evidence.nouns.scales["size"]
    return size[evidence.arguments.noun] - size[evidence.partners[roles.AGENT]]


def _is_handled(slot: SlotNouns) -> bool:
    """Whether the slot is the patient of a physical verb, which is one with limits."""
    return slot.role == roles.PATIENT and bool(slot.expected.limits)


@cue(
    "too much for the agent",
    Group.LIMITS,
    "larger beside the agent than is usual for the verb",
    reason=_too("large", beside=roles.AGENT),
    impossible=RAISES,
)
def too_much_for_the_agent(evidence: Evidence) -> Floats:
    """The verb's usual agents set the scale for its patients."""
    size = evidence.nouns.scales["size"]

    def usual_gap(slot: SlotNouns) -> float:
        if not _is_handled(slot):
            return np.nan
        agents = evidence.lexicon.verbs.expect(slot.verb, roles.AGENT).listed("typical")
        return _span(size[slot.expected.possible])[1] - _span(size[agents])[1]

    return np.asarray(np.fmax(_above_agent(evidence) - evidence.of_slots(usual_gap), 0))


@cue(
    "too large for the agent",
    Group.LIMITS,
    "far larger than the agent",
    reason=_too("large", beside=roles.AGENT),
    impossible=RAISES,
)
def too_large_for_the_agent(evidence: Evidence) -> Floats:
    return np.where(evidence.of_slots(_is_handled), np.fmax(_above_agent(evidence) - 1, 0), 0)


@cue(
    "too small a place",
    Group.LIMITS,
    "a place smaller than the agent",
    reason=_too("small", beside=roles.AGENT),
    impossible=RAISES,
)
def too_small_a_place(evidence: Evidence) -> Floats:
    is_location = evidence.arguments.has_role(roles.LOCATION)
    return np.where(is_location, np.fmax(-_above_agent(evidence), 0), 0)
