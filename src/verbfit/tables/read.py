"""Reading a user's table as it was really saved. Every cell stays the text that was typed."""

import logging
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import polars as pl

from verbfit.errors import TableError
from verbfit.messages import option
from verbfit.tables import separated
from verbfit.tables.cells import unguard
from verbfit.tables.columns import distinct, heading
from verbfit.tables.separated import Row
from verbfit.tables.text import decode, read_bytes

log = logging.getLogger("verbfit")

MAX_ROWS = 1_000_000
MAX_COLUMNS, MAX_CELLS = 2_000, 20_000_000
_HEADER_WITHIN = 100
#: With blank lines and comments, a file may have so many times more lines than rows.
_LINES_PER_ROW = 4

#: What R, pandas, SQL, Excel, SPSS and people write for a missing value.
MISSING = {"", "na", "<na>", "n/a", "#n/a", "nan", "null", "none", "\\n", ".", "-", "--", "\u2013"}


class Saved(NamedTuple):
    """A file's text. That of a workbook has a line for each row, with tabs between its cells."""

    name: str
    text: str
    #: Whether it has the header that is looked for.
    has_header: bool

    @property
    def opening(self) -> str:
        """Enough to tell what kind of file it is."""
        return re.sub(r"\r\n?", "\n", self.text[: 1 << 16])


class Upload(NamedTuple):
    """A file that has no path."""

    name: str
    data: bytes


#: Reads one kind of file into a header and rows; None if the file is of another kind.
Layout: TypeAlias = Callable[[Saved], list[Row] | None]
#: A path, `-` for standard input, a Polars or pandas frame, a dict of columns or a list of rows.
TableLike: TypeAlias = Any
IsHeader: TypeAlias = Callable[[Sequence[str]], bool]


@dataclass(frozen=True)
class Table:
    """A table, and where its rows came from."""

    frame: pl.DataFrame
    name: str = "the table"
    #: The line of the file on which each row starts.
    lines: Sequence[int] | None = None
    #: The columns that the user named, by what they hold; an empty name stands for no column.
    named: Mapping[str, str] = field(default_factory=dict)
    #: Whether *none* and the like are words, if they are in lower case.
    has_lemmas: bool = False
    #: Whether several rows were made of one, so that they share its other cells.
    has_copies: bool = False
    #: Each row's file, if several were joined.
    files: Sequence[str] | None = None

    def place(self, row: int) -> str:
        where = f"line {self.lines[row]}" if self.lines and self.lines[row] else f"row {row + 1}"
        return f"{self.files[row] if self.files else self.name}, {where}"

    def with_frame(self, frame: pl.DataFrame) -> "Table":
        """The same rows, with other columns."""
        return replace(self, frame=frame)

    def with_rows(self, rows: Sequence[int]) -> "Table":
        return replace(
            self,
            frame=self.frame[list(rows)],
            lines=self.lines and [self.lines[row] for row in rows],
            files=self.files and [self.files[row] for row in rows],
        )

    def with_text(self, name: str, cells: Sequence[str]) -> "Table":
        """With new cells in the `column` for `name`, which is added if there is none."""
        column = pl.Series(self.column(name) or name, cells, pl.String)
        return self.with_frame(self.frame.with_columns(column))

    def within(self, max_rows: int) -> "Table":
        _check_size(self.name, "rows", len(self.frame), max_rows)
        return self

    def column(self, name: str) -> str | None:
        """The one column that was named for `name`; or else is called so, in any case."""
        if name in self.named and not (name := self.named[name]):
            return None
        found = [column for column in self.frame.columns if heading(column) == heading(name)]
        if len(found) > 1:
            raise TableError(f"{self.name} has {len(found)} columns named '{name}'. Rename one.")
        return found[0] if found else None

    def with_names(self, named: Mapping[str, str]) -> "Table":
        for title in filter(None, named.values()):
            replace(self, named={}).require(title)
        return replace(self, named=named) if named else self

    def require(self, name: str, advice: str = "") -> str:
        if (column := self.column(name)) is None:
            raise self.missing(f"'{name}'", advice or f"Check {option('columns')}.")
        return column

    def missing(self, what: str, advice: str) -> TableError:
        found = ", ".join(self.frame.columns[:20])[:300]
        return TableError(f"{self.name} has no column {what}; it has: {found}. {advice}")

    def text(self, column: str) -> list[str]:
        return self.frame[column].cast(pl.String).fill_null("").to_list()

    def words(self, column: str) -> list[str]:
        """Likewise, but a cell that says that it has no value is empty."""
        kept = {own for own in MISSING if self.has_lemmas and own.isalpha()}
        return [
            "" if cell.strip().lower() in MISSING and cell.strip() not in kept else cell
            for cell in self.text(column)
        ]


