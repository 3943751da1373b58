"""Whether scored stimuli follow their design: a summary by condition, and the items against it."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import polars as pl

from verbfit._util.notebook import as_html
from verbfit.errors import OptionError, TableError
from verbfit.measures.methods import METHODS
from verbfit.measures.vf2.score import VERDICTS
from verbfit.messages import option
from verbfit.query.signature import settings_in
from verbfit.reading import headings
from verbfit.tables.columns import append_columns, heading, our_column
from verbfit.tables.read import Table
from verbfit.workbench.controls import compare_controls
from verbfit.workbench.items.lists import FILLER

log = logging.getLogger("verbfit")

MAX_CONDITIONS = 30
#: Usual names of conditions, from the best fit to the worst; and the verdicts that agree with them.
_VERDICTS = {
    "expected predictable typical congruent congruous": "typical",
    "plausible sensible sensical good control": "typical unlikely",
    "coercion coerced figurative": "typical unlikely",
    "unexpected unpredictable": " ".join(VERDICTS),
    "atypical unlikely": "unlikely",
    "incongruent incongruous implausible": "unlikely impossible violation",
    "impossible": "impossible",
    "anomalous anomaly nonsensical bad": "impossible violation",
    "violation": "violation",
}
_AGREEING = {name: own.split() for names, own in _VERDICTS.items() for name in names.split()}
_USUAL = list(_AGREEING)
_CONTROLS = ("verb_zipf", "noun_zipf", "verb_length", "noun_length")
_TESTED = ("verb_form_zipf", "noun_form_zipf", *_CONTROLS, "surprisal", "entropy", "relatedness")


class Basis(StrEnum):
    """Where the order of the conditions came from."""

    GIVEN = "as given"
    NAMES = "from their names"
    MEANS = "by their means"


@dataclass(frozen=True)
class Design:
    """A scored table, seen by condition."""

    #: The column of scores that was looked at.
    column: str
    #: A row for each condition, from the one that should score highest.
    summary: pl.DataFrame
    #: The rows that go against that order, or whose verdict contradicts their condition, with
    #: the reason in `against`.
    against: pl.DataFrame
    #: For each control variable: its mean by condition, their largest `smd`, a `p`, and the
    #: `test` that gave it.
    controls: pl.DataFrame
    #: How the controls were tested, for a methods section.
    methods: str
    #: How many rows repeat an earlier row's stimulus, and so were not counted.
    repeats: int
    basis: Basis
    signature: str
    _groups: dict[str, pl.Series]

    @property
    def finding(self) -> str:
        """What a reader must be told beside the rows that go against the design, or their lack."""
        if self.basis is Basis.MEANS and len(self.summary) > 1:
            return (
                "The design was not checked, since its order was taken from the scores themselves. "
                f"List the conditions, from the best, with {option('order')}."
            )
        return "" if len(self.against) else "No row goes against the design."

    def _repr_html_(self) -> str:
        tables = {
            "By condition:": self.summary,
            "Control variables:": self.controls,
            "Against the design:": self.against,
        }
        shown = (as_html(title, table) for title, table in tables.items() if len(table))
        return "".join(shown) + as_html(self.finding, self.signature)

    def plot(self) -> str:
        """The scores by condition, as SVG."""
        from verbfit._util import plots

        groups = {name: values.to_numpy() for name, values in self._groups.items()}
        return f"<!-- {self.signature} -->\n" + plots.boxes({"": groups}, self.column)


def score_column(frame: pl.DataFrame) -> str:
    """The column of the signature's first method, which is `fit` if no method was named."""
    signature = our_column(frame, "signature")
    recipe = settings_in(frame[signature][0] or "") if signature and len(frame) else {}
    first, *others = recipe.get("method", "").split("+")
    names = [first, "fit"] if first in ("vf1", "vf2", "vf3") and not others else [first]
    # A table that was scored before may have both; the newer scores were added after the older.
    found = [c for name in names if (c := our_column(frame, name)) and frame[c].dtype.is_float()]
    if first not in METHODS or not found:
        raise OptionError("The table has no scores from verbfit. Pass it through score first.")
    return max(found, key=frame.columns.index)


