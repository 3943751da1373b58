"""Building a model: count the shards, sum them, check the result and publish it."""

import logging
import re
import uuid
from collections.abc import Iterable
from pathlib import Path

from verbfit import languages
from verbfit import roles as role_names
from verbfit._util.arrays import Ints
from verbfit._util.files import PathLike, read_checked
from verbfit._util.progress import progress
from verbfit._util.workers import all_cores, drain
from verbfit.corpus.raw.parsing import DEFAULT_PIPELINE, Parser
from verbfit.corpus.read import inputs
from verbfit.corpus.read.layouts import TEXT
from verbfit.corpus.read.sources import Shard
from verbfit.corpus.read.tokens import Report
from verbfit.corpus.run import imports, reader
from verbfit.corpus.run.merge import Merged, Vocabulary, merge
from verbfit.corpus.run.partial import Partial
from verbfit.corpus.run.runners import Runner, runner
from verbfit.corpus.run.workspace import Workspace, workspace
from verbfit.errors import CorpusError, OptionError, at_least
from verbfit.model.front import Model
from verbfit.store import folder as store

log = logging.getLogger("verbfit")

#: What one job needs for its shard.
_JOB_BYTES = 250 << 20
Counted = tuple[Path, Ints, Report]


def _bytes(size: str | int) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) *([kmgt]?)i?b?", str(size).strip().lower())
    amount = int(float(found[1]) * 1024 ** " kmgt".index(found[2] or " ")) if found else 0
    if amount < 1024:
        raise OptionError(f"--memory takes a size such as 4GB or 800MB, not {size!r}.")
    return amount


def _count(
    corpus: reader.Corpus, work: Workspace, vocabulary: Vocabulary, run: Runner
) -> list[Counted]:
    rules = corpus.rules
    settings = rules.scheme, rules.language.code, rules.semantic

    def partial_of(shard: Shard, saved: Path) -> Partial:
        if (data := read_checked(saved)) is not None:
            return Partial.from_bytes(data)
        partial: Partial = run.call(rules.count, shard)
        partial.save(saved)
        return partial

    with progress("Counting", corpus.size) as advance:

        def count(shard: Shard) -> Counted:
            parser = (rules.parser.identity, rules.parser.lines) if shard.layout == TEXT else None
            saved = work.place(shard, *settings, parser)
            partial = partial_of(shard, saved)
            advance(shard.weight)
            return saved, vocabulary.add(partial), partial.report

        return drain(corpus.streams, count, run.jobs)


def _take_in(
    paths: list[Path], work: Workspace, vocabulary: Vocabulary, role: str, encoding: str
) -> list[Counted]:
    counted = []
    for path in paths:
        for partial in imports.read_counts(path, role, None if encoding == "utf-8" else encoding):
            partial.save(saved := work.scratch / uuid.uuid4().hex)
            counted.append((saved, vocabulary.add(partial), partial.report))
    return counted


def _common(
    paths: list[Path], corpus: reader.Corpus | None, language: str | None
) -> tuple[str, str]:
    """The language and the kind of roles, on which all the sources must agree."""
    manifests = [store.read_manifest(path) for path in paths if store.is_model(path)]
    codes, kinds = {own.language for own in manifests}, {own.roles for own in manifests}
    if corpus:
        codes.add(corpus.rules.language.code)
        kinds.add("semantic" if corpus.rules.semantic else "syntax")
    if len(kinds) > 1:
        raise CorpusError(
            "Semantic roles cannot be added to syntactic ones. Build all with --roles syntax."
        )
    if len(codes) > 1 and not language:
        raise CorpusError(
            f"The sources' languages differ: {', '.join(sorted(codes))}. Name one with --language."
        )
    return languages.by_code(language or min(codes, default="en")).code, min(
        kinds, default="syntax"
    )


def _check_arcs(merged: Merged, min_count: int, report: Report) -> None:
    if not any(map(role_names.is_argument, merged.arcs)):
        raise CorpusError(
            f"No arcs were found between a verb and a noun that each occur {min_count} times or "
            "more. For a small corpus, try --min-count 1; else check its labels and tags."
        )
    if merged.rare > 0.1 * sum(merged.arcs.values()) or (merged.rare and not report.tokens):
        log.warning(
            "%d arcs of words seen under %d times are left out; see --min-count.",
            merged.rare,
            min_count,
        )


