"""The twelve spaces, by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit.errors import require
from verbfit.spaces import svd
from verbfit.spaces.embedding import skipgram
from verbfit.spaces.embedding.text import SUBSAMPLE, Text

_WINDOWS, _DEPENDENCIES = ("w2", "w10"), ("synt.c500", "synt.c1000")
SPACES = (
    *(f"svd.{context}" for context in _WINDOWS + _DEPENDENCIES),
    *(f"w2v.{model}.{context}" for model in ("cbow", "sgns") for context in _WINDOWS),
    *(f"w2vf.sgns.{context}" for context in _WINDOWS + _DEPENDENCIES),
)
#: The optional library that each family needs.
NEEDS = {"w2v": "gensim", "w2vf": "numba"}
#: The count-based window spaces have a column for this many words, the most frequent.
WINDOW_CONTEXTS = 10_000


@dataclass(frozen=True)
class Settings:
    """What a space depends on, beside its name and its corpus."""

    dimensions: int
    epochs: int
    context_scale: float
    seed: int


class _Sentences:
    """The text as gensim wants it: lists of strings that can be gone through again."""

    def __init__(
        self, text: Text, rng: np.random.Generator, advance: Callable[[float], None]
    ) -> None:
        self._text, self._rng, self._advance = text, rng, advance

    def __iter__(self) -> Iterator[list[str]]:
        keys = np.array(self._text.keys, object)
        for word, sentence in self._text.runs(self._rng):
            words = keys[word].tolist()
            starts = [*np.flatnonzero(np.diff(sentence, prepend=-1)).tolist(), len(words)]
            yield from (words[start:stop] for start, stop in pairwise(starts))
            self._advance(len(words))


def _word2vec(
    text: Text,
    width: int,
    settings: Settings,
    *,
    skip: bool,
    jobs: int,
    advance: Callable[[float], None],
) -> Floats:
    model = require("gensim.models", "embed").Word2Vec(
        vector_size=settings.dimensions,
        window=width,
        sg=skip,
        negative=skipgram.NEGATIVES,
        sample=SUBSAMPLE,
        min_count=1,
        seed=settings.seed,
        workers=jobs,
    )
    model.build_vocab_from_freq(dict(zip(text.keys, text.frequency.tolist(), strict=True)))
    tokens = int(text.frequency.sum())
    rng = np.random.default_rng(settings.seed)
    sentences = _Sentences(text, rng, lambda done: advance(done / tokens / settings.epochs))
    model.train(sentences, total_words=tokens, epochs=settings.epochs)
    return np.asarray(model.wv[text.keys])


def train(
    name: str, text: Text, settings: Settings, jobs: int, advance: Callable[[float], None]
) -> tuple[Ints, Floats]:
    """The words that get a vector in the space `name`, and their vectors."""
    family, *_, context = name.split(".")
    size = int(context[1:])
    everything = np.arange(len(text))
    if family == "w2v":
        return everything, _word2vec(
            text, size, settings, skip="sgns" in name, jobs=jobs, advance=advance
        )

    counts = (
        text.dependencies(max(1, round(size * settings.context_scale))) if "synt" in name else None
    )
    if family == "svd":
        counts = text.windows(size, WINDOW_CONTEXTS) if counts is None else counts
        return svd.reduce(svd.ppmi(counts), settings.dimensions, settings.seed)

    rng = np.random.default_rng(settings.seed)
    if counts is None:
        words, contexts = everything, text.frequency
        batches = skipgram.window_pairs(text, size, settings.epochs, rng)
    else:
        words, contexts = np.flatnonzero(sparse.row_sizes(counts)), counts.sum(axis=0)
        batches = skipgram.counted_pairs(counts, settings.epochs, rng)
    vectors = skipgram.train(
        batches,
        len(text),
        contexts,
        dimensions=settings.dimensions,
        rng=rng,
        jobs=jobs,
        advance=advance,
    )
    return words, vectors[words]
