"""The results of some methods on one task, side by side."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats, Mask
from verbfit.evaluation import stats
from verbfit.evaluation.scorers import Scores
from verbfit.evaluation.tasks import Task
from verbfit.notes import worded

SCHEMA = {
    **dict.fromkeys(["dataset", "method", "metric"], pl.String),
    **dict.fromkeys(["value", "low", "high"], pl.Float64),
    **dict.fromkeys(["hits", "items", "total"], pl.Int64),
    **dict.fromkeys(["coverage", "chance", "frequency", "p_frequency"], pl.Float64),
    **dict.fromkeys(["difference", "p_difference"], pl.Float64),
    **dict.fromkeys(["note", "signature"], pl.String),
}


def _obstacle(task: Task, scores: Floats, keep: Mask) -> str:
    """Why the metric has no value on these items, if it has none."""
    if not keep.any():
        return "no item could be scored"
    if task.metric is stats.Accuracy:
        return "" if scores[keep].any() else "the scores never differ within an item"
    if np.ptp(task.gold[keep]) == 0:
        return "the scored items have only one " + (
            "class" if task.metric is stats.Auc else "rating"
        )
    return "" if np.ptp(scores[keep]) else "the scores are all the same"


def compare(task: Task, methods: Sequence[Scores], baseline: Scores | None) -> pl.DataFrame:
    """A row for each method, all on the items that they share."""
    scores = [task.item_scores(method.values) for method in methods]
    covered = [~np.isnan(own) for own in scores]
    usable = [
        own for own, got in zip(covered, scores, strict=True) if not _obstacle(task, got, own)
    ]
    shared = reduce(np.logical_and, usable, np.ones(len(scores[0]), np.bool_))
    clusters = task.clusters(shared)
    plain = task.item_scores(baseline.values) if baseline else None
    total = int((~np.isnan(task.per_item(task.gold))).sum())

    rows: list[dict[str, Any]] = []
    first: tuple[str, stats.Metric] | None = None
    for method, own, known in zip(methods, scores, covered, strict=True):
        row: dict[str, Any] = {
            "dataset": task.name,
            "method": method.name,
            "metric": task.metric.name,
        }
        row |= {
            "total": total,
            "coverage": known.sum() / max(total, 1),
            "signature": method.signature,
        }
        obstacle = _obstacle(task, own, known)
        obstacle = obstacle or (
            _obstacle(task, own, shared) if shared.any() else "the methods share no item"
        )
        notes = [task.note, obstacle]
        if not obstacle:
            metric = task.measure(own, shared)
            row |= {
                "value": metric.value,
                "items": int(shared.sum()),
                "chance": task.chance(shared),
            }
            row |= stats.bootstrap(metric, clusters)._asdict()
            if row["low"] is None:
                notes.append("too few verbs or items for an interval")
            if isinstance(metric, stats.Accuracy):
                row["hits"] = int(metric.hits.sum())
            if baseline and plain is not None and not _obstacle(task, plain, shared):
                rival = task.measure(plain, shared)
                row |= {
                    "frequency": rival.value,
                    "p_frequency": stats.paired_test(metric, rival, clusters),
                }
                notes.append(f"baseline: {baseline.name}")
            if first:
                row["difference"] = metric.value - first[1].value
                row["p_difference"] = stats.paired_test(metric, first[1], clusters)
                notes.append(f"difference from {first[0]}")
            first = first or (method.name, metric)
        rows.append(row | {"note": worded(notes)})
    return pl.DataFrame(rows, SCHEMA)
