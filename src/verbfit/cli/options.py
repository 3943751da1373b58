"""Options that several commands share, and the output step that they all end with."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, echo

from verbfit._util.outputs import check_output
from verbfit.errors import OptionError
from verbfit.roles import ROLES

if TYPE_CHECKING:
    import polars as pl

    from verbfit.model.front import Model

ModelFolder = Annotated[
    Path | None,
    Option("--model", metavar="DIR", help="A model folder.", show_default="bundled English"),
]
_ROLES = f"{', '.join(ROLES)}, prep:X or case:X."
Role = Annotated[str, Option(help=_ROLES)]
AnyRole = Annotated[str | None, Option(help=_ROLES)]
Format = Annotated[
    str | None,
    Option(
        help="table, csv, tsv, json or xlsx.",
        show_default="the file's ending; table on a terminal, else csv",
    ),
]
OutputFile = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
]
Force = Annotated[bool, Option("--force", help="Replace a file that is not as verbfit wrote it.")]
Lemmas = Annotated[bool, Option("--lemmas", help="Take words exactly as typed.")]
Encoding = Annotated[str | None, Option(help="The file's encoding.", show_default="Unicode")]
Sheet = Annotated[str | None, Option(help="The sheet to read, in a workbook with several tables.")]
Vectors = Annotated[
    str | None, Option(metavar="SOURCE", help="A vector file, a spaCy pipeline, svd or plmi.")
]
Taxonomy = Annotated[
    str | None,
    Option(
        metavar="SOURCE",
        help="A table of word, class, parent; or wn:LEXICON.",
        show_default="WordNet 3.0",
    ),
]
Weight = Annotated[str, Option(help="The fillers' weight: uni, frq, idf, lmi or ent.")]
Instruments = Annotated[
    str, Option(help="What counts as one: with+use, with, first-sense, unfiltered, all.")
]
VerbFile = Annotated[
    Path | None, Option("--file", help="Verbs, one to a line or in a verb column.")
]
Top = Annotated[int | None, Option(metavar="K", help="PISA of the K fillers of highest weight.")]
Bottom = Annotated[int | None, Option(metavar="K", help="PISA of the K fillers of lowest weight.")]
Target = Annotated[
    str | None,
    Option(
        metavar="ROLE",
        help="The role to score; or varying, what differs within an item; or last, the last word.",
        show_default="patient",
    ),
]
UpToTarget = Annotated[
    bool, Option("--up-to-target", help="Read no further than the target, as a reader has it.")
]
Columns = Annotated[
    list[str] | None,
    Option(metavar="WHAT=HEADING,...", help="Your own headings, as in verb=V,patient=N2,item=Set."),
]
LanguageModel = Annotated[
    str | None, Option("--lm", help="A Hugging Face causal model, for lm and blend.")
]
Pipeline = Annotated[
    str | None,
    Option(
        help="The spaCy pipeline for sentences that are not English.",
        show_default="by the model's language",
    ),
]
Given = Annotated[
    list[str] | None, Option(metavar="ROLE=NOUN", help="Another argument; may be repeated.")
]
CorpusEncoding = Annotated[str, Option(help="The files' encoding.")]
Layout = Annotated[
    str | None,
    Option(help="A layout's name, or the columns: id,form,lemma,...", show_default="recognised"),
]
Scheme = Annotated[Path | None, Option(metavar="FILE", help="Your own labels and tags, as TOML.")]
WriteMethods = Annotated[
    bool,
    Option("--write-methods", help="Put a methods paragraph beside -o. A workbook always has one."),
]
Frequencies = Annotated[
    Path | None,
    Option(metavar="FILE", help="Word frequencies, such as SUBTLEX.", show_default="wordfreq"),
]
FrequenciesEncoding = Annotated[
    str | None, Option(help="That list's encoding.", show_default="as --encoding")
]
Jobs = Annotated[int | None, Option("--jobs", "-j", help="Cores to use.", show_default="all")]


class Output:
    """Where a table goes. It is checked when made, before the work is done."""

    def __init__(
        self,
        path: Path | None,
        format: str | None,
        force: bool,
        inputs: Iterable[str | Path | None] = (),
        methods: bool = False,
    ) -> None:
        from verbfit.tables import write

        self.path = None if str(path) == "-" else path
        self.format, self._force = write.choose_format(self.path, format), force
        self._wants_methods = methods or self.format == "xlsx"
        if methods and not self.path:
            raise OptionError("--write-methods puts a file beside the output. Add -o scores.csv.")
        if self.path:
            check_output(self.path, force=force)
            if methods and self.format != "xlsx":
                check_output(write.methods_file(self.path), force=force)
            if not force and any(self.path.resolve() == Path(i).resolve() for i in inputs if i):
                raise OptionError(f"{path} is the input. Choose another name, or add --force.")

    def write(
        self,
        table: "pl.DataFrame",
        model: "Model | None" = None,
        columns: dict[str, str] | None = None,
    ) -> None:
        """With the `model` that made it, the table can have its methods too."""
        from verbfit.tables.write import write_table

        methods = None
        if model and self._wants_methods and len(table):
            methods = model.methods(table, columns)
        write_table(table, self.path, self.format, force=self._force, methods=methods)


def parse_given(pairs: list[str] | None) -> dict[str, str]:
    given = {}
    for pair in pairs or []:
        role, _, noun = pair.partition("=")
        if not noun or role in given:
            raise OptionError(f"--given takes each role once, as in agent=cop; not {pair!r}.")
        given[role] = noun
    return given


def parse_columns(texts: list[str] | None) -> dict[str, str]:
    from verbfit.reading.headings import split_names

    return split_names(texts)


def gather_verbs(verbs: list[str] | None, file: Path | None, encoding: str | None) -> list[str]:
    from verbfit.tables.words import read_words

    return [*(verbs or []), *(read_words(file, "verb", encoding) if file else [])]


def remark(title: str, table: "pl.DataFrame") -> None:
    """Show a table that is not the result, on standard error."""
    from verbfit.tables.write import render

    echo(f"{title}\n{render(table, 'table').decode()}", err=True)
