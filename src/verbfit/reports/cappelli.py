"""Cappelli & Lenci (2020): predicting which omitted arguments can be recovered."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from verbfit import roles
from verbfit._util import plots, sparse
from verbfit._util.progress import progress
from verbfit.evaluation import stats
from verbfit.evaluation.registry import DATA
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.measures.options import Options
from verbfit.query.signature import sign
from verbfit.reports.document import ALPHA, Claim, Report, decimal, p_value
from verbfit.reports.pisa_grid import AS_IN_PAPER, CELLS, contrast, grid
from verbfit.spaces.outside import spaces_in
from verbfit.spaces.resources import Resources

DEFAULT = "default (svd)"
FAMILIES = ("svd", "w2v", "w2vf")
MEASURES = ("sps", "pisa", "density")


def _spaces(vectors: Sequence[str]) -> dict[str, str]:
    spaces = {DEFAULT: "svd"}
    for source in dict.fromkeys(found for given in vectors for found in spaces_in(given)):
        name = Path(source).name.removesuffix(".bin")
        spaces[source if name in spaces else name] = source
    return spaces


def _with_paper(table: pl.DataFrame, paper: dict[str, Any]) -> pl.DataFrame:
    """Add the paper's figure for the same cell and family of spaces."""

    def published(what: str) -> list[Any]:
        return [
            paper[what][weight][fillers][FAMILIES.index(family)] if family in FAMILIES else None
            for space, weight, fillers in table["space", "weight", "fillers"].rows()
            for family in ["svd" if space == DEFAULT else space.partition(".")[0]]
        ]

    return table.with_columns(
        pl.Series("paper's rho", published("rho")), pl.Series("paper's stars", published("stars"))
    )


def _sps_row(name: str, evaluation: Evaluation, paper: dict[str, Any]) -> dict[str, Any]:
    values, yes = evaluation.scores("sps", AS_IN_PAPER).values, evaluation.task.gold == 1
    means = {"mean, recoverable": np.nanmean(values[yes]), "mean, other": np.nanmean(values[~yes])}
    theirs = {
        "paper's means": " / ".join(map(decimal, paper["means"])),
        "paper's AUC": paper["auc"],
    }
    return {"list": name, **means, **contrast(evaluation, values), **theirs}


def _graded(resources: Resources, spaces: dict[str, str]) -> pl.DataFrame:
    rows = []
    for part in ("acceptability", "similarity"):
        evaluation = Evaluation(resources, known_task(f"cappelli_thesis:{part}"))
        rarity = evaluation.baseline.values if evaluation.baseline else evaluation.task.gold
        runs: list[tuple[str, str | None, Any]] = [
            ("verb rarity", None, rarity),
            ("sps", None, evaluation.scores("sps").values),
        ]
        runs += [
            (m, name, evaluation.scores(m, Options(source)).values)
            for m in MEASURES[1:]
            for name, source in spaces.items()
        ]
        for measure, space, values in runs:
            known = ~np.isnan(values)
            row: dict[str, Any] = {
                "ratings": part,
                "measure": measure,
                "space": space,
                "verbs": int(known.sum()),
            }
            if known.sum() >= stats.LEAST_CLUSTERS:
                own, gold = values[known], evaluation.task.gold[known]
                metrics: dict[str, stats.Metric] = {"rho": stats.Spearman(own, gold)}
                if values is not rarity:
                    metrics["partial"] = stats.PartialSpearman(own, gold, rarity[known])
                for title, metric in metrics.items():
                    low, high = stats.bootstrap(metric, np.arange(len(own)))
                    row |= {title: metric.value, f"{title} low": low, f"{title} high": high}
            rows.append(row)
    return pl.DataFrame(rows, infer_schema_length=None).fill_nan(None)


def _separates(text: str, rows: pl.DataFrame, effect: str, p: str, nothing: float) -> Claim:
    """Holds if most cells have the claimed direction and are significant after correction."""
    rows = rows.drop_nulls(effect)
    if not len(rows):
        return Claim(text, None, "too few verbs have a value")
    right, wrong = (
        int((side & (rows[p] < ALPHA)).sum())
        for side in (rows[effect] > nothing, rows[effect] < nothing)
    )
    low, middle, high = map(decimal, np.quantile(rows[effect].to_numpy(), [0, 0.5, 1]))
    evidence = (
        f"{right} of {len(rows)} cells are significant in the claimed direction and {wrong} in "
        f"the opposite one; median {effect} {middle}, from {low} to {high}"
    )
    return Claim(text, right > len(rows) / 2, evidence)


