"""`vf3`: the join against its formula, and what a user is promised of whole texts."""

import math
import random
import sys

import numpy as np
import polars as pl
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

import verbfit
from verbfit.measures.vf2.score import VERDICTS
from verbfit.measures.vf3 import encoder, join
from verbfit.reading.stimulus import Text

sys.path.append(str(ROOT / "scripts"))
import check_ratings
import rated_frames


@pytest.fixture(scope="module")
def row(english):
    def row(sentence, context="", **options):
        table = {"context": [context], "sentence": [sentence]}
        return english.score(table, **options).row(0, named=True)

    return row


def literal(steps, lexicon, weights):
    """The manual's rule, a rating at a time: the chances, the score and the verdict."""
    chances, reached = [], 1.0
    for step, log_odds in enumerate(steps):
        bias, a, b = weights[min(step, 2)]
        passes = 1 / (1 + math.exp(-(bias + a * log_odds + b * lexicon[min(step, 2)])))
        chances.append(reached * (1 - passes))
        reached *= passes
    chances.append(reached)
    others = {"typical": chances[4:], "unlikely": chances[2:4], "impossible": chances[:2]}
    verdict = "violation" if chances[0] > 0.5 else max(others, key=lambda name: sum(others[name]))
    fit = sum(chance * (rating - 1) / 6 for rating, chance in enumerate(chances, 1))
    return chances, fit, verdict


@given(st.integers(0, 10**6), st.sampled_from(join.Situation))
def test_the_join_follows_its_formula(seed, situation):
    rng = np.random.default_rng(seed)
    steps, lexicon = rng.normal(1, 3, (1, 6)), rng.normal(1, 3, (1, 3))
    chances = join.rating_chances(join.joined_steps(steps, lexicon, [situation], join.fitted()))
    expected, fit, verdict = literal(steps[0], lexicon[0], join.fitted()[situation])
    assert chances[0] == pytest.approx(expected)
    assert (join.fit(chances)[0], VERDICTS[join.verdicts(chances)[0]]) == (
        pytest.approx(fit),
        verdict,
    )
    [low], [high] = join.intervals(chances)
    assert low <= join.fit(chances)[0] <= high
    assert sum(c for k, c in enumerate(expected) if low <= k / 6 <= high) >= 0.95


def test_the_lexicons_answers_on_paper():
    odds = np.exp(join.lexicon_answers(np.array([[0.3, 0.1, 0.1, 0.5], [1.0, 0, 0, 0]])))
    assert odds[0] == pytest.approx([1, 4, 3])
    assert np.log(odds[1]) == pytest.approx([5, 5, 8])


def test_the_manual_prints_the_join():
    text = (ROOT / "docs" / "verdicts.md").read_text("utf-8").replace("−", "-")
    for by_question in join.fitted():
        assert " | ".join(", ".join(f"{w:.2f}" for w in cell) for cell in by_question) in text


@pytest.mark.parametrize(
    ("name", "method", "least"),
    [("passages", "vf3", 22), ("verdicts", "vf3", 27), ("verdicts", "vf2", 23)],
)
def test_cases_keep_their_level(english, name, method, least):
    scored = english.score(ROOT / "tests" / "cases" / f"{name}.csv", method)
    pairs = scored["verdict", "expected"].rows()
    assert sum(verdict in expected.split(" or ") for verdict, expected in pairs) >= least


def test_published_scores_never_change(english):
    pinned = pl.read_csv(ROOT / "tests" / "pinned" / "vf3.csv")
    scored = english.score(pinned[["sentence"]])
    # On another processor, a log-odds may be rounded to the next step of its grid.
    assert scored["fit"].to_list() == pytest.approx(pinned["fit"].to_list(), abs=0.004)
    assert scored["verdict"].to_list() == pinned["verdict"].to_list()


def test_the_default_goes_by_the_lexicon(english, tiny):
    assert "method:vf3|encoder:" in english.fit("eat", "pizza", "patient").signature
    assert "method:vf1|" in tiny.fit("eat", "fish", "patient").signature
    with pytest.raises(verbfit.OptionError, match="needs an event lexicon"):
        tiny.fit("eat", "fish", "patient", method="vf3")


