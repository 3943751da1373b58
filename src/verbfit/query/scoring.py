"""Scoring typed items: find their words, ask the methods, and gather the notes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl

from verbfit import roles
from verbfit.measures.events import Event, Item
from verbfit.measures.methods import Method, settings_of
from verbfit.measures.options import Options
from verbfit.query.signature import sign
from verbfit.query.stimuli import Stimuli
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import COUNT_DIGITS, VECTOR_DIGITS
from verbfit.words.lemmatiser import Lemmatiser, Match


class Score(float):
    """A number, with the `note` and the `signature` that go with it."""

    note: str
    signature: str

    def __new__(cls, value: float, note: str = "", signature: str = "") -> "Score":
        score = super().__new__(cls, value)
        score.note, score.signature = note, signature
        return score


@dataclass(frozen=True)
class Resolved:
    """An item in the model's words."""

    #: None if the verb, the role or the noun is missing. Unknown other arguments are left out.
    event: Event | None
    complete: bool
    notes: list[str]


def join_notes(notes: Iterable[str]) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, notes))) or None


def _kin(resources: Resources) -> Callable[[str], int | None] | None:
    return resources.taxonomy.kin if resources.taxonomy else None


def find_words(
    resources: Resources, lemmatiser: Lemmatiser, item: Item, *, nearest: bool = False
) -> Resolved:
    def read(text: str, pos: str) -> Match:
        if nearest:
            return lemmatiser.nearest(text, pos, _kin(resources))
        return lemmatiser.read(text, pos)

    if not (item.verb or item.noun or item.role) and item.note:
        return Resolved(None, False, [item.note])
    verb, noun = read(item.verb, roles.VERB), read(item.noun, roles.NOUN)
    given = [(role, read(text, roles.NOUN)) for role, text in item.given]
    known = tuple((role, reading.word) for role, reading in given if reading.word is not None)
    notes = [item.note, verb.note, noun.note, *(reading.note for _, reading in given)]
    if not item.role:
        notes.append("no role given")
    if verb.word is None or noun.word is None or not item.role:
        return Resolved(None, False, notes)
    return Resolved(
        Event(verb.word, item.role, noun.word, known, item.whole), len(known) == len(given), notes
    )


def require_event(
    resources: Resources, lemmatiser: Lemmatiser, item: Item, *, nearest: bool = True
) -> tuple[Event, str]:
    """The event of a single query, and its note. An unknown word is an error."""
    words = [
        (item.verb, roles.VERB),
        (item.noun, roles.NOUN),
        *((w, roles.NOUN) for _, w in item.given),
    ]
    for text, pos in words:
        if not nearest or lemmatiser.nearest(text, pos, _kin(resources)).word is None:
            lemmatiser.require(text, pos)
    found = find_words(resources, lemmatiser, item, nearest=nearest)
    assert found.event is not None
    return found.event, join_notes(found.notes) or ""


def score_items(
    resources: Resources,
    lemmatiser: Lemmatiser,
    items: Sequence[Item],
    methods: Sequence[Method],
    options: Options,
) -> tuple[list[list[float | None]], list[str | None]]:
    """A column of scores for each method, and the notes."""
    found = cache(
        lambda nearest: [find_words(resources, lemmatiser, i, nearest=nearest) for i in items]
    )
    notes: list[list[str]] = [[] for _ in items]
    columns = []
    for method in methods:
        rows, events = list(range(len(items))), []
        if method.needs != "none":
            own = found(method.needs == "nearest")
            rows = [
                row
                for row in rows
                if own[row].event and (own[row].complete or method.needs != "all")
            ]
            events = [event for row in rows if (event := own[row].event)]
            for said, words in zip(notes, own, strict=True):
                said += words.notes
        on_counts = method.exact and options.vectors in (None, "plmi")
        digits = COUNT_DIGITS if on_counts else VECTOR_DIGITS
        column: list[float | None] = [None] * len(items)
        answers = (
            method.score(resources, options, events, [items[row] for row in rows]) if rows else []
        )
        for row, (value, note) in zip(rows, answers, strict=True):
            column[row] = None if value is None else float(f"{value:.{digits}g}")
            notes[row].append(note)
        columns.append(column)
    return columns, list(map(join_notes, notes))


def sign_methods(
    resources: Resources,
    lemmatiser: Lemmatiser,
    methods: Sequence[Method],
    options: Options,
    **more: object,
) -> str:
    return sign(
        resources, {**settings_of(resources, options, methods), **more, "words": lemmatiser.mode}
    )


def score_columns(
    resources: Resources,
    lemmatiser: Lemmatiser,
    stimuli: Stimuli,
    methods: Mapping[str, Method],
    options: Options,
) -> dict[str, pl.Series]:
    """A column for each of `methods`, by its name; then the signature and the notes."""
    chosen = list(methods.values())
    signature = sign_methods(resources, lemmatiser, chosen, options, **stimuli.settings)
    scores, notes = score_items(resources, lemmatiser, stimuli.items, chosen, options)
    return {
        **{
            name: pl.Series(own, dtype=pl.Float64)
            for name, own in zip(methods, scores, strict=True)
        },
        "signature": pl.Series([signature] * len(notes), dtype=pl.String),
        "note": pl.Series(notes, dtype=pl.String),
    }
