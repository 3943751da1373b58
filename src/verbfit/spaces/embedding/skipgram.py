"""Skip-gram with negative sampling on arbitrary contexts (Levy & Goldberg 2014)."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit._util.workers import in_order
from verbfit.errors import require
from verbfit.spaces.embedding.text import Text, keep_rates

# word2vec's usual settings, which gensim is given too.
NEGATIVES, RATE, LAST_RATE, SMOOTHING = 5, 0.025, 0.0001, 0.75
_BATCH = 50_000
_NOISE_TABLE = 1 << 22


class Batch(NamedTuple):
    """Pairs of a word and a context, and the share of the training that they make up."""

    words: Ints
    contexts: Ints
    share: float


def window_pairs(text: Text, width: int, epochs: int, rng: np.random.Generator) -> Iterator[Batch]:
    """As in word2vec, frequent words are dropped first, and each window has a random width."""
    rates = keep_rates(text.frequency)
    total = epochs * float(rates @ text.frequency)
    gaps = np.array([gap for gap in range(-width, width + 1) if gap])
    step = _BATCH // width
    for _ in range(epochs):
        for word, sentence in text.runs(rng):
            kept = rng.random(len(word)) < rates[word]
            word, sentence = word[kept], np.pad(sentence[kept], width, constant_values=-1)
            for start in range(0, len(word), step):
                centre = np.arange(start, min(start + step, len(word)))[:, None]
                near = np.abs(gaps) <= rng.integers(1, width + 1, centre.shape)
                near &= sentence[centre + width + gaps] == sentence[centre + width]
                row, column = near.nonzero()
                yield Batch(
                    word[start + row + gaps[column]], word[start + row], len(centre) / total
                )


def counted_pairs(counts: csr_array, epochs: int, rng: np.random.Generator) -> Iterator[Batch]:
    """Pairs drawn in proportion to their counts, which is the corpus in random order."""
    words = sparse.cell_rows(counts)
    rates = keep_rates(counts.sum(axis=1))[words] * keep_rates(counts.sum(axis=0))[counts.indices]
    edges = np.cumsum(counts.data * rates)
    total = int(epochs * edges[-1]) + 1
    for start in range(0, total, _BATCH):
        draws = np.sort(rng.random(min(_BATCH, total - start))) * edges[-1]
        cells = rng.permutation(np.searchsorted(edges, draws))
        yield Batch(words[cells], counts.indices[cells], len(cells) / total)


def _descend(inputs: Any, outputs: Any, words: Any, targets: Any, rate: np.float32) -> None:
    """One step for each word: towards the first of its `targets`, and away from the others."""
    one = np.float32(1)
    change = np.empty(inputs.shape[1], np.float32)
    for pair in range(len(words)):
        vector = inputs[words[pair]]
        change[:] = 0
        for place in range(targets.shape[1]):
            if place and targets[pair, place] == targets[pair, 0]:
                continue
            other = outputs[targets[pair, place]]
            dot = np.float32(0)
            for i in range(len(vector)):
                dot += vector[i] * other[i]
            step = rate * (np.float32(place == 0) - one / (one + np.exp(-max(dot, -30 * one))))
            step = np.float32(step)
            for i in range(len(vector)):
                change[i] += step * other[i]
                other[i] += step * vector[i]
        for i in range(len(vector)):
            vector[i] += change[i]


@cache
def _compiled() -> Callable[..., None]:
    kernel: Callable[..., None] = require("numba", "embed").njit(nogil=True, fastmath=True)(
        _descend
    )
    return kernel


def train(
    batches: Iterable[Batch],
    words: int,
    context_counts: Floats | Ints,
    *,
    dimensions: int,
    rng: np.random.Generator,
    jobs: int,
    advance: Callable[[float], None],
) -> Floats:
    """A vector for each word. Threads share the weights without locks, as in word2vec."""
    descend = _compiled()
    inputs = (rng.random((words, dimensions), np.float32) * 2 - 1) / dimensions
    outputs = np.zeros((len(context_counts), dimensions), np.float32)
    edges = np.cumsum(context_counts**SMOOTHING)
    noise = np.searchsorted(edges, np.linspace(0, edges[-1], _NOISE_TABLE + 2)[1:-1]).astype(
        np.int32
    )

    def steps() -> Iterator[tuple[Ints, Ints, np.float32]]:
        done = 0.0
        for batch in batches:
            targets = noise.take(rng.integers(0, len(noise), (len(batch.words), 1 + NEGATIVES)))
            targets[:, 0] = batch.contexts
            yield (
                batch.words.astype(np.int32),
                targets,
                np.float32(max(LAST_RATE, RATE * (1 - done))),
            )
            done += batch.share
            advance(batch.share)

    for _ in in_order(lambda step: descend(inputs, outputs, *step), steps(), jobs):
        pass
    return inputs