@pytest.mark.parametrize(
    ("verb", "role", "noun", "given", "sentence"),
    [
        ("slices", "object", "Onions", {"agent": "chef"}, "The chef sliced the *onions*."),
        ("didn't eat", "object", "a pie", {"agent": "her"}, "She did not eat a *pie*."),
        ("arrest", "object", "Bill", {"agent": "police"}, "The police arrested *Bill*."),
        (
            "give",
            "iobj",
            "child",
            {"agent": "I", "object": "toy"},
            "I gave the toy to the *child*.",
        ),
        ("listened to", "object", "song", {"agent": "we"}, "We listened to the *song*."),
        ("sleep", "location", "beach", {"agent": "he"}, "He slept on the *beach*."),
    ],
)
def test_word_columns_are_judged_as_their_plain_sentence(
    english, verb, role, noun, given, sentence
):
    score = english.fit(verb, noun, role, given)
    assert f"judged as '{sentence.replace('*', '')}'" in score.note
    if role == "object":
        assert score == english.score({"sentence": [sentence]})["fit"][0]


def test_a_lone_noun_gets_a_subject_and_an_object(english):
    for verb, role, noun, sentence in [
        ("arrest", "agent", "cop", "The cop arrested someone."),
        ("sneeze", "agent", "baby", "The baby sneezed."),
        ("stir", "instrument", "spoon", "Someone stirred something with the spoon."),
    ]:
        assert f"judged as '{sentence}'" in english.fit(verb, noun, role).note


def test_a_context_counts_wherever_it_stands(english, row):
    context, sentence = "It was raining hard.", "The woman opened the *umbrella*."
    in_columns = {
        "context": [context],
        "subject": ["woman"],
        "verb": ["open"],
        "object": ["umbrella"],
    }
    detailed = row(sentence, context, details=True)
    assert (
        detailed["fit"]
        == row(f"{context} {sentence}")["fit"]
        == english.score(in_columns)["fit"][0]
    )
    assert detailed["fit"] > detailed["fit_without_context"] == row(sentence)["fit"]
    assert detailed["fit_low"] <= detailed["fit"] <= detailed["fit_high"]
    assert "set aside" not in (detailed["note"] or "")


def test_any_marked_word_is_judged(row):
    sound, odd = row("The ice was *cold*.", details=True), row("The ice was *talkative*.")
    assert (sound["verdict"], sound["noun_length"]) == ("typical", 4)
    assert odd["verdict"] in ("impossible", "violation")
    assert sound["note"] == "the lexicon had no say"


def test_every_clause_of_an_unmarked_sentence_counts(row):
    frame = "The choir gave a concert of songs written by the {}."
    assert row(frame.format("poet"))["fit"] > row(frame.format("teapot"))["fit"]


@pytest.mark.parametrize("method", [None, "vf2"])
def test_later_words_cannot_change_a_score_up_to_the_target(english, method):
    endings = ["", ".", " with a feather.", " peeler. Then he left.", ", not the ham"]
    table = {"sentence": [f"The chef sliced the *onion*{ending}" for ending in endings]}
    scored = english.score(table, method, up_to_target=True)
    assert (
        scored[method or "fit"].n_unique()
        == 1
        < english.score(table, method)[method or "fit"].n_unique()
    )
    assert "|up-to:target" in scored["signature"][0]
    columns = {"verb": ["slice"] * 2, "object": ["onion"] * 2, "instrument": ["knife", "rumour"]}
    assert english.score(columns, method, up_to_target=True)[method or "fit"].n_unique() == 1


