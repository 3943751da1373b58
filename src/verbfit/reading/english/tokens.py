"""The words of an English sentence, with contractions undone and fixed phrases joined."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from verbfit.reading.english.dictionary import closed_classes, uses
from verbfit.reading.stimulus import Span, Text
from verbfit.words import names
from verbfit.words.phrases import IDIOMS

_ABBREVIATIONS = "|".join(sorted({*names.SHORT_TITLES, *names.SUFFIXES, "st", "mt", "inc", "ltd"}))
_TOKEN = re.compile(
    rf"""(?:[^\W\d]\.){{2,}} | [A-HJ-Z]\.(?=\ [A-Z]) | (?i:{_ABBREVIATIONS})\.
    | [$\xa3\u20ac]?\d+(?:[.,:/]\d+)*%?(?![\w-])
    | (?<=\w\ )'(?:s|re|ve|ll|d|m)\b
    | \w+(?:[-'&]\w+)* | (?<=s)'(?=\ \w) | -{{2,}} | \.{{2,}} | [^\s'\u2018]""",
    re.VERBOSE,
)
_QUOTES = '"\u201c\u201d'
_CLITIC = re.compile(r"(\w[\w'-]*?)(n't|'(?:s|re|ve|ll|d|m))")
#: Contractions as they are typed with no apostrophe. *Well*, *were* and their like are words.
_RUN_TOGETHER = re.compile(
    r"(do|does|did|is|are|was|were|has|have|had|could|would|should|must|ca|wo|ai)(nt)"
    r"|(he|she|that|there|who|what)(s)|(you|they)(re|ll|ve|d)|(i|we)(ve)|(i)(m)"
)
_SPOKEN = {
    "cannot": (3, "can", "not"),
    "gonna": (3, "going", "to"),
    "wanna": (3, "want", "to"),
    "gotta": (3, "got", "to"),
    "let's": (3, "let", "us"),
}
_LONGEST_PHRASE = 4


class Token(NamedTuple):
    """A word where it stands."""

    span: Span
    #: As the dictionary has it: in lower case, and *n't* for the end of *didnt*.
    word: str
    is_marked: bool

    @property
    def has_capital(self) -> bool:
        return self.span.text[0].isupper()

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.word))

    @property
    def stem(self) -> str:
        """What comes after its last hyphen, unless the dictionary has it whole."""
        return self.word if uses(self.word) else self.word.rpartition("-")[2] or self.word


def _parts(span: Span) -> Iterator[tuple[Span, str]]:
    """A contraction as its two words; any other word as itself."""
    word = span.text.lower()
    if word in _SPOKEN:
        cut, first, second = _SPOKEN[word]
    elif clitic := _CLITIC.fullmatch(word):
        cut, first, second = len(clitic[1]), clitic[1], clitic[2]
    elif contraction := _RUN_TOGETHER.fullmatch(word):
        first, ending = filter(None, contraction.groups())
        cut, second = len(first), "n't" if ending == "nt" else f"'{ending}"
    else:
        yield span, word
        return
    if not span.text[cut:]:  # A capital whose small letter is longer.
        yield span, word
        return
    yield Span(span.text[:cut], span.start), first
    yield Span(span.text[cut:], span.start + cut), second


def _phrase_length(words: list[str]) -> int:
    """How many of the words, from the first, act as one: three for *in front of the*."""
    for length in range(len(words), 1, -1):
        if closed_classes(" ".join(words[:length])):
            return length
        lemmas = {use.lemma for tag, use in uses(words[0]).items() if tag.startswith("VB")}
        if any(" ".join([lemma, *words[1:length]]) in IDIOMS for lemma in lemmas):
            return length
    return 1


def tokens_of(text: Text) -> list[Token]:
    spans = (Span(match[0], match.start()) for match in _TOKEN.finditer(text.text))
    parts = [part for span in spans if span.text not in _QUOTES for part in _parts(span)]
    words = [word for _, word in parts]
    tokens, place = [], 0
    while place < len(parts):
        stop = place + _phrase_length(words[place : place + _LONGEST_PHRASE])
        start, end = parts[place][0].start, parts[stop - 1][0].stop
        # A mark on the noun of *in front of* shows that it is meant as a noun.
        if not text.is_whole and start < text.start < end and text.stop < end:
            stop, end = place + 1, parts[place][0].stop
        is_marked = not text.is_whole and start < text.stop and end > text.start
        tokens.append(
            Token(Span(text.text[start:end], start), " ".join(words[place:stop]), is_marked)
        )
        place = stop
    return tokens
