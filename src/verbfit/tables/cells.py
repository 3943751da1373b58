"""Text that a spreadsheet would run as a formula, and how it is kept as text in CSV and TSV.

Such a cell gets an apostrophe in front. So does one that already looks that way, so that taking
one off always gives back what was typed.
"""

import polars as pl

TEXTS = (pl.String, pl.Categorical, pl.Enum)
_FORMULA = r"^'*\s*[=+\-@]"
_NUMBER = r"^\s*[+-]([0-9][0-9.,]*|[.,][0-9]+)([eE][+-]?[0-9]+)?%?\s*$"


def _looks_like_formula(text: pl.Expr) -> pl.Expr:
    return text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)


def guarded_cells(frame: pl.DataFrame) -> list[str]:
    """The distinct cells that `guard` would change."""
    texts = frame.select(pl.selectors.by_dtype(TEXTS).cast(pl.String))
    changed = (
        column.filter(pl.select(_looks_like_formula(pl.lit(column))).to_series())
        for column in texts
    )
    return list({cell: None for column in changed for cell in column.unique(maintain_order=True)})


def guard(text: pl.Expr) -> pl.Expr:
    return pl.when(_looks_like_formula(text)).then("'" + text).otherwise(text).name.keep()


def unguard(text: pl.Expr) -> pl.Expr:
    rest = text.str.strip_prefix("'")
    return pl.when(_looks_like_formula(rest)).then(rest).otherwise(text)