def test_a_word_that_no_one_knows_gets_no_verdict(english, row):
    for sentence in ("The chef sliced the *flurble*.", "The soup was *glorpish*."):
        assert (row(sentence)["fit"], row(sentence)["verdict"]) == (None, None)
        assert "neither the lexicon nor the encoder knows" in row(sentence)["note"]
    for sentence in ("The flurble sliced the *onion*.", "The flurble chef sliced the *onion*."):
        assert (row(sentence)["verdict"], row(sentence)["fit"] > 0) == (None, True)
        assert "knows 'flurble'" in row(sentence)["note"]
    assert row("Then Zoltana sliced the *onion*.")["verdict"] == "typical"
    with pytest.raises(verbfit.UnknownWordError, match="burglar"):
        english.fit("arrest", "Burglr", "patient")


def test_a_reason_that_names_a_part_is_true(english, row):
    scored = english.score(ROOT / "tests" / "cases" / "passages.csv")
    named = scored.filter(pl.col("reason").str.contains(" decides: "))
    assert named["reason"].str.starts_with("the context").n_unique() == 2
    for context, sentence, verdict, reason in named[
        "context", "sentence", "verdict", "reason"
    ].rows():
        part = reason.partition(" decides")[0].strip("'")
        less = (
            row(sentence)
            if part == "the context"
            else row(sentence.replace(f"{part} ", ""), context)
        )
        assert less["verdict"] != verdict
        assert reason.endswith(less["verdict"])
    assert not scored["reason"].str.contains("corpse|newborn").any()


def test_a_modifier_that_mends_an_event_is_named(row):
    scored = row("The toddler lifted the toy *truck*.")
    assert scored["reason"] == "'toy' decides: without it, this is impossible"


def test_being_on_topic_mends_no_violation(row):
    kitchen = "The bakery was hot, and the baker had been working at the oven since dawn."
    assert row("The baker drank the *recipe*.", kitchen)["verdict"] == "violation"


def test_a_score_does_not_depend_on_the_other_rows():
    rng = random.Random(0)
    words = "old toy red wet cat dog pie box".split()
    texts = [Text(f"The {rng.choice(words)} ate a {rng.choice(words)}.", 4, 7) for _ in range(24)]
    together = encoder._run(list(map(encoder.pieces_of, texts)))
    apart = [encoder._run([encoder.pieces_of(text)])[0] for text in texts[:6]]
    assert np.array_equal(together[:6], apart)


def test_a_text_that_the_encoder_cannot_hold_gets_a_note(row):
    scored = row("He ate the *pie*.", "He saw " + "7,9;" * 240 + ".")
    assert (scored["fit"], scored["note"]) == (None, "the text has over 512 pieces")
    assert encoder.pieces_of(Text.whole("a </s> <mask>")).ids.count(2) == 1


def test_explain_takes_a_sentence(english, row, run):
    context, sentence = "It was raining hard.", "The old woman opened the *umbrella*."
    why, scored = english.explain(sentence, context=context), row(sentence, context)
    assert (why.fit, why.verdict, why.reason) == (
        scored["fit"],
        scored["verdict"],
        scored["reason"],
    )
    effects = dict(why.words["word", "effect"].rows())
    assert effects.keys() == {"raining", "hard", "old", "woman", "opened"}
    without = row("The woman opened the *umbrella*.", context)["fit"]
    assert effects["old"] == pytest.approx(why.fit - without, abs=0.001)
    assert "RoBERTa" in why.methods
    assert any(reference.startswith("Liu") for reference in why.references)
    assert "without the context" in run("explain", sentence, "--context", context).out
    assert "quotation marks" in run("explain", "eat").err
    assert "Only vf3" in run("explain", sentence, "--method", "vf2").err


def test_the_ratings_follow_their_guide():
    paths = [
        path for name in ("train", "join", "test") for path in (ROOT / "ratings" / name).iterdir()
    ]
    assert [fault for path in paths for fault in check_ratings.check(path)[1]] == []
    trained = rated_frames.frames_in("train")
    kept_out = rated_frames.frames_in("join") + rated_frames.frames_in("test")
    assert len(trained) >= 10_000
    assert {frame.seed for frame in trained}.isdisjoint(frame.seed for frame in kept_out)


def test_the_encoder_is_small_enough():
    assert encoder.WEIGHTS.stat().st_size < 95_000_000
