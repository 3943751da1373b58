"""What the event lexicon says of a typed word, as a table."""

from collections.abc import Iterator

import polars as pl

from verbfit import roles
from verbfit.errors import NoScoreError
from verbfit.lexicon import index
from verbfit.lexicon.entries import in_words
from verbfit.lexicon.model import EventLexicon, open_lexicon
from verbfit.query.signature import sign
from verbfit.spaces.resources import Resources
from verbfit.words.backoff import with_entry
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.words.typed import tidy

Row = tuple[str, str, str, str]


def _rows(word: str, line: str, fields: dict[str, str]) -> Iterator[Row]:
    for name, text in fields.items():
        if text not in ("", "-"):
            senses = (", ".join(sense.split()).replace("_", " ") for sense in text.split(";"))
            yield word, line, name, "; ".join(senses)


def _of_verb(lexicon: EventLexicon, lemmatiser: Lemmatiser, text: str) -> Iterator[Row]:
    number = lemmatiser.read(text, roles.VERB).word
    verb = (
        text if number is None or text in lexicon.verbs else lexicon.resources.counts.word(number)
    )
    order = {role: place for place, role in enumerate(roles.ROLES)}
    lines = lexicon.verbs.lines.filter(verb=verb).drop("verb").to_dicts()
    for line in sorted(lines, key=lambda own: order.get(own["role"], len(order))):
        role = line.pop("role")
        yield from _rows(verb, role, line)
        if limits := line["limits"].split():
            yield verb, role, "limits in words", "; ".join(map(in_words, limits))
    if not lines and number is not None and (lenders := lexicon.verbs.lenders(number)):
        yield verb, roles.VERB, "borrows from", ", ".join(lenders)


def _of_noun(lexicon: EventLexicon, lemmatiser: Lemmatiser, text: str) -> Iterator[Row]:
    nouns = lexicon.nouns
    found = with_entry(lemmatiser, text, lemmatiser.read(text, roles.NOUN), nouns.kinds_of)
    found = next((own for own in found.rivals if own.entry == text), found)
    if found.word is None or nouns.entry[row := nouns.row_of(found.word, found.entry)] < 0:
        return
    fields = nouns.entries.row(int(nouns.entry[row]), named=True)
    lender = fields.pop("noun")
    if nouns.source[row] != index.OWN:
        yield nouns.texts[row], roles.NOUN, "borrows from", lender
    yield from _rows(nouns.texts[row], roles.NOUN, fields)


def entries(resources: Resources, lemmatiser: Lemmatiser, word: str) -> pl.DataFrame:
    lexicon, text = open_lexicon(resources), tidy(word.replace("_", " ")).lower()
    rows = [*_of_verb(lexicon, lemmatiser, text), *_of_noun(lexicon, lemmatiser, text)]
    if not rows:
        raise NoScoreError(f"The lexicon has nothing on {word[:40]!r}. Check the spelling.")
    table = pl.DataFrame(rows, ["word", "entry", "field", "value"], orient="row")
    signature = sign(resources, {"lexicon": lexicon.identity, "words": lemmatiser.mode})
    return table.with_columns(signature=pl.lit(signature))
