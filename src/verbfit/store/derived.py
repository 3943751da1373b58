"""The tables that the default method derives from the counts.

A model that is ready holds them. For any other, the same code makes them on first use.
"""

import hashlib
import io
from collections.abc import Callable, Iterable
from functools import cached_property

import polars as pl

from verbfit.store.counts import Counts
from verbfit.store.folder import table_path

#: Small enough that reading one relation's rows decodes few others.
_ROW_GROUP = 131_072


def to_parquet(parts: Iterable[pl.DataFrame]) -> bytes:
    """One table, from its parts in order. There must be at least one, if only an empty one."""
    import pyarrow.parquet as pq

    file, writer = io.BytesIO(), None
    for part in parts:
        table = part.to_arrow()
        writer = writer or pq.ParquetWriter(
            file,
            table.schema,
            compression="zstd",
            # Word numbers and weights compress best with each of their bytes on its own.
            use_byte_stream_split=[
                n for n, t in part.schema.items() if t in (pl.Int32, pl.Float32)
            ],
            use_dictionary=[n for n, t in part.schema.items() if t in (pl.Int16, pl.Int64)],
            write_statistics=[n for n, t in part.schema.items() if t == pl.Int16],
        )
        writer.write_table(table, _ROW_GROUP)
    assert writer is not None
    writer.close()
    return file.getvalue()


class DerivedTable:
    """One such table. A `variant`, such as a user's taxonomy, makes it other than the model's."""

    def __init__(
        self,
        counts: Counts,
        name: str,
        derive: Callable[[], Iterable[pl.DataFrame]],
        variant: str | None = None,
        source: str = "",
    ) -> None:
        """`source` stands for whatever else of the model it is derived from, beside the counts."""
        self.name, self._counts, self._derive = name, counts, derive
        self._key = f"{name} {variant} {source}"
        as_built = counts.identity == counts.manifest.identity and variant is None
        self._stored = counts.manifest.derived.get(name) if as_built else None
        self.is_stored = self._stored is not None
        self._content = b""

    # Not a cached property, whose one lock would keep two tables from being derived at once.
    @property
    def content(self) -> bytes:
        if not self._content and self._stored:
            self._content = table_path(self._counts.folder, self._stored).read_bytes()
        elif not self._content:
            self._content = self._counts.cache.content(
                self._key, lambda: to_parquet(self._derive())
            )
        return self._content

    @cached_property
    def checksum(self) -> str:
        return self._stored["sha256"] if self._stored else hashlib.sha256(self.content).hexdigest()

    def read(self, *conditions: pl.Expr) -> pl.DataFrame:
        rows = pl.scan_parquet(io.BytesIO(self.content))
        return (rows.filter(*conditions) if conditions else rows).collect()
