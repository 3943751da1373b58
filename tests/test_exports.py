"""Ratings as programs export them, and how far their raters agree."""

import csv
import json
import logging

import numpy as np
import polars as pl
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from verbfit import TableError
from verbfit.evaluation.agreement import Ratings, disagreement, split_half
from verbfit.workbench.frequencies import open_frequencies

CASES = ROOT / "tests" / "cases" / "ratings"
CLEAN = CASES.parent / "statistics" / "sentence-ratings.csv"
FIGURES = ["metric", "value", "low", "high", "items", "p_frequency", "split_half", "ceiling"]


@pytest.fixture(scope="module")
def clean(english):
    return english.evaluate(CLEAN, "vf2")[FIGURES].row(0)


@pytest.mark.parametrize("name", ["pcibex", "pcibex-through-r", "gorilla", "psychopy"])
def test_each_log_gives_the_clean_tables_result(english, clean, name):
    assert clean[4] == 18
    assert english.evaluate(CASES / f"{name}.csv", "vf2")[FIGURES].row(0) == clean


@pytest.mark.parametrize("name", ["jspsych", "labelled", "qualtrics"])
def test_six_sentences_and_their_ratings(english, name):
    rows = english.evaluate(CASES / f"{name}.csv", "vf2", rows=True)
    assert (len(rows), rows["sentence"][0]) == (6, "The chef sliced the onion.")
    assert english.evaluate(CASES / f"{name}.csv", "vf2")["value"][0] > 0.8


def test_however_pcibexs_lines_end(english, clean, tmp_path):
    (path := tmp_path / "results.csv").write_bytes(
        (CASES / "pcibex.csv").read_bytes().replace(b"\n", b"\r")
    )
    assert english.evaluate(path, "vf2")[FIGURES].row(0) == clean


def test_a_folder_of_logs_is_one_study(english, clean, tmp_path):
    log = pl.read_csv(CLEAN, infer_schema=False).rename({"rating": "response"})
    for (who,), trials in log.group_by("participant"):
        trials = trials.drop("participant").with_columns(trial_type=pl.lit("survey-likert"))
        rows = [row | {"response": {"Q0": int(row["response"])}} for row in trials.to_dicts()]
        (tmp_path / f"{who}.json").write_text(json.dumps(rows))
    assert english.evaluate(tmp_path, "vf2")[FIGURES].row(0) == clean


def test_what_is_no_rating_is_left_out_and_counted(english, clean, caplog):
    log = pl.read_csv(CLEAN, infer_schema=False).with_columns(trial_type=pl.lit("html-slider"))
    log = log.rename({"rating": "response"})
    practice = log[:2].with_columns(condition=pl.lit("practice"), response=pl.lit("99"))
    screens = pl.DataFrame({"trial_type": ["instructions", "preload", "html-keyboard-response"]})
    whole = pl.concat([screens, practice, log], how="diagonal")
    assert english.evaluate(whole, "vf2")[FIGURES].row(0) == clean
    assert f"read {len(log)} ratings" in caplog.text
    assert "3 rows of practice or instructions and 2 rows with no rating" in caplog.text


def test_a_changed_answer_counts_once_and_two_scales_are_not_mixed(english, clean):
    log = pl.read_csv(CASES / "pcibex-through-r.csv", infer_schema=False)
    first_thoughts = log.with_columns(Value=pl.lit("4"))
    assert english.evaluate(pl.concat([first_thoughts, log]), "vf2")[FIGURES].row(0) == clean
    both = pl.concat(
        [log, log.with_columns(pl.col("Value").reverse(), PennElementName=pl.lit("sure"))]
    )
    with pytest.raises(TableError, match="several questions.*scale; sure"):
        english.evaluate(both, "vf2")
    both = both.with_columns(pl.col("PennElementName").replace("scale", "sense"))
    assert english.evaluate(both, "vf2", gold="sense")[FIGURES].row(0) == clean


