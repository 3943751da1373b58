"""From the names that a user gives to the files behind them, each as a stream of UTF-8."""

import codecs
import glob
import hashlib
import io
import logging
import os
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any

import xxhash
from xopen import xopen

from verbfit._util.files import PathLike
from verbfit.errors import CorpusError, OptionError, VerbfitError
from verbfit.store.manifest import is_model

log = logging.getLogger("verbfit")

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
PARSED = (".conllu", ".conll", ".conllx", ".conllup", ".cupt", ".cnlp", ".vert", ".vrt", ".xml")
RAW = (".txt", ".text")
_OPENING, _NAMED_COPIES = 1 << 14, 10


def ending(name: PathLike) -> str:
    """A file's ending, less that of its compression."""
    path = PurePath(os.fspath(name).lower())
    return PurePath(path.stem).suffix if path.suffix in COMPRESSED else path.suffix


class _Recoded(io.RawIOBase):
    """Text in any encoding, read as UTF-8."""

    def __init__(self, stream: IO[bytes], encoding: str) -> None:
        self._text = io.TextIOWrapper(stream, encoding)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._text.read(len(buffer) // 4).encode()  # A character takes up to 4 bytes.
        buffer[: len(data)] = data
        return len(data)


@dataclass(frozen=True)
class Input:
    """A file, a member of a zip archive, or, with no path, standard input."""

    name: str
    size: int = 0
    path: Path | None = None
    archive: zipfile.ZipFile | None = None
    member: str = ""

    @property
    def may_be_text(self) -> bool:
        return self.path is None or ending(self.name) in RAW

    @contextmanager
    def open(self, encoding: str) -> Iterator[tuple[IO[bytes], Any]]:
        """The bytes as they are stored, and the content."""
        try:
            with ExitStack() as stack:
                raw: IO[bytes] = sys.stdin.buffer
                if self.path:
                    raw = stack.enter_context(
                        self.archive.open(self.member) if self.archive else self.path.open("rb")
                    )
                stream: Any = stack.enter_context(xopen(raw, "rb", threads=0))
                yield (
                    raw,
                    stream
                    if codecs.lookup(encoding).name == "utf-8"
                    else _Recoded(stream, encoding),
                )
        except UnicodeError as error:
            raise CorpusError(f"{self.name} is not {encoding}. Check --encoding.") from error
        except (VerbfitError, MemoryError, PermissionError):
            raise
        # Each decompressor has an error class of its own, with no common root.
        except Exception as error:
            raise CorpusError(
                f"{self.name} cannot be read to its end ({error}). It is probably cut short or "
                "damaged: get it again, then repeat the command to resume."
            ) from error


def _corpus_files(container: PathLike, names: Iterable[str], *, raw: bool) -> list[str]:
    """Of a folder's or an archive's files, the parsed ones; if it has none, the raw texts."""
    visible = [
        n for n in names if not any(p.startswith((".", "__MACOSX")) for p in PurePath(n).parts)
    ]
    parsed = [name for name in visible if ending(name) in PARSED and not raw]
    texts = [name for name in visible if ending(name) in RAW]
    archives = [name for name in visible if ending(name) == ".zip" and Path(container).is_dir()]
    if not (chosen := (parsed or texts) + archives):
        raise CorpusError(
            f"{container} holds no file ending in {', '.join(RAW if raw else PARSED + RAW)}. "
            "Name the files themselves, or give a pattern such as 'corpus/*.tsv'."
        )
    if others := sorted(set(visible).difference(chosen)):
        log.info(
            "%s: left out %d files with other endings, such as %s.",
            container,
            len(others),
            others[0],
        )
    return sorted(chosen)


def _walk(folder: Path) -> Iterator[str]:
    seen = set()
    for parent, children, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in seen or is_model(Path(parent)):
            children.clear()
        else:
            seen.add(real)
            yield from (str(Path(parent, name).relative_to(folder)) for name in names)


def _inputs_at(path: Path, *, raw: bool) -> Iterator[Input]:
    if path.is_dir():
        for name in _corpus_files(path, _walk(path), raw=raw):
            yield from _inputs_at(path / name, raw=raw)
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile as error:
            raise CorpusError(f"{path} is cut short or not a zip archive. Get it again.") from error
        sizes = {info.filename: info.file_size for info in archive.infolist() if not info.is_dir()}
        for name in _corpus_files(path, sizes, raw=raw) if len(sizes) != 1 else sizes:
            yield Input(f"{path}/{name}", sizes[name], path, archive, name)
    else:
        yield Input(str(path), path.stat().st_size, path)


def expand(names: PathLike | Iterable[PathLike]) -> list[Path]:
    """The paths that `names` and their patterns stand for, once each, whatever their order."""
    found: dict[Path, Path] = {}
    for name in [names] if isinstance(names, str | os.PathLike) else names:
        given = Path(name).expanduser()
        # Path.glob takes no absolute pattern.
        literal = str(name) == "-" or given.exists()
        paths = [given] if literal else list(map(Path, glob.glob(str(given), recursive=True)))  # noqa: PTH207
        if not paths:
            raise CorpusError(f"No file matches {name}. Check the path.")
        found |= {path.resolve(): path for path in paths}
    if not found:
        raise OptionError("Name at least one corpus file or folder.")
    return [found[key] for key in sorted(found)]


def find_inputs(paths: Iterable[Path], *, raw: bool = False) -> list[Input]:
    """Every file in `paths`, once each. With `raw`, folders give only their texts."""
    found = {}
    for path in paths:
        for item in [Input("standard input")] if str(path) == "-" else _inputs_at(path, raw=raw):
            found[str(item.path and item.path.resolve()), item.member] = item
    return without_copies([found[key] for key in sorted(found)])


def _digest(source: Input, size: int | None) -> bytes:
    """Of the unpacked content, or of its first `size` bytes."""
    with source.open("utf-8") as (_, stream):
        if size:
            return xxhash.xxh3_128_digest(stream.read(size))
        return hashlib.file_digest(stream, xxhash.xxh3_128).digest()


def without_copies(sources: list[Input]) -> list[Input]:
    """`sources`, less each that unpacks to the same bytes as an earlier one."""
    # A pipe can be read only once, and has no size.
    groups = [[source for source in sources if source.size]]
    # Only files that start alike are read to their end.
    for size in (_OPENING, None):
        alike = defaultdict(list)
        for source in (source for group in groups if group[1:] for source in group):
            alike[_digest(source, size)].append(source)
        groups = list(alike.values())
    copies = {copy.name: first.name for first, *others in groups for copy in others}
    report_copies(copies)
    return [source for source in sources if source.name not in copies]


def report_copies(originals: dict[str, str]) -> None:
    for copy, first in islice(originals.items(), _NAMED_COPIES):
        log.warning("%s is a copy of %s, so it is counted once.", copy, first)
    if len(originals) > _NAMED_COPIES:
        log.warning("The same goes for %d more copies.", len(originals) - _NAMED_COPIES)
