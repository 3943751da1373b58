"""The rows of comma-separated or tab-separated text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from verbfit.errors import TableError

#: The line of the file on which a row starts, and its cells.
Row: TypeAlias = tuple[int, list[str]]
SEPARATORS = "\t,;|"
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_WHOLE_CELL = re.compile(rf"{_QUOTED.pattern}(?:[\r\n]|$)")
#: In lines.
_LONGEST_CELL = 50


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell


def _is_open(cell: str) -> bool:
    """Whether it starts a quotation that goes on past its end."""
    return cell.startswith('"') and not _QUOTED.match(cell)


def _with_literal_quotes(lines: list[str]) -> Iterator[str]:
    """Tab-separated lines, with those quotation marks escaped that are part of the text.

    Many programs never quote such text. So a line with all its tabs is a row by itself, unless it
    opens a quotation, and the next line is too short for a row.
    """
    tabs = Counter(line.count("\t") for line in islice(filter(str.strip, lines), 1000))
    full = max(tabs, key=lambda count: (count > 0, tabs[count], count), default=0)
    inside = False
    for place, line in enumerate(lines):
        if '"' in line and not inside and line.count("\t") == full:
            cells = line.rstrip("\r\n").split("\t")
            after = next(filter(str.strip, (lines[p] for p in range(place + 1, len(lines)))), None)
            goes_on = after is not None and after.count("\t") != full
            if not full:  # With one column, every line has all its tabs.
                goes_on = bool(_WHOLE_CELL.match("".join(lines[place : place + _LONGEST_CELL])))
            if not (goes_on and any(map(_is_open, cells))):
                line = "\t".join('"' + _unquoted(c).replace('"', '""') + '"' for c in cells) + "\n"
        inside ^= line.count('"') % 2 == 1 and (inside or any(map(_is_open, line.split("\t"))))
        yield line


def rows(text: str, separator: str, name: str, *, strict: bool) -> Iterator[Row]:
    """The rows that are not blank. Unless `strict`, they just end where the quotation is bad."""
    lines: Iterator[str] = io.StringIO(text, newline="")
    if separator == "\t" and '"' in text:
        lines = _with_literal_quotes(list(lines))
    reader, line = csv.reader(lines, delimiter=separator, strict=strict), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise TableError(
                f"{name}, line {line}: {error}. Check the quotation marks: a cell that holds "
                "one must be quoted, with its own marks doubled."
            ) from None
