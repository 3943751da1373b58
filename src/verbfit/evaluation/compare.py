"""The results of some methods on one task, side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from verbfit._util.arrays import Floats, Mask
from verbfit.evaluation import stats
from verbfit.evaluation.agreement import split_half
from verbfit.evaluation.clusters import Row, find_clusters
from verbfit.evaluation.scorers import Scores
from verbfit.evaluation.tasks import Task
from verbfit.notes import worded

SCHEMA = {
    **dict.fromkeys(["dataset", "method", "metric"], pl.String),
    **dict.fromkeys(["value", "low", "high"], pl.Float64),
    **dict.fromkeys(["hits", "items", "total"], pl.Int64),
    **dict.fromkeys(["coverage", "chance", "frequency", "p_frequency"], pl.Float64),
    **dict.fromkeys(["difference", "p_difference", "split_half", "ceiling"], pl.Float64),
    **dict.fromkeys(["resampled", "note", "signature"], pl.String),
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


def compare(
    task: Task, rows: Sequence[Row], methods: Sequence[Scores], baseline: Scores | None
) -> pl.DataFrame:
    """A result for each method, all on the items that they share."""
    by_method = [task.item_scores(method.values) for method in methods]
    shared = np.ones(len(by_method[0]), np.bool_)
    for scores in by_method:
        if not _obstacle(task, scores, ~np.isnan(scores)):
            shared &= ~np.isnan(scores)
    frequencies = task.item_scores(baseline.values) if baseline else None
    total = int((~np.isnan(task.per_item(task.gold))).sum())

    reliability = None
    if task.by_rater and task.metric is stats.Spearman:
        reliability = split_half(task.by_rater, shared & ~np.isnan(by_method).all(axis=0))

    results: list[dict[str, Any]] = []
    first: tuple[str, stats.Metric] | None = None
    clusters = None
    for method, scores in zip(methods, by_method, strict=True):
        covered = ~np.isnan(scores)
        result: dict[str, Any] = {
            "dataset": task.name,
            "method": method.name,
            "metric": task.metric.name,
            "total": total,
            "coverage": covered.sum() / max(total, 1),
            "signature": method.signature,
        }
        obstacle = _obstacle(task, scores, covered)
        obstacle = obstacle or (
            _obstacle(task, scores, shared) if shared.any() else "the methods share no item"
        )
        notes = [task.note, obstacle]
        if not obstacle:
            metric = task.measure(scores, shared)
            clusters = clusters or find_clusters(task, rows, shared)
            result |= {
                "value": metric.value,
                "items": int(shared.sum()),
                "chance": task.chance(shared),
                "resampled": clusters.description,
                **clusters.interval(metric)._asdict(),
            }
            if reliability is not None:
                # Noise in the means holds any method's correlation with them down to this root.
                result |= {"split_half": reliability, "ceiling": reliability**0.5}
            if result["low"] is None:
                notes.append("too few verbs or items for an interval")
            if isinstance(metric, stats.Accuracy):
                result["hits"] = int(metric.hits.sum())
            if baseline and frequencies is not None and not _obstacle(task, frequencies, shared):
                rival = task.measure(frequencies, shared)
                result |= {"frequency": rival.value, "p_frequency": clusters.test(metric, rival)}
                notes.append(f"baseline: {baseline.name}")
            if first:
                result["difference"] = metric.value - first[1].value
                result["p_difference"] = clusters.test(metric, first[1])
                notes.append(f"difference from {first[0]}")
            first = first or (method.name, metric)
        results.append(result | {"note": worded(notes)})
    return pl.DataFrame(results, SCHEMA)
