"""English names, and compounds whose last word misleads, with the nouns that stand for them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from verbfit.languages import word_set

PERSON = "person"
_DATA = Path(__file__).parents[1] / "data"
#: After one of these, any name is a person's.
SHORT_TITLES = word_set("mr mrs ms mx dr prof rev sgt capt lt col gen sen gov fr")
TITLES = SHORT_TITLES | word_set("miss professor sir lady lord aunt uncle president captain")
#: So is one before these.
SUFFIXES = word_set("jr sr")
_WORDING = {
    "an organisation": "company organization university",
    "an occasion": "day month holiday era event war",
    "a person": PERSON,
    "a language": "language",
    "a text": "book",
}


class Name(NamedTuple):
    """What bears a name."""

    #: The noun that stands for it, such as *city*.
    noun: str
    #: Whether in lower case it may be an ordinary word: *china*, *bill*.
    is_common: bool

    @property
    def kind(self) -> str:
        return next((k for k, nouns in _WORDING.items() if self.noun in nouns.split()), "a place")


@cache
def _from_wordnet() -> pl.DataFrame:
    return pl.read_parquet(_DATA / "wordnet" / "stand-ins.parquet", glob=False)


@cache
def names() -> dict[str, Name]:
    """By their spelling in lower case. Most people's names are not among them."""
    rows = _from_wordnet().filter("is_name").rows()
    found = {text: Name(noun, is_common) for text, noun, _, is_common in rows}
    for line in (_DATA / "names.txt").read_text("utf-8").splitlines()[1:]:
        noun, _, own = line.partition("|")
        for text in (name.replace("_", " ") for name in own.split()):
            found[text] = Name(noun, found[text].is_common if text in found else True)
    return found


@cache
def compounds() -> dict[str, list[str]]:
    """*Teddy bear*, which is no bear, and its like; each with its synonyms and broader nouns."""
    rows = _from_wordnet().filter(~pl.col("is_name")).rows()
    return {text: nouns.split() for text, nouns, *_ in rows}


def is_given(word: str) -> bool:
    """Whether it is a common name of people."""
    return word.lower() in names() and names()[word.lower()].noun == PERSON
