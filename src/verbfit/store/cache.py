"""Arrays derived from a model's counts, kept between runs and memory-mapped.

The cache only saves time: where it is missing, damaged or read-only, they are computed again.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import xxhash
from numpy.typing import NDArray
from scipy.sparse import csr_array

from verbfit._util.files import atomic, cache_folder

Arrays: TypeAlias = dict[str, NDArray[Any]]


@cache
def _code_digest() -> str:
    """Stands for the code, so that nothing derived by other code is ever reused."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return xxhash.xxh3_64_hexdigest(b"".join(path.read_bytes() for path in sources))


class Cache:
    """What has been derived from the model with this `identity`."""

    def __init__(self, identity: str) -> None:
        self._folder = cache_folder() / "derived" / f"{identity}-{_code_digest()}"
        self._arrays: dict[str, Arrays] = {}
        self._matrices: dict[str, csr_array] = {}

    def arrays(self, name: str, derive: Callable[[], Arrays]) -> Arrays:
        if name not in self._arrays:
            folder = self._folder / xxhash.xxh3_64_hexdigest(name.encode())
            self._arrays[name] = _load(folder) or _save(folder, derive())
        return self._arrays[name]

    def matrix(self, name: str, derive: Callable[[], csr_array]) -> csr_array:
        def parts() -> Arrays:
            matrix = derive()
            matrix.sort_indices()
            names = ("data", "indices", "indptr", "shape")
            return {part: np.asarray(getattr(matrix, part)) for part in names}

        if name not in self._matrices:
            got = self.arrays(name, parts)
            stored = (got["data"], got["indices"], got["indptr"])
            self._matrices[name] = csr_array(stored, shape=(got["shape"][0], got["shape"][1]))
        return self._matrices[name]


def _load(folder: Path) -> Arrays | None:
    try:
        names = (folder / "names").read_text().split()
        return {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in names}
    except (OSError, ValueError, EOFError):
        return None


def _save(folder: Path, arrays: Arrays) -> Arrays:
    with suppress(OSError):
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with atomic(folder) as scratch:
            scratch.mkdir()
            for name, array in arrays.items():
                np.save(scratch / f"{name}.npy", array)
            (scratch / "names").write_text(" ".join(arrays))
    return arrays
