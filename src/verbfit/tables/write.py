"""Writing results: to the terminal, or as CSV, TSV, JSON or xlsx."""

import io
import json
import re
import sys
from pathlib import Path

import polars as pl

from verbfit._util.files import PathLike, atomic, check_output
from verbfit.errors import OptionError, choose
from verbfit.query import signature
from verbfit.tables.read import REPEATED, our_column

FORMATS = ("table", "csv", "tsv", "json", "xlsx")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def short(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"
    return "" if value is None else str(value)


def _aligned(frame: pl.DataFrame) -> str:
    from rich.cells import cell_len

    # A signature is the same on every row; on a screen it is better said once.
    ours = our_column(frame, "signature")
    footer = frame[ours].unique(maintain_order=True).drop_nulls().to_list() if ours else []
    columns = []
    for column in frame.drop(ours or []):
        texts = map(short, column)
        cells = [_CONTROL.sub(" ", text) for text in (REPEATED.sub("", column.name), *texts)]
        width = min(max(map(cell_len, cells)), 100)
        pads = [" " * (width - cell_len(cell)) for cell in cells]
        pairs = zip(pads, cells, strict=True)
        columns.append([p + c if column.dtype.is_numeric() else c + p for p, c in pairs])
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    return "\n".join([*lines, *([""] if footer else []), *footer]) + "\n"


def render(frame: pl.DataFrame, format: str) -> bytes:
    """`frame` as the content of a file."""
    if format == "table":
        return _aligned(frame).encode()
    # Beyond this, digits are rounding noise that differs between machines.
    frame = frame.with_columns(pl.selectors.float().round_sig_figs(9).fill_nan(None))
    header = [REPEATED.sub("", name) for name in frame.columns]
    if format == "json":
        rows = (
            json.dumps(row, ensure_ascii=False, default=str) for row in frame.iter_rows(named=True)
        )
        return ("[\n" + ",\n".join(rows) + "\n]\n").encode()
    if format == "xlsx":
        from verbfit.tables import xlsx

        xlsx.write_workbook(book := io.BytesIO(), header, frame.iter_rows())
        return book.getvalue()
    # As nulls, empty cells are written as nothing, not as a pair of quotation marks.
    parts = (pl.DataFrame([header], orient="row"), frame)
    return "".join(
        part.with_columns(pl.selectors.string().replace("", None)).write_csv(
            separator="," if format == "csv" else "\t", include_header=False
        )
        for part in parts
    ).encode()


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(1 << 20)
    if start.startswith(b"PK"):
        from verbfit.tables import xlsx

        return xlsx.is_ours(path)
    return bool(signature.PATTERN.search(start))


def choose_format(output: PathLike | None, format: str | None) -> str:
    """`format`, or that of the file's ending, or a table on a terminal and CSV in a pipe."""
    if format:
        format = choose("format", format, FORMATS)
        if format == "xlsx" and output is None:
            raise OptionError("An xlsx table needs a file. Add -o scores.xlsx.")
        return format
    if output is None:
        return "table" if sys.stdout.isatty() else "csv"
    ending = Path(output).suffix.lower().lstrip(".")
    if ending in ("xls", "ods", "parquet"):
        raise OptionError(f"Cannot write .{ending} tables. End the name in .xlsx, .csv or .tsv.")
    return ending if ending in FORMATS else "csv"


def write_table(
    frame: pl.DataFrame,
    output: PathLike | None = None,
    format: str | None = None,
    *,
    force: bool = False,
) -> None:
    """Write a result to the file `output`, or to standard output.

    Args:
        frame: Any table that verbfit returned.
        output: A file that does not exist yet, or one that verbfit wrote.
        format: `table`, `csv`, `tsv`, `json` or `xlsx`; by default, from the file's ending.
        force: Replace `output` whoever wrote it.
    """
    data = render(frame, choose_format(output, format))
    if output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    check_output(Path(output), is_ours, force=force)
    with atomic(Path(output)) as scratch:
        scratch.write_bytes(data)
