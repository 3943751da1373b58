"""How common a word is in the form in which it is shown."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import xxhash

from verbfit._util.arrays import Floats
from verbfit._util.files import PathLike
from verbfit.errors import TableError
from verbfit.tables.columns import heading
from verbfit.tables.numbers import numbers
from verbfit.tables.read import Table, parse_table
from verbfit.tables.text import EncodingError, read_bytes
from verbfit.words.typed import tidy

_WORDS = ("word", "spelling", "form", "wordform")
#: SUBTLEX-DE counts a word in any case, and gives that same figure for each way to write it.
_IN_ANY_CASE = "cumfreqcount"
_COUNTS = ("freqcount", _IN_ANY_CASE, "wffreqcount", "wcount", "count", "frequency", "freq")
#: In SUBTLEX's American, Dutch, German and Chinese lists.
_PER_MILLION = ("subtlwf", "subtlexwf", "subtlex", "w/million")


class Frequencies(NamedTuple):
    """A source of them."""

    #: For the signature.
    name: str
    #: The log10 of a form's frequency per billion words; None if the source lacks it.
    zipf: Callable[[str], float | None]


def _from_wordfreq(language: str) -> Frequencies:
    from importlib.metadata import version

    import wordfreq

    def zipf(form: str) -> float | None:
        try:
            # For several words, it would combine theirs: *time water* is commoner than *bread*.
            is_one_word = len(wordfreq.tokenize(form, language)) == 1
            return (wordfreq.zipf_frequency(form, language) or None) if is_one_word else None
        except ImportError:  # Its tokenizers for Chinese, Japanese and Korean are its own extras.
            return None

    # For any other language, wordfreq would use the list of a near one.
    is_known = language in wordfreq.available_languages()
    return Frequencies(f"wordfreq-{version('wordfreq')}", zipf if is_known else lambda _: None)


def _is_header(cells: Sequence[str]) -> bool:
    return not set(map(heading, cells)).isdisjoint(_WORDS)


def _per_billion(table: Table, counts: Floats, total: float) -> float:
    """What one token counts for. A rate tells the corpus's size, even if the list is cut short."""
    if column := next(filter(None, map(table.column, _PER_MILLION)), None):
        # The commonest word's rate has lost least by rounding.
        commonest = int(np.nanargmax(counts))
        if (rate := numbers(table.with_rows([commonest]), column)[0]) > 0:
            return float(1000 * rate / counts[commonest])
    return 1e9 / (total or 1)


def _from_list(path: PathLike, encoding: str | None) -> Frequencies:
    try:
        table = parse_table(data := read_bytes(path), str(path), _is_header, encoding)
    except EncodingError as error:
        advice = "--frequencies-encoding cp1252 for SUBTLEX-DE, or gb18030 for SUBTLEX-CH"
        raise EncodingError(error.fault, advice) from None
    words = next(filter(None, map(table.column, _WORDS)), None)
    zipfs = next((column for column in table.frame.columns if "zipf" in heading(column)), None)
    if not words or not (column := zipfs or next(filter(None, map(table.column, _COUNTS)), None)):
        raise table.missing("of words and their frequencies", "Call them word, and zipf or count.")
    # Forms that differ only in case are one.
    totals: dict[str, float] = defaultdict(float)
    values = numbers(table, column)
    is_summed = bool(table.column(_IN_ANY_CASE))
    for row, (word, value) in enumerate(zip(table.text(words), values.tolist(), strict=True)):
        if value < 0 or (zipfs and value > 9):
            raise TableError(
                f"{table.place(row)}: {value:g} is out of range for '{column}'. Mend it."
            )
        if not math.isnan(value):
            form, amount = tidy(word).lower(), 10**value if zipfs else value
            totals[form] = max(totals[form], amount) if is_summed else totals[form] + amount
    if not any(totals.keys()):
        raise TableError(f"{path} has no word with a frequency. Check its columns.")
    scale = 1 if zipfs else _per_billion(table, values, sum(totals.values()))

    def zipf(form: str) -> float | None:
        return math.log10(total * scale) if (total := totals.get(form.lower())) else None

    return Frequencies(f"list-{xxhash.xxh3_64_hexdigest(data)[:8]}", zipf)


def open_frequencies(
    path: PathLike | None, language: str, encoding: str | None = None
) -> Frequencies:
    return _from_wordfreq(language) if path is None else _from_list(path, encoding)
