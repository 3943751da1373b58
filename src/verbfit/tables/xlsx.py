"""Excel workbooks, through openpyxl."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.cell import WriteOnlyCell
from openpyxl.styles import Alignment
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from verbfit.errors import TableError
from verbfit.tables.separated import Row

MAX_UNPACKED_BYTES = 500 << 20
_MAX_ROWS, _MAX_CELL = 1_048_575, 32_767
#: A number that Excel shows just as it is written.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(0|[1-9][0-9]{0,5})\.[0-9]{0,8}[1-9]")
_PLAIN_FORMAT = re.compile(r"(0+)(?:\.(0+))?(%?)")
#: One that it shows so in such a format.
_FORMATTED = re.compile(r"(-?(?:0|[1-9][0-9]{0,5})(?:\.([0-9]{1,8}))?)(%?)")
_FILLED_ROW = re.compile(rb"</(?:\w+:)?(?:v|is)>.*?(?:row>|\Z)", re.DOTALL)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
#: What XML cannot hold, or would change; and a text that only looks like Excel's escape for those.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
#: Other files are zip archives too, and each kind has a part that gives it away.
_ZIPPED = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint file",
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Numbers or Pages file",
}


def _escape(text: str) -> str:
    return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _as_shown(value: float, digits: str, decimals: str | None, percent: str) -> str:
    """*007*, *3.10* or *50%*. A digit that the format hides is kept, since it may be a rating's."""
    number = Decimal(f"{value:.15g}").scaleb(2 * bool(percent))
    whole, _, fraction = f"{number:f}".partition(".")
    fraction = fraction.ljust(len(decimals or ""), "0")
    return whole.zfill(len(digits)) + f".{fraction}" * bool(fraction) + percent


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and (
        plain := _PLAIN_FORMAT.fullmatch(cell.number_format or "")
    ):
        return _as_shown(value, *plain.groups())
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, str) and "_x" in value:
        # A character beyond U+FFFF is escaped as two halves.
        return str(unescape(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return str(value)


def _fill_merged(rows: list[Row], ranges: Iterable[bytes]) -> None:
    """A cell that is merged down a column holds for each of its rows."""
    lines = [line for line, _ in rows]
    for text in ranges:
        column, top, _, bottom = range_boundaries(text.decode())
        own = rows[bisect_left(lines, top or 0) : bisect_right(lines, bottom or 0)]
        if column and own and own[0][0] == top and column <= len(own[0][1]):
            for _, cells in own[1:]:
                cells.extend([""] * (column - len(cells)))
                cells[column - 1] = own[0][1][column - 1]


def _rows(results: Any, formulas: Any, name: str, max_rows: int, spare: int) -> list[Row]:
    # In the mode that streams, openpyxl tells of no merged cells; and it reads only some 20,000
    # rows a second, so they are counted first.
    with results._get_source() as source:
        xml = source.read()
    if next(islice(_FILLED_ROW.finditer(xml), max_rows + spare, None), None):
        raise TableError(f"{name} has over {max_rows:,} rows. Split it.")
    merged = _MERGED.findall(xml)
    del xml
    results.reset_dimensions()  # Some programs store a wrong size, which would cut the table.
    formulas.reset_dimensions()
    rows: list[Row] = []
    for line, pair in enumerate(zip(results, formulas, strict=True), 1):
        if line > _MAX_ROWS + 1:
            break
        # A formula that was never worked out has no result; its text is all there is to keep.
        cells = [
            _text(result) or _text(formula) * (result.data_type == "n")
            for result, formula in zip(*pair, strict=True)
        ]
        if any(cell.strip() for cell in cells):
            rows.append((line, cells))
    _fill_merged(rows, merged)
    width = max((len(cells) for _, cells in rows), default=0)
    for _, cells in rows[:100]:
        cells.extend([""] * (width - len(cells)))
    return rows


def _refuse_other_kinds(parts: Sequence[str], name: str) -> None:
    if not any(part.startswith("xl/") for part in parts):
        kind = next((kind for part, kind in _ZIPPED.items() if part in parts), "a zip archive")
        raise TableError(f"{name} is {kind}, not a workbook. Give its table as .xlsx or CSV.")


def read_sheets(
    data: bytes, name: str, sheet: str | None, max_rows: int, spare: int
) -> dict[str, list[Row]]:
    """The filled rows, with their numbers, of `sheet` or of every visible sheet.

    Beyond `max_rows`, so many `spare` rows are allowed for a title and a header.
    """
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        _refuse_other_kinds([part.filename for part in parts], name)
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise TableError(f"{name} unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Split it.")
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only)
                for only in (True, False)
            )
            titles = [s.title for s in results.worksheets if s.sheet_state == "visible"]
            if sheet is not None and sheet not in results.sheetnames:
                raise TableError(f"{name} has no sheet {sheet!r}. It has: {', '.join(titles)}.")
            chosen = titles if sheet is None else [sheet]
            return {
                title: _rows(
                    results[title], formulas[title], f"{name} (sheet '{title}')", max_rows, spare
                )
                for title in chosen
            }
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, TypeError, ValueError) as error:
        raise TableError(
            f"{name} is not a sound xlsx file. Save it again as .xlsx or CSV."
        ) from error


def write_workbook(
    file: Any, header: Sequence[str], rows: Iterable[Sequence[object]], methods: Sequence[str]
) -> None:
    book = openpyxl.Workbook(write_only=True)
    book.properties.creator = "verbfit"
    page = book.create_sheet("verbfit")
    page.freeze_panes = "A2"

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        if _PLAIN_NUMBER.fullmatch(value):
            return float(value) if "." in value else int(value)
        if (shown := _FORMATTED.fullmatch(value)) and float(shown[1]):
            number = WriteOnlyCell(page, float(Decimal(shown[1]).scaleb(-2 * bool(shown[3]))))
            number.number_format = "0" + ("." + "0" * len(shown[2]) if shown[2] else "") + shown[3]
            return number
        text = WriteOnlyCell(page, _escape(value))
        text.data_type = "s"  # Never a formula, whatever it starts with.
        return text if value else None

    table = [header, *rows]
    for number, row in enumerate(table):
        texts = [value for value in row if isinstance(value, str)]
        if number > _MAX_ROWS or any(len(_escape(text)) > _MAX_CELL for text in texts):
            raise TableError(
                f"Row {number} does not fit an xlsx file: it has a very long cell, or there are "
                "too many rows. Write CSV instead."
            )
    for row in table:
        page.append([cell(value) for value in row])
    if methods:
        page = book.create_sheet("methods")
        page.column_dimensions["A"].width = 120
        for paragraph in methods:
            (text := WriteOnlyCell(page, _escape(paragraph))).alignment = Alignment(
                wrap_text=True, vertical="top"
            )
            page.append([text])
    book.save(file)
