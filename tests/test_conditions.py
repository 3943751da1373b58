"""The tests of the control variables fit the design, and count each stimulus once."""

import itertools
import runpy

import numpy as np
import polars as pl
import pytest
from conftest import ROOT
from polars.testing import assert_frame_equal
from scipy import stats

import verbfit
from verbfit.workbench import controls

PAIRED = ROOT / "tests" / "cases" / "statistics" / "paired.csv"
SIMULATION = runpy.run_path(str(ROOT / "scripts" / "simulate_controls.py"))


def summarise(conditions, lengths, **more):
    table = pl.DataFrame(
        {"condition": list(conditions), "noun_length": lengths, **more},
    ).with_columns(fit=pl.col("noun_length") / 100, signature=pl.lit("method:vf1"))
    if "sentence" not in more:
        table = table.with_columns(sentence=pl.int_range(len(table)))
    return verbfit.summarise(table)


def result(*args, **more):
    return summarise(*args, **more).controls["p", "test"].row(0)


def test_a_constant_difference_within_pairs_is_found(english):
    scored = english.score(PAIRED, details=True)
    [length] = verbfit.summarise(scored).controls.filter(variable="noun_length").to_dicts()
    assert length["p"] < 0.001
    assert length["test"] == "paired: Wilcoxon"
    assert "Wilcoxon signed-rank test, paired by item" in english.methods(scored).paragraph
    assert "Kruskal-Wallis" in english.methods(scored.drop("item")).paragraph
    assert "Wilcoxon" not in english.methods(english.score(PAIRED)).paragraph


def test_the_methods_name_the_test_that_was_shown(run, tmp_path):
    pl.read_csv(PAIRED).rename({"item": "Set"}).write_csv(tmp_path / "a.csv")
    options = "--columns", "item=Set", "-o", tmp_path / "b.csv", "--write-methods"
    assert "paired: Wilcoxon" in run("score", tmp_path / "a.csv", "--details", *options).err
    assert "Wilcoxon" in (tmp_path / "b.methods.txt").read_text("utf-8")


def test_more_lists_give_the_same_figures(english):
    verbs = "peel hire pour wear arrest feed".split()
    three = english.suggest(verbs, "patient", lists=3)
    twelve = english.suggest(verbs, "patient", lists=12, keep=three)
    assert_frame_equal(verbfit.balance(three), verbfit.balance(twelve))
    few, many = (verbfit.summarise(english.score(lists, details=True)) for lists in (three, twelve))
    assert (few.repeats, many.repeats) == (0, 54)
    assert_frame_equal(few.summary, many.summary)
    assert_frame_equal(few.controls, many.controls)
    assert few.against["noun"].sort().equals(many.against["noun"].sort())


@pytest.mark.parametrize("item", ["kept", "dropped", "new for each participant"])
def test_a_log_gives_the_figures_of_its_stimuli(english, item):
    stimuli = english.score(PAIRED, "vf1", details=True)
    # Some stimuli were seen by more people than others.
    parts = [stimuli[: 40 - 6 * n].with_columns(subject=pl.lit(f"P{n}")) for n in range(4)]
    log = pl.concat(parts).sample(fraction=1, shuffle=True, seed=0)
    if item == "dropped":
        stimuli, log = stimuli.drop("item"), log.drop("item")
    elif item != "kept":
        log = log.with_columns(item=pl.col("subject") + pl.col("item"))
    for part in ("summary", "controls"):
        assert_frame_equal(*(getattr(verbfit.summarise(table), part) for table in (stimuli, log)))


