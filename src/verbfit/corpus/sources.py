"""Finding corpus files, and cutting them into shards of whole sentences."""

import codecs
import glob
import io
import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from xopen import xopen

from verbfit.corpus import layouts
from verbfit.corpus.layouts import Layout
from verbfit.errors import CorpusError, OptionError
from verbfit.files import PathLike

SHARD_BYTES = 18 << 20
#: No sentence of at most 1,000 tokens comes near this.
MAX_SENTENCE_BYTES = 4 << 20
_SAMPLE_BYTES = 128 << 10
_COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}
_PARSED = {".conllu", ".conll"}


@dataclass(frozen=True)
class Origin:
    """Where a run of a shard's lines came from."""

    name: str
    #: The line in that file, from 1, and the offset in the shard, at which the run starts.
    line: int
    offset: int


@dataclass(frozen=True)
class Shard:
    """Whole sentences as UTF-8 lines: the unit of work."""

    data: bytes | bytearray
    layout: Layout
    origins: tuple[Origin, ...]
    #: How many bytes on disk it stands for, to show progress.
    weight: int = 0

    def place(self, offset: int) -> str:
        """The file and line of the byte at `offset`."""
        origin = self.origins[bisect_right(self.origins, offset, key=lambda o: o.offset) - 1]
        line = origin.line + self.data.count(b"\n", origin.offset, offset)
        return f"{origin.name}, line {line}"


def _suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    return Path(path.stem).suffix.lower() if suffix in _COMPRESSED else suffix


def _files_in(folder: Path) -> list[Path]:
    return [
        Path(parent, name)
        for parent, _, names in os.walk(folder, followlinks=True)
        if not any(part.startswith(".") for part in Path(parent).relative_to(folder).parts)
        for name in names
        if not name.startswith(".") and _suffix(Path(name)) in _PARSED
    ]


def find_files(names: Iterable[PathLike]) -> list[Path]:
    """Every file that `names` stand for, once each, in an order that does not depend on theirs."""
    found: dict[Path, Path] = {}
    for name in names:
        given = Path(name).expanduser()
        # Path.glob takes no absolute pattern.
        paths = [given] if given.exists() else map(Path, glob.glob(str(given), recursive=True))  # noqa: PTH207
        files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
        if not files and given.is_dir():
            raise CorpusError(
                f"{name} holds no file ending in {', '.join(sorted(_PARSED))}. "
                "Name the files themselves, or give a pattern such as 'corpus/*.txt'."
            )
        if not files:
            raise CorpusError(f"No file matches {name}. Check the path.")
        found |= {file.resolve(): file for file in files}
    if not found:
        raise OptionError("Name at least one corpus file or folder.")
    return [found[key] for key in sorted(found)]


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


@contextmanager
def _opened(path: Path, encoding: str) -> Iterator[tuple[IO[bytes], Any]]:
    """The file as it is on disk, and its content as UTF-8."""
    with path.open("rb") as raw:
        try:
            with xopen(raw, "rb", threads=0) as stream:
                is_utf8 = codecs.lookup(encoding).name == "utf-8"
                yield raw, stream if is_utf8 else _Recoded(stream, encoding)
        except UnicodeError as error:
            raise CorpusError(f"{path} is not {encoding}. Check --encoding.") from error
        except (CorpusError, MemoryError):
            raise
        # Each decompressor has an error class of its own, with no common root.
        except Exception as error:
            raise CorpusError(
                f"{path} cannot be read to its end ({error}). It is probably cut short or "
                "damaged: get it again, then repeat the command to resume."
            ) from error


def _extended(start: bytes | bytearray, stream: Any, size: int) -> tuple[bytearray, bool]:
    """`start` and about `size` more bytes, read in place; and whether the stream has ended."""
    data = bytearray(len(start) + size)
    data[: len(start)] = start
    filled, got = len(start), 1
    with memoryview(data) as view:
        while got and len(data) - filled >= 4:
            filled += (got := stream.readinto(view[filled:]))
    del data[filled:]
    return data, not got


def _last_sentence(data: bytearray, layout: Layout) -> int:
    """The offset at which the last sentence starts, or 0 if it is not within reach."""
    for reach in (1 << 14, MAX_SENTENCE_BYTES):
        starts = [m.start() for m in layout.first_token.finditer(data, max(0, len(data) - reach))]
        if starts:
            return starts[-1] + 1
    return 0


def _file_shards(path: Path, encoding: str, size: int) -> Iterator[Shard]:
    with _opened(path, encoding) as (raw, stream):
        data, ended = _extended(b"", stream, _SAMPLE_BYTES)
        if b"\0" in data:
            raise CorpusError(
                f"{path} is not UTF-8 text. If it is UTF-16, add --encoding utf-16; "
                "if it is not a corpus, leave it out."
            )
        layout = layouts.recognise(str(path), data.decode("utf-8-sig", errors="replace"))
        line, position = 1, 0
        while data:
            if not ended:
                data, ended = _extended(data, stream, size)
            cut = len(data) if ended else _last_sentence(data, layout)
            if len(data) - cut > MAX_SENTENCE_BYTES:
                raise CorpusError(
                    f"{path}, after line {line}: no sentence ends within "
                    f"{MAX_SENTENCE_BYTES >> 20} MB. Check that token IDs restart at 1."
                )
            if not cut:
                continue
            whole, data = data, data[cut:]
            del whole[cut:]
            if b"\r" in whole:
                whole = whole.replace(b"\r", b"")
            if not whole.endswith(b"\n"):
                whole += b"\n"
            before, position = position, raw.tell() if raw.seekable() else 0
            yield Shard(whole, layout, (Origin(str(path), line, 0),), position - before)
            if data:
                line += int(np.count_nonzero(np.frombuffer(whole, np.uint8) == ord("\n")))


def _joined(shards: list[Shard]) -> Shard:
    origins, offset = [], 0
    for shard in shards:
        origins.append(Origin(shard.origins[0].name, shard.origins[0].line, offset))
        offset += len(shard.data)
    data = b"".join(shard.data for shard in shards)
    return Shard(data, shards[0].layout, tuple(origins), sum(shard.weight for shard in shards))


def _stream(paths: list[Path], encoding: str) -> Iterator[Shard]:
    if len(paths) == 1:
        yield from _file_shards(paths[0], encoding, SHARD_BYTES)
        return
    held: list[Shard] = []
    size = 0
    for shard in (s for path in paths for s in _file_shards(path, encoding, SHARD_BYTES)):
        if held and (size + len(shard.data) > SHARD_BYTES or shard.layout != held[0].layout):
            yield _joined(held)
            held, size = [], 0
        held.append(shard)
        size += len(shard.data)
    if held:
        yield _joined(held)


def streams(paths: list[Path], encoding: str) -> list[Iterator[Shard]]:
    """The corpus as streams of shards that can be read side by side. Small files share one."""
    groups: list[list[Path]] = []
    room = 0
    for path in paths:
        size = path.stat().st_size
        if size >= room:
            groups.append([])
            room = SHARD_BYTES
        groups[-1].append(path)
        room -= size
    return [_stream(group, encoding) for group in groups]


def sample(paths: list[Path], encoding: str) -> Shard | None:
    """The first sentences of the largest file."""
    largest = max(paths, key=lambda path: path.stat().st_size)
    return next(_file_shards(largest, encoding, _SAMPLE_BYTES), None)
