"""A table of sentences that is scored again follows whatever the user has changed."""

import polars as pl
import pytest

import verbfit

ONION, RUMOUR = "The chef sliced the onion.", "The chef sliced the rumour."


@pytest.fixture
def again(english, tmp_path):
    def again(table, name="a.csv", **changes):
        edited = table.with_columns(**{n: pl.lit(cell) for n, cell in changes.items()})
        verbfit.write_table(edited, tmp_path / name)
        return english.score(tmp_path / name)

    return again


@pytest.fixture(scope="module")
def fit(english):
    return lambda sentence: english.score({"sentence": [sentence]})["fit"][0]


@pytest.fixture
def first(english):
    return english.score({"sentence": [ONION]})


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_edited_sentence_is_read_afresh(first, again, fit, name):
    assert again(first, name)["fit_verbfit"][0] == fit(ONION)
    second = again(first, name, sentence=RUMOUR)
    assert (second["fit_verbfit"][0], second["patient_verbfit"][0]) == (fit(RUMOUR), "rumour")
    assert again(second, name)["fit_verbfit_verbfit"][0] == fit(RUMOUR)
    assert again(second, name, sentence=ONION)["fit_verbfit_verbfit"][0] == fit(ONION)


def test_an_edited_column_holds_however_often_it_is_scored(first, again, fit):
    second = again(first, patient="rumour")
    assert second["fit_verbfit"][0] == fit(RUMOUR)
    assert "edited patient column" in second["note_verbfit"][0]
    assert again(second)["fit_verbfit_verbfit"][0] == fit(RUMOUR)
    third = again(second, patient_verbfit="bread")
    assert third["fit_verbfit_verbfit"][0] == fit("The chef sliced the bread.")
    assert again(second, patient_verbfit="onion")["fit_verbfit_verbfit"][0] == fit(ONION)


def test_edits_of_different_words_both_hold(first, again, fit):
    second = again(first, sentence=RUMOUR, agent="baker")
    assert second["fit_verbfit"][0] == fit("The baker sliced the rumour.")


def test_an_edited_target(english, first, again):
    wanted = english.fit("slice", "chef", "agent", {"patient": "onion"})
    assert again(first, target="agent")["fit_verbfit"][0] == wanted


def test_edits_that_contradict_each_other_give_no_score(first, again, fit):
    second = again(first, sentence=RUMOUR, patient="bread")
    assert second["fit_verbfit"][0] is None
    assert "the patient column disagree" in second["note_verbfit"][0]
    assert again(first, sentence=RUMOUR, patient="rumour")["fit_verbfit"][0] == fit(RUMOUR)


def test_with_no_record_an_edit_cannot_be_placed(first, again, fit):
    old = first.drop("parse_record")
    assert again(old)["fit_verbfit"][0] == fit(ONION)
    assert again(old, sentence=RUMOUR)["fit_verbfit"][0] is None


def test_a_row_that_is_added_later(first, again, fit):
    longer = pl.concat([first, pl.DataFrame({"sentence": [RUMOUR]})], how="diagonal")
    assert again(longer)["fit_verbfit"].to_list() == [fit(ONION), fit(RUMOUR)]


def test_the_users_own_columns_are_not_taken_for_ours(english, again, fit):
    first = english.score({"sentence": [ONION], "verb": ["transitive"], "target": ["x"]})
    assert again(first, sentence=RUMOUR)["fit_verbfit"][0] == fit(RUMOUR)
