"""What a score rests on: the effect of each signal, and the words that count most."""

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util.arrays import Floats
from verbfit.lexicon.entries import LISTS
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.events import Event
from verbfit.measures.vf1.score import WEIGHTS, Vf1
from verbfit.measures.vf1.signals import SHARPNESS, SIGNALS, Neighbours, slot_signals
from verbfit.measures.vf2 import slots
from verbfit.measures.vf2.arguments import gather
from verbfit.measures.vf2.cues import of_kinds, of_lists
from verbfit.measures.vf2.declaration import Sum
from verbfit.measures.vf2.score import IMPOSSIBLE, VERDICTS, VIOLATION, Assessment, assess
from verbfit.spaces.resources import Resources

SHOWN = 6
_POOLS = {roles.ANY_NAME: "any name", roles.ANY_PRONOUN: "any pronoun"}


def strongest(
    resources: Resources, neighbours: Neighbours, owner: int, word: int, title: str
) -> pl.DataFrame:
    """The owner's neighbours that give most of the word's nearness to them."""
    space, schema = resources.associations.space, {"similarity": pl.Float64, "share": pl.Float64}
    if min(owner, word) < 0 or not space.known[word]:
        return pl.DataFrame(schema={title: pl.String, **schema})
    others, weights = neighbours(owner)
    others, weights = others[known := space.known[others]], weights[known]
    cosines = (space.rows(others) @ space.vector(word)).astype(np.float64)
    shares = weights * np.exp(SHARPNESS * cosines)
    table = pl.DataFrame(
        {
            title: resources.counts.words["word"].gather(others).replace(_POOLS),
            "similarity": cosines,
            "share": shares / (shares.sum() or 1),
        }
    )
    return table.sort("share", title, descending=[True, False])[:SHOWN]


def _effects(effects: dict[str, float] | dict[str, Floats]) -> pl.DataFrame:
    values = np.round(np.array(list(effects.values()), np.float64), 3) + 0.0
    return pl.DataFrame({"signal": list(effects), "effect": values})


def of_vf1(resources: Resources, event: Event) -> pl.DataFrame:
    [signals], [context], [others] = Vf1(resources).parts([event])
    usual = np.nanmedian(slot_signals(resources, event.role, event.verb), axis=0)
    effects = dict(zip(SIGNALS, (signals - usual) * WEIGHTS.signals, strict=True))
    del effects["role"]  # It is the same for every noun.
    if event.given:
        effects |= {"relatedness": context, "other arguments' fit": others}
    return _effects(effects)


def _settling(assessment: Assessment) -> tuple[Sum, int]:
    """The sum that settled the verdict on one event, and the place of the argument that did."""
    verdict, formula = VERDICTS[assessment.verdicts[0]], assessment.formula
    if verdict == VIOLATION:
        place = int(formula.violation.argmax())
        is_wrong = assessment.cues[of_kinds.wrong_kind][place]
        return Sum.WRONG_KIND if is_wrong else Sum.VIOLATION, place
    if verdict == IMPOSSIBLE:
        return Sum.IMPOSSIBLE, int(formula.impossible.argmax())
    return Sum.TYPICAL, int(assessment.arguments.is_target.argmax())


def of_vf2(resources: Resources, event: Event) -> tuple[pl.DataFrame, str]:
    """The cues of the question that settled the verdict; and the role of the argument that did.

    As with `vf1`, an effect is against the median noun, and one above 0 speaks for the event.
    """
    lexicon = open_lexicon(resources)
    assessment = assess(lexicon, [event])
    (which, place), formula = _settling(assessment), assessment.formula
    _, everyone = slots.all_nouns(lexicon, *assessment.arguments.slots[place][:2])
    terms_of_everyone, sign = everyone.terms(which), 1 if which is Sum.TYPICAL else -1
    effects = {}
    for cue, term in assessment.terms(which).items():
        # These would only say that the median noun has no company, and this one has.
        if cue.only_alone and not assessment.cues[of_lists.alone][place]:
            continue
        effects[cue.wording] = sign * (term[place] - np.median(terms_of_everyone[cue]))
    if which is Sum.WRONG_KIND:
        if_allowed = formula.sums[Sum.VIOLATION][place]
        effects[of_kinds.wrong_kind.wording] = if_allowed - formula.violation[place]
    if which is Sum.TYPICAL and event.given:
        effects |= {cue.wording: term[0] for cue, term in assessment.terms(Sum.SCENE).items()}
        effects["other arguments' fit"] = min(0.0, formula.typical.min() - formula.typical[place])
    table = _effects(effects).filter(pl.col("effect") != 0)
    table = table.sort(pl.col("effect").abs(), descending=True, maintain_order=True)
    return table, assessment.arguments.slots[place][1]


def nearest_listed(resources: Resources, event: Event) -> pl.DataFrame:
    """The nouns of the lexicon's line that are most like the event's noun."""
    lexicon = open_lexicon(resources)
    arguments = gather(lexicon, [event])
    place = int(arguments.is_target.argmax())
    verb, role, alone = arguments.slots[place]
    expected = lexicon.verbs.expect(verb, role, alone=alone)
    table = pl.DataFrame(
        {
            "noun": [lexicon.nouns.texts[row] for row in expected.nouns],
            "list": [LISTS[number] for number in expected.lists],
            "similarity": lexicon.nouns.cosines(arguments.noun[[place]], expected.nouns)[0],
        },
        {"noun": pl.String, "list": pl.String, "similarity": pl.Float64},
    )
    table = table.drop_nans().unique("noun", maintain_order=True)
    return table.sort("similarity", "noun", descending=[True, False])[:SHOWN]
