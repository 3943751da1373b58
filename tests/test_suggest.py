"""Whole items: their conditions, their matching, their sentences and their lists."""

import random
from collections import Counter

import numpy as np
import polars as pl
import pytest
from scipy.stats import spearmanr

import verbfit
from verbfit.workbench.items.vocabulary import familiar_nouns

VERBS = "eat drink read wear arrest peel hire pour wash throw".split()
CONDITIONS = ["typical", "unlikely", "violation"]


@pytest.fixture(scope="module")
def items(english):
    return english.suggest(VERBS, "patient", sentences=True, conditions=CONDITIONS)


def test_items_are_in_their_conditions_and_matched(english, items):
    assert items["noun"].drop_nulls().n_unique() == len(items) == 30
    again = english.score(items, "vf2", details=True)
    assert again["verdict"].to_list() == items["condition"].to_list()
    assert again["vf2"].to_list() == pytest.approx(items["fit"].to_list(), abs=1e-5)
    for name in ("noun_zipf", "noun_form_zipf", "noun_length"):
        values = again[name].to_numpy().reshape(-1, 3)
        assert np.ptp(values.mean(axis=0)) / values.std(axis=0, ddof=1).min() < 0.1
    assert verbfit.balance(items)["smd"][1:].max() < 0.1
    assert again["verb_length"][0] == len("ate")


def test_an_item_has_one_frame_and_the_order_of_verbs_is_nothing(english, items):
    frames = items["sentence"].str.replace(r"\*\w+\*", "_")
    assert frames.n_unique() == len(VERBS)
    assert frames[0] == f"The {items['agent'][0]} ate the _."
    backwards = english.suggest(VERBS[::-1], "patient", sentences=True, conditions=CONDITIONS)
    assert set(backwards["sentence"]) == set(items["sentence"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"\*\w+\*", "*rumour*"),
        (" ate ", " hired "),
        (r"The \w+", "The spoon"),
        (r"The (\w+) ate the (\S+)\.", "The $2 ate the $1."),
    ],
)
def test_an_edited_sentence_never_keeps_the_old_score(english, items, old, new):
    edited = english.score(items[:1].with_columns(pl.col("sentence").str.replace(old, new)))
    assert edited["fit_verbfit"][0] is None
    assert "add --columns sentence=sentence" in edited["note_verbfit"][0]


def test_nor_does_an_edited_noun_or_stimulus(english, items):
    for column in ("noun", "stimulus"):
        edited = english.score(items[:1].with_columns(pl.lit("idea").alias(column)))
        assert edited["fit_verbfit"][0] is None


def test_frames_suit_their_role_and_verb(english):
    def sentence(verb, role):
        return english.suggest(verb, role, sentences=True, conditions="typical")["sentence"][0]

    assert " relied on the " in sentence("rely", "agent")
    assert " on the *" in sentence("land", "location")
    assert " asked the *" in sentence("ask", "recipient")
    assert " to the *" in sentence("pay", "recipient")


def test_a_mark_that_is_in_none_of_the_users_columns_is_noted(english):
    sentences = ["Dogs ate the *mice*.", "Dogs *ate* mice.", "Dogs ate the *idea*."]
    table = english.score(
        {"verb": ["eat"] * 3, "object": ["mouse"] * 3, "sentence": sentences}, "vf2"
    )
    assert table["vf2"].n_unique() == 1
    assert table["note"].to_list()[:2] == [None, None]
    assert "not the sentence's 'idea'" in table["note"][2]


def test_violations_on_and_off_the_topic(english):
    topics = ["violation-on-topic", "violation-off-topic"]
    table = english.suggest(["drink", "hire", "pour", "peel"], "patient", conditions=topics)
    scored = english.score(table.drop_nulls("noun"), "vf2", details=True)
    assert set(scored["verdict"]) == {"violation"}
    on, off = (scored.filter(condition=own)["relatedness"].mean() for own in topics)
    assert on > off


@pytest.mark.usefixtures("pipeline")
def test_own_frames_keep_their_article_and_number(english):
    frames = ["The boy quickly ate a ___ at home.", "The farmer peeled two *potatoes*."]
    table = english.suggest(frames={"sentence": frames}, sets=3)
    for sentence, noun, length in table["sentence", "noun", "length"].rows():
        article = "an" if noun[0] in "aeio" else "a"
        assert length == len(noun)
        assert sentence in (
            f"The boy quickly ate {article} *{noun}* at home.",
            f"The farmer peeled two *{noun}*.",
        )
    assert table.filter(verb="peel")["noun"].str.ends_with("s").mean() > 0.7
    frames = ["The ___ were barking.", "The child broke *the vase*."]
    barking, broken = english.suggest(frames={"sentence": frames}, conditions="typical")["sentence"]
    assert barking.endswith("s* were barking.")
    assert broken.startswith("The child broke the *")
    with pytest.raises(verbfit.TableError, match="one gap"):
        english.suggest(frames={"sentence": ["The boy ate."]})


def test_lists_are_counterbalanced_and_their_ratings_read_back(english):
    lists = english.suggest(VERBS[:6], "patient", sentences=True, conditions=CONDITIONS, lists=3)
    assert set(Counter(lists["list", "item"].rows()).values()) == {1}
    assert set(Counter(lists["item", "condition"].rows()).values()) == {1}
    assert set(Counter(lists["list", "condition"].rows()).values()) == {2}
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
    result = english.evaluate(pl.concat([untidy, total], how="diagonal"), "vf2").row(0, named=True)
    assert result["value"] == pytest.approx(spearmanr(means["rating"], means["fit"])[0])
    assert (result["items"], "12 participants" in result["note"]) == (18, True)
    renamed = log.rename({"participant": "run_id", "rating": "response"})
    assert english.evaluate(renamed, "vf2")["value"][0] == result["value"]
    assert (
        "stimuli repeat"
        in english.evaluate(log.rename({"participant": "who"}), "vf2", gold="rating")["note"][0]
    )
    with pytest.raises(verbfit.OptionError, match="multiple of the 3"):
        english.suggest("eat", "patient", lists=4)


def test_a_rejected_noun_is_redrawn_and_the_others_stay(english, items):
    options = {"sentences": True, "conditions": CONDITIONS, "keep": items}
    again = english.suggest(VERBS, "patient", without=[items["noun"][4]], **options)
    assert (again["noun"] != items["noun"]).arg_true().to_list() == [4]
    assert "limited the nouns" in english.methods(again).paragraph
    fewer = english.suggest(VERBS[7:], "patient", **options)
    assert fewer["noun"].to_list() == items["noun"][21:].to_list()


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
    for remark in ("sing: no set", "Not matched on length", "'flurble'"):
        assert remark in caplog.text
    with pytest.raises(verbfit.NoScoreError, match="No set can be made"):
        english.suggest("sing", "patient", words=words)
    with pytest.raises(verbfit.OptionError, match="1,000 sets"):
        english.suggest("eat", "patient", sets=1001)
