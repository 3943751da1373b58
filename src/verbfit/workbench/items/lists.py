"""Dealing items into counterbalanced lists."""

import logging
from collections import Counter
from collections.abc import Sequence

import polars as pl
import xxhash

from verbfit.errors import OptionError
from verbfit.messages import option

log = logging.getLogger("verbfit")

MAX_LISTS = 100
#: No more trials of one condition than this come in a row.
LONGEST_RUN = 3
FILLER = "filler"


def check_lists(lists: int, conditions: int) -> None:
    if lists % conditions or not 0 < lists <= MAX_LISTS:
        raise OptionError(
            f"The number of lists must be a multiple of the {conditions} conditions, up to "
            f"{MAX_LISTS}, so that each item is seen equally often in each. "
            f"Try {option('lists', conditions)}."
        )


def _can_be_spread(left: Counter[str], last: str, run: int) -> bool:
    """Whether the other trials that are left can break up those of each condition."""
    total = left.total()
    return all(
        count + (run if condition == last else 0) <= LONGEST_RUN * (total - count + 1)
        for condition, count in left.items()
    )


def spread(conditions: Sequence[str]) -> list[int] | None:
    """The order nearest to that given which has no long run; None if there is no such order."""
    left, waiting = Counter(conditions), list(range(len(conditions)))
    if not _can_be_spread(left, "", 0):
        return None
    order, last, run = [], "", 0
    while waiting:
        runs = {condition: run + 1 if condition == last else 1 for condition in +left}
        allowed = {
            condition
            for condition, length in runs.items()
            if length <= LONGEST_RUN
            and _can_be_spread(left - Counter([condition]), condition, length)
        }
        trial = next(trial for trial in waiting if conditions[trial] in allowed)
        waiting.remove(trial)
        order.append(trial)
        last = conditions[trial]
        run, left[last] = runs[last], left[last] - 1
    return order


def _warn_if_uneven(items: Sequence[list[int]]) -> None:
    """`items` are the rows of each experimental item."""
    conditions = len(items[0])
    if spare := len(items) % conditions:
        log.warning(
            "The lists are uneven: %d conditions cannot have equal shares of %d items. "
            "Add %d or drop %d.",
            *(conditions, len(items), conditions - spare, spare),
        )


def deal(table: pl.DataFrame, lists: int) -> pl.DataFrame:
    """A Latin square: each list has each item once, and its conditions as evenly as can be."""
    table = table.drop_nulls("noun")
    numbers, conditions = table["item"].to_list(), table["condition"].to_list()
    items = table.with_row_index().group_by("item", maintain_order=True).agg("index")["index"]
    rows_of_items: list[list[int]] = items.to_list()
    _warn_if_uneven([rows for rows in rows_of_items if conditions[rows[0]] != FILLER])
    dealt, has_runs = [], False
    for number in range(1, lists + 1):
        trials = [
            rows[(place + number - 1) % len(rows)] for place, rows in enumerate(rows_of_items)
        ]
        # By a hash, so that the order is the same in every release of Python.
        trials.sort(key=lambda row: xxhash.xxh3_64_intdigest(f"{number} {numbers[row]}".encode()))
        order = spread([conditions[row] for row in trials])
        has_runs |= order is None
        dealt.append(
            table[[trials[place] for place in order] if order else trials].select(
                pl.lit(number, pl.Int64).alias("list"),
                pl.int_range(1, len(trials) + 1).alias("position"),
                pl.all(),
            )
        )
    if has_runs:
        log.warning(
            "More than %d trials of one condition come in a row, since it has over three quarters "
            "of the trials. Change %s.",
            *(LONGEST_RUN, option("filler-items")),
        )
    table = pl.concat(dealt)
    if "sentence" in table.columns:
        shown = table["sentence"].str.replace_all("*", "", literal=True).alias("stimulus")
        table.insert_column(table.columns.index("sentence") + 1, shown)
    return table
