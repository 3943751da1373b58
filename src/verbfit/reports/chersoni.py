"""Chersoni et al. (2018): telling selectional violations from unlikely events."""

from itertools import combinations
from typing import Any

import numpy as np
import polars as pl
from scipy.stats import kruskal

from verbfit._util import plots
from verbfit._util.arrays import Floats
from verbfit.errors import NoScoreError
from verbfit.evaluation import stats
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.query.signature import sign
from verbfit.reports.document import ALPHA, Claim, Report, decimal, p_value
from verbfit.spaces.resources import Resources

METHODS = ("bl2010", "cbl2016")
WARREN, PYLKKANEN = "Warren", "Pylkkänen, first 33"
TRIPLETS = {
    WARREN: "warren2015",
    PYLKKANEN: "pylkkanen2007:first33",
    "Pylkkänen, all 68": "pylkkanen2007",
}
PAIRS = {WARREN: "warren2015:same-verb", "Pylkkänen": "pylkkanen2007:same-verb"}
#: The paper's hits, its Kruskal-Wallis statistic, and its rank-sum tests for each pair in turn.
PAPER = {
    (WARREN, "bl2010"): ("18/27", 20.502, ("not significant", "p < .01", "p < .01")),
    (WARREN, "cbl2016"): ("22/27", 14.117, ("not significant", "p < .01", "p < .01")),
    (PYLKKANEN, "bl2010"): ("21/33", 40.114, ("p < .001", "p < .001", "p < .01")),
    (PYLKKANEN, "cbl2016"): ("19/33", 13.804, ("p < .01", "p < .01", "p > .1")),
}


class Experiment:
    """One method on one set of items."""

    def __init__(self, title: str, evaluation: Evaluation, method: str) -> None:
        self.title, self.method = title, method
        self.key = {"dataset": title, "method": method}
        scores = evaluation.scores(method)
        self.result = evaluation.compare([scores]).row(0, named=True)
        if (self.result["items"] or 0) < 2 or self.result["value"] is None:
            raise NoScoreError(
                f"This model covers too few items of {evaluation.task.name}. "
                "Use a larger English one."
            )
        margins = evaluation.task.item_scores(scores.values)[evaluation.task.item]
        outcome = np.select([np.isnan(margins), margins > 0], ["not covered", "hit"], "missed")
        self.rows = (
            evaluation.rows([scores]).rename({method: "score"}).with_columns(outcome=outcome)
        )
        covered = self.rows.filter(pl.col("outcome") != "not covered")
        parts = covered.partition_by("condition", maintain_order=True)
        self.groups: dict[str, Floats] = {
            part["condition"][0]: part["score"].to_numpy() for part in parts
        }

    def accuracy(self) -> dict[str, Any]:
        r = self.result
        chi, p = stats.against_chance(r["hits"], r["items"], r["chance"])
        return {
            **self.key,
            "hits": f"{r['hits']}/{r['items']}",
            "paper": PAPER.get((self.title, self.method), [None])[0],
            "accuracy": r["value"],
            "low": r["low"],
            "high": r["high"],
            "chance": r["chance"],
            "\u03c7\u00b2": chi,
            "p": p,
            "frequency alone": r["frequency"],
            "p against it": r["p_frequency"],
        }

    def main_effect(self) -> dict[str, Any]:
        test = kruskal(*self.groups.values())
        paper = PAPER[self.title, self.method][1]
        return {**self.key, "H": float(test.statistic), "p": float(test.pvalue), "paper's H": paper}

    def contrasts(self) -> list[dict[str, Any]]:
        pairs = list(combinations(self.groups, 2))
        tests = [stats.rank_sum(self.groups[a], self.groups[b]) for a, b in pairs]
        corrected = stats.holm(np.array([p for *_, p in tests]))
        return [
            {
                **self.key,
                "first": a,
                "second": b,
                "W": u,
                "first is higher": auc,
                "p": p,
                "p Holm": holm,
                "paper": paper,
            }
            for (a, b), (u, auc, p), holm, paper in zip(
                pairs, tests, corrected, PAPER[self.title, self.method][2], strict=True
            )
        ]

    def failures(self) -> pl.DataFrame:
        rows = self.rows.filter(pl.col("outcome") != "hit")
        columns = ["item", "outcome", "condition", "subject", "verb", "object", "score", "note"]
        return rows.select(
            *(pl.lit(value).alias(name) for name, value in self.key.items()), *columns
        )


def _above(text: str, rows: pl.DataFrame, rival: str, p: str, *, theirs: bool = True) -> Claim:
    found = rows.drop_nulls(rival)
    held = (
        bool(((found["accuracy"] > found[rival]) & (found[p] < ALPHA)).all())
        if len(found)
        else None
    )
    evidence = "; ".join(
        f"{r['method']} on {r['dataset']}: {r['hits']}, {decimal(r['accuracy'])} against "
        f"{decimal(r[rival])}, {p_value(r[p])}"
        for r in found.to_dicts()
    )
    return Claim(text, held, evidence, theirs)


def _differs(text: str, rows: pl.DataFrame, *, expected: bool = True) -> Claim:
    significant = rows["p"] < ALPHA
    held = (
        (significant & (rows["first is higher"] > 0.5)).all() if expected else not significant.any()
    )
    evidence = "; ".join(
        f"{r['method']}: {r['first']} is above {r['second']} in {r['first is higher']:.0%} of "
        f"pairs, {p_value(r['p'])}"
        for r in rows.to_dicts()
    )
    return Claim(text, bool(held), evidence)


