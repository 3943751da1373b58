"""Cues from an argument's role. They set each role's starting point, beside the patient's."""

from verbfit import roles
from verbfit._util.arrays import Mask
from verbfit.lexicon import kinds
from verbfit.measures.vf2.declaration import EITHER, Group, cue
from verbfit.measures.vf2.evidence import Evidence
from verbfit.measures.vf2.filler import Filler

_SITES = kinds.of("site object vehicle plant container machine")


@cue(
    "is agent",
    Group.ROLES,
    "it is the agent",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def is_agent(evidence: Evidence) -> Mask:
    return evidence.arguments.has_role(roles.AGENT)


@cue(
    "is instrument",
    Group.ROLES,
    "it is the instrument",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def is_instrument(evidence: Evidence) -> Mask:
    return evidence.arguments.has_role(roles.INSTRUMENT)


@cue(
    "is location",
    Group.ROLES,
    "it is the location",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def is_location(evidence: Evidence) -> Mask:
    return evidence.arguments.has_role(roles.LOCATION)


@cue(
    "is recipient",
    Group.ROLES,
    "it is the recipient",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def is_recipient(evidence: Evidence) -> Mask:
    return evidence.arguments.has_role(roles.RECIPIENT)


@cue(
    "is a phrase",
    Group.ROLES,
    "it has a preposition or a case",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def is_a_phrase(evidence: Evidence) -> Mask:
    return evidence.is_phrase


@cue(
    "incidental",
    Group.ROLES,
    "a phrase that only sets the stage",
    violation=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def incidental(evidence: Evidence) -> Mask:
    return evidence.is_incidental


def _is_a_time(filler: Filler) -> str:
    return f"{filler.noun} is a time at which one may {filler.verb}"


@cue(
    "a time",
    Group.ROLES,
    "a phrase that gives the time",
    reason=_is_a_time,
    violation=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def a_time(evidence: Evidence) -> Mask:
    return evidence.is_time


@cue(
    "a landmark",
    Group.ROLES,
    "a phrase that gives a landmark",
    violation=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def a_landmark(evidence: Evidence) -> Mask:
    return evidence.is_incidental & evidence.is_a(_SITES)
