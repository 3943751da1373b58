"""Nouns whose count a parser has split: it takes *leaves* for *leaf* or for *leave*, by guess."""

import re
from collections.abc import Mapping

from verbfit import roles
from verbfit.notes import Kind, Notes
from verbfit.reading.english.writing import plural
from verbfit.spaces.resources import Resources

#: Another noun with less than this share of the first one's count is not worth a note.
_SLIGHT = 0.1


def split_counts(resources: Resources, noun: int, seen: Mapping[int, float]) -> Notes:
    """A note for each noun that shares a form with this one, and was `seen` in the slot too."""
    counts, inflections = resources.counts, resources.inflections
    if not counts.language.is_english:
        return ()
    word, form_of_other = counts.word(noun), dict[int | None, str]()
    for form in (word, plural(word), re.sub("is$", "es", word)):
        as_lemma = counts.index(roles.NOUN).get(form)
        lemmas = inflections.lemmas_of(form, roles.NOUN)
        if form == word or noun in lemmas:
            form_of_other |= dict.fromkeys([*lemmas, as_lemma], form)
    least = max(1, _SLIGHT * seen.get(noun, 0))
    return tuple(
        Kind.SPLIT_COUNT(form, word, counts.word(other), int(seen[other]))
        for other, form in form_of_other.items()
        if other is not None and other != noun and seen.get(other, 0) > least
    )