def test_a_qualtrics_matrix_with_its_own_columns(english, tmp_path, caplog):
    sentences = ["The cat ate the fish.", "The cat ate the sock.", "The cat ate the idea."]
    rows = [
        ["Status", "Duration (in seconds)", "ResponseId", "Q1_1", "Q1_2", "Q1_3", "Q9"],
        ["Response Type", "Duration (in seconds)", "Response ID"],
        [json.dumps({"ImportId": name}) for name in "a b c QID1_1 QID1_2 QID1_3 QID9".split()],
        ["Survey Preview", 9, "R_0", 1, 1, 7, 1],
        ["IP Address", 60, "R_1", "7 - Very plausible", "3", "1 - Not at all", 23],
        ["IP Address", 70, "R_2", "6", "", "2", 31],
    ]
    rows[1] += [f"How plausible is it? - {text}" for text in sentences] + ["How old are you?"]
    with (tmp_path / "survey.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    means = english.evaluate(tmp_path / "survey.csv", "vf2", rows=True)
    assert means["sentence"].to_list() == sentences
    assert means["answer"].cast(float).to_list() == [6.5, 3, 1.5]
    assert "Q9" in caplog.text
    assert "1 previews" in caplog.text


def _ratings(matrix):
    stimuli, raters = np.indices(matrix.shape)
    return Ratings(stimuli.ravel(), raters.ravel(), matrix.ravel()), np.ones(len(matrix), bool)


def test_two_raters_have_only_one_split():
    matrix = np.array([[1.0, 2], [2, 1], [3, 5], [5, 4], [7, 7]])
    # Their ranks differ by 1, 1, 1, 1 and 0, so rho is 1 - 6 * 4 / 120.
    assert split_half(*_ratings(matrix)) == pytest.approx(2 * 0.8 / 1.8)
    assert split_half(*_ratings(matrix[:, :1])) is None


@given(st.integers(0, 1000))
def test_the_ceiling_is_what_the_truth_itself_would_reach(seed):
    rng = np.random.default_rng(seed)
    truth = rng.normal(size=400)
    matrix = truth[:, None] + rng.normal(0, 1.5, (400, 6))
    reached = spearmanr(truth, matrix.mean(axis=1))[0]
    assert split_half(*_ratings(matrix)) ** 0.5 == pytest.approx(reached, abs=0.05)


def test_the_widest_disagreements_are_listed(english, caplog):
    gaps = disagreement(np.array([1.0, 2, 3, np.nan]), np.array([3.0, 2, 1, 1]))
    assert gaps[:3].tolist() == [-100, 0, 100]
    log = pl.read_csv(CLEAN)
    is_odd = pl.col("sentence") == log.filter(condition="violation")["sentence"][0]
    log = log.with_columns(rating=pl.when(is_odd).then(9).otherwise("rating"))
    with caplog.at_level(logging.INFO, "verbfit"):
        english.evaluate(log, "vf2")
    assert log.filter(is_odd)["sentence"][0] in caplog.messages[-1].splitlines()[2]


@pytest.mark.parametrize(
    ("text", "encoding", "word"),
    [
        (
            "Word\tWFfreqcount\tspell-check OK (1/0)\tCUMfreqcount\tSUBTLEX\tlgSUBTLEX\n"
            "Käse\t1900\t1\t2000\t80\t3,3\nkäse\t100\t0\t2000\t80\t3,3\n",
            "cp1252",
            "Käse",
        ),
        ("Word\tFREQcount\tCDcount\tSUBTLEXWF\tLg10WF\nkaas\t3500\t90\t80\t3.5\n", None, "kaas"),
        (
            '"Total word count: 33,546,516"\n"Context number: 6,243"\n'
            "Word\tWCount\tW/million\tlogW\tW-CD\n奶酪\t2684\t80\t3.4\t900\n",
            "gb18030",
            "奶酪",
        ),
    ],
)
def test_subtlex_in_other_languages(tmp_path, text, encoding, word):
    (path := tmp_path / "subtlex.txt").write_text(text, encoding or "utf-8")
    assert open_frequencies(path, "und", encoding).zipf(word) == pytest.approx(np.log10(80_000))
    if encoding:
        with pytest.raises(TableError, match=f"--frequencies-encoding.*{encoding}"):
            open_frequencies(path, "und")
