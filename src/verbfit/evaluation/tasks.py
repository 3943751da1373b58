"""From a table with human data to a task: what is scored, and what the scores should match."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.errors import TableError
from verbfit.evaluation import ratings
from verbfit.evaluation.agreement import Ratings
from verbfit.evaluation.gold import GOLD_COLUMNS, LOG_COLUMNS, find_column, ratings_in
from verbfit.evaluation.stats import Accuracy, Auc, Metric, Spearman
from verbfit.tables.columns import heading
from verbfit.tables.read import MISSING, Table

#: The condition that should score lowest: the first of these that a table has.
WORST = (
    "violation anomalous anomaly impossible implausible incongruent atypical unlikely bad no "
    "false 0"
).split()
_YES_OR_NO = {
    **dict.fromkeys(["1", "yes", "y", "true", "plausible", "recoverable"], 1),
    **dict.fromkeys(["0", "no", "n", "false", "implausible", "unrecoverable"], 0),
}
_ACROSS = {"violation": 0, "unlikely": 1}


@dataclass(frozen=True)
class Task:
    """Rows to be scored, and the human data on them."""

    name: str
    table: Table
    metric: type[Metric]
    #: Per row: the rating, or 1 and 0 for yes and no; in a choice, 0 marks the worst row.
    gold: Floats
    #: Per row: in a choice, the number of its pair or triplet; else a number of its own.
    item: Ints
    #: The column whose values are resampled, if one was named.
    cluster: str | None = None
    target: str | None = None
    #: For a list of verbs, the role whose selectivity is measured.
    role: str | None = None
    #: Whether the verbs are known to be lemmas, so that *bore* is not a form of *bear*.
    base_verbs: bool = False
    #: Whether violations are told from unlikely events, by `p_violation` where a method has it.
    across: bool = False
    note: str = ""
    #: If the ratings are the means of a log.
    by_rater: Ratings | None = None
    is_known: bool = False

    def per_item(self, values: Ints | Floats) -> Floats:
        """The value on each item's first row."""
        return np.asarray(values[np.unique(self.item, return_index=True)[1]], np.float64)

    def item_scores(self, scores: Floats) -> Floats:
        """A number per item, NaN if a score or the human datum is missing.

        In a choice, it is how far the worst row lies below the others; a tie is a miss.
        """
        if self.metric is not Accuracy:
            return np.where(np.isnan(self.gold), np.nan, scores)
        lowest = np.full((2, self.item.max() + 1), np.inf)
        with np.errstate(invalid="ignore"):
            np.minimum.at(lowest, (self.gold.astype(np.intp), self.item), scores)
        return np.asarray(lowest[1] - lowest[0])

    def measure(self, item_scores: Floats, keep: Mask) -> Metric:
        return self.metric(item_scores[keep], self.per_item(self.gold)[keep])

    def chance(self, keep: Mask) -> float:
        if self.metric is Accuracy:
            return float((1 / np.bincount(self.item))[keep].mean())
        return 0.5 if self.metric is Auc else 0.0


def labels_in(table: Table, column: str) -> list[str]:
    """A column's cells, less the capitals, spaces and stops that make one label look like two."""
    return [" ".join(cell.casefold().split()).rstrip(".") for cell in table.text(column)]


def is_header(cells: Sequence[str], named: Sequence[str | None] = ()) -> bool:
    names = set(map(heading, cells))
    wanted = {*GOLD_COLUMNS, *(heading(name) for name in named if name)}
    return len(names - {""}) > 1 and bool(names & wanted)


def _choice(table: Table, labels: list[str], worst: str | None) -> tuple[Floats, Ints]:
    advice = "Pairs and triplets need one, to say which rows belong together."
    names = labels_in(table, table.require("item", advice))
    worst = worst.casefold().strip() if worst else next((w for w in WORST if w in labels), None)
    if worst not in labels:
        raise TableError(
            f"{table.name}: say with --worst which condition should score lowest: "
            f"{', '.join(sorted(set(labels))[:10])}."
        )
    gold = np.array([label != worst for label in labels], np.float64)
    item = np.unique(names, return_inverse=True)[1]
    wrong = (np.bincount(item, 1 - gold) != 1) | (np.bincount(item) < 2)
    if wrong.any():
        row = int(np.argmax(wrong[item]))
        raise TableError(
            f"{table.place(row)}: item {names[row]!r} needs exactly one row that is '{worst}', "
            "and at least one that is not. Mend or drop it, or name the ratings with --gold."
        )
    return gold, item


def _as_numbers(labels: Sequence[str], values: Mapping[str, int]) -> Floats:
    return np.array([values.get(label, np.nan) for label in labels], np.float64)


def _are_ratings(trials: Table, column: str) -> bool:
    """Whether participants' answers are points of a scale, and not yes, no or conditions."""
    answers = set(labels_in(trials, column)) - MISSING
    if not answers or re.search(r"\d", "".join(answers)):
        return True
    return column in map(trials.column, LOG_COLUMNS) and not answers <= _YES_OR_NO.keys()


def make_task(
    table: Table,
    *,
    gold: str | None = None,
    worst: str | None = None,
    cluster: str | None = None,
    target: str | None = None,
    role: str | None = None,
    scores: Sequence[str] = (),
) -> Task:
    """Ratings, yes-or-no labels, or a choice among conditions, as the human data suggest."""
    who = ratings.participants(table)
    if not len(table.frame):
        raise TableError(f"{table.name} has no rows of stimuli under its header.")
    if gold:
        column = table.require(gold, "Check --gold.")
    else:
        column = find_column(table, scores, is_log=bool(who), has_worst=bool(worst))
    by_condition = column == table.column("condition")
    is_choice = bool(worst or (by_condition and table.column("item")))
    if table.has_copies and not (by_condition or column == table.column("ending")):
        raise TableError(
            f"{table.name} has several stimuli in a row, but only one '{column}'. Give each "
            "stimulus a row of its own, as score writes them, and put its rating there."
        )

    note, by_rater = "", None
    if who and not by_condition and not is_choice and _are_ratings(table, column):
        table, by_rater = ratings.averaged(table, who, column, scores, cluster)
        people = len(set(by_rater.rater))
        note = f"the mean ratings of {people} participant{'s' * (people > 1)}"
    elif not who and not by_condition:
        note = ratings.repeats(table)
    if not (labels := labels_in(table, column)):
        raise TableError(f"{table.name} has no ratings in column '{column}'. Check --gold.")
    distinct = set(labels) - MISSING
    item: Ints = np.arange(len(labels))
    metric: type[Metric]
    across = _ACROSS.keys() <= distinct and not (worst or table.column("item"))
    if across:
        metric, values = Auc, _as_numbers(labels, _ACROSS)
    elif not is_choice and distinct <= _YES_OR_NO.keys():
        metric, values = Auc, _as_numbers(labels, _YES_OR_NO)
    elif is_choice or not re.search(r"\d", "".join(distinct)):
        metric, (values, item) = Accuracy, _choice(table, labels, worst)
    else:
        metric, values = Spearman, ratings_in(table, column)
    if by_condition or across or metric is Accuracy:
        note = "; ".join(filter(None, [f"by the conditions in '{column}', not by ratings", note]))

    cluster = cluster and table.require(cluster, "Check --cluster.")
    role = role and roles.parse_role(role)
    task = Task(table.name, table, metric, values, item, cluster, target, role)
    return replace(task, across=across, note=note, by_rater=by_rater)
