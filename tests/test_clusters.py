"""What `evaluate` resamples does not depend on the shape of the table."""

import runpy

import numpy as np
import polars as pl
import pytest
from conftest import ROOT

from verbfit.evaluation import stats

FIGURES = ["value", "low", "high", "resampled"]
PAST = {"peel": "peeled", "eat": "ate", "wear": "wore", "pour": "poured", "buy": "bought"}
PAST |= {"wash": "washed", "sell": "sold", "paint": "painted", "kick": "kicked", "fix": "fixed"}
PAST |= {"steal": "stole", "clean": "cleaned"}
VERBS = list(PAST)
AGENTS = "chef girl boy farmer doctor teacher nurse sailor pilot lawyer waiter baker".split()
NOUNS = "apple shirt table bottle carrot jacket bicycle lamp basket window letter onion".split()


def study(rows):
    """From each row's item, and the places of its verb, agent and patient."""
    ratings, first, second = np.random.default_rng(0).normal(size=(3, len(rows)))
    table = pl.DataFrame(
        [(item, VERBS[verb], AGENTS[agent], NOUNS[noun]) for item, verb, agent, noun in rows],
        ["item", "verb", "agent", "patient"],
        orient="row",
    )
    return table.with_columns(rating=ratings, a=ratings + first, b=ratings + second)


def shapes(wide):
    past = pl.col("verb").replace_strict(PAST)
    sentence = pl.format("The {} {} the *{}*.", "agent", past, "patient")
    yield wide
    yield wide.with_columns(past).reverse()
    yield wide.rename({"patient": "noun"}).with_columns(role=pl.lit("patient"))
    yield wide.with_columns(sentence=sentence).drop("agent", "patient")
    yield wide.with_columns(sentence=sentence).drop("verb", "agent", "patient")


@pytest.mark.parametrize(
    ("rows", "resampled"),
    [
        ([(n // 3, n // 3, n // 3, n % 12) for n in range(24)], "8 verbs"),
        ([(n // 2, n // 4, n // 2, n % 12) for n in range(24)], "6 verbs"),
        ([(n // 2, n, n // 2, n // 2) for n in range(12)], "6 items"),
        ([(n // 2, n % 2, n // 2, n // 2) for n in range(24)], "12 items"),
        ([(n // 2, n // 4 * 2 + n % 2, n // 2, n // 2) for n in range(24)], "6 item groups"),
        ([(n // 6, n % 6, n // 6, n // 6) for n in range(42)], "6 verbs crossed with 7 items"),
    ],
)
def test_every_shape_gives_the_same_figures(english, rows, resampled):
    results = [
        english.evaluate(table, column=["a", "b"])[*FIGURES, "p_difference"].rows()
        for shape in shapes(study(rows))
        for table in (shape, shape.drop("item"), shape.with_columns(-pl.col("item")))
    ]
    assert results[0][0][3] == resampled
    assert all(result == results[0] for result in results)


def test_rated_sentences_are_resampled_by_item(english):
    log = pl.read_csv(ROOT / "tests" / "cases" / "statistics" / "sentence-ratings.csv")
    tables = log, log.drop("item"), ROOT / "tests" / "cases" / "statistics" / "word-ratings.csv"
    [result] = {english.evaluate(table, "vf2")[*FIGURES, "p_frequency"].row(0) for table in tables}
    assert result[3:] == ("6 verbs", pytest.approx(4 / 64, abs=0.005))
    assert "6 verbs were resampled" in english.methods(english.evaluate(log, "vf2")).paragraph


def test_pairs_that_share_a_verb_are_one_cluster(english):
    pairs = study([(n // 2, n // 4, n // 2, n % 12) for n in range(24)]).drop("rating")
    pairs = pairs.with_columns(condition=pl.Series(["good", "bad"] * 12))

    def resampled(table, **options):
        return english.evaluate(table, column="a", **options)["resampled"][0]

    assert resampled(pairs) == "6 verbs"
    assert resampled(pairs, cluster="item") == "12 'item' values"
    assert resampled(pairs.with_columns(verb=pl.lit("eat"))) == "12 items"
    assert resampled(pairs.drop("verb", "agent", "patient")) == "12 items"
    # One stray verb must not turn six clusters into twelve.
    stray = pairs.with_columns(pairs["verb"].clone().scatter(1, VERBS[1]))
    assert resampled(stray) == "6 verbs"


def test_few_verbs_are_not_made_up_for_by_many_rows(english):
    table = study([(n, n % 3, n // 3, n % 12) for n in range(36)])
    for shape in (table, table.drop("item")):
        assert english.evaluate(shape, column="a")["low", "resampled"].row(0) == (None, "3 verbs")


def test_with_no_words_the_items_are_resampled(english):
    table = study([(n // 3, 0, 0, 0) for n in range(24)])["item", "rating", "a"]
    assert english.evaluate(table, column="a")["resampled"][0] == "8 items"
    assert english.evaluate(table.drop("item"), column="a")["resampled"][0] == "24 rows"


def test_crossing_with_single_rows_changes_nothing():
    rng = np.random.default_rng(0)
    ratings, verbs, rows = rng.normal(size=40), np.arange(40) // 4, np.arange(40)
    a, b = (stats.Spearman(ratings + rng.normal(size=40), ratings) for _ in range(2))
    low, high = np.transpose([stats.bootstrap(a, verbs), stats.bootstrap(a, rows)])
    assert stats.crossed_bootstrap(a, verbs, rows) == pytest.approx((low.min(), high.max()))
    larger = max(stats.paired_test(a, b, verbs), stats.paired_test(a, b, rows))
    assert stats.crossed_test(a, b, verbs, rows) == pytest.approx(larger)


def test_crossed_intervals_cover_and_tests_keep_their_level(monkeypatch):
    monkeypatch.setattr(stats, "PERMUTATIONS", 499)
    simulation = runpy.run_path(str(ROOT / "scripts" / "simulate_intervals.py"))
    rows = np.arange(48)
    coverage, false_alarms = simulation["rates"](rows % 6, rows // 6, 100)
    assert coverage >= 0.9
    assert false_alarms <= 0.08
