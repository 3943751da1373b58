"""Thematic fit as similarity to a slot's fillers."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from verbfit import roles, sparse
from verbfit.arrays import Floats
from verbfit.evidence import Evidence
from verbfit.measures.events import Answer, Event, grouped, no_fillers, no_vector
from verbfit.measures.weights import weigh
from verbfit.spaces.base import Space

#: A head, one of its roles, and a noun.
Query = tuple[int, str, int]


def compare(
    evidence: Evidence, queries: Sequence[Query], targets: Callable[[Space, int, str], list[Floats]]
) -> list[Answer]:
    """Each noun's highest product, as a unit vector, with the `targets` of its slot."""
    space = evidence.space("plmi")
    answers = [Answer(None)] * len(queries)
    for (head, role), places in grouped(query[:2] for query in queries).items():
        vectors = targets(space, head, role)
        scored = [place for place in places if vectors and space.known[queries[place][2]]]
        for place in set(places).difference(scored):
            noun = queries[place][2]
            answers[place] = (
                no_vector(evidence, noun) if vectors else no_fillers(evidence, head, role)
            )
        if scored:
            nouns = [queries[place][2] for place in scored]
            best = np.max([space.unit_dots(nouns, vector) for vector in vectors], axis=0)
            for place, value in zip(scored, best.tolist(), strict=True):
                answers[place] = Answer(min(1.0, value))
    return answers


def unit(vector: Floats) -> list[Floats]:
    """The vector scaled to length 1, in a list that is empty if it has no direction."""
    length = math.sqrt(np.einsum("i,i", vector, vector))
    return [vector / length] if length else []


def slot_fits(evidence: Evidence, queries: Sequence[Query]) -> list[Answer]:
    """The cosine of each noun with the mean of its slot's typical fillers."""
    typical = cache(evidence.plmi.typical)

    def prototype(space: Space, head: int, role: str) -> list[Floats]:
        fillers, _ = sparse.row(typical(role), head)
        fillers = fillers[space.known[fillers]]
        return unit(space.add(fillers, np.ones(len(fillers)))) if len(fillers) else []

    return compare(evidence, queries, prototype)


def bl2010(evidence: Evidence, events: Sequence[Event]) -> list[Answer]:
    """Baroni & Lenci (2010)."""
    return slot_fits(evidence, [event[:3] for event in events])


def _factors(event: Event) -> list[Query]:
    arguments = event.arguments
    factors = [(event.verb, role, noun) for role, noun in arguments.items()]
    if roles.AGENT in arguments and roles.PATIENT in arguments:
        factors.append((arguments[roles.AGENT], roles.COARGUMENT, arguments[roles.PATIENT]))
    return factors


def cbl2016(evidence: Evidence, events: Sequence[Event]) -> list[Answer]:
    """The product of every argument's `bl2010`, and of the patient's fit to the agent."""
    factors = [_factors(event) for event in events]
    queries = list(dict.fromkeys(query for queries in factors for query in queries))
    fits = dict(zip(queries, slot_fits(evidence, queries), strict=True))

    def product(parts: list[Answer]) -> Answer:
        missing = next((part for part in parts if part.value is None), None)
        # Outside vectors can give negative cosines, and two misfits must not make a fit.
        return missing or Answer(math.prod(max(0.0, part.value or 0.0) for part in parts))

    return [product([fits[query] for query in queries]) for queries in factors]


def erk2010(evidence: Evidence, events: Sequence[Event]) -> list[Answer]:
    """The weighted mean cosine of the noun with all attested fillers (Erk et al. 2010)."""
    weights = cache(lambda role: weigh(evidence.slots.nouns(role), evidence.weight))

    def mean(space: Space, verb: int, role: str) -> list[Floats]:
        fillers, weight = sparse.row(weights(role), verb)
        keep = space.known[fillers] & (weight > 0)
        return (
            [space.add_units(fillers[keep], weight[keep] / weight[keep].sum())]
            if keep.any()
            else []
        )

    return compare(evidence, [event[:3] for event in events], mean)
