"""The sentences behind a count, as a table."""

import logging
from itertools import islice

import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit.corpus.run.reader import Corpus
from verbfit.corpus.run.search import Query, search
from verbfit.errors import OptionError
from verbfit.measures import omission
from verbfit.messages import option
from verbfit.notes import worded
from verbfit.query.signature import sign
from verbfit.query.strays import split_counts
from verbfit.spaces.resources import Resources
from verbfit.words.lemmatiser import Lemmatiser

log = logging.getLogger("verbfit")


def _word(lemmatiser: Lemmatiser, text: str, pos: str) -> int:
    word, notes = lemmatiser.require(text, pos)
    if lemmatiser.read(text, pos).stands_in:
        raise OptionError(f"'{text}' is not counted as a noun of its own. Give a common noun.")
    if notes:
        log.warning(worded(notes))
    return word


def examples(
    resources: Resources,
    lemmatiser: Lemmatiser,
    corpus: Corpus,
    words: tuple[str, str | None],
    role: str | None,
    instruments: str,
    top: int | None,
) -> pl.DataFrame:
    """For a verb and any noun in `role`; with no role, the verb's uses with no object."""
    counts, slots = resources.counts, resources.slots_with(instruments)
    verb = _word(lemmatiser, words[0], roles.VERB)
    settings = {"verb": counts.word(verb), "role": role or "omitted"}
    if role is None:
        query, expected = Query(counts.word(verb)), None
        if "omissions" in counts.manifest.files:
            expected = omission.counted(counts)[0].get(verb, (0, 0))[1]
    else:
        nouns, tallies = sparse.row(slots.nouns(role), verb)
        seen = dict(zip(nouns.tolist(), tallies.tolist(), strict=True))
        if words[1] is not None:
            noun = _word(lemmatiser, words[1], roles.NOUN)
            for note in split_counts(resources, noun, seen):
                log.warning("A count is split: %s.", note)
            # A role that pools several relations leaves some nouns out, such as times for places.
            is_filtered = role in (roles.INSTRUMENT, roles.LOCATION) and noun not in seen
            seen = {} if is_filtered else {noun: seen.get(noun, 0)}
            settings["noun"] = counts.word(noun)
        query = Query(
            counts.word(verb), set(map(counts.word, seen)), slots.relations_of(verb, role)
        )
        expected = int(sum(seen.values()))
    found = list(islice(search(corpus, query), top)) if query.nouns or role is None else []
    if expected is not None and len(found) != min(expected, top or expected):
        log.warning(
            "This corpus has %s%d, and the model counted %d: it was built from other text.",
            *("at least " * (len(found) == top), len(found), expected),
        )
    elif expected and len(found) < expected:
        log.warning(
            "These are the first %d of the %s that the model counted. For more, change %s.",
            *(len(found), f"{expected:,}", option("top")),
        )
    elif not found:
        log.warning("There is no such sentence in the corpus.")
    schema = {"sentence": pl.String, "noun": pl.String, "file": pl.String, "line": pl.Int64}
    table = pl.DataFrame(found, schema, orient="row")
    return table.drop(["noun"] * (role is None)).with_columns(
        signature=pl.lit(sign(resources, settings))
    )
