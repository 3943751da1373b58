"""Items with a noun for each condition, matched on frequency and length."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any

import numpy as np
import polars as pl
import xxhash

from verbfit import roles
from verbfit._util.arrays import Floats, Ints
from verbfit.errors import NoScoreError, OptionError, choose
from verbfit.lexicon.model import has_lexicon, open_lexicon
from verbfit.measures.methods import for_bare_events
from verbfit.measures.options import Options
from verbfit.measures.vf2.score import IMPOSSIBLE, VERDICTS, VIOLATION
from verbfit.notes import worded
from verbfit.query.scoring import sign_methods
from verbfit.reading.agreement import record
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import RECORD, heading, rounded
from verbfit.tables.read import Table
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench import matching
from verbfit.workbench.details import zipf
from verbfit.workbench.frequencies import Frequencies
from verbfit.workbench.items import vocabulary
from verbfit.workbench.items.counted import by_counts
from verbfit.workbench.items.frames import (
    Frame,
    Framer,
    follow_its_preposition,
    plurals,
)
from verbfit.workbench.items.lists import check_lists, deal
from verbfit.workbench.items.pools import CONDITIONS, OFF_TOPIC, ON_TOPIC, Pools, by_verdicts

log = logging.getLogger("verbfit")

MAX_SETS = 1000
_TRAITS = ("zipf", "form_zipf", "length")


@dataclass(frozen=True)
class Wishes:
    """What the user asks of the items."""

    conditions: Sequence[str]
    forms: Frequencies
    sets: int = 1
    sentences: bool = False
    lists: int | None = None
    #: The nouns to choose from, or None; and those never to offer.
    words: Sequence[str] | None = None
    without: Sequence[str] = ()
    #: By verb and condition, the nouns of an earlier draw that stay, in the order of their items.
    kept: Mapping[tuple[str, str], Sequence[str]] = field(default_factory=dict)


def balance(suggestions: pl.DataFrame) -> pl.DataFrame:
    """For the result of `suggest`: each variable's mean by condition, and their largest gap.

    The gap is a standardised mean difference; under 0.1, the conditions count as matched.
    """
    rows = suggestions.unique(["item", "condition"], maintain_order=True)
    conditions = sorted(set(rows["condition"]), key=lambda c: (VERDICTS.index(CONDITIONS[c]), c))
    return matching.differences(rows, ["fit", *_TRAITS], conditions)


class Suggester:
    """One call's nouns and conditions. A noun is known by its place in `_nouns`."""

    def __init__(self, resources: Resources, lemmatiser: Lemmatiser, wishes: Wishes) -> None:
        self._resources, self._lemmatiser, self._wishes = resources, lemmatiser, wishes
        self._conditions = list(
            dict.fromkeys(choose("condition", c, CONDITIONS) for c in wishes.conditions)
        )
        self._has_topics = bool({ON_TOPIC, OFF_TOPIC}.intersection(self._conditions))
        needs_lexicon = self._has_topics or wishes.sentences or IMPOSSIBLE in self._conditions
        self._lexicon = open_lexicon(resources) if needs_lexicon or has_lexicon(resources) else None
        if not self._conditions:
            raise OptionError(f"Name some --conditions, of: {', '.join(CONDITIONS)}.")
        if wishes.sentences and not resources.counts.language.is_english:
            raise OptionError("--sentences writes English only. Give your own --frames instead.")
        if wishes.lists is not None:
            check_lists(wishes.lists, len(self._conditions))
        self._familiar = (
            vocabulary.everyday_nouns(self._lexicon, wishes.forms)
            if self._lexicon
            else vocabulary.familiar_nouns(resources)
        )
        spelled = {int(noun): resources.counts.word(noun) for noun in self._familiar}
        if wishes.words is not None:
            spelled = vocabulary.own_nouns(lemmatiser, wishes.words)
        barred = {lemmatiser.read(word, roles.NOUN).word for word in wishes.without}
        spelled = {noun: text for noun, text in spelled.items() if noun not in barred}
        if len(spelled) < len(self._conditions):
            raise NoScoreError("There are too few nouns to choose from. Give more with --words.")
        self._nouns, self._texts = np.array(list(spelled), np.intp), list(spelled.values())
        self._shown = cache(self._forms)

    def _forms(self, plural: bool) -> tuple[list[str], Floats]:
        """Each noun as it appears, and its `_TRAITS`."""
        counts = self._resources.counts
        forms = plurals(map(counts.word, self._nouns)) if plural else self._texts
        own = np.array(list(map(self._wishes.forms.zipf, forms)), np.float64)
        return forms, np.column_stack([zipf(counts, self._nouns), own, list(map(len, forms))])

    def _traits(self, plural: bool) -> Floats:
        """What is matched. A frequency that is missing is stood in for, since it is not shown."""
        traits = self._shown(plural)[1].copy()
        traits[:, 0] = np.log10(self._resources.counts.frequency[self._nouns])
        is_listed = ~np.isnan(traits[:, 1])
        traits[~is_listed, 1] = traits[is_listed, 1].min() if is_listed.any() else 0
        return traits

    def frames_for(self, verbs: Sequence[str], role: str) -> list[Frame]:
        """`sets` frames for each verb. They do not depend on the order of the verbs."""
        known = {verb: self._lemmatiser.require(verb, roles.VERB) for verb in verbs}
        framer = self._lexicon and Framer(self._lexicon, self._familiar.tolist())
        frames: dict[int, list[Frame]] = {}
        for text, (verb, notes) in sorted(known.items(), key=lambda pair: (pair[1][0], pair[0])):
            own = [Frame(verb, role, ((roles.VERB, text),), notes=notes)] * self._wishes.sets
            if framer and (self._wishes.sentences or self._has_topics):
                own = list(map(framer.complete, own))
            if framer and self._wishes.sentences:
                own = [framer.with_sentence(frame) for frame in own]
            frames.setdefault(verb, own)
        return [
            frame
            for verb in dict.fromkeys(own for own, _ in known.values())
            for frame in frames[verb]
        ]

    def _pools(self, frame: Frame) -> Pools:
        if not self._lexicon:
            return by_counts(self._resources, frame, self._nouns, self._wishes.sets)
        pools, nouns = by_verdicts(self._lexicon, frame, self._nouns), self._lexicon.nouns
        suits = np.ones(len(self._nouns), np.bool_)
        if frame.needs_count_noun:
            lemmas = map(self._resources.counts.word, self._nouns)
            is_singular = [
                text.lower() == own for text, own in zip(self._texts, lemmas, strict=True)
            ]
            suits &= vocabulary.are_countable(nouns, self._nouns)
            suits &= np.array(is_singular) | frame.is_plural
        if frame.role == roles.LOCATION and frame.sentence:
            suits &= follow_its_preposition(self._resources, frame)[self._nouns]
        for costs in pools.costs.values():
            costs[~suits] = np.inf
        return pools

    def _cell(self, turn: int, frame: Frame, condition: str, pools: Pools) -> tuple[Ints, Floats]:
        """The candidates and their costs, for the item that `turn` others of its verb precede."""
        costs = pools.costs.get(condition, pools.costs[CONDITIONS[condition]])
        places = np.flatnonzero(np.isfinite(costs))
        forms = self._shown(frame.is_plural)[0]
        kept = self._wishes.kept.get((heading(frame.texts[0][1]), condition), ())[turn : turn + 1]
        if own := [place for place in places.tolist() if forms[place] in kept]:
            places = np.array(own)
        return places, costs[places]

    def _rows(
        self, item: int, frame: Frame, pools: Pools, places: Ints, unmet: str
    ) -> list[dict[str, Any]]:
        forms, traits = self._shown(frame.is_plural)
        rows = []
        for condition, place in zip(self._conditions, places.tolist(), strict=True):
            weak = pools.note * (CONDITIONS[condition] == VIOLATION)
            row: dict[str, Any] = {**dict(frame.texts), "role": frame.role, "condition": condition}
            row |= {"item": item, "note": worded([*frame.notes, unmet or weak])}
            if not unmet:
                row |= {"noun": forms[place], "sentence": frame.filled(forms[place])}
                row |= {"fit": pools.fit[place], **dict(zip(_TRAITS, traits[place], strict=True))}
            rows.append(row)
        return rows

    def _table(self, frames: Sequence[Frame]) -> pl.DataFrame:
        pools = {frame: self._pools(frame) for frame in dict.fromkeys(frames)}
        order = sorted(range(len(frames)), key=lambda item: frames[item].verb)
        counters: dict[int, Iterator[int]] = defaultdict(count)
        turns = [next(counters[frame.verb]) for frame in frames]
        cells = [
            [
                self._cell(turns[item], frames[item], own, pools[frames[item]])
                for own in self._conditions
            ]
            for item in order
        ]
        traits = {plural: self._traits(plural) for plural in {frame.is_plural for frame in frames}}
        chosen = matching.choose(cells, [traits[frames[item].is_plural] for item in order])
        rows, remarks = [], {}
        for item, own, places in sorted(
            zip(order, cells, chosen, strict=True), key=lambda own: own[0]
        ):
            frame, unmet = frames[item], ""
            if places.min() < 0:
                lacking = [
                    c for c, (nouns, _) in zip(self._conditions, own, strict=True) if not len(nouns)
                ]
                unmet = (
                    f"no set: no {lacking[0]} noun" if lacking else "no set: no unused noun is left"
                )
            weak = pools[frame].note * (VIOLATION in map(CONDITIONS.get, self._conditions))
            remarks[f"{frame.texts[0][1]}: {unmet or weak}"] = unmet or weak
            rows += self._rows(item + 1, frame, pools[frame], places, unmet)
        others = sorted({role for frame in frames for role, _ in frame.texts[1:]})
        schema = dict.fromkeys(["verb", "role", "noun", "condition"], pl.String) | {
            "item": pl.Int64
        }
        schema |= dict.fromkeys(
            [*others, *["sentence"] * any(f.sentence for f in frames)], pl.String
        )
        table = pl.DataFrame(
            rows, schema | dict.fromkeys(["fit", *_TRAITS], pl.Float64) | {"note": pl.String}
        )
        if table["noun"].is_null().all():
            raise NoScoreError(
                f"No set can be made ({table['note'][0]}). Try other verbs or more --words."
            )
        for remark in filter(remarks.get, remarks):
            log.warning("%s", remark)
        return rounded(table.with_columns(pl.col("length").cast(pl.Int64)))

    def suggest(self, frames: Sequence[Frame]) -> pl.DataFrame:
        table, wishes = self._table(frames), self._wishes
        for name, gap in balance(table)["variable", "smd"].rows():
            if name != "fit" and self._conditions[1:] and (gap is None or gap >= matching.BALANCED):
                how = (
                    "one set is too few to tell" if gap is None else f"the difference is {gap:.2f}"
                )
                log.warning(
                    "Not matched on %s: %s. More verbs, --sets or --words would help.", name, how
                )
        settings = {"suggest": ",".join(self._conditions), "frequencies": wishes.forms.name}
        if wishes.words is not None or wishes.without or wishes.kept:
            chosen = repr((sorted(self._texts), sorted(wishes.kept.items())))
            settings["nouns"] = xxhash.xxh32_hexdigest(chosen.encode())
        method = [for_bare_events(self._resources)]
        signature = sign_methods(
            self._resources, self._lemmatiser, method, Options(), **settings, lists=wishes.lists
        )
        table = table.with_columns(signature=pl.lit(signature))
        if "sentence" in table.columns:
            records = [own and record(own) for own in table["sentence"]]
            table = table.with_columns(pl.Series(RECORD, records, pl.String))
        return deal(table, wishes.lists) if wishes.lists else table


def check_size(frames: int, sets: int) -> None:
    if not 0 < frames * sets <= MAX_SETS:
        raise OptionError(f"Ask for 1 to {MAX_SETS:,} sets in all; that is {frames * sets:,}.")


def kept_nouns(earlier: Table) -> dict[tuple[str, str], list[str]]:
    columns = [earlier.column(name) for name in ("item", "verb", "condition", "noun")]
    if None in columns:
        raise earlier.missing(
            "'item', 'verb', 'condition' or 'noun'", "Give --keep what suggest wrote."
        )
    rows = zip(*(map(str.strip, earlier.words(column or "")) for column in columns), strict=True)
    kept = defaultdict(list)
    # Lists repeat an item, in any order.
    for _, verb, condition, noun in sorted(set(rows), key=lambda row: (len(row[0]), row)):
        kept[heading(verb), heading(condition)].append(noun)
    return dict(kept)
