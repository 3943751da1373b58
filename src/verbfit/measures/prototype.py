"""Thematic fit as similarity to a prototype: Baroni & Lenci (2010), Chersoni et al. (2016)."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from verbfit import roles, sparse
from verbfit.arrays import Floats, Ints
from verbfit.evidence import Evidence
from verbfit.measures.events import Answer, Event, grouped, no_fillers, no_vector


def _cosines(
    vectors: csr_array, fillers: Ints, nouns: list[int], scratch: Floats
) -> list[float] | None:
    """The cosine of each noun with the sum of `fillers`, or None if that sum is 0.

    The sum is spread over `scratch`, which is all 0 before and after. So the time taken goes
    with the number of cells in the fillers' vectors, not with the width of the space.
    """
    if not len(fillers):
        return None
    parts = zip(*(sparse.row(vectors, filler) for filler in fillers), strict=True)
    columns, values = map(np.concatenate, parts)
    columns = columns.astype(np.intp)
    np.add.at(scratch, columns, values)
    length = math.sqrt((scratch.take(columns) * values).sum())
    cosines = []
    for noun in nouns if length else []:
        own, weights = sparse.row(vectors, noun)
        norm = length * math.sqrt((weights * weights).sum())
        cosines.append(min(1.0, (scratch.take(own) * weights).sum() / norm) if norm else math.nan)
    scratch[columns] = 0
    return cosines if length else None


def slot_fits(evidence: Evidence, queries: Sequence[tuple[int, str, int]]) -> list[Answer]:
    """For each (head, role, noun), the cosine of the noun with the prototype of that slot."""
    vectors = evidence.plmi.vectors
    scratch = np.zeros(vectors.shape[1])
    answers = [Answer(None)] * len(queries)
    for (head, role), places in grouped(query[:2] for query in queries).items():
        fillers, _ = sparse.row(evidence.plmi.typical(role), head)
        cosines = _cosines(vectors, fillers, [queries[place][2] for place in places], scratch)
        for number, place in enumerate(places):
            if cosines is None:
                answers[place] = no_fillers(evidence, head, role)
            elif math.isnan(cosines[number]):
                answers[place] = no_vector(evidence, queries[place][2])
            else:
                answers[place] = Answer(float(cosines[number]))
    return answers


def bl2010(evidence: Evidence, events: Sequence[Event]) -> list[Answer]:
    """The cosine of the noun with the mean of its slot's typical fillers."""
    return slot_fits(evidence, [event[:3] for event in events])


def _factors(event: Event) -> list[tuple[int, str, int]]:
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
        return missing or Answer(math.prod(part.value or 0.0 for part in parts))

    return [product([fits[query] for query in queries]) for queries in factors]
