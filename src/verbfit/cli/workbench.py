"""Commands for designing an experiment."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import verbfit
from verbfit.cli import options as o

app = Typer()


@app.command()
def explain(
    verb: Annotated[str, Argument(help="A verb; or a whole sentence, in quotation marks.")],
    noun: Annotated[str | None, Argument(show_default=False)] = None,
    role: o.AnyRole = None,
    given: o.Given = None,
    context: Annotated[str | None, Option(help="The text before the sentence.")] = None,
    up_to_target: o.UpToTarget = False,
    method: Annotated[
        str | None, Option(help="vf3, vf2 or vf1.", show_default="recommended")
    ] = None,
    taxonomy: o.Taxonomy = None,
    lemmas: o.Lemmas = False,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    force: o.Force = False,
) -> None:
    """Show why a noun or a sentence got its score, with a paragraph for your methods section.

    verbfit explain "The dead *dog* chased the cat."
    """
    from verbfit.tables.write import show

    out = o.Output(output, format, force)
    why = verbfit.load(model).explain(
        verb,
        noun,
        role,
        o.parse_given(given),
        context=context,
        up_to_target=up_to_target,
        method=method,
        taxonomy=taxonomy,
        lemmas=lemmas,
    )
    if out.path is None and format in (None, "table"):
        show(f"{why}\n".encode())
    else:
        out.write(why.table())


@app.command()
def suggest(
    verbs: Annotated[list[str] | None, Argument(show_default=False)] = None,
    role: o.AnyRole = None,
    file: o.VerbFile = None,
    conditions: Annotated[
        str,
        Option(
            metavar="A,B,C",
            help="Of: typical, unlikely (or atypical), impossible, violation, violation-on-topic, "
            "violation-off-topic.",
        ),
    ] = "typical,atypical,violation",
    sentences: Annotated[bool, Option("--sentences", help="Write whole sentences.")] = False,
    frames: Annotated[
        Path | None, Option(metavar="FILE", help="Your own sentences, each with a gap: ___.")
    ] = None,
    sets: Annotated[int, Option(help="How many items for each verb or frame.")] = 1,
    lists: Annotated[int | None, Option(metavar="N", help="Deal the items into N lists.")] = None,
    filler_items: Annotated[
        int, Option(metavar="N", help="Add N plausible items that share no critical word.")
    ] = 0,
    spelling: Annotated[
        str | None, Option(help="american or british.", show_default="as your words, or american")
    ] = None,
    words: Annotated[
        Path | None,
        Option(metavar="FILE", help="Nouns to choose from.", show_default="familiar nouns"),
    ] = None,
    without: Annotated[
        list[str] | None, Option(metavar="NOUN", help="Never offer this; may be repeated.")
    ] = None,
    keep: Annotated[
        Path | None, Option(metavar="FILE", help="An earlier result, whose other nouns stay.")
    ] = None,
    frequencies: o.Frequencies = None,
    frequencies_encoding: o.FrequenciesEncoding = None,
    taxonomy: o.Taxonomy = None,
    lemmas: o.Lemmas = False,
    pipeline: o.Pipeline = None,
    encoding: o.Encoding = None,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    write_methods: o.WriteMethods = False,
    force: o.Force = False,
) -> None:
    """Suggest items with a noun for each condition, matched on frequency, length and concreteness.

    verbfit suggest eat drive read wear --role patient --sentences
    """
    from verbfit.tables.words import read_words

    out = o.Output(output, format, force, [file, words, frames], write_methods)
    opened = verbfit.load(model)
    table = opened.suggest(
        o.gather_verbs(verbs, file, encoding),
        role,
        conditions=conditions,
        sentences=sentences,
        frames=frames,
        sets=sets,
        lists=lists,
        filler_items=filler_items,
        spelling=spelling,
        words=read_words(words, "noun", encoding) if words else None,
        without=without,
        keep=keep,
        frequencies=frequencies,
        frequencies_encoding=frequencies_encoding,
        taxonomy=taxonomy,
        lemmas=lemmas,
        pipeline=pipeline,
        encoding=encoding,
    )
    o.remark("Balance (smd is the largest standardised mean difference):", verbfit.balance(table))
    out.write(table, opened)


@app.command()
def serve(
    port: Annotated[
        int, Option(help="The port, on this computer alone; 0 takes a free one.")
    ] = 8642,
    corpus: Annotated[
        list[str] | None, Option(metavar="PATH", help="The model's corpus, for examples.")
    ] = None,
    browser: Annotated[bool, Option("--browser", help="Open the page.")] = False,
    model: o.ModelFolder = None,
) -> None:
    """Explore verbs and score spreadsheets in a browser.

    verbfit serve --browser
    """
    verbfit.serve(model, corpus=corpus, port=port, browser=browser)
