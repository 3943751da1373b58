"""Writing a model's counts, or a space's vectors, for other tools."""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from verbfit._util.files import PathLike
from verbfit._util.outputs import writing
from verbfit.errors import OptionError, choose
from verbfit.spaces.base import DenseSpace
from verbfit.spaces.files import write_vectors
from verbfit.spaces.resources import Resources
from verbfit.store.counts import Counts

COUNT_FORMATS, VECTOR_FORMATS = ("csv", "tsv", "parquet"), ("txt", "vec", "bin")
_COLUMNS = ["head", "relation", "dependent", "count", "head_frequency", "dependent_frequency"]


def _table(counts: Counts) -> pl.LazyFrame:
    def of(side: str, column: str) -> pl.Expr:
        return pl.lit(counts.words[column]).gather(pl.col(side))

    parts = [
        of("head", "word"),
        pl.col("relation").cast(pl.String),
        of("dependent", "word"),
        pl.col("count"),
    ]
    parts += [of("head", "frequency"), of("dependent", "frequency")]
    return counts.arcs.lazy().select(**dict(zip(_COLUMNS, parts, strict=True)))


def export(
    resources: Resources,
    output: PathLike | None,
    format: str | None,
    vectors: PathLike | None,
    *,
    force: bool,
) -> None:
    counts = resources.counts
    path = Path(output).expanduser() if output else None
    ending = path.suffix.lower().lstrip(".") if path else ""
    format = choose(
        "export format",
        format or ending or ("txt" if vectors else "csv"),
        COUNT_FORMATS + VECTOR_FORMATS,
    )
    if vectors and format in COUNT_FORMATS:
        raise OptionError(
            "Vectors are written in word2vec's format. End the name in .txt, .vec or .bin."
        )
    separator = "\t" if format == "tsv" else ","
    if path is None:
        if format not in ("csv", "tsv"):
            raise OptionError(f"The {format} format needs a file. Add -o.")
        _table(counts).sink_csv(sys.stdout.buffer, separator=separator)
        return
    with writing(path, force=force) as scratch:
        if format == "parquet":
            _table(counts).sink_parquet(scratch)
        elif format in COUNT_FORMATS:
            accents = not "".join([*counts.words["word"], *counts.manifest.arcs]).isascii()
            _table(counts).sink_csv(scratch, separator=separator, include_bom=accents)
        elif isinstance(space := resources.space(vectors or "svd"), DenseSpace):
            nouns = np.flatnonzero(space.known)
            keys = counts.words["word"].gather(nouns).to_list()
            write_vectors(scratch, keys, space.rows(nouns), binary=format == "bin")
        else:
            raise OptionError(
                "The plmi space is sparse, and too wide for word2vec's format. Use svd."
            )
