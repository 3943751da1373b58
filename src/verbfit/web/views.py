"""What the pages show, gathered from a model's own methods."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from markupsafe import Markup, escape

from verbfit import roles
from verbfit._util import plots, sparse
from verbfit.errors import NoScoreError
from verbfit.lexicon.model import has_lexicon
from verbfit.lexicon.stored import describe_origin, is_bundled
from verbfit.measures.vf2.score import TYPICAL, UNLIKELY, VIOLATION
from verbfit.model.front import Model
from verbfit.notes import worded
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.workbench.conditions import score_column
from verbfit.workbench.items.pools import CONDITIONS

MAPPED, GLIMPSED = 30, 6
#: A role that a verb has more rarely than this is mostly the parser's errors.
NOTABLE = 0.002
_VIVID = {roles.PATIENT: "eat", roles.AGENT: "bark", roles.INSTRUMENT: "stir"}
_POOLS = {roles.ANY_NAME: "names", roles.ANY_PRONOUN: "pronouns"}


class Glimpse(NamedTuple):
    """One of a verb's roles, and its commonest fillers."""

    role: str
    tokens: int
    nouns: list[str]
    is_notable: bool


@dataclass(frozen=True)
class Profile:
    """One verb in one role, with a glimpse of its other roles."""

    verb: str
    role: str
    note: str
    fillers: pl.DataFrame | None
    selectivity: dict[str, Any]
    glimpses: list[Glimpse]
    #: Where the model has them: its rate of omission, and its entry's fields for the role.
    omission: dict[str, Any] | None
    entry: list[tuple[str, str]]

    @property
    def typical(self) -> list[str]:
        return [] if self.fillers is None else self.fillers["noun"].to_list()


class Comparison(NamedTuple):
    """Two verbs in one role."""

    #: The nouns that are among the most typical of both.
    shared: list[str]
    #: None if either has no selectivity; and whether their intervals keep them apart.
    narrower: str | None
    is_clear: bool


def role_names(model: Model) -> list[str]:
    """The named roles that the model has, and all its prepositions and cases."""
    is_english, counted = model.counts.language.is_english, model.counts.manifest.arcs
    named = [role for role in roles.ROLES if is_english or role in counted]
    return named + sorted(model.counts.marked_roles())


def lexicon_origin(model: Model) -> str:
    if not has_lexicon(model.resources):
        return ""
    if is_bundled(model.counts.manifest):
        return "The lexicon is model-labelled, which means labelled by a language model."
    return describe_origin(model.counts.folder, model.counts.manifest)


def as_typed(model: Model, verbs: Sequence[str], nouns: Sequence[str]) -> dict[str, str]:
    """What a link must add, if a lemma would be read as another word, as *found* would."""
    lemmatiser = Lemmatiser(model.resources.inflections)
    for pos, words in ((roles.VERB, verbs), (roles.NOUN, nouns)):
        for word in words:
            match = lemmatiser.read(word, pos)
            if match.word != model.counts.index(pos).get(word) or match.rivals:
                return {"lemmas": "on"}
    return {}


def starters(model: Model) -> list[tuple[str, str]]:
    """For each of a few roles, a verb that the model often has with it: a vivid one, if it can."""
    counts, verbs = model.counts, {}
    for role, vivid in _VIVID.items():
        if role in role_names(model) and (tokens := model.resources.profile(role).tokens).any():
            verb = counts.index(roles.VERB).get(vivid)
            verbs[role] = vivid if verb and tokens[verb] > 50 else counts.word(int(tokens.argmax()))
    return list(verbs.items())


def _glimpses(model: Model, verb: int) -> list[Glimpse]:
    """Every role that the verb was seen with, if only once."""
    counts, least = model.counts, NOTABLE * model.counts.frequency[verb]
    of_verb = counts.arcs.filter(head=verb).cast({"relation": pl.String})
    seen = of_verb["relation"].unique()
    glimpses = []
    for role in (role for role in role_names(model) if role in roles.ROLES or role in seen):
        if role in roles.ROLES:
            words, tallies = sparse.row(model.resources.profile(role).counts, verb)
        else:
            arcs = of_verb.filter(relation=role)
            words, tallies = arcs["dependent"].to_numpy(), arcs["count"].to_numpy()
        if tokens := int(tallies.sum()):
            commonest = map(counts.word, words[np.argsort(-tallies, kind="stable")[:GLIMPSED]])
            nouns = [_POOLS.get(word, word) for word in commonest]
            glimpses.append(Glimpse(role, tokens, nouns, role in roles.ROLES and tokens >= least))
    return sorted(glimpses, key=lambda glimpse: -glimpse.tokens)


def verb_profile(model: Model, text: str, role: str, *, lemmas: bool) -> Profile:
    word, notes = Lemmatiser(model.resources.inflections, lemmas=lemmas).require(text, roles.VERB)
    verb, role = model.counts.word(word), roles.parse_role(role)
    fillers, omission, entry = None, None, []
    with suppress(NoScoreError):
        fillers = model.fillers(verb, role, top=MAPPED, lemmas=True)
    selectivity = model.selectivity(verb, role, lemmas=True).row(0, named=True)
    if role == roles.PATIENT and "omissions" in model.counts.manifest.files:
        omission = model.selectivity(verb, role, measure="omission", lemmas=True).row(0, named=True)
    if has_lexicon(model.resources):
        with suppress(NoScoreError):
            lines = model.lexicon(verb, lemmas=True).filter(entry=role)
            entry = lines.filter(pl.col("field") != "limits")["field", "value"].rows()
    glimpses = _glimpses(model, word)
    return Profile(verb, role, worded(notes) or "", fillers, selectivity, glimpses, omission, entry)


def compare(first: Profile, second: Profile) -> Comparison:
    shared = [noun for noun in first.typical if noun in second.typical]
    if None in (first.selectivity["density"], second.selectivity["density"]):
        return Comparison(shared, None, is_clear=False)
    wide, narrow = sorted((first, second), key=lambda verb: verb.selectivity["density"])
    low, high = narrow.selectivity["low"], wide.selectivity["high"]
    return Comparison(shared, narrow.verb, None not in (low, high) and low > high)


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
    if not profiles:
        return ""
    space, numbers = model.resources.plmi.reduced, model.counts.index(roles.NOUN)
    shared = compare(*profiles).shared if profiles[1:] else []
    groups = {own.verb: [noun for noun in own.typical if noun not in shared] for own in profiles}
    if shared:
        groups["both verbs"] = shared
    groups = {name: [n for n in nouns if space.known[numbers[n]]] for name, nouns in groups.items()}
    words = [numbers[noun] for nouns in groups.values() for noun in nouns]
    if len(words) < 3:
        return ""
    return plots.word_map(groups, space.units(np.array(words)), (3 * len(profiles) + 1.5, 4.5))


def histogram(scored: pl.DataFrame) -> str:
    """The scores of a table that has no conditions to go by."""
    if not len(scored) or not len(values := scored[column := score_column(scored)].drop_nulls()):
        return ""
    return plots.boxes({"": {"all rows": values.to_numpy()}}, column)
