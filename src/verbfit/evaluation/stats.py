"""Metrics, their bootstrap intervals, and tests between methods."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from scipy import stats

from verbfit._util.arrays import Floats, Ints, Mask, divide

RESAMPLES = 2000
PERMUTATIONS = 9999
#: With fewer independent units, an interval would not mean what it says.
LEAST_CLUSTERS = 5
#: More clusters than this are pooled, so that the jackknife takes linear time.
_MAX_PARTS = 2000
_CELLS = 2_000_000


def _ranks(values: Floats, weights: Floats) -> Floats:
    """For each row of `weights`, centred mid-ranks, as if each value occurred that many times."""
    order = np.argsort(values)
    _, starts, group = np.unique(values[order], return_index=True, return_inverse=True)
    mass = np.add.reduceat(weights[:, order], starts, axis=1)
    middle = np.cumsum(mass, axis=1) - (mass + mass.sum(axis=1, keepdims=True)) / 2
    return np.asarray(middle[:, group[np.argsort(order)]])


def _correlation(a: Floats, b: Floats, weights: Floats) -> Floats:
    spread = (weights * a * a).sum(axis=1) * (weights * b * b).sum(axis=1)
    return divide((weights * a * b).sum(axis=1), np.sqrt(spread))


class Metric(ABC):
    """The agreement of some scores with the human data. Higher is better."""

    name: str
    #: The least value that it can take. The greatest is 1.
    lowest = 0.0

    def __init__(self, scores: Floats, gold: Floats) -> None:
        self.scores, self.gold = scores, gold

    @abstractmethod
    def weighted(self, weights: Floats) -> Floats:
        """Its value in each resample: a row of `weights` says how often each item was drawn."""

    @property
    def value(self) -> float:
        return float(self.weighted(np.ones((1, len(self.scores))))[0])

    def parts(self, cluster: Ints) -> Floats:
        """Each cluster's part in the value: its jackknife pseudo-value."""
        n, step = cluster.max() + 1, max(1, _CELLS // len(cluster))
        left_out = np.split(np.arange(n), range(step, n, step))
        rest = np.concatenate([self.weighted(1.0 * (cluster != own[:, None])) for own in left_out])
        return np.asarray(n * self.value - (n - 1) * np.where(np.isnan(rest), self.value, rest))


class Spearman(Metric):
    """The rank correlation with ratings."""

    name = "spearman"
    lowest = -1.0

    def weighted(self, weights: Floats) -> Floats:
        return _correlation(_ranks(self.scores, weights), _ranks(self.gold, weights), weights)


class PartialSpearman(Metric):
    """The rank correlation with ratings that is left when `control` is held constant."""

    name = "partial spearman"
    lowest = -1.0

    def __init__(self, scores: Floats, gold: Floats, control: Floats) -> None:
        super().__init__(scores, gold)
        self._control = control

    def weighted(self, weights: Floats) -> Floats:
        x, y, z = (_ranks(values, weights) for values in (self.scores, self.gold, self._control))
        xy, xz, yz = (_correlation(a, b, weights) for a, b in ((x, y), (x, z), (y, z)))
        return divide(xy - xz * yz, np.sqrt(np.maximum(0, (1 - xz**2) * (1 - yz**2))))


class Auc(Metric):
    """The chance that a yes scores above a no; a tie counts half."""

    name = "auc"

    def weighted(self, weights: Floats) -> Floats:
        yes = weights * self.gold
        lead = (yes * _ranks(self.scores, weights)).sum(axis=1)
        return 0.5 + divide(lead, yes.sum(axis=1) * (weights - yes).sum(axis=1))


class Accuracy(Metric):
    """The share of hits. Its scores are the margins by which the right answer won."""

    name = "accuracy"

    def weighted(self, weights: Floats) -> Floats:
        return divide(weights @ self.hits, weights.sum(axis=1))

    @property
    def hits(self) -> Mask:
        return self.scores > 0

    def parts(self, cluster: Ints) -> Floats:
        return np.asarray(np.bincount(cluster, self.hits), np.float64)


class Interval(NamedTuple):
    """A 95% confidence interval."""

    low: float | None = None
    high: float | None = None


def bootstrap(
    metric: Metric, clusters: Ints, resamples: int = RESAMPLES, seed: int = 0
) -> Interval:
    """A percentile interval, from resampling whole clusters of items."""
    distinct, cluster = np.unique(clusters, return_inverse=True)
    if (n := len(distinct)) < LEAST_CLUSTERS:
        return Interval()
    rng, step = np.random.default_rng(seed), max(1, _CELLS // len(cluster))
    sizes = np.diff([*range(0, resamples, step), resamples])
    draws = (rng.multinomial(n, np.full(n, 1 / n), size).astype(np.float64) for size in sizes)
    values = np.concatenate([metric.weighted(drawn[:, cluster]) for drawn in draws])
    if np.isnan(values).mean() > 0.5:
        return Interval()
    # Plain percentiles are too narrow with few clusters; this is Hesterberg's (2015) expansion.
    tail = stats.norm.cdf(np.sqrt(n / (n - 1)) * stats.t.ppf(0.025, n - 1))
    low, high = np.nanquantile(values, [tail, 1 - tail])
    if isinstance(metric, Accuracy):
        # Resampling 30 hits out of 30 gives only hits, so the interval is at least Wilson's.
        test = stats.binomtest(int(metric.hits.sum()), len(cluster))
        wilson = test.proportion_ci(method="wilson")
        low, high = min(low, wilson.low), max(high, wilson.high)
    return Interval(float(low), float(high))


def paired_test(a: Metric, b: Metric, clusters: Ints, seed: int = 0) -> float:
    """The two-sided p of a difference between two methods, by swapping their clusters' parts.

    For accuracy on single items, this is McNemar's exact test.
    """
    cluster = np.unique(clusters, return_inverse=True)[1] % _MAX_PARTS
    gaps = a.parts(cluster) - b.parts(cluster)
    gaps = gaps[gaps != 0]
    if len(gaps) < 2:
        return 1.0
    if np.ptp(np.abs(gaps)) == 0:
        return float(stats.binomtest(int((gaps > 0).sum()), len(gaps)).pvalue)
    rng, step = np.random.default_rng(seed), max(1, _CELLS // len(gaps))
    sizes = np.diff([*range(0, PERMUTATIONS, step), PERMUTATIONS])
    sums = np.concatenate([rng.choice([-1.0, 1.0], (size, len(gaps))) @ gaps for size in sizes])
    extreme = np.abs(sums) >= abs(gaps.sum()) - 1e-9 * np.abs(gaps).sum()
    return float((extreme.sum() + 1) / (PERMUTATIONS + 1))


def _cells(first: Ints, second: Ints) -> Ints:
    return np.asarray(first * (second.max() + 1) + second)


def _crossed_error(first: float, second: float, cells: float) -> float:
    """The error under two crossed clusterings, from that under each, and under their overlaps.

    Variances add, less the part that both have counted (Cameron, Gelbach and Miller 2011).
    """
    return float(np.sqrt(max(first**2 + second**2 - cells**2, first**2, second**2)))


def crossed_bootstrap(metric: Metric, first: Ints, second: Ints) -> Interval:
    """As `bootstrap`, where each row is in two clusters, such as a verb's and an item's."""
    intervals = [bootstrap(metric, clusters) for clusters in (first, second, _cells(first, second))]
    if Interval() in intervals:
        return Interval()
    below, above = np.abs(np.array(intervals) - metric.value).T
    return Interval(
        max(metric.lowest, metric.value - _crossed_error(*below)),
        min(1.0, metric.value + _crossed_error(*above)),
    )


def crossed_test(a: Metric, b: Metric, first: Ints, second: Ints) -> float:
    """As `paired_test`, where each row is in two clusters."""
    p = np.array([paired_test(a, b, groups) for groups in (first, second, _cells(first, second))])
    if p.max() == 1:
        return 1.0
    # A p stands for a z, which is the difference over its error.
    errors = 1 / stats.norm.isf(p / 2)
    return float(2 * stats.norm.sf(1 / _crossed_error(*errors)))


def rank_sum(first: Floats, second: Floats) -> tuple[float, float, float]:
    """Mann-Whitney's U for `first`, that U as an AUC, and the two-sided p."""
    test = stats.mannwhitneyu(first, second)
    return (
        float(test.statistic),
        float(test.statistic) / len(first) / len(second),
        float(test.pvalue),
    )


def against_chance(hits: int, total: int, chance: float) -> tuple[float, float]:
    """Chi-squared and its p, for a number of hits."""
    test = stats.chisquare([hits, total - hits], [total * chance, total * (1 - chance)])
    return float(test.statistic), float(test.pvalue)


def holm(p: Floats) -> Floats:
    """Holm's correction of a family of p values. NaN, for a test not made, stays NaN."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    corrected = np.full(len(p), np.nan)
    corrected[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)))
    return corrected
