"""Figures and tables, as docs/results.md writes them."""

import numpy as np

from verbfit.evaluation import stats
from verbfit.reports.document import decimal


def markdown(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def with_interval(metric: stats.Metric, clusters: np.ndarray) -> str:
    low, high = stats.bootstrap(metric, clusters)
    is_count = isinstance(metric, stats.Accuracy)
    value = f"{metric.hits.sum()}/{len(clusters)}" if is_count else decimal(metric.value)
    return f"{value} ({decimal(low)}, {decimal(high)})"


def share(hits: list[bool]) -> str:
    values = np.array(hits, float)
    return with_interval(stats.Accuracy(values, values), np.arange(len(values)))


def cell(row: dict) -> str:
    if row["value"] is None:
        return "none"
    value = f"{row['hits']}/{row['items']}" if row["hits"] is not None else decimal(row["value"])
    text = f"{value}<br>({decimal(row['low'])}, {decimal(row['high'])})"
    return text + (f"<br>{row['coverage']:.1%} covered" if row["coverage"] < 0.99 else "")
