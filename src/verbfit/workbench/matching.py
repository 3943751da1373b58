"""Whether conditions are matched on their controls; and choosing nouns so that they are."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats, Ints
from verbfit.tables.columns import distinct

#: The standardised mean difference under which two conditions count as matched.
BALANCED = 0.1
#: What it costs for a noun to differ from the others of its item, against its own merit.
_WITHIN = 0.02
#: The difference at which choosing stops, and how often it may go through the items to get there.
_AIM, _SWEEPS = 0.07, 40


def smd(groups: Sequence[Floats]) -> float | None:
    """The largest standardised mean difference between any two groups."""
    if len(groups) < 2 or min(map(len, groups)) < 2:
        return None
    gaps = (
        abs(a.mean() - b.mean()) / max(np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / 2), 1e-9)
        for a, b in combinations(groups, 2)
    )
    return round(float(max(gaps)), 9)  # The same values in another order have no gap.


def gaps_of(values: Floats) -> Floats:
    """From items by conditions by traits, each trait's `smd`."""
    return np.array([smd(list(trait.T)) or 0 for trait in values.transpose(2, 0, 1)])


def differences(
    rows: pl.DataFrame, variables: Sequence[str], conditions: Sequence[str]
) -> pl.DataFrame:
    """For each variable: its mean in each condition, and their `smd`."""
    results = []
    for variable in variables:
        groups = [rows.filter(condition=c)[variable].drop_nulls().to_numpy() for c in conditions]
        if min(map(len, groups)):
            results.append((variable, *(float(group.mean()) for group in groups), smd(groups)))
    schema: dict[str, type[pl.DataType]] = {"variable": pl.String}
    for place, name in enumerate([*conditions, "smd"]):
        schema[distinct(name, place, schema)] = pl.Float64
    return pl.DataFrame(results, schema, orient="row")


def _first_choice(pools: Sequence[Sequence[tuple[Ints, Floats]]], size: int) -> Ints:
    """The best nouns that can be had with none used twice; -1 throughout an item that lacks one."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    cells = [cell for item in pools for cell in item]
    rows = np.repeat(np.arange(len(cells)), [len(nouns) + 1 for nouns, _ in cells])
    # Each cell also has a column of its own, which stands for no noun. Later ones go first.
    columns = np.concatenate([np.append(nouns, size + n) for n, (nouns, _) in enumerate(cells)])
    costs = np.concatenate([np.append(1 + own, 1e6 - 10 * n) for n, (_, own) in enumerate(cells)])
    matrix = csr_array((costs, (rows, columns)), shape=(len(cells), size + len(cells)))
    chosen = min_weight_full_bipartite_matching(matrix)[1].reshape(len(pools), -1)
    return np.where((chosen < size).all(axis=1, keepdims=True), chosen, -1)


def choose(pools: Sequence[Sequence[tuple[Ints, Floats]]], traits: Sequence[Floats]) -> Ints:
    """Items by conditions: a noun for each, none twice, with the conditions matched on `traits`.

    `pools` has, for each item and condition, the nouns and what each costs. `traits` has, for each
    item, every noun's traits as it would appear there. One noun at a time is changed for a better,
    while each trait that is not matched is given more and more weight.
    """
    chosen = _first_choice(pools, len(traits[0]))
    if len(items := np.flatnonzero(chosen[:, 0] >= 0).tolist()) < 2 or chosen.shape[1] < 2:
        return chosen
    values = np.array([traits[item][chosen[item]] for item in items])
    scale = values.reshape(-1, values.shape[2]).std(axis=0).clip(1e-9)
    used = np.zeros(len(traits[0]), np.bool_)
    used[chosen[items]] = True
    weight, conditions = np.full(len(scale), 0.1 / len(items)), chosen.shape[1]
    nearest, least_gap = chosen, np.inf
    for sweep in range(_SWEEPS):
        sums = values.sum(axis=0)
        # One condition may be unable to move, as when a verb has no concrete violation. Then all
        # the others must give way at once, so in the end each in turn sets the aim.
        leader = sums[sweep % conditions].copy() if sweep >= _SWEEPS // 2 else None
        for row, item in enumerate(items):
            for condition, (nouns, costs) in enumerate(pools[item]):
                used[chosen[item, condition]] = False
                options, others = traits[item][nouns], np.arange(conditions) != condition
                sums[condition] -= values[row, condition]
                aim = sums[others].mean(axis=0) if leader is None else leader
                between = (sums[condition] + options - aim) / scale
                within = (options - values[row, others].mean(axis=0)) / scale
                total = costs + (weight * between**2 + _WITHIN * within**2).sum(axis=1)
                best = np.where(used[nouns], np.inf, total).argmin()
                chosen[item, condition], values[row, condition] = nouns[best], options[best]
                sums[condition] += options[best]
                used[nouns[best]] = True
        gaps = gaps_of(values)
        if (gap := np.maximum(gaps, _AIM).sum()) < least_gap:
            nearest, least_gap = chosen.copy(), gap
        if (gaps <= _AIM).all():
            break
        weight[gaps > _AIM] *= 1.5
    return nearest
