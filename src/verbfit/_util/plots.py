"""Plots, as SVG text. They never touch pyplot's global state."""

import io
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from verbfit._util.arrays import Floats

#: Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "verbfit",  # Or the file would differ from run to run.
    "text.parse_math": False,  # A user's $ is a dollar sign.
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
}
_LOCK = threading.Lock()


@contextmanager
def _canvas(width: float, height: float) -> Iterator[Figure]:
    with _LOCK, matplotlib.rc_context(_STYLE):
        yield Figure((width, height), layout="constrained")


def _svg(figure: Figure) -> str:
    figure.savefig(
        text := io.StringIO(),
        format="svg",
        metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    )
    return text.getvalue()[text.getvalue().index("<svg") :]


def _short(label: str) -> str:
    label = "".join(c if c.isprintable() else " " for c in label)
    return label if len(label) <= 30 else label[:29] + "\u2026"


def _box(axes: Axes, groups: Mapping[str, Floats]) -> None:
    rng = np.random.default_rng(0)
    axes.boxplot(
        list(groups.values()),
        tick_labels=list(map(_short, groups)),
        showfliers=False,
        widths=0.55,
        medianprops={"color": "#1d2433", "linewidth": 2},
    )
    for place, values in enumerate(groups.values()):
        shown = rng.permutation(values)[:500]
        colour = COLOURS[place % len(COLOURS)]
        axes.scatter(
            place + rng.uniform(0.82, 1.18, len(shown)), shown, 14, colour, alpha=0.65, linewidths=0
        )
    if len(groups) > 5:
        axes.tick_params("x", rotation=45)


def boxes(panels: Mapping[str, Mapping[str, Floats]], label: str, *, log: bool = False) -> str:
    """A panel for each title, with a box and the points for each group."""
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    with _canvas(4.4 * columns + (columns == 1), 3.2 * rows) as figure:
        for number, (title, groups) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, number, title=title, ylabel=label)
            if log:
                # Zeros have no place on this scale, so they stand at the least positive score.
                values = np.concatenate(list(groups.values()))
                floor = values[values > 0].min(initial=1)
                groups = {name: np.maximum(own, floor) for name, own in groups.items()}
                axes.set_yscale("log")
                axes.yaxis.set_major_formatter("{x:g}")
                axes.yaxis.set_minor_formatter("")
            _box(axes, groups)
        return _svg(figure)


def grids(
    panels: Mapping[str, Floats], rows: Sequence[str], columns: Sequence[str], label: str
) -> str:
    """A heat map for each title, of values between 0 and 1 where one half means nothing."""
    with _canvas(9.2, len(panels) * (0.27 * len(rows) + 1.2)) as figure:
        for number, (title, values) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(len(panels), 1, number, title=title)
            mesh = axes.pcolormesh(
                values, cmap="RdBu", vmin=0, vmax=1, edgecolors="white", linewidth=1
            )
            axes.set_xticks(np.arange(len(columns)) + 0.5, columns, fontsize=8)
            axes.set_yticks(np.arange(len(rows)) + 0.5, list(map(_short, rows)), fontsize=8)
            axes.invert_yaxis()
            axes.tick_params(length=0)
            axes.spines[:].set_visible(False)
            for (row, column), value in np.ndenumerate(values):
                text = "" if np.isnan(value) else f"{value:.2f}".removeprefix("0")
                colour = "white" if abs(value - 0.5) > 0.3 else "#1d2433"
                axes.text(
                    column + 0.5,
                    row + 0.5,
                    text,
                    ha="center",
                    va="center",
                    color=colour,
                    fontsize=8,
                )
        figure.colorbar(mesh, ax=figure.axes, label=label, shrink=0.6, aspect=30)
        return _svg(figure)


def plane(vectors: Floats) -> Floats:
    """The vectors on their first two principal components."""
    centred = vectors - vectors.mean(axis=0)
    values, directions = np.linalg.eigh(centred @ centred.T)
    points = (directions * np.sqrt(np.maximum(values, 0)))[:, ::-1][:, :2]
    points = np.pad(points, [(0, 0), (0, 2 - points.shape[1])])
    return np.asarray(points * np.where(points[0] < 0, -1, 1))


def word_map(
    groups: Mapping[str, Sequence[str]], vectors: Floats, size: tuple[float, float] = (9, 5.5)
) -> str:
    """Words in a plane, coloured by group. `vectors` has their rows, in order."""
    points = plane(vectors)
    with _canvas(*size) as figure:
        axes = figure.add_subplot(xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        axes.margins(0.14, 0.06)
        start, labels = 0, []
        for colour, (name, words) in zip(COLOURS, groups.items(), strict=False):
            own, start = points[start : start + len(words)], start + len(words)
            axes.scatter(own[:, 0], own[:, 1], 16, colour, label=_short(name), linewidths=0)
            labels += [
                (rank, word, point, colour)
                for rank, (word, point) in enumerate(zip(words, own, strict=True))
            ]
        if len(groups) > 1:
            figure.legend(loc="outside upper center", ncols=len(groups), frameon=False)
        figure.draw_without_rendering()
        # Earlier words are labelled first; a label that would cover anything is left out.
        taken = [Bbox([spot - 2, spot + 2]) for spot in axes.transData.transform(points)]
        for _, word, point, colour in sorted(labels, key=lambda label: label[0]):
            for offset, side in (
                ((4, -3), "left"),
                ((-4, -3), "right"),
                ((0, 6), "center"),
                ((0, -11), "center"),
            ):
                label = axes.annotate(
                    _short(word),
                    tuple(point),
                    offset,
                    textcoords="offset points",
                    ha=side,
                    color=colour,
                    fontsize=9,
                )
                label.set_in_layout(False)
                if not (box := label.get_window_extent()).count_overlaps(taken):
                    taken.append(box)
                    break
                label.remove()
        return _svg(figure)
