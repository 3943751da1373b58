"""Unit vectors as whole numbers, so that every machine reads the same ones from a small file.

A coordinate is 16 times a coarse byte plus a fine one. In columns of their own, the two compress
to about 8.5 bits together.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats, Ints

_ROWS = 20_000


def pack(words: Ints, vectors: Floats, steps: int) -> Iterator[pl.DataFrame]:
    """Rows of `word`, `coarse` and `fine`, in units of 1 / `steps`. That is under 2,048."""
    for start in range(0, max(1, len(words)), _ROWS):
        whole = np.rint(vectors[start : start + _ROWS] * steps).astype(np.int16)
        columns = {"coarse": (whole >> 4).astype(np.int8), "fine": (whole & 15).astype(np.int8)}
        yield pl.DataFrame(
            {"word": words[start : start + _ROWS].astype(np.int32)}
            | {n: pl.Series(list(map(bytes, own)), dtype=pl.Binary) for n, own in columns.items()}
        )


def whole_numbers(table: pl.DataFrame) -> Floats:
    """The vectors as they were rounded."""
    width = len(table["fine"][0]) if len(table) else 1
    vectors = np.empty((len(table), width), np.float32)
    # A few rows at a time, which stay in the processor's cache from one step to the next.
    for start in range(0, len(table), 1024):
        coarse, fine = (
            np.frombuffer(b"".join(table[name][start : start + 1024].to_list()), np.int8)
            for name in ("coarse", "fine")
        )
        vectors[start : start + 1024].ravel()[:] = coarse * np.int16(16) + fine
    return vectors


def unpack(table: pl.DataFrame) -> tuple[Ints, Floats]:
    """The words, and their vectors at length 1."""
    vectors = whole_numbers(table)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return table["word"].to_numpy(), vectors