def _width(cells: list[str]) -> int:
    return next(place for place in range(len(cells), 0, -1) if cells[place - 1].strip())


def _header(rows: Sequence[Row], is_header: IsHeader) -> tuple[bool, int]:
    """Whether a row has the wanted columns; and that row, or else the first of the fullest."""
    top = [cells[: MAX_COLUMNS + 1] for _, cells in rows[:_HEADER_WITHIN]]
    fitting = [place for place, cells in enumerate(top) if is_header(cells)]
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in top]
    return bool(fitting), fitting[0] if fitting else filled.index(max(filled))


def _separator(text: str, name: str, is_header: IsHeader) -> tuple[str, bool]:
    """The likeliest separator, and whether the header is found with it."""

    def merit(separator: str) -> tuple[bool, int]:
        rows = list(
            islice(separated.rows(text[: 1 << 20], separator, name, strict=False), _HEADER_WITHIN)
        )
        if not rows:
            return False, 0
        found, place = _header(rows, is_header)
        return found, _width(rows[place][1])

    merits = {separator: merit(separator) for separator in separated.SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return best, merits[best][0]


def _check_size(name: str, what: str, size: int, limit: int) -> None:
    if size > limit:
        raise TableError(f"{name} has over {limit:,} {what}. Split it.")


def _has_row_names(header: list[str], body: list[Row], name: str) -> bool:
    """Whether each row starts with a name that has no heading, as R's `write.table` has it."""
    if not body or any(len(cells) != len(header) + 1 for _, cells in body):
        return False
    names = {cells[0] for _, cells in body}
    is_cut_text = any(cell.startswith(" ") for _, cells in body for cell in cells)
    if is_cut_text or len(names) < len(body) or not all(map(str.isdecimal, names)):
        return False
    if not any(cells[-1].strip() for _, cells in body):
        raise TableError(
            f"{name}, line {body[0][0]}: each row has one cell more than the header, so either "
            "it starts with R's row name, or it ends with a spare separator. Give the first "
            "column a heading (in R: row.names = FALSE), or end the header with a separator too."
        )
    return True


def _as_table(rows: list[Row], name: str, is_header: IsHeader, max_rows: int) -> Table:
    if not rows:
        raise TableError(f"{name} is empty.")
    _, place = _header(rows, is_header)
    header, body = rows[place][1], rows[place + 1 :]
    width = _width(header)
    _check_size(name, "rows", len(body), max_rows)
    _check_size(name, "columns", width, MAX_COLUMNS)
    _check_size(name, "cells", len(body) * width, MAX_CELLS)
    if _has_row_names(header, body, name):
        header = ["", *header]
    for line, cells in body:
        if len(cells) > len(header) and _width(cells) > len(header):
            raise TableError(
                f"{name}, line {line}: {_width(cells)} cells under {len(header)} headings. "
                "Quote any cell that holds the separator, or add the missing heading (in R: "
                "row.names = FALSE)."
            )
    columns: dict[str, list[str]] = {}
    for place, title in enumerate(header[:MAX_COLUMNS]):
        cells = [row[place] if place < len(row) else "" for _, row in body]
        if title.strip() or any(cell.strip() for cell in cells):
            columns[distinct(title, place, columns)] = cells
    frame = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    return Table(frame, name, [line for line, _ in body])


def _describes(rows: list[Row], other: list[Row]) -> bool:
    """Whether a sheet is a codebook: one of its first columns lists another sheet's headings."""
    for place in range(2):
        listed = {heading(cell) for _, cells in rows for cell in cells[place : place + 1]} - {""}
        for _, cells in other[:_HEADER_WITHIN]:
            titles = set(map(heading, cells)) - {""}
            if 2 * len(listed & titles) > max(len(titles), len(listed) - 2, 2):
                return True
    return False


def _choose_sheet(sheets: Mapping[str, list[Row]], name: str, is_header: IsHeader) -> str:
    """The one with a header that fits; or else the only one, but for any codebook."""
    filled = {title: rows for title, rows in sheets.items() if rows}
    if not filled:
        raise TableError(f"{name} is empty.")
    titles = [
        title
        for title, rows in filled.items()
        if not any(_describes(rows, other) for other in filled.values() if other is not rows)
    ] or list(filled)
    titles = [title for title in titles if _header(filled[title], is_header)[0]] or titles
    if titles[1:]:
        raise TableError(
            f"{name} has several sheets that could be meant: {', '.join(titles)}. "
            f"Pick one with {option('sheet')}."
        )
    if others := [title for title in filled if title != titles[0]]:
        log.warning("%s: read the sheet '%s', not %s.", name, titles[0], ", ".join(others))
    else:
        log.info("%s: read the sheet '%s'.", name, titles[0])
    return titles[0]


def _as_typed(frame: pl.DataFrame) -> pl.DataFrame:
    """The cells and headings of a text file, less the marks that kept them from being formulas."""
    names = pl.select(unguard(pl.lit(pl.Series(frame.columns, dtype=pl.String)))).to_series()
    typed: dict[str, pl.Expr] = {}
    for place, name in enumerate(names):
        typed[distinct(name, place, typed)] = unguard(pl.nth(place))
    return frame.select(column.alias(name) for name, column in typed.items())


def _as_text(rows: Sequence[Row]) -> str:
    lines = [""] * rows[-1][0]
    for line, cells in rows:
        lines[line - 1] = "\t".join(" ".join(cell.split()) for cell in cells).strip("\t")
    return "\n".join(lines)


def _by_layout(saved: Saved, layouts: Sequence[Layout], max_rows: int) -> Table | None:
    for layout in layouts:
        if rows := layout(saved):
            return _as_table(rows, saved.name, bool, max_rows)
    return None


def _from_workbook(
    rows: list[Row], name: str, is_header: IsHeader, layouts: Sequence[Layout], max_rows: int
) -> Table:
    if layouts:
        saved = Saved(name, _as_text(rows), _header(rows, is_header)[0])
        if table := _by_layout(saved, layouts, max_rows):
            return table
    return _as_table(rows, name, is_header, max_rows)


def parse_table(
    data: bytes,
    name: str,
    is_header: IsHeader,
    encoding: str | None = None,
    sheet: str | None = None,
    max_rows: int = MAX_ROWS,
    layouts: Sequence[Layout] = (),
) -> Table:
    """The table in a file's content: by one of `layouts`, or else from its first header."""
    if data.startswith(b"PK\x03\x04"):
        from verbfit.tables import xlsx

        sheets = xlsx.read_sheets(data, name, sheet, max_rows, _HEADER_WITHIN)
        title = _choose_sheet(sheets, name, is_header)
        name = f"{name} (sheet '{title}')"
        return _from_workbook(sheets[title], name, is_header, layouts, max_rows)
    text = decode(data, name, encoding)
    if "\0" in text:
        raise TableError(f"{name} is not plain text. Give a CSV, TSV or xlsx file.")
    separator, has_header = _separator(text, name, is_header)
    _check_size(name, "cells", text.count(separator), MAX_CELLS)
    _check_size(name, "lines", max(map(text.count, "\r\n")), _LINES_PER_ROW * MAX_ROWS)
    if not (table := _by_layout(Saved(name, text, has_header), layouts, max_rows)):
        every_row = separated.rows(text, separator, name, strict=True)
        rows = list(islice(every_row, max_rows + _HEADER_WITHIN + 1))
        table = _as_table(rows, name, is_header, max_rows)
    return table.with_frame(_as_typed(table.frame))


def read_table(
    table: TableLike,
    is_header: IsHeader,
    encoding: str | None = None,
    sheet: str | None = None,
    layouts: Sequence[Layout] = (),
    max_rows: int = MAX_ROWS,
) -> Table:
    if isinstance(table, Table):
        return table
    if isinstance(table, str | os.PathLike):
        table = Upload(os.fspath(table), read_bytes(table))
    if isinstance(table, Upload):
        return parse_table(table.data, table.name, is_header, encoding, sheet, max_rows, layouts)
    try:
        return Table(pl.DataFrame(table, infer_schema_length=None))
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise TableError(f"Cannot make a table of this {type(table).__name__}: {error}") from error
