"""Noticing that a method gives the conditions of an item the same score."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence

import polars as pl

from verbfit.messages import option
from verbfit.reading.stimulus import Stimulus
from verbfit.reading.varying import rows_by_item
from verbfit.tables.read import Table

log = logging.getLogger("verbfit")
_SHOWN = 5


def _wording(stimulus: Stimulus) -> tuple[str, ...]:
    """What a participant would see, whatever its target."""
    item = stimulus.item
    if stimulus.text:
        parts = [stimulus.text.text, stimulus.sequel]
    else:
        parts = [item.verb, *dict(sorted([(item.role, item.noun), *item.given])).values()]
    return tuple(" ".join([stimulus.context, *parts]).lower().split())


def _has_tie(stimuli: Sequence[Stimulus], scores: Sequence[float | None], rows: list[int]) -> bool:
    wordings = defaultdict(set)
    for row in rows:
        if scores[row] is not None:
            wordings[scores[row]].add(_wording(stimuli[row]))
    return any(len(texts) > 1 for texts in wordings.values())


def warn_of_ties(
    table: Table, stimuli: Sequence[Stimulus], scores: Mapping[str, pl.Series]
) -> None:
    """Rows that differ in text but tie in score differ in something that the method left out."""
    if not (column := table.column("item")):
        return
    names = table.words(column)
    items = rows_by_item(names)
    for method, series in scores.items():
        values = series.to_list()
        if tied := [names[rows[0]][:20] for rows in items if _has_tie(stimuli, values, rows)]:
            log.warning(
                "%s: rows that differ in text tie in '%s', in %d of %d items (%s). The note says "
                "what was set aside. Mark the critical words, or add %s.",
                *(table.name, method, len(tied), len(items)),
                ", ".join(tied[:_SHOWN] + ["..."] * (len(tied) > _SHOWN)),
                option("target", "varying"),
            )
