"""Cues from the kind of thing that a noun names, beside the kinds that the verb takes."""

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask, divide
from verbfit.lexicon import kinds
from verbfit.lexicon.kinds import BEING
from verbfit.measures.vf2.declaration import EITHER, LOWERS, RAISES, Group, cue
from verbfit.measures.vf2.evidence import Evidence, once
from verbfit.measures.vf2.filler import Filler

_ANY, _PEOPLE, _CONCRETE = kinds.of("any"), kinds.of("people"), kinds.of("physical people")
_LIFELESS, _ABSTRACT = _ANY & ~BEING, _ANY & ~_CONCRETE
#: A reason calls a kind usual if this share of the typical nouns are of it.
_USUAL = 0.2


def _wanted(filler: Filler, *, strictly: bool) -> str:
    """The kinds that the slot allows, in words; or if not `strictly`, those that it mostly has."""

    def describe() -> str:
        typical = filler.lexicon.nouns.main[filler.expected.listed("typical")]
        shares = dict(zip(kinds.KINDS, kinds.shares(typical, np.ones(len(typical))), strict=True))
        usual = [kind for kind in shares if shares[kind] >= _USUAL]
        usual.sort(key=lambda kind: -shares[kind])
        wanted = filler.expected.kinds if strictly else kinds.of(" ".join(usual))
        return kinds.describe(wanted, usual)

    return filler.lexicon.resources.keep(("wanted", filler.slot, strictly), describe)


def _kind_of(filler: Filler) -> str:
    return kinds.describe(int(filler.lexicon.nouns.main[filler.row]), most=1)


def _needs_another_kind(filler: Filler) -> str:
    wanted, kind = _wanted(filler, strictly=True), _kind_of(filler)
    if kind.split()[-1:] == [filler.noun]:
        kind = "not"  # *Tool is a tool* would explain nothing.
    return f"{filler.verb} needs {wanted} as its {filler.role}; {filler.noun} is {kind}"


def _is_of_a_rare_kind(filler: Filler) -> str:
    reason = f"{filler.noun} is {_kind_of(filler)}, and like no {filler.role} of {filler.verb}"
    if wanted := _wanted(filler, strictly=False):
        reason += f", which is mostly {wanted}"
    return reason


@cue(
    "wrong kind",
    Group.KINDS,
    "no sense is of a kind that the verb allows",
    reason=_needs_another_kind,
    for_a_time=0,
)
def wrong_kind(evidence: Evidence) -> Mask:
    """It enters no sum, but chooses `Sum.WRONG_KIND` over `Sum.VIOLATION`."""
    return np.asarray((evidence.senses > 0) & (evidence.senses & evidence.allowed == 0))


@cue(
    "partly wrong kind",
    Group.KINDS,
    "partly of a kind that the verb does not allow",
    for_a_time=0,
    violation=RAISES,
)
def partly_wrong_kind(evidence: Evidence) -> Mask:
    return evidence.main & ~evidence.allowed > 0


@once
def _listed_kinds(evidence: Evidence) -> Ints:
    """For each slot, a row with the kinds of its line's possible nouns, filled out with 0."""
    possible = [slot.expected.possible for slot in evidence.slots]
    table = np.zeros((len(possible), max(map(len, possible))), np.int64)
    for row, nouns in zip(table, possible, strict=True):
        row[: len(nouns)] = evidence.nouns.main[nouns]
    return table


def _listed_share(evidence: Evidence, kind: int) -> Floats:
    """For each argument, the share of its line's possible nouns that are of `kind`, or NaN."""
    listed = _listed_kinds(evidence)
    shares = divide(np.count_nonzero(listed & kind, axis=1), np.count_nonzero(listed, axis=1))
    return shares[evidence.slot_of]


@once
def _listed_shares(evidence: Evidence) -> Floats:
    """For each slot and each kind, the kind's share of the line's possible nouns."""
    return np.array(
        [kinds.shares(listed, np.ones(len(listed))) for listed in _listed_kinds(evidence)]
    )


