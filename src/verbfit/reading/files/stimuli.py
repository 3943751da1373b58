"""Opening a file of stimuli, whatever its layout."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from verbfit.errors import OptionError
from verbfit.messages import option
from verbfit.reading import headings
from verbfit.reading.files import alternatives, endings, lines, pcibex, programs, records, regions
from verbfit.tables.columns import heading
from verbfit.tables.read import MAX_ROWS, Layout, Table, TableLike, read_table

#: The files that are not a header with rows under it, in the order in which they are tried.
LAYOUTS: Sequence[Layout] = (
    programs.refuse,
    records.json_rows,
    pcibex.results,
    lines.linger,
    lines.sentence_lines,
)


def _titles(columns: Mapping[str, str] | None) -> dict[str, list[str]]:
    """Those of `--columns` that say how a table is laid out, as in `endings=A,B`."""
    return {
        heading(key): [title.strip() for title in re.split("[,+]", titles)]
        for key, titles in (columns or {}).items()
        if heading(key) in headings.LAYOUT_FIELDS
    }


def is_header(cells: Sequence[str], columns: Mapping[str, str] | None = None) -> bool:
    if titles := [title for titles in _titles(columns).values() for title in titles]:
        return set(map(heading, titles)) <= set(map(heading, cells))
    if headings.is_header(cells, headings.parse_names(columns)):
        return True
    return endings.is_header(cells) or regions.is_header(cells)


def as_long_table(table: Table, columns: Mapping[str, str] | None = None) -> Table:
    """With a row for each stimulus, and with the names that the user gave to its columns."""
    named, layout = headings.parse_names(columns), _titles(columns)
    for field, titles in layout.items():
        if field in ("frame", "region") and titles[1:]:
            raise OptionError(f"Name only one column as the {field}, with {option('columns')}.")
        layout[field] = list(map(table.require, titles))
    # A name may be that of a column which is only about to be made.
    present = {field: title for field, title in named.items() if not title or table.column(title)}
    table = table.with_names(present)
    has_words = table.column("verb") and headings.is_header([*table.frame.columns, *present])
    if layout or not has_words:
        for reshape in (endings.from_columns, regions.from_columns, regions.from_rows):
            if reshaped := reshape(table, layout):
                table = reshaped
                break
    table = alternatives.from_braces(table) or table
    return table.with_names({**table.named, **named})


def open_stimuli(
    source: TableLike,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    max_rows: int = MAX_ROWS,
) -> Table:
    table = read_table(
        source, partial(is_header, columns=columns), encoding, sheet, LAYOUTS, max_rows
    )
    return as_long_table(table, columns).within(max_rows)
