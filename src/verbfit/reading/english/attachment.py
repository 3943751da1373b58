"""Whether a phrase belongs to the noun before it, as in *read the note on the door*, or the verb.

Grammar leaves that open. The chance is a logistic function of a few signs, none of which says
whether a noun suits a verb. `scripts/fit_attachment.py` fits their weights on labelled sentences.
"""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from verbfit.reading.english import dictionary
from verbfit.reading.english.dictionary import NOUN, VERB, is_a

FILE = Path(__file__).parents[2] / "data" / "usage" / "attachment.json"
#: Between these chances, the attachment is in doubt.
IN_DOUBT = 0.07, 0.85
_COMMON = ("in", "on", "at", "for", "from", "with", "to", "about")


class Site(NamedTuple):
    """A phrase that directly follows a noun."""

    verb: str
    preposition: str
    #: The noun before it; empty if that is the target, so that all conditions are read alike.
    noun: str
    #: The preposition of that noun's own phrase; empty if it is an object.
    after_preposition: str
    #: The determiners of that noun and of the phrase's, if they have any.
    determiner: str
    inner_determiner: str


def _group(preposition: str) -> str:
    if preposition in _COMMON:
        return preposition
    return next((name for name in ("Beside", "When") if is_a(preposition, name)), "other")


def signs(site: Site) -> dict[str, float]:
    first, group = site.preposition.split()[0], _group(site.preposition)
    is_place = group in ("in", "on", "at", "Beside")
    noun_share, usual = (dictionary.preposition_share(n, NOUN, first) for n in (site.noun, ""))
    verb_share, verbs_usual = (
        dictionary.preposition_share(v, VERB, first) for v in (site.verb, "")
    )
    is_definite = is_a(site.determiner, "Definite")
    return {
        f"preposition: {group}": 1,
        "the noun often takes it": math.log(noun_share / usual),
        "the verb often takes it": math.log(verb_share / verbs_usual),
        "the verb calls for it": min(1, dictionary.habits(site.verb, VERB)[f"listed prep:{first}"]),
        "after a phrase": bool(site.after_preposition),
        "a place after a phrase": is_place and bool(site.after_preposition),
        "a neighbour after a phrase": group == "Beside" and bool(site.after_preposition),
        "after a person in a phrase": bool(site.after_preposition)
        and dictionary.is_being(site.noun),
        "a source after a phrase": group == "from" and bool(site.after_preposition),
        "after a definite noun": is_definite,
        "a place after a definite noun": is_place and is_definite,
        "its own noun is indefinite": site.inner_determiner in ("a", "an"),
        "its own noun is bare": not site.inner_determiner,
    }


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(FILE.read_text("utf-8")))


def chance_of_noun(site: Site) -> float:
    log_odds = sum(_weights().get(name, 0) * value for name, value in signs(site).items())
    return 1 / (1 + math.exp(-log_odds))
