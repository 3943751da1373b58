"""How close together a slot's fillers lie: PISA, and a form of it that frequency does not move."""

import math

import numpy as np

from verbfit._util.arrays import Floats, Ints
from verbfit.spaces.base import Space


def pisa(space: Space, fillers: Ints, weights: Floats) -> float:
    """The weighted mean cosine between distinct fillers (Cappelli & Lenci 2020).

    The sum over all pairs is a product of two sums, less each filler's cosine of 1 with itself.
    """
    plain = space.add_units(fillers, np.ones(len(fillers)))
    uniform = weights.min() == weights.max()
    weighted = (
        plain / len(fillers) if uniform else space.add_units(fillers, weights / weights.sum())
    )
    return (float(plain @ weighted) - 1) / (len(fillers) - 1)


def density(space: Space, fillers: Ints, counts: Floats) -> tuple[float, float, float]:
    """The mean cosine between two filler tokens, with a 95% jackknife interval.

    A mean over pairs of tokens has the same expectation in a sample of any size. A mean over
    distinct words has not, since a larger sample reaches further into the tail.
    """
    from scipy.special import stdtrit

    n = counts.sum()
    total = space.add_units(fillers, counts)
    pairs = float(total @ total) - n
    value = pairs / (n * (n - 1))
    # Leaving a token out takes away its pairs with all the others.
    without = (pairs - 2 * (space.unit_dots(fillers, total) - 1)) / ((n - 1) * (n - 2))
    error = math.sqrt((n - 1) / n * float(counts @ (without - value) ** 2))
    margin = float(stdtrit(n - 1, 0.975)) * error
    if not 0 < margin < min(value, 1 - value) * 4:
        return value, max(-1.0, value - margin), min(1.0, value + margin)
    # The estimate is skewed away from 0, and the interval covers better on the log-odds scale.
    odds, factor = value / (1 - value), math.exp(margin / (value * (1 - value)))
    return value, odds / (odds + factor), odds * factor / (1 + odds * factor)
