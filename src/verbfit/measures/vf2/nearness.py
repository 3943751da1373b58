"""How near a noun is to some listed nouns."""

import numpy as np

from verbfit._util.arrays import Floats
from verbfit.measures.vf1.signals import SHARPNESS

#: Beyond this, a noun is all but the listed one, and being listed is a cue of its own.
NEAREST = 0.8


def nearness(cosines: Floats, weights: Floats) -> Floats:
    """A soft maximum of each row of `cosines`, for each row of `weights`; NaN with no cosine.

    It is 0 for a noun that is unrelated to all the listed ones, and at most 4.8.
    """
    known = ~np.isnan(cosines)
    strength = np.where(known, np.exp(SHARPNESS * np.minimum(cosines, NEAREST)), 0)
    # Not a matrix product, whose last digits would depend on the other rows.
    total = np.einsum("ij,kj->ik", strength, weights)
    weight = np.einsum("ij,kj->ik", 1.0 * known, weights)
    return np.asarray(np.log(total / np.where(weight > 0, weight, np.nan)))


def even_nearness(cosines: Floats) -> Floats:
    """`nearness` to some nouns that all count alike."""
    return nearness(cosines, np.ones((1, cosines.shape[1])))[:, 0]