def commonness(
    evidence: Evidence, shares: Floats, noun_kinds: Ints, *, rarest: bool = False
) -> Floats:
    """How usual each noun's kind is in its slot: high for *soup* after *eat*, and 0 for *idea*.

    It is the root of the kind's share, from a row of `shares` for each slot. Of a noun's several
    kinds the commonest counts, or the `rarest`. It is NaN for a noun with no kind.
    """
    # Many nouns have the same kinds, so each set of kinds is looked up once for each slot.
    cases = (evidence.slot_of << len(kinds.KINDS)) | noun_kinds
    _, examples, case_of = np.unique(cases, return_index=True, return_inverse=True)
    has_kind, in_slot = kinds.flags(noun_kinds[examples]), shares[evidence.slot_of[examples]]
    if rarest:
        share = np.where(has_kind, in_slot, np.inf).min(axis=1)
    else:
        share = np.where(has_kind, in_slot, 0).max(axis=1)
    return np.where(noun_kinds > 0, np.sqrt(share)[case_of], np.nan)


@cue(
    "kind in lists",
    Group.KINDS,
    "how usual its kind is among the listed nouns",
    reason=_is_of_a_rare_kind,
    for_a_time=np.nan,
    violation=LOWERS,
)
def kind_in_lists(evidence: Evidence) -> Floats:
    return commonness(evidence, _listed_shares(evidence), evidence.main)


@cue(
    "any kind in lists",
    Group.KINDS,
    "how usual any of its senses is among the listed nouns",
    for_a_time=np.nan,
    wrong_kind=LOWERS,
)
def any_kind_in_lists(evidence: Evidence) -> Floats:
    return np.where(
        evidence.no_such_role, 0, commonness(evidence, _listed_shares(evidence), evidence.senses)
    )


@cue(
    "every kind in lists",
    Group.KINDS,
    "how usual its rarest kind is among the listed nouns",
    for_a_time=np.nan,
    violation=LOWERS,
)
def every_kind_in_lists(evidence: Evidence) -> Floats:
    """An oven is a container, but a machine too, and no one drinks those."""
    return commonness(evidence, _listed_shares(evidence), evidence.main, rarest=True)


def _across(evidence: Evidence, wanted: int, offered: int) -> Floats:
    """How firmly the listed nouns keep to one side of a deep divide, for a noun on the other."""
    crosses = evidence.is_a(offered) & (evidence.senses & wanted == 0)
    return np.asarray(np.nan_to_num(_listed_share(evidence, wanted)) ** 4 * crosses)


@cue(
    "lifeless",
    Group.KINDS,
    "lifeless, where the listed nouns are living",
    for_a_time=0,
    violation=RAISES,
    wrong_kind=RAISES,
)
def lifeless(evidence: Evidence) -> Floats:
    return _across(evidence, BEING, _LIFELESS)


@cue(
    "a person for a thing",
    Group.KINDS,
    "a person, where the listed nouns are things",
    for_a_time=0,
    violation=RAISES,
    wrong_kind=RAISES,
)
def a_person_for_a_thing(evidence: Evidence) -> Floats:
    return _across(evidence, _LIFELESS, _PEOPLE)


@cue(
    "abstract for concrete",
    Group.KINDS,
    "abstract, where the listed nouns are concrete",
    for_a_time=0,
    wrong_kind=RAISES,
)
def abstract_for_concrete(evidence: Evidence) -> Floats:
    return _across(evidence, _CONCRETE, _ABSTRACT)


@cue(
    "concrete for abstract",
    Group.KINDS,
    "concrete, where the listed nouns are abstract",
    for_a_time=0,
    violation=RAISES,
    wrong_kind=RAISES,
)
def concrete_for_abstract(evidence: Evidence) -> Floats:
    return _across(evidence, _ABSTRACT, _CONCRETE)


@cue(
    "abstract",
    Group.KINDS,
    "whether it is abstract",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
    typical=EITHER,
)
def abstract(evidence: Evidence) -> Mask:
    return (evidence.main > 0) & ~evidence.is_a(_CONCRETE)


@cue(
    "person",
    Group.KINDS,
    "whether it is a person or a group",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
)
def person(evidence: Evidence) -> Mask:
    return evidence.is_a(_PEOPLE)


@cue(
    "animal",
    Group.KINDS,
    "whether it is an animal",
    violation=EITHER,
    wrong_kind=EITHER,
    impossible=EITHER,
)
def animal(evidence: Evidence) -> Mask:
    return evidence.is_a(kinds.BITS["animal"])


@cue("animal agent", Group.KINDS, "an animal as the agent", impossible=RAISES)
def animal_agent(evidence: Evidence) -> Floats:
    return animal(evidence) * evidence.arguments.has_role(roles.AGENT)
