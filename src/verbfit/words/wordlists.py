"""A derived table from spellings to word numbers, which is searched where it lies."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import polars as pl

from verbfit.store.counts import Counts
from verbfit.store.derived import DerivedTable


class WordList:
    """Sorted, since a dictionary would take longer to fill than a query takes to answer."""

    def __init__(
        self,
        counts: Counts,
        name: str,
        pairs: Callable[[], Iterable[tuple[str, int]]],
        variant: str | None = None,
    ) -> None:
        def derive() -> list[pl.DataFrame]:
            schema = {"text": pl.String, "word": pl.Int32}
            return [pl.DataFrame(list(pairs()), schema, orient="row").unique().sort("text", "word")]

        self.table = DerivedTable(counts, name, derive, variant)

    @cached_property
    def _columns(self) -> list[list[Any]]:
        return [column.to_list() for column in self.table.read()]

    def look_up(self, text: str) -> list[int]:
        texts, words = self._columns
        return words[bisect_left(texts, text) : bisect_right(texts, text)]
