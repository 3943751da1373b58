"""Commands that read a corpus."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

import verbfit
from verbfit.cli import options as o

app = Typer()


def _limit_threads(jobs: int | None) -> None:
    """Hold the libraries' own thread pools to --jobs. They are sized on import."""
    if jobs and jobs > 0:
        for name in ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
            os.environ.setdefault(name, str(jobs))


def _summarise(model: "verbfit.Model") -> None:
    info = model.info()
    rows = {name: info[name] for name in ("tokens", "sentences", "verbs", "nouns")}
    rows["sentences skipped"] = sum(info["skipped"].values())
    rows |= {f"  {reason}": count for reason, count in info["skipped"].items()}
    rows |= {f"arcs: {relation}": count for relation, count in info["arcs"].items()}
    echo(f"Built {info['path']} (language: {info['language']})  {info['signature']}", err=True)
    for name, count in rows.items():
        echo(f"  {name:<28}{count:>15,}", err=True)


@app.command()
def build(
    corpus: Annotated[list[str], Argument(help="Files, folders or patterns; plain or compressed.")],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model folder.")],
    min_count: Annotated[int, Option(help="The least frequency of a word.")] = 5,
    jobs: o.Jobs = None,
    language: Annotated[
        str | None, Option(help="A code such as en.", show_default="recognised")
    ] = None,
    encoding: Annotated[str, Option(help="The files' encoding.")] = "utf-8",
) -> None:
    """Count a parsed corpus into a model.

    verbfit build corpus/ -o my-model
    """
    _limit_threads(jobs)
    _summarise(
        verbfit.build(
            corpus, output, min_count=min_count, jobs=jobs, language=language, encoding=encoding
        )
    )