def _claims(
    sps: pl.DataFrame, grids: dict[str, pl.DataFrame], measures: pl.DataFrame, graded: pl.DataFrame
) -> list[Claim]:
    claims = []
    for row in sps.to_dicts():
        name = row["list"]
        weighted = grids[name].filter(fillers="weighted")
        claims += [
            Claim(
                f"SPS is higher for verbs with recoverable {name}.",
                row["AUC"] > 0.5 and row["p"] < ALPHA,
                f"AUC {decimal(row['AUC'])} on {row['verbs']} verbs, {p_value(row['p'])}",
            ),
            _separates(
                f"Weighted PISA is higher for verbs with recoverable {name}.",
                weighted,
                "AUC",
                "p Holm",
                0.5,
            ),
            _separates(
                f"Weighted PISA rises with SPS, for {name} (ENT aside).",
                weighted.filter("comparable"),
                "rho",
                "p of rho Holm",
                0,
            ),
        ]
    better = measures.filter(pl.col("AUC") > pl.col("rarity AUC"), pl.col("p against it") < ALPHA)
    ratings = graded.filter(
        pl.col("space").is_null() | (pl.col("space") == DEFAULT), ratings="acceptability"
    ).drop_nulls("partial low")
    return [
        *claims,
        Claim(
            "Some measure separates the verbs better than their rarity alone.",
            len(better) > 0,
            f"{len(better)} of {len(measures)} comparisons on the default space are significantly "
            "better",
            theirs=False,
        ),
        Claim(
            "Some measure predicts graded acceptability once frequency is partialled out.",
            bool((ratings["partial low"] > 0).any()) if len(ratings) else None,
            "; ".join(
                f"{m}: {decimal(v)} ({decimal(a)} to {decimal(b)})"
                for m, v, a, b in ratings[
                    "measure", "partial", "partial low", "partial high"
                ].rows()
            ),
            theirs=False,
        ),
    ]


def _against_rarity(evaluations: dict[str, Evaluation]) -> pl.DataFrame:
    runs = [("objects", "objects", Options())]
    runs += [
        (f"instruments, {i}", "instruments", Options(instruments=i))
        for i in ("first-sense", "with", "with+use")
    ]
    rows = [
        evaluations[name]
        .compare([evaluations[name].scores(measure, options)])
        .with_columns(dataset=pl.lit(title))
        for title, name, options in runs
        for measure in MEASURES
    ]
    names = {
        "dataset": "list",
        "method": "measure",
        "items": "verbs",
        "value": "AUC",
        "low": "low",
        "high": "high",
    }
    names |= {"frequency": "rarity AUC", "p_frequency": "p against it"}
    return pl.concat(rows).select(list(names)).rename(names)


def _object_map(resources: Resources) -> str | None:
    counts, groups, words = resources.counts, {}, []
    space, verbs = resources.plmi.reduced, counts.index(roles.VERB)
    for verb in filter(verbs.__contains__, ("eat", "make")):
        nouns, count = sparse.row(resources.slots.nouns(roles.PATIENT), verbs[verb])
        ranked = nouns[np.argsort(-count, kind="stable")]
        words += (own := ranked[space.known[ranked]][:40].tolist())
        groups[f"objects of {verb}"] = list(map(counts.word, own))
    return plots.word_map(groups, space.units(np.array(words))) if len(words) > 2 else None


def _verb_rows(name: str, evaluation: Evaluation) -> pl.DataFrame:
    """Each verb's values, and whether SPS puts it on the right side of the cut."""
    rows = evaluation.rows([evaluation.scores(measure, AS_IN_PAPER) for measure in MEASURES]).drop(
        "signature"
    )
    yes, sps = pl.col("label") == "yes", pl.col("sps")
    predicted = sps.rank("ordinal", descending=True) <= (yes & sps.is_not_null()).sum()
    outcome = (
        pl.when(sps.is_null())
        .then(pl.lit("not covered"))
        .when(predicted == yes)
        .then(pl.lit("hit"))
    )
    return rows.select(
        pl.lit(name).alias("list"),
        "verb",
        pl.col("label").alias("recoverable"),
        outcome.otherwise(pl.lit("missed")).alias("outcome"),
        *MEASURES,
        "note",
    )


