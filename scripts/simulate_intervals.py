"""Coverage and false alarms of `evaluate`'s rank correlations, for docs/evaluation.md.

Ratings, and the errors of two equally good methods, each have a part that a verb's rows share, a
part that an item's rows share, and a part for each row.
"""

import numpy as np
import polars as pl

from verbfit.evaluation import stats
from verbfit.evaluation.clusters import Row, find_clusters
from verbfit.evaluation.tasks import make_task
from verbfit.tables.read import Table

ROW = np.arange(120)
#: For each row, its verb and its item.
DESIGNS = {
    "40 items, each with its own verb": (ROW // 3, ROW // 3),
    "40 items that share 10 verbs": (ROW // 12, ROW // 3),
    "40 items, each with 3 verbs of its own": (ROW, ROW // 3),
    "12 items crossed with 10 verbs": (ROW % 10, ROW // 10),
}
#: Scores are ratings plus an error as large, so Pearson's r is the root of a half.
TRUTH = 6 / np.pi * np.arcsin(np.sqrt(0.5) / 2)


def rates(verbs: np.ndarray, items: np.ndarray, studies: int) -> tuple[float, float]:
    """How often the interval covers the truth, and how often p is under .05."""
    rng, size = np.random.default_rng(0), len(verbs)
    task = make_task(Table(pl.DataFrame({"rating": np.arange(size)})))
    rows = [Row(f"v{verb}", (), 0, f"i{item}", "") for verb, item in zip(verbs, items, strict=True)]
    clusters = find_clusters(task, rows, np.ones(size, np.bool_))
    covered = rejected = 0
    for by_verb, by_item, by_row in rng.normal(size=(studies, 3, 3, size)):
        ratings, *errors = by_verb[:, verbs] + by_item[:, items] + by_row
        first, second = (stats.Spearman(ratings + error, ratings) for error in errors)
        low, high = clusters.interval(first)
        covered += low <= TRUTH <= high
        rejected += clusters.test(first, second) < 0.05
    return covered / studies, rejected / studies


if __name__ == "__main__":
    print("| 120 ratings in | Intervals that cover the truth | False alarms |\n|---|---|---|")
    for name, design in DESIGNS.items():
        coverage, false_alarms = rates(*design, 1000)
        print(f"| {name} | {coverage:.1%} | {false_alarms:.1%} |", flush=True)
