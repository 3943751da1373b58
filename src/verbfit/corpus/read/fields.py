"""Splitting a shard into lines and columns, without making a string for each token.

NumPy finds the tabs, and Arrow numbers the distinct values of a run of columns in place. All
work on strings is then done once per distinct value: a few per cent of the tokens.
"""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow as pa

from verbfit._util.arrays import Ints
from verbfit.corpus.read.sources import Shard

_TAB, _NEWLINE = 9, 10
_CACHED_BYTES = 1 << 18
_MAX_DIGITS = 8
#: The runs of columns that are read together.
LINK, WORD = ("head", "deprel"), ("lemma", "upos", "xpos", "feats")
_RUNS = (("id",), LINK, WORD, ("form", *WORD), ("predicate",))


@dataclass(frozen=True)
class Encoded:
    """Some columns of a shard: their distinct combinations, and which one each line has."""

    values: pl.DataFrame
    codes: Ints

    def __getitem__(self, column: pl.Expr) -> Ints:
        """Evaluate `column` on the distinct values, and spread the result over the lines."""
        return self.values.select(column).to_series().to_numpy().take(self.codes)


def factorise(text: pl.Series) -> tuple[pl.Series, Ints]:
    """The distinct strings of `text`, and the place of each string among them."""
    encoded = text.to_arrow().dictionary_encode()
    return pl.Series(encoded.dictionary), pl.Series(encoded.indices).to_numpy()


