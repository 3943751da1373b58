"""Noticing that a text is not English, before it gets an English verdict."""

import re
import unicodedata
from functools import cache

from verbfit.reading.english.dictionary import closed_classes, is_a, uses
from verbfit.words import names

_WORD = re.compile(r"[^\W\d_]+")
#: The languages in Latin letters that wordfreq has lists for.
_OTHERS = "de nl fr es it pt sv da nb pl cs ro fi hu tr id ca sk sl sh lt lv is ms fil vi".split()
#: Another language wins if its list has the words this much more often, in mean Zipf units.
_MARGIN = 0.5
#: The Zipf frequency of a word that a list lacks.
_UNSEEN = 2.0
#: A word that the English corpus has so often, and not as a name, raises no suspicion.
_COMMON = 50


def _is_common(word: str) -> bool:
    tokens = sum(use.tokens for tag, use in uses(word).items() if tag != "NNP" and use.is_listed)
    return tokens >= _COMMON or bool(closed_classes(word))


@cache
def _zipf_of(language: str) -> dict[str, float]:
    import wordfreq

    bands = wordfreq.get_frequency_list(language, "small")
    return {word: 9 - band / 100 for band, words in enumerate(bands) for word in words}


def _mean_zipf(words: list[str], language: str) -> float:
    return sum(_zipf_of(language).get(word, _UNSEEN) for word in words) / len(words)


def is_foreign(text: str) -> bool:
    """True of *De man drinkt water*, but not of *The chef sliced the jalapeño*."""
    letters = [letter for letter in text if letter.isalpha()]
    if not text.isascii():
        others = sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
        if 2 * others > len(letters):
            return True
    typed = _WORD.findall(text)
    words = [word.casefold() for word in typed]
    # The lists take a second to load, so English is let through at the first good sign.
    rare = [word for word in typed if word.islower() and not _is_common(word)]
    if not rare:
        return False
    if not (_is_common(words[0]) or names.is_given(words[0])):
        rare.append(words[0])
    has_english_word = any(is_a(word, "English") for word in words)
    if len(rare) < len(words) * (0.6 if has_english_word else 0.25):
        return False
    english = _mean_zipf(words, "en")
    return any(_mean_zipf(words, language) > english + _MARGIN for language in _OTHERS)
