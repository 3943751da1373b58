"""The control variables, and the methods paragraph."""

import math

import numpy as np
import openpyxl
import pytest
from conftest import ROOT
from corpora import NOUNS
from scipy.stats import friedmanchisquare

import verbfit
from verbfit.measures.surprisal import WEIGHTS

STIMULI = ROOT / "examples" / "stimuli.csv"


def literal_chances(model, verb, role, other):
    """The formula of docs/controls.md, one noun at a time."""
    counts, space = model.counts, model.resources.associations.space
    number, slots = counts.index("noun"), model.resources.profile(role)
    verb, table = counts.index("verb")[verb], slots.counts.toarray()
    centre = sum(w * space.vector(noun) for noun, w in zip(*slots.fillers(verb), strict=True))
    mean = np.mean([counts.frequency[noun] for noun in number.values()])
    guess = {
        text: (table[:, noun].sum() + counts.frequency[noun] / mean) ** WEIGHTS.frequency
        * math.exp(WEIGHTS.slot * (space.vector(noun) @ centre) / np.linalg.norm(centre))
        for text, noun in number.items()
    }
    spare = WEIGHTS.discount * sum(table[verb, noun] > 0 for noun in number.values()) + 1
    weights = {
        text: (
            max(0, table[verb, noun] - WEIGHTS.discount) + spare * guess[text] / sum(guess.values())
        )
        * math.exp(WEIGHTS.context * (space.vector(noun) @ space.vector(number[other])))
        for text, noun in number.items()
    }
    return {text: weight / sum(weights.values()) for text, weight in weights.items()}


def test_surprisal_is_from_one_distribution(small):
    rows = {"subject": ["cook"] * len(NOUNS), "verb": ["cut"] * len(NOUNS), "object": NOUNS}
    table = small.score(rows, details=True, lemmas=True)
    chances, wanted = 2.0 ** -table["surprisal"], literal_chances(small, "cut", "patient", "cook")
    assert chances.sum() == pytest.approx(1, abs=1e-5)
    assert chances.to_list() == pytest.approx([wanted[noun] for noun in NOUNS], rel=1e-4)
    assert table["entropy"][0] == pytest.approx((chances * table["surprisal"]).sum(), rel=1e-4)
    assert set(table["likeliest"]) == {max(wanted, key=wanted.get)}

    space, number = small.resources.associations.space, small.counts.index
    words = number("noun")["cat"], number("verb")["cut"], number("noun")["cook"]
    cosines = space.cosines(np.array(words))[0, 1:]
    assert table["relatedness"][0] == pytest.approx(cosines.mean(), abs=2e-3)


def test_a_related_violation_is_told_from_an_unrelated_one(english):
    rows = {"subject": ["surgeon"] * 2, "verb": ["drink"] * 2, "object": ["scalpel", "tractor"]}
    table = english.score(rows, details=True)
    assert set(table["verdict"]) == {"violation"}
    assert table["relatedness"][0] > table["relatedness"][1]
    rank = english.explain("drink", "tractor", "patient")
    assert table["percentile"][1] == pytest.approx(100 - 100 * rank.rank / rank.nouns, abs=3)


def test_forms_have_their_own_frequency(english):
    import wordfreq

    table = english.score({"verb": ["ate", "eat"], "object": ["the peas", "pea"]}, details=True)
    wanted = [wordfreq.zipf_frequency(form, "en") for form in ("peas", "pea", "ate", "eat")]
    assert [*table["noun_form_zipf"], *table["verb_form_zipf"]] == wanted
    assert table["noun_zipf"].n_unique() == 1


@pytest.mark.parametrize(
    "text",
    [
        "Word\tFREQcount\neat\t900\nFish\t60\nfish\t40\n",
        "My list\n\nSpelling;LogFreq(Zipf)\neat;8,954243\nfish;8\n",
    ],
)
def test_a_list_of_frequencies(tiny, tmp_path, text):
    (path := tmp_path / "list.txt").write_text(text)
    table = tiny.score({"verb": ["eat"] * 2, "object": ["fish", "meat"]}, frequencies=path)
    assert table["noun_form_zipf"].to_list() == [pytest.approx(8), None]
    assert table["verb_form_zipf"][0] == pytest.approx(math.log10(9e8))
    assert "user's own list" in tiny.methods(table).paragraph


def test_the_summary_tests_each_control(english):
    table = english.score(STIMULI, details=True)
    controls = {row["variable"]: row for row in verbfit.summarise(table).controls.to_dicts()}
    groups = [own["surprisal"] for own in table.partition_by("condition")]
    assert controls["surprisal"]["p"] == pytest.approx(friedmanchisquare(*groups).pvalue)
    assert {"entropy", "relatedness", "noun_form_zipf"} <= controls.keys()


def test_methods_are_true_to_the_options(english):
    def methods(*args, **options):
        return english.methods(english.score(STIMULI, *args, **options))

    assert "An event lexicon, labelled by a language model" in methods().paragraph
    plain = methods("vf1", lemmas=True)
    assert "language model" not in plain.paragraph
    assert "taken as typed" in plain.paragraph
    assert [own[:6] for own in plain.references] == ["Baroni", "Erk, K", "Miller", "Zhang,"]
    for table in (
        english.fillers("eat", "patient"),
        english.selectivity("eat", "patient", measure="omission"),
        english.selectivity("eat", "patient", measure="sps"),
        english.evaluate("warren2015:"),
        english.covert("begin", "book"),
        english.lexicon("eat"),
    ):
        assert english.methods(table).paragraph.endswith(table["signature"][0])


def test_methods_go_with_the_output(run, tmp_path):
    run("score", STIMULI, "-o", tmp_path / "a.xlsx")
    assert "vf2" in openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[1]["A1"].value
    assert not run("score", tmp_path / "a.xlsx").failed
    command = "score", STIMULI, "-o", tmp_path / "b.csv", "--write-methods"
    run(*command)
    beside = tmp_path / "b.methods.txt"
    assert "Baroni, M." in beside.read_text("utf-8")
    beside.write_text("My own words.")
    assert "--force" in run(*command).err
    assert beside.read_text() == "My own words."
