"""A mapping from strings to word numbers that is searched where it lies in the cache."""

from collections.abc import Iterable

import numpy as np

from verbfit.store.cache import Arrays

_WIDTH = 32


def arrange(pairs: Iterable[tuple[str, int]]) -> Arrays:
    rows = sorted({(key, word) for text, word in pairs if len(key := text.encode()) < _WIDTH})
    return {
        "keys": np.array([key for key, _ in rows], f"S{_WIDTH}"),
        "words": np.array([word for _, word in rows], np.int32),
    }


def look_up(table: Arrays, text: str) -> list[int]:
    key = text.encode(errors="replace")[:_WIDTH]
    start, stop = table["keys"].searchsorted(key), table["keys"].searchsorted(key, "right")
    return [int(word) for word in table["words"][start:stop]]
