"""Scoring typed items: find their words, ask the methods, and gather the notes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from verbfit import roles
from verbfit.measures.events import Event, Item
from verbfit.measures.methods import Method, settings_of
from verbfit.query.signature import sign
from verbfit.spaces.resources import Evidence
from verbfit.words.lemmatiser import Lexicon, Reading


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


def _kin(evidence: Evidence) -> Callable[[str], int | None] | None:
    return evidence.taxonomy.kin if evidence.taxonomy else None


def find_words(evidence: Evidence, lexicon: Lexicon, item: Item, *, nearest: bool = False) -> Found:
    def read(text: str, pos: str) -> Reading:
        if nearest:
            return lexicon.nearest(text, pos, _kin(evidence))
        return lexicon.read(text, pos)

    if not (item.verb or item.noun or item.role) and item.note:
        return Found(None, False, [item.note])
    verb, noun = read(item.verb, roles.VERB), read(item.noun, roles.NOUN)
    given = [(role, read(text, roles.NOUN)) for role, text in item.given]
    known = tuple((role, reading.word) for role, reading in given if reading.word is not None)
    notes = [item.note, verb.note, noun.note, *(reading.note for _, reading in given)]
    if not item.role:
        notes.append("no role given")
    if verb.word is None or noun.word is None or not item.role:
        return Found(None, False, notes)
    return Found(
        Event(verb.word, item.role, noun.word, known, item.whole), len(known) == len(given), notes
    )


def require_event(
    evidence: Evidence, lexicon: Lexicon, item: Item, *, nearest: bool = True
) -> tuple[Event, str]:
    """The event of a single query, and its note. An unknown word is an error."""
    words = [
        (item.verb, roles.VERB),
        (item.noun, roles.NOUN),
        *((w, roles.NOUN) for _, w in item.given),
    ]
    for text, pos in words:
        if not nearest or lexicon.nearest(text, pos, _kin(evidence)).word is None:
            lexicon.require(text, pos)
    found = find_words(evidence, lexicon, item, nearest=nearest)
    assert found.event is not None
    return found.event, join_notes(found.notes) or ""


def score_items(
    evidence: Evidence, lexicon: Lexicon, items: Sequence[Item], methods: Sequence[Method]
) -> tuple[list[list[float | None]], list[str | None]]:
    """A column of scores for each method, and the notes."""
    found = cache(
        lambda nearest: [find_words(evidence, lexicon, i, nearest=nearest) for i in items]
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
        column: list[float | None] = [None] * len(items)
        answers = method.score(evidence, events, [items[row] for row in rows]) if rows else []
        for row, (value, note) in zip(rows, answers, strict=True):
            column[row] = value
            notes[row].append(note)
        columns.append(column)
    return columns, list(map(join_notes, notes))


def sign_methods(
    evidence: Evidence, lexicon: Lexicon, methods: Sequence[Method], **more: object
) -> str:
    return sign(evidence, {**settings_of(evidence, methods), **more, "words": lexicon.mode})
