"""English *a* and *an*, which go by sound."""

import re

#: The words that start with a vowel in speech, whatever their spelling.
_WORD_WITH_VOWEL = re.compile(
    r"(?!u[bcfklrstv][aeiou]|ukr|uni(?![dmn])|unan|eu|ewe|ouija|once|one(?![a-z]))[aeiou]"
    r"|h(?:our|onest|onou?r|eir)"
)
#: The letters and numbers whose names do: *ess*, *eight*.
_NAME_WITH_VOWEL = re.compile(r"[AEFHILMNORSX]|8|1[18](?!\d)")
#: What is spelt out: *SUV*, *FBI*, *MP3*, *X-ray*; but not *NATO* or *LASER*.
_SPELT_OUT = re.compile(r"(?:[A-Z]{1,3}|[^\WAEIOUa-z]+)s?(?![A-Za-z])|[a-z]-|\d")


def takes_an(word: str) -> bool:
    """*An hour* and *an SUV*; but *a ewe* and *a unicorn*."""
    if _SPELT_OUT.match(word):
        return bool(_NAME_WITH_VOWEL.match(word.upper()))
    return bool(_WORD_WITH_VOWEL.match(word.lower()))


def with_article(before: str, word: str) -> str:
    """The text before a word, with any *a* or *an* at its end made to suit that word."""
    return re.sub(r"\b([Aa])n? $", r"\1n " if takes_an(word) else r"\1 ", before)
