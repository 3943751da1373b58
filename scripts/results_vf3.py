"""The tables and the plot of docs/results.md that are about vf3. `results.py` calls these."""

import csv
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from markup import cell, markdown, share, with_interval
from rated_frames import FOLDER, VERDICT_OF_RATING, filled, frames_in
from results_vf2 import reliability
from scipy.stats import spearmanr

import verbfit
from calibration import read_events
from verbfit.evaluation import stats
from verbfit.evaluation.run import Evaluation, known_task
from verbfit.evaluation.scorers import Scores
from verbfit.languages import ENGLISH
from verbfit.measures.methods import METHODS
from verbfit.measures.options import Options
from verbfit.measures.vf2.score import IMPOSSIBLE, TYPICAL, VERDICTS, VIOLATION
from verbfit.query import judging, scoring
from verbfit.reading.rows import read_stimuli
from verbfit.reading.sentences import Cell, read_sentences
from verbfit.reading.stimulus import Stimulus
from verbfit.reports.document import decimal
from verbfit.tables.read import read_table
from verbfit.words.lemmatiser import Lemmatiser

RESOURCES = verbfit.load().resources
CASES = Path(__file__).parents[1] / "tests" / "cases"
PARTS = ("`vf3`", "`vf2`", "The encoder alone")
TEST_SETS = """metusalem2012: metusalem2012:related ito2016 osterhout1999: osterhout1999:across
pado2007 mcrae1998 ferretti2001:instrument ferretti2001:location bicknell2010 warren2015:
pylkkanen2007: eventsadapt2023:impossible eventsadapt2023:unlikely chow2016 kim2005
eventsrev""".split()
TUNE_SETS = """jouravlev2019 adept osterhout1995 urbach2010 amouyal2024:reversals
amouyal2024:mixed""".split()
#: The kinds of frame in which a context or a modifier decides.
_DECIDED_FROM_OUTSIDE = ("context", "story", "modifier")


def said_of(stimuli: list[Stimulus], lemmatiser: Lemmatiser) -> pl.DataFrame:
    """For each of `PARTS`, a column of scores and one of verdicts; and vf3's other numbers."""
    whole = judging.judged(RESOURCES, lemmatiser, stimuli)
    [scores], _, bare = scoring.score_stimuli(
        RESOURCES, lemmatiser, stimuli, [METHODS["vf2"]], Options()
    )
    rows = [
        (
            *(row.fit, score, row.encoder_fit),
            *(row.verdict, verdict and verdict.verdict, row.verdict and row.encoder_verdict),
            *(row.p_violation, row.low, row.high),
        )
        for row, score, verdict in zip(whole, scores, bare, strict=True)
    ]
    schema = dict.fromkeys(PARTS, pl.Float64) | {f"{part} verdict": pl.String for part in PARTS}
    schema |= dict.fromkeys(["p_violation", "low", "high"], pl.Float64)
    return pl.DataFrame(rows, schema, orient="row")


@cache
def _dataset(title: str) -> tuple[Evaluation, pl.DataFrame]:
    evaluation = Evaluation(RESOURCES, known_task(title))
    said = said_of(evaluation.stimuli.rows, evaluation.lemmatiser)
    return evaluation, said.with_columns(gold=evaluation.task.gold)


def agreement(titles: list[str]) -> str:
    rows = []
    for title in titles:
        evaluation, said = _dataset(title)
        scores = [Scores("", said[part].to_numpy(), "", []) for part in PARTS]
        scores.append(evaluation.scores("lm"))
        results = [evaluation.compare([values]).row(0, named=True) for values in scores]
        rows.append([f"`{title.rstrip(':')}`<br>{results[0]['metric']}", *map(cell, results)])
    return markdown(["Task", *PARTS, "GPT-2"], rows)


def _base_verbs() -> Lemmatiser:
    return Lemmatiser(RESOURCES.inflections, base_verbs=True)


@cache
def _fresh_frames() -> pl.DataFrame:
    frames = frames_in("test")
    labels = [
        (frame.kind, frame.seed, rating, VERDICT_OF_RATING[rating])
        for frame in frames
        for rating in frame.ratings.values()
    ]
    cells = [Cell(filled(frame, word).starred) for frame in frames for word in frame.ratings]
    said = said_of(read_sentences(cells, ENGLISH), _base_verbs())
    return said.hstack(pl.DataFrame(labels, ["kind", "item", "rating", "label"], orient="row"))


@cache
def _fresh_events() -> pl.DataFrame:
    table, items = read_events("test")
    said = said_of(list(map(Stimulus, items)), _base_verbs())
    return said.with_columns(item=table["item"], label=table["verdict"])


def _shares(said: pl.DataFrame, wanted: str | None = None) -> list[str]:
    """How often each part gives the `wanted` verdict, or else the labelled one. None is a miss."""
    cells = []
    for part in PARTS:
        hits = (said[f"{part} verdict"] == (wanted or said["label"])).fill_null(False)
        if "item" not in said.columns:
            cells.append(share(hits.to_list()))
            continue
        values, clusters = 1.0 * hits.to_numpy(), np.unique(said["item"], return_inverse=True)[1]
        cells.append(with_interval(stats.Accuracy(values, values), clusters))
    return cells


