"""The space of the recommended method: nouns and verbs, by all the words they are linked to."""

import logging
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Mask
from verbfit.spaces import svd
from verbfit.spaces.base import DenseSpace
from verbfit.store.cache import Arrays
from verbfit.store.counts import Counts
from verbfit.words.taxonomy import ANIMATE, Taxonomy

log = logging.getLogger("verbfit")

DIMENSIONS, CONTEXTS, WORDS = 300, 50_000, 200_000
#: How much a noun's classes weigh against its links; and its later senses against its first.
CLASS_WEIGHT, LATER_SENSES = 0.5, 0.3
ASSOCIATES = 100
#: The share of names that are taken to be people's, and how sure animacy ever gets.
NAMES_ANIMATE, SUREST = 0.8, 0.98


def _first(mask: Mask, size: int) -> Mask:
    return mask & (np.cumsum(mask) <= size)


class Associations:
    """Which words go together, whatever the relation; and vectors made from that."""

    def __init__(self, counts: Counts, taxonomy: Taxonomy | None) -> None:
        self._counts, self._taxonomy = counts, taxonomy
        self._key = f"associations {taxonomy and taxonomy.name}"

    @cached_property
    def _links(self) -> csr_array:
        """Each link's positive PMI, times the log of its count so that flukes weigh little."""
        counts = self._counts
        content = counts.is_a(roles.NOUN, roles.VERB, roles.ADJECTIVE)
        head, _, dependent, count = counts.select(lambda name: name != roles.COMPLEMENT)
        keep = content[head] & content[dependent] & (head != dependent)
        cells = (count[keep].astype(np.float64), (head[keep], dependent[keep]))
        links = csr_array(cells, shape=(len(counts), len(counts)))
        links = links + links.T
        wanted = _first(counts.is_a(roles.NOUN, roles.VERB), WORDS)[sparse.cell_rows(links)]
        wanted &= _first(content, CONTEXTS)[links.indices]
        return sparse.with_values(links, svd.pmi(links).clip(0) * np.log1p(links.data) * wanted)

    def associates(self, pos: str) -> csr_array:
        """For each word, its strongest links to words of `pos`, with weights that sum to 1."""

        def derive() -> csr_array:
            links = sparse.keep_columns(self._links, self._counts.is_a(pos))
            return sparse.shares(sparse.top(links, ASSOCIATES, self._counts.spelling))

        return self._counts.cache.matrix(f"associates {pos}", derive)

    def _class_features(self, taxonomy: Taxonomy) -> csr_array:
        senses = taxonomy.memberships(LATER_SENSES)
        members = np.bincount(senses.indices, minlength=senses.shape[1])[senses.indices]
        rarity = np.log(taxonomy.known.sum() / members) * (members >= 3)
        return sparse.unit_rows(sparse.with_values(senses, senses.data * rarity))

    def _animacy(self, vectors: Floats) -> Floats:
        """How likely each noun is to be a person, an animal or a group; NaN if nothing tells.

        The taxonomy alone is misled by rare senses (a *table* of guests), so half the say goes
        to a linear fit of its first senses on the vectors.
        """
        taxonomy = self._taxonomy
        first = taxonomy.under(ANIMATE, first_sense=True) if taxonomy else np.zeros(1, np.bool_)
        if taxonomy is None or not first.any():
            return np.full(len(vectors), np.nan)
        known, rate = vectors[taxonomy.known], first[taxonomy.known].mean()
        ridge = known.T @ known + np.eye(known.shape[1])
        weights = np.linalg.solve(ridge, known.T @ (first[taxonomy.known] - rate))
        fitted = np.clip(vectors @ weights.astype(np.float32) + rate, 0, 1)
        listed = (1.0 * first + taxonomy.under(ANIMATE)) / 2
        animacy = np.where(taxonomy.known, (fitted + listed) / 2, fitted)
        for pool, number in self._counts.index(roles.POOL).items():
            animacy[number] = 1 if pool == roles.ANY_PRONOUN else NAMES_ANIMATE
        return np.asarray(animacy.clip(1 - SUREST, SUREST))

    def _derive(self) -> Arrays:
        counts, matrix = self._counts, sparse.unit_rows(self._links)
        if matrix.nnz > 100_000:
            log.info(
                "Deriving the model's word vectors. They are cached, so this is slow only once."
            )
        if self._taxonomy:
            matrix = hstack([matrix, CLASS_WEIGHT * self._class_features(self._taxonomy)], "csr")
        # Frequent words have the sounder rows, and so more say in the dimensions.
        words, found = svd.reduce_quickly(matrix, DIMENSIONS, np.sqrt(np.log1p(counts.frequency)))
        vectors = np.zeros((len(counts), found.shape[1]), np.float32)
        vectors[words] = found / np.linalg.norm(found, axis=1, keepdims=True)

        # Pronouns and names stand for the commonest animate nouns.
        animacy = self._animacy(vectors)
        people = vectors[_first(counts.is_a(roles.NOUN) & (animacy > 0.5), 100)].sum(axis=0)
        if people.any():
            vectors[counts.is_a(roles.POOL)] = people / np.linalg.norm(people)
        words = np.flatnonzero(vectors.any(axis=1))
        return {**DenseSpace.arrange(len(counts), words, vectors[words]), "animacy": animacy}

    @cached_property
    def space(self) -> DenseSpace:
        """Unit vectors for nouns and verbs alike."""
        return DenseSpace("associations", self._counts.cache.arrays(self._key, self._derive))

    @cached_property
    def animacy(self) -> Floats:
        return self._counts.cache.arrays(self._key, self._derive)["animacy"]

    def similar_verbs(self, among: int = 3000, k: int = 10) -> csr_array:
        """For each verb, the nearest of the commonest verbs, with weights that sum to 1."""

        def derive() -> csr_array:
            verbs = np.flatnonzero(self._counts.is_a(roles.VERB) & self.space.known)
            common, parts = self.space.rows(verbs[:among]), []
            for block in np.array_split(verbs, len(verbs) // 2000 + 1):
                cosines = self.space.rows(block) @ common.T * (block[:, None] != verbs[:among])
                nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :k]
                weights = np.take_along_axis(cosines, nearest, axis=1).clip(0)
                parts.append(
                    (weights.ravel(), block.repeat(nearest.shape[1]), verbs[nearest].ravel())
                )
            weight, verb, other = map(np.concatenate, zip(*parts, strict=True))
            matrix = csr_array(
                (weight.astype(np.float64), (verb, other)), shape=(len(self._counts),) * 2
            )
            matrix.eliminate_zeros()
            return sparse.shares(matrix)

        return self._counts.cache.matrix(f"similar verbs, {self._key}", derive)
