"""The cores and memory that a long job may use, and a place for what does not fit."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from verbfit._util.workers import all_cores


@dataclass(frozen=True)
class Budget:
    """Results never depend on it."""

    jobs: int = field(default_factory=all_cores)
    memory: int = 4 << 30
    #: Where to put temporary files; by default, the system's folder for them.
    scratch: Path | None = None


#: Gives back an array that was put on a `Shelf`.
Shelved: TypeAlias = Callable[[], NDArray[Any]]


class Shelf:
    """Flat arrays that wait in memory, up to an eighth of the budget, and beyond that on disk."""

    def __init__(self, budget: Budget) -> None:
        self._room, self._folder = budget.memory // 8, budget.scratch
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    def put(self, array: NDArray[Any]) -> Shelved:
        with self._lock:
            self._room -= array.nbytes
            if self._room >= 0:
                return lambda: array
            self._file = self._file or tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
            offset = self._file.seek(0, os.SEEK_END)
            self._file.write(np.ascontiguousarray(array).data)
            return partial(self._read, self._file, offset, array.size, array.dtype)

    def _read(self, file: IO[bytes], offset: int, size: int, dtype: np.dtype[Any]) -> NDArray[Any]:
        with self._lock:
            file.seek(offset)
            return np.frombuffer(file.read(size * dtype.itemsize), dtype)

    def close(self) -> None:
        if self._file:
            self._file.close()


def joined(parts: Iterable[Sequence[Shelved]]) -> list[NDArray[Any]]:
    """Each of the arrays that all `parts` have, laid end to end."""
    return [np.concatenate([get() for get in own]) for own in zip(*parts, strict=True)]
