"""Writing results without losing anyone's work.

A CSV file has no room for a mark of its own, so the checksum of each output is noted in the cache
folder. A file may be replaced only while it still matches that note.
"""

import hashlib
import os
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import xxhash

from verbfit._util.files import atomic, cache_folder
from verbfit.errors import TableError

#: The parts of the cache folder that hold the notes; and the names of outputs still being written.
WRITTEN, _UNFINISHED = "written", "unfinished"


def _note(path: Path) -> Path:
    return cache_folder() / WRITTEN / xxhash.xxh3_128_hexdigest(os.fsencode(path.resolve()))


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).digest()


def is_replaceable(path: Path) -> bool:
    """Whether nothing would be lost: there is no file, or it is still as verbfit wrote it."""
    if not (path.is_file() and path.stat().st_size):
        return True
    with suppress(OSError):
        return _note(path).read_bytes() == _checksum(path)
    return False


def check_output(path: Path, *, force: bool = False) -> None:
    """Refuse an output path that cannot be written, or that holds someone's work."""
    if path.is_dir():
        raise TableError(f"{path} is a folder. Give -o a file name.")
    if not path.parent.is_dir():
        raise TableError(f"There is no folder {path.parent}. Create it, or give -o another path.")
    if path.is_file() or not path.exists():
        try:
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
        except OSError as error:
            raise TableError(f"Cannot write {path}: {error.strerror}. Give another path.") from None
    if not (force or is_replaceable(path)):
        raise TableError(
            f"{path} exists, and is not known to be as verbfit wrote it. "
            "Choose another name, or add --force to replace it."
        )


@contextmanager
def _cleared_if_killed(scratch: Path, path: Path) -> Iterator[None]:
    """Note an unfinished output, under a lock; and delete those whose writers have died."""
    from filelock import FileLock

    folder = cache_folder() / _UNFINISHED
    with ExitStack() as stack:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            for note in folder.glob("*.path"):
                with suppress(OSError), FileLock(note.with_suffix(".lock"), timeout=0):
                    Path(os.fsdecode(note.read_bytes())).unlink(missing_ok=True)
                    note.unlink()
                    note.with_suffix(".lock").unlink()
            if scratch != path:  # A pipe is written to as it is.
                note = folder / f"{uuid.uuid4().hex}.path"
                stack.callback(note.with_suffix(".lock").unlink, missing_ok=True)
                stack.enter_context(FileLock(note.with_suffix(".lock")))
                stack.callback(note.unlink, missing_ok=True)
                note.write_bytes(os.fsencode(scratch))
        yield


@contextmanager
def writing(path: Path, *, force: bool = False) -> Iterator[Path]:
    """Give a scratch path that becomes the output `path` if the block ends well."""
    check_output(path, force=force)
    with atomic(path) as scratch, _cleared_if_killed(scratch, path):
        yield scratch
        if not scratch.is_file():
            return
        checksum = _checksum(scratch)
        check_output(path, force=force)  # The user may have saved it in the meantime.
    with suppress(OSError):
        _note(path).parent.mkdir(parents=True, exist_ok=True)
        _note(path).write_bytes(checksum)


def write_output(path: Path, data: bytes, *, force: bool = False) -> None:
    with writing(path, force=force) as scratch:
        scratch.write_bytes(data)
