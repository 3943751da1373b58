"""Parsing raw text into one compressed CoNLL-U file."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from xopen import xopen

from verbfit._util.files import PathLike, atomic, check_output
from verbfit._util.progress import progress
from verbfit._util.workers import all_cores, drain
from verbfit.corpus.raw.parsing import DEFAULT_PIPELINE, Parser
from verbfit.corpus.read import inputs
from verbfit.corpus.read.sources import Shard
from verbfit.corpus.run.reader import Corpus
from verbfit.corpus.run.runners import runner
from verbfit.corpus.run.workspace import workspace
from verbfit.errors import CorpusError, at_least
from verbfit.query import signature
from verbfit.version import __version__


def _is_ours(path: Path) -> bool:
    try:
        with inputs.Input(str(path), path=path).open("utf-8") as (_, stream):
            return bool(signature.PATTERN.search(stream.read(200)))
    except CorpusError:
        return False


def parse(
    text: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    pipeline: str = DEFAULT_PIPELINE,
    lines: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    encoding: str = "utf-8",
    force: bool = False,
) -> Path:
    """Parse raw text with spaCy, and return the file written. After a failure, call it again.

    Args:
        text: Files, folders, archives or patterns; `-` for standard input.
        output: A file such as `corpus.conllu.gz`, or a folder, which gets `parsed.conllu.gz`.
        pipeline: Any spaCy pipeline that has a parser.
        lines: No sentence goes on past the end of a line.
        jobs: How many cores to use; by default, all. On a cluster, how many shards at once.
        scheduler: The address of a Dask scheduler, whose workers then do the parsing.
        encoding: The encoding of the files.
        force: Replace a file that verbfit did not write.
    """
    at_least(1, jobs=jobs)
    path = Path(output).expanduser()
    if path.is_dir() or not (path.is_file() or path.suffix):
        path /= "parsed.conllu.gz"
    if path.parent.is_dir():
        check_output(path, _is_ours, force=force)
    parser = Parser(pipeline, lines)
    corpus = Corpus(text, layout="text", encoding=encoding, parser=parser)
    codec = path.suffix if path.suffix in inputs.COMPRESSED else ""

    def write(place: Path, data: bytes | bytearray) -> Path:
        with atomic(place) as scratch, xopen(scratch, "wb", threads=0) as file:
            file.write(data)
        return place

    with (
        workspace(path.with_name(f".{path.name}.verbfit-parse"), path) as work,
        runner(jobs or all_cores(), scheduler, jobs, parses=True) as run,
        progress("Parsing", corpus.size) as advance,
    ):

        def parsed(shard: Shard) -> Path:
            saved = work.place(shard, parser.identity, lines).with_suffix(codec)
            if not saved.exists():
                write(saved, run.call(parser, shard).data)
            advance(shard.weight)
            return saved

        parts = drain(corpus.streams, parsed, run.jobs)
        about = f"# generator = verbfit:{__version__}|pipeline:{parser.identity}\n"
        # In all four formats, compressed files laid end to end are one compressed file.
        with atomic(path) as scratch, scratch.open("wb") as whole:
            for part in [write(work.scratch / f"about{codec}", about.encode()), *parts]:
                with part.open("rb") as file:
                    shutil.copyfileobj(file, whole)
    return path
