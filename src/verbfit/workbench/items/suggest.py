"""Items with a noun for each condition, matched on frequency, length and concreteness."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
import xxhash

from verbfit import roles
from verbfit.errors import NoScoreError, OptionError, UnknownWordError, choose
from verbfit.lexicon.model import has_lexicon, open_lexicon
from verbfit.measures.methods import recommended
from verbfit.measures.options import Options
from verbfit.measures.vf2.score import IMPOSSIBLE, TYPICAL, VERDICTS
from verbfit.messages import option
from verbfit.query.scoring import sign_methods
from verbfit.reading.markup import WORD
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import heading, rounded
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench import matching
from verbfit.workbench.frequencies import Frequencies
from verbfit.workbench.items import vocabulary
from verbfit.workbench.items.choice import Choice
from verbfit.workbench.items.fillers import filler_verbs
from verbfit.workbench.items.framer import Framer
from verbfit.workbench.items.frames import Failure, Frame
from verbfit.workbench.items.kept import Kept, kept_item
from verbfit.workbench.items.lists import FILLER, check_lists, deal
from verbfit.workbench.items.pools import CONDITIONS, OFF_TOPIC, ON_TOPIC
from verbfit.workbench.items.stock import TRAITS, Stock

log = logging.getLogger("verbfit")

MAX_SETS, MAX_FILLERS = 1000, 500
Row = dict[str, Any]


@dataclass(frozen=True)
class Wishes:
    """What the user asks of the items."""

    conditions: Sequence[str]
    frequencies: Frequencies
    #: Whose spelling is written: `american` or `british`.
    variety: str
    sets: int = 1
    sentences: bool = False
    lists: int | None = None
    filler_items: int = 0
    #: The nouns to choose from, or None; and those never to offer.
    words: Sequence[str] | None = None
    without: Sequence[str] = ()
    kept: Kept = field(default_factory=dict)


def balance(suggestions: pl.DataFrame) -> pl.DataFrame:
    """For the result of `suggest`: each variable's mean by condition, and their largest gap.

    The gap is a standardised mean difference; under 0.1, the conditions count as matched.
    """
    rows = suggestions.filter(pl.col("condition") != FILLER)
    rows = rows.unique(["item", "condition"], maintain_order=True)
    conditions = sorted(set(rows["condition"]), key=lambda c: (VERDICTS.index(CONDITIONS[c]), c))
    variables = [name for name in ("fit", *TRAITS) if name in rows.columns]
    return matching.differences(rows, variables, conditions)


class Suggester:
    """One call's nouns and conditions."""

    def __init__(self, resources: Resources, lemmatiser: Lemmatiser, wishes: Wishes) -> None:
        self._resources, self._lemmatiser, self._wishes = resources, lemmatiser, wishes
        self._conditions = list(
            dict.fromkeys(choose("condition", c, CONDITIONS) for c in wishes.conditions)
        )
        self._has_topics = bool({ON_TOPIC, OFF_TOPIC}.intersection(self._conditions))
        if not self._conditions:
            raise OptionError(f"Name some conditions, of: {', '.join(CONDITIONS)}.")
        if wishes.sentences and not resources.counts.language.is_english:
            raise OptionError(f"Sentences are written in English only. Use {option('frames')}.")
        if wishes.lists is not None:
            check_lists(wishes.lists, len(self._conditions))
        needs_lexicon = self._has_topics or IMPOSSIBLE in self._conditions
        needs_lexicon |= wishes.sentences or wishes.filler_items > 0
        self._lexicon = open_lexicon(resources) if needs_lexicon or has_lexicon(resources) else None
        familiar = (
            vocabulary.everyday_nouns(self._lexicon, wishes.frequencies)
            if self._lexicon
            else vocabulary.familiar_nouns(resources)
        )
        spelling = wishes.frequencies, wishes.variety
        self._familiar = stock = Stock.in_one_spelling(resources, familiar.tolist(), *spelling)
        if wishes.words is not None:
            stock = Stock(resources, vocabulary.own_nouns(lemmatiser, wishes.words), *spelling)
        self._stock = self._without(stock, wishes.without)
        if len(self._stock.words) < len(self._conditions):
            raise NoScoreError(f"There are too few nouns. Give more with {option('words')}.")
        self._framer = Framer(self._lexicon, self._familiar) if self._lexicon else None

    def _without(self, stock: Stock, words: Sequence[str]) -> Stock:
        """Less some words, in whatever form and spelling they are given."""
        barred = [self._lemmatiser.read(word, roles.NOUN).word for word in set(words)]
        texts = set(map(heading, words))
        is_barred = np.isin(stock.words, [word for word in barred if word is not None])
        return stock.among(~is_barred & [heading(text) not in texts for text in stock.texts])

    def _written(
        self, frame: Frame, turn: int, framer: Framer | None, *, as_sentence: bool
    ) -> Frame:
        """The frame that `turn` others of its verb precede."""
        if framer and (as_sentence or self._has_topics):
            kept = kept_item(self._wishes.kept, frame.verb_text, frame.role, turn)
            frame = framer.complete(frame, kept.others)
        return framer.with_sentence(frame) if framer and as_sentence else frame

    def frames_for(self, verbs: Sequence[str], role: str) -> list[Frame | Failure]:
        """`sets` frames for each verb. They do not depend on the order of the verbs."""
        bare: dict[int | str, Frame | Failure] = {}
        for text in verbs:
            try:
                verb, notes = self._lemmatiser.require(text, roles.VERB)
                bare.setdefault(verb, Frame(verb, role, ((roles.VERB, text),), notes=notes))
            except UnknownWordError as error:
                bare[text] = Failure(text, text, str(error).rstrip("."))
        sets, sentences = self._wishes.sets, self._wishes.sentences
        written: dict[Frame | Failure, list[Frame]] = {
            frame: [
                self._written(frame, n, self._framer, as_sentence=sentences) for n in range(sets)
            ]
            for frame in sorted((f for f in bare.values() if isinstance(f, Frame)), key=_verb)
        }
        return [own for frame in bare.values() for own in written.get(frame, [frame] * sets)]

    def _item_rows(self, frames: Sequence[Frame | Failure]) -> list[Row]:
        usable = [frame for frame in frames if isinstance(frame, Frame)]
        choice = Choice(
            self._resources,
            self._lemmatiser,
            self._stock,
            self._conditions,
            usable,
            self._wishes.kept,
        )
        items, rows, remarks = iter(choice.items()), [], {}
        for number, frame in enumerate(frames, 1):
            if isinstance(frame, Failure):
                place, note = frame.place, f"no set: {frame.why}"
                cells = [{"verb": frame.verb_text, "note": note}] * len(self._conditions)
            else:
                place, (cells, note) = frame.verb_text, next(items)
            remarks[f"{place}: {note}"] = note
            rows += [
                cell | {"item": number, "condition": condition}
                for cell, condition in zip(cells, self._conditions, strict=True)
            ]
        if not any("noun" in row for row in rows):
            raise NoScoreError(f"Nothing can be made. {next(iter(remarks))}.")
        for remark in filter(remarks.get, remarks):
            log.warning("%s", remark)
        return rows

    def _filler_rows(self, frames: Sequence[Frame], rows: Sequence[Row]) -> list[Row]:
        """Typical items, built as the others are, with none of their verbs or critical nouns."""
        wanted, first = self._wishes.filler_items, frames[0]
        if not (wanted and self._lexicon):
            return []
        as_sentence = bool(first.sentence) and self._resources.counts.language.is_english
        role = roles.PATIENT if first.is_users or roles.is_marked(first.role) else first.role
        nouns = [row["noun"] for row in rows if "noun" in row]
        stock = self._without(self._familiar, [*nouns, *self._wishes.without])
        taken = {self._resources.counts.word(frame.verb).partition(" ")[0] for frame in frames}
        taken |= {word for noun in nouns for word in WORD.findall(noun.lower())}
        verbs = filler_verbs(self._lexicon, role, set(stock.words.tolist()), taken)
        word = self._resources.counts.word
        kept = {
            verb: [item._replace(nouns={TYPICAL: item.nouns[FILLER]}) for item in items]
            for verb, items in self._wishes.kept.items()
            if all(FILLER in item.nouns for item in items)
        }
        verbs.sort(key=lambda verb: word(verb) not in kept)
        framer, written = Framer(self._lexicon, stock), []
        # Some will fail, and there may be fewer verbs than fillers.
        for place, verb in enumerate((verbs * wanted)[: wanted + 2 + wanted // 5]):
            frame = Frame(verb, role, ((roles.VERB, word(verb)),))
            written.append(
                self._written(frame, place // len(verbs), framer, as_sentence=as_sentence)
            )
        items = Choice(self._resources, self._lemmatiser, stock, [TYPICAL], written, kept).items()
        made = [cells[0] for cells, _ in items if "noun" in cells[0]][:wanted]
        if len(made) < wanted:
            log.warning("Only %d of the %d filler items could be made.", len(made), wanted)
        return [
            row | {"item": number, "condition": FILLER}
            for number, row in enumerate(made, rows[-1]["item"] + 1)
        ]

    def _warn_if_unmatched(self, table: pl.DataFrame) -> None:
        for name, gap in balance(table)["variable", "smd"].rows():
            if name != "fit" and self._conditions[1:] and (gap is None or gap >= matching.BALANCED):
                how = (
                    "one set is too few to tell" if gap is None else f"they differ by {gap:.2f} SD"
                )
                log.warning(
                    "The conditions are not matched on %s: %s. More verbs would help.", name, how
                )

    def _warn_if_not_kept(self, table: pl.DataFrame) -> None:
        verbs = set(map(heading, table["verb"].drop_nulls()))
        items = [item for verb in verbs for item in self._wishes.kept.get(verb, ())]
        kept = {item.nouns.get(condition, "") for item in items for condition in self._conditions}
        if lost := sorted(kept - {"", *table["noun"], *self._wishes.without}):
            log.warning("These earlier nouns could not be kept: %s.", ", ".join(lost))

    def _signature(self) -> str:
        wishes = self._wishes
        settings = {"suggest": ",".join(self._conditions), "frequencies": wishes.frequencies.name}
        if wishes.words is not None or wishes.without or wishes.kept:
            chosen = repr((sorted(self._stock.texts), sorted(wishes.kept.items())))
            settings["nouns"] = xxhash.xxh32_hexdigest(chosen.encode())
        return sign_methods(
            self._resources,
            self._lemmatiser,
            [recommended(self._resources)],
            Options(),
            **settings,
            spelling=wishes.variety if self._resources.counts.language.is_english else None,
            fillers=wishes.filler_items or None,
            lists=wishes.lists,
        )

    def suggest(self, frames: Sequence[Frame | Failure]) -> pl.DataFrame:
        rows = self._item_rows(frames)
        rows += self._filler_rows([frame for frame in frames if isinstance(frame, Frame)], rows)
        table = _as_table(rows)
        self._warn_if_unmatched(table)
        self._warn_if_not_kept(table)
        table = table.with_columns(signature=pl.lit(self._signature()))
        return deal(table, self._wishes.lists) if self._wishes.lists else table


def _verb(frame: Frame) -> int:
    return frame.verb


def _as_table(rows: Sequence[Row]) -> pl.DataFrame:
    filled = {name for row in rows for name, cell in row.items() if cell is not None}
    others = sorted(name for name in filled if roles.find_role(name))
    schema: dict[str, type[pl.DataType]] = dict.fromkeys(
        ["verb", "role", "noun", "condition"], pl.String
    )
    schema["item"] = pl.Int64
    schema |= {name: pl.String for name in [*others, "context", "sentence"] if name in filled}
    schema |= dict.fromkeys(["fit", *TRAITS], pl.Float64) | {"note": pl.String}
    table = pl.DataFrame(rows, schema).fill_nan(None)
    if table["concreteness"].is_null().all():
        table = table.drop("concreteness")
    return rounded(table.with_columns(pl.col("length").cast(pl.Int64)))


def check_size(frames: int, sets: int, filler_items: int) -> None:
    if not 0 < frames * sets <= MAX_SETS:
        raise OptionError(f"Ask for 1 to {MAX_SETS:,} sets in all; that is {frames * sets:,}.")
    if not 0 <= filler_items <= MAX_FILLERS:
        raise OptionError(f"Ask for 0 to {MAX_FILLERS} filler items; that is {filler_items:,}.")
