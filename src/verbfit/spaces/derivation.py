"""Deriving the tables of `Associations` from the counts, within a budget of memory."""

import logging
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit._util.budget import Budget, Shelf
from verbfit._util.tiles import Band, Tiled, cut
from verbfit._util.workers import in_order
from verbfit.spaces import packing, svd
from verbfit.spaces.links import Block, Links, first
from verbfit.store.counts import Counts
from verbfit.words.taxonomy import ANIMATE, Taxonomy

log = logging.getLogger("verbfit")

DIMENSIONS = 300
#: How much a noun's classes weigh against its links; and its later senses against its first.
CLASS_WEIGHT, LATER_SENSES = 0.5, 0.3
ASSOCIATES = 100
#: A verb's similar verbs are the nearest few of the commonest.
SIMILAR, AMONG = 10, 3000
#: The share of names that are taken to be people's, and how sure animacy ever gets.
NAMES_ANIMATE, SUREST = 0.8, 0.98
#: Coordinates are kept to this fraction of 1. With 8 bits each, some scores would move by .0015.
STEPS = 1536
#: A generous allowance for each block of links that is being worked on.
_BLOCK_BYTES = 1 << 30
Tables = dict[str, list[pl.DataFrame]]


def _associates(counts: Counts, links: Links, block: Block, pos: str) -> pl.DataFrame:
    """Each word's strongest links to words of `pos`: their counts, which give their weights."""
    wanted = sparse.keep_columns(block.weights, counts.is_a(pos)[links.contexts])
    own = sparse.top(wanted, ASSOCIATES, counts.spelling[links.contexts])
    count = block.counts.multiply(own > 0).data.astype(np.int64)
    word, other = block.words.start + sparse.cell_rows(own), links.contexts.take(own.indices)
    return pl.DataFrame({"word": word, "other": other, "count": count})


def _class_features(taxonomy: Taxonomy) -> csr_array:
    senses = taxonomy.memberships(LATER_SENSES)
    members = np.bincount(senses.indices, minlength=senses.shape[1])
    rarity = np.log(taxonomy.known.sum() / members.clip(1)) * (members >= 3)
    features = sparse.with_values(senses, senses.data * rarity[senses.indices])
    return CLASS_WEIGHT * sparse.unit_rows(features)[:, np.flatnonzero(rarity)]


def _weighted(
    counts: Counts, words: range, links: csr_array, classes: csr_array
) -> tuple[Ints, csr_array]:
    """Those of `words` that have links or classes, and their rows of both."""
    block = hstack([sparse.unit_rows(links), classes[words.start : words.stop]], "csr")
    rows = np.flatnonzero(sizes := sparse.row_sizes(block))
    # Frequent words have the sounder rows, and so more say in the dimensions.
    say = np.sqrt(np.log1p(counts.frequency[words.start + rows])) / sparse.lengths(block)[rows]
    values = (block.data * np.repeat(say, sizes[rows])).astype(np.float32)
    stored = values, block.indices, np.append(block.indptr[rows], block.indptr[-1:])
    return words.start + rows, csr_array(stored, shape=(len(rows), block.shape[1]))


