"""Sets of typical, atypical and violating fillers, matched on frequency and length."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util.arrays import Floats, Ints, Mask
from verbfit.errors import NoScoreError, OptionError
from verbfit.measures.methods import METHODS
from verbfit.measures.options import Options
from verbfit.measures.vf1.score import Vf1, logistic
from verbfit.query.scoring import join_notes, sign_methods
from verbfit.spaces.resources import Resources
from verbfit.tables.columns import rounded
from verbfit.words.lemmatiser import Lemmatiser
from verbfit.words.taxonomy import ANIMATE, PHYSICAL
from verbfit.workbench import vocabulary
from verbfit.workbench.details import zipf

log = logging.getLogger("verbfit")

CONDITIONS = ("typical", "atypical", "violation")
MAX_SETS = 1000
#: The standardised mean difference under which two conditions count as matched.
BALANCED = 0.1
#: The least gap in score between a verb's conditions.
GAP = 0.05
#: A kind of noun that fills more of a slot than this is no clear violation.
RARE_KIND = 0.15
_KINDS = ("animate", "concrete", "abstract")
_FORBIDDEN = 1e6


@dataclass(frozen=True)
class Pools:
    """One verb's candidates: a mask of the nouns for each condition, and every noun's score."""

    masks: list[Mask]
    fit: Floats
    note: str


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


def _pools(
    resources: Resources, verb: int, role: str, nouns: Ints, kinds: tuple[Ints, Mask], sets: int
) -> Pools:
    fit = np.nan_to_num(logistic(Vf1(resources).all_nouns(verb, role)[nouns]), nan=-1)
    counts = resources.profile(role).counts[[verb]].sum(axis=0)
    seen, (kind, pure) = counts[nouns], kinds

    def best(mask: Mask, size: int, sign: int = 1) -> Mask:
        rows = np.flatnonzero(mask & (fit >= 0))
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
    return Pools([typical, best(atypical, 100 + 10 * sets), violation], fit, note)


def _assign(cost: Floats) -> Ints:
    """A different column for each row, at the least total cost; -1 where none is allowed."""
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(cost)
    chosen = np.full(len(cost), -1)
    chosen[rows] = np.where(cost[rows, columns] < _FORBIDDEN, columns, -1)
    return chosen


def _difference(a: Floats, b: Floats) -> Floats:
    """The standardised mean difference of each column."""
    spread = np.sqrt((a.var(axis=0, ddof=1) + b.var(axis=0, ddof=1)) / 2)
    return np.asarray((a.mean(axis=0) - b.mean(axis=0)) / spread.clip(1e-9))


def _match(allowed: Mask, traits: Floats, wanted: Floats) -> Ints:
    """For each row a noun like `wanted`. The aim is moved until the means agree as well."""
    best, least, shift = np.full(len(wanted), -1), np.inf, np.zeros(traits.shape[1])
    for _ in range(30):
        distance = sum(
            (traits[:, t] - (wanted + shift)[:, t, None]) ** 2 for t in range(traits.shape[1])
        )
        chosen = _assign(np.where(allowed, distance, _FORBIDDEN))
        if (filled := chosen >= 0).sum() < 2:
            return chosen
        if (gap := np.abs(_difference(wanted[filled], traits[chosen[filled]])).max()) < least:
            best, least = chosen, gap
        if least < BALANCED / 4:
            break
        shift += (wanted[filled] - traits[chosen[filled]]).mean(axis=0)
    return best


def _choose(pools: Sequence[Pools], traits: Floats) -> Ints:
    """Sets by conditions: the place of each noun, or -1. No noun is used twice."""
    masks = np.array([own.masks for own in pools]).transpose(1, 0, 2)
    fit = np.array([own.fit for own in pools])
    # The best fillers are very common, and few other nouns could be matched to those.
    extreme = (traits - traits.mean(axis=0)) ** 2 @ np.full(traits.shape[1], 0.02)
    usable = np.array([all(mask.any() for mask in own.masks) for own in pools])
    chosen = [_assign(np.where(masks[0] & usable[:, None], extreme - fit, _FORBIDDEN))]
    for allowed in masks[1:]:
        free = ~np.isin(np.arange(len(traits)), chosen)
        chosen.append(
            _match(allowed & free & (chosen[-1] >= 0)[:, None], traits, traits[chosen[0]])
        )
    return np.array(chosen).T


def balance(suggestions: pl.DataFrame) -> pl.DataFrame:
    """For the result of `suggest`: each variable's mean by condition, and their largest gap.

    The gap is a standardised mean difference; under 0.1, the conditions count as matched.
    """
    rows = []
    for name in ("fit", "zipf", "length"):
        values = [
            suggestions.filter(condition=c)[name].drop_nulls().to_numpy()[:, None]
            for c in CONDITIONS
        ]
        if size := min(map(len, values)):
            gaps = (
                [abs(float(_difference(a, b)[0])) for a, b in combinations(values, 2)]
                if size > 1
                else []
            )
            rows.append((name, *(float(own.mean()) for own in values), max(gaps, default=None)))
    return pl.DataFrame(
        rows,
        {"variable": pl.String, **dict.fromkeys([*CONDITIONS, "smd"], pl.Float64)},
        orient="row",
    )


def suggest(
    resources: Resources,
    lemmatiser: Lemmatiser,
    verbs: Sequence[str],
    role: str,
    sets: int,
    words: Sequence[str] | None,
) -> pl.DataFrame:
    if not 0 < len(verbs) * sets <= MAX_SETS:
        raise OptionError(f"Ask for 1 to {MAX_SETS:,} sets in all; that is {len(verbs) * sets:,}.")
    counts, kinds = resources.counts, _kinds(resources)
    if words is None:
        spelled = {int(noun): counts.word(noun) for noun in vocabulary.familiar_nouns(resources)}
    else:
        spelled = vocabulary.own_nouns(lemmatiser, words)
    nouns, texts = np.array(list(spelled), np.intp), list(spelled.values())
    if len(nouns) < len(CONDITIONS):
        raise NoScoreError("There are too few nouns to choose from. Give more with --words.")
    known = dict(sorted((lemmatiser.require(verb, roles.VERB), verb) for verb in verbs))
    pools = {key: _pools(resources, key[0], role, nouns, kinds, sets) for key in known}
    wanted = [key for key in known for _ in range(sets)]
    traits = np.column_stack([np.log10(counts.frequency[nouns]), list(map(len, texts))])
    chosen = _choose([pools[key] for key in wanted], traits / traits.std(axis=0).clip(1e-9))

    rows, zipfs = [], zipf(counts, nouns)
    remarks: dict[str, None] = {}
    order = {verb: place for place, verb in enumerate(verbs)}
    for item, (key, places) in enumerate(
        sorted(zip(wanted, chosen, strict=True), key=lambda pair: order[known[pair[0]]]), 1
    ):
        own, unmet = pools[key], ""
        if places.min() < 0:
            lacking = [c for c, mask in zip(CONDITIONS, own.masks, strict=True) if not mask.any()]
            unmet = (
                f"no set: no {lacking[0]} noun"
                if lacking
                else f"no set: no unused {CONDITIONS[places.argmin()]} noun is left"
            )
        if unmet or own.note:
            remarks[f"{known[key]}: {unmet or own.note}"] = None
        for condition, place in zip(CONDITIONS, places, strict=True):
            row = {"verb": known[key], "role": role, "condition": condition, "item": item}
            if not unmet:
                row |= {
                    "noun": texts[place],
                    "fit": own.fit[place],
                    "zipf": zipfs[place],
                    "length": len(texts[place]),
                }
            rows.append(
                row | {"note": join_notes([key[1], unmet or own.note * (condition == "violation")])}
            )
    schema = dict.fromkeys(["verb", "role", "noun", "condition"], pl.String) | {
        "item": pl.Int64,
        "fit": pl.Float64,
        "zipf": pl.Float64,
        "length": pl.Int64,
        "note": pl.String,
    }
    table = rounded(pl.DataFrame(rows, schema))
    if table["noun"].is_null().all():
        raise NoScoreError(
            f"No set can be made ({table['note'][0]}). Try other verbs or more --words."
        )
    for remark in remarks:
        log.warning("%s", remark)
    for name, gap in balance(table)["variable", "smd"].rows():
        if name != "fit" and (gap is None or gap >= BALANCED):
            how = "one set is too few to tell" if gap is None else f"the difference is {gap:.2f}"
            log.warning(
                "Not matched on %s: %s. More verbs, --sets or --words would help.", name, how
            )
    return table.with_columns(
        signature=pl.lit(sign_methods(resources, lemmatiser, [METHODS["vf1"]], Options()))
    )
