"""A model's identity: a digest of its words and arcs, however they were counted or stored."""

import hashlib
import zlib
from collections.abc import Sequence

import numpy as np
import polars as pl

from verbfit._util.arrays import Ints


class CountsDigest:
    """Takes in the words, then the arcs in their order, any number at a time."""

    def __init__(self, words: pl.DataFrame, relations: Sequence[str]) -> None:
        self._parts = hashlib.sha256(words.write_csv().encode()), hashlib.sha256(), hashlib.sha256()
        # It goes by the relations' names, since their numbers depend on the rare ones too.
        self._tags = np.array([zlib.crc32(name.encode()) for name in relations], np.uint32)

    def add(self, head: Ints, relation: Ints, dependent: Ints, count: Ints) -> None:
        arcs = np.empty((len(head), 3), "<u4")
        arcs[:, 0], arcs[:, 1], arcs[:, 2] = head, self._tags.take(relation), dependent
        self._parts[1].update(arcs.data)
        self._parts[2].update(np.ascontiguousarray(count, "<i8").data)

    def hex(self) -> str:
        return "".join(part.hexdigest() for part in self._parts)


def identify(counts: str, language: str, roles: str) -> str:
    return hashlib.sha256(bytes.fromhex(counts) + f"{language} {roles}".encode()).hexdigest()[:12]
