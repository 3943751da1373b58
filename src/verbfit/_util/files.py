"""Writing files so that a crash never leaves half of one, and damage never goes unseen."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import platformdirs
import xxhash

PathLike: TypeAlias = str | os.PathLike[str]


def cache_folder() -> Path:
    return Path(os.environ.get("VERBFIT_CACHE") or platformdirs.user_cache_dir("verbfit"))


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Give a scratch path that replaces `path` if the block ends well."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # A pipe or a device must be written to, not replaced.
        return
    target = path.resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex[:12]}-{target.name[-100:]}")
    try:
        yield scratch
        if target.is_file():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch, ignore_errors=True)
        elif scratch.exists():
            scratch.unlink()


def write_checked(path: Path, data: bytes | bytearray | memoryview) -> None:
    """Save work in progress, behind a checksum."""
    with atomic(path) as scratch, scratch.open("wb") as file:
        file.writelines([xxhash.xxh3_128_digest(data), data])


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` saved; or None if it is missing or damaged, and must be redone."""
    try:
        with path.open("rb", buffering=0) as file:
            checksum, data = file.read(16), file.readall()
    except OSError:
        return None
    return data if xxhash.xxh3_128_digest(data) == checksum else None


def fingerprint(source: PathLike) -> tuple[object, ...]:
    """Stands for a file, or a folder's files, until one is changed; or for any other name."""
    path = Path(source).expanduser()
    if not (path.is_file() or path.is_dir()):
        # A pipe gives something new each time that it is read.
        return (object() if path.exists() or str(source) == "-" else str(source),)
    found = [(own, own.stat()) for own in sorted(path.rglob("*")) or [path] if own.is_file()]
    return tuple(
        (own.resolve(), s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for own, s in found
    )
