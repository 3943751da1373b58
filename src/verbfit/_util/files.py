"""Writing files so that a crash never leaves half of one, and no user's file is lost."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from verbfit.errors import TableError

PathLike: TypeAlias = str | os.PathLike[str]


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


def check_output(path: Path, is_ours: Callable[[Path], bool], *, force: bool = False) -> None:
    """Refuse an output path that cannot be written, or holds something verbfit did not make."""
    if path.is_dir():
        raise TableError(f"{path} is a folder. Give -o a file name.")
    if not path.parent.is_dir():
        raise TableError(f"There is no folder {path.parent}. Create it, or give -o another path.")
    if not force and path.is_file() and path.stat().st_size and not is_ours(path):
        raise TableError(
            f"{path} exists, and is not as verbfit wrote it. "
            "Choose another name, or add --force to replace it."
        )
