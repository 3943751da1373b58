"""Thematic fit as similarity to a slot's fillers."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit.measures.events import Answer, Event, grouped, no_fillers, no_vector
from verbfit.measures.weights import weigh
from verbfit.spaces.base import Space
from verbfit.spaces.resources import Resources
from verbfit.store.counts import Counts

#: A head, one of its roles, and a noun.
Query = tuple[int, str, int]
#: A head and a role, and whatever else a slot's targets depend on.
Key = TypeVar("Key", bound=tuple[Any, ...])


def compare(
    counts: Counts,
    space: Space,
    slots: Sequence[Key],
    nouns: Sequence[int],
    targets: Callable[[Space, Key], list[Floats]],
) -> list[Answer]:
    """Each noun's highest product, as a unit vector, with the `targets` of its slot."""
    answers = [Answer(None)] * len(nouns)
    for slot, places in grouped(slots).items():
        vectors = targets(space, slot)
        scored = [place for place in places if vectors and space.known[nouns[place]]]
        for place in set(places).difference(scored):
            answers[place] = (
                no_vector(counts, nouns[place]) if vectors else no_fillers(counts, *slot[:2])
            )
        if scored:
            own = [nouns[place] for place in scored]
            best = np.max([space.unit_dots(own, vector) for vector in vectors], axis=0)
            for place, value in zip(scored, best.tolist(), strict=True):
                answers[place] = Answer(min(1.0, value))
    return answers


def unit(vector: Floats) -> list[Floats]:
    """The vector, scaled to length 1 in place; in a list that is empty if it has no direction."""
    length = math.sqrt(np.einsum("i,i", vector, vector))
    return [np.multiply(vector, 1 / length, out=vector)] if length else []


def prototype(space: Space, fillers: Ints) -> list[Floats]:
    """The direction of the mean of `fillers`, if they have one."""
    fillers = fillers[space.known[fillers]]
    return unit(space.add(fillers, np.ones(len(fillers)))) if len(fillers) else []


def slot_fits(resources: Resources, space: Space, queries: Sequence[Query]) -> list[Answer]:
    """The cosine of each noun with the mean of its slot's typical fillers."""
    typical = cache(resources.plmi.typical)
    slots, nouns = [query[:2] for query in queries], [query[2] for query in queries]
    return compare(
        resources.counts,
        space,
        slots,
        nouns,
        lambda space, slot: prototype(space, sparse.row(typical(slot[1]), slot[0])[0]),
    )


def bl2010(resources: Resources, space: Space, events: Sequence[Event]) -> list[Answer]:
    """Baroni & Lenci (2010)."""
    return slot_fits(resources, space, [event[:3] for event in events])


def _factors(event: Event) -> list[Query]:
    arguments = event.arguments
    factors = [(event.verb, role, noun) for role, noun in arguments.items()]
    if roles.AGENT in arguments and roles.PATIENT in arguments:
        factors.append((arguments[roles.AGENT], roles.COARGUMENT, arguments[roles.PATIENT]))
    return factors


def cbl2016(resources: Resources, space: Space, events: Sequence[Event]) -> list[Answer]:
    """The product of every argument's `bl2010`, and of the patient's fit to the agent."""
    factors = [_factors(event) for event in events]
    queries = list(dict.fromkeys(query for queries in factors for query in queries))
    fits = dict(zip(queries, slot_fits(resources, space, queries), strict=True))

    def product(parts: list[Answer]) -> Answer:
        missing = next((part for part in parts if part.value is None), None)
        # Outside vectors can give negative cosines, and two misfits must not make a fit.
        return missing or Answer(math.prod(max(0.0, part.value or 0.0) for part in parts))

    return [product([fits[query] for query in queries]) for queries in factors]


def erk2010(
    resources: Resources, space: Space, events: Sequence[Event], weight: str
) -> list[Answer]:
    """The weighted mean cosine of the noun with all attested fillers (Erk et al. 2010)."""
    weights = cache(lambda role: weigh(resources.slots.nouns(role), weight))

    def mean(space: Space, slot: tuple[int, str]) -> list[Floats]:
        fillers, say = sparse.row(weights(slot[1]), slot[0])
        keep = space.known[fillers] & (say > 0)
        return [space.add_units(fillers[keep], say[keep] / say[keep].sum())] if keep.any() else []

    return compare(
        resources.counts,
        space,
        [event[:2] for event in events],
        [event.noun for event in events],
        mean,
    )