def _cases(name: str) -> list[str]:
    stimuli = read_stimuli(read_table(CASES / name, bool), RESOURCES.inflections)
    said = said_of(
        stimuli.rows, Lemmatiser(RESOURCES.inflections, base_verbs=stimuli.are_sentences)
    )
    with (CASES / name).open(encoding="utf-8") as file:
        allowed = [row["expected"].split(" or ") for row in csv.DictReader(file)]
    hits = (sum(map(list.__contains__, allowed, said[f"{part} verdict"])) for part in PARTS)
    return [f"{count} of {len(allowed)}" for count in hits]


def verdicts() -> str:
    metusalem, related, osterhout, warren, pylkkanen = (
        _dataset(title)[1]
        for title in (*TEST_SETS[:2], "osterhout1999:", "warren2015:", "pylkkanen2007:")
    )
    evaluation, ito = _dataset("ito2016")
    ending, is_good = evaluation.task.table.frame["ending"], pl.col("gold") > 0
    sound = [
        metusalem.filter(is_good),
        ito.filter(ending == "target_word"),
        osterhout.filter(is_good),
    ]
    anomalous = [related, ito.filter(ending == "unrelated"), osterhout.filter(~is_good)]
    triplets, cloze = pl.concat([warren, pylkkanen]), _dataset("peelle2020")[1]
    frames, events = _fresh_frames(), _fresh_events()
    checks = {
        "Metusalem, Ito, Osterhout & Nicol: sound sentences called typical": _shares(
            pl.concat(sound), TYPICAL
        ),
        "Their anomalous ones called typical": _shares(pl.concat(anomalous), TYPICAL),
        "Warren, Pylkkänen: violations called so": _shares(triplets.filter(~is_good), VIOLATION),
        "Their other items called violations": _shares(triplets.filter(is_good), VIOLATION),
        "Peelle (tune): most people's answer called typical": _shares(
            cloze.filter(pl.col("gold") > 0.5), TYPICAL
        ),
        "Fresh events: the exact verdict": _shares(events),
        "Fresh events: impossible ones called so": _shares(events.filter(label=IMPOSSIBLE)),
        "Fresh frames: the exact verdict": _shares(frames),
        "Fresh frames with a context or a modifier: the exact verdict": _shares(
            frames.filter(pl.col("kind").is_in(_DECIDED_FROM_OUTSIDE))
        ),
        "`tests/cases/passages.csv`": _cases("passages.csv"),
        "`tests/cases/verdicts.csv`": _cases("verdicts.csv"),
    }
    confusion = [
        [label, *(str((frames.filter(label=label)["`vf3` verdict"] == v).sum()) for v in VERDICTS)]
        for label in VERDICTS
    ]
    return "\n".join(
        [
            markdown(["Check", *PARTS], [[name, *cells] for name, cells in checks.items()]),
            markdown(
                ["Fresh frames labelled", *(f"Called {name}" for name in VERDICTS)], confusion
            ),
        ]
    )


def _labellers() -> tuple[np.ndarray, np.ndarray]:
    """The ratings that two labellers gave to the same sentences."""
    frames = (frame for name in ("train", "test") for frame in frames_in(name))
    first = {(frame.text, *sorted(frame.ratings)): frame.ratings for frame in frames}
    pairs = [
        (first[frame.text, *sorted(frame.ratings)][word], rating)
        for frame in frames_in("second")
        for word, rating in frame.ratings.items()
    ]
    return tuple(np.array(pairs).T)


def sureness(plot: Path) -> str:
    frames = _fresh_frames().drop_nulls("`vf3` verdict")
    both = pl.concat([frames, _fresh_events()], how="diagonal").drop_nulls("`vf3` verdict")
    gap = reliability(both["p_violation"].to_numpy(), (both["label"] == VIOLATION).to_numpy(), plot)
    rating = (frames["rating"] - 1) / 6
    covered = ((frames["low"] - 1e-9 <= rating) & (rating <= frames["high"] + 1e-9)).mean()
    first, second = _labellers()
    same = np.mean(
        [VERDICT_OF_RATING[a] == VERDICT_OF_RATING[b] for a, b in zip(first, second, strict=True)]
    )
    total = sum(
        len(frames_in(path.name))
        for path in FOLDER.iterdir()
        if path.name in ("train", "join", "test")
    )
    rows = {
        "The mean gap between `p_violation` and its bin's share of violations": decimal(gap),
        "Fresh frames: `fit` against the rating (Spearman)": decimal(
            spearmanr(frames["`vf3`"], rating).statistic
        ),
        "Fresh frames: ratings within the 95% interval": f"{covered:.1%}",
        "The interval's mean width": decimal((frames["high"] - frames["low"]).mean()),
        f"Two labellers, on {len(first) // 8} of {total:,} frames: one verdict": f"{same:.1%}",
        "Their ratings (Spearman)": decimal(spearmanr(first, second).statistic),
    }
    return markdown(["Check", "Result"], list(map(list, rows.items())))
