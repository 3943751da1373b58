"""Two refinements of the prototype: by the agent (Lenci 2011), and by sense (Greenberg 2015)."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit.measures.events import Answer, Event
from verbfit.measures.prototype import compare, prototype, unit
from verbfit.notes import Kind, Notes
from verbfit.spaces import plmi
from verbfit.spaces.base import Space
from verbfit.spaces.resources import Resources

CLUSTERED_FILLERS, MOST_CLUSTERS = 50, 10


def lenci2011(resources: Resources, space: Space, events: Sequence[Event]) -> list[Answer]:
    """The patient's cosine with the prototype of what both the verb and the agent expect."""
    weights = cache(resources.plmi.weights)

    @cache
    def updated(verb: int, role: str, agent: int | None) -> tuple[Ints, Notes]:
        slot = weights(role)[[verb]]
        notes: Notes = ()
        if agent is not None:
            both = slot.multiply(weights(roles.COARGUMENT)[[agent]]).tocsr()
            if both.nnz:
                slot = both
            else:
                notes = (Kind.NO_SHARED_PATIENT(),)
        return sparse.top(slot, plmi.TYPICAL, resources.counts.spelling).indices, notes

    keys = [
        (e.verb, e.role, dict(e.given).get(roles.AGENT) if e.role == roles.PATIENT else None)
        for e in events
    ]
    answers = compare(
        resources.counts,
        space,
        keys,
        [e.noun for e in events],
        lambda space, key: prototype(space, updated(*key)[0]),
    )
    return [
        a if a.value is None else Answer(a.value, updated(*key)[1])
        for a, key in zip(answers, keys, strict=True)
    ]


def clusters(cosines: Floats) -> Ints:
    """Group-average clusters of unit vectors, as many as the variance ratio criterion picks."""
    from scipy.cluster.hierarchy import cut_tree, linkage

    n = len(cosines)
    sizes = range(2, min(MOST_CLUSTERS + 1, n - 1) + 1)
    if len(sizes) < 3:
        return np.zeros(n, np.intp)
    tree = linkage((1 - cosines[np.triu_indices(n, 1)]).clip(0), "average")
    cuts = cut_tree(tree, list(sizes)).T

    def ratio(labels: Ints) -> float:
        k = labels.max() + 1
        kept = sum(
            cosines[np.ix_(own, own)].sum() / own.sum() for own in labels == np.arange(k)[:, None]
        )
        return float((kept - cosines.sum() / n) / (k - 1) / max((n - kept) / (n - k), 1e-12))

    # The best number is where the ratio's rise slows most: its least second difference.
    return np.asarray(cuts[1 + np.argmin(np.diff([ratio(labels) for labels in cuts], 2))])


def greenberg2015(resources: Resources, space: Space, events: Sequence[Event]) -> list[Answer]:
    """The noun's highest cosine with the centroid of a cluster of the slot's typical fillers."""
    weights = cache(resources.plmi.weights)

    def centroids(space: Space, key: tuple[int, str]) -> list[Floats]:
        fillers = sparse.top(
            weights(key[1])[[key[0]]], CLUSTERED_FILLERS, resources.counts.spelling
        ).indices
        if not len(fillers := np.sort(fillers[space.known[fillers]])):
            return []
        labels = clusters(space.cosines(fillers))
        groups = (fillers[labels == label] for label in np.unique(labels))
        return [centre for own in groups for centre in unit(space.add(own, np.ones(len(own))))]

    return compare(
        resources.counts,
        space,
        [event[:2] for event in events],
        [event.noun for event in events],
        centroids,
    )
