"""The kinds of things that nouns name. A set of kinds is an integer, with a bit for each."""

from functools import reduce
from operator import or_

import numpy as np

from verbfit._util.arrays import Floats, Ints, Mask

#: Each kind, and how a reason names it.
KINDS = {
    "human": "a person",
    "group": "a group",
    "animal": "an animal",
    "plant": "a plant",
    "body": "a body part",
    "food": "food",
    "liquid": "a liquid",
    "gas": "a gas",
    "material": "a material",
    "clothing": "clothing",
    "tool": "a tool",
    "machine": "a machine",
    "vehicle": "a vehicle",
    "container": "a container",
    "object": "an object",
    "building": "a building",
    "place": "a place",
    "force": "a natural force",
    "sound": "a sound",
    "work": "a text or picture",
    "information": "an idea",
    "event": "an event",
    "state": "a state",
    "time": "a time",
    "money": "money",
    "amount": "an amount",
}
BITS = {kind: 1 << place for place, kind in enumerate(KINDS)}
#: The names that stand for several kinds in a verb's line, and how a reason names those.
_SEVERAL = {
    "people": ("human group", "people"),
    "being": ("human animal", "a living being"),
    "artifact": ("clothing tool machine vehicle container object", "a made thing"),
    "thing": ("artifact plant body food material", "a solid thing"),
    "site": ("building place", "a place"),
    "physical": ("being thing site liquid gas", "something physical"),
    "abstract": ("work information event state time money amount sound", "something abstract"),
    "any": (" ".join(KINDS), "anything"),
}
SETS = dict(BITS)


def of(names: str) -> int:
    return reduce(or_, (SETS[name] for name in names.split()), 0)


for _name, (_parts, _) in _SEVERAL.items():
    SETS[_name] = of(_parts)
_WORDING = KINDS | {name: wording for name, (_, wording) in _SEVERAL.items()}
#: Whatever can act of itself.
BEING = of("being group")
_EACH_BIT = np.array(list(BITS.values()))


def flags(sets: Ints) -> Mask:
    """A row for each set of kinds, with a column for each of `KINDS`: whether it is in the set."""
    return np.asarray(sets[:, None] & _EACH_BIT > 0)


def concreteness(sets: Ints) -> Floats:
    """1 for what can be touched, ½ for what can only be seen or heard, and 0 for the rest.

    NaN for a noun with no kind.
    """
    grades = [sets & of("physical") > 0, sets & of("force sound work group") > 0, sets > 0]
    return np.select(grades, [1, 0.5, 0], np.nan)


def shares(sets: Ints, weights: Floats) -> Floats:
    """For each of `KINDS`, the share of some nouns that are of it: ½ food, of *cat* and *soup*.

    A noun with no kind does not count. If none has one, the shares are NaN.
    """
    return np.asarray(weights @ flags(sets) / (weights @ (sets > 0) or np.nan))


def describe(kinds: int, commonest: list[str] | None = None, most: int = 3) -> str:
    """The kinds in a few words, with those in `commonest` first."""
    names: list[str] = []
    for name in sorted(SETS, key=lambda name: -SETS[name].bit_count()):
        if kinds & SETS[name] == SETS[name] and SETS[name] & ~of(" ".join(names)):
            names.append(name)
    order = [BITS[kind] for kind in commonest or []]
    names.sort(key=lambda n: next((i for i, bit in enumerate(order) if bit & SETS[n]), len(order)))
    words = list(dict.fromkeys(_WORDING[name] for name in names))
    *first, last = words[:most] + ["the like"] * (1 < most < len(words)) or [""]
    return f"{', '.join(first)} or {last}" if first else last
