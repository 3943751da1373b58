"""From a study's log, with a row for each participant and item, to a mean for each stimulus."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats
from verbfit.evaluation.gold import ratings_in
from verbfit.measures.events import grouped
from verbfit.reading import headings
from verbfit.tables.columns import heading
from verbfit.tables.numbers import numbers
from verbfit.tables.read import Table

_PARTICIPANTS = ("participant participant_id rater subject_id run_id prolific_pid workerid").split()
#: As PCIbex heads it.
_HASH = "MD5 hash of participant's IP address"


def participants(table: Table) -> str | None:
    """The column of participants, if there is one."""
    if column := next(filter(None, map(table.column, [*_PARTICIPANTS, _HASH])), None):
        return column
    passed = headings.role_columns(table)[1]
    return column if (column := table.column("subject")) in passed else None


def _with_rows(table: Table, rows: list[int]) -> Table:
    return replace(
        table, frame=table.frame[rows], lines=table.lines and [table.lines[row] for row in rows]
    )


def trials(log: Table, who: str) -> Table:
    """The rows that show a stimulus. Instructions and totals are no trials."""
    cells = log.words(log.column("verb") or log.column("sentence") or who)
    return _with_rows(log, [row for row, cell in enumerate(cells) if cell.strip()])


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


def averaged(
    log: Table, who: str, ratings: str, scores: Sequence[str], cluster: str | None
) -> tuple[Table, str]:
    """A row for each stimulus, with the means of its `ratings` and of any `scores`; and a note."""
    fields = [field for field in (*headings.FIELDS, cluster) if field and field != "participant"]
    design = [*map(log.column, fields), *headings.role_columns(log)[0].values()]
    values = {ratings: ratings_in(log, ratings)}
    values |= {column: numbers(log, column) for column in filter(None, map(log.column, scores))}
    kept = [column for column in log.frame.columns if column in design and column not in values]
    rated = np.flatnonzero(~np.isnan(values[ratings])).tolist()
    cells = (map(heading, log.text(column)) for column in kept or [*values][1:] or [who])
    keys = list(zip(*cells, strict=True))
    groups = [[rated[p] for p in places] for places in grouped(keys[r] for r in rated).values()]
    stimuli = _with_rows(log, [rows[0] for rows in groups])
    means = [pl.Series(column, _means(values[column], groups), pl.String) for column in values]
    frame = pl.DataFrame([*(stimuli.frame[column] for column in kept), *means])
    named = {field: title for field, title in log.named.items() if field != "participant"}
    people = log.text(who)
    note = f"the mean ratings of {len({heading(people[row]) for row in rated})} participants"
    return replace(stimuli, frame=frame, named=named), note
