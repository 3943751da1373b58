import json
import math

import polars as pl
import pytest
from conftest import ROOT
from corpora import NOUNS

import verbfit


def test_details_on_paper(tiny):
    rows = {"verb": ["ate", "eat", "eat"], "object": ["the fish", "unicorn", "man"]}
    fish, unicorn, man = tiny.score(rows, details=True).to_dicts()
    # The corpus has 30 tokens: eat six times, and fish four, three of them as its object.
    assert (fish["pair_count"], fish["slot_count"], man["pair_count"]) == (3, 6, 0)
    assert fish["verb_zipf"] == pytest.approx(math.log10(6 / 30 * 1e9))
    assert fish["noun_zipf"] == pytest.approx(math.log10(4 / 30 * 1e9))
    assert (fish["verb_length"], fish["noun_length"]) == (3, 4)
    assert fish["fit_low"] < fish["fit"] < fish["fit_high"]
    assert [unicorn[name] for name in ("fit_low", "percentile", "noun_zipf", "pair_count")] == [
        None
    ] * 4
    assert "percentile" not in tiny.score(rows, "bl2010", details=True).columns


def test_the_percentile_is_among_all_nouns(small):
    table = small.score({"verb": ["cut"] * len(NOUNS), "object": NOUNS}, details=True, lemmas=True)
    wanted = (table["fit"].rank() - 1) * 100 / len(NOUNS)
    assert table["percentile"].to_list() == pytest.approx(wanted.to_list())


def test_thin_evidence_widens_the_interval(english):
    table = english.score(
        {"verb": ["eat", "parboil", "eat"], "object": ["food", "food", "John"]}, "vf1", details=True
    )
    odds = table.select((pl.col("vf1_low", "vf1_high") / (1 - pl.col("vf1_low", "vf1_high"))).log())
    common, rare, _ = odds["vf1_high"] - odds["vf1_low"]
    assert rare > 2 * common
    assert table["noun_zipf"][2] is None  # Not that of "person".


def scored(conditions, values, **more):
    columns = {"condition": conditions, **more, "fit": values, "signature": "verbfit:1|method:vf1"}
    return pl.DataFrame(columns)


def test_a_design_on_paper():
    table = scored(
        ["Violation", "typical"] * 3, [0.1, 0.9, 0.6, 0.5, 0.2, None], item=[1, 1, 2, 2, 3, 3]
    )
    design = verbfit.summarise(table)
    assert design.summary["condition", "rows", "scored", "mean"].rows() == [
        ("typical", 3, 2, pytest.approx(0.7)),
        ("violation", 3, 3, pytest.approx(0.3)),
    ]
    assert design.against["item", "against"].rows() == [
        (2, "not below this item's typical"),
        (2, "not above this item's violation"),
    ]
    assert verbfit.summarise(table, ["violation", "typical"]).against["item"].to_list() == [1, 1]
    assert verbfit.summarise(table.drop("condition")) is None
    with pytest.raises(verbfit.OptionError, match="each scored condition"):
        verbfit.summarise(table, ["typical"])


def test_with_no_items_rows_are_held_against_medians():
    design = verbfit.summarise(scored(["<b>$1$"] * 3 + ["y"] * 3, [0.1, 0.2, 0.85, 0.7, 0.8, 0.9]))
    assert design.against["fit", "against"].rows() == [(0.85, "not below the median of y")]
    assert "&lt;b&gt;$1$" in design.plot()


def test_details_from_the_command_line(run, tmp_path):
    command = "score", ROOT / "examples" / "stimuli.csv", "--details"
    assert "No row goes against" in run(*command, "--method", "vf2").err
    result = run(*command, "-o", tmp_path / "a.csv")
    assert "By condition" in result.err
    assert pl.read_csv(tmp_path / "a.csv")["percentile"][0] > 99
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_an_explanation_agrees_with_the_score(english, run):
    why = english.explain("checked", "engines", "patient", {"agent": "mechanic"}, method="vf1")
    assert why.fit == english.fit("check", "engine", "patient", {"agent": "mechanic"}, method="vf1")
    assert (
        why.pair_count == english.fillers("check", "patient").filter(noun="engine")["count"].item()
    )
    assert why.low < why.fit < why.high
    assert why.rank < why.nouns / 20
    assert why.fillers["filler"][0] == "engine"
    assert dict(why.signals.rows())["relatedness"] > 0
    assert why.signature in why.methods
    assert len(why.references) == 4
    rows = json.loads(
        run("explain", "arrest", "burglar", "--role", "patient", "--format", "json").out
    )
    assert {row["name"]: row["value"] for row in rows}["fit"] == pytest.approx(
        english.fit("arrest", "burglar", "patient")
    )
    assert "Did you mean" in run("explain", "arrest", "burglr", "--role", "patient").err
