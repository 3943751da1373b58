"""From stimuli to the passages that `vf3` judges."""

from collections.abc import Sequence
from typing import NamedTuple

from verbfit import roles
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.vf3 import encoder
from verbfit.measures.vf3.join import Situation
from verbfit.measures.vf3.plain import Noun, PlainEvent, plain_sentence
from verbfit.measures.vf3.score import Passage
from verbfit.notes import EVENT_DOUBTS, Kind, Note, Notes, has_kind
from verbfit.query.finding import Resolved, Words, read_items, resolved
from verbfit.reading.english import dictionary
from verbfit.reading.english.categories import verb_uses
from verbfit.reading.markup import WORD
from verbfit.reading.shortened import modifiers_in
from verbfit.reading.stimulus import Item, Stimulus, Text
from verbfit.spaces.resources import Resources
from verbfit.words.lemmatiser import Lemmatiser, bare_verb
from verbfit.words.spellings import in_american, in_preferred
from verbfit.words.typed import MAX_LENGTH

#: The encoder has read too little of a word that is rarer than this, on the Zipf scale.
_LEAST_ZIPF = 2.0


class Prepared(NamedTuple):
    """A stimulus, ready to be judged."""

    #: None if it has no text, or its target is unknown.
    passage: Passage | None
    #: Whether all the words of its event are known.
    can_have_verdict: bool
    #: What holds whoever judges it; and how its words were read for `vf2`.
    notes: Notes
    event_notes: Notes


def _is_known(resources: Resources, word: str) -> bool:
    """Whether the lexicon or the encoder can know a word. A name needs no knowing."""
    form = word.lower().removesuffix("'s")
    if "-" in form or "'" in form:
        return all(_is_known(resources, part) for part in form.partition("'")[0].split("-"))
    if word[:1].isupper() or not form.isalpha() or dictionary.is_ordinary(form):
        return True
    if encoder.is_one_piece(form) or open_lexicon(resources).nouns.own(dictionary.singular(form)):
        return True
    import wordfreq

    return bool(wordfreq.zipf_frequency(form, "en") >= _LEAST_ZIPF)


def _in_one_spelling(item: Item) -> Item:
    return item._replace(
        verb=in_preferred(item.verb, roles.VERB),
        noun=in_preferred(item.noun, roles.NOUN),
        given=tuple((role, in_preferred(noun, roles.NOUN)) for role, noun in item.given),
    )


def _lemma(lemmatiser: Lemmatiser, typed: str) -> str:
    """The dictionary form of the verb as it was typed, never of one that stands in for it."""
    head, space, rest = bare_verb(typed).partition(" ")
    word = lemmatiser.read(head, roles.VERB).word
    if word is not None:
        return lemmatiser.counts.word(word) + space + rest
    uses = verb_uses(head)
    return (head if "VB" in uses else next(iter(uses.values())).lemma) + space + rest


def _plain(resources: Resources, lemmatiser: Lemmatiser, item: Item, words: Words) -> Text:
    typed = {item.role: item.noun, **dict(item.given)}
    nouns = {
        role: Noun(text, match.word, has_kind(match.notes, Kind.NAME))
        for (role, text), match in zip(typed.items(), words.nouns.values(), strict=True)
        if WORD.search(text)
    }
    is_negated = has_kind(words.verb.notes, Kind.NEGATED)
    target = None if item.whole else item.role
    event = PlainEvent(_lemma(lemmatiser, item.verb), words.verb.word, is_negated, nouns, target)
    return plain_sentence(resources, event)


def _situation(stimulus: Stimulus, event: Resolved) -> Situation:
    item = stimulus.item
    if stimulus.context:
        return Situation.CONTEXT
    cells = () if stimulus.text else (item.noun, *dict(item.given).values())
    says_more = has_kind(event.notes, Kind.SET_ASIDE, Kind.NEGATED, Kind.SEQUEL)
    if says_more or not event.complete or any(map(modifiers_in, cells)):
        return Situation.MORE_WORDS
    return Situation.BARE if item.given else Situation.ONE_NOUN


