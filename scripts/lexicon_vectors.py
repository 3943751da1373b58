"""Vectors for the English lexicon's nouns, from an openly licensed sentence encoder."""

import numpy as np
import polars as pl

from verbfit.lexicon.index import listed_words
from verbfit.lexicon.nouns import STEPS
from verbfit.spaces import packing
from verbfit.spaces.resources import Resources

ENCODER, DIMENSIONS = "sentence-transformers/all-mpnet-base-v2", 256


def embeddings(words: list[str]) -> np.ndarray:
    from sentence_transformers import SentenceTransformer

    # The article makes the encoder read each word as a noun.
    return SentenceTransformer(ENCODER).encode([f"a {word}" for word in words], batch_size=256)


def encode(resources: Resources, verbs: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """For the nouns that the lexicon names, and the model's others that WordNet has."""
    known = resources.counts.words.filter(resources.taxonomy.known)["word"]
    words = sorted({*nouns["noun"], *listed_words(verbs, nouns), *known})
    vectors = embeddings(words).astype(np.float64)
    vectors -= vectors.mean(axis=0)  # So that unrelated nouns have a cosine near 0.
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    table = pl.concat(packing.pack(np.arange(len(words)), vectors, STEPS))
    return table.with_columns(word=pl.Series(words))