def build(
    corpus: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    min_count: int = 5,
    jobs: int | None = None,
    scheduler: str | None = None,
    memory: str | int = "8GB",
    layout: str | None = None,
    scheme: PathLike | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
    roles: str | None = None,
    role: str = "patient",
    pipeline: str = DEFAULT_PIPELINE,
    lines: bool = False,
    max_skipped: float = reader.MAX_SKIPPED,
) -> Model:
    """Count a corpus into a model folder, and open it. After a failure, call it again to resume.

    Args:
        corpus: Files, folders, archives or patterns of parsed or raw text; `-` for standard
            input; or counts to add: models, tables, folders of the PISA tool.
        output: A new folder, or a model to replace.
        min_count: The least frequency of a word.
        jobs: How many cores to use; by default, all. On a cluster, how many shards at once.
        scheduler: The address of a Dask scheduler, whose workers then do the counting.
        memory: The limit within which the counts are summed, such as `4GB`.
        layout: A layout's name, or its columns; by default it is recognised.
        scheme: A TOML file of your own labels and tags.
        language: A code such as `en`; by default it is recognised.
        encoding: The encoding of the files.
        roles: `syntax` or `semantic`; by default, semantic roles where the corpus has them.
        role: The role of the nouns in the PISA tool's files.
        pipeline: The spaCy pipeline for raw text.
        lines: In raw text, no sentence goes on past the end of a line.
        max_skipped: The share of bad sentences past which the build stops.
    """
    at_least(1, min_count=min_count, jobs=jobs)
    if not 0 <= max_skipped <= 1:
        raise OptionError(f"--max-skipped is a share between 0 and 1, not {max_skipped}.")
    limit, folder, role = _bytes(memory), Path(output).expanduser(), role_names.parse_role(role)
    cores = min(jobs or all_cores(), max(1, limit // 2 // _JOB_BYTES))
    store.check_destination(folder)
    paths = inputs.expand(corpus)
    if store.is_model(folder) and folder.resolve() in [path.resolve() for path in paths]:
        # Repeating such a command, as one does to resume, would count the old text twice.
        raise OptionError(f"{folder} is both an input and the output. Give -o another folder.")
    ready = [path for path in paths if not layout and imports.holds_counts(path)]
    source = None
    if texts := sorted(set(paths).difference(ready)):
        source = reader.Corpus(
            texts,
            layout=layout,
            scheme=scheme,
            language=language,
            encoding=encoding,
            roles=roles,
            parser=Parser(pipeline, lines),
        )
    ready = imports.without_copies(ready)
    code, kind = _common(ready, source, language)

    with workspace(folder / store.WORK, folder) as work:
        vocabulary = Vocabulary()
        counted, fresh = _take_in(ready, work, vocabulary, role, encoding), []
        if source:
            with runner(cores, scheduler, jobs, parses=source.is_raw) as run:
                fresh = _count(source, work, vocabulary, run)
        counted += fresh
        report = Report.sum(part for *_, part in counted)
        try:
            if source:
                reader.check(Report.sum(part for *_, part in fresh), max_skipped)
            with progress("Summing", None):
                shards = [(saved, numbers) for saved, numbers, _ in counted]
                merged = merge(
                    shards,
                    vocabulary,
                    work.scratch,
                    min_count=min_count,
                    jobs=cores,
                    memory=limit // 8,
                )
            _check_arcs(merged, min_count, report)
        except CorpusError:
            if len(fresh) < 2:
                work.discard()  # There is nothing worth resuming.
            raise
        manifest = store.Manifest(
            identity=store.identify(merged.digest, code, kind),
            language=code,
            roles=kind,
            min_count=min_count,
            tokens=report.tokens,
            sentences=report.sentences,
            arcs=merged.arcs,
            skipped=dict(sorted(report.skipped.items())),
        )
        store.publish(folder, manifest, merged.tables)
    return Model(folder)
