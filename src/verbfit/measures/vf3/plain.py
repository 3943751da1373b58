"""Words in columns as their plain English sentence, such as *The chef sliced the onion*."""

from functools import partial
from typing import NamedTuple

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Floats
from verbfit.reading.english import dictionary
from verbfit.reading.english.dictionary import closed_classes
from verbfit.reading.english.writing import past_tense
from verbfit.reading.stimulus import Text, in_plain_order
from verbfit.spaces.resources import Resources
from verbfit.words.typed import MARKS, tidy

#: A verb gets an object where none is given, if it has one in this share of its uses.
_MOSTLY_TRANSITIVE = 0.4
_SUBJECTS = {"me": "I", "i": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_OBJECTS = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
#: A cell that starts with a word of one of these classes needs no article.
_DETERMINED = {"det", "pronoun.sg", "pronoun.pl", "who"}


class Noun(NamedTuple):
    """A cell, and what the model makes of it."""

    text: str
    word: int | None
    is_name: bool


class PlainEvent(NamedTuple):
    """What a plain sentence is made from."""

    #: In its dictionary form; and its number in the model, if it has one.
    lemma: str
    verb: int | None
    is_negated: bool
    nouns: dict[str, Noun]
    #: The role to mark, if any.
    target: str | None


def _phrase(role: str, noun: Noun) -> tuple[str, str]:
    """What comes before a noun's own words, such as *the*; and those words."""
    typed = tidy(noun.text.replace("_", " ")).strip(MARKS)
    if noun.is_name:
        return "", typed if typed.istitle() or len(typed) < 4 else typed.title()
    first, _, rest = typed.lower().partition(" ")
    if not rest and first in _SUBJECTS | _OBJECTS:
        return "", (_SUBJECTS if role == roles.AGENT else _OBJECTS).get(first, first)
    is_determined = any(closed_classes(first).get(name) == 0 for name in _DETERMINED)
    if rest and (is_determined or first.endswith("'s") or first.isdigit()):
        return first, rest
    # *At noon*, *after lunch*, *with care*.
    stands_bare = roles.is_marked(role) and dictionary.bare_share(typed.lower()) > 0.5
    return ("" if is_determined or stands_bare else "the"), typed.lower()


def _preposition(resources: Resources, role: str, noun: Noun) -> str:
    first = noun.text.lower().split()[0]
    is_whole_phrase = " " in noun.text.strip() and closed_classes(first).get("prep") == 0
    if role in (roles.AGENT, roles.PATIENT) or is_whole_phrase:
        return ""
    if role != roles.LOCATION or noun.word is None or noun.word < 0:
        return roles.preposition(role)
    # One is *on* a beach, *at* a party and *in* a kitchen.
    phrases = roles.ROLES[role].phrases
    uses = [resources.keep(("uses", p), partial(_uses, resources, p))[noun.word] for p in phrases]
    return roles.preposition(phrases[uses.index(max(uses))])


def _uses(resources: Resources, role: str) -> Floats:
    return np.asarray(resources.profile(role).counts.sum(axis=0))


def _unnamed_object(resources: Resources, event: PlainEvent) -> str:
    """*Someone* or *something*, for a verb that would sound odd with no object."""
    has_phrase = any(map(roles.is_marked, event.nouns))
    head = event.lemma.partition(" ")[0]
    if has_phrase and dictionary.transitivity(head) < 2 * _MOSTLY_TRANSITIVE:
        return ""
    if event.verb is None:
        return "something" if dictionary.transitivity(head) > _MOSTLY_TRANSITIVE else ""
    slot = resources.profile(roles.PATIENT)
    if slot.tokens[event.verb] < _MOSTLY_TRANSITIVE * resources.counts.frequency[event.verb] / 1.5:
        return ""
    is_personal = slot.animate(event.verb) > 0.5 and roles.RECIPIENT not in event.nouns
    return "someone" if is_personal else "something"


def plain_sentence(resources: Resources, event: PlainEvent) -> Text:
    """In the past tense, with *the* before a bare noun, and *someone* for a missing subject."""
    head, space, rest = event.lemma.partition(" ")
    verb = f"did not {head}" if event.is_negated else past_tense(head)
    words: list[str] = []
    start = stop = 0
    for role in in_plain_order({roles.AGENT, roles.PATIENT, *event.nouns}):
        if noun := event.nouns.get(role):
            marker = _preposition(resources, role, noun)
            article, text = _phrase(role, noun)
            if not marker and role not in (roles.AGENT, roles.PATIENT):
                article = ""  # The cell is a whole phrase, such as *in the park*.
            words += filter(None, [marker, article, text])
            if role == event.target:
                stop = len(" ".join(words))
                start = stop - len(text)
        else:
            words += filter(None, ["someone" if not words else _unnamed_object(resources, event)])
        if role == roles.AGENT:
            words.append(verb + space + rest)
    sentence = " ".join(words) + "."
    sentence = sentence[0].upper() + sentence[1:]
    return Text(sentence, start, stop) if stop else Text.whole(sentence)
