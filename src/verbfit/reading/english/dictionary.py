"""What is known of an English word, wherever it stands: its classes, its forms and its habits.

It is the same for every model. `scripts/build_usage.py` counts the forms and habits in the English
corpus. Nothing here pairs a verb with a noun, so nothing leads the reader to repair an anomaly.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from verbfit.words import names

#: The cost of each class that a word can be of.
Costs = dict[str, float]
NOUN, VERB = "NOUN", "VERB"
#: The cost of a class for a word that is less often of it. *His* is seldom a whole noun phrase.
_LESS_OFTEN, _SELDOM = 0.8, 3.0
_REMEMBERED = 1 << 15
#: The Penn tags that a word may have if it is in no dictionary, by its ending.
_BY_ENDING = {
    "ly": ("RB", "JJ", "NN"),
    "ed": ("VBD", "VBN", "JJ"),
    "ing": ("VBG", "NN", "JJ"),
    "ss": ("NN", "JJ", "VB"),
    "s": ("NNS", "VBZ"),
    "": ("NN", "JJ", "VB"),
}


class Use(NamedTuple):
    """A word form under one Penn tag."""

    lemma: str
    #: How often the corpus has it so.
    tokens: int
    #: Whether a dictionary has it so, and not only a tagger.
    is_listed: bool


@cache
def _word_lists() -> dict[str, Costs]:
    text = (Path(__file__).parent / "words.txt").read_text("utf-8")
    classes: dict[str, Costs] = {}
    for name, words in re.findall(r"^(\S+) = (.*(?:\n .*)*)", text, re.MULTILINE):
        second = _SELDOM if name.startswith("pronoun") else _LESS_OFTEN
        for cost, part in zip((0.0, second), words.split("|"), strict=False):
            for word in part.split():
                classes.setdefault(word.replace("_", " "), {})[name] = cost
    return classes


def is_a(word: str, name: str) -> bool:
    """Whether `words.txt` lists the word under that name."""
    return name in _word_lists().get(word, ())


def closed_classes(word: str) -> Costs:
    """The grammar's classes for a word such as *the*, *before* or *in front of*."""
    return {name: cost for name, cost in _word_lists().get(word, {}).items() if name[0].islower()}


@cache
def _table(name: str) -> tuple[list[str], pl.DataFrame]:
    path = Path(__file__).parents[2] / "data" / "usage" / f"{name}.parquet"
    table = pl.read_parquet(path, glob=False).rechunk()
    return table.to_series().to_list(), table[:, 1:]


def _rows(name: str, word: str) -> list[tuple[Any, ...]]:
    """A table is sorted by its first column, and is searched where it lies."""
    words, table = _table(name)
    start = bisect_left(words, word)
    return table.slice(start, bisect_right(words, word) - start).rows()


@lru_cache(_REMEMBERED)
def uses(form: str) -> dict[str, Use]:
    """By Penn tag: for *saw*, a noun, a verb, and the past of *see*. Empty for an unknown word."""
    return {tag: Use(*rest) for tag, *rest in _rows("forms", form)}


def is_ordinary(form: str) -> bool:
    """Whether a word in lower case is anything but a name."""
    return bool(uses(form).keys() - {"NNP"} or closed_classes(form))


@lru_cache(_REMEMBERED)
def likely_uses(form: str) -> dict[str, Use]:
    """`uses`; or for a word that has none but as a name, what its ending allows."""
    if uses(form).keys() - {"NNP"}:
        return uses(form)
    if (prefixed := re.fullmatch("(re|un|mis|over|out|pre)(.{4,})", form)) and uses(prefixed[2]):
        plain = uses(prefixed[2]).items()  # *Rehung* is like *hung*.
        if verbs := {
            t: Use(prefixed[1] + u.lemma, 0, True) for t, u in plain if t.startswith("VB")
        }:
            return verbs | {"JJ": Use(form, 0, True)}
    ending = next(ending for ending in _BY_ENDING if form.endswith(ending))
    stem = form.removesuffix(ending) if ending in ("ed", "ing", "s") else form
    guess = stem + "e" if re.search("(i[sz]|at|[cuv])$", stem) and ending != "s" else stem
    lemma = next((word for word in (stem, stem + "e", stem[:-1]) if "VB" in uses(word)), guess)
    return {tag: Use(lemma if tag != "JJ" else form, 0, True) for tag in _BY_ENDING[ending]}


def forms_table() -> pl.DataFrame:
    """Every `form`, with its `tag`, `lemma`, `count` and `is_listed`."""
    forms, table = _table("forms")
    return table.with_columns(form=pl.Series(forms))


def singular(noun: str) -> str:
    plural = likely_uses(noun).get("NNS")
    return plural.lemma if plural else noun


