"""From typed items to events in the model's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from verbfit import roles
from verbfit.errors import NoScoreError
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.events import Event
from verbfit.measures.vf1.score import Vf1
from verbfit.measures.vf2.score import assess
from verbfit.notes import Kind, Note, Notes, worded
from verbfit.reading.stimulus import Item
from verbfit.spaces.resources import Resources
from verbfit.words import backoff, phrases
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.words.typed import Match, contents, tidy


@dataclass(frozen=True)
class Words:
    """An item's verb, and its nouns by the model's roles, the target first."""

    verb: Match
    nouns: dict[str, Match]
    notes: Notes

    @property
    def role(self) -> str:
        return next(iter(self.nouns))


@dataclass(frozen=True)
class Resolved:
    """An item in the model's words."""

    #: None if the verb, the role or the noun is missing. Unknown other arguments are left out.
    event: Event | None
    complete: bool
    notes: Notes
    #: The event without the phrases that may belong to a noun.
    firm_event: Event | None = None


class _Finder:
    """Finds words as a method does that `needs` so much; see `Method`."""

    def __init__(self, resources: Resources, lemmatiser: Lemmatiser, needs: str) -> None:
        self._lemmatiser, self._backs_off = lemmatiser, needs in ("nearest", "lexicon")
        self._kin = resources.taxonomy.kin if resources.taxonomy else None
        self._lexicon = open_lexicon(resources) if needs == "lexicon" else None
        self._word = cache(self._find_word)

    def _find_word(self, text: str, pos: str, cased: bool) -> Match:
        lemmatiser, lexicon = self._lemmatiser, self._lexicon
        match = lemmatiser.read(text, pos, cased=cased)
        if lexicon:
            has_entry = lexicon.verbs.__contains__ if pos == roles.VERB else lexicon.nouns.own
            match = backoff.in_listed_spelling(lemmatiser, text, pos, match, has_entry)
        if self._backs_off:
            match = backoff.nearest(lemmatiser, text, pos, match, self._kin)
        if not lexicon:
            return match._replace(entry="")
        if pos == roles.VERB:
            return backoff.listed_verb(lemmatiser, text, match, has_entry)
        return backoff.with_entry(lemmatiser, text, match, lexicon.nouns.kinds_of)

    def _noun(self, text: str, modifier: str, acted_on_by: str, cased: bool) -> Match:
        if modifier and self._lexicon:
            # The grammar knows only the bundled compounds, and a user's lexicon may have more.
            compound = self._word(f"{modifier} {text}", roles.NOUN, cased)
            if compound.entry.startswith(f"{modifier.lower()} "):
                return compound._replace(notes=(Kind.READ_AS(text, compound.entry),))
        meant = text
        if self._lemmatiser.reads_phrases and "of" in text.lower():
            meant = contents(text, acted_on_by)
        match = self._word(meant, roles.NOUN, cased)
        if meant == text:
            return match
        return match._replace(notes=(Kind.CONTENTS(tidy(text), meant), *match.notes))

    def words(self, item: Item) -> Words:
        counts, cased = self._lemmatiser.counts, not item.verb.lstrip()[:1].isupper()
        verb = self._word(item.verb, roles.VERB, True)
        lemma = "" if verb.word is None else counts.word(verb.word)
        typed, modifiers = {item.role: item.noun, **dict(item.given)}, dict(item.modifiers)
        nouns: dict[str, Match] = {}
        notes = []
        for role, text in typed.items():
            counted = phrases.counted_role(counts, role)
            if counted != role and counted in (*typed, *nouns):
                counted = role
            if counted != role:
                notes.append(Kind.READ_AS(roles.preposition(role), roles.preposition(counted)))
            acted_on_by = lemma if role == roles.PATIENT else ""
            nouns[counted] = self._noun(text, modifiers.get(role, ""), acted_on_by, cased)
        return Words(verb, nouns, tuple(notes))


