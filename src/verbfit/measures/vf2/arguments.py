"""The arguments of many events, laid end to end, so that each cue is worked out on columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Ints, Mask
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.events import Event, grouped
from verbfit.words.names import PERSON

#: A verb, a role, and whether that is the agent of an event with no patient.
Slot = tuple[int, str, bool]


@dataclass(frozen=True)
class Arguments:
    """A place for each argument. Those of one event are together, in order of their roles."""

    slots: list[Slot]
    #: The noun's row in the lexicon, and its number in the model; either may be -1.
    noun: Ints
    word: Ints
    #: Its event; and each event's first argument.
    event: Ints
    starts: Ints
    is_target: Mask
    #: A pronoun or a name: it tells the kind, but nothing of the scene.
    is_anyone: Mask

    @cached_property
    def places_by_slot(self) -> dict[Slot, Ints]:
        """The places of the arguments in each slot."""
        # Ranking a noun puts thousands in one slot, and grouping those one by one is slow.
        if self.slots and self.slots.count(self.slots[0]) == len(self.slots):
            return {self.slots[0]: np.arange(len(self.slots))}
        return {slot: np.array(places) for slot, places in grouped(self.slots).items()}

    def has_role(self, role: str) -> Mask:
        in_role = np.zeros(len(self.slots), bool)
        for (_, slot_role, _), places in self.places_by_slot.items():
            if slot_role == role:
                in_role[places] = True
        return in_role

    def partner(self, role: str) -> Ints:
        """For each argument, the lexicon's row of its event's noun in `role`, or -1.

        In *the boy swallowed the coin*, the agent partner of *coin* is *boy*; *boy* has none.
        """
        by_event, in_role = np.full(len(self.starts), -1), self.has_role(role)
        by_event[self.event[in_role]] = self.noun[in_role]
        return np.where(in_role, -1, by_event[self.event])

    def of(self, event: int) -> range:
        """The places of one event's arguments."""
        stop = self.starts[event + 1] if event + 1 < len(self.starts) else len(self.slots)
        return range(self.starts[event], stop)

    @cached_property
    def sizes(self) -> Ints:
        """How many arguments each event has."""
        return np.bincount(self.event)

    @cached_property
    def layers(self) -> list[tuple[Ints, Mask]]:
        """The place of each event's first argument, then of its second…; and whether it has one."""
        return [
            (self.starts + np.minimum(rank, self.sizes - 1), rank < self.sizes)
            for rank in range(self.sizes.max(initial=1))
        ]


def gather(lexicon: EventLexicon, events: Sequence[Event]) -> Arguments:
    """The arguments of `events`: two for *chef, slice, onion*, with *chef* first."""
    nouns, person = lexicon.nouns, lexicon.resources.counts.index(roles.NOUN).get(PERSON)
    slots, rows = [], []
    for number, event in enumerate(events):
        arguments, entries = event.arguments, dict(event.entries)
        for role, word in arguments.items():
            slots.append((event.verb, role, role == roles.AGENT and roles.PATIENT not in arguments))
            row = nouns.row_of(word, entries.get(role, ""))
            # What the corpus says of *dog* is no evidence on a hot dog.
            counted = word if role not in entries or row == nouns.name else nouns.word[row]
            targeted = role == event.role and not event.whole
            rows.append((row, counted, number, targeted, counted == person))
    noun, words, owner, is_target, is_anyone = np.array(rows, np.intp).reshape(-1, 5).T
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    return Arguments(slots, noun, words, owner, starts, is_target > 0, is_anyone > 0)
