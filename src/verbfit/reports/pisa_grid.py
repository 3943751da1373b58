"""PISA under every weight, selection of fillers and space, on one list of verbs."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from scipy.stats import spearmanr

from verbfit import roles
from verbfit._util import sparse
from verbfit._util.arrays import Floats
from verbfit.errors import NoScoreError
from verbfit.evaluation import stats
from verbfit.evaluation.run import Evaluation
from verbfit.evaluation.scorers import verbs_of
from verbfit.measures.options import Options
from verbfit.measures.weights import WEIGHTS, weigh

CELLS = [("uni", "weighted")] + [
    (weight, fillers) for weight in WEIGHTS[1:] for fillers in ("weighted", "top", "bottom")
]
#: The authors' code takes a noun's first sense to decide whether it is an instrument.
AS_IN_PAPER = Options(instruments="first-sense")


def contrast(evaluation: Evaluation, values: Floats) -> dict[str, Any]:
    """Recoverable against other verbs, on those that have a value."""
    known, yes = ~np.isnan(values), evaluation.task.gold == 1
    if min((known & yes).sum(), (known & ~yes).sum()) < 2:
        return {"verbs": int(known.sum()), **dict.fromkeys(["U", "AUC", "p", "rarity AUC"], np.nan)}
    u, auc, p = stats.rank_sum(values[known & yes], values[known & ~yes])
    rarity = evaluation.baseline.values if evaluation.baseline else values
    alone = stats.rank_sum(rarity[known & yes], rarity[known & ~yes])[1]
    return {"verbs": int(known.sum()), "U": u, "AUC": auc, "p": p, "rarity AUC": alone}


def _correlation(a: Floats, b: Floats) -> tuple[float, float]:
    known = ~np.isnan(a + b)
    if known.sum() < 3 or not (np.ptp(a[known]) and np.ptp(b[known])):
        return np.nan, np.nan
    test = spearmanr(a[known], b[known])
    return float(test.statistic), float(test.pvalue)


def _entropy_scale(evaluation: Evaluation, source: str) -> Floats:
    """What turns our `ent` PISA into the authors': their weights sum to 1 over all nouns."""
    slots = evaluation.resources.slots_with(AS_IN_PAPER.instruments)
    weights = weigh(slots.nouns(evaluation.task.role or roles.PATIENT), "ent")
    known = evaluation.resources.space(source).known
    total = weights.data[np.unique(weights.indices, return_index=True)[1]].sum()

    def scale(text: str) -> float:
        if (verb := evaluation.lemmatiser.read(text, roles.VERB).word) is None or not total:
            return np.nan
        nouns, own = sparse.row(weights, verb)
        n = max(1, int(known[nouns].sum()))
        return float(own[known[nouns]].sum() / total * (n - 1) / n)

    return np.array([scale(verb) for verb in verbs_of(evaluation.task)])


def _rows(
    evaluation: Evaluation, name: str, source: str, k: int, sps: Floats
) -> Iterator[dict[str, Any]]:
    def pisa(weight: str, fillers: str) -> Floats:
        top, bottom = (k if fillers == end else None for end in ("top", "bottom"))
        options = replace(AS_IN_PAPER, vectors=source, weight=weight, top=top, bottom=bottom)
        return evaluation.scores("pisa", options).values

    ours = {cell: pisa(*cell) for cell in CELLS}
    # The authors' code sorts the other way, so its top is our bottom.
    other = {"top": "bottom", "bottom": "top"}
    theirs = {(w, f): ours[w, other[f]] for w, f in CELLS if f in other}
    theirs["ent", "weighted"] = ours["ent", "weighted"] * _entropy_scale(evaluation, source)
    for cell, values in ours.items():
        rho, p = _correlation(values, sps)
        read = theirs.get(cell)
        yield {
            "space": name,
            "weight": cell[0],
            "fillers": cell[1],
            **contrast(evaluation, values),
            "rho": rho,
            "p of rho": p,
            "comparable": read is None,
            "authors' AUC": np.nan if read is None else contrast(evaluation, read)["AUC"],
            "authors' rho": np.nan if read is None else _correlation(read, sps)[0],
        }


def grid(
    evaluation: Evaluation, spaces: Mapping[str, str], k: int, advance: Callable[[float], None]
) -> pl.DataFrame:
    """A row for each space and cell. Holm's correction is over all of them."""
    sps = evaluation.scores("sps", AS_IN_PAPER).values
    if np.isnan(contrast(evaluation, sps)["AUC"]):
        raise NoScoreError(
            f"This model covers too few verbs of {evaluation.task.name}. Use a larger English one."
        )
    rows: list[dict[str, Any]] = []
    for name, source in spaces.items():
        rows += _rows(evaluation, name, source, k, sps)
        advance(1)
    table = pl.DataFrame(rows)
    corrected = {f"{p} Holm": stats.holm(table[p].to_numpy()) for p in ("p", "p of rho")}
    return table.with_columns(**corrected).fill_nan(None)
