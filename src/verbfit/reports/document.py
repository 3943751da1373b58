"""A report: claims, prose, tables and plots, as one HTML file with a folder of its parts."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import jinja2
import polars as pl

from verbfit._util.outputs import check_output, write_output
from verbfit._util.references import references
from verbfit.errors import TableError
from verbfit.tables.columns import rounded
from verbfit.tables.write import file_content

ALPHA = 0.05
#: Those that a report uses are spelt out at its end.
_ABBREVIATIONS = {
    "AUC": "Area under the curve: the share of pairs in the claimed order. Chance is .5",
    "bl2010": "The prototype model of Baroni and Lenci (2010), which is the paper's baseline",
    "cbl2016": "The paper's own model, which also weighs the agent's usual patients",
    "ent": "Fillers are weighted by their entropy over verbs",
    "frq": "Fillers are weighted by their frequency with the verb",
    "H": "The statistic of the Kruskal-Wallis test",
    "idf": "Fillers are weighted by inverse document frequency: how few verbs take them",
    "lmi": "Fillers are weighted by local mutual information with the verb",
    "PISA": "Preference In Selection of Arguments: the mean similarity between a verb's fillers",
    "plmi": "Positive local mutual information, the weights of a space of counts",
    "rho": "Spearman's rank correlation",
    "SPS": "Selectional preference strength (Resnik, 1996)",
    "svd": "Singular value decomposition, which reduces a space of counts",
    "U": "The statistic of the Mann-Whitney, or Wilcoxon rank-sum, test",
    "uni": "Uniform weights: all fillers count alike",
    "vf1": "verbfit's method that rests on the corpus alone",
    "vf2": "verbfit's method that adds a model-labelled event lexicon",
    "vf3": "verbfit's default method, which adds an encoder of whole sentences",
    "W": "The statistic of the Wilcoxon rank-sum test",
}
_CITED = ("Baroni", "Cappelli", "Chersoni", "Resnik")


class Claim(NamedTuple):
    """A statement, whether the results bear it out (None if they cannot say), and on what."""

    text: str
    held: bool | None
    evidence: str
    #: Whether the paper makes it, or verbfit adds it as a check.
    theirs: bool = True

    @property
    def verdict(self) -> str:
        return {True: "held", False: "did not hold", None: "not tested"}[self.held]


class Block(NamedTuple):
    """A heading, a paragraph, a table or a plot."""

    kind: str
    text: str
    name: str = ""
    table: pl.DataFrame | None = None
    svg: str = ""
    folded: bool = False


def decimal(value: float, places: int = 2) -> str:
    return re.sub(r"\b0\.", ".", f"{value:.{places}f}").replace("-", "\u2212")


def p_value(p: float) -> str:
    return "p < .001" if p < 0.001 else f"p = {decimal(p, 3) if p < 0.995 else 1}"


def _cell(value: object, column: str) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "\u2013"
    if not isinstance(value, float):
        return str(value)
    if column == "p" or column.startswith("p "):
        return p_value(value).removeprefix("p ").removeprefix("= ")
    return (
        f"{value:.2g}"
        if column.startswith("score")
        else f"{value:.0f}"
        if abs(value) >= 100
        else decimal(value)
    )


def _parts_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}_files")


def check_destination(path: Path, *, force: bool) -> None:
    check_output(path, force=force)
    folder = _parts_folder(path)
    if folder.is_file():
        raise TableError(f"{folder} is in the way of the report's tables. Choose another name.")
    for part in [*folder.glob("*.csv"), *folder.glob("*.svg")]:
        check_output(part, force=force)


@dataclass
class Report:
    """Built up block by block, in reading order."""

    title: str
    lead: str
    signature: str
    claims: list[Claim] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)

    def heading(self, text: str) -> None:
        self.blocks.append(Block("heading", text))

    def paragraph(self, text: str) -> None:
        self.blocks.append(Block("paragraph", text))

    def table(self, name: str, caption: str, table: pl.DataFrame, *, folded: bool = False) -> None:
        self.blocks.append(Block("table", caption, name, table, folded=folded))

    def plot(self, name: str, caption: str, svg: str) -> None:
        self.blocks.append(Block("plot", caption, name, svg=svg))

    def verdicts(self) -> pl.DataFrame:
        rows = [(claim.text, claim.verdict, claim.evidence, claim.theirs) for claim in self.claims]
        return pl.DataFrame(rows, ["claim", "verdict", "evidence", "in_paper"], orient="row")

    def _abbreviations(self) -> dict[str, str]:
        texts = [self.lead, *(f"{claim.text} {claim.evidence}" for claim in self.claims)]
        for block in self.blocks:
            texts += [block.text, "" if block.table is None else block.table.write_csv()]
        words = set(re.findall(r"\w+", " ".join(texts)))
        return {
            short: meaning
            for short, meaning in _ABBREVIATIONS.items()
            if short in words or short.upper() in words
        }

    def write(self, path: Path, *, force: bool) -> None:
        folder = _parts_folder(path)
        templates = jinja2.Environment(
            loader=jinja2.PackageLoader("verbfit.reports", "."),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
        )
        page = templates.get_template("report.html").render(
            report=self,
            cell=_cell,
            folder=folder.name,
            abbreviations=self._abbreviations(),
            references=[line for line in references() if line.startswith(_CITED)],
        )
        parts = {}
        for block in [*self.blocks, Block("table", "", "claims", self.verdicts())]:
            if block.svg:
                parts[f"{block.name}.svg"] = f"<!-- {self.signature} -->\n{block.svg}".encode()
            elif block.table is not None and len(block.table):
                signed = block.table.with_columns(signature=pl.lit(self.signature))
                parts[f"{block.name}.csv"] = file_content(rounded(signed), "csv")
        folder.mkdir(exist_ok=True)
        for target, content in [
            *((folder / name, data) for name, data in parts.items()),
            (path, page.encode()),
        ]:
            write_output(target, content, force=force)
