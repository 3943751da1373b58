"""Opening a user's human data: a table, a program's log, or a folder with a log for each person."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from verbfit.errors import TableError
from verbfit.evaluation import exports, qualtrics, tasks
from verbfit.reading import headings
from verbfit.reading.files import stimuli
from verbfit.tables.read import MAX_ROWS, IsHeader, Table, TableLike, read_table

MAX_FILES = 10_000
#: PsychoPy saves the same data in several formats, so only the first that a folder has is read.
_ENDINGS = (".csv", ".tsv", ".json", ".xlsx", ".txt")


def _from_folder(
    folder: Path, is_header: IsHeader, encoding: str | None, sheet: str | None
) -> Table:
    paths = sorted(path for path in folder.iterdir() if path.name[0] not in ".~")
    by_ending = ([path for path in paths if path.suffix.lower() == e] for e in _ENDINGS)
    paths = next(filter(None, by_ending), [])
    if not 0 < len(paths) <= MAX_FILES:
        raise TableError(f"{folder} needs 1 to {MAX_FILES:,} logs, as {', '.join(_ENDINGS)} files.")
    tables, size = [], 0
    for path in paths:
        tables.append(read_table(path, is_header, encoding, sheet, stimuli.LAYOUTS))
        if (size := size + len(tables[-1].frame)) > MAX_ROWS:
            raise TableError(f"{folder} has over {MAX_ROWS:,} rows. Split it.")
    return Table(
        pl.concat([table.frame for table in tables], how="diagonal"),
        str(folder),
        [line for table in tables for line in table.lines or ()],
        files=[table.name for table in tables for _ in range(len(table.frame))],
    )


def open_data(
    source: TableLike,
    columns: Mapping[str, str],
    titles: Sequence[str | None],
    encoding: str | None,
    sheet: str | None,
) -> Table:
    """The table, from the first row that has one of `titles` or is a known kind of header."""
    named = headings.parse_names(columns)

    def is_header(cells: Sequence[str]) -> bool:
        if tasks.is_header(cells, [*titles, *named.values()]) or exports.is_header(cells):
            return True
        return qualtrics.is_header(cells) or stimuli.is_header(cells, columns)

    if isinstance(source, str | os.PathLike) and (folder := Path(source).expanduser()).is_dir():
        table = _from_folder(folder, is_header, encoding, sheet)
    else:
        table = read_table(source, is_header, encoding, sheet, stimuli.LAYOUTS)
    return qualtrics.by_trial(table)
