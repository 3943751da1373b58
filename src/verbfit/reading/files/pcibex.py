"""PCIbex's results. Comments name the columns, and may rename them from one line to the next."""

import re

from verbfit.errors import TableError
from verbfit.tables.read import MAX_CELLS, Saved
from verbfit.tables.separated import Row

_SIGN = re.compile(
    r'^"?# (?:Columns below this comment|The lines below this comment are in groups)',
    re.MULTILINE | re.IGNORECASE,
)
#: As in `# 13. Comments.`; or in a group of lines, `#     Col. 13: Comments.`
_COLUMN = re.compile(r"#\s+(?:Col\. )?(\d{1,3})[.:] (.*?)\.?", re.IGNORECASE)
_NEW_COLUMNS = re.compile(r"# (?:Columns below|The lines below).*", re.IGNORECASE)
_LINE_OF_GROUP = re.compile(r"# Line \d+:", re.IGNORECASE)
#: A result starts with its time. PCIbex puts a comma next, but a spreadsheet may have changed it.
_RESULT = re.compile(r'"?\d[\d.E+]*"?([,;\t|])')
_ESCAPES = {"%2C": ",", "%0A": " "}


def _text(cell: str) -> str:
    # PCIbex quotes nothing, so quotation marks are the text's own unless they enclose the cell.
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', cell.strip()):
        cell = quoted[1].replace('""', '"')
    return re.sub("|".join(_ESCAPES), lambda escape: _ESCAPES[escape[0]], cell)


def _by_name(names: list[str], cells: list[str]) -> dict[str, str]:
    """Where a study logs a name of PCIbex's own, that one gets `.Ibex`, as in `read.pcibex`."""
    later = [name.casefold() for name in names]
    return {
        f"{name}.Ibex" if name.casefold() in later[place + 1 :] else name: _text(cell)
        for place, (name, cell) in enumerate(zip(names, cells, strict=False))
    }


def results(saved: Saved) -> list[Row] | None:
    if not _SIGN.search(saved.opening):
        return None
    #: The names of the columns, for each line of a group that repeats.
    group: list[list[str]] = [[]]
    records: list[tuple[int, dict[str, str]]] = []
    turn = 0
    for number, line in enumerate(re.split(r"\r\n?|\n", saved.text), 1):
        comment = line.strip('",;| \t')
        if _NEW_COLUMNS.fullmatch(comment):
            group, turn = [[]], 0
        elif _LINE_OF_GROUP.fullmatch(comment) and group[-1]:
            group.append([])
        elif column := _COLUMN.fullmatch(comment):
            group[-1] = [*group[-1][: int(column[1]) - 1], column[2]]
        elif result := _RESULT.match(line):
            names, cells = group[turn % len(group)], line.split(result[1])
            if len(cells) < len(names) or any(map(str.strip, cells[len(names) :])):
                raise TableError(
                    f"{saved.name}, line {number}: {len(cells)} cells, but PCIbex's comments name "
                    f"{len(names)} columns. Download the results again, and do not edit them."
                )
            records.append((number, _by_name(names, cells)))
            turn += 1
        elif comment and not comment.startswith("#") and records:
            raise TableError(
                f"{saved.name}, line {number} is neither a result of PCIbex nor a comment. Drop it."
            )
    header = list({name: None for _, record in records for name in record})
    if not records:
        raise TableError(f"{saved.name} has PCIbex's comments, but no results. Download it again.")
    if len(header) * len(records) > MAX_CELLS:
        raise TableError(f"{saved.name} has over {MAX_CELLS:,} cells. Split it.")
    return [(0, header), *((n, [cells.get(name, "") for name in header]) for n, cells in records)]
