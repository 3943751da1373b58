"""Reading a user's table as it was really saved. Every cell stays the text that was typed."""

import csv
import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import polars as pl

from verbfit.errors import OptionError, TableError
from verbfit.tables.cells import unguard
from verbfit.tables.columns import distinct, heading

MAX_BYTES = 100 << 20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
_HEADER_WITHIN = 100
_SEPARATORS = "\t,;|"

#: A path, `-` for standard input, a Polars or pandas frame, a dict of columns or a list of rows.
TableLike: TypeAlias = Any
IsHeader: TypeAlias = Callable[[Sequence[str]], bool]
Row: TypeAlias = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    """A table, and where its rows came from."""

    frame: pl.DataFrame
    name: str = "the table"
    #: The line of the file on which each row starts.
    lines: Sequence[int] | None = None

    def place(self, row: int) -> str:
        return f"{self.name}, " + (f"line {self.lines[row]}" if self.lines else f"row {row + 1}")

    def column(self, name: str) -> str | None:
        """The one column that is called `name`, in any case."""
        found = [column for column in self.frame.columns if heading(column) == heading(name)]
        if len(found) > 1:
            raise TableError(f"{self.name} has {len(found)} columns named '{name}'. Rename one.")
        return found[0] if found else None

    def missing(self, what: str, advice: str) -> TableError:
        found = ", ".join(self.frame.columns[:20])[:300]
        return TableError(f"{self.name} has no column {what}; it has: {found}. {advice}")

    def text(self, column: str) -> list[str]:
        return self.frame[column].cast(pl.String).fill_null("").to_list()


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        if os.fspath(path) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise TableError(f"{path} is over {MAX_BYTES >> 20} MB. Split it into smaller files.")
    return data


def decode(data: bytes, name: str, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except LookupError:
            raise OptionError(f"Unknown encoding {encoding!r}. Try utf-8 or cp1252.") from None
        except UnicodeError as error:
            raise TableError(f"{name} is not {encoding} ({error}). Check --encoding.") from None
    from bs4.dammit import UnicodeDammit

    # A byte-order mark decides; else the first encoding that fits. Statistical detectors can
    # take a short UTF-8 file for Windows-1252, and would quietly change the user's text.
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    return text or ""


def _csv_rows(text: str, separator: str, name: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise TableError(
                f"{name}, line {line}: {error}. Check the quotation marks: a cell that holds "
                "one must be quoted, with its own marks doubled."
            ) from None


def _width(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells, 1) if cell.strip())


def _header(rows: Sequence[Row], is_header: IsHeader) -> tuple[bool, int]:
    """Whether a row has the wanted columns; and that row, or else the first of the fullest."""
    top = [cells for _, cells in rows[:_HEADER_WITHIN]]
    fitting = [place for place, cells in enumerate(top) if is_header(cells)]
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in top]
    return bool(fitting), fitting[0] if fitting else filled.index(max(filled))


def _separator(text: str, name: str, is_header: IsHeader) -> str:
    def merit(separator: str) -> tuple[bool, int]:
        rows = list(
            islice(_csv_rows(text[: 1 << 20], separator, name, strict=False), _HEADER_WITHIN)
        )
        if not rows:
            return False, 0
        found, place = _header(rows, is_header)
        return found, _width(rows[place][1])

    return max(_SEPARATORS, key=merit)


def _as_table(rows: list[Row], name: str, is_header: IsHeader, max_rows: int) -> Table:
    if not rows:
        raise TableError(f"{name} is empty.")
    _, place = _header(rows, is_header)
    header, body = rows[place][1], rows[place + 1 :]
    if len(body) > max_rows or _width(header) > MAX_COLUMNS:
        raise TableError(f"{name} has over {max_rows:,} rows or {MAX_COLUMNS:,} columns. Split it.")
    for line, cells in body:
        if len(cells) > len(header) and _width(cells) > len(header):
            raise TableError(
                f"{name}, line {line}: {_width(cells)} cells under {len(header)} headings. "
                "Quote any cell that holds the separator, or add the missing heading."
            )
    columns: dict[str, list[str]] = {}
    for place, title in enumerate(header[:MAX_COLUMNS]):
        cells = [row[place] if place < len(row) else "" for _, row in body]
        if title.strip() or any(cell.strip() for cell in cells):
            columns[distinct(title, place, columns)] = cells
    frame = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    return Table(frame, name, [line for line, _ in body])


def _choose_sheet(sheets: Mapping[str, list[Row]], name: str, is_header: IsHeader) -> list[Row]:
    filled = {title: rows for title, rows in sheets.items() if rows}
    fitting = [title for title, rows in filled.items() if _header(rows, is_header)[0]]
    if len(fitting) > 1:
        raise TableError(f"{name} has several tables: {', '.join(fitting)}. Pick one with --sheet.")
    return filled[fitting[0]] if fitting else next(iter(filled.values()), [])


def _as_typed(frame: pl.DataFrame) -> pl.DataFrame:
    """The cells and headings of a text file, less the marks that kept them from being formulas."""
    names = pl.select(unguard(pl.lit(pl.Series(frame.columns, dtype=pl.String)))).to_series()
    typed: dict[str, pl.Expr] = {}
    for place, name in enumerate(names):
        typed[distinct(name, place, typed)] = unguard(pl.nth(place))
    return frame.select(column.alias(name) for name, column in typed.items())


def parse_table(
    data: bytes,
    name: str,
    is_header: IsHeader,
    encoding: str | None = None,
    sheet: str | None = None,
    max_rows: int = MAX_ROWS,
) -> Table:
    """The table in a file's content, from the first row that `is_header` accepts."""
    if data.startswith(b"PK\x03\x04"):
        from verbfit.tables import xlsx

        sheets = xlsx.read_sheets(data, name, sheet, max_rows=max_rows + _HEADER_WITHIN)
        return _as_table(_choose_sheet(sheets, name, is_header), name, is_header, max_rows)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(
            f"{name} is an old or encrypted Excel file. Save it as plain .xlsx or CSV."
        )
    text = decode(data, name, encoding)
    if "\0" in text:
        raise TableError(
            f"{name} is not plain text. Give a CSV, TSV or xlsx file; "
            "for UTF-16 with no byte-order mark, add --encoding utf-16-le."
        )
    rows = _csv_rows(text, _separator(text, name, is_header), name, strict=True)
    table = _as_table(list(islice(rows, max_rows + _HEADER_WITHIN + 1)), name, is_header, max_rows)
    return replace(table, frame=_as_typed(table.frame))


def read_table(
    table: TableLike, is_header: IsHeader, encoding: str | None = None, sheet: str | None = None
) -> Table:
    if isinstance(table, Table):
        return table
    if isinstance(table, str | os.PathLike):
        return parse_table(read_bytes(table), os.fspath(table), is_header, encoding, sheet)
    try:
        return Table(pl.DataFrame(table, infer_schema_length=None))
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise TableError(f"Cannot make a table of this {type(table).__name__}: {error}") from error
