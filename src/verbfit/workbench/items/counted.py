"""Candidates for a model with no event lexicon, by `vf1` and the taxonomy."""

import numpy as np

from verbfit import roles
from verbfit._util.arrays import Ints, Mask
from verbfit.measures.vf1.score import Vf1, logistic
from verbfit.measures.vf2.score import TYPICAL, UNLIKELY, VIOLATION
from verbfit.spaces.resources import Resources
from verbfit.words.taxonomy import ANIMATE, PHYSICAL
from verbfit.workbench.items.frames import Frame
from verbfit.workbench.items.pools import Pools

#: The least gap in score between a verb's conditions.
GAP = 0.05
#: A kind of noun that fills more of a slot than this is no clear violation.
RARE_KIND = 0.15
_KINDS = ("animate", "concrete", "abstract")


def _kinds(resources: Resources) -> tuple[Ints, Mask]:
    """Each noun's kind by its first sense, or -1; and whether all its senses agree."""
    size, taxonomy = len(resources.counts), resources.taxonomy
    if taxonomy is None or not taxonomy.under(ANIMATE).any():
        return np.full(size, -1), np.ones(size, np.bool_)
    animacy = resources.associations.animacy
    physical = taxonomy.under(PHYSICAL, first_sense=True)
    kind = np.select([animacy > 0.5, physical], [0, 1], 2)
    kind[~taxonomy.known & ~resources.counts.is_a(roles.POOL)] = -1
    pure = resources.counts.is_a(roles.POOL) | np.choose(
        kind.clip(0),
        [(animacy > 0.8) & physical, animacy < 0.15, ~taxonomy.under(PHYSICAL) & (animacy < 0.15)],
    )
    return kind, pure


def by_counts(resources: Resources, frame: Frame, nouns: Ints, suits: Mask, sets: int) -> Pools:
    verb, role = frame.verb, frame.role
    kinds = resources.keep("kinds of nouns", lambda: _kinds(resources))
    fit = np.nan_to_num(logistic(Vf1(resources).all_nouns(verb, role)[nouns]), nan=-1)
    counts = resources.profile(role).counts[[verb]].sum(axis=0)
    seen, (kind, pure) = counts[nouns], kinds

    def best(mask: Mask, size: int, sign: int = 1) -> Mask:
        rows = np.flatnonzero(mask & suits & (fit >= 0))
        return np.isin(
            np.arange(len(fit)), rows[np.argsort(-sign * fit[rows], kind="stable")[:size]]
        )

    typical = best((seen >= 2) & (fit > 0.5), 12 + 3 * sets)
    clear = (kind >= 0) & pure
    share = np.bincount(kind[clear], np.sqrt(counts[clear]), len(_KINDS))
    violation, atypical, note = seen == 0, seen == 0, ""
    if share.any():
        usual = np.bincount(
            kind[nouns][typical & (kind[nouns] >= 0)], minlength=len(_KINDS)
        ).argmax()
        # What can be done to a thing can mostly be done to a body, seldom as it is written.
        handicap = np.array([0.1 * share.sum() * (_KINDS[usual] == "concrete"), 0, 0])
        rarest = min(set(range(len(_KINDS))) - {int(usual)}, key=(share + handicap).item)
        atypical &= (kind[nouns] == usual) & pure[nouns]
        violation &= (kind[nouns] == rarest) & pure[nouns]
        if share[rarest] > RARE_KIND * share.sum():
            part = share[rarest] / share.sum()
            note = f"weak violation: {part:.0%} of the verb's fillers are {_KINDS[rarest]} too"
    violation = best(violation, max(1, violation.sum() // (2 if share.any() else 10)), -1)
    # Only what lies clearly between the other two can be atypical.
    atypical &= (fit > fit[violation].max(initial=0) + GAP) & (
        fit < min(0.5, fit[typical].min(initial=1) - GAP)
    )
    masks = {TYPICAL: typical, UNLIKELY: best(atypical, 100 + 10 * sets), VIOLATION: violation}
    costs = {
        name: np.where(mask, (1 - fit) * (name == TYPICAL), np.inf) for name, mask in masks.items()
    }
    return Pools(costs, fit, note)
