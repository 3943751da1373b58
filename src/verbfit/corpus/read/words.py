"""The distinct words of a shard: their lemmas, and what their tags say of them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from verbfit._util.arrays import Ints, Mask
from verbfit.corpus.read.fields import WORD, Lines, factorise
from verbfit.corpus.read.schemes import PENN_TAGS, TREETAGGER_TAGS, UNIVERSAL_TAGS, Kind, Scheme
from verbfit.languages import Language

MAX_WORD_LENGTH = 100
#: A word starts with a letter. This leaves out numbers, addresses and most abbreviations.
_WORD = r"^\p{L}[\p{L}\p{M}\p{N}\u200c\u200d'_ -]*$"
_NO_LEMMA = ["_", "", "-", "<unknown>"]


class Tags(NamedTuple):
    """What the rules ask of a token's tags."""

    kind: Kind
    #: Whether there is anything finer than the part of speech to go by.
    tagged: bool
    finite: bool
    participle: bool
    gerund: bool
    passive: bool
    relative: bool
    personal: bool
    possessive: bool
    conjunction: bool


@lru_cache(maxsize=1 << 16)
def _read_tags(text: str, own: tuple[tuple[str, Kind], ...]) -> tuple[Tags, str]:
    """What the tags say, and the morphological case."""
    upos, tag, feats = text.split("\t")
    xpos = TREETAGGER_TAGS.get(tag, tag)
    kinds = (
        dict(own).get(tag),
        dict(own).get(upos),
        UNIVERSAL_TAGS.get(upos),
        UNIVERSAL_TAGS.get(tag) if upos == "_" else None,
        PENN_TAGS.get(xpos),
    )
    case = re.search(r"\bCase=(\w+)(\||$)", feats)

    def says(pattern: str) -> bool:
        return bool(re.search(pattern, feats))

    present = says("(Tense|PartForm)=Pres")
    tags = Tags(
        kind=next((kind for kind in kinds if kind is not None), Kind.OTHER),
        tagged=xpos != "_" or feats != "_",
        finite=xpos in ("VBD", "VBP", "VBZ", "MD") or says("VerbForm=Fin"),
        participle=xpos == "VBN" or (says("VerbForm=Part") and not (present or says("Voice=Act"))),
        gerund=xpos == "VBG" or says("VerbForm=Ger") or (says("VerbForm=Part") and present),
        passive=says("Voice=Pass"),
        relative=xpos in ("WDT", "WP", "WP$", "WRB") or says("PronType=[^|]*Rel"),
        personal=says("PronType=Prs") and not says("Reflex=Yes"),
        possessive=xpos in ("POS", "PRP$"),
        conjunction=xpos == "CC",
    )
    return tags, case[1].lower() if case else ""


@dataclass(frozen=True)
class Types:
    """A row for each distinct combination of lemma and tags, and a last row for no word."""

    #: The distinct lemmas, and each type's place among them.
    lemmas: pl.Series
    lemma: Ints
    kind: Ints
    #: `is_word`, and each yes-or-no field of `Tags`.
    features: dict[str, Mask]
    #: The place of each lemma that the language's rules know by name.
    named: dict[str, int]
    #: Each type's morphological case, or an empty string.
    case: pl.Series

    def lemma_in(self, lemmas: Collection[str]) -> Mask:
        found = np.zeros(len(self.lemmas), np.bool_)
        found[[self.named[lemma] for lemma in lemmas if lemma in self.named]] = True
        return found.take(self.lemma)

    def text(self, types: Ints) -> pl.Series:
        return self.lemmas.gather(self.lemma[types])


def normal_lemmas(lemmas: pl.Series) -> pl.Series:
    """The one spelling under which each lemma is counted.

    Of alternatives (`Dose|Dosis`) the first is taken; the `#` in a Finnish compound is dropped.
    """
    lemmas = lemmas.str.to_lowercase()
    odd = lemmas.str.contains("[^ -{]|#").arg_true()
    plain = lemmas.gather(odd).str.replace_all(r"\|.*|#", "").str.normalize("NFC")
    return lemmas.scatter(odd, plain.str.replace_all("\u2019", "'", literal=True))


def are_words(lemmas: pl.Series) -> pl.Series:
    return lemmas.str.contains(_WORD) & (lemmas.str.len_chars() <= MAX_WORD_LENGTH)


def _describe(values: pl.DataFrame, scheme: Scheme, language: Language) -> Types:
    lemmas, lemma = factorise(normal_lemmas(values["lemma"]))
    texts, tag = factorise(
        values.select(pl.concat_str("upos", "xpos", "feats", separator="\t")).to_series()
    )
    tags, cases = zip(*(_read_tags(text, scheme.tags) for text in texts), strict=True)
    kind, *columns = np.array(tags, np.int8).T.take(tag, axis=1)
    features = {n: c.view(np.bool_) for n, c in zip(Tags._fields[1:], columns, strict=True)}
    features["is_word"] = are_words(lemmas).to_numpy().take(lemma)
    named = lemmas.is_in(list(language.words)).arg_true()
    types = Types(
        lemmas,
        lemma,
        kind,
        features,
        dict(zip(lemmas.gather(named), named, strict=True)),
        pl.Series(cases).gather(tag),
    )

    person = types.lemma_in(language.persons) if language.persons else features["personal"]
    kind[person & ((kind == Kind.PRONOUN) | (kind == Kind.FUNCTION_WORD))] = Kind.PERSON
    kind[types.lemma_in(language.copulas) & (kind == Kind.VERB)] = Kind.FUNCTION_WORD
    features["relative"] |= types.lemma_in(language.relatives)
    return types


def read_words(
    lines: Lines, rows: Ints, scheme: Scheme, language: Language
) -> tuple[Types, Ints, int]:
    """The types, the type of each of `rows`, and how many of them had a form but no lemma."""
    missing = pl.col("lemma").is_in(_NO_LEMMA)
    words = lines.encode(WORD, rows)
    lacking = np.flatnonzero(words[missing])
    forms = lines.encode(("form", *WORD), rows[lacking])
    blank = pl.DataFrame({name: ["_"] for name in WORD})
    values = pl.concat([words.values, forms.values.with_columns(lemma="form").select(WORD), blank])
    type_ = np.append(words.codes, len(values) - 1)
    type_[lacking] = len(words.values) + forms.codes
    return (
        _describe(values, scheme, language),
        type_,
        int(forms[pl.col("form").str.contains(r"\p{L}")].sum()),
    )
