"""The nouns that stand in for one that has an entry, but no vector to compare it by."""

from collections.abc import Iterable

import numpy as np

from verbfit._util.arrays import Floats, Ints

#: So many, that no one noun's quirks decide.
PEERS = 5
#: Each kind, and each step of size or hardness, that sets two entries apart counts as this much
#: of a cosine. So a toy truck's peers are small things, however near *truck* is to *lorry*.
_PER_DIFFERENCE = 0.1


def likest(
    row: int, candidates: Ints, main: Ints, scales: Iterable[Floats], hint_cosines: Floats
) -> Ints:
    """The `candidates` whose entries are most like that of `row`, best first; ties keep order.

    `hint_cosines` has each candidate's cosine with each noun that hints at the meaning of `row`.
    """
    differences = np.bitwise_count(main[candidates] ^ main[row]).astype(np.float64)
    for steps in scales:
        only_one_has_it = np.isnan(steps[candidates]) != np.isnan(steps[row])
        differences += np.nan_to_num(np.abs(steps[candidates] - steps[row])) + only_one_has_it
    likeness = -_PER_DIFFERENCE * differences
    if hint_cosines.size:
        likeness += hint_cosines.mean(axis=1)
    return candidates[np.argsort(-likeness, kind="stable")[:PEERS]]
