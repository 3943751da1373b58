"""The speed and memory of PISA on the bundled model.

python benchmarks/selectivity.py
"""

import itertools
import timeit

import numpy as np
from scipy.spatial.distance import cosine
from timing import VERBFIT, run

import verbfit
from verbfit._util import sparse
from verbfit.measures.density import pisa

# First, since a child process starts out as large as its parent.
cost = run([*VERBFIT, "selectivity", "--all", "--role", "patient", "--measure", "pisa"])
print(f"all verbs: {cost.seconds:.1f} s, {cost.peak_gb:.2f} GB (target: 2 or less)")

resources = verbfit.load().resources
space = resources.space("svd")


def fast(fillers: np.ndarray) -> float:
    return min(
        timeit.repeat(lambda: pisa(space, fillers, np.ones(len(fillers))), number=1, repeat=50)
    )


fillers, _ = sparse.row(resources.slots.nouns("patient"), resources.counts.index("verb")["carry"])
fillers = fillers[space.known[fillers]]
vectors = list(space.rows(fillers))
start = timeit.default_timer()
value = np.mean([1 - cosine(a, b) for a, b in itertools.combinations(vectors, 2)])
slow = timeit.default_timer() - start
error = abs(value - pisa(space, fillers, np.ones(len(fillers))))
print(f"carry, {len(fillers):,} fillers: loop {slow:.1f} s; the values differ by {error:.0e}")
print(f"  ratio {slow / fast(fillers):,.0f} (target: 1,000 or more)")

many = np.sort(np.random.default_rng(0).choice(np.flatnonzero(space.known), 30_000, replace=False))
print(f"30,000 fillers against 3,000: {fast(many) / fast(many[::10]):.1f} (target: 12 or less)")
