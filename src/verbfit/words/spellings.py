"""Words that Britain and America spell differently, and the plainer relatives of particle verbs."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from verbfit import roles

_FOLDER = Path(__file__).parents[1] / "data" / "wordnet"
VARIETIES = AMERICAN, BRITISH = "american", "british"
#: A spelling that is so many Zipf steps rarer than the other is not usual even at home.
_RARITY = {AMERICAN: 0.5, BRITISH: 1.2}


class Spellings(NamedTuple):
    """One form of a word."""

    british: str
    american: str
    #: The one of them that the bundled lexicon knows better.
    preferred: str


def _rows(name: str) -> list[list[str]]:
    return [line.split() for line in (_FOLDER / name).read_text("utf-8").splitlines()[1:]]


@cache
def _by_form() -> dict[tuple[str, str], Spellings]:
    return {
        (form, pos): Spellings(*forms) for pos, *forms in _rows("spellings.txt") for form in forms
    }


def spellings_of(form: str, pos: str) -> Spellings | None:
    """For *neighbors* or *neighbours*, both; for a form in lower case that has only one, None."""
    return _by_form().get((form, pos))


def in_preferred(text: str, pos: str) -> str:
    """With each word as the bundled lexicon knows it best: *doughnuts* for *donuts*."""

    def respelt(word: re.Match[str]) -> str:
        forms = spellings_of(word[0], pos)
        return forms.preferred if forms else word[0]

    return re.sub(r"\b[a-z]+\b", respelt, text)


def in_american(text: str) -> str:
    """*Gray tires* for *grey tyres*. The other way round, *tire* the verb would be spoilt."""

    def respelt(word: re.Match[str]) -> str:
        forms = spellings_of(word[0], roles.NOUN) or spellings_of(word[0], roles.VERB)
        return forms.american if forms else word[0]

    return re.sub(r"\b[a-z]+\b", respelt, text)


def variety_of(text: str) -> str:
    """Whose spelling a text has. It is American unless a word is spelt as only Britain does."""
    for word in re.findall(r"\b[a-z]+\b", text.lower()):
        if any(in_variety(word, pos, AMERICAN) != word for pos in (roles.NOUN, roles.VERB)):
            return BRITISH
    return AMERICAN


def in_variety(word: str, pos: str, variety: str) -> str:
    """As Britain or America spells it; unless that spelling is a rarity, as *programed* is."""
    if pos == roles.VERB and (past := re.fullmatch(r"(\w{2,}[aeiou]l)l?ed", word)):
        forms: Spellings | None = Spellings(f"{past[1]}led", f"{past[1]}ed", word)
    else:
        forms = spellings_of(word, pos)
    if not forms:
        return word
    from wordfreq import zipf_frequency

    wanted, other = forms[:2] if variety == BRITISH else (forms.american, forms.british)
    is_rarity = zipf_frequency(wanted, "en") < zipf_frequency(other, "en") - _RARITY[variety]
    return other if is_rarity else wanted


@cache
def _relatives() -> dict[str, list[str]]:
    return {verb.replace("_", " "): others for verb, *others in _rows("phrasal.txt")}


def relatives_of(particle_verb: str) -> list[str]:
    """Its synonyms, then broader verbs: *jot* and *write* for *jot down*."""
    return _relatives().get(particle_verb, [])
