"""From a study's log, with a row for each participant and item, to a mean for each stimulus."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats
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


def usual_ratings(table: Table) -> str | None:
    """In a log, the column of numbers that is called `rating`, or as jsPsych or PCIbex call it."""
    for column in filter(None, map(table.column, ("rating", "response", "value"))):
        cells = [cell for cell in table.words(column) if cell.strip()]
        if cells and all(re.fullmatch(r"\s*-?[\d.,]+\s*", cell) for cell in cells):
            return column
    return table.column("rating")


def repeats(table: Table) -> str:
    """A note, if most rows have the stimulus of another."""
    stimulus = [*map(table.column, ("verb", "role", "noun", "sentence"))]
    stimulus += headings.role_columns(table)[0].values()
    columns = list(dict.fromkeys(filter(None, stimulus)))
    if len(columns) < 2 and not table.column("sentence"):
        return ""
    is_repeated = 2 * table.frame.select(columns).n_unique() <= len(table.frame)
    return "stimuli repeat; to average them, add --columns participant=HEADING" * is_repeated


def _means(values: Floats, groups: list[list[int]]) -> list[str]:
    known = (np.sort(values[own][~np.isnan(values[own])]) for own in groups)
    return [f"{own.mean():.12g}" if len(own) else "" for own in known]


def averaged(
    table: Table, who: str, ratings: str, scores: Sequence[str], cluster: str | None
) -> tuple[Table, str]:
    """A row for each stimulus, with the means of its `ratings` and of any `scores`; and a note."""
    fields = [field for field in (*headings.FIELDS, cluster) if field and field != "participant"]
    own = [*map(table.column, fields), *headings.role_columns(table)[0].values()]
    values = {c: numbers(table, c) for c in (ratings, *filter(None, map(table.column, scores)))}
    kept = [column for column in table.frame.columns if column in own and column not in values]
    # Instructions, and totals, are no trials.
    stimulus = table.column("verb") or table.column("sentence") or who
    rows = [
        row
        for row, cell in enumerate(table.words(stimulus))
        if cell.strip() and not np.isnan(values[ratings][row])
    ]
    cells = (map(heading, table.text(column)) for column in kept or [*values][1:] or [who])
    keys = list(zip(*cells, strict=True))
    groups = [[rows[place] for place in own] for own in grouped(keys[row] for row in rows).values()]
    first = [own[0] for own in groups]
    frame = pl.DataFrame(
        [table.frame[column].gather(first) for column in kept]
        + [pl.Series(column, _means(own, groups), pl.String) for column, own in values.items()]
    )
    lines = table.lines and [table.lines[row] for row in first]
    named = {field: title for field, title in table.named.items() if field != "participant"}
    people = table.text(who)
    note = f"the mean ratings of {len({heading(people[row]) for row in rows})} participants"
    return replace(table, frame=frame, lines=lines, named=named), note