@lru_cache(_REMEMBERED)
def habits(lemma: str, pos: str) -> Counter[str]:
    """How often a verb or a noun has each kind of dependent, such as `object` or `prep:on`."""
    return Counter({habit: n for kind, habit, n in _rows("habits", lemma) if kind == pos})


def share(lemma: str, pos: str, habit: str, usual: float) -> float:
    """The share of a word's uses that have a habit. A rare word's lies near the `usual` one."""
    seen = habits(lemma, pos)
    return min(1.0, (seen[habit] + 10 * usual) / (seen["uses"] + 10))


def preposition_share(lemma: str, pos: str, preposition: str) -> float:
    """How often a phrase with that preposition follows the word. A rare word is like all others."""
    wanted = (f"prep:{preposition}", f"object and prep:{preposition}")
    seen, everyone = habits(lemma, pos), habits("", pos)
    usual = (1 + sum(everyone[habit] for habit in wanted)) / everyone["uses"]
    return (sum(seen[habit] for habit in wanted) + 100 * usual) / (seen["uses"] + 100)


def bare_share(noun: str) -> float:
    """How often its singular has no article: nearly always for *noon*, seldom for *spoon*."""
    seen = habits(noun, NOUN)
    return 1 - (seen["determiner"] + 3) / (seen["singular"] + 5)


def takes_infinitive(noun: str) -> bool:
    """Whether an infinitive often belongs to the noun, as in *a promise to return*."""
    return share(singular(noun), NOUN, "infinitive", 0) > 0.04


def transitivity(verb: str) -> float:
    """Near 1 for *devour*, and near 0 for *sleep*."""
    return share(verb, VERB, "object", 0.6)


def is_particle(verb: str, word: str) -> bool:
    """Before a noun, *on* is a particle after *put*, but a preposition after *sit*."""
    if not is_a(word, "prt"):
        return False
    if not is_a(word, "prep"):
        return True
    seen = habits(verb, VERB)
    is_listed = habits(f"{verb} {word}", VERB)["listed patient"]
    if is_a(verb, "Moves") or seen[f"listed prep:{word}"]:
        return is_a(f"{verb} {word}", "Phrasal")
    # A verb that mostly has an object would seldom stand with a phrase alone.
    as_phrase = seen[f"prep:{word}"] * (1 - transitivity(verb)) ** 3
    as_particle = seen[f"object and prt:{word}"] + 3 * is_listed + (word in ("up", "out", "down"))
    return is_a(f"{verb} {word}", "Phrasal") or as_particle > (1 if is_listed else 2) * as_phrase


def is_being(noun: str) -> bool:
    """Whether a noun or a pronoun in lower case is a person, an animal or a body of people."""
    return is_a(noun, "People") or any(
        habits(form, NOUN)["being"] for form in (noun, singular(noun))
    )


def _is_mostly_adjective(word: str) -> bool:
    known = uses(word)
    return "JJ" in known and known["JJ"].tokens > sum(use.tokens for use in known.values()) / 2


def is_frequent_pair(first: str, second: str) -> bool:
    """Whether two nouns often stand together, as *lunch* and *break* do."""
    return any(
        habits(f"{word} {singular(second)}", NOUN)["pair"] for word in {first, singular(first)}
    )


def is_compound(words: list[str]) -> bool:
    """Whether some words in lower case are one noun, as *teddy bears* are."""
    if is_a(words[0], "det"):
        return False
    for head in {words[-1], singular(words[-1])}:
        text = " ".join([*words[:-1], head])
        as_one_word = uses(text.replace(" ", "")).get("NN")
        if habits(text, NOUN)["compound"]:
            return True
        # WordNet's *big fish* and *poor boy* are as likely to be a fish and a boy.
        if habits(text, NOUN)["in WordNet"] and not _is_mostly_adjective(words[0]):
            return True
        if as_one_word and as_one_word.is_listed and not closed_classes(words[0]):
            return True
    return False


def is_name(word: str, before: str) -> bool:
    """Whether a word is a name, to go by itself and the word before, both in lower case."""
    known = names.names().get(word)
    if known and not known.is_common:
        return True
    if known and known.noun != names.PERSON and not is_ordinary(word):
        return True
    if closed_classes(word) or is_a(before, "det"):
        return False
    if word in names.SHORT_TITLES or before in names.TITLES:
        return before in names.SHORT_TITLES or not uses(word).keys() - {"NNP"}
    as_name = uses(word)["NNP"].tokens if "NNP" in uses(word) else 0
    otherwise = max((use.tokens for tag, use in uses(word).items() if tag != "NNP"), default=0)
    return bool(known) and 2 * as_name >= otherwise
