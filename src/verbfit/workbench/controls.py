"""Whether conditions differ in a control variable, by the test that suits the design."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats
from verbfit.tables.columns import distinct
from verbfit.workbench.matching import differences

#: Up to this many pairs, all the ways to swap them are counted.
_EXACT_PAIRS = 13
#: Differences that agree to this many decimals are ties, whatever rounding made of them.
_DECIMALS = 9


class Test(NamedTuple):
    """A test, as the table of controls names it and as a methods section does."""

    name: str
    prose: str


WILCOXON = Test("paired: Wilcoxon", "the Wilcoxon signed-rank test, paired by item")
FRIEDMAN = Test("paired: Friedman", "the Friedman test, with items as blocks")
KRUSKAL = Test("independent: Kruskal-Wallis", "the Kruskal-Wallis test for independent samples")
PARTLY_PAIRED = Test(
    "partly paired: rank score",
    "a rank score test for partly paired data, which pools the differences within and between "
    "items",
)


def _wilcoxon(cells: Floats) -> float:
    from scipy import stats

    gaps = np.round(cells[:, 0] - cells[:, 1], _DECIMALS)
    gaps = gaps[gaps != 0]
    if len(gaps) < 2:
        return 1.0
    if len(gaps) > _EXACT_PAIRS:
        return float(stats.wilcoxon(gaps).pvalue)
    # `wilcoxon` gives the same p, but with ties it takes seconds.
    signed_ranks = np.sign(gaps) * stats.rankdata(np.abs(gaps))
    return float(stats.permutation_test((signed_ranks,), np.sum, permutation_type="samples").pvalue)


def _rank_score(cells: Floats) -> float:
    """The p of the score test for ranks, in a model where each item has a level of its own.

    Each condition gets a score from how it stands within the items that have it, and another from
    how those items stand among the rest. Each kind of evidence is weighed by its precision.
    """
    from scipy import linalg, stats

    is_filled = ~np.isnan(cells)
    sizes = is_filled.sum(axis=1)
    shares = is_filled / sizes[:, None]
    ranks = stats.rankdata(cells, axis=None, nan_policy="omit").reshape(cells.shape)
    levels = np.nanmean(ranks, axis=1)
    score, covariance = np.zeros(cells.shape[1]), np.zeros((cells.shape[1],) * 2)

    within = np.nan_to_num(ranks - levels[:, None])
    if within.any():
        # The covariance is that from shuffling each item's values among its conditions.
        variances = (within**2).sum(axis=1) / np.maximum(sizes - 1, 1)
        shuffled = np.diag(variances @ is_filled) - (variances * is_filled.T) @ shares
        weight = (sizes - 1).sum() / (within**2).sum()
        score += weight * within.sum(axis=0)
        covariance += weight**2 * shuffled
    if np.ptp(levels) > 0:
        # A level that rests on fewer values varies more, so each item brings its own variance.
        between = (shares - shares.mean(axis=0)) * (levels - levels.mean())[:, None]
        between /= levels.var(ddof=1)
        score += between.sum(axis=0)
        covariance += between.T @ between
    if not score.any():
        return 1.0
    inverse, freedom = linalg.pinvh(covariance, rtol=1e-10, return_rank=True)
    return float(stats.chi2.sf(score @ inverse @ score, freedom))


def compare_conditions(cells: Floats) -> tuple[float | None, Test | None]:
    """The p of a difference between the conditions, and the test that gave it.

    `cells` has a row for each item and a column for each condition, with NaN where the item lacks
    the condition. A condition with fewer than two items cannot be tested.
    """
    from scipy import stats

    is_filled = ~np.isnan(cells)
    if cells.shape[1] < 2 or is_filled.sum(axis=0).min() < 2:
        return None, None
    if is_filled.all() and cells.shape[1] == 2:
        return _wilcoxon(cells), WILCOXON
    if is_filled.all():
        varies = np.ptp(cells, axis=1).any()
        return float(stats.friedmanchisquare(*cells.T).pvalue) if varies else 1.0, FRIEDMAN
    if is_filled.sum(axis=1).max() == 1:
        groups = [values[~np.isnan(values)] for values in cells.T]
        varies = np.ptp(cells[is_filled]) > 0
        return float(stats.kruskal(*groups).pvalue) if varies else 1.0, KRUSKAL
    return _rank_score(cells), PARTLY_PAIRED


def _cells(stimuli: pl.DataFrame, variable: str, conditions: Sequence[str]) -> Floats:
    """Items by conditions. Several stimuli in one cell are not independent, and are averaged."""
    means = (
        stimuli.filter(pl.col("condition").is_in(conditions))
        .drop_nulls(variable)
        .group_by("item", "condition")
        .agg(pl.mean(variable).round(_DECIMALS))
    )
    item = means["item"].rank("dense").to_numpy() - 1
    condition = means["condition"].replace_strict(conditions, range(len(conditions))).to_numpy()
    cells = np.full((means["item"].n_unique(), len(conditions)), np.nan)
    cells[item, condition] = means[variable].to_numpy()
    return cells


def _describe(tests: Iterable[tuple[str, Test | None]]) -> str:
    variables: dict[Test, list[str]] = {}
    for variable, test in tests:
        if test:
            variables.setdefault(test, []).append(variable)
    if not variables:
        return ""
    usual, *others = sorted(variables, key=lambda test: -len(variables[test]))
    exceptions = "".join(f"; for {', '.join(variables[test])}, by {test.prose}" for test in others)
    return (
        f"The conditions were compared on each control variable by {usual.prose}{exceptions}. "
        "A repeated stimulus counted once, and any stimuli that shared an item and a condition "
        "were averaged. The p values were not corrected for multiple tests."
    )


def compare_controls(
    stimuli: pl.DataFrame, variables: Sequence[str], conditions: Sequence[str]
) -> tuple[pl.DataFrame, str]:
    """For each variable, its means by condition, `smd`, `p` and `test`; and that in prose.

    `stimuli` has each stimulus once, with its `item`, its `condition` and the variables.
    """
    table = differences(stimuli, variables, conditions)
    tested = table["variable"].to_list()
    results = [compare_conditions(_cells(stimuli, variable, conditions)) for variable in tested]
    p_values, tests = [p for p, _ in results], [test for _, test in results]
    names = [test.name if test else None for test in tests]
    for column in (pl.Series("p", p_values, pl.Float64), pl.Series("test", names, pl.String)):
        # A condition may itself be called `test`.
        table = table.with_columns(column.alias(distinct(column.name, table.width, table.columns)))
    return table, _describe(zip(tested, tests, strict=True))