def _claims(
    hits: pl.DataFrame, effects: pl.DataFrame, tests: pl.DataFrame, fixed: pl.DataFrame
) -> list[Claim]:
    warren, pylkkanen = tests.filter(dataset=WARREN), tests.filter(dataset=PYLKKANEN)
    coercion = pylkkanen.filter(first="coercion")
    simple, full = hits.filter(dataset=WARREN).to_dicts()
    in_paper = hits.drop_nulls("paper")
    return [
        _above("Both models find the violations above chance.", in_paper, "chance", "p"),
        Claim(
            "On Warren, CBL2016 is more accurate than B&L2010.",
            full["accuracy"] > simple["accuracy"],
            f"{full['hits']} against {simple['hits']}; the paper does not test this difference",
        ),
        Claim(
            "The condition affects both models' scores, in both datasets.",
            bool((effects["p"] < ALPHA).all()),
            "; ".join(
                f"{r['method']} on {r['dataset']}: {p_value(r['p'])}" for r in effects.to_dicts()
            ),
        ),
        _differs(
            "On Warren, violations score below both other conditions.",
            warren.filter(second="violation"),
        ),
        _differs(
            "On Warren, plausible and implausible events do not differ.",
            warren.filter(second="implausible"),
            expected=False,
        ),
        _differs(
            "On Pylkkänen, typical events score above both other conditions.",
            pylkkanen.filter(first="typical"),
        ),
        _differs("B&L2010 tells coercion from violation.", coercion.filter(method="bl2010")),
        _differs(
            "CBL2016 fails to tell coercion from violation.",
            coercion.filter(method="cbl2016"),
            expected=False,
        ),
        _above(
            "Both models beat picking the rarest verb.",
            in_paper,
            "frequency alone",
            "p against it",
            theirs=False,
        ),
        _above(
            "With the verb held fixed, both models stay above chance.",
            fixed,
            "chance",
            "p",
            theirs=False,
        ),
    ]


def _experiments(resources: Resources, tasks: dict[str, str]) -> list[Experiment]:
    evaluations = {title: Evaluation(resources, known_task(name)) for title, name in tasks.items()}
    return [
        Experiment(title, evaluation, method)
        for title, evaluation in evaluations.items()
        for method in METHODS
    ]


def report(resources: Resources) -> Report:
    triplets, pairs = _experiments(resources, TRIPLETS), _experiments(resources, PAIRS)
    in_paper = [own for own in triplets if (own.title, own.method) in PAPER]
    hits = pl.DataFrame([own.accuracy() for own in triplets])
    fixed = pl.DataFrame([own.accuracy() for own in pairs]).drop("paper")
    effects = pl.DataFrame([own.main_effect() for own in in_paper])
    tests = pl.DataFrame([row for own in in_paper for row in own.contrasts()])

    page = Report(
        "Selectional violations: Chersoni et al. (2018), repeated",
        "Can a model of thematic fit tell a selectional violation (the hamster entertained a "
        "backpack) from an event that is merely unlikely? This report repeats the paper's tests "
        f"on counts from {resources.counts.manifest.tokens:,} tokens; the paper had about "
        "2 billion. A "
        "claim holds if every test under it has the claimed direction and p < .05, uncorrected "
        "as in the paper.",
        sign(resources, {"reproduce": "chersoni2018"}),
        _claims(hits, effects, tests, fixed),
    )
    page.heading("Finding the violation (Tables 2 and 3)")
    page.paragraph(
        "A triplet is a hit if its violation scores strictly lowest. Triplets with a missing score "
        "are left out. It is the verb that varies within a triplet, and the violating verb is "
        "usually the rarest, so each result stands beside the baseline that picks the rarest verb."
    )
    page.table(
        "accuracy", "Accuracy with a 95% interval, and a paired test against the rarest verb.", hits
    )
    page.heading("Scores by condition (Figure 1)")
    panels = {f"{own.title}: {own.method}": own.groups for own in in_paper}
    page.plot(
        "conditions",
        "Each point is an item; the scale is logarithmic. The paper's figure shows the last two "
        "boxes of the right-hand panels.",
        plots.boxes(panels, "score", log=True),
    )
    page.table("kruskal-wallis", "Kruskal-Wallis tests over the three conditions.", effects)
    page.table(
        "wilcoxon",
        "Wilcoxon rank-sum tests. The effect size is the share of pairs in which the first "
        "condition scores higher. Holm's correction is over the three tests of a method and "
        "dataset.",
        tests,
    )
    page.heading("A test that verb frequency cannot pass")
    page.paragraph(
        "Here the violating verb is held fixed, and its object is compared with a sensible object "
        "of similar frequency (the parakeet distracted the book, or the teacher). The sensible "
        "objects are model-labelled: a language model listed them, and no person rated them. "
        "Nearly all are people, since nearly all the violations are of animacy."
    )
    page.table("same-verb", "The baseline prefers the more frequent object.", fixed)
    page.heading("Items that were missed or not covered")
    for name, group in (
        ("triplets", [own for own in triplets if own.title != PYLKKANEN]),
        ("same-verb", pairs),
    ):
        page.table(
            f"failures-{name}",
            f"Of the {name.replace('same-verb', 'same-verb pairs')}",
            pl.concat(own.failures() for own in group),
            folded=True,
        )
    page.heading("How this differs from the paper")
    page.paragraph(
        "The corpus and the parser differ. The paper's triples were not released, so ours are "
        "model-labelled reductions of the published sentences of Warren et al. (2015) and "
        "Pylkkänen & McElree (2007); the first 33 of the latter are most likely the paper's set. "
        "The paper dropped words seen under 100 times, and we keep any word in the model."
    )
    return page
