"""Scoring typed items: find their words, ask the methods, and gather the notes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from verbfit import roles
from verbfit.evidence import Evidence
from verbfit.lexicon import Lexicon
from verbfit.measures.events import Event, Method
from verbfit.measures.methods import settings_of
from verbfit.signature import sign
from verbfit.stimuli import Item
from verbfit.tables.read import heading


class Score(float):
    """A number, with the `note` and the `signature` that go with it."""

    note: str
    signature: str

    def __new__(cls, value: float, note: str = "", signature: str = "") -> "Score":
        score = super().__new__(cls, value)
        score.note, score.signature = note, signature
        return score


@dataclass(frozen=True)
class Found:
    """An item in the model's words."""

    #: None if the verb, the role or the noun is missing. Unknown other arguments are left out.
    event: Event | None
    complete: bool
    notes: list[str]


def join_notes(notes: Iterable[str]) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, notes))) or None


def find_words(lexicon: Lexicon, item: Item) -> Found:
    verb, noun = lexicon.read(item.verb, roles.VERB), lexicon.read(item.noun, roles.NOUN)
    given = [(role, lexicon.read(text, roles.NOUN)) for role, text in item.given]
    known = tuple((role, reading.word) for role, reading in given if reading.word is not None)
    notes = [item.note, verb.note, noun.note, *(reading.note for _, reading in given)]
    if not item.role:
        notes.append("no role given")
    if verb.word is None or noun.word is None or not item.role:
        return Found(None, False, notes)
    return Found(Event(verb.word, item.role, noun.word, known), len(known) == len(given), notes)


def score_found(
    evidence: Evidence, found: Sequence[Found], methods: Sequence[Method]
) -> tuple[list[list[float | None]], list[str | None]]:
    """A column of scores for each method, and the notes."""
    notes = [list(item.notes) for item in found]
    columns = []
    for method in methods:
        asked = {
            row: item.event
            for row, item in enumerate(found)
            if item.event and (item.complete or not method.uses_given)
        }
        events = list(dict.fromkeys(asked.values()))
        answers = dict(zip(events, method.score(evidence, events), strict=True))
        column: list[float | None] = [None] * len(found)
        for row, event in asked.items():
            column[row], note = answers[event]
            notes[row].append(note)
        columns.append(column)
    return columns, list(map(join_notes, notes))


def sign_methods(
    evidence: Evidence, lexicon: Lexicon, methods: Sequence[Method], **more: object
) -> str:
    return sign(evidence, {**settings_of(evidence, methods), **more, "words": lexicon.mode})


def append_columns(frame: pl.DataFrame, columns: Mapping[str, pl.Series]) -> pl.DataFrame:
    """`frame` with our columns after the user's. A name that is taken gets a suffix."""
    taken = set(map(heading, frame.columns))
    added = []
    for name, column in columns.items():
        while name in taken:
            name += "_verbfit"
        added.append(column.alias(name))
    return frame.hstack(added)
