"""Results with a row per word: a slot's fillers, verbs' selectivity, hidden verbs."""

import logging
from collections.abc import Mapping, Sequence

import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit.errors import NoScoreError, OptionError
from verbfit.measures.coercion import Covert
from verbfit.measures.options import Options
from verbfit.measures.selectivity import Selectivity, bind, measure_verbs
from verbfit.notes import worded
from verbfit.query.finding import require_event
from verbfit.query.signature import sign
from verbfit.query.strays import split_counts
from verbfit.reading.stimulus import Item
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import COUNT_DIGITS, VECTOR_DIGITS, rounded
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.words.typed import Match

log = logging.getLogger("verbfit")

#: A split count is noted for so many of a slot's most typical fillers.
_NOTED = 30


def _view(role: str, options: Options) -> dict[str, object]:
    if role != roles.INSTRUMENT:
        return {"role": role}
    return {"role": role, "instruments": options.instruments.strip().lower()}


def _warn_of_splits(
    resources: Resources, verb: int, nouns: Sequence[int], seen: Mapping[int, float]
) -> None:
    forms = set()
    for note in (note for noun in nouns for note in split_counts(resources, noun, seen)):
        if (form := note.details[0]) not in forms:
            log.warning("A count of '%s' is split: %s.", resources.counts.word(verb), note)
        forms.add(form)


def fillers(
    resources: Resources,
    lemmatiser: Lemmatiser,
    text: str,
    role: str,
    options: Options,
    top: int | None,
    *,
    inverse: bool,
) -> pl.DataFrame:
    """The nouns attested with a verb, or with `inverse` the verbs attested with a noun."""
    asked, listed = (roles.NOUN, roles.VERB) if inverse else (roles.VERB, roles.NOUN)
    word, notes = lemmatiser.require(text, asked)
    if notes:
        log.warning(worded(notes))
    counts, slots = resources.counts, resources.slots_with(options.instruments).nouns(role)
    if inverse:
        others = slots[:, [word]].nonzero()[0]
        cells = slots[others]
        keep = cells.indices == word
    else:
        cells = slots[[word]]
        others, keep = cells.indices, cells.data > 0
    if not len(others):
        lacks = f"is the {role} of no verb" if inverse else f"has no {role} fillers"
        raise NoScoreError(f"'{counts.word(word)}' {lacks} in this model. Try another role.")
    table = pl.DataFrame(
        {
            listed: counts.words["word"].gather(others),
            "count": cells.data[keep].astype(int),
            "plmi": resources.plmi.weigh(cells)[keep],
        }
    )
    signature = sign(resources, {asked: counts.word(word), **_view(role, options)})
    table = rounded(table, COUNT_DIGITS).sort("plmi", listed, descending=[True, False])[:top]
    if not inverse:
        seen, index = dict(zip(others.tolist(), cells.data, strict=True)), counts.index(roles.NOUN)
        _warn_of_splits(resources, word, [index[noun] for noun in table["noun"][:_NOTED]], seen)
    return table.with_columns(signature=pl.lit(signature))


def selectivity(
    resources: Resources,
    lemmatiser: Lemmatiser,
    verbs: Sequence[str] | None,
    role: str,
    name: str,
    options: Options,
) -> pl.DataFrame:
    """A row for each of `verbs`, or for every verb that has the role, the most frequent first."""
    measure = bind(resources, role, name, options)
    if verbs is None:
        numbers = sparse.row_sizes(measure.slots).nonzero()[0]
        readings = [Match(number) for number in numbers.tolist()]
        verbs = resources.counts.words["word"].gather(numbers).to_list()
    else:
        readings = [lemmatiser.read(verb, roles.VERB) for verb in verbs]
    known = list({reading.word for reading in readings if reading.word is not None})
    results: dict[int | None, Selectivity] = {None: Selectivity()}
    results |= zip(known, measure_verbs(measure, known), strict=True)

    settings = {"measure": measure.name, **_view(role, options), **measure.settings}
    signature = sign(resources, {**settings, "words": lemmatiser.mode})
    rows = [
        (verb, *results[word][:-1], worded(notes + results[word].notes), signature)
        for verb, (word, notes, *_) in zip(verbs, readings, strict=True)
    ]
    schema = {
        "verb": pl.String,
        **dict.fromkeys([measure.name, "low", "high"], pl.Float64),
        **dict.fromkeys(["fillers", "count"], pl.Int64),
        **dict.fromkeys(["note", "signature"], pl.String),
    }
    digits = VECTOR_DIGITS if "vectors" in measure.settings else COUNT_DIGITS
    table = rounded(pl.DataFrame(rows, schema, orient="row"), digits)
    return table if measure.has_interval else table.drop("low", "high")


def hidden_verbs(resources: Resources, lemmatiser: Lemmatiser, item: Item) -> pl.DataFrame:
    if any(role != roles.AGENT for role, _ in item.given):
        raise OptionError("Only the agent helps to find a hidden verb. Give agent=NOUN alone.")
    event, notes = require_event(resources, lemmatiser, item, "nearest")
    if note := worded(notes):
        log.warning(note)
    covert = resources.keep(Covert, lambda: Covert(resources))
    found = covert.rank(event) if resources.associations.space.known[event.noun] else None
    if not (found and len(found.verbs)):
        raise NoScoreError(f"Nothing is known to be done to '{item.noun}'. Try a commoner noun.")
    verbs = resources.counts.words["word"].gather(found.verbs)
    signature = sign(
        resources,
        {"covert": "vf1", "derived": resources.derived_identity, "words": lemmatiser.mode},
    )
    return rounded(
        pl.DataFrame({"verb": verbs, "probability": found.probability, "signature": signature})
    )
