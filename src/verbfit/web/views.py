"""What the pages show, gathered from a model's own methods."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util import plots
from verbfit.errors import NoScoreError
from verbfit.model.front import Model
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.conditions import score_column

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


def role_names(model: Model) -> list[str]:
    """The named roles that the model has, and its commonest prepositions and cases."""
    manifest = model.counts.manifest
    return [
        role for role in roles.ROLES if model.counts.language.is_english or role in manifest.arcs
    ] + model.counts.marked_roles()[:10]


def verb_profile(model: Model, text: str, role: str) -> Profile:
    word, note = Lemmatiser(model.resources.inflections).require(text, roles.VERB)
    verb, role, tables = model.counts.word(word), roles.parse_role(role), {}
    for name in dict.fromkeys([*role_names(model)[: len(roles.ROLES)], role]):
        with suppress(NoScoreError):
            tables[name] = model.fillers(verb, name, top=MAPPED, lemmas=True)
    selectivity = model.selectivity(verb, role, lemmas=True).row(0, named=True)
    least = max(2, NOTABLE * model.counts.frequency[word])
    by_role = {
        n: t["noun"][:GLIMPSED].to_list() for n, t in tables.items() if t["count"].sum() >= least
    }
    return Profile(verb, role, note, tables.get(role), selectivity, by_role)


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
