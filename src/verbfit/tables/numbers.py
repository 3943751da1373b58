"""Numbers as people type them."""

import re

import numpy as np

from verbfit._util.arrays import Floats
from verbfit.errors import TableError
from verbfit.tables.read import MISSING, Table


def numbers(table: Table, column: str) -> Floats:
    """A column of numbers, with a decimal point or comma; *50%* is 0.5. A missing one is NaN."""
    cells = [cell.strip().replace("\u2212", "-") for cell in table.text(column)]
    has_point = any("." in cell for cell in cells)
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if cell.lower() in MISSING:
            continue
        # Beside decimal points, a comma would be a thousands separator.
        text = cell if has_point else cell.replace(",", ".")
        scale, text = 100 if text.endswith("%") else 1, text.removesuffix("%").rstrip()
        if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text) or np.isinf(
            float(text)
        ):
            raise TableError(
                f"{table.place(row)}: {cell[:40]!r} in column '{column}' is not a plain number. "
                "Use one decimal mark throughout, and no thousands separator."
            )
        values[row] = float(text) / scale
    # 1,200 among whole numbers might be either; 1,250 beside 3,5 cannot be.
    marked = [(row, cell) for row, cell in enumerate(cells) if "," in cell]
    if (
        marked
        and np.nanmax(np.abs(values)) >= 100
        and all(re.fullmatch(r"[1-9]\d{0,2},\d{3}", c) for _, c in marked)
    ):
        raise TableError(
            f"{table.place(marked[0][0])}: the comma in {marked[0][1]!r} could mark decimals or "
            "thousands. Write it with a decimal point, or with no separator."
        )
    return values
