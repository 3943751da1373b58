"""Whole items: their conditions, their matching, their sentences and their lists."""

import random
import re
from collections import Counter
from itertools import combinations, groupby, permutations

import numpy as np
import polars as pl
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

import verbfit
from verbfit.workbench.items.lists import spread
from verbfit.workbench.items.vocabulary import familiar_nouns

VERBS = "eat drink wear peel hire pour".split()
CASES = ROOT / "tests" / "cases" / "items"
CONDITIONS = ["typical", "unlikely", "violation"]


@pytest.fixture(scope="module")
def items(english):
    return english.suggest(VERBS, "patient", sentences=True, conditions=CONDITIONS)


def test_items_are_in_their_conditions_and_matched(english, items):
    assert items["noun"].drop_nulls().n_unique() == len(items) == 18
    again = english.score(items, "vf3", details=True)
    assert again["verdict"].to_list() == items["condition"].to_list()
    assert again["vf3"].to_list() == items["fit"].to_list()
    for name in ("noun_zipf", "noun_form_zipf", "noun_length"):
        values = again[name].to_numpy().reshape(-1, 3)
        for a, b in combinations(values.T, 2):
            assert abs(a.mean() - b.mean()) < 0.1 * np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / 2)
    gaps = dict(verbfit.balance(items)["variable", "smd"].rows()[1:])
    assert list(gaps) == ["zipf", "form_zipf", "length", "concreteness"]
    assert max(gaps.values()) < 0.1
    assert items.filter(condition="violation")["concreteness"].mean() > 0.8
    assert again["verb_length"][0] == len("ate")


def test_an_item_has_one_frame_and_the_order_of_verbs_is_nothing(english, items):
    frames = items["sentence"].str.replace(r"\*\w+\*", "_")
    assert frames.n_unique() == len(VERBS)
    assert re.fullmatch(rf"The {items['agent'][0]} ate the _( \w+){{3}}\.", frames[0])
    backwards = english.suggest(VERBS[::-1], "patient", sentences=True, conditions=CONDITIONS)
    assert set(backwards["sentence"]) == set(items["sentence"])


def test_an_edit_never_keeps_the_old_score(english, items):
    edited = items[:1].with_columns(pl.col("sentence").str.replace(r"\*\w+\*", "*rumour*"))
    [row] = english.score(edited).to_dicts()
    assert row["verdict"] == "violation"
    assert f"does not go with the columns' '{items['noun'][0]}'" in row["note_verbfit"]
    shown = english.score(items[:1].with_columns(stimulus=pl.lit("The cat ate the idea.")))
    assert shown["fit_verbfit"][0] is None


@pytest.mark.parametrize(
    ("verb", "role", "pattern"),
    [
        ("slice", "agent", r"The \w+ was sliced by the \*\w+\* "),
        ("giggle", "agent", r"The \w+ \*giggled\* "),
        ("rely", "agent", r"The \w+ \*relied\* on the "),
        ("stir", "instrument", r" stirred the \w+ with the \*\w+\* "),
        ("land", "location", r" on the \*"),
        ("ask", "recipient", r" asked the \*"),
        ("pay", "recipient", r" to the \*"),
        ("deprive", "patient", r" deprived the \*\w+\* of the "),
    ],
)
def test_the_critical_word_is_where_an_anomaly_would_show(english, verb, role, pattern):
    [row] = english.suggest(verb, role, sentences=True, conditions="typical").to_dicts()
    assert re.search(pattern, row["sentence"])
    assert not row["noun"].startswith(verb)


def test_violations_on_and_off_the_topic(english):
    topics = ["violation-on-topic", "violation-off-topic"]
    table = english.suggest(["drink", "hire", "pour", "peel"], "patient", conditions=topics)
    scored = english.score(table.drop_nulls("noun"), "vf2", details=True)
    assert set(scored["verdict"]) == {"violation"}
    on, off = (scored.filter(condition=own)["relatedness"].mean() for own in topics)
    assert on > off


