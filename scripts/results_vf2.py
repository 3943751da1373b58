"""The tables and the plot of docs/results.md that are about vf2 alone. `results.py` calls these."""

from dataclasses import replace
from pathlib import Path

import fit_vf2
import numpy as np
from markup import markdown, with_interval

from verbfit.evaluation.run import Evaluation, known_task
from verbfit.evaluation.scorers import Scores
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.vf2 import score
from verbfit.measures.vf2.cues import of_lists
from verbfit.measures.vf2.declaration import Cues, Group
from verbfit.query.finding import find_words
from verbfit.reading.stimulus import Item
from verbfit.reports.document import decimal
from verbfit.words.lemmatiser import Lemmatiser

RESOURCES = fit_vf2.RESOURCES
_LISTED = (
    of_lists.listed_typical,
    of_lists.listed_unusual,
    of_lists.listed_impossible,
    of_lists.listed_figurative,
)


def assessed(items: list[Item], lemmatiser: Lemmatiser) -> tuple[np.ndarray, score.Assessment]:
    resolved = find_words(RESOURCES, lemmatiser, items, "lexicon")
    rows = np.array([row for row, words in enumerate(resolved) if words.event])
    return rows, score.assess(open_lexicon(RESOURCES), [resolved[row].event for row in rows])


def is_unlisted(assessment: score.Assessment) -> np.ndarray:
    """Whether each event's target, or with no target each of its nouns, is in none of the lists."""
    arguments = assessment.arguments
    listed = sum(assessment.cues[cue] for cue in _LISTED) > 0
    no_target = np.bincount(arguments.event, arguments.is_target)[arguments.event] == 0
    return np.bincount(arguments.event, listed & (arguments.is_target | no_target)) == 0


def without(assessment: score.Assessment, group: Group) -> score.Assessment:
    """As if the group's cues had their mean throughout, so that they tell none from another."""

    def flattened(cues: Cues) -> Cues:
        flat = dict(cues)
        for cue, values in cues.items():
            if cue.group is group:
                mean = np.nan_to_num(values, nan=assessment.weights.usual[cue]).mean()
                # A cue that chooses between sums has no middle value, so it is turned off.
                flat[cue] = np.full(len(values), mean if cue.signs else 0.0)
        return flat

    return replace(assessment, cues=flattened(assessment.cues), scene=flattened(assessment.scene))


def ablation_and_unlisted(titles: list[str]) -> tuple[str, str]:
    ablated, unlisted = [], []
    for title in titles:
        run = Evaluation(RESOURCES, known_task(title))
        rows, assessment = assessed(run.stimuli.items, run.lemmatiser)

        def result(values: np.ndarray, rows: np.ndarray, run: Evaluation = run) -> dict:
            whole = np.full(len(run.task.gold), np.nan)
            whole[rows] = values
            return run.compare([Scores("", whole, "", [])]).row(0, named=True)

        variants = [assessment, *(without(assessment, group) for group in Group)]
        values = [-v.chances[:, -1] if run.task.across else v.fit for v in variants]
        ablated.append([f"`{title}`", *(decimal(result(v, rows)["value"]) for v in values)])
        keep = is_unlisted(assessment)
        both = (
            result(values[0][keep], rows[keep]),
            result(run.scores("vf1").values[rows[keep]], rows[keep]),
        )
        cells = [
            decimal(r["value"])
            + (f" ({decimal(r['low'])}, {decimal(r['high'])})" if r["low"] is not None else "")
            if r["value"] is not None
            else "none"
            for r in both
        ]
        unlisted.append([f"`{title}`", f"{both[0]['items']} of {both[0]['total']}", *cells])
    return (
        markdown(["Left out:", "Nothing", *Group], ablated),
        markdown(["Task", "Items", "`vf2`", "`vf1`"], unlisted),
    )


def cross_validated() -> dict[str, str]:
    data = fit_vf2.load_all()
    return {
        name: with_interval(data[name].metric(values, data[name].gold), data[name].verb)
        for name, values in fit_vf2.cross_validated(data).items()
        if data[name].metric
    }


def reliability(chance: np.ndarray, is_violation: np.ndarray, path: Path) -> float:
    """Plot how often events of each `p_violation` are violations; return the mean gap."""
    from matplotlib.figure import Figure
    from scipy.stats import binomtest

    bins = np.digitize(chance, [0.02, 0.1, 0.3, 0.5, 0.7, 0.9])
    axes = (figure := Figure((4.6, 4.4), layout="constrained")).subplots()
    axes.plot([0, 1], [0, 1], color="#8a93a3", linewidth=1, linestyle="--")
    gap = 0.0
    for in_bin in (bins == number for number in np.unique(bins)):
        x, y = chance[in_bin].mean(), is_violation[in_bin].mean()
        low, high = binomtest(int(is_violation[in_bin].sum()), int(in_bin.sum())).proportion_ci(
            method="wilson"
        )
        axes.errorbar(x, y, [[max(0, y - low)], [max(0, high - y)]], fmt="o", color="#0072b2")
        axes.annotate(in_bin.sum(), (x, y), (7, -9), textcoords="offset points", fontsize=8)
        gap += abs(x - y) * in_bin.mean()
    axes.set(xlabel="Mean p_violation", ylabel="Share labelled as violations")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)
    return gap
