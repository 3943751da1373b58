"""The columns that say which item and condition a row is, under the names that labs give them."""

import re
from collections.abc import Collection, Sequence

import polars as pl

from verbfit.tables.columns import heading
from verbfit.tables.read import Table

_OTHER_NAMES = {
    "item": ("itemnumber", "itemnum", "itemno", "itemid", "itemnr", "set"),
    "condition": ("conditionname", "cond"),
}


def bare(title: str) -> str:
    """A heading less its spaces and marks, which every program changes in its own way."""
    return re.sub(r"[\W_]+", "", heading(title))


def column_called(table: Table, names: Collection[str]) -> str | None:
    """The column whose `bare` heading is the earliest of `names`."""
    columns = {bare(column): column for column in reversed(table.frame.columns)}
    return next((columns[name] for name in names if name in columns), None)


def with_usual_names(table: Table) -> Table:
    """With `item_number` as `item`, and the like."""
    for field, names in _OTHER_NAMES.items():
        if not table.column(field) and (column := column_called(table, names)):
            table = table.with_frame(table.frame.rename({column: field}))
    return table


def one_row_each(table: Table, rows: Sequence[int], conditions: Sequence[str]) -> Table:
    """`rows`, some of them several times over, each with its item and the condition it stands for.

    If the table has conditions already, the new ones go in the column `ending`.
    """
    table = with_usual_names(table)
    if not table.column("item"):
        numbers = pl.int_range(1, pl.len() + 1).cast(pl.String).alias("item")
        table = table.with_frame(table.frame.select(numbers, pl.all()))
    name = "ending" if table.column("condition") else "condition"
    return table.with_rows(rows).with_text(name, conditions)
