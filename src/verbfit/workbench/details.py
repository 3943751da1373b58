"""The control variables of each stimulus, and how sure its score is."""

import logging
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats, Ints
from verbfit.measures.events import Event, grouped
from verbfit.measures.methods import METHODS, Method
from verbfit.measures.surprisal import expectancy
from verbfit.query import finding, judging
from verbfit.reading.shortened import without_context
from verbfit.reading.stimulus import Item, Stimulus
from verbfit.spaces.resources import Resources
from verbfit.store.counts import Counts
from verbfit.tables.columns import COUNT_DIGITS, rounded
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.words.typed import tidy
from verbfit.workbench import standing
from verbfit.workbench.frequencies import Frequencies

log = logging.getLogger("verbfit")

_SCHEMA = {
    **dict.fromkeys(["pair_count", "slot_count"], pl.Int64),
    **dict.fromkeys(["verb_zipf", "noun_zipf", "verb_form_zipf", "noun_form_zipf"], pl.Float64),
    **dict.fromkeys(["verb_length", "noun_length"], pl.Int64),
}


def zipf(counts: Counts, words: Ints) -> Floats:
    """The log10 of each lemma's frequency per billion tokens."""
    # A model made from a table of counts does not know the size of its corpus.
    tokens = counts.manifest.tokens or math.nan
    return np.asarray(np.log10(counts.frequency[words] * 1e9 / tokens))


def _of_events(resources: Resources, method: str, events: Sequence[Event]) -> list[dict[str, Any]]:
    ends = zip(*standing.intervals(resources, method, events), strict=True) if events else []
    rows = [{"low": low, "high": high} for low, high in ends]
    for places in grouped(event[:2] for event in events).values():
        ranks = standing.standings(
            resources, method, [events[place] for place in places], sampled=True
        )
        for place, rank in zip(places, ranks, strict=True):
            rows[place]["percentile"] = rank and rank.percentile
    return rows


def _of_words(
    resources: Resources, item: Item, read: finding.Words, forms: Frequencies
) -> dict[str, Any]:
    """What is true of the typed words themselves, never of a word that stands in for one."""
    row: dict[str, Any] = {}
    words, readings = {}, (read.verb, read.nouns[read.role])
    for pos, text, reading in zip(
        (roles.VERB, roles.NOUN), item.typed or (item.verb, item.noun), readings, strict=True
    ):
        bare = re.sub(r"^(the|an?) ", "", tidy(text), flags=re.IGNORECASE)
        row[f"{pos}_length"] = len(bare) or None
        row[f"{pos}_form_zipf"] = forms.zipf(bare) if bare else None
        if reading.word is not None and not reading.stands_in:
            words[pos] = np.array([reading.word])
            row[f"{pos}_zipf"] = float(zipf(resources.counts, words[pos])[0])
    if roles.VERB in words and item.role:
        counts = resources.wide_slots.fillers(read.role)
        row["slot_count"] = int(sparse.row(counts, words[roles.VERB][0])[1].sum())
        if roles.NOUN in words:
            row["pair_count"] = int(sparse.cells(counts, words[roles.VERB], words[roles.NOUN])[0])
    return row


def _of_contexts(resources: Resources, read: Sequence[finding.Words]) -> pl.DataFrame:
    """What the verb and the other arguments lead one to expect."""
    space, expected = resources.associations.space, expectancy(resources)
    rows: list[dict[str, Any]] = [{} for _ in read]
    slots = ((words.verb.word, words.role) for words in read)
    for (verb, role), places in grouped(slots).items():
        if verb is None or not role:
            continue
        slot = expected.slot(verb, role)
        for place in places:
            # A pronoun or a name says nothing of the scene, and is none of the model's nouns.
            noun, *others = (
                None if match.stands_in else match.word for match in read[place].nouns.values()
            )
            context = [word for word in others if word is not None]
            chances = expected.given(slot, context)
            rows[place]["entropy"] = -float(chances @ np.log2(chances))
            rows[place]["likeliest"] = resources.counts.word(expected.nouns[chances.argmax()])
            if noun is not None:
                rows[place]["surprisal"] = -math.log2(chances[expected.nouns.searchsorted(noun)])
                if space.known[noun] and (known := [w for w in (verb, *context) if space.known[w]]):
                    rows[place]["relatedness"] = float(space.dots(known, space.vector(noun)).mean())
    schema = {
        "surprisal": pl.Float64,
        "entropy": pl.Float64,
        "likeliest": pl.String,
        "relatedness": pl.Float64,
    }
    return pl.DataFrame(rows, schema)


