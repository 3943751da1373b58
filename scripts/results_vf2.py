"""The tables and the plot of docs/results.md that are about vf2 alone. `results.py` calls these."""

from dataclasses import replace
from pathlib import Path

import fit_vf2
import numpy as np
from markup import markdown, share, with_interval

from calibration import read_events
from verbfit.evaluation import stats
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.evaluation.scorers import Scores
from verbfit.lexicon.entries import LISTS
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.vf1.signals import SIGNALS
from verbfit.measures.vf2 import score
from verbfit.measures.vf2.score import VERDICTS
from verbfit.measures.vf2.weights import fitted
from verbfit.query.finding import find_words
from verbfit.reading.stimulus import Item
from verbfit.reports.document import decimal
from verbfit.words.lemmatiser import Lemmatiser

RESOURCES = fit_vf2.RESOURCES
#: The cues that each column of the ablation leaves out, by words in their names.
PARTS = {
    "Lists": ("near", "listed", "early", "other side", "like an instrument"),
    "Kinds": ("kind", "landmark", "lifeless", "abstract", "person", "animal"),
    "Limits": ("limit", "larger", "smaller", "harder", "softer", "too "),
    "Corpus": (*SIGNALS, "corpus"),
    "Scene": ("the scene", "alike", "linked", "does it", "deed", "no scene"),
    "Reversal": ("reverse",),
}


def assessed(items: list[Item], lemmatiser: Lemmatiser) -> tuple[np.ndarray, score.Assessment]:
    found = find_words(RESOURCES, lemmatiser, items, "lexicon")
    rows = np.array([row for row, own in enumerate(found) if own.event])
    return rows, score.assess(open_lexicon(RESOURCES), [found[row].event for row in rows])


def is_unlisted(found: score.Assessment) -> np.ndarray:
    """Whether each event's target, or with no target each of its nouns, is in none of the lists."""
    arguments = found.arguments
    listed = sum(found.cues[f"listed {name}"] for name in LISTS) > 0
    no_target = np.bincount(arguments.event, arguments.is_target)[arguments.event] == 0
    return np.bincount(arguments.event, listed & (arguments.is_target | no_target)) == 0


def without(found: score.Assessment, words: tuple[str, ...]) -> score.Assessment:
    """As if those cues had their mean in these events, so that they tell none from another."""

    def flat(cues: dict) -> dict:
        means = {n: np.nan_to_num(v, nan=fitted().usual[n]).mean() for n, v in cues.items()}
        left = {n for n in cues if any(word in n for word in words)} - {"no such role"}
        cues = cues | {name: np.full(len(cues[name]), means[name]) for name in left}
        return cues | {"wrong kind": 0 * cues["wrong kind"]} if "wrong kind" in left else cues

    return replace(found, cues=flat(found.cues), scene=flat(found.scene))


def ablation_and_unlisted(titles: list[str]) -> tuple[str, str]:
    ablated, unlisted = [], []
    for title in titles:
        own = Evaluation(RESOURCES, known_task(title))
        rows, found = assessed(own.stimuli.items, own.lemmatiser)

        def result(values: np.ndarray, rows: np.ndarray, own: Evaluation = own) -> dict:
            whole = np.full(len(own.task.gold), np.nan)
            whole[rows] = values
            return own.compare([Scores("", whole, "", [])]).row(0, named=True)

        variants = [found, *(without(found, words) for words in PARTS.values())]
        values = [-v.chances[:, -1] if own.task.across else v.fit for v in variants]
        ablated.append([f"`{title}`", *(decimal(result(v, rows)["value"]) for v in values)])
        keep = is_unlisted(found)
        both = (
            result(values[0][keep], rows[keep]),
            result(own.scores("vf1").values[rows[keep]], rows[keep]),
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
        markdown(["Left out:", "Nothing", *PARTS], ablated),
        markdown(["Task", "Items", "`vf2`", "`vf1`"], unlisted),
    )


def cross_validated() -> dict[str, str]:
    data = fit_vf2.load_all()
    return {
        name: with_interval(data[name].metric(values, data[name].gold), data[name].verb)
        for name, (values, _) in fit_vf2.cross_validated(data).items()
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
    for own in (bins == number for number in np.unique(bins)):
        x, y = chance[own].mean(), is_violation[own].mean()
        low, high = binomtest(int(is_violation[own].sum()), int(own.sum())).proportion_ci(
            method="wilson"
        )
        axes.errorbar(x, y, [[max(0, y - low)], [max(0, high - y)]], fmt="o", color="#0072b2")
        axes.annotate(own.sum(), (x, y), (7, -9), textcoords="offset points", fontsize=8)
        gap += abs(x - y) * own.mean()
    axes.set(xlabel="Mean p_violation", ylabel="Share labelled as violations")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)
    return gap


def verdicts(plot: Path) -> str:
    table, items = read_events("test")
    rows, found = assessed(items, Lemmatiser(RESOURCES.inflections, base_verbs=True))
    gold = np.array(list(map(VERDICTS.index, table["verdict"])))[rows]
    item, kind = (table[name].to_numpy()[rows] for name in ("item", "type"))
    said, violation, unlisted = found.verdicts, VERDICTS.index("violation"), is_unlisted(found)
    pairs = np.array(
        [
            (better, worse)
            for worse in np.flatnonzero((kind == "topic") & (gold == violation))
            for better in np.flatnonzero((item == item[worse]) & (gold == 1))
        ]
    )
    above = found.fit[pairs[:, 0]] > found.fit[pairs[:, 1]]
    new = unlisted[pairs].all(axis=1)

    def by_item(hits: np.ndarray, keep: np.ndarray, items: np.ndarray = item) -> str:
        metric = stats.Accuracy(1.0 * hits[keep], 1.0 * hits[keep])
        return with_interval(metric, np.unique(items[keep], return_inverse=True)[1])

    checks = {
        "the exact verdict": (said == gold, gold >= 0),
        "violations called so": (said == violation, gold == violation),
        "possible events called violations": (said == violation, gold < 2),
        "figurative uses called violations": (said == violation, kind == "figurative"),
    }
    found_rows = [
        [f"Fresh: {name}", by_item(hits, keep), by_item(hits, keep & unlisted)]
        for name, (hits, keep) in checks.items()
    ]
    cells = [by_item(above, keep, item[pairs[:, 0]]) for keep in (new | True, new)]
    found_rows.append(["Fresh: an unlikely noun above an on-topic violation", *cells])
    for name in ("warren2015", "pylkkanen2007"):
        own = Evaluation(RESOURCES, known_task(name))
        places, theirs = assessed(own.stimuli.items, own.lemmatiser)
        called, worst = theirs.verdicts == violation, own.task.gold[places] == 0
        for what, keep in (("violations called so", worst), ("other items called so", ~worst)):
            cells = [share(called[k].tolist()) for k in (keep, keep & is_unlisted(theirs))]
            found_rows.append([f"`{name}`: {what}", *cells])
    counts = np.bincount(4 * gold + said, minlength=16).reshape(4, 4)
    gap = reliability(found.chances[:, -1], gold == violation, plot)
    return "\n".join(
        [
            markdown(["Check", "All", "Unlisted nouns"], found_rows),
            markdown(
                ["Fresh events labelled", *(f"Called {name}" for name in VERDICTS)],
                [[name, *map(str, row)] for name, row in zip(VERDICTS, counts, strict=True)],
            ),
            f"On average, `p_violation` is {decimal(gap)} from its bin's share of violations.\n",
        ]
    )