def test_the_cases_are_good_english(english):
    def nouns(frame, words):
        words = pl.read_csv(CASES / words)["noun"]
        table = english.suggest(frames=CASES / frame, words=words, conditions="unlikely", sets=4)
        return " ".join(table["sentence"].drop_nulls())

    assert {"a *ewe*", "an *SUV*"} <= set(
        re.findall(r"an? \S+\*", nouns("frame-a.csv", "words-a.csv"))
    )
    assert set(re.findall(r"\*(\w+)", nouns("frame-plural.csv", "words-plural.csv"))) == {
        "oxen",
        "geese",
    }
    verbs = (CASES / "verbs-past.txt").read_text().split()
    pasts = english.suggest(verbs, "patient", sentences=True, conditions="typical")["sentence"]
    assert [sentence.split()[2] for sentence in pasts] == ["mimicked", "wove", "bid"]
    eaters, chasers, pairs = english.suggest(
        frames=CASES / "frames-mixed.csv", conditions="typical"
    )["noun"]
    assert all(noun.endswith("s") for noun in (eaters, chasers, pairs))
    [drink] = english.suggest(frames=CASES / "frame-mass.csv", conditions="typical")["noun"]
    assert english.lexicon(drink).filter(entry="noun", field="kinds")["value"][0] == "food, liquid"
    assert not drink.endswith("s")


def test_a_context_decides_and_a_frame_that_fails_stops_nothing(english, caplog):
    contexts = ["The bride turned her back on the single women.", "The pitcher eyed the batter."]
    frames = ["She threw the ___.", "He threw *the thing*.", "She is very ___.", "No gap is here."]
    table = english.suggest(
        frames={"context": [*contexts, "", ""], "sentence": frames},
        conditions="typical",
        words=["ball", "bouquet", "grenade", "stone"],
    )
    assert table["noun"][:2].to_list() == ["bouquet", "ball"]
    assert table["noun"][2:].is_null().all()
    assert "row 4: no set: a frame needs one gap" in caplog.text
    assert english.score(table[:2], "vf3")["vf3"].to_list() == table["fit"][:2].to_list()
    with pytest.raises(verbfit.NoScoreError, match="one gap"):
        english.suggest(frames={"sentence": ["The boy ate."]})


def test_one_spelling_throughout(english):
    def sentence(verb, **options):
        table = english.suggest(verb, "patient", sentences=True, conditions="typical", **options)
        return table["sentence"][0]

    assert " canceled " in sentence("cancel")
    assert " cancelled " in sentence("cancel", spelling="british")
    assert " coloured " in sentence("colour")


def test_fillers_share_no_word_and_break_up_the_conditions(english, caplog):
    lists = english.suggest(VERBS[:4], "patient", sentences=True, lists=3, filler_items=8)
    is_filler = pl.col("condition") == "filler"
    fillers, critical = lists.filter(is_filler), lists.filter(~is_filler)
    assert set(Counter(fillers["sentence"]).values()) == {3}
    assert fillers["sentence"].n_unique() == 8
    assert set(english.score(fillers, "vf3")["verdict"]) == {"typical"}
    words = set(re.findall(r"\w+", " ".join([*fillers["stimulus"], *fillers["verb"]])))
    assert words.isdisjoint([*critical["noun"], *critical["verb"]])
    for trials in lists.partition_by("list"):
        assert max(len(list(run)) for _, run in groupby(trials["condition"])) <= 3
    assert "uneven" in caplog.text
    assert "of 4 items. Add 2 or drop 1" in caplog.text
    assert "filler" not in verbfit.balance(lists).columns


@given(st.text("aab", min_size=1, max_size=7))
def test_trials_are_spread_whenever_they_can_be(conditions):
    def is_spread(order):
        return max(len(list(run)) for _, run in groupby(order)) <= 3

    order = spread(conditions)
    assert (order is not None) == any(map(is_spread, set(permutations(conditions))))
    if order is not None:
        assert sorted(order) == list(range(len(conditions)))
        assert is_spread(conditions[trial] for trial in order)


