"""What the cues are worked out from: a batch of arguments, with the lexicon and the counts."""

from collections.abc import Callable, Container, Sequence
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.lexicon import kinds
from verbfit.lexicon.entries import LISTS
from verbfit.lexicon.model import EventLexicon
from verbfit.lexicon.verbs import Expectation
from verbfit.measures.vf1.signals import SIGNALS
from verbfit.measures.vf2.arguments import Arguments
from verbfit.measures.vf2.nearness import nearness
from verbfit.spaces.base import DenseSpace

T = TypeVar("T")
#: The columns of `Evidence.near_lists`. The possible nouns are the typical and the unusual ones.
NEAR_LISTS = (*LISTS, "possible")
_OCCASIONS = kinds.of("time event force state food sound work")


class SlotNouns(NamedTuple):
    """The arguments that share a slot, such as all the patients of *eat*."""

    verb: int
    role: str
    #: Whether they are agents with no patient.
    alone: bool
    #: What the verb's line expects there.
    expected: Expectation
    #: Their places among the arguments, and their rows in the lexicon.
    places: Ints
    rows: Ints


class Evidence:
    """The facts that cues of several groups need. Each array has a value for each argument."""

    def __init__(
        self,
        lexicon: EventLexicon,
        arguments: Arguments,
        signals: Floats,
        outside: DenseSpace | None = None,
    ) -> None:
        self.lexicon, self.nouns, self.arguments = lexicon, lexicon.nouns, arguments
        #: `vf1`'s signals, by name; and any vectors that share the corpus's say.
        self.signals: dict[str, Floats] = dict(zip(SIGNALS, signals.T, strict=True))
        self.outside = outside
        #: The kinds of each noun's first sense, and of all its senses.
        self.main, self.senses = self.nouns.main[arguments.noun], self.nouns.senses[arguments.noun]
        self.remembered: dict[object, Any] = {}
        self.slots: list[SlotNouns] = []
        #: Each argument's place in `slots`.
        self.slot_of = np.empty(len(arguments.slots), np.intp)
        for (verb, role, alone), places in arguments.places_by_slot.items():
            expected = lexicon.verbs.expect(verb, role, alone=alone)
            self.slot_of[places] = len(self.slots)
            self.slots.append(
                SlotNouns(verb, role, alone, expected, places, arguments.noun[places])
            )

    def of_slots(self, fact: Callable[[SlotNouns], Any]) -> Any:
        """For each argument, a `fact` about its slot, such as the kinds that it allows."""
        return np.array([fact(slot) for slot in self.slots]).take(self.slot_of, axis=0)

    def by_slot(
        self,
        measure: Callable[[SlotNouns], Floats],
        in_roles: Container[str] | None = None,
        default: float | Sequence[float] = 0.0,
    ) -> Floats:
        """For each argument, what `measure` gives it among the nouns of its slot.

        Outside `in_roles` it gets `default`. With a row of defaults, each argument gets a row.
        """
        values = np.full((len(self.main), *np.shape(default)), default)
        for slot in self.slots:
            if in_roles is None or slot.role in in_roles:
                values[slot.places] = measure(slot)
        return values

    def is_a(self, kind: int) -> Mask:
        """Whether each noun's first sense is of any of these kinds."""
        return self.main & kind > 0

    @cached_property
    def partners(self) -> dict[str, Ints]:
        """The lexicon's rows of each argument's agent and patient, by role."""
        return {role: self.arguments.partner(role) for role in (roles.AGENT, roles.PATIENT)}

    @cached_property
    def is_time(self) -> Mask:
        """True for *at noon* and *during the storm*, of which a verb's lines say nothing."""
        language = self.lexicon.resources.counts.language
        occasion = self.of_slots(lambda slot: slot.role.removeprefix("prep:") in language.occasions)
        time = self.of_slots(lambda slot: slot.role.removeprefix("prep:") in language.times)
        is_time = self.is_a(kinds.BITS["time"]) & time
        return np.where(occasion, self.senses & _OCCASIONS > 0, is_time)

    @cached_property
    def is_phrase(self) -> Mask:
        """Whether the role goes by its preposition or its case."""
        return np.asarray(self.of_slots(lambda slot: roles.is_marked(slot.role)))

    @cached_property
    def lacks_line(self) -> Mask:
        """Whether the verb has no line of its own for the role."""
        return np.asarray(self.of_slots(lambda slot: not slot.expected.own))

    @cached_property
    def is_incidental(self) -> Mask:
        """Whether it only sets the stage: a time, or a phrase for which the verb has no line."""
        return self.is_time | (self.is_phrase & self.lacks_line)

    @cached_property
    def allowed(self) -> Ints:
        """The kinds that the verb's line allows."""
        return np.asarray(self.of_slots(lambda slot: slot.expected.kinds))

    @cached_property
    def no_such_role(self) -> Mask:
        """True for *carpet* in *sleep a carpet*: the verb's entry says that it takes no patient."""
        return np.asarray((self.allowed == 0) & ~self.is_time)

    @cached_property
    def near_fillers(self) -> Floats:
        """Nearness to the slot's fillers in the corpus, or NaN."""
        # A verb that takes no patient shows some only through the parser's errors.
        return np.where(self.no_such_role, 0, self.signals["similar nouns"])

    @cached_property
    def near_lists(self) -> dict[str, Floats]:
        """Nearness to each of `NEAR_LISTS` in the verb's line, or NaN."""

        def near(slot: SlotNouns) -> Floats:
            member = slot.expected.members
            weights = np.vstack([member * slot.expected.weights, member[0] | member[1]])
            return nearness(self.nouns.cosines(slot.rows, slot.expected.nouns), weights)

        columns = self.by_slot(near, default=[np.nan] * len(NEAR_LISTS))
        columns[self.is_time] = np.nan
        return dict(zip(NEAR_LISTS, columns.T, strict=True))


def once(work: Callable[[Evidence], T]) -> Callable[[Evidence], T]:
    """`work`, done once for each batch, however many cues ask for it."""

    @wraps(work)
    def remembered(evidence: Evidence) -> T:
        if work not in evidence.remembered:
            evidence.remembered[work] = work(evidence)
        result: T = evidence.remembered[work]
        return result

    return remembered