def _grid_sections(
    page: Report, grids: dict[str, pl.DataFrame], spaces: Sequence[str], paper: dict[str, Any]
) -> None:
    heat = {}
    for name, table in grids.items():
        rarity = decimal(np.nanmedian(table["rarity AUC"].to_numpy()))
        title = f"{name.capitalize()} (k = {paper[name]['k']}); rarity alone gives {rarity}"
        heat[title] = table["AUC"].to_numpy().reshape(len(spaces), len(CELLS))

    page.heading("PISA by weight, fillers and space")
    page.paragraph(
        "AUC is the chance that a verb with a recoverable argument scores above one without. Blue "
        "is the claimed direction and red its opposite, which a two-sided test rewards just as "
        "much. Columns marked † are not comparable with the paper's. The authors' released code "
        "scales ENT over all nouns, and its top k are the lowest weights; the tables give that "
        "reading beside ours. Whether the published tables came from that code is not known."
    )
    columns = [
        f"{w}{'†' * (w == 'ent' or f != 'weighted')}\n{f.replace('weighted', 'all')}"
        for w, f in CELLS
    ]
    page.plot("grid", "The AUC of PISA in each cell.", plots.grids(heat, spaces, columns, "AUC"))
    cell = ["space", "weight", "fillers", "comparable"]
    for name, table in grids.items():
        shown = table.select(
            *cell, "verbs", "U", "AUC", "p", "p Holm", "authors' AUC", "paper's stars"
        )
        page.table(
            f"grid-{name}",
            f"Mann-Whitney tests for {name}, corrected over the whole table",
            shown,
            folded=True,
        )
    page.heading("Correlation of PISA with SPS")
    for name, table in grids.items():
        shown = table.select(
            *cell, "rho", "p of rho", "p of rho Holm", "authors' rho", "paper's rho"
        )
        page.table(
            f"rho-{name}-default",
            f"Spearman's rho for {name}, on the default space; the paper's is for its SVD spaces.",
            shown.filter(space=DEFAULT).drop("space"),
        )
        if len(spaces) > 1:
            page.table(f"rho-{name}", f"The same for {name}, on every space", shown, folded=True)


def report(resources: Resources, vectors: Sequence[str]) -> Report:
    paper = tomllib.loads((DATA / "cappelli2020.toml").read_text("utf-8"))
    spaces = _spaces(vectors)
    evaluations = {
        name: Evaluation(resources, known_task(entry["task"])) for name, entry in paper.items()
    }
    graded = _graded(resources, spaces)
    with progress("Measuring", len(spaces) * len(evaluations)) as advance:
        grids = {
            name: _with_paper(grid(evaluation, spaces, paper[name]["k"], advance), paper[name])
            for name, evaluation in evaluations.items()
        }
    sps = pl.DataFrame(
        [_sps_row(name, evaluation, paper[name]) for name, evaluation in evaluations.items()]
    )
    measures = _against_rarity(evaluations)
    names = "+".join(resources.space(source).name for source in spaces.values())

    page = Report(
        "Argument recoverability: Cappelli & Lenci (2020), repeated",
        "Do verbs whose argument can be left out (John ate) have narrower slots than those whose "
        "argument cannot (John made)? This report repeats the paper's tests on "
        f"{resources.counts.manifest.tokens:,} tokens, in {len(spaces)} vector "
        f"space{'s' * (len(spaces) > 1)}; the paper had 2 billion tokens and twelve spaces. A "
        "claim about many cells holds if most have the claimed direction and p < .05 after "
        "Holm's correction.",
        sign(resources, {"reproduce": "cappelli2020", "vectors": names}),
        _claims(sps, grids, measures, graded),
    )
    page.heading("Resnik's SPS")
    page.paragraph(
        "Our prior comes from all verbs, so our SPS is on another scale than the paper's: "
        "compare the AUCs. Instruments are with-phrases whose noun is an artifact in its first "
        "sense, as in the authors' code."
    )
    page.table(
        "sps",
        "SPS in bits, and Mann-Whitney tests. U counts the pairs in which the recoverable verb "
        "is higher.",
        sps,
    )
    _grid_sections(page, grids, list(spaces), paper)
    if picture := _object_map(resources):
        page.heading("The objects of eat and make")
        page.plot(
            "objects",
            "The 40 commonest objects of each, on the first two principal components of the "
            "default space.",
            picture,
        )
    page.heading("Is it more than frequency?")
    page.paragraph(
        "In both lists the recoverable verbs are also the rare ones, and SPS and PISA rise as "
        "evidence thins. Density is verbfit's measure that does not. The rarity baseline is on "
        "the same verbs."
    )
    page.table(
        "rarity",
        "AUC with a 95% interval, and a paired test against rarity; on the default space.",
        measures,
    )
    page.paragraph(
        "Cappelli's dissertation has ratings for 30 verbs: how acceptable each is with no object "
        "(z-scored within each of 30 raters), and how similar its objects are."
    )
    default = pl.col("space").is_null() | (pl.col("space") == DEFAULT)
    page.table(
        "graded-default",
        "Spearman's rho with 95% intervals, before and after verb frequency is partialled out.",
        graded.filter(default).drop("space"),
    )
    if len(spaces) > 1:
        page.table("graded", "The same, on every space", graded, folded=True)
    page.heading("Verbs that were missed or not covered")
    page.paragraph(
        "A verb is missed if it falls on the wrong side when the list is cut by SPS into groups "
        "of the true sizes."
    )
    verbs = pl.concat(_verb_rows(name, evaluation) for name, evaluation in evaluations.items())
    page.table(
        "failures", "Missed or not covered", verbs.filter(pl.col("outcome") != "hit"), folded=True
    )
    page.table("verbs", "All verbs", verbs, folded=True)
    return page
