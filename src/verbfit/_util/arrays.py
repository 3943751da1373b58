"""Array types, and the few index tricks that several modules share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def spans(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Lay the ranges `[start, start + size)` end to end.

    Returns, for each element, the number of its range and its value.
    """
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(sizes) - sizes))[owner]


def matches(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """All index pairs `(i, j)` with `left[i] == right[j]`, in order of `i`, then `j`."""
    size = max(left.max(initial=0), right.max(initial=0)) + 1
    tally = np.bincount(right, minlength=size)
    i, place = spans((np.cumsum(tally) - tally)[left], tally[left])
    return i, np.argsort(right, kind="stable")[place]


def follow(pointer: Ints, rows: Ints) -> Ints:
    """From each of `rows`, follow an acyclic `pointer` to a row that points at itself."""
    found = pointer[rows]
    moving = np.flatnonzero(pointer[found] != found)
    while len(moving):
        found[moving] = pointer[found[moving]]
        moving = moving[pointer[found[moving]] != found[moving]]
    return found


def divide(top: Floats | Ints, bottom: Floats | Ints | float) -> Floats:
    """`top / bottom`, with NaN where the bottom is 0: no evidence, no score."""
    empty = np.full(np.broadcast(top, bottom).shape, np.nan)
    quotient: Floats = np.divide(top, bottom, out=empty, where=np.asarray(bottom) != 0)
    return quotient
