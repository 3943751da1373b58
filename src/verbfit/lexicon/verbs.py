"""What the lexicon expects in a role of a verb: its own line, or what it can borrow."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.lexicon import kinds
from verbfit.lexicon.entries import ALONE, LISTS, Limit, parse_limit
from verbfit.lexicon.nouns import Nouns
from verbfit.spaces.resources import Resources

#: A verb borrows from at most so many of its neighbours, each with at least this cosine.
LENDERS, NEAR = 3, 0.35
#: A role that a verb's entry leaves out allows the kinds that this share of all lines allow.
USUAL_SHARE = 0.1
#: The mean generality of the agents of a verb like *weld*, and of one like *buy*.
SPECIALIST, ANYONE = 0.45, 0.7
#: A preposition also brings in times, manners and company: *at noon*, *in anger*, *with a friend*.
_WITH_A_PREPOSITION = kinds.of("abstract force people being")


@dataclass(frozen=True)
class Expectation:
    """The nouns are rows of `Nouns`."""

    kinds: int
    #: The nouns of all the lists; which of `LISTS` each is in; and its weight within that list.
    nouns: Ints
    lists: Ints
    weights: Floats
    limits: tuple[Limit, ...] = ()
    #: Whether it comes from the verb's own line for the role; else the verbs that it comes from.
    own: bool = True
    lenders: tuple[str, ...] = ()

    def listed(self, name: str) -> Ints:
        return self.nouns.compress(self.lists == LISTS.index(name))

    @cached_property
    def possible(self) -> Ints:
        """The nouns that are listed as literally possible: the typical and the unusual ones."""
        return self.nouns.compress(self.lists < LISTS.index("impossible"))

    @cached_property
    def members(self) -> Mask:
        """A row for each of `LISTS`: whether each of `nouns` is in it."""
        return np.equal(self.lists, np.arange(len(LISTS))[:, None])


NOTHING = Expectation(0, np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0), own=False)


def _merged(parts: Sequence[Expectation]) -> Expectation:
    """What any of `parts` allows. Their limits may not hold for one another, and are dropped."""
    if len(parts) < 2:
        return parts[0] if parts else NOTHING
    columns = [
        np.concatenate([getattr(p, n) for p in parts]) for n in ("nouns", "lists", "weights")
    ]
    return Expectation(
        reduce(or_, (part.kinds for part in parts)), columns[0], columns[1], columns[2]
    )


class Verbs:
    """Verbs are known by their number in the model."""

    def __init__(self, resources: Resources, lines: pl.DataFrame, nouns: Nouns) -> None:
        self._resources, self.lines, self._nouns = resources, lines, nouns
        self._rows: dict[str, dict[str, int]] = {}
        for row, (verb, role) in enumerate(
            zip(*lines["verb", "role"].to_dict(as_series=False).values(), strict=True)
        ):
            self._rows.setdefault(verb, {})[role] = row
        self._found: dict[tuple[int, str, bool], Expectation] = {}

    def __contains__(self, verb: object) -> bool:
        return verb in self._rows

    def _line(self, row: int) -> Expectation:
        _, _, allowed, *lists, limits = self.lines.row(row)
        sizes = [len(words.split()) for words in lists]
        # The most typical nouns come first.
        weights = np.concatenate([1 / (1 + np.arange(sizes[0]) / 8), np.ones(sum(sizes[1:]))])
        return Expectation(
            kinds.of(allowed),
            self._nouns.find(" ".join(lists)),
            np.repeat(np.arange(len(LISTS)), sizes),
            weights,
            tuple(parse_limit(text) for text in limits.split() if text != ALONE),
        )

    def _lines_for(self, verb: str, role: str, alone: bool) -> list[Expectation]:
        rows, names = self._rows.get(verb, {}), [role]
        if alone and roles.PATIENT in rows and ALONE in self.lines["limits"][rows[roles.PATIENT]]:
            names.append(roles.PATIENT)
        if self._resources.counts.language.is_english:
            # *Cut with* may be written as an instrument, and a recipient as *to*.
            names += [name for name, own in roles.ROLES.items() if role in own.phrases]
            if role in roles.ROLES and role not in rows:
                names += roles.ROLES[role].phrases
        return [self._line(rows[name]) for name in names if name in rows]

    def befalls_people(self, verb: str) -> bool:
        """Whether a person who is its patient can stand alone as its subject: *he drowned*."""
        if (row := self._rows.get(verb, {}).get(roles.PATIENT)) is None:
            return False
        typical = self._nouns.main[self._line(row).listed("typical")]
        return ALONE in self.lines["limits"][row] and bool((typical & kinds.BITS["human"]).any())

    def lenders(self, verb: int) -> list[str]:
        """The verbs with entries that the corpus shows to be most like this one."""
        space, counts = self._resources.associations.space, self._resources.counts
        others, _ = sparse.row(self._resources.associations.similar_verbs, verb)
        cosines = space.dots(others, space.vector(verb))
        near = (
            counts.word(others[place])
            for place in np.argsort(-cosines, kind="stable")
            if cosines[place] >= NEAR
        )
        return [other for other in near if other in self][:LENDERS]

    @cached_property
    def _usual_kinds(self) -> dict[str, int]:
        usual = {}
        for role in roles.ROLES:
            allowed = np.array(list(map(kinds.of, self.lines.filter(role=role)["kinds"])), np.int64)
            bits = (
                b
                for b in kinds.BITS.values()
                if np.count_nonzero(allowed & b) >= USUAL_SHARE * len(allowed)
            )
            usual[role] = sum(bits)
        return usual

    @cached_property
    def _generality(self) -> dict[str, float]:
        """For each typical agent, the log of how many verbs list it, as a share of the most."""
        agents = self.lines.filter(role=roles.AGENT)["typical"]
        counts = Counter(" ".join(agents).split())
        most = math.log(max(counts.values(), default=1) + 1)
        return {noun.replace("_", " "): math.log(n) / most for noun, n in counts.items()}

    def openness(self, expected: Expectation) -> float:
        """From 0 for a specialist's deed to 1 for anyone's, whose agents suit many other verbs."""
        agents = [self._nouns.texts[row] for row in expected.listed("typical").tolist()]
        mean = sum(self._generality.get(noun, 0) for noun in agents) / (len(agents) or 1)
        return min(max((mean - SPECIALIST) / (ANYONE - SPECIALIST), 0), 1)

    def _expect(self, verb: int, role: str, alone: bool) -> Expectation:
        text = self._resources.counts.word(verb)
        if lines := self._lines_for(text, role, alone):
            found = _merged(lines)
            shared = any(role in own.phrases for own in roles.ROLES.values())
            if shared and self._resources.counts.language.is_english:
                return replace(found, kinds=found.kinds | _WITH_A_PREPOSITION)
            return found
        if text in self and role == roles.PATIENT:
            return replace(NOTHING, own=True)  # An entry with no patient says that it has none.
        lent = {other: self._lines_for(other, role, alone) for other in self.lenders(verb)}
        found = _merged([line for lines in lent.values() for line in lines])
        allowed = found.kinds
        if text in self or not allowed or role not in roles.ROLES:
            allowed |= self._usual_kinds.get(role, kinds.of("any"))
        lenders = tuple(other for other in lent if lent[other])
        return replace(found, kinds=allowed, limits=(), own=False, lenders=lenders)

    def expect(self, verb: int, role: str, *, alone: bool = False) -> Expectation:
        """With `alone`, the role is the agent of an event with no patient: *the lake thawed*."""
        if (key := (verb, role, alone)) not in self._found:
            self._found[key] = self._expect(*key)
        return self._found[key]
