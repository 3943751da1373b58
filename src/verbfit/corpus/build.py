"""Building a model: count the shards, sum them, check the result and publish it."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import xxhash
from filelock import FileLock, Timeout

from verbfit import roles, store
from verbfit.arrays import Ints
from verbfit.corpus.merge import Vocabulary, merge
from verbfit.corpus.partial import Partial, count_shard
from verbfit.corpus.reader import Corpus, check, log_faults
from verbfit.corpus.sources import Shard
from verbfit.corpus.tokens import Report
from verbfit.corpus.workers import all_cores, drain
from verbfit.errors import CorpusError, ModelError, at_least
from verbfit.files import PathLike
from verbfit.progress import progress
from verbfit.version import __version__


@contextmanager
def _workspace(folder: Path) -> Iterator[Path]:
    """Lock the model folder, and give a place for shards that outlasts a failed build."""
    store.check_destination(folder)
    existed = folder.exists()
    work = folder / store.WORK
    work.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock", timeout=0).acquire()
    except Timeout:
        raise ModelError(
            f"Another build is writing to {folder}. Wait for it, or give -o another folder."
        ) from None
    with lock:
        shards = work / "shards"
        shards.mkdir(exist_ok=True)
        try:
            yield work
            shutil.rmtree(shards)
        finally:
            shutil.rmtree(work / "merge", ignore_errors=True)
            if not (shards.exists() and any(shards.iterdir())):
                shutil.rmtree(work, ignore_errors=True)
                if not existed:
                    with suppress(OSError):
                        folder.rmdir()


def build_model(
    corpus: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    min_count: int,
    jobs: int | None,
    language: str | None,
    encoding: str,
) -> None:
    """Count `corpus` into the folder `output`. See `verbfit.build`."""
    at_least(1, min_count=min_count, jobs=jobs)
    source = Corpus(corpus, language=language, encoding=encoding)
    jobs, folder, vocabulary = jobs or all_cores(), Path(output), Vocabulary()
    scheme, rules = source.scheme, source.language

    with _workspace(folder) as work:
        with progress("Counting", source.size) as advance:

            def count(shard: Shard) -> tuple[tuple[Path, Ints], Report]:
                digest = xxhash.xxh3_128(shard.data)
                digest.update(
                    repr((__version__, scheme, rules.code, shard.layout, shard.origins)).encode()
                )
                saved = work / "shards" / digest.hexdigest()
                if saved.exists():
                    partial = Partial.load(saved)
                else:
                    partial = count_shard(shard, scheme, rules)
                    partial.save(saved)
                advance(shard.weight)
                return (saved, vocabulary.add(partial)), partial.report

            counted = drain(source.streams(), count, jobs)

        report = Report.sum(part for _, part in counted)
        try:
            check(report)
            scratch = work / "merge"
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            with progress("Summing", None):
                shards = [saved for saved, _ in counted]
                merged = merge(
                    shards, vocabulary, scratch, min_count=min_count, jobs=jobs, memory=1 << 30
                )
            if not any(map(roles.is_argument, merged.arcs)):
                raise CorpusError(
                    f"No arcs were found between a verb and a noun that each occur {min_count} "
                    f"times or more in these {report.tokens:,} tokens. For a small corpus, try "
                    "--min-count 1; else check its part-of-speech tags."
                )
        except CorpusError:
            shutil.rmtree(work / "shards")  # Nothing here is worth resuming.
            raise
        manifest = store.Manifest(
            identity=merged.identity,
            language=rules.code,
            min_count=min_count,
            tokens=report.tokens,
            sentences=report.sentences,
            arcs=merged.arcs,
            skipped=dict(sorted(report.skipped.items())),
        )
        store.publish(folder, manifest, merged.tables)
    log_faults(report)
