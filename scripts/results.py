"""Regenerate the tables of docs/results.md and benchmarks/methods.md from the bundled model.

    python scripts/results.py [TABLE...]

A table is named as in the pages' comments; by default, all are made. It needs the lm extra and
spaCy's en_core_web_sm, and for the tables of outside resources en_core_web_lg.
"""

import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import fit_weights
import numpy as np
import polars as pl
import results_omission
import results_sentences
import results_vf2
import results_vf3
from markup import cell, markdown, share, with_interval

import verbfit
from verbfit.evaluation import passage_sets, registry
from verbfit.evaluation.datasets import load_task
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.evaluation.scorers import Scores
from verbfit.measures import causal, methods
from verbfit.measures.options import Options
from verbfit.measures.selectivity import MEASURES
from verbfit.measures.vf1.score import WEIGHTS, Vf1
from verbfit.measures.vf1.signals import SIGNALS
from verbfit.query import finding
from verbfit.reports.document import decimal

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
DETAILS = Path(__file__).parents[1] / "benchmarks" / "methods.md"
TEST_SETS = (
    "warren2015 warren2015:same-verb pylkkanen2007 pylkkanen2007:same-verb pado2007 mcrae1998 "
    "ferretti2001:instrument ferretti2001:location bicknell2010 eventsadapt2023:impossible "
    "eventsadapt2023:unlikely"
).split()


def results(
    model: verbfit.Model,
    columns: dict[str, tuple[str, dict]],
    titles: list[str] | None = None,
    *,
    selectivity: bool = False,
) -> str:
    """A row for each task, and a column for each set of options."""
    rows = []
    for dataset, part in registry.find_parts("all"):
        title = dataset.title(part)
        is_for_vf3 = hasattr(passage_sets, part.reshape)
        if bool(part.role) == selectivity and title in (titles or [title]) and not is_for_vf3:
            own = Evaluation(model.resources, load_task(dataset, part))
            found = [
                own.compare([own.scores(name, Options(**options))]).row(0, named=True)
                for name, options in columns.values()
            ]
            widest = max(found, key=lambda row: row["coverage"])
            baseline = "none" if widest["frequency"] is None else decimal(widest["frequency"])
            published = "<br>".join(f"{decimal(v)} {who}" for who, v in part.published.items())
            name = f"`{title}`<br>{widest['metric']}" + ", tune" * (dataset.use == "tune")
            rows.append([name, *map(cell, found), *([] if titles else [baseline, published])])
    return markdown(["Task", *columns, *([] if titles else ["Frequency", "Published"])], rows)


def plain(names: list[str]) -> dict[str, tuple[str, dict]]:
    return {f"`{name}`": (name, {}) for name in names}


def ablation(model: verbfit.Model) -> str:
    variants = {"Nothing": WEIGHTS}
    for place, name in enumerate(SIGNALS):
        signals = tuple(0 if other == place else w for other, w in enumerate(WEIGHTS.signals))
        variants[name.capitalize()] = replace(WEIGHTS, signals=signals)
    variants |= {"Relatedness": replace(WEIGHTS, context=0), "Misfit": replace(WEIGHTS, misfit=-99)}
    resources, rows = model.resources, []
    for title in [*TEST_SETS, "sp10k:object", "sp10k:subject", "dtfit:patient", "pep3k"]:
        evaluation = Evaluation(model.resources, known_task(title))
        found = finding.find_words(
            resources, evaluation.lemmatiser, evaluation.stimuli.items, "nearest"
        )
        known = [row for row, own in enumerate(found) if own.event]
        cells = []
        for weights in variants.values():
            values = np.full(len(found), np.nan)
            values[known] = Vf1(resources, weights).event_log_odds(
                [found[row].event for row in known]
            )
            cells.append(decimal(evaluation.compare([Scores("", values, "", [])])["value"][0]))
        rows.append([f"`{title}`", *cells])
    return markdown(["Left out:", *variants], rows)


def cross_validated() -> str:
    found = fit_weights.cross_validated(fit_weights.load_all()).items()
    vf1 = {n: with_interval(own.metric(scores, own.gold), own.verb) for n, (own, scores) in found}
    rows = [
        [f"`{n}`", cell, vf1.get(n, "not fitted on it")]
        for n, cell in results_vf2.cross_validated().items()
    ]
    return markdown(["Task, cross-validated", "`vf2`", "`vf1`"], rows)


def coercion(model: verbfit.Model) -> list[list[str]]:
    triples = known_task("pylkkanen2007").table.frame
    hits = []
    for typical, coerced in zip(
        *(triples.filter(condition=c).to_dicts() for c in ("typical", "coercion")), strict=True
    ):
        try:
            hidden = model.covert(
                coerced["verb"], coerced["object"], {"agent": coerced["subject"]}, top=5
            )
        except verbfit.NoScoreError:
            hidden = {"verb": []}
        hits.append(typical["verb"] in hidden["verb"])
    rows = [["`covert` has Pylkkänen's typical verb in its top five", share(hits)]]
    for name in ("vf2", "vf2-coercion", "vf1", "coercion"):
        result = model.evaluate(triples.filter(pl.col("condition") != "typical"), name).row(
            0, named=True
        )
        rows.append(
            [f"`{name}` puts the coercion above the violation", cell(result).replace("<br>", " ")]
        )
    return rows


def fill(name: str, text: str) -> None:
    """Replace what stands between two comments called `name`."""
    pattern = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in (PAGE, DETAILS):
        page.write_text(pattern.sub(lambda found: found[1] + text + found[2], page.read_text()))


def main(names: list[str]) -> None:
    model, vectors = verbfit.load(), {"vectors": "en_core_web_lg"}
    everyday = [name for name in methods.everyday(model.resources) if "coercion" not in name]
    everyday.remove("vf3")
    titles = [*TEST_SETS, "warren2015:across", "pylkkanen2007:across"]
    titles += ["sp10k:object", "sp10k:subject", "pep3k", "twentyq"]
    of_vf2 = cache(lambda: results_vf2.ablation_and_unlisted(titles))
    both = {"lm": causal.DEFAULT, **vectors}
    outside = {"`lm`": ("lm", {}), "`blend`, vectors": ("blend", vectors)}
    outside |= {f"`{name}`, both": (name, both) for name in ("blend", "vf2-blend")}
    measures = {f"`{name}`": (name, vectors) for name in ("pisa", "density")}
    tables = {
        "model": lambda: f"`{model.info()['signature']}`\n",
        "passages": lambda: results_vf3.agreement(results_vf3.TEST_SETS),
        "passages tuned": lambda: results_vf3.agreement(results_vf3.TUNE_SETS),
        "verdicts": results_vf3.verdicts,
        "sureness": lambda: results_vf3.sureness(PAGE.parent / "images" / "reliability.png"),
        "fit": lambda: results(model, plain(everyday)),
        "cross-validated": cross_validated,
        "unlisted": lambda: of_vf2()[1],
        "vf2 ablation": lambda: of_vf2()[0],
        "ablation": lambda: ablation(model),
        "outside": lambda: results(model, outside, TEST_SETS),
        "sentences": lambda: results_sentences.table(model),
        "coercion": lambda: markdown(["Check", "Result"], coercion(model)),
        "selectivity": lambda: results(
            model, plain([m for m in MEASURES if m != "omission"]), selectivity=True
        ),
        "omission": lambda: results_omission.table(model),
        "outside selectivity": lambda: results(
            model, measures, ["pisa2020:object", "pisa2020:instrument"], selectivity=True
        ),
    }
    for name in names or tables:
        fill(name, tables[name]())


if __name__ == "__main__":
    main(sys.argv[1:])
