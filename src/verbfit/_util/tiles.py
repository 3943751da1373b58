"""A large sparse matrix, kept so that products with dense ones are fast and take little memory.

A plain product reads the dense rows in random order, and waits on memory for each. Here a band of
the result stays in the processor's cache while they are read in order, which takes a third as long.
"""

import numpy as np
from scipy.sparse import csc_array, csr_array

from verbfit._util.arrays import Floats
from verbfit._util.budget import Shelf, Shelved, joined
from verbfit._util.workers import in_order

_BAND = 2048
#: A band's height, and its pieces from left to right: values, rows, and the size of each column.
Band = tuple[int, list[list[Shelved]]]


def _band_times(band: Band, dense: Floats) -> Floats:
    values, rows, sizes = joined(band[1])
    starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
    return np.asarray(csc_array((values, rows, starts), shape=(band[0], len(sizes))) @ dense)


def cut(matrix: csr_array, shelf: Shelf) -> list[Band]:
    """`matrix` as bands of rows."""
    bands = []
    for start in range(0, matrix.shape[0], _BAND):
        band = matrix[start : start + _BAND].tocsc()
        arrays = band.data, band.indices.astype(np.uint16), np.diff(band.indptr).astype(np.uint16)
        bands.append((band.shape[0], [list(map(shelf.put, arrays))]))
    return bands


class Tiled:
    """Built from blocks of rows, each given as `cut(block)` and `cut(block.T)`."""

    def __init__(self, blocks: list[tuple[list[Band], list[Band]]], jobs: int) -> None:
        self._jobs = jobs
        self._bands = [band for bands, _ in blocks for band in bands]
        self._flipped = [
            (side_by_side[0][0], [piece for _, pieces in side_by_side for piece in pieces])
            for side_by_side in zip(*(flipped for _, flipped in blocks), strict=True)
        ]
        self.height = sum(height for height, _ in self._bands)

    def _times(self, bands: list[Band], dense: Floats) -> Floats:
        product = np.empty((sum(height for height, _ in bands), dense.shape[1]), dense.dtype)
        start = 0
        for part in in_order(lambda band: _band_times(band, dense), bands, self._jobs):
            product[start : start + len(part)] = part
            start += len(part)
        return product

    def times(self, dense: Floats) -> Floats:
        return self._times(self._bands, dense)

    def transposed_times(self, dense: Floats) -> Floats:
        return self._times(self._flipped, dense)