def _reduce(
    counts: Counts, taxonomy: Taxonomy | None, budget: Budget
) -> tuple[Ints, Floats, Tables]:
    """The words that get a vector, their unit vectors, and the tables of associates."""
    classes = _class_features(taxonomy) if taxonomy else csr_array((len(counts), 0))
    with closing(Shelf(budget)) as shelf:
        with closing(Shelf(budget)) as cells:
            links = Links(counts, cells)

            def prepare(
                number: int,
            ) -> tuple[Ints, tuple[list[Band], list[Band]], list[pl.DataFrame]]:
                block = links.block(number)
                strongest = [
                    _associates(counts, links, block, pos) for pos in (roles.NOUN, roles.VERB)
                ]
                rows, own = _weighted(counts, block.words, block.weights, classes)
                return rows, (cut(own, shelf), cut(own.T.tocsr(), shelf)), strongest

            jobs = min(budget.jobs, max(1, budget.memory // _BLOCK_BYTES))
            rows, blocks, associates = zip(
                *in_order(prepare, range(len(links.blocks)), jobs), strict=True
            )
        names = (f"{pos}-associates" for pos in (roles.NOUN, roles.VERB))
        tables = dict(zip(names, map(list, zip(*associates, strict=True)), strict=True))
        tables["link-sums"] = [pl.DataFrame({"count": links.sums.astype(np.int64)})]
        if not len(words := np.concatenate(rows)):
            return words, np.zeros((0, 1), np.float32), tables
        vectors = svd.reduce_quickly(Tiled(list(blocks), budget.jobs), DIMENSIONS)
    lengths = np.linalg.norm(vectors, axis=1)
    vectors /= np.where(lengths, lengths, 1)[:, None]
    return words[lengths > 0], vectors[lengths > 0], tables


def _animacy(counts: Counts, taxonomy: Taxonomy | None, words: Ints, vectors: Floats) -> Floats:
    """How likely each word is to be a person, an animal or a group; NaN if nothing tells.

    The taxonomy alone is misled by rare senses (a *table* of guests), so half the say goes to a
    linear fit of its first senses on the vectors.
    """
    if taxonomy is None or not (firsts := taxonomy.under(ANIMATE, first_sense=True)).any():
        return np.full(len(counts), np.nan)
    listed, rate = taxonomy.known[words], firsts[taxonomy.known].mean()
    known = vectors[listed]
    ridge = known.T @ known + np.eye(known.shape[1])
    weights = np.linalg.solve(ridge, known.T @ (firsts[words[listed]] - rate))
    fitted = np.full(len(counts), rate)
    fitted[words] = np.clip(vectors @ weights.astype(np.float32) + rate, 0, 1)
    senses = (1.0 * firsts + taxonomy.under(ANIMATE)) / 2
    animacy = np.where(taxonomy.known, (fitted + senses) / 2, fitted)
    for pool, number in counts.index(roles.POOL).items():
        animacy[number] = 1 if pool == roles.ANY_PRONOUN else NAMES_ANIMATE
    return np.asarray(animacy.clip(1 - SUREST, SUREST))


def _similar_verbs(verbs: Ints, vectors: Floats) -> Iterator[pl.DataFrame]:
    common, k = vectors[:AMONG], min(SIMILAR, len(verbs))
    for rows in np.array_split(np.arange(len(verbs)), len(verbs) // 2000 + 1):
        cosines = vectors[rows] @ common.T
        itself = np.flatnonzero(rows < len(common))
        cosines[itself, rows[itself]] = 0
        nearest = np.sort(np.argpartition(cosines, -k, axis=1)[:, len(common) - k :], axis=1)
        weights = np.take_along_axis(cosines, nearest, axis=1).ravel()
        word, other = (
            verbs[rows].repeat(k).astype(np.int32),
            verbs[nearest].ravel().astype(np.int32),
        )
        yield pl.DataFrame({"word": word, "other": other, "weight": weights}).filter(weights > 0)


def derive(counts: Counts, taxonomy: Taxonomy | None, budget: Budget) -> Tables:
    from threadpoolctl import threadpool_limits

    if len(counts) > 10_000:
        log.info("Deriving the model's word vectors. They are kept, so this is slow only once.")
    # With threads of its own, BLAS would make the last digits depend on the number of cores.
    with threadpool_limits(1, "blas"):
        words, vectors, tables = _reduce(counts, taxonomy, budget)
        animacy = _animacy(counts, taxonomy, words, vectors)
        is_verb = counts.is_a(roles.VERB)[words]
        tables["similar-verbs"] = list(_similar_verbs(words[is_verb], vectors[is_verb]))
    tables["animacy"] = [pl.DataFrame({"animacy": animacy.astype(np.float32)})]
    tables["vectors"] = list(packing.pack(words, vectors, STEPS))
    # Pronouns and names stand for the commonest animate nouns.
    people = vectors[first(counts.is_a(roles.NOUN) & (animacy > 0.5), 100)[words]].sum(axis=0)
    if people.any() and len(pools := np.flatnonzero(counts.is_a(roles.POOL))):
        stand_in = np.tile(people / np.linalg.norm(people), (len(pools), 1))
        tables["vectors"] += packing.pack(pools, stand_in, STEPS)
    return tables
