"""Commands that compare scores with human data."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

import verbfit
from verbfit.cli import options as o

app = Typer()


@app.command()
def evaluate(
    datasets: Annotated[
        list[str], Argument(help="Known datasets, all, or your own tables, logs or folders.")
    ],
    method: Annotated[
        list[str] | None,
        Option(help="A method or measure, or all; may be repeated.", show_default="recommended"),
    ] = None,
    column: Annotated[
        list[str] | None, Option(help="A column of your own scores; may be repeated.")
    ] = None,
    gold: Annotated[
        str | None, Option(help="The column of human data, or a log's question.")
    ] = None,
    worst: Annotated[str | None, Option(help="The condition that should score lowest.")] = None,
    cluster: Annotated[
        str | None, Option(help="The column to resample by.", show_default="verbs and items")
    ] = None,
    target: o.Target = None,
    columns: o.Columns = None,
    role: Annotated[str | None, Option(help="For a table of verbs: the slot to measure.")] = None,
    rows: Annotated[bool, Option("--rows", help="Give the scored rows instead.")] = False,
    vectors: o.Vectors = None,
    taxonomy: o.Taxonomy = None,
    weight: o.Weight = "uni",
    top: o.Top = None,
    bottom: o.Bottom = None,
    instruments: o.Instruments = "with+use",
    lm: o.LanguageModel = None,
    lemmas: o.Lemmas = False,
    pipeline: o.Pipeline = None,
    encoding: o.Encoding = None,
    sheet: o.Sheet = None,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """Compare methods with human data, with intervals and baselines.

    verbfit evaluate warren2015 --method bl2010 --method cbl2016
    """
    out = o.Output(output, format, force, datasets, methods=write_methods)
    opened = verbfit.load(model)
    out.write(
        opened.evaluate(
            datasets,
            method,
            column=column,
            gold=gold,
            worst=worst,
            cluster=cluster,
            target=target,
            columns=o.parse_columns(columns),
            role=role,
            rows=rows,
            vectors=vectors,
            taxonomy=taxonomy,
            weight=weight,
            top=top,
            bottom=bottom,
            instruments=instruments,
            lemmas=lemmas,
            encoding=encoding,
            lm=lm,
            pipeline=pipeline,
            sheet=sheet,
        ),
        opened,
    )


@app.command()
def reproduce(
    paper: Annotated[str, Argument(help="chersoni2018 or cappelli2020.")],
    output: Annotated[Path, Option("--output", "-o", metavar="REPORT.html", help="The report.")],
    vectors: Annotated[
        list[str] | None,
        Option(metavar="SOURCE", help="More spaces for cappelli2020; may be repeated."),
    ] = None,
    model: o.ModelFolder = None,
    force: o.Force = False,
) -> None:
    """Repeat a paper's experiments, and write a report.

    verbfit reproduce chersoni2018 -o report.html
    """
    claims = verbfit.load(model).reproduce(paper, output, vectors=vectors, force=force)
    for claim, verdict in claims["claim", "verdict"].rows():
        echo(f"{verdict:<13}{claim}")
    echo(f"Wrote {output}", err=True)