def _of_bare_events(
    resources: Resources,
    lemmatiser: Lemmatiser,
    items: Sequence[Item],
    name: str,
    scores: pl.Series,
) -> pl.DataFrame:
    """Under `vf2` or `vf1`: `low`, `high` and `percentile`, for the rows that have a score."""
    resolved = finding.find_words(resources, lemmatiser, items, METHODS[name].needs)
    pairs = enumerate(zip(resolved, scores, strict=True))
    events = {
        row: words.event for row, (words, score) in pairs if words.event and score is not None
    }
    by_row = dict(zip(events, _of_events(resources, name, list(events.values())), strict=True))
    rows = [by_row.get(row, {}) for row in range(len(items))]
    return pl.DataFrame(rows, dict.fromkeys(["low", "high", "percentile"], pl.Float64))


def _of_passages(
    resources: Resources, lemmatiser: Lemmatiser, stimuli: Sequence[Stimulus]
) -> pl.DataFrame:
    """Under `vf3`: `low`, `high` and `without_context`."""
    whole = judging.judged(resources, lemmatiser, stimuli)
    alone = whole
    if any(stimulus.context for stimulus in stimuli):
        alone = judging.judged(resources, lemmatiser, list(map(without_context, stimuli)))
    rows = [(row.low, row.high, less.fit) for row, less in zip(whole, alone, strict=True)]
    schema = dict.fromkeys(["low", "high", "without_context"], pl.Float64)
    return pl.DataFrame(rows, schema, orient="row")


def details(
    resources: Resources,
    lemmatiser: Lemmatiser,
    stimuli: Sequence[Stimulus],
    methods: Mapping[str, Method],
    scores: Mapping[str, pl.Series],
    forms: Frequencies,
) -> dict[str, pl.Series]:
    """The columns of `--details`.

    Each column of verbfit's own scores gets an interval, and the first a percentile too. That of
    `vf3` is `vf2`'s, since the encoder would take minutes to rank the nouns of one slot.
    """
    columns: dict[str, pl.Series] = {}
    items = [stimulus.item for stimulus in stimuli]
    for column, method in methods.items():
        if method.name not in ("vf3", *standing.METHODS):
            continue
        bare = "vf2" if method.name == "vf3" else method.name
        table = _of_bare_events(resources, lemmatiser, items, bare, scores[column])
        ends = table["low", "high"]
        if method.name == "vf3":
            ends = _of_passages(resources, lemmatiser, stimuli)
        columns |= {f"{column}_{values.name}": values for values in rounded(ends)}
        columns.setdefault("percentile", rounded(table, COUNT_DIGITS)["percentile"])
    read = finding.read_items(resources, lemmatiser, items, "target")
    rows = [_of_words(resources, *pair, forms) for pair in zip(items, read, strict=True)]
    pairs = [(row, pos) for row in rows for pos in (roles.VERB, roles.NOUN) if row[f"{pos}_length"]]
    if lacking := sum(row[f"{pos}_form_zipf"] is None for row, pos in pairs):
        log.warning("%d of %d words have no frequency in %s.", lacking, len(pairs), forms.name)
    columns |= rounded(pl.DataFrame(rows, _SCHEMA), COUNT_DIGITS).to_dict()
    return columns | rounded(_of_contexts(resources, read)).to_dict()