def _as_read(stimulus: Stimulus, sentence: Text) -> Text:
    """The context and the sentence as one text, in one spelling."""
    if sentence.is_whole:
        parts = (stimulus.context, sentence.text, stimulus.sequel)
        return Text.whole(in_american(" ".join(filter(None, parts))))
    text, start, stop = sentence.after(stimulus.context)
    before, target, after = map(in_american, (text[:start], text[start:stop], text[stop:]))
    return Text(before + target + after, len(before), len(before + target))


def _strangers(resources: Resources, texts: Sequence[str]) -> list[Note]:
    words = (word for text in texts for word in WORD.findall(text.replace("_", " ")))
    return [Kind.STRANGER(word) for word in words if not _is_known(resources, word)]


def _has_words(item: Item) -> bool:
    cells = (item.verb, item.noun, *dict(item.given).values())
    is_filled = bool(item.role and WORD.search(item.verb) and WORD.search(item.noun))
    return is_filled and max(map(len, cells)) <= MAX_LENGTH and not item.role.startswith("case:")


def _unmatched(stimulus: Stimulus, item: Item, words: Words) -> list[str]:
    """The words of the event that neither the model nor its lexicon has, as they were typed."""
    if stimulus.text and item.is_empty:
        return [stimulus.text.target]
    verb = item.typed[0] if item.typed else item.verb
    texts = (verb, item.noun, *dict(item.given).values())
    matches = (words.verb, *words.nouns.values())
    unmatched = [text for text, match in zip(texts, matches, strict=True) if match.word is None]
    if stimulus.text is None:
        return [text.lower() for text in unmatched]  # In a cell, a capital proves no name.
    return unmatched


def _other_words(stimulus: Stimulus, item: Item) -> list[str]:
    """What a row's sentence or its cells say besides the event's verb and bare nouns."""
    nouns = (item.noun, *dict(item.given).values())
    if stimulus.text is None:
        return [word for cell in nouns for word in modifiers_in(cell)]
    of_event = WORD.findall(" ".join([*nouns, *(item.typed or ())[:1]]))
    return [word for word in WORD.findall(stimulus.text.text) if word not in of_event]


def _prepared(
    resources: Resources, lemmatiser: Lemmatiser, stimulus: Stimulus, item: Item, words: Words
) -> Prepared:
    event = resolved(item, words)
    if stimulus.text is None and not _has_words(item):
        return Prepared(None, False, event.notes, ())
    sentence = stimulus.text or _plain(resources, lemmatiser, item, words)
    strangers = _strangers(resources, _unmatched(stimulus, item, words))
    if strangers and event.event is None:
        return Prepared(None, False, tuple(strangers), ())
    strangers += _strangers(resources, _other_words(stimulus, item))
    notes = tuple(strangers)
    if stimulus.text is None:
        notes += (
            *(note for note in item.notes if note.kind is Kind.NOT_GIVEN),
            Kind.JUDGED_AS(sentence.text),
        )
    if stimulus.sequel and not sentence.is_whole:
        notes += (Kind.SEQUEL(),)
    is_doubtful = has_kind(event.notes, *EVENT_DOUBTS)
    passage = Passage(
        _as_read(stimulus, sentence),
        None if is_doubtful else event.event,
        _situation(stimulus, event),
        bool(item.loose),
    )
    return Prepared(passage, not strangers, notes, event.notes)


def prepare(
    resources: Resources, lemmatiser: Lemmatiser, stimuli: Sequence[Stimulus]
) -> list[Prepared]:
    items = [stimulus.item for stimulus in stimuli]
    if lemmatiser.reads_phrases:
        items = list(map(_in_one_spelling, items))
    words = read_items(resources, lemmatiser, items, "lexicon")
    return [
        _prepared(resources, lemmatiser, *row) for row in zip(stimuli, items, words, strict=True)
    ]