@pytest.mark.parametrize("pairs", [7, 30])
def test_pairs_get_wilcoxons_test(pairs):
    lengths = np.random.default_rng(0).integers(3, 9, (pairs, 2))
    p, _ = result("ab" * pairs, lengths.ravel(), item=np.arange(2 * pairs) // 2)
    gaps = lengths[:, 0] - lengths[:, 1]
    assert p == pytest.approx(stats.wilcoxon(gaps[gaps != 0]).pvalue)


def test_each_design_gets_its_test():
    lengths = np.random.default_rng(0).integers(3, 9, (8, 3, 2))
    cells, items = lengths.mean(axis=2), np.arange(48) // 6
    assert result("aabbcc" * 8, lengths.ravel(), item=items) == (
        pytest.approx(stats.friedmanchisquare(*cells.T).pvalue),
        "paired: Friedman",
    )
    assert result("aabbcc" * 8, lengths.ravel(), item=np.arange(48) // 2) == (
        pytest.approx(stats.kruskal(*cells.T).pvalue),
        "independent: Kruskal-Wallis",
    )
    unpaired = pytest.approx(stats.kruskal(*lengths.swapaxes(0, 1).reshape(3, -1)).pvalue)
    for item in ({}, {"item": [1] * 48}, {"item": ["NA"] * 48}):
        assert result("aabbcc" * 8, lengths.ravel(), **item)[0] == unpaired
    missing = [None, None, *lengths.ravel().tolist()[2:]]
    assert result("aabbcc" * 8, missing, item=items)[1] == "partly paired: rank score"


def test_the_partly_paired_test_equals_a_literal_one():
    nan = np.nan
    cells = np.array(
        [[1, 4, 2], [3, 7, 7], [5, 6, nan], [nan, 9, 8], [2, nan, nan], [nan, nan, 0], [4, 8, 3]]
    )
    values = cells[~np.isnan(cells)]
    rank = dict(zip(values, stats.rankdata(values), strict=True))
    items = [{c: rank[v] for c, v in enumerate(row) if not np.isnan(v)} for row in cells]
    levels = [np.mean(list(item.values())) for item in items]
    squares = sum((r - m) ** 2 for i, m in zip(items, levels, strict=True) for r in i.values())
    within_variance = squares / (len(values) - len(items))
    shares = np.array([[(c in item) / len(item) for c in range(3)] for item in items])

    score, covariance = np.zeros(3), np.zeros((3, 3))
    for item, level, share in zip(items, levels, shares, strict=True):
        shuffles = np.zeros((len(orders := list(itertools.permutations(item.values()))), 3))
        shuffles[:, list(item)] = (np.array(orders) - level) / within_variance
        between = (share - shares.mean(axis=0)) * (level - np.mean(levels)) / np.var(levels, ddof=1)
        score += shuffles[0] + between
        covariance += shuffles.T @ shuffles / len(shuffles) + np.outer(between, between)
    statistic = score[:2] @ np.linalg.solve(covariance[:2, :2], score[:2])
    assert controls.compare_conditions(cells)[0] == pytest.approx(stats.chi2.sf(statistic, 2))


def test_partly_paired_differences_are_found_within_items_and_between():
    base = np.arange(20.0)
    pairs = np.column_stack([base, base + 1])
    pairs[0, 0] = np.nan
    assert controls.compare_conditions(pairs)[0] < 0.001
    with_fillers = np.full((40, 3), np.nan)
    with_fillers[:20, :2], with_fillers[20:, 2] = base[:, None], base + 20
    assert controls.compare_conditions(with_fillers)[0] < 0.001


@pytest.mark.parametrize("items", [["ab"] * 4, ["abc"] * 4, ["a", "b"] * 2, ["ab", "a", "b"]])
def test_no_difference_at_all_has_a_p_of_one(items):
    conditions, item = zip(*((c, n) for n, item in enumerate(items) for c in item), strict=True)
    assert result(conditions, [5] * len(item), item=item)[0] == 1


def test_the_summary_need_not_know_which_column_was_read(small):
    table = {"verb": ["eat"] * 2, "object": ["fish", "book"], "patient": ["wine", "rope"]}
    scored = small.score(table | {"condition": ["good", "bad"]}, columns={"patient": "object"})
    assert verbfit.summarise(scored).summary["rows"].to_list() == [1, 1]


def test_too_little_is_not_tested():
    design = summarise(["test", "p", "p"], [1, 2, 3])
    assert design.controls.row(0)[-2:] == (None, None)
    assert not design.methods


@pytest.mark.parametrize(
    "name", ["24 triplets, in a log of 10 participants", "12 pairs and 24 unpaired"]
)
def test_false_alarms_and_power(name):
    design, rejections = SIMULATION["DESIGNS"][name], SIMULATION["rejections"]
    assert 0.02 < rejections(design, 0, 40) < 0.08
    assert rejections(design, SIMULATION["SHIFT"], 10) > 0.35