def test_lists_are_counterbalanced_and_their_ratings_read_back(english, caplog):
    lists = english.suggest(VERBS[:6], "patient", sentences=True, conditions=CONDITIONS, lists=3)
    assert set(Counter(lists["list", "item"].rows()).values()) == {1}
    assert set(Counter(lists["item", "condition"].rows()).values()) == {1}
    assert set(Counter(lists["list", "condition"].rows()).values()) == {2}
    assert "uneven" not in caplog.text
    assert not lists["stimulus"].str.contains(r"\*").any()

    rng = random.Random(0)
    log = pl.DataFrame(
        row | {"participant": f"P{who}", "rating": round(6 * row["fit"]) + rng.randint(0, 3)}
        for who in range(12)
        for row in lists.filter(list=who % 3 + 1).to_dicts()
    )
    means = log.group_by("sentence").agg(pl.mean("rating", "fit"))
    untidy = log.with_columns(log["noun"].clone().scatter(0, f" {log['noun'][0].upper()}"))
    total = pl.DataFrame({"participant": ["Total"], "rating": [log["rating"].sum()]})
    result = english.evaluate(pl.concat([untidy, total], how="diagonal")).row(0, named=True)
    assert result["value"] == pytest.approx(spearmanr(means["rating"], means["fit"])[0])
    assert (result["items"], "12 participants" in result["note"]) == (18, True)
    renamed = log.rename({"participant": "run_id", "rating": "response"})
    assert english.evaluate(renamed)["value"][0] == result["value"]
    assert (
        "stimuli repeat"
        in english.evaluate(log.rename({"participant": "who"}), gold="rating")["note"][0]
    )
    with pytest.raises(verbfit.OptionError, match="multiple of the 3"):
        english.suggest("eat", "patient", lists=4)


def test_a_rejected_noun_is_redrawn_and_the_others_stay(english, items, caplog):
    options = {"sentences": True, "conditions": CONDITIONS, "keep": items}
    again = english.suggest(VERBS, "patient", without=[items["noun"][4]], **options)
    assert (again["noun"] != items["noun"]).arg_true().to_list() == [4]
    assert "limited the nouns" in english.methods(again).paragraph
    fewer = english.suggest(VERBS[4:], "patient", **options)
    assert fewer["noun"].to_list() == items["noun"][12:].to_list()
    assert "not be kept" not in caplog.text
    options["keep"] = items.with_columns(pl.col("noun").replace(items["noun"][0], "flurble"))
    english.suggest(VERBS[0], "patient", **options)
    assert "could not be kept: flurble" in caplog.text


def test_with_no_lexicon_the_counts_decide(small):
    table = small.suggest(["cut", "eat"], "patient", conditions="typical,violation")
    assert (np.diff(table["fit"].drop_nulls().to_numpy().reshape(-1, 2)) < 0).all()
    with pytest.raises(verbfit.VerbfitError, match="lexicon"):
        small.suggest("cut", "patient", conditions="impossible")


def test_only_presentable_nouns_are_offered(english):
    words = set(map(english.counts.word, familiar_nouns(english.resources)))
    assert {"sandwich", "drummer", "pillow"} <= words
    assert not words & {"men", "specie", "tom", "bitch", "rape", "slave", "km", "kind", "looking"}


def test_unmet_constraints_are_named(english, caplog):
    words = "Sandwiches acorn grass cactus theory rotation honesty teacher flurble".split()
    table = english.suggest(["eat", "sing"], "patient", words=words)
    assert table["noun"][0] == "Sandwiches"
    assert table["note"][3] == "no set: no typical noun"
    assert table["noun"][3:].is_null().all()
    for remark in ("sing: no set", "not matched on length", "'flurble'"):
        assert remark in caplog.text
    with pytest.raises(verbfit.NoScoreError, match="Nothing can be made"):
        english.suggest("sing", "patient", words=words)
    with pytest.raises(verbfit.OptionError, match="1,000 sets"):
        english.suggest("eat", "patient", sets=1001)
