"""Writing results: to the terminal, or as CSV, TSV, JSON or xlsx."""

import codecs
import io
import json
import logging
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from verbfit._util.files import PathLike
from verbfit._util.notebook import in_notebook
from verbfit._util.outputs import check_output, write_output
from verbfit.errors import OptionError, choose
from verbfit.tables.cells import TEXTS, guard, guarded_cells
from verbfit.tables.columns import RECORD, our_column, titles, without_suffix

log = logging.getLogger("verbfit")

FORMATS = ("table", "csv", "tsv", "json", "xlsx")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def short(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"
    return "" if value is None else str(value)


def for_screen(frame: pl.DataFrame) -> pl.DataFrame:
    """`frame`, less the columns that only verbfit reads."""
    return frame.drop(column for column in frame.columns if without_suffix(column) == RECORD)


def _aligned(frame: pl.DataFrame) -> str:
    from rich.cells import cell_len

    # A signature is the same on every row; on a screen it is better said once.
    ours = our_column(frame, "signature")
    footer = frame[ours].unique(maintain_order=True).drop_nulls().to_list() if ours else []
    columns = []
    shown = for_screen(frame).drop(ours or [])
    for title, column in zip(titles(shown.columns), shown, strict=True):
        texts = map(short, column)
        cells = [_CONTROL.sub(" ", text) for text in (title, *texts)]
        width = min(max(map(cell_len, cells)), 100)
        pads = [" " * (width - cell_len(cell)) for cell in cells]
        pairs = zip(pads, cells, strict=True)
        columns.append([p + c if column.dtype.is_numeric() else c + p for p, c in pairs])
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    return "\n".join([*lines, *([""] if footer else []), *footer]) + "\n"


def _json(header: list[str], frame: pl.DataFrame) -> str:
    """An object for each row. A name that several columns share holds a list of their cells."""
    places: dict[str, list[int]] = {}
    for place, title in enumerate(header):
        places.setdefault(title, []).append(place)
    objects = (
        {name: [row[p] for p in own] if own[1:] else row[own[0]] for name, own in places.items()}
        for row in frame.iter_rows()
    )
    lines = (json.dumps(own, ensure_ascii=False, default=str) for own in objects)
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _separated(header: list[str], frame: pl.DataFrame, separator: str) -> str:
    def lines(part: pl.DataFrame) -> str:
        # As nulls, empty cells are written as nothing, not as a pair of quotation marks.
        return part.with_columns(
            guard(pl.nth(place).cast(pl.String)).replace("", None)
            for place, dtype in enumerate(part.dtypes)
            if dtype in TEXTS
        ).write_csv(separator=separator, include_header=False)

    top = pl.DataFrame([header], orient="row")
    if changed := guarded_cells(top) + guarded_cells(frame):
        log.warning(
            "In CSV, an apostrophe goes before %r%s, or a spreadsheet would run it as a formula. "
            "verbfit takes it off on reading; for other programs, write xlsx or JSON.",
            changed[0][:30],
            f" and {len(changed) - 1} more like it" if changed[1:] else "",
        )
    return lines(top) + lines(frame)


def render(frame: pl.DataFrame, format: str, methods: Sequence[str] = ()) -> bytes:
    """`frame` as it is printed."""
    if format == "table":
        return _aligned(frame).encode()
    frame, header = frame.fill_nan(None), titles(frame.columns)
    if format == "json":
        return _json(header, frame).encode()
    if format == "xlsx":
        from verbfit.tables import xlsx

        xlsx.write_workbook(book := io.BytesIO(), header, frame.iter_rows(), methods)
        return book.getvalue()
    return _separated(header, frame, "," if format == "csv" else "\t").encode()


def file_content(frame: pl.DataFrame, format: str, methods: Sequence[str] = ()) -> bytes:
    """`frame` as it is saved. Excel needs a byte-order mark to show accents rightly."""
    data = render(frame, format, methods)
    return codecs.BOM_UTF8 + data if format in ("csv", "tsv") and not data.isascii() else data


def choose_format(output: PathLike | None, format: str | None) -> str:
    """`format`, or that of the file's ending, or a table on a terminal and CSV in a pipe."""
    if format:
        format = choose("format", format, FORMATS)
        if format == "xlsx" and output is None:
            raise OptionError("An xlsx table needs a file. Add -o scores.xlsx.")
        return format
    if output is None:
        return "table" if sys.stdout.isatty() or in_notebook() else "csv"
    ending = Path(output).suffix.lower().lstrip(".")
    if ending in ("xls", "ods", "parquet"):
        raise OptionError(f"Cannot write .{ending} tables. End the name in .xlsx, .csv or .tsv.")
    return ending if ending in FORMATS else "csv"


def methods_file(output: Path) -> Path:
    return output.with_suffix(".methods.txt")


def show(data: bytes) -> None:
    """Put UTF-8 on standard output, whatever that is."""
    sys.stdout.flush()
    if buffer := getattr(sys.stdout, "buffer", None):
        if sys.stdout.isatty():  # What an old console cannot show comes as an escape.
            data = data.decode().encode(sys.stdout.encoding, "backslashreplace")
        buffer.write(data)  # In a pipe it stays UTF-8, whatever the code page is.
        buffer.flush()
    else:  # A notebook takes only text.
        sys.stdout.write(data.decode())


def write_table(
    frame: pl.DataFrame,
    output: PathLike | None = None,
    format: str | None = None,
    *,
    force: bool = False,
    methods: tuple[str, Sequence[str]] | None = None,
) -> None:
    """Write a result to the file `output`, or to standard output.

    Args:
        frame: Any table that verbfit returned.
        output: A file that does not exist yet, or one that is still as verbfit wrote it.
        format: `table`, `csv`, `tsv`, `json` or `xlsx`; by default, from the file's ending.
        force: Replace `output` whatever it holds.
        methods: What `Model.methods` gave. It becomes a workbook's second sheet; beside any
            other file, `scores.csv` say, it becomes `scores.methods.txt`.
    """
    format = choose_format(output, format)
    if output is None:
        show(render(frame, format))
        return
    paragraphs = [methods[0], *methods[1]] if methods else []
    beside = methods_file(Path(output)) if methods and format != "xlsx" else None
    if beside:
        check_output(beside, force=force)
    write_output(Path(output), file_content(frame, format, paragraphs), force=force)
    if beside:
        write_output(beside, "\n\n".join([*paragraphs, ""]).encode(), force=force)
