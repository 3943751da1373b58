"""A sentence less its tags, region marks and needless capitals; and its marked target."""

import html
import re
from collections.abc import Callable

from verbfit.reading.stimulus import Text
from verbfit.words.typed import tidy

_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>")
#: These may stand inside a word. Any other tag parts words.
_INLINE = {"a", "b", "em", "font", "i", "mark", "span", "strong", "sub", "sup", "u"}
_REGIONS = re.compile(r"[|_]|(?<!\d)/|/(?!\d)")
_MARKED = re.compile(r"\*+([^*]+)\*+|\[([^\[\]]+)\]")
_ACRONYM = 4
WORD = re.compile(r"\w+(?:[-']\w+)*")
#: Where a frame leaves room for its target: The chef sliced the ___.
GAP = re.compile(r"_{2,}")


def plain(sentence: str) -> str:
    """Without tags, entities and the marks between regions. `%2C` is PCIbex's comma."""
    sentence = re.sub("%2[Cc]", ",", sentence)
    sentence = _TAG.sub(lambda tag: " " * (tag[1].lower() not in _INLINE), sentence)
    sentence = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), sentence)
    return tidy(_REGIONS.sub(" ", sentence).replace("\\n", " "))


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'\u201d)")[-1:] in (".", "!", "?")


def unmarked(sentence: str) -> tuple[Text, list[str]]:
    """The text with the place of its first mark; and the words of any further marks."""
    text, done = "", 0
    spans: list[tuple[int, int]] = []
    for mark in _MARKED.finditer(sentence):
        text, done = text + sentence[done : mark.start()], mark.end()
        inside = mark[1] or mark[2]
        start, text = len(text) + len(inside) - len(inside.lstrip()), text + inside
        if spans and not text[spans[-1][1] : start].strip():
            start = spans.pop()[0]  # *teddy* *bear* is one mark.
        spans.append((start, len(text.rstrip(" .,;:!?"))))
    text += sentence[done:]
    first, *others = [span for span in spans if span[0] < span[1]] or [(0, len(text))]
    return Text(text, *first), [text[slice(*span)] for span in others]


def with_target(text: Text, word: str | None) -> Text | None:
    """With the mark on the last occurrence of `word`; or with None, on the last word."""
    pattern = WORD if word is None else re.compile(rf"\b{re.escape(plain(word))}(?!\w)", re.I)
    matches = list(pattern.finditer(text.text))
    return Text(text.text, *matches[-1].span()) if matches else None


def recased(text: str, is_name: Callable[[str, str], bool]) -> str:
    """With capitals for names only, if it is all in capitals or has them for emphasis.

    `is_name` is given a word, and the one before it. The length of the text stays the same.
    """
    words = WORD.findall(text)
    is_headline = len(words) > 2 and all(word[0].isupper() for word in words if len(word) > 3)
    is_headline = is_headline and 2 * sum(word[0].isupper() for word in words[1:]) > len(words)
    before = iter(["", *words])

    def recase(match: re.Match[str]) -> str:
        word, previous = match[0], next(before).lower()
        is_initial = len(word) == 1 and text[match.end() :][:1] == "." and not is_headline
        if (
            word == "I"
            or is_initial
            or not (is_headline or word.isupper())
            or len(word.lower()) != len(word)
        ):
            return word
        name = is_name(word.lower().removesuffix("'s"), previous)
        if name and not is_headline and len(word) <= _ACRONYM:
            return word
        return word.capitalize() if name or not match.start() else word.lower()

    return WORD.sub(recase, text)