def _event(verb: int, role: str, noun: Match) -> Event:
    assert noun.word is not None
    return Event(verb, role, noun.word, entries=((role, noun.entry),) if noun.entry else ())


def _settle(resources: Resources, items: Sequence[Words], needs: str) -> None:
    """Of a noun's readings, keep the one that suits its verb best, as a reader would."""
    doubtful = [
        (words, role, {_event(words.verb.word, role, one): one for one in (noun, *noun.rivals)})
        for words in items
        for role, noun in words.nouns.items()
        if noun.rivals and words.verb.word is not None and role
    ]
    if not (events := list({event: None for *_, readings in doubtful for event in readings})):
        return
    if needs == "lexicon":
        values = assess(open_lexicon(resources), events).fit
    else:
        values = np.nan_to_num(Vf1(resources).event_log_odds(events), nan=-np.inf)
    fit = dict(zip(events, values.tolist(), strict=True))
    for words, role, readings in doubtful:
        words.nouns[role] = readings[max(readings, key=fit.__getitem__)]


def read_items(
    resources: Resources, lemmatiser: Lemmatiser, items: Sequence[Item], needs: str
) -> list[Words]:
    words = list(map(_Finder(resources, lemmatiser, needs).words, items))
    _settle(resources, words, needs)
    return words


def _still_true(item: Item, words: Words) -> Iterator[Note]:
    """The item's notes, but a modifier that made a compound with its noun was not set aside."""
    used = {noun.entry.split()[0] for noun in words.nouns.values() if " " in noun.entry}
    for note in item.notes:
        if note.kind is not Kind.SET_ASIDE or not (used and item.modifiers):
            yield note
            continue
        [stretches] = note.details
        assert isinstance(stretches, tuple)
        kept = (" ".join(w for w in text.split() if w.lower() not in used) for text in stretches)
        if left := tuple(filter(None, kept)):
            yield Kind.SET_ASIDE(left)


def resolved(item: Item, words: Words) -> Resolved:
    if item.is_empty:
        return Resolved(None, False, item.notes)
    target, *_ = words.nouns.values()
    notes = (*_still_true(item, words), *words.notes, *words.verb.notes)
    notes += tuple(note for match in words.nouns.values() for note in match.notes)
    if not item.role:
        notes += (Kind.NOT_GIVEN("role"),)
    if words.verb.word is None or target.word is None or not item.role:
        return Resolved(None, False, notes)
    _, *known = ((role, noun.word) for role, noun in words.nouns.items() if noun.word is not None)
    entries = tuple((role, noun.entry) for role, noun in words.nouns.items() if noun.entry)
    event = Event(words.verb.word, words.role, target.word, tuple(known), item.whole, entries)
    roles_as_typed = dict(zip(words.nouns, (item.role, *dict(item.given)), strict=True))
    firm = tuple(pair for pair in known if roles_as_typed[pair[0]] not in item.loose)
    return Resolved(event, len(known) == len(item.given), notes, event._replace(given=firm))


def find_words(
    resources: Resources, lemmatiser: Lemmatiser, items: Sequence[Item], needs: str
) -> list[Resolved]:
    return list(map(resolved, items, read_items(resources, lemmatiser, items, needs)))


def require_event(
    resources: Resources, lemmatiser: Lemmatiser, item: Item, needs: str
) -> tuple[Event, Notes]:
    """The event of a single query, and its notes. An unknown word is an error."""
    [words] = read_items(resources, lemmatiser, [item], needs)
    if words.verb.word is None:
        lemmatiser.require(item.verb, roles.VERB)
    texts = [item.noun, *dict(item.given).values()]
    for text, noun in zip(texts, words.nouns.values(), strict=True):
        if noun.word is None:
            lemmatiser.require(contents(text, ""), roles.NOUN)
            lemmatiser.require(text, roles.NOUN)
    result = resolved(item, words)
    if result.event is None:
        raise NoScoreError(f"No score: {worded(result.notes)}.")
    return result.event, result.notes
