"""The control variables of each stimulus, and how sure its score is."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit.measures.events import Event, Item, grouped
from verbfit.measures.vf1.score import Vf1
from verbfit.measures.vf1.uncertainty import intervals
from verbfit.query import scoring
from verbfit.spaces.resources import Resources
from verbfit.store.counts import Counts
from verbfit.tables.columns import COUNT_DIGITS, rounded
from verbfit.words.lemmatiser import Lemmatiser

_SCHEMA = {
    **dict.fromkeys(["low", "high", "percentile"], pl.Float64),
    **dict.fromkeys(["pair_count", "slot_count"], pl.Int64),
    **dict.fromkeys(["verb_zipf", "noun_zipf"], pl.Float64),
    **dict.fromkeys(["verb_length", "noun_length"], pl.Int64),
}


def zipf(counts: Counts, words: Ints) -> Floats:
    """The log10 of each lemma's frequency per billion tokens."""
    # A model made from a table of counts does not know the size of its corpus.
    tokens = counts.manifest.tokens or math.nan
    return np.asarray(np.log10(counts.frequency[words] * 1e9 / tokens))


def standing(log_odds: Floats, noun: int) -> tuple[int, int, float]:
    """A noun's rank among all that have a score, their number, and the percentage below it."""
    total, below = (
        int(np.count_nonzero(~np.isnan(log_odds))),
        int((log_odds < log_odds[noun]).sum()),
    )
    return int((log_odds > log_odds[noun]).sum()) + 1, total, 100 * below / total


def _of_event(resources: Resources, events: Sequence[Event]) -> list[dict[str, Any]]:
    vf1 = Vf1(resources)
    rows = [
        {"low": low, "high": high}
        for low, high in zip(*intervals(resources, events, vf1.event_log_odds(events)), strict=True)
    ]
    for (verb, role), places in grouped(event[:2] for event in events).items():
        everyone = vf1.all_nouns(verb, role)
        for place in places:
            if not np.isnan(everyone[noun := events[place].noun]):
                rows[place]["percentile"] = standing(everyone, noun)[2]
    return rows


def _of_words(resources: Resources, lemmatiser: Lemmatiser, item: Item) -> dict[str, Any]:
    """What is true of the typed words themselves, never of a word that stands in for one."""
    row: dict[str, Any] = {}
    words = {}
    for pos, text in ((roles.VERB, item.verb), (roles.NOUN, item.noun)):
        bare = re.sub(r"^(the|an?) ", "", " ".join(text.split()), flags=re.IGNORECASE)
        row[f"{pos}_length"] = len(bare) or None
        if (reading := lemmatiser.read(text, pos)).word is not None and not reading.stands_in:
            words[pos] = np.array([reading.word])
            row[f"{pos}_zipf"] = float(zipf(resources.counts, words[pos])[0])
    if roles.VERB in words and item.role:
        counts = resources.wide_slots.fillers(item.role)
        row["slot_count"] = int(sparse.row(counts, words[roles.VERB][0])[1].sum())
        if roles.NOUN in words:
            row["pair_count"] = int(sparse.cells(counts, words[roles.VERB], words[roles.NOUN])[0])
    return row


def details(
    resources: Resources, lemmatiser: Lemmatiser, items: Sequence[Item], column: str | None
) -> dict[str, pl.Series]:
    """The columns of `--details`. If a `column` holds `vf1`, also its interval and percentile."""
    rows = [_of_words(resources, lemmatiser, item) for item in items]
    if column:
        found = [
            scoring.find_words(resources, lemmatiser, item, nearest=True).event for item in items
        ]
        more = iter(_of_event(resources, [event for event in found if event]))
        rows = [row | next(more) if event else row for row, event in zip(rows, found, strict=True)]
    table = rounded(pl.DataFrame(rows, _SCHEMA), COUNT_DIGITS)
    table = table.with_columns(rounded(table["low", "high"]))
    if not column:
        return table.drop("low", "high", "percentile").to_dict()
    return table.rename({"low": f"{column}_low", "high": f"{column}_high"}).to_dict()
