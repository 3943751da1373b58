"""How well raters agree with one another, and where they disagree with a method."""

from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from verbfit._util.arrays import Floats, Ints, Mask

SPLITS = 200
#: Under so many stimuli with two raters, a correlation says nothing.
LEAST_STIMULI = 4


class Ratings(NamedTuple):
    """Each participant's mean rating of each stimulus that they saw."""

    #: The stimulus's row, among the means.
    stimulus: Ints
    #: Participants are numbered by what they said, so that their names cannot move a result.
    rater: Ints
    value: Floats


def split_half(ratings: Ratings, keep: Mask) -> float | None:
    """The reliability of the mean ratings in `keep`; None if too few stimuli have two raters.

    Each stimulus's raters are halved, so that lists do not unbalance the halves. The rank
    correlation of the halves' means is averaged over splits, and stepped up by Spearman and Brown's
    formula, since each half has only half of the raters.
    """
    has_two = keep & (np.bincount(ratings.stimulus, minlength=len(keep)) > 1)
    if has_two.sum() < LEAST_STIMULI:
        return None
    is_used = has_two[ratings.stimulus]
    rater, value = ratings.rater[is_used], ratings.value[is_used]
    stimulus = np.unique(ratings.stimulus[is_used], return_inverse=True)[1]
    in_order = np.sort(stimulus)
    turn = np.arange(len(in_order)) - np.searchsorted(in_order, in_order)
    half = 2 * in_order + turn % 2
    rng, correlations = np.random.default_rng(0), []
    for _ in range(SPLITS):
        place = rng.permutation(rater.max() + 1)
        shuffled = value[np.argsort(stimulus * len(place) + place[rater])]
        means = (np.bincount(half, shuffled) / np.bincount(half)).round(9).reshape(-1, 2)
        if np.ptp(means, axis=0).all():
            correlations.append(np.asarray(np.corrcoef(rankdata(means, axis=0).T))[0, 1])
    if not correlations:
        return None
    mean = max(float(np.mean(correlations)), 0.0)
    return 2 * mean / (1 + mean)


def disagreement(scores: Floats, ratings: Floats) -> Floats:
    """By how many percentiles each score ranks above its rating; NaN if either is missing."""
    has_both, gaps = ~np.isnan(scores + ratings), np.full(len(scores), np.nan)
    places = rankdata(scores[has_both]) - rankdata(ratings[has_both])
    gaps[has_both] = 100 * places / max(has_both.sum() - 1, 1)
    return gaps.round(1)
