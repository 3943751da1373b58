"""Sentences that are cut into regions, with a row or a column for each."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from verbfit.errors import TableError
from verbfit.messages import option
from verbfit.reading.files.design import bare, column_called, with_usual_names
from verbfit.tables.columns import heading
from verbfit.tables.numbers import numbers
from verbfit.tables.read import MISSING, Table

log = logging.getLogger("verbfit")

_NUMBERED = re.compile(r"(r|reg|region|roi|ia|seg|segment|chunk|w|word)(\d{1,3})")
_NUMBERS = [
    f"{unit}{ending}"
    for unit in ("region", "roi", "segment", "word")
    for ending in ("number", "num", "no", "nr", "id", "index", "position")
] + ["region", "roi"]
_TEXTS = ("content", "text", "regiontext", "regioncontent", "segment", "chunk", "words", "word")
_NAMES = ("regionname", "regionlabel", "regiontype", "region", "roi")
#: A region that is called so is the target.
_CRITICAL = ("critical", "crit", "target", "criticalregion", "criticalword")
#: A full stop may be a region, and so may the word *none*.
_NOTHING = MISSING - {".", "none"}


def _joined(regions: Iterable[tuple[str, bool]]) -> str:
    """From each region's text, and whether it is the critical one."""
    texts = [
        f"*{text.strip()}*" if is_critical and "*" not in text else text.strip()
        for text, is_critical in regions
        if text.strip().lower() not in _NOTHING
    ]
    return re.sub(r" (?=[.,;:!?]|'s\b)", "", " ".join(texts))


def _numbered(titles: Iterable[str]) -> list[str]:
    """The columns such as `r1`, `r2`, `r3`, in their order."""
    series = defaultdict(list)
    for title in titles:
        if match := _NUMBERED.fullmatch(bare(title)):
            series[match[1]].append((int(match[2]), title))
    longest = max(series.values(), key=len, default=[])
    # Two words are a pair, not a sentence.
    least = 3 if longest and bare(longest[0][1]).startswith("w") else 2
    return [title for _, title in sorted(longest)] if len(longest) >= least else []


def from_columns(table: Table, layout: Mapping[str, list[str]]) -> Table | None:
    if not (columns := layout.get("regions")):
        if table.column("sentence") or not (columns := _numbered(table.frame.columns)):
            return None
        places = list(map(table.frame.columns.index, columns))
        between = table.frame.columns[min(places) : max(places)]
        if others := [column for column in between if column not in columns]:
            raise TableError(
                f"{table.name} has regions in columns, but '{others[0]}' stands among them. Name "
                "them in their order, as in "
                f"{option('columns', 'regions=' + ','.join(columns[:3]))}."
            )
    is_critical = [bare(column) in _CRITICAL for column in columns]
    rows = zip(*map(table.text, columns), strict=True)
    sentences = [_joined(zip(cells, is_critical, strict=True)) for cells in rows]
    return with_usual_names(table).with_text("sentence", sentences)


def _sentence_rows(table: Table, number: str, text: str) -> list[list[int]]:
    """For each sentence, the rows of its regions, in their order."""
    if not (item := table.column("item")):
        advice = f"Regions in rows need one, to be joined. Add {option('columns', 'item=HEADING')}."
        raise table.missing("'item'", advice)
    keys = zip(*map(table.text, filter(None, [item, table.column("condition")])), strict=True)
    places, texts = numbers(table, number), table.text(text)
    sentences: dict[tuple[str, ...], dict[float, int]] = defaultdict(dict)
    for row, (key, place) in enumerate(zip(keys, places.tolist(), strict=True)):
        if np.isnan(place) or not key[0].strip():
            raise TableError(
                f"{table.place(row)}: the region lacks its item or number. Fill it in."
            )
        first = sentences[tuple(map(heading, key))].setdefault(place, row)
        if texts[first].strip() != texts[row].strip():
            raise TableError(
                f"{table.place(row)}: item {key[0]} has two texts for region {place:g}. Name the "
                "column that tells its sentences apart, with "
                f"{option('columns', 'condition=HEADING')}."
            )
    most = max(map(len, sentences.values()), default=0)
    if short := [min(rows.values()) for rows in sentences.values() if 2 * len(rows) < most]:
        log.warning(
            "%s: this sentence has under half the regions of the longest, and so do %d more. "
            "Check that all its rows have the same item and condition.",
            *(table.place(short[0]), len(short) - 1),
        )
    return [[rows[place] for place in sorted(rows)] for rows in sentences.values()]


def from_rows(table: Table, layout: Mapping[str, list[str]]) -> Table | None:
    """A row for each sentence, with the columns that are the same in all its regions."""
    if "region" in layout:
        number, text = layout["region"][0], table.column("sentence") or column_called(table, _TEXTS)
        if text is None:
            raise table.missing(
                "of the regions' text", f"Name it with {option('columns', 'sentence=HEADING')}."
            )
    else:
        number, text = column_called(table, _NUMBERS) or "", column_called(table, _TEXTS)
        if table.column("sentence") or not (number and text):
            return None
    table = with_usual_names(table)
    sentences, texts = _sentence_rows(table, number, text), table.text(text)
    names = table.text(column_called(table, _NAMES) or number)
    joined = [_joined((texts[r], bare(names[r]) in _CRITICAL) for r in rows) for rows in sentences]

    def varies(cells: list[str]) -> bool:
        return any(len({cells[row] for row in rows}) > 1 for rows in sentences)

    whole = [table.column(field) for field in ("item", "condition")]
    others = [column for column in table.frame.columns if column not in (number, text, *whole)]
    if of_regions := [column for column in others if varies(table.text(column))]:
        log.warning("%s: left out what differs by region: %s.", table.name, ", ".join(of_regions))
    used = {number, *of_regions, text} - {table.column("sentence")}
    table = table.with_frame(table.frame.drop(used)).with_rows([rows[0] for rows in sentences])
    return table.with_text("sentence", joined)


def is_header(cells: Sequence[str]) -> bool:
    names = set(map(bare, cells))
    return bool(_numbered(cells)) or not (names.isdisjoint(_NUMBERS) or names.isdisjoint(_TEXTS))
