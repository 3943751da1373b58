"""Commands for designing an experiment."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

import verbfit
from verbfit.cli import options as o

app = Typer()


@app.command()
def explain(
    verb: str,
    noun: str,
    role: o.Role,
    given: o.Given = None,
    method: Annotated[str | None, Option(help="vf2 or vf1.", show_default="recommended")] = None,
    taxonomy: o.Taxonomy = None,
    lemmas: o.Lemmas = False,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    force: o.Force = False,
) -> None:
    """Show why a noun got its score, with a paragraph for your methods section.

    verbfit explain arrest burglar --role patient
    """
    out = o.Output(output, format, force)
    why = verbfit.load(model).explain(
        verb, noun, role, o.parse_given(given), method=method, taxonomy=taxonomy, lemmas=lemmas
    )
    if out.path is None and format in (None, "table"):
        echo(why)
    else:
        out.write(why.table())


@app.command()
def suggest(
    role: o.Role,
    verbs: Annotated[list[str] | None, Argument(show_default=False)] = None,
    file: o.VerbFile = None,
    sets: Annotated[int, Option(help="How many sets of three for each verb.")] = 1,
    words: Annotated[
        Path | None,
        Option(metavar="FILE", help="Nouns to choose from.", show_default="familiar nouns"),
    ] = None,
    taxonomy: o.Taxonomy = None,
    lemmas: o.Lemmas = False,
    encoding: o.Encoding = None,
    model: o.ModelFolder = None,
    format: o.Format = None,
    output: o.OutputFile = None,
    force: o.Force = False,
) -> None:
    """Suggest typical, atypical and violating nouns, matched on frequency and length.

    verbfit suggest eat drive read wear --role patient
    """
    from verbfit.tables.words import read_words

    out = o.Output(output, format, force, [file, words])
    table = verbfit.load(model).suggest(
        o.gather_verbs(verbs, file, encoding),
        role,
        sets=sets,
        words=read_words(words, "noun", encoding) if words else None,
        taxonomy=taxonomy,
        lemmas=lemmas,
    )
    o.remark("Balance (smd is the largest standardised mean difference):", verbfit.balance(table))
    out.write(table)


@app.command()
def serve(
    port: Annotated[
        int, Option(help="The port, on this computer alone; 0 takes a free one.")
    ] = 8642,
    browser: Annotated[bool, Option("--browser", help="Open the page.")] = False,
    model: o.ModelFolder = None,
) -> None:
    """Explore verbs and score spreadsheets in a browser.

    verbfit serve --browser
    """
    verbfit.serve(model, port=port, browser=browser)
