"""Text as people type it, and the part of an English noun phrase that is meant."""

import re
import unicodedata
from typing import NamedTuple

from verbfit.languages import word_set
from verbfit.notes import Notes

MAX_LENGTH = 200
#: Punctuation that may stand around a word.
MARKS = " .,;:!?\"'*()\u201c\u201d"
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u2032", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u200b\u2060\ufeff\xad")
)
#: Where the head of an English noun phrase has been passed.
_AFTER_HEAD = re.compile(
    r"(?<=\S) (?:of|in|on|at|with|without|from|for|to|by|near|under|about|who|which|that) ",
    re.IGNORECASE,
)
_PORTIONS = word_set("""
    armful assortment bale ball bar batch billion bit bite blob block bouquet bunch bundle chunk
    cloud clove clump cluster coat collection colony couple crowd crumb cube dab dash dollop dose
    dozen drop ear fleet flock fragment gallon gang generation grain gram group gulp half head heap
    helping herd hundred hunk kilo kilogram kind layer length line liter litre litter load loaf lot
    lump million morsel mound number ounce pair panel part party piece pile pinch pint plenty pool
    portion pound puddle puff quart rasher roll row school scoop scrap segment selection series
    serving set sheet shot sip slab slice sliver sort splash sprig stack stick strand string strip
    swarm swig team thousand ton tonne troop tuft type variety wad wedge
""")
_CONTAINERS = word_set("""
    bag barrel basin basket beaker bottle bowl box bucket can canister carafe carton case cask crate
    cup dish drum flask glass goblet jar jug keg ladle mug pack package packet pail pan parcel
    pitcher plate platter pot sack saucer spoon tablespoon tank teaspoon tin tray tub tube tumbler
    vat vial
""")
#: These also name a part of a whole, as in *the head of the school*.
_ALSO_PARTS = word_set("""
    ball bar block case coat collection ear head length line number panel party pool school shot
    sort string team
""")
#: Verbs that act on a container itself, whatever it holds.
_ON_CONTAINERS = word_set("""
    break close cork cover crack crush dent drop empty fill label lift open refill seal shatter shut
    smash uncork unpack unscrew unwrap wrap
""")


class Match(NamedTuple):
    """The word that a text was taken for, or None; and what the user should know."""

    word: int | None
    notes: Notes = ()
    #: Whether the word only stands in for the text, as *person* does for a name.
    stands_in: bool = False
    #: The event lexicon's entry for the text, where that says more than the model's word does.
    entry: str = ""
    #: Other sound readings, among which the verb decides: *axes* may be of *axe* or of *axis*.
    rivals: tuple["Match", ...] = ()


def tidy(text: str) -> str:
    """With single spaces, and plain hyphens and apostrophes."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    return " ".join(text.split())


def up_to_head(phrase: str) -> list[str]:
    """The words of a noun phrase, as far as its head."""
    return _AFTER_HEAD.split(phrase.replace("_", " ").strip(MARKS))[0].split()


def stands_for_contents(noun: str, verb: str, *, definite: bool) -> bool:
    """Whether in *NOUN of X* the verb is about X. With `definite`, it is *NOUN of the X*."""
    forms = {noun, noun.removesuffix("s"), noun.removesuffix("es"), re.sub("ves$", "f", noun)}
    if definite and forms & _ALSO_PARTS:
        return False
    if any(form in _PORTIONS or form.endswith(("ful", "load")) for form in forms):
        return True
    return any(form in _CONTAINERS for form in forms) and verb not in _ON_CONTAINERS


def contents(phrase: str, verb: str) -> str:
    """*Nails* for *a glass of nails*; any other phrase as it is."""
    words = tidy(phrase[: MAX_LENGTH + 1].replace("_", " ")).strip(MARKS).split()
    size = len(up_to_head(" ".join(words)))
    of, after, *_ = *map(str.lower, words[size:]), "", ""
    if of != "of" or len(phrase) > MAX_LENGTH:
        return phrase
    if not stands_for_contents(words[size - 1].lower(), verb, definite=after == "the"):
        return phrase
    return contents(" ".join(words[size + 1 :]), verb)
