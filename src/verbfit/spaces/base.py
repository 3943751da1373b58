"""What the measures need of a space, whether its vectors are sparse or dense."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.store.cache import Arrays

_BLOCK = 256


class Space(ABC):
    """Vectors for a model's nouns, by word number. A word that has none has length 0."""

    #: How the signature names it.
    name: str
    lengths: Floats

    @cached_property
    def known(self) -> Mask:
        return self.lengths > 0

    @abstractmethod
    def add(self, words: Ints, weights: Floats) -> Floats:
        """The weighted sum of the vectors of `words`."""

    @abstractmethod
    def dots(self, words: Ints | Sequence[int], vector: Floats) -> Floats:
        """The product of each word's vector with `vector`."""

    def add_units(self, words: Ints, weights: Floats) -> Floats:
        """The weighted sum of their vectors, each scaled to length 1."""
        return self.add(words, weights / self.lengths[words])

    def unit_dots(self, words: Ints | Sequence[int], vector: Floats) -> Floats:
        return self.dots(words, vector) / self.lengths[words]

    @abstractmethod
    def cosines(self, words: Ints) -> Floats:
        """The cosine of each of `words` with each."""


class SparseSpace(Space):
    """A space whose vectors are the rows of a sparse matrix."""

    def __init__(self, name: str, vectors: csr_array, lengths: Floats) -> None:
        self.name, self.vectors, self.lengths = name, vectors, lengths

    def add(self, words: Ints, weights: Floats) -> Floats:
        # For a few rows, plain slices are several times faster than SciPy's indexing.
        total = np.zeros(self.vectors.shape[1])
        for word, weight in zip(words.tolist(), weights.tolist(), strict=True):
            columns, values = sparse.row(self.vectors, word)
            np.add.at(total, columns, values if weight == 1 else weight * values)
        return total

    def dots(self, words: Ints | Sequence[int], vector: Floats) -> Floats:
        rows = (sparse.row(self.vectors, word) for word in words)
        return np.array([(vector.take(columns) * values).sum() for columns, values in rows])

    def cosines(self, words: Ints) -> Floats:
        rows = sparse.unit_rows(self.vectors[words])
        return np.asarray((rows @ rows.T).toarray())


class DenseSpace(Space):
    """A space whose vectors are the rows of an array."""

    def __init__(self, name: str, stored: Arrays) -> None:
        """`stored` is what `arrange` returns."""
        self.name = name
        self._vectors, self._row, self.lengths = stored["vectors"], stored["row"], stored["lengths"]

    @staticmethod
    def arrange(size: int, words: Ints, vectors: Floats, length: int = 0) -> Arrays:
        """The vectors of `words`, in a model of `size` words, ready to be cached.

        If they all have one `length`, giving it saves working it out.
        """
        vectors = np.ascontiguousarray(vectors, np.float32)
        row, lengths = np.zeros(size, np.int32), np.zeros(size)
        row[words] = np.arange(len(words))
        lengths[words] = length or np.sqrt(
            np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64)
        )
        return {"vectors": vectors, "row": row, "lengths": lengths}

    def rows(self, words: Ints | Sequence[int]) -> Floats:
        return self._vectors.take(self._row.take(words), axis=0)

    def add(self, words: Ints, weights: Floats) -> Floats:
        total = np.zeros(self._vectors.shape[1])
        # In blocks, which stay in cache as they are widened to double precision.
        for start in range(0, len(words), _BLOCK):
            block = slice(start, start + _BLOCK)
            total += weights[block] @ self.rows(words[block])
        return total

    def dots(self, words: Ints | Sequence[int], vector: Floats) -> Floats:
        # Not a matrix product, whose last digits would depend on the other rows.
        return np.asarray(np.einsum("ij,j->i", self.rows(words), vector))

    def vector(self, word: int) -> Floats:
        return self._vectors[self._row[word], :]

    def units(self, words: Ints) -> Floats:
        return self.rows(words) / self.lengths[words, None]

    def cosines(self, words: Ints) -> Floats:
        return self.units(words) @ self.units(words).T
