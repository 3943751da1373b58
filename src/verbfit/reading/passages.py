"""Cutting a passage into its sentences."""

import re

from verbfit.reading.english.dictionary import closed_classes
from verbfit.reading.stimulus import Text
from verbfit.words import names

_END = re.compile(r"""(?P<word>[\w.]*?)\s*(?P<stop>[.!?]+)(?P<quote>["'\u201d)]*)\s+(?=\W*(\w*))""")
#: After one of these, a full stop never ends the sentence; after the others, it may.
_BEFORE_A_NAME = names.SHORT_TITLES | {"st", "mt", "vs", "e.g", "i.e"}
_ABBREVIATIONS = names.SUFFIXES | {"etc", "inc", "ltd"}


def _is_end(match: re.Match[str]) -> bool:
    word, following = match["word"].lower(), match[4]
    if match["quote"] and following[:1].islower():  # "Stop!" she said.
        return False
    if match["stop"] != ".":
        return "." not in match["stop"] or following[:1].isupper()
    if word in _BEFORE_A_NAME:
        return False
    if word in _ABBREVIATIONS or "." in word or (len(word) == 1 and word.isalpha()):
        # *At 6 a.m. the baker* goes on, and so does *J. K. Marsh*; *plan B. The* does not.
        return (
            len(following) > 1 and following.istitle() and bool(closed_classes(following.lower()))
        )
    return True


def sentence_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _END.finditer(text) if _is_end(match))]


def split_at(text: Text, start: int, stop: int) -> tuple[str, Text, str]:
    """What comes before `start`; the sentence from there to `stop`, with its mark; and the rest."""
    sentence = text.text[start:stop].rstrip()
    if text.is_whole:
        middle = Text.whole(sentence)
    else:
        middle = Text(sentence, text.start - start, text.stop - start)
    return text.text[:start].rstrip(), middle, text.text[stop:]


def candidates(text: Text) -> list[tuple[str, Text, str]]:
    """The sentence that has the mark; or with no mark, each in turn from the last."""
    starts = sentence_starts(text.text)
    stops = [*starts[1:], len(text.text)]
    if text.is_whole:
        return [split_at(text, *ends) for ends in zip(starts, stops, strict=True)][::-1]
    start = max(start for start in starts if start <= text.start)
    return [split_at(text, start, min(stop for stop in stops if stop >= text.stop))]
