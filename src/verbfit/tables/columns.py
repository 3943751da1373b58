"""The names of columns: the user's, which may repeat, and ours, which must not clash."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import polars as pl

SUFFIX = "_verbfit"
#: Holds what was found in a row's sentence, so that later edits can be told from it.
RECORD = "parse_record"
#: Significant digits. Beyond these, a sum of counts differs from machine to machine; and so,
#: sooner, does whatever rests on vectors of single precision.
COUNT_DIGITS, VECTOR_DIGITS = 9, 6
#: Polars needs distinct column names; this marks a repeat, and is taken off again on writing.
_REPEATED = re.compile(r"_duplicated_\d+$")
_FROM_R = re.compile(r"(prep|case)\.([^\W\d]+(?:\.[^\W\d]+)*)")


def distinct(title: str, place: int, earlier: Iterable[str]) -> str:
    return f"{title}_duplicated_{place}" if title in earlier else title


def titles(columns: Sequence[str]) -> list[str]:
    """The names of columns as they were typed."""
    names = set(columns)
    return [bare if (bare := _REPEATED.sub("", name)) in names else name for name in columns]


def heading(name: str) -> str:
    """A column's name, for comparing. R's `prep.out.of` is `prep:out of` again."""
    name = unicodedata.normalize("NFKC", _REPEATED.sub("", name))
    name = " ".join(name.casefold().split()).strip('"\ufeff')
    if dotted := _FROM_R.fullmatch(name):
        return f"{dotted[1]}:{dotted[2].replace('.', ' ')}"
    return name


def free_names(frame: pl.DataFrame, names: Iterable[str]) -> dict[str, str]:
    """What each of our columns is called beside those of `frame`."""
    taken, free = set(map(heading, frame.columns)), {}
    for name in names:
        free[name] = name
        while free[name] in taken:
            free[name] += SUFFIX
    return free


def without_suffix(column: str) -> str:
    return column.replace(SUFFIX, "")


def our_column(frame: pl.DataFrame, name: str) -> str | None:
    """A result's column `name`, which has a suffix if the user's table had one too."""
    return max((c for c in frame.columns if without_suffix(c) == name), key=len, default=None)


def append_columns(frame: pl.DataFrame, columns: Mapping[str, pl.Series]) -> pl.DataFrame:
    """`frame` with our columns after the user's."""
    names = free_names(frame, columns)
    return frame.hstack([column.alias(names[name]) for name, column in columns.items()])


def rounded(frame: pl.DataFrame, digits: int = VECTOR_DIGITS) -> pl.DataFrame:
    """Our own numbers, with only the digits that mean something. A user's are never rounded."""
    return frame.with_columns(pl.selectors.float().round_sig_figs(digits).fill_nan(None))
