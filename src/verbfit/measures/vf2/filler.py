"""One argument of one event, in the words that a reason uses."""

import numpy as np

from verbfit import roles
from verbfit.lexicon.model import EventLexicon
from verbfit.measures.vf2.arguments import Arguments

#: A listed noun is named as a likeness from this cosine on.
_LIKE = 0.35


class Filler:
    """For *the boy swallowed the piano*, its `noun` may be *piano*, and its `role` *patient*."""

    def __init__(self, lexicon: EventLexicon, arguments: Arguments, place: int) -> None:
        self.lexicon, self._arguments, self._place = lexicon, arguments, place
        self.slot = verb, role, alone = arguments.slots[place]
        self.expected = lexicon.verbs.expect(verb, role, alone=alone)
        self.row = int(arguments.noun[place])
        self.verb = lexicon.resources.counts.word(verb)
        self.role = role if role in roles.ROLES else f"{role.partition(':')[2]}-phrase"
        self.noun = "the name" if self.row == lexicon.nouns.name else lexicon.nouns.texts[self.row]

    def partner(self, role: str) -> int:
        """The lexicon's row of the event's other noun in `role`, or -1."""
        arguments = self._arguments
        for place in arguments.of(arguments.event[self._place]):
            if place != self._place and arguments.slots[place][1] == role:
                return int(arguments.noun[place])
        return -1

    def likest(self, list_name: str) -> str:
        """The noun in that list of the verb's line that is most like it; empty if none is like."""
        nouns, listed = self.lexicon.nouns, self.expected.listed(list_name)
        cosines = np.nan_to_num(nouns.cosines(np.array([self.row]), listed)[0])
        return nouns.texts[int(listed[cosines.argmax()])] if cosines.max(initial=0) >= _LIKE else ""
