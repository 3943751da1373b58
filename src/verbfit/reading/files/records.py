"""JSON with an object for each row, as jsPsych and verbfit write it."""

import json
import re

from verbfit.errors import TableError
from verbfit.tables.read import MAX_CELLS, Saved
from verbfit.tables.separated import Row


def _cell(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def json_rows(saved: Saved) -> list[Row] | None:
    if not re.match(r'\s*\[\s*\{\s*"', saved.opening):
        return None
    try:
        records = json.loads(saved.text)
    except (ValueError, RecursionError) as error:
        raise TableError(
            f"{saved.name} is not sound JSON: {error}. Give one list of rows, or a CSV file."
        ) from None
    if not all(isinstance(record, dict) for record in records):
        raise TableError(f"{saved.name} is JSON, but not a list of rows. Give a CSV file.")
    header = list({key: None for record in records for key in record})
    if len(header) * len(records) > MAX_CELLS:
        raise TableError(f"{saved.name} has over {MAX_CELLS:,} cells. Split it.")
    # Line 0 says that a row has no line of its own.
    return [(0, header), *((0, [_cell(record.get(key)) for key in header]) for record in records)]
