"""Commands that ask a model about words."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer, echo

import verbfit
from verbfit._util.outputs import check_output, write_output
from verbfit.cli import options as o

if TYPE_CHECKING:
    from verbfit.workbench.conditions import Design

app = Typer()
_SHOWN = 50


@app.command()
def score(
    table: Annotated[str, Argument(help="A CSV, TSV, xlsx or text file; - for standard input.")],
    method: Annotated[
        list[str] | None, Option(help="A method; repeat for several.", show_default="recommended")
    ] = None,
    target: o.Target = None,
    up_to_target: o.UpToTarget = False,
    columns: o.Columns = None,
    details: Annotated[
        bool, Option("--details", help="Add intervals and control variables; sum up conditions.")
    ] = False,
    frequencies: o.Frequencies = None,
    frequencies_encoding: o.FrequenciesEncoding = None,
    order: Annotated[
        str | None, Option(metavar="A,B,C", help="The conditions, best first.")
    ] = None,
    plot: Annotated[
        Path | None,
        Option(
            metavar="FILE.svg",
            help="Plot the conditions.",
            show_default="with --details, beside -o",
        ),
    ] = None,
    vectors: o.Vectors = None,
    taxonomy: o.Taxonomy = None,
    weight: o.Weight = "uni",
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
    """Score a table of stimuli: the same rows come back, with scores.

    verbfit score stimuli.csv -o scores.xlsx
    """
    out = o.Output(output, format, force, [table], methods=write_methods)
    opened = verbfit.load(model)
    if plot and plot.suffix.lower() != ".svg":
        raise verbfit.OptionError("--plot writes SVG. End the name in .svg.")
    if plot:
        check_output(plot, force=force)
    scored = opened.score(
        table,
        method,
        target=target,
        up_to_target=up_to_target,
        columns=o.parse_columns(columns),
        details=details,
        frequencies=frequencies,
        frequencies_encoding=frequencies_encoding,
        vectors=vectors,
        taxonomy=taxonomy,
        weight=weight,
        lm=lm,
        lemmas=lemmas,
        encoding=encoding,
        pipeline=pipeline,
        sheet=sheet,
    )
    out.write(scored, opened, o.parse_columns(columns))
    if details or frequencies or order or plot:
        design = verbfit.summarise(
            scored, order.split(",") if order else None, o.parse_columns(columns)
        )
        if design:
            beside = out.path.with_suffix(".svg") if out.path and out.path.is_file() else None
            _show_design(design, plot or beside, force=force)
        elif order or plot:
            raise verbfit.OptionError(
                "--order and --plot need a condition column, with 1 to 30 values."
            )


def _show_design(design: "Design", plot: Path | None, *, force: bool) -> None:
    o.remark(f"\nBy condition, ordered {design.basis}:", design.summary)
    if design.repeats:
        echo(f"Each stimulus counts once. Rows that repeat one: {design.repeats:,}\n", err=True)
    if len(design.controls):
        o.remark("Control variables (smd is the largest standardised difference):", design.controls)
    if len(design.against):
        cut = f", of which the first {_SHOWN} follow" if len(design.against) > _SHOWN else ""
        o.remark(f"Rows against the design: {len(design.against)}{cut}", design.against[:_SHOWN])
    echo(design.finding, err=True, nl=bool(design.finding))
    if plot:
        write_output(plot, design.plot().encode(), force=force)
    echo(f"Wrote {plot}" if plot else "For a plot, add --plot FILE.svg.", err=True)


@app.command()
def fit(
    verb: str,
    noun: str,
    role: o.Role,
    given: o.Given = None,
    method: Annotated[str | None, Option(help="The method.", show_default="recommended")] = None,
    vectors: o.Vectors = None,
    taxonomy: o.Taxonomy = None,
    weight: o.Weight = "uni",
    lm: o.LanguageModel = None,
    lemmas: o.Lemmas = False,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """Score one noun in one role of a verb.

    verbfit fit arrest burglar --role patient --given agent=cop
    """
    import polars as pl

    from verbfit.measures.methods import find_method, recommended

    out, others = o.Output(output, format, force, methods=write_methods), o.parse_given(given)
    opened = verbfit.load(model)
    value = opened.fit(
        verb,
        noun,
        role,
        others,
        method=method,
        vectors=vectors,
        taxonomy=taxonomy,
        weight=weight,
        lm=lm,
        lemmas=lemmas,
    )
    row = {"verb": verb, "role": role, "noun": noun}
    if others:
        row["given"] = " ".join(given or [])
    scores: dict[str, object] = {(method or "fit").lower(): float(value)}
    if (find_method(method) if method else recommended(opened.resources)).gives_verdicts:
        scores |= {name: getattr(value, name) for name in ("verdict", "p_violation", "reason")}
    scores |= {"signature": value.signature, "note": value.note or None}
    out.write(pl.DataFrame([row | scores]), opened)


@app.command()
def lexicon(
    word: Annotated[str, Argument(help="A verb or a noun.")],
    lemmas: o.Lemmas = False,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """Show what the event lexicon says of a verb or a noun.

    verbfit lexicon slice
    """
    out = o.Output(output, format, force, methods=write_methods)
    opened = verbfit.load(model)
    out.write(opened.lexicon(word, lemmas=lemmas), opened)


@app.command()
def fillers(
    word: Annotated[str, Argument(help="A verb; with --inverse, a noun.")],
    role: o.Role,
    top: Annotated[int | None, Option(metavar="K", help="Show only the best K.")] = None,
    inverse: Annotated[bool, Option("--inverse", help="List the verbs that suit a noun.")] = False,
    instruments: o.Instruments = "with+use",
    taxonomy: o.Taxonomy = None,
    lemmas: o.Lemmas = False,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """List the nouns attested in a role of a verb, the most typical first.

    verbfit fillers eat --role patient --top 10
    """
    out = o.Output(output, format, force, methods=write_methods)
    opened = verbfit.load(model)
    out.write(
        opened.fillers(
            word,
            role,
            top=top,
            inverse=inverse,
            instruments=instruments,
            taxonomy=taxonomy,
            lemmas=lemmas,
        ),
        opened,
    )


@app.command()
def examples(
    verb: str,
    corpus: Annotated[
        list[str], Option(metavar="PATH", help="The model's corpus: a file, folder or pattern.")
    ],
    noun: Annotated[str | None, Argument(show_default="any")] = None,
    role: o.AnyRole = None,
    omitted: Annotated[bool, Option("--omitted", help="Find uses with no object.")] = False,
    top: Annotated[int, Option(metavar="K", help="Stop after K; 0 finds all.")] = 10,
    instruments: o.Instruments = "with+use",
    layout: o.Layout = None,
    scheme: o.Scheme = None,
    encoding: o.CorpusEncoding = "utf-8",
    lemmas: o.Lemmas = False,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """Show the sentences behind a count.

    verbfit examples eat bread --role patient --corpus my-corpus
    """
    out, opened = o.Output(output, format, force, corpus, write_methods), verbfit.load(model)
    found = opened.examples(
        verb,
        noun,
        role,
        corpus=corpus,
        top=top,
        omitted=omitted,
        instruments=instruments,
        layout=layout,
        scheme=scheme,
        encoding=encoding,
        lemmas=lemmas,
    )
    out.write(found, opened)


@app.command()
def selectivity(
    role: o.Role,
    verbs: Annotated[list[str] | None, Argument(show_default=False)] = None,
    file: o.VerbFile = None,
    all_: Annotated[bool, Option("--all", help="Every verb that has the role.")] = False,
    measure: Annotated[str, Option(help="density, sps, sps-word, pisa or omission.")] = "density",
    weight: o.Weight = "uni",
    top: o.Top = None,
    bottom: o.Bottom = None,
    instruments: o.Instruments = "with+use",
    vectors: o.Vectors = None,
    taxonomy: o.Taxonomy = None,
    lemmas: o.Lemmas = False,
    encoding: o.Encoding = None,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """Measure how narrow each verb's slot is, so how recoverable its argument is.

    verbfit selectivity eat make --role patient
    """
    if all_ == bool(verbs or file):
        raise verbfit.OptionError("Name some verbs, or give a --file of them, or else --all.")
    out = o.Output(output, format, force, [file], methods=write_methods)
    opened = verbfit.load(model)
    listed = None if all_ else o.gather_verbs(verbs, file, encoding)
    out.write(
        opened.selectivity(
            listed,
            role,
            measure=measure,
            weight=weight,
            top=top,
            bottom=bottom,
            instruments=instruments,
            vectors=vectors,
            taxonomy=taxonomy,
            lemmas=lemmas,
        ),
        opened,
    )


@app.command()
def covert(
    verb: str,
    noun: str,
    given: o.Given = None,
    top: Annotated[int, Option(metavar="K", help="How many verbs to list.")] = 10,
    lemmas: o.Lemmas = False,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """Rank the hidden verbs of a coerced event.

    verbfit covert begin article --given agent=journalist
    """
    out = o.Output(output, format, force, methods=write_methods)
    opened = verbfit.load(model)
    out.write(opened.covert(verb, noun, o.parse_given(given), top=top, lemmas=lemmas), opened)


def flatten(info: dict[str, Any]) -> dict[str, str]:
    """A model's description as lines of text."""
    flat: dict[str, str] = {}
    for key, value in info.items():
        parts = value.items() if isinstance(value, dict) else [("", value)]
        flat |= {f"{key} {part}".strip(): str(item) for part, item in parts}
    return flat


@app.command()
def info(
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    force: o.Force = False,
) -> None:
    """Describe a model: its identity, size and arcs."""
    import polars as pl

    out = o.Output(output, format, force)
    facts = flatten(verbfit.load(model).info())
    out.write(pl.DataFrame({"property": list(facts), "value": list(facts.values())}))