def _usual(name: str) -> str | None:
    """The usual name that a condition's stands for: `violation`, for `violation-on-topic`."""
    words = re.findall(r"[^\W\d_]+", name)
    usual = [word for word in words if word in _AGREEING]
    is_qualified = not {"no", "non", "not", "un", "less", "low", "least"}.isdisjoint(words)
    return usual[0] if len(usual) == 1 and not is_qualified else None


def _order(means: dict[str, float], asked: Sequence[str] | None) -> tuple[list[str], Basis]:
    if asked:
        names = list(map(heading, asked))
        if sorted(names) != sorted(means):
            raise OptionError(
                f"List each scored condition once with {option('order')}: {', '.join(means)}."
            )
        return names, Basis.GIVEN
    usual = {name: word for name in means if (word := _usual(name))}
    if len(set(usual.values())) == len(means):
        return sorted(means, key=lambda name: _USUAL.index(usual[name])), Basis.NAMES
    return sorted(means, key=lambda name: -means[name]), Basis.MEANS


def _reasons(rows: pl.DataFrame, order: list[str], *, by_item: bool) -> list[str | None]:
    """Within an item, a row must lie between its neighbours; with no items, between medians."""
    score, rank = (
        rows["score"].to_numpy(),
        rows["condition"].replace_strict(order, range(len(order))).to_numpy(),
    )
    unit = rows["item"].rank("dense").to_numpy() if by_item else np.zeros(len(rows), np.intp)
    typical = (
        pl.DataFrame({"unit": unit, "rank": rank, "score": score}).group_by("unit", "rank").median()
    )
    level = {(own, place): value for own, place, value in typical.rows()}
    of = "this item's" if by_item else "the median of"
    reasons: list[str | None] = []
    for own, place, value in zip(unit.tolist(), rank.tolist(), score.tolist(), strict=True):
        found = [
            f"not {'below' if other < place else 'above'} {of} {name}"
            for other, name in enumerate(order)
            if other != place
            and (own, other) in level
            and (value - level[own, other]) * (place - other) >= 0
        ]
        reasons.append("; ".join(found) or None)
    return reasons


def _contradictions(scored: pl.DataFrame, rows: pl.DataFrame) -> pl.Series:
    """For each of `rows`, its verdict if that is not what its condition's name promises."""
    methods = settings_in(scored[our_column(scored, "signature") or ""][0])["method"].split("+")
    verdict, reason = (our_column(scored, name) for name in ("verdict", "reason"))
    has_verdicts = any(METHODS[name].gives_verdicts for name in methods if name in METHODS)
    if not (has_verdicts and verdict and reason):
        return pl.Series([None] * len(rows), dtype=pl.String)
    said = zip(rows["condition"], scored[rows["row"], [verdict, reason]].rows(), strict=True)
    return pl.Series(
        [
            f"judged {own}: {why}"
            if own and own not in _AGREEING.get(_usual(name) or "", [own])
            else None
            for name, (own, why) in said
        ],
        dtype=pl.String,
    )


def _wordings(table: Table) -> list[str] | None:
    """Each row's words, as one text; None if the table does not show them."""
    if not headings.is_header([*table.frame.columns, *table.named]):
        return None
    fields = ("context", "sentence", "target", "verb", "role", "noun")
    try:
        columns = list(filter(None, map(table.column, fields)))
        if not table.column("sentence"):
            columns += headings.role_columns(table)[0].values()
    except TableError:  # Two columns have one role, and only `score` was told which to read.
        return None
    return ["\t".join(map(heading, row)) for row in zip(*map(table.text, columns), strict=True)]


