"""The signals that `vf1` weighs. `docs/fit.md` gives the reason for each."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, divide
from verbfit.measures.events import grouped
from verbfit.spaces.base import DenseSpace
from verbfit.spaces.resources import Resources

SIGNALS = ("similar nouns", "similar verbs", "topic", "animacy", "pair", "role")
#: How much more the nearest neighbours count than the others.
SHARPNESS = 6.0
#: With no taxonomy, every pair gets about the usual agreement in animacy.
NO_ANIMACY = 0.6
#: From a word to its neighbours, and their weights.
Neighbours = Callable[[int], tuple[Ints, Floats]]


def closeness(space: DenseSpace, neighbours: Neighbours, owners: Ints, words: Ints) -> Floats:
    """How near each word is to its owner's neighbours: a soft maximum of their cosines.

    NaN where the owner has no neighbour in the space, or the word no vector.
    """
    found = np.full(len(words), np.nan)
    for owner, places in grouped(owners.tolist()).items():
        others, weights = neighbours(owner)
        if not (known := space.known[others]).all():
            others, weights = others[known], weights[known] / (weights[known].sum() or 1)
        if len(others):
            near = space.rows(others)
            for place in places:
                # One product at a time, or the last digits would depend on the other rows.
                found[place] = weights @ np.exp(SHARPNESS * (near @ space.vector(words[place])))
    return np.where(space.known[words], np.log(found), np.nan)


def associates(resources: Resources, pos: str) -> Neighbours:
    return partial(sparse.row, resources.associations.associates(pos))


def _stacked(
    resources: Resources,
    role: str,
    verbs: Ints,
    nouns: Ints,
    nearness: tuple[Floats, Floats, Floats],
    pairs: Floats,
) -> Floats:
    """`verbs` has a verb for each noun, or one for all."""
    profile, (similar_nouns, similar_verbs, topic) = resources.profile(role), nearness
    slot = np.array(list(map(profile.animate, verbs.tolist())))
    noun, frequency = resources.associations.animacy[nouns], resources.counts.frequency[verbs]
    agreement = slot * noun + (1 - slot) * (1 - noun)
    found = np.empty((len(nouns), len(SIGNALS)))
    found[:, 0] = similar_nouns
    # A signal that cannot be had takes the value of the one that is most like it.
    found[:, 2] = np.where(np.isnan(topic), similar_nouns, topic)
    found[:, 1] = np.where(np.isnan(similar_verbs), found[:, 2], similar_verbs)
    found[:, 3] = np.log(np.where(np.isnan(agreement), NO_ANIMACY, agreement))
    found[:, 4] = np.log1p(1e4 * pairs / (frequency + 50))
    found[:, 5] = np.log((profile.tokens[verbs] + 1) / (frequency + 5))
    return found


def pair_signals(resources: Resources, role: str, verbs: Ints, nouns: Ints) -> Floats:
    """A row of `SIGNALS` for each pair. The first is NaN if there is nothing to go by."""
    space, profile = resources.associations.space, resources.profile(role)
    nearness = (
        closeness(space, profile.fillers, verbs, nouns),
        closeness(space, profile.verbs, nouns, verbs),
        closeness(space, associates(resources, roles.VERB), nouns, verbs),
    )
    pairs = sparse.cells(profile.counts, verbs, nouns)
    return _stacked(resources, role, verbs, nouns, nearness, pairs)


def with_vectors(resources: Resources, pos: str, every: int = 1) -> tuple[Ints, Floats]:
    """The words that have vectors, from the commonest down; or one in `every` of them."""

    def gather() -> tuple[Ints, Floats]:
        space = resources.associations.space
        words = np.flatnonzero(resources.counts.is_a(pos) & space.known)[::every]
        return words, space.rows(words)

    return resources.keep(("vectors of", pos, every), gather)


def slot_signals(resources: Resources, role: str, verb: int, every: int = 1) -> Floats:
    """The same for one verb and every word, by whole matrices.

    Only the rows of the nouns that `with_vectors` gives are set.
    """
    space, profile = resources.associations.space, resources.profile(role)
    nouns, vectors = with_vectors(resources, roles.NOUN, every)
    verbs, others = with_vectors(resources, roles.VERB)
    fillers, weights = profile.fillers(verb)
    likeness = np.zeros(len(space.known))
    likeness[verbs] = np.exp(SHARPNESS * (others @ space.vector(verb))) * space.known[verb]

    def log_mean(total: Floats, weight: Floats | float) -> Floats:
        return np.log(divide(total, np.where(total > 0, weight, 0)))

    def verbs_of_nouns() -> list[tuple[csr_array, Floats]]:
        both = profile.all_verbs[nouns], resources.associations.associates(roles.VERB)[nouns]
        return [(own, own @ (1.0 * space.known)) for own in both]

    closest = np.exp(vectors @ (SHARPNESS * space.rows(fillers).T)) @ weights.astype(np.float32)
    similar_verbs, topic = (
        log_mean(own @ likeness, known)
        for own, known in resources.keep(("verbs of nouns", role, every), verbs_of_nouns)
    )
    nearness = log_mean(closest, 1.0), similar_verbs, topic
    found = np.full((len(likeness), len(SIGNALS)), np.nan)
    pairs = profile.counts[[verb]].sum(axis=0)[nouns]
    found[nouns] = _stacked(resources, role, np.array([verb]), nouns, nearness, pairs)
    return found


def relatedness(
    resources: Resources, space: DenseSpace, pairs: Sequence[tuple[int, int]]
) -> Floats:
    """How much two nouns belong to one scene: each one's closeness to the other's associates."""
    if not pairs:
        return np.zeros(0)
    a, b = np.array(pairs, np.intp).T
    both = closeness(space, associates(resources, roles.NOUN), np.append(a, b), np.append(b, a))
    forward, backward = both[: len(a)], both[len(a) :]
    return np.asarray((np.fmax(forward, backward) + np.fmin(forward, backward)) / 2)
