"""Building a model: count the shards, sum them, check the result and publish it."""

import codecs
import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import xxhash
from filelock import FileLock, Timeout

from verbfit import languages, roles, store
from verbfit.arrays import Ints
from verbfit.corpus import sources
from verbfit.corpus.merge import Vocabulary, merge
from verbfit.corpus.partial import Partial, count_shard
from verbfit.corpus.schemes import BUILT_IN, Kind, Scheme
from verbfit.corpus.sources import Shard
from verbfit.corpus.tokens import Report, read_tokens
from verbfit.corpus.workers import all_cores, drain
from verbfit.errors import CorpusError, ModelError, OptionError, at_least
from verbfit.files import PathLike
from verbfit.languages import Language
from verbfit.progress import progress
from verbfit.version import __version__

log = logging.getLogger("verbfit")

#: Past this share of unknown labels, the corpus is in a scheme that verbfit does not know.
_MAX_UNKNOWN_LABELS = 0.2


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


def _recognise_language(sample: Shard | None, scheme: Scheme) -> Language:
    if sample is None:
        return languages.ENGLISH
    tokens, _ = read_tokens(sample, scheme, Language(languages.UNDETERMINED))
    closed = tokens.type[(tokens.kind >= Kind.PRONOUN) | (tokens.kind == Kind.PERSON)]
    return languages.recognise(tokens.types.text(closed).to_list())


def _check(report: Report) -> None:
    skipped = report.skipped.total()
    if not report.sentences and not skipped:
        raise CorpusError("The corpus holds no sentences. Check that the files are not empty.")
    if not report.sentences:
        reason = report.skipped.most_common(1)[0][0]
        raise CorpusError(
            f"{report.first[reason]}: {reason}. None of the {skipped:,} sentences can be used. "
            "verbfit needs dependency trees: check that the HEAD and DEPREL columns are filled."
        )
    if report.unknown_labels.total() > _MAX_UNKNOWN_LABELS * report.tokens:
        labels = ", ".join(label for label, _ in report.unknown_labels.most_common(8))
        raise CorpusError(
            f"The corpus has unknown dependency labels: {labels}. "
            "verbfit reads Universal Dependencies (v1 or v2) and spaCy's English labels."
        )


def _log_faults(report: Report) -> None:
    for reason, count in report.skipped.items():
        log.warning("Sentences skipped, %s: %d (first: %s)", reason, count, report.first[reason])
    if report.without_lemma:
        log.warning("%d tokens have no lemma; their forms were used.", report.without_lemma)
    if report.unknown_labels:
        labels = ", ".join(f"{label} ({n})" for label, n in report.unknown_labels.most_common(8))
        log.warning("Unknown labels, which give no arcs: %s", labels)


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
    try:
        codecs.lookup(encoding)
    except LookupError:
        raise OptionError(f"Unknown encoding {encoding!r}. Try utf-8 or latin-1.") from None
    jobs = jobs or all_cores()
    paths = sources.find_files([corpus] if isinstance(corpus, str | os.PathLike) else corpus)
    scheme, folder = BUILT_IN, Path(output)
    rules = (
        languages.by_code(language)
        if language
        else _recognise_language(sources.sample(paths, encoding), scheme)
    )
    vocabulary = Vocabulary()
    size = sum(path.stat().st_size for path in paths)

    with _workspace(folder) as work:
        with progress("Counting", size) as advance:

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

            counted = drain(sources.streams(paths, encoding), count, jobs)

        report = Report()
        for _, part in counted:
            report.add(part)
        try:
            _check(report)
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
    _log_faults(report)
