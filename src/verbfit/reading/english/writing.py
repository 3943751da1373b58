"""Writing an English word in a form: a verb's past or participle, and a noun's plural."""

import re
from functools import cache

import polars as pl

from verbfit.reading.english import dictionary

#: Where the corpus's commonest form is dated, misspelt, or belongs to another sense.
_EXCEPTIONS = {
    "VBD": "bid:bid bet:bet wet:wet wed:wed bide:bided slay:slew weave:wove interweave:interwove "
    "forgo:forwent program:programmed tar:tarred can:canned broadcast:broadcast forecast:forecast",
    "VBN": "bid:bid wet:wet wed:wed hang:hung bear:borne spit:spat alight:alighted forgo:forgone "
    "program:programmed",
    "NNS": "ox:oxen person:people louse:lice staff:staffs plateau:plateaus",
}


@cache
def _commonest(tag: str) -> dict[str, str]:
    """By lemma, its usual form under a Penn tag."""
    forms = dictionary.forms_table().filter(pl.col("form").str.contains("^[a-z]+$"), tag=tag)
    # A tagger's slip leaves a form as its own lemma. Of the rest, the commonest comes last.
    forms = forms.filter(pl.col("is_listed") | (pl.col("form") != pl.col("lemma")))
    if tag != "NNS":  # The dictionary's guess at a form that was never seen is often misspelt.
        forms = forms.filter((pl.col("count") > 0) | ~pl.col("form").str.ends_with("ed"))
    usual = dict(forms.sort("count", "is_listed", "form")["lemma", "form"].rows())
    return usual | dict(pair.split(":") for pair in _EXCEPTIONS[tag].split())


def _likeliest(forms: list[str]) -> str:
    """The one that people write most; or if they write none of them, the first."""
    import wordfreq

    return max(forms, key=lambda form: wordfreq.zipf_frequency(form, "en"))


def _of_last_part(word: str, tag: str) -> list[str]:
    """*Breastfed*, after *fed*; and *snowmen*, after *men*."""
    ends = range(3, len(word) - 2)
    return [word[:end] + form for end in ends if (form := _commonest(tag).get(word[end:]))]


@cache
def _verb_form(verb: str, tag: str) -> str:
    head, space, particle = verb.partition(" ")
    if not (form := _commonest(tag).get(head)):
        regular = re.sub("e$", "", re.sub("(?<=[^aeiou])y$", "i", head)) + "ed"
        doubled = head + ("k" if head.endswith("c") else head[-1:]) + "ed"
        is_short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]|.*ic", head)
        guesses = [doubled, regular] if is_short else [regular, doubled]
        form = _likeliest([*guesses, *_of_last_part(head, tag)])
    return form + space + particle


def past_tense(verb: str) -> str:
    return _verb_form(verb, "VBD")


def past_participle(verb: str) -> str:
    return _verb_form(verb, "VBN")


@cache
def plural(noun: str) -> str:
    """*Oxen*, *SUVs*, *teddy bears*. Whether a noun has a plural at all is not asked here."""
    before, space, last = noun.rpartition(" ")
    if last[1:].isupper():
        return f"{noun}s"
    lower = last.lower()
    if not (form := _commonest("NNS").get(lower)):
        regular = re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|x|z|ch|sh)$", r"\1e", lower)) + "s"
        form = _likeliest([regular, *_of_last_part(lower, "NNS")])
    return before + space + last[0] + form[1:]