def _distinct_stimuli(rows: pl.DataFrame, identity: Sequence[str]) -> pl.DataFrame:
    """`rows`, less those that lists or participants repeat; and each with an `item`.

    Rows are the same stimulus if they agree in their condition and in the columns of `identity`.
    A stimulus that has no item, or whose item is the whole table, becomes an item by itself.
    """
    rows = rows.with_columns(stimulus=pl.min("row").over("condition", *identity))
    has_item = (pl.col("item") != "") & (pl.col("item").n_unique() > 1)
    by_itself = pl.format("stimulus {}", "stimulus")
    rows = rows.with_columns(
        item=pl.when(has_item).then("item " + pl.col("item")).otherwise(by_itself)
    )
    # Some logs number the same item anew for each list or participant.
    items = rows.group_by("item", maintain_order=True).agg(pl.col("stimulus").unique().sort())
    originals = items.unique("stimulus", keep="first")["item"].to_list()
    rows = rows.filter(pl.col("item").is_in(originals))
    return rows.unique(["item", "stimulus"], keep="first", maintain_order=True)


def summarise(
    scored: pl.DataFrame,
    order: Sequence[str] | None = None,
    columns: Mapping[str, str] | None = None,
) -> Design | None:
    """Summarise the result of `score` by its `condition` column, or None if it has none to go by.

    A stimulus that lists or participants repeat counts once.

    Args:
        scored: What `Model.score` returned.
        order: The conditions, from the one that should score highest. By default they go by
            their names, if those are usual ones, or else by their means.
        columns: As in `score`, if the `item` or the `condition` has another heading.
    """
    table = Table(scored).with_names(headings.parse_names(columns))
    if not (condition := table.column("condition")) or not len(scored):
        return None
    column, item = score_column(scored), table.column("item")
    controls = {
        name: scored[title]
        for name in _TESTED
        if (title := our_column(scored, name)) and scored[title].dtype.is_numeric()
    }
    wordings = _wordings(table)
    every_row = (
        pl.DataFrame(
            {
                "condition": list(map(heading, table.text(condition))),
                "item": list(map(heading, table.words(item))) if item else [""] * len(scored),
                "wording": wordings or [""] * len(scored),
                "score": scored[column],
                **controls,
            }
        )
        .with_row_index("row")
        .filter(pl.col("condition") != "")
    )
    # A score alone does not tell a repeat from a tie.
    identity = ["wording", "score", *controls] if wordings or controls else ["row"]
    rows = _distinct_stimuli(every_row, identity)
    known = rows.drop_nulls("score")
    means = dict(known.group_by("condition", maintain_order=True).agg(pl.mean("score")).rows())
    if len(means) > MAX_CONDITIONS:
        log.warning(
            "There is no summary by condition: '%s' has %d values, and at most %d can be compared.",
            *(condition, len(means), MAX_CONDITIONS),
        )
    if not 0 < len(means) <= MAX_CONDITIONS:
        return None
    # Fillers are summed up, but are no part of the design, unless its order names them.
    if len(means) > 1 and FILLER not in map(heading, order or ()):
        means.pop(FILLER, None)
    names, basis = _order(means, order)
    known = known.filter(pl.col("condition").is_in(names))

    score = pl.col("score")
    summary = rows.group_by("condition").agg(
        pl.len().alias("rows"),
        score.count().alias("scored"),
        score.mean().alias("mean"),
        score.std().alias("sd"),
        score.median().alias("median"),
        *(pl.mean(name) for name in _CONTROLS if name in controls),
    )
    summary = summary.sort(
        pl.col("condition").replace_strict(names, range(len(names)), default=len(names)),
        "condition",
    )
    by_item = known["item"].is_duplicated().any()
    both = zip(_reasons(known, names, by_item=by_item), _contradictions(scored, known), strict=True)
    reasons = pl.Series(["; ".join(filter(None, own)) or None for own in both], dtype=pl.String)
    shown = scored[known["row"], : scored.columns.index(column) + 1]
    against = append_columns(shown, {"against": reasons}).filter(reasons.is_not_null())
    groups = {name: known.filter(condition=name)["score"] for name in names}
    return Design(
        column,
        summary,
        against,
        *compare_controls(rows, list(controls), names),
        len(every_row) - len(rows),
        basis,
        scored[our_column(scored, "signature") or ""][0],
        groups,
    )
