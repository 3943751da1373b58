"""Results with a row per word: a slot's fillers, verbs' selectivity, hidden verbs."""

import logging
from collections.abc import Sequence

import polars as pl

from verbfit import roles
from verbfit._util import sparse
from verbfit.errors import NoScoreError, OptionError
from verbfit.measures.coercion import Covert
from verbfit.measures.events import Item
from verbfit.measures.methods import RECOMMENDED
from verbfit.measures.selectivity import Measure, Selectivity, measure_verbs
from verbfit.query.scoring import join_notes, require_event
from verbfit.query.signature import sign
from verbfit.spaces.resources import Evidence
from verbfit.words.lemmatiser import Lexicon, Reading

log = logging.getLogger("verbfit")


def _view(evidence: Evidence, role: str) -> dict[str, object]:
    if role != roles.INSTRUMENT:
        return {"role": role}
    return {"role": role, "instruments": evidence.slots.instruments}


def fillers(
    evidence: Evidence, lexicon: Lexicon, text: str, role: str, *, inverse: bool
) -> pl.DataFrame:
    """The nouns attested with a verb, or with `inverse` the verbs attested with a noun."""
    asked, listed = (roles.NOUN, roles.VERB) if inverse else (roles.VERB, roles.NOUN)
    word, note = lexicon.require(text, asked)
    if note:
        log.warning(note)
    counts, slots = evidence.counts, evidence.slots.nouns(role)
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
            "plmi": evidence.plmi.weigh(cells)[keep],
        }
    )
    signature = sign(evidence, {asked: counts.word(word), **_view(evidence, role)})
    table = table.sort("plmi", listed, descending=[True, False])
    return table.with_columns(signature=pl.lit(signature))


def selectivity(
    evidence: Evidence, lexicon: Lexicon, verbs: Sequence[str] | None, role: str, measure: Measure
) -> pl.DataFrame:
    """A row for each of `verbs`, or for every verb that has the role, the most frequent first."""
    if verbs is None:
        numbers = sparse.row_sizes(evidence.slots.nouns(role)).nonzero()[0]
        readings = [Reading(number) for number in numbers.tolist()]
        verbs = evidence.counts.words["word"].gather(numbers).to_list()
    else:
        readings = [lexicon.read(verb, roles.VERB) for verb in verbs]
    known = list({reading.word for reading in readings if reading.word is not None})
    results: dict[int | None, Selectivity] = {None: Selectivity()}
    results |= zip(known, measure_verbs(evidence, role, measure, known), strict=True)

    settings = {"measure": measure.name, **_view(evidence, role), **measure.settings}
    signature = sign(evidence, {**settings, "words": lexicon.mode})
    rows = [
        (verb, *results[word][:-1], join_notes([note, results[word].note]), signature)
        for verb, (word, note, _) in zip(verbs, readings, strict=True)
    ]
    schema = {
        "verb": pl.String,
        **dict.fromkeys([measure.name, "low", "high"], pl.Float64),
        **dict.fromkeys(["fillers", "count"], pl.Int64),
        **dict.fromkeys(["note", "signature"], pl.String),
    }
    table = pl.DataFrame(rows, schema, orient="row")
    return table if measure.name == "density" else table.drop("low", "high")


def hidden_verbs(evidence: Evidence, lexicon: Lexicon, item: Item) -> pl.DataFrame:
    if any(role != roles.AGENT for role, _ in item.given):
        raise OptionError("Only the agent helps to find a hidden verb. Give agent=NOUN alone.")
    event, note = require_event(evidence, lexicon, item)
    if note:
        log.warning(note)
    found = Covert(evidence).rank(event) if evidence.associations.space.known[event.noun] else None
    if not (found and len(found.verbs)):
        raise NoScoreError(f"Nothing is known to be done to '{item.noun}'. Try a commoner noun.")
    verbs = evidence.counts.words["word"].gather(found.verbs)
    signature = sign(evidence, {"covert": RECOMMENDED, "words": lexicon.mode})
    return pl.DataFrame({"verb": verbs, "probability": found.probability, "signature": signature})
