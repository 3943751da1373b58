"""Scored tables, as the page keeps and shows them."""

import secrets
from collections import OrderedDict
from typing import NamedTuple
from urllib.parse import parse_qsl

import polars as pl

from verbfit import roles
from verbfit.tables.columns import RECORD, heading, our_column, without_suffix
from verbfit.tables.read import Table, Upload
from verbfit.tables.write import for_screen
from verbfit.workbench.conditions import score_column
from verbfit.workbench.methods import Methods

KEPT_RESULTS = 10
_DESIGN = ("item", "condition")
_READING = "read as"


class Result(NamedTuple):
    """A file that was scored. It can be downloaded, or scored again with other settings."""

    upload: Upload
    scored: pl.DataFrame
    methods: Methods | None


class Results:
    """The last few of them, each under a token that cannot be guessed."""

    def __init__(self) -> None:
        self._results: OrderedDict[str, Result] = OrderedDict()

    def add(self, result: Result) -> str:
        self._results[token := secrets.token_urlsafe(16)] = result
        if len(self._results) > KEPT_RESULTS:
            self._results.popitem(last=False)
        return token

    def get(self, token: str) -> Result | None:
        return self._results.get(token)


def _reading(record: str) -> str:
    """From a row's record: *verb: slice; agent: chef; patient: onion*."""
    fields = ((without_suffix(name), text) for name, text in parse_qsl(record))
    return "; ".join(
        f"{name}: {text}" for name, text in fields if name not in ("sentence", "target")
    )


def in_reading_order(source: Table, scored: pl.DataFrame) -> pl.DataFrame:
    """With the stimulus first, and beside it what was made of it. The other columns follow."""
    if not len(scored):
        return for_screen(scored)
    added = scored.columns[source.frame.width :]
    ours = {without_suffix(column): column for column in added}
    if sentence := source.column("sentence"):
        stimulus = [source.column("context"), sentence]
    else:
        stimulus = [source.column(name) for name in ("verb", "role", "noun")]
        stimulus += [c for c in source.frame.columns if roles.find_role(heading(c))]
        stimulus += [source.column(name) for name in source.named if roles.find_role(name)]
    first = [*map(source.column, _DESIGN), *stimulus, score_column(scored)]
    first += [ours.get("verdict"), ours.get("reason")]
    if RECORD in ours and _READING not in scored.columns:
        readings = pl.Series(_READING, map(_reading, scored[ours[RECORD]]), pl.String)
        scored, first = scored.with_columns(readings), [*first, _READING]
    front = list(dict.fromkeys(filter(None, [*first, ours["note"]])))
    rest = [c for c in scored.columns if c not in (*front, our_column(scored, "signature"))]
    return for_screen(scored[front + rest])
