"""What is derived from a model's counts on use, kept between runs.

The cache only saves time: whatever is missing, damaged or cannot be saved is computed again.
"""

import io
import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import xxhash
from numpy.typing import NDArray

from verbfit._util.files import cache_folder, read_checked, write_checked
from verbfit._util.outputs import WRITTEN

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Arrays: TypeAlias = dict[str, NDArray[Any]]
#: How many days an entry is kept after its last use; and the note of an output after it is written.
KEPT_DAYS, NOTED_DAYS = 30, 730
#: Past this size, the entries that were used longest ago go.
MAX_BYTES = 10 << 30
_DERIVED = "derived"
_FOLDER, _ENTRY = re.compile(r"[0-9a-f]{12}-([0-9a-f]{16})"), re.compile(r"[0-9a-f]{32}")


@cache
def _code_digest() -> str:
    """Stands for the code, so that nothing derived by other code is ever reused."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return xxhash.xxh3_64_hexdigest(b"".join(path.read_bytes() for path in sources))


def _drop_old(files: list[Path], days: int) -> None:
    ours = [(path.stat(), path) for path in files if _ENTRY.fullmatch(path.name)]
    size = 0
    for about, path in sorted(ours, key=lambda pair: -pair[0].st_mtime):
        size += about.st_size
        if size > MAX_BYTES or about.st_mtime < time.time() - days * 86_400:
            path.unlink()


def trim() -> None:
    """Drop what other releases derived, and what has long gone unused. Only our own names go."""
    root = cache_folder()
    with suppress(OSError):
        folders = {
            f: own[1] for f in root.glob(f"{_DERIVED}/*") if (own := _FOLDER.fullmatch(f.name))
        }
        for folder in (folder for folder, code in folders.items() if code != _code_digest()):
            shutil.rmtree(folder, ignore_errors=True)
        _drop_old([path for folder in folders for path in folder.glob("*")], KEPT_DAYS)
        _drop_old(list(root.glob(f"{WRITTEN}/*")), NOTED_DAYS)


def size() -> int:
    """The bytes that the cache holds."""
    total = 0
    for path in (
        p for part in (_DERIVED, WRITTEN, "datasets") for p in cache_folder().glob(f"{part}/**/*")
    ):
        with suppress(OSError):
            total += path.stat().st_size * path.is_file()
    return total


class Cache:
    """What has been derived from the model with this `identity`. With none, nothing is saved."""

    def __init__(self, identity: str | None) -> None:
        self._identity = identity
        self._arrays: dict[str, Arrays] = {}
        self._matrices: dict[str, csr_array] = {}

    def content(self, name: str, derive: Callable[[], bytes]) -> bytes:
        if self._identity is None:
            return derive()
        folder = cache_folder() / _DERIVED / f"{self._identity}-{_code_digest()}"
        # The name is saved too, so that a sound entry in the wrong place is not believed.
        key = xxhash.xxh3_128_digest(f"{self._identity} {name}".encode())
        path = folder / key.hex()
        if (saved := read_checked(path)) is not None and saved.startswith(key):
            with suppress(OSError):
                os.utime(path)
            return saved[len(key) :]
        data = derive()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            write_checked(path, key + data)
        return data

    def arrays(self, name: str, derive: Callable[[], Arrays]) -> Arrays:
        def packed() -> bytes:
            np.savez(file := io.BytesIO(), allow_pickle=False, **derive())
            return file.getvalue()

        if name not in self._arrays:
            self._arrays[name] = dict(np.load(io.BytesIO(self.content(name, packed))))
        return self._arrays[name]

    def matrix(self, name: str, derive: Callable[[], "csr_array"]) -> "csr_array":
        from scipy.sparse import csr_array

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
