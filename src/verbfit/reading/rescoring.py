"""The columns that show what was found in a sentence; and reading them when they come back.

A user may edit a scored table's sentences, or correct those columns, and score it again. To tell
which, each row carries a record of what verbfit wrote there. Only what differs from the record is
the user's word; all else is read afresh from the sentence.
"""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode

import polars as pl
import xxhash

from verbfit import roles
from verbfit.notes import Kind
from verbfit.reading.stimulus import Item, Stimulus
from verbfit.tables.columns import RECORD, free_names, heading, without_suffix
from verbfit.tables.read import MISSING, Table

_SENTENCE, _WHOLE = "sentence", "event"
Cells = dict[str, str]


def _cells(item: Item) -> Cells:
    target = _WHOLE if item.whole else item.role
    cells = {"verb": item.verb, item.role: item.noun, **dict(item.given), "target": target}
    return {name: text for name, text in cells.items() if text}


def digest(sentence: str) -> str:
    """Changes with any edit of the sentence, other than to its spaces."""
    return xxhash.xxh32_hexdigest(" ".join(sentence.split()).encode())


def reading_columns(
    frame: pl.DataFrame, sentences: Sequence[str], items: Sequence[Item]
) -> dict[str, pl.Series]:
    """The verb and the arguments that were scored, as in a wide table; and their record."""
    rows = list(map(_cells, items))
    others = sorted({name for row in rows for name in row} - {"verb", "target"})
    names = free_names(frame, ["verb", *others, "target"])
    columns = {name: [row.get(name) for row in rows] for name in names}
    columns[RECORD] = [
        urlencode({**{names[n]: text for n, text in row.items()}, _SENTENCE: digest(sentence)})
        for row, sentence in zip(rows, sentences, strict=True)
    ]
    return {name: pl.Series(cells, dtype=pl.String) for name, cells in columns.items()}


def _field(column: str) -> str | None:
    """`verb`, `target` or a role, if the column is named as ours are."""
    name = without_suffix(heading(column))
    return name if name in ("verb", "target") or roles.find_role(name) == name else None


class Earlier:
    """The columns of a table that an earlier scoring of its sentences added."""

    def __init__(self, table: Table) -> None:
        self._table, names = table, {heading(column): column for column in table.frame.columns}
        #: For each earlier scoring, the oldest first: each row's record, and its columns' cells.
        self._scorings: list[tuple[list[Cells], dict[str, list[str]]]] = []
        for name in sorted((n for n in names if without_suffix(n) == RECORD), key=len):
            records = [dict(parse_qsl(cell)) for cell in table.text(names[name])]
            if any(_SENTENCE in record for record in records):
                self._add(records, {key for record in records for key in record}, names)
        if not self._scorings and (unrecorded := self._after_signature()):
            self._add([{}] * len(table.frame), unrecorded, names)
        self.columns = {names[name] for _, cells in self._scorings for name in cells}

    def _add(self, records: list[Cells], recorded: set[str], names: dict[str, str]) -> None:
        ours = sorted(name for name in recorded if name in names and _field(name))
        self._scorings.append((records, {name: self._table.text(names[name]) for name in ours}))

    def _after_signature(self) -> set[str]:
        """With no record, ours are those that follow the signature of a table of sentences."""
        columns = self._table.frame.columns
        for place, column in enumerate(columns):
            if without_suffix(heading(column)) == "signature" and any(
                re.match(r"verbfit:.*\|(pipeline|grammar):", cell)
                for cell in self._table.text(column)
            ):
                return set(map(heading, columns[place:]))
        return set()

    def _edits(self, row: int, sentence: str, parsed: Cells) -> tuple[Cells, list[str]]:
        """The user's changes to a row's columns; and those that its sentence now contradicts."""
        edits: Cells = {}
        doubtful: dict[str, bool] = {}
        for records, columns in self._scorings:
            record = records[row]
            for name, cells in columns.items():
                field, cell = _field(name) or "", cells[row].strip()
                fresh = parsed.get(field, "")
                if cell != record.get(name) and cell.lower() in MISSING:
                    cell = ""  # R writes an empty cell as NA.
                if cell == record.get(name, ""):
                    continue
                if cell.lower() == fresh.lower():
                    # It agrees with the sentence, and so takes back any earlier edit.
                    edits.pop(field, None)
                    doubtful.pop(field, None)
                    continue
                edits[field] = cell
                # A new row has no record, and any of its words may be left over from a copy.
                changed = record.get(_SENTENCE) != digest(sentence) and fresh != record.get(
                    name, ""
                )
                doubtful[field] = changed or not record
        return edits, [field for field, doubt in doubtful.items() if doubt]

    def corrected(self, row: int, sentence: str, stimulus: Stimulus) -> Stimulus:
        """The stimulus that was read from the sentence, with the user's corrections."""
        edits, doubtful = self._edits(row, sentence, parsed := _cells(stimulus.item))
        if doubtful:
            return Stimulus.unreadable(Kind.EDITS_DISAGREE(", ".join(doubtful)))
        if not edits:
            return stimulus
        words = {name: text for name, text in (parsed | edits).items() if text}
        verb, target = words.pop("verb", ""), words.pop("target", _WHOLE).lower()
        role = roles.find_role(target) or ""
        if target == _WHOLE:
            role = next((r for r in (roles.PATIENT, stimulus.item.role, *words) if r in words), "")
        noun = words.pop(role, "")
        item = Item(verb, role, noun, tuple(sorted(words.items())), whole=target == _WHOLE)
        if stimulus.context:
            item = item.noted(Kind.CONTEXT())
        return Stimulus(item, context=stimulus.context, notes=(Kind.EDIT_USED(", ".join(edits)),))