def _pieces(data: bytes | bytearray) -> Iterator[tuple[int, int]]:
    """Runs of whole lines that fit the processor's cache."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + _CACHED_BYTES) + 1 or len(data)
        yield start, end
        start = end


def _breaks(data: Ints, start: int, stop: int, columns: Sequence[int]) -> Ints:
    """For each line of a piece: where each of `columns` ends, where it ends, and its width."""
    piece = data[start:stop]
    breaks = np.flatnonzero(piece <= _NEWLINE)
    found = piece.take(breaks, mode="clip")
    if found.min() < _TAB:
        breaks, found = breaks[found >= _TAB], found[found >= _TAB]
    # NumPy's branchless search starts at a tenth of the values; lines of ten columns fall just
    # short of that, and the other search takes twice as long.
    padding = len(found) // 16
    last = np.flatnonzero(np.append(found == _NEWLINE, np.ones(padding, np.bool_)))
    last = last[: len(last) - padding]
    first = np.append(0, last[:-1] + 1)
    table = np.empty((len(columns) + 2, len(last)), np.int32)
    for row, column in zip(table, columns, strict=False):
        row[:] = breaks[min(column, len(breaks) - 1) :].take(first, mode="clip")
    table[-2] = breaks.take(last, mode="clip")
    # A line that lacks a column has it empty, at its end.
    np.minimum(table[:-2], table[-2], out=table[:-2])
    table[:-1] += start
    table[-1] = last - first + 1
    return table


class Lines:
    """The token lines of a shard: all but blank lines and comments."""

    def __init__(self, shard: Shard) -> None:
        self.shard = shard
        data = self._data = np.frombuffer(shard.data, np.uint8)
        columns = sorted(
            {
                c + side
                for run in _RUNS
                if set(run) & set(shard.layout.columns)
                for c, side in zip(self._run(*run), (-1, 0), strict=True)
            }
            - {-1}
        )
        tables = [_breaks(data, *piece, columns) for piece in _pieces(shard.data)]
        *ends, stop, width = np.concatenate(tables, axis=1)
        start = np.append(np.int32(0), stop[:-1] + 1)

        opener = data.take(start)
        # Byte-order marks turn up inside files that were joined with cat.
        for line in np.flatnonzero(opener == BOM_UTF8[0]):
            start[line] += len(BOM_UTF8) * shard.data.startswith(BOM_UTF8, start[line])
            opener[line] = data[start[line]]
        blank = opener == _NEWLINE
        for line in np.flatnonzero((opener == _TAB) | (opener == ord(" "))):
            blank[line] = not shard.data[start[line] : stop[line]].strip()
        # Where the form comes first, # and < are also tokens, but then more columns follow.
        comment = (opener == ord("#")) & ((width == 1) | (shard.layout.columns[0] == "id"))
        markup = (opener == ord("<")) & (width == 1)
        #: Which lines hold tokens; and the offset and the number of columns of every line.
        self.is_token = ~(blank | comment | markup)
        self.start, self.width, self._stop = start, width, stop
        self.after_blank = np.roll(blank | markup, 1)
        self._ends = dict(zip(columns, ends, strict=True))

    def __len__(self) -> int:
        return len(self.start)

    def place(self, line: int) -> str:
        return self.shard.place(int(self.start[line]))

    def _run(self, *names: str) -> tuple[int, int]:
        """The first and the last of the named columns."""
        places = [i for i, name in enumerate(self.shard.layout.columns) if name in names]
        return places[0], places[-1]

    def _bounds(self, low: int, high: int) -> tuple[Ints, Ints]:
        """Where the columns from `low` to `high` start and end, on every line."""
        end = self._ends[high]
        return np.minimum(self._ends[low - 1] + 1, end) if low else self.start, end

    def numbers(self, name: str) -> tuple[Ints, Ints]:
        """The number that a column starts with, or -1; and the character after it, or 0."""
        start, end = self._bounds(*self._run(name))
        digit = self._data.take(start) - np.uint8(ord("0"))
        number = np.where(digit < 10, digit, np.int32(-1))
        after = np.zeros(len(self), np.uint8)
        rows = np.flatnonzero((end - start > 1) & self.is_token)
        for place in range(1, _MAX_DIGITS + 1):
            character = self._data.take(start.take(rows) + place)
            digit = character - np.uint8(ord("0"))
            if (other := digit >= 10).any():
                after[rows[other]] = character[other]
                rows, digit = rows[~other], digit[~other]
            number[rows] = number.take(rows) * 10 + digit
            rows = rows[end.take(rows) - start.take(rows) > place + 1]
        return number, after

    def _distinct(self, bounds: tuple[Ints, Ints], lines: Ints) -> tuple[pl.Series, Ints]:
        # Arrow's strings touch one another, so the text between ours is given to it, and left out.
        size = 2 * len(lines)
        offsets = np.zeros(size + 1, np.int32)
        offsets[1::2], offsets[2::2] = (bound.take(lines) for bound in bounds)
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(self.shard.data)]
        every_other = pl.int_range(1, size + 1, 2, dtype=pl.Int32, eager=True).to_arrow()
        ours = pa.Array.from_buffers(pa.binary(), size, buffers).take(every_other)
        encoded = ours.dictionary_encode()
        codes = pl.Series(encoded.indices).to_numpy().astype(np.intp)
        try:
            return pl.Series(encoded.dictionary).cast(pl.String), codes
        except pl.exceptions.PolarsError:
            self.shard.text()  # This finds the line that is not UTF-8.
            raise

    def tails(self, name: str, lines: Ints) -> Encoded:
        """The rest of each of `lines`, from the named column on."""
        text, codes = self._distinct((self._bounds(*self._run(name))[0], self._stop), lines)
        return Encoded(text.to_frame(name), codes)

    def encode(self, names: Sequence[str], lines: Ints) -> Encoded:
        """The named columns of `lines`. One that the layout or a line lacks reads as `_`."""
        low, high = self._run(*names)
        places = {name: place for place, name in enumerate(self.shard.layout.columns)}
        text, codes = self._distinct(self._bounds(low, high), lines)
        parts = text.str.split_exact("\t", high - low).struct.unnest()
        values = parts.with_columns(
            (pl.nth(places[name] - low).fill_null("_") if name in places else pl.lit("_")).alias(
                name
            )
            for name in names
        )
        return Encoded(values.select(names), codes)
