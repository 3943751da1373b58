"""Which nouns can stand in an English gap, and in what form: *three oxen*, *too much hay*."""

import re
from enum import Flag, auto
from typing import NamedTuple

from verbfit.languages import word_set
from verbfit.reading.english import dictionary
from verbfit.reading.english.writing import plural
from verbfit.reading.markup import WORD
from verbfit.reading.stimulus import Argument, Frame


class Gap(Flag):
    """The sorts of noun that a gap allows."""

    #: *A spoon*; *much hay*; and *the sun*, which is neither.
    COUNT = auto()
    MASS = auto()
    UNIQUE = auto()
    PLURAL = auto()
    SINGULAR = COUNT | MASS | UNIQUE
    BARE = MASS | PLURAL
    ANY = SINGULAR | PLURAL


def _each(words: str, gap: Gap) -> dict[str, Gap]:
    return dict.fromkeys(word_set(words), gap)


_AFTER_DETERMINER = {
    **_each("a an one each every another either neither", Gap.COUNT),
    **_each("many several few fewer both these those dozen numerous various", Gap.PLURAL),
    **_each("much less", Gap.MASS),
    **_each("this that", Gap.SINGULAR),
    **_each("the my your his her its our their no whose which", Gap.ANY),
    **_each("some any enough more most all such", Gap.BARE),
}
#: By the word before *of*.
_AFTER_OF = {
    **_each(
        "pair pairs couple number dozens hundreds thousands herd flock swarm crowd group team row "
        "set series collection bunch",
        Gap.PLURAL,
    ),
    **_each(
        "piece pieces slice slices bit drop sip cup cups glass glasses mug bottle bottles pint "
        "litre liter gallon spoonful pinch loaf amount deal",
        Gap.MASS,
    ),
}
_AGREEING = _each("is was has does", Gap.SINGULAR) | _each("are were have do", Gap.PLURAL)
#: These are counted, though their plural is their singular.
_UNCHANGING = word_set(
    "sheep deer reindeer moose elk bison fish goldfish salmon trout cod tuna aircraft spacecraft "
    "series species"
)


class NounForms(NamedTuple):
    """How one noun is written, and the gaps that it suits as it is."""

    text: str
    suits: Gap
    #: Its plural, if it can be counted; and whether that is how it is usually met, as *socks* are.
    plural: str | None = None
    is_mostly_plural: bool = False

    def in_gap(self, gap: Gap) -> str | None:
        if Gap.PLURAL in gap and (self.is_mostly_plural or not self.suits & gap):
            return self.plural
        return self.text if self.suits & gap else None


def _tokens(form: str, tag: str) -> int:
    return use.tokens if (use := dictionary.uses(form).get(tag)) else 0


def is_plural(word: str) -> bool:
    """*Socks*, *cattle* and *scissors* are; *sheep* need not be."""
    word = word.lower().rpartition(" ")[2]
    uses = dictionary.likely_uses(word)
    if word in _UNCHANGING or "NNS" not in uses:
        return False
    return "NN" not in uses or 2 * uses["NNS"].tokens > uses["NN"].tokens


def noun_forms(text: str, *, is_stuff: bool, is_being: bool) -> NounForms:
    """By how often the corpus has the noun in the plural, and with no article."""
    word = text.lower().rpartition(" ")[2]
    if is_plural(word):
        return NounForms(text, Gap.PLURAL, text)
    if word in _UNCHANGING:
        return NounForms(text, Gap.COUNT, text)
    many = 0 if plural(word) == word else _tokens(plural(word), "NNS")
    plural_share = many / max(1, many + _tokens(word, "NN"))
    bare_share = dictionary.bare_share(word)
    # The dictionary gives a noun that is not counted itself for a plural.
    if is_stuff or (plural_share < 0.02 and "NNS" in dictionary.uses(word)):
        return NounForms(text, Gap.MASS if bare_share >= 0.25 else Gap.UNIQUE)
    if plural_share < 0.02 and bare_share >= 0.6 and not is_being:
        return NounForms(text, Gap.MASS)
    # The corpus may lack the plural of a rarer noun, but shows that it takes an article.
    is_rare = _tokens(word, "NN") < 300
    if plural_share >= 0.1 or (bare_share < 0.45 and (plural_share >= 0.02 or is_rare)):
        return NounForms(text, Gap.COUNT, plural(text), plural_share > 0.8 and not is_being)
    return NounForms(text, Gap.UNIQUE)


def _of_determiner(word: str) -> Gap | None:
    if word.endswith("'s"):
        return Gap.ANY
    if word != "one" and (word.isdigit() or dictionary.is_a(word.split("-")[0], "Numbers")):
        return Gap.COUNT if word == "1" else Gap.PLURAL
    return _AFTER_DETERMINER.get(word)


def _reports_speech(word: str) -> bool:
    return any(dictionary.is_a(use.lemma, "Says") for use in dictionary.uses(word).values())


def _by_what_precedes(sentence: str, noun: Argument) -> Gap:
    """It goes by the determiner, which stands before any adjectives."""
    words = list(WORD.finditer(sentence[: noun.span.start].replace("s' ", "'s ").lower()))
    start = min((word.start for word in noun.modifiers), default=noun.span.start)
    while words and not _of_determiner(words[-1][0]):
        if words[-1].start() < start and not dictionary.is_a(words[-1][0], "degree"):
            break
        words.pop()
    *_, third, second, last = ["", "", "", *(word[0] for word in words)]
    if last == "of":
        return _AFTER_OF.get(second, Gap.BARE)
    if last == "that" and _reports_speech(second):
        return Gap.BARE
    gap = _of_determiner(last) or Gap.BARE
    if gap is Gap.ANY and second == "of":  # *One of the*, *a herd of the*, *much of the*.
        whole = _AFTER_OF.get(third) or _of_determiner(third) or Gap.ANY
        return Gap.PLURAL if whole is Gap.COUNT else whole
    return gap


def _by_agreement(sentence: str, noun: Argument, event: Frame) -> Gap:
    """It goes by the first word of the verb that follows."""
    between = WORD.findall(sentence[noun.span.stop : event.span.start].lower())
    if noun.span.start > event.span.start:
        between = WORD.findall(sentence[noun.span.stop :].lower())[:2]
        is_relative = bool(between[1:]) and dictionary.is_a(between[0], "rel")
        return _AGREEING.get(between[1], Gap.ANY) if is_relative else Gap.ANY
    for word in (re.sub("n't$", "", word) for word in between):
        if word in _AGREEING:
            return _AGREEING[word]
        if word in ("had", "to") or dictionary.is_a(word, "modal"):
            return Gap.ANY
    tags = dictionary.likely_uses(event.span.text.lower().split()[0])
    if "VBD" in tags or not tags.keys() & {"VB", "VBZ"}:
        return Gap.ANY
    return Gap.SINGULAR if "VBZ" in tags else Gap.PLURAL


def gap_of(sentence: str, noun: Argument, event: Frame) -> Gap:
    """What could stand in place of `noun`, which is an argument of `event`."""
    gap = _by_what_precedes(sentence, noun)
    return gap & _by_agreement(sentence, noun, event) or gap
