"""Ratings are read or refused. The conditions never stand in for them in silence."""

import polars as pl
import pytest
from conftest import ROOT

from verbfit import TableError

CASES = ROOT / "tests" / "cases" / "ratings"


def table(heading, cells, *, is_log=True):
    """Two pairs, whose scores follow their conditions."""
    columns = {"item": [1, 1, 2, 2], "condition": ["good", "bad"] * 2, "lm": [4, 1, 3, 2]}
    if is_log:
        columns["participant"] = ["p1"] * 4
    return pl.DataFrame(columns | {heading: cells})


def test_the_ratings_of_jspsych_are_read(english):
    [result] = english.evaluate(CASES / "jspsych-reversed.csv").to_dicts()
    assert (result["metric"], result["items"]) == ("spearman", 18)
    assert result["value"] < -0.8
    assert english.evaluate(CASES / "jspsych.csv", rows=True)["response"][0] == "6"
    assert english.evaluate(CASES / "labelled.csv", rows=True)["rating"][0] == "7"


@pytest.mark.parametrize("is_log", [True, False])
@pytest.mark.parametrize(
    "form", ['{"Q0": #}', '{"Q0":"#"}', "# - Plausible", "# (fine)", "#=ok", "Fine (#)", "#,0"]
)
def test_ratings_in_any_usual_form(small, form, is_log):
    ratings = table("rating", [form.replace("#", digit) for digit in "0725"], is_log=is_log)
    assert small.evaluate(ratings, column="lm", gold="rating")["value"][0] == -1


@pytest.mark.parametrize(
    "cell", ['{"Q0": 1, "Q1": 2}', '{"Q0": [1]}', '{"Q0": 1', "3 or 4", "3-4", "5/7", "5k", "fine"]
)
def test_one_unreadable_rating_is_refused(run, tmp_path, cell):
    table("response", ["1", "7", cell, "5"]).write_csv(tmp_path / "log.csv")
    result = run("evaluate", tmp_path / "log.csv", "--column", "lm")
    assert result.failed
    assert all(part in result.err for part in ("log.csv, line 4", "'response'", "--gold"))


@pytest.mark.parametrize("other", ['{"recall": 1}', "1"])
def test_answers_to_another_question_are_not_averaged_in(small, other):
    with pytest.raises(TableError, match="row 4.*another question"):
        small.evaluate(table("response", ['{"Q0": 6}'] * 3 + [other]), column="lm")


def test_rows_that_are_no_trials_may_hold_anything(small):
    log = table("response", ["1", "7", "2", "5"]).with_columns(verb=pl.lit("eat"))
    survey = pl.DataFrame({"participant": ["p1"], "response": ['{"age": 23, "hand": "left"}']})
    assert small.evaluate(pl.concat([survey, log], how="diagonal"), column="lm")["value"][0] == -1


@pytest.mark.parametrize(
    ("heading", "cells", "is_log"),
    [
        ("response", ["odd", "fine", "odd", "fine"], True),
        ("Bewertung", [1, 7, 2, 5], True),
        ("slider.response", [1, 7, 2, 5], True),
        ("Response", [1, 7, 2, 5], False),
        ("meanRating", [1.5, 7, 2, 5.5], False),
        ("acceptability_z", [1, 7, 2, 5], False),
        ("data", ['{"Q0": 6}'] * 4, False),
    ],
)
def test_conditions_never_stand_in_for_ratings(small, heading, cells, is_log):
    ratings = table(heading, list(map(str, cells)), is_log=is_log)
    with pytest.raises(TableError, match="row 1: .*--gold condition"):
        small.evaluate(ratings, column="lm")
    for asked in ({"gold": "condition"}, {"worst": "bad"}):
        [result] = small.evaluate(ratings, column="lm", **asked).to_dicts()
        assert result["value"] == 1
        assert "by the conditions in 'condition', not by ratings" in result["note"]


@pytest.mark.parametrize("heading", ["answer", "correct_response", "frequency", "rating_time"])
def test_other_columns_of_a_list_of_stimuli_are_left_alone(small, heading):
    stimuli = table(heading, [1, 0, 0, 1], is_log=False)
    assert "by the conditions" in small.evaluate(stimuli, column="lm")["note"][0]


def test_a_scale_of_words_is_refused(small):
    with pytest.raises(TableError, match="row 1: 'implausible'.*as a number"):
        small.evaluate(table("rating", ["implausible", "very plausible"] * 2), column="lm")


def test_a_log_with_no_rating_in_it_is_refused(small):
    with pytest.raises(TableError, match="no ratings in column 'rating'"):
        small.evaluate(table("rating", ["", "NA"] * 2), column="lm", gold="rating")
