"""From a study's log, with a row for each participant and item, to a mean for each stimulus."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats
from verbfit.evaluation.agreement import Ratings
from verbfit.evaluation.gold import ratings_in
from verbfit.measures.events import grouped
from verbfit.reading import headings
from verbfit.reading.files.design import column_called
from verbfit.tables.columns import heading
from verbfit.tables.numbers import numbers
from verbfit.tables.read import Table

_PARTICIPANTS = (
    "participant participantid rater subjectid subjid runid prolificpid prolificid workerid".split()
)


def participants(table: Table) -> str | None:
    """The column of participants, if there is one."""
    if "participant" in table.named:
        return table.column("participant")
    if column := column_called(table, _PARTICIPANTS):
        return column
    passed = headings.role_columns(table)[1]
    return column if (column := table.column("subject")) in passed else None


def repeats(table: Table) -> str:
    """A note, if most rows have the stimulus of another."""
    stimulus = [*map(table.column, ("verb", "role", "noun", "sentence"))]
    stimulus += headings.role_columns(table)[0].values()
    columns = list(dict.fromkeys(filter(None, stimulus)))
    if len(columns) < 2 and not table.column("sentence"):
        return ""
    if 2 * table.frame.select(columns).n_unique() > len(table.frame):
        return ""
    return "stimuli repeat; to average them, add --columns participant=HEADING"


def _means(values: Floats, groups: list[list[int]]) -> list[str]:
    known = (np.sort(values[rows][~np.isnan(values[rows])]) for rows in groups)
    return [f"{group.mean():.12g}" if len(group) else "" for group in known]


def _by_rater(
    values: Floats, people: list[str], groups: dict[tuple[str, ...], list[int]]
) -> Ratings:
    said: dict[str, list[tuple[list[str], int, float]]] = defaultdict(list)
    for stimulus, (cells, rows) in enumerate(groups.items()):
        for person, places in grouped(people[row] for row in rows).items():
            mean = float(np.mean([values[rows[place]] for place in places]))
            said[person].append((sorted(cells), stimulus, mean))
    in_order = sorted(map(sorted, said.values()), key=lambda rated: [r[::2] for r in rated])
    rows_of_all = [(s, rater, v) for rater, rated in enumerate(in_order) for _, s, v in rated]
    stimuli, raters, means = np.array(rows_of_all).reshape(-1, 3).T
    return Ratings(stimuli.astype(np.intp), raters.astype(np.intp), means)


def averaged(
    log: Table, who: str, ratings: str, scores: Sequence[str], cluster: str | None
) -> tuple[Table, Ratings]:
    """A row for each stimulus, with the means of its `ratings` and of any `scores`."""
    fields = [field for field in (*headings.FIELDS, cluster) if field and field != "participant"]
    design = [*map(log.column, fields), *headings.role_columns(log)[0].values()]
    values = {ratings: ratings_in(log, ratings)}
    values |= {column: numbers(log, column) for column in filter(None, map(log.column, scores))}
    kept = [column for column in log.frame.columns if column in design and column not in values]
    rated = np.flatnonzero(~np.isnan(values[ratings])).tolist()
    cells = (map(heading, log.text(column)) for column in kept or [*values][1:] or [who])
    keys = list(zip(*cells, strict=True))
    groups = {
        key: [rated[place] for place in places]
        for key, places in grouped(keys[row] for row in rated).items()
    }
    stimuli = log.with_rows([rows[0] for rows in groups.values()])
    means = [pl.Series(c, _means(values[c], list(groups.values())), pl.String) for c in values]
    frame = pl.DataFrame([*(stimuli.frame[column] for column in kept), *means])
    named = {field: title for field, title in log.named.items() if field != "participant"}
    by_rater = _by_rater(values[ratings], list(map(heading, log.text(who))), groups)
    return replace(stimuli, frame=frame, named=named), by_rater
