"""What the pages show, gathered from a model's own methods."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from markupsafe import Markup, escape

from verbfit import roles
from verbfit._util import plots
from verbfit.errors import NoScoreError
from verbfit.lexicon.model import has_lexicon
from verbfit.measures.vf2.score import TYPICAL, UNLIKELY, VIOLATION
from verbfit.model.front import Model
from verbfit.notes import worded
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.conditions import score_column
from verbfit.workbench.items.pools import CONDITIONS

MAPPED, GLIMPSED = 30, 6
#: A role that a verb has more rarely than this is mostly the parser's errors.
NOTABLE = 0.002


@dataclass(frozen=True)
class Profile:
    """One verb in one role, with a glimpse of its other roles."""

    verb: str
    role: str
    note: str
    fillers: pl.DataFrame | None
    selectivity: dict[str, Any]
    by_role: dict[str, list[str]]
    #: Where the model has them: its rate of omission, and its entry's fields for the role.
    omission: dict[str, Any] | None
    entry: list[tuple[str, str]]


def role_names(model: Model) -> list[str]:
    """The named roles that the model has, and its commonest prepositions and cases."""
    manifest = model.counts.manifest
    return [
        role for role in roles.ROLES if model.counts.language.is_english or role in manifest.arcs
    ] + model.counts.marked_roles()[:10]


def verb_profile(model: Model, text: str, role: str) -> Profile:
    word, notes = Lemmatiser(model.resources.inflections).require(text, roles.VERB)
    verb, role, tables = model.counts.word(word), roles.parse_role(role), {}
    for name in dict.fromkeys([*role_names(model)[: len(roles.ROLES)], role]):
        with suppress(NoScoreError):
            tables[name] = model.fillers(verb, name, top=MAPPED, lemmas=True)
    selectivity = model.selectivity(verb, role, lemmas=True).row(0, named=True)
    least = max(2, NOTABLE * model.counts.frequency[word])
    by_role = {
        n: t["noun"][:GLIMPSED].to_list() for n, t in tables.items() if t["count"].sum() >= least
    }
    omission, entry = None, []
    if role == roles.PATIENT and "omissions" in model.counts.manifest.files:
        omission = model.selectivity(verb, role, measure="omission", lemmas=True).row(0, named=True)
    if has_lexicon(model.resources):
        with suppress(NoScoreError):
            entry = model.lexicon(verb, lemmas=True).filter(entry=role)["field", "value"].rows()
    note = worded(notes) or ""
    return Profile(verb, role, note, tables.get(role), selectivity, by_role, omission, entry)


def conditions(model: Model) -> dict[str, bool]:
    """Those that the model can suggest nouns for, and whether each is ticked at first."""
    usual = dict.fromkeys([TYPICAL, UNLIKELY, VIOLATION], True)
    others = [name for name in CONDITIONS if name != "atypical"] * has_lexicon(model.resources)
    return dict.fromkeys(others, False) | usual


def marked(sentence: str) -> Markup:
    """With the words that stand between stars emphasised."""
    return Markup(re.sub(r"\*([^*\s][^*]*)\*", r"<mark>\1</mark>", str(escape(sentence))))


def filler_map(model: Model, profiles: list[Profile]) -> str:
    """The verbs' typical fillers in one plane of the space that selectivity is measured in."""
    space, nouns = (
        model.resources.plmi.reduced if profiles else None,
        model.counts.index(roles.NOUN),
    )
    groups = {
        own.verb: [noun for noun in own.fillers["noun"] if space.known[nouns[noun]]]
        for own in profiles
        if space and own.fillers is not None
    }
    words = [nouns[noun] for own in groups.values() for noun in own]
    return (
        plots.word_map(groups, space.units(np.array(words)), (3 * len(groups) + 1.5, 4.5))
        if space and len(words) > 2
        else ""
    )


def histogram(scored: pl.DataFrame) -> str:
    """The scores of a table that has no conditions to go by."""
    if not len(scored) or not len(values := scored[column := score_column(scored)].drop_nulls()):
        return ""
    return plots.boxes({"": {"all rows": values.to_numpy()}}, column)
