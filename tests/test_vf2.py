"""`vf2` against a literal version of its formulas, and on the events that people bring."""

import json
import math
import random
from functools import partial

import numpy as np
import polars as pl
import pytest
from conftest import ROOT
from corpora import TINY, build, conllu, svo, write_lexicon

import verbfit
from verbfit.lexicon.model import open_lexicon
from verbfit.measures.vf2 import cues as cue_files
from verbfit.measures.vf2 import score, slots
from verbfit.measures.vf2.cues import CUES, of_kinds, of_limits, of_lists, of_reversal
from verbfit.measures.vf2.declaration import EVENT_SUMS, Cue, Group, Sum
from verbfit.measures.vf2.formula import Formula
from verbfit.measures.vf2.weights import FILE, fitted
from verbfit.query.finding import find_words
from verbfit.reading.stimulus import Item
from verbfit.words.lemmatiser import Lemmatiser


@pytest.fixture(autouse=True)
def _by_default(monkeypatch):
    """`vf2` is the default here, as it is for a model with a lexicon of its own."""
    monkeypatch.setattr("verbfit.measures.methods.is_bundled", lambda _: False)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vf2")
    corpus = conllu(*(svo(*event) for event in TINY))
    return build(folder, corpus, lexicon=write_lexicon(folder / "lexicon"))


@pytest.fixture(scope="module")
def table(english):
    rng, words = random.Random(0), english.counts.words

    def draw(pos, among):
        return rng.choices([w for w in words.filter(pos=pos)["word"][:among] if len(w) > 3], k=300)

    return {"subject": draw("noun", 500), "verb": draw("verb", 600), "object": draw("noun", 3000)}


def assess(model, *items):
    resources = model.resources
    resolved = find_words(resources, Lemmatiser(resources.inflections), items, "lexicon")
    return score.assess(open_lexicon(resources), [words.event for words in resolved])


def event(subject, verb, obj):
    return Item(verb, "patient", obj, (("agent", subject),))


def sigmoid(x):
    return 1 / (1 + math.exp(-x))


def test_the_cues_of_a_lexicon_that_can_be_checked_on_paper(model):
    assessment = assess(model, event("mouse", "eat", "dog"), event("cat", "cook", "word"))
    # The places are: mouse, dog; cat, word.
    expected = {
        "listed unusual": [1, 0, 0, 0],
        "wrong kind": [0, 0, 1, 1],
        "past a limit": [0, 1, 0, 0],
        "far past a limit": [0, 0, 0, 0],
        # Of the possible patients of *eat* (fish, meat, mouse), two are animals.
        "kind in lists": [1, math.sqrt(2 / 3), 0, 0],
        "abstract for concrete": [0, 0, 0, 1],
        "animal agent": [1, 0, 1, 0],
        "partly wrong kind": [0, 0, 1, 1],
    }
    for name, values in expected.items():
        assert assessment.cues[CUES[name]].tolist() == pytest.approx(values), name
    assert assessment.scene[of_reversal.reverse_in_size].tolist() == [1, 0]


def test_nearness_is_a_soft_maximum_that_favours_the_first_nouns(model):
    nouns = open_lexicon(model.resources).nouns
    [cosines] = nouns.cosines(nouns.find("dog"), nouns.find("fish meat"))
    weights = [1, 8 / 9]
    total = sum(w * math.exp(6 * min(c, 0.8)) for w, c in zip(weights, cosines, strict=True))
    assessment = assess(model, Item("eat", "patient", "dog"))
    assert assessment.cues[of_lists.near_typical][0] == pytest.approx(
        math.log(total / sum(weights))
    )


def test_scores_and_verdicts_follow_from_the_cues(english, table):
    assessment, w = assess(english, *map(event, *table.values())), fitted()

    def total(which, cues, place):
        weights = w.by_sum[which]
        terms = [weights[cue] * (cues[cue][place] - w.usual[cue]) for cue in weights]
        return w.biases[which] + sum(term for term in terms if not math.isnan(term))

    for number in range(len(assessment.fit)):
        places, sound, possible = assessment.arguments.of(number), 1, 1
        if assessment.arguments.is_anyone[places].any():
            continue
        for place in places:
            first = Sum.WRONG_KIND if assessment.cues[of_kinds.wrong_kind][place] else Sum.VIOLATION
            sound *= 1 - sigmoid(total(first, assessment.cues, place))
            possible *= 1 - sigmoid(total(Sum.IMPOSSIBLE, assessment.cues, place))
        agent, patient = (total(Sum.TYPICAL, assessment.cues, place) for place in places)
        mean = (agent + patient) / 2
        whole = mean + w.shape["worst"] * (min(agent, patient) - mean)
        whole += total(Sum.SCENE, assessment.scene, number)
        graded = sigmoid(0.5 * (whole + 0.25 * (patient - mean)))
        graded *= sigmoid(12 * (sound * possible - 0.6))
        fit = sound * (possible * (0.2 + 0.8 * graded) + (1 - possible) * (0.05 + 0.1 * graded))
        assert assessment.fit[number] == pytest.approx(fit)
        assert assessment.chances[number, -1] == pytest.approx(1 - sound)
        passed = [chance < 0.5 for chance in (sound, sound * possible)]
        typical = sigmoid(whole + total(Sum.ORDINARY, assessment.scene, number))
        passed.append(sound * possible * typical < 0.5 or sound * possible < 0.75)
        assert assessment.verdicts[number] == sum(passed)


def test_the_declared_cues_and_their_signs_are_those_of_the_weights_file():
    sections = json.loads(FILE.read_text("utf-8"))
    assert set(sections["usual"]) == set(CUES), "Run scripts/fit_vf2.py."
    for which in Sum:
        weights = {name: weight for name, weight in sections[which].items() if name != "bias"}
        assert set(weights) == {name for name, cue in CUES.items() if which in cue.signs}
        for name, weight in weights.items():
            low, high = CUES[name].signs[which].value
            assert low <= weight <= high, name
            assert weight, f"{name} weighs nothing in {which}. Take it out of that sum."
    assert fitted().as_json() == FILE.read_text("utf-8")


def test_each_cue_has_its_own_name_and_wording_and_a_documented_group():
    modules = [module for name, module in vars(cue_files).items() if name.startswith("of_")]
    declared = [cue for module in modules for cue in vars(module).values() if isinstance(cue, Cue)]
    assert len(declared) == len(CUES) == len({cue.wording for cue in declared})
    assert [cue for cue in declared if not cue.signs] == [of_kinds.wrong_kind]
    assert all(set(cue.signs) <= EVENT_SUMS for cue in declared if cue.is_of_events)
    manual = (ROOT / "docs" / "verdicts.md").read_text("utf-8")
    assert all(f"| {group} |" in manual for group in Group)


def test_the_formula_is_the_same_on_pytorch_which_fits_it(english, table):
    torch = pytest.importorskip("torch")
    others = [Item("cut", "instrument", "knife", (("agent", "she"), ("patient", "bread")))]
    others.append(Item("eat", "patient", "soup"))
    ours = assess(english, *map(event, *table.values()), *others).formula
    sums = {which: torch.tensor(total, requires_grad=True) for which, total in ours.sums.items()}
    theirs = Formula(torch, ours.arguments, ours.cues, sums, ours.shape)
    assert theirs.fit.detach().numpy() == pytest.approx(ours.fit, abs=1e-12)
    assert theirs.chances.detach().numpy() == pytest.approx(ours.chances, abs=1e-12)
    (theirs.fit + theirs.chances[:, 0]).sum().backward()
    assert all(total.grad.isfinite().all() and total.grad.any() for total in sums.values())


@pytest.fixture(scope="module")
def fit_of(english):
    return partial(english.fit, method="vf2")


def test_explain_and_the_reason_use_a_cues_declared_words(english):
    why = english.explain("swallow", "door", "patient", {"agent": "boy"}, method="vf2")
    assert why.reason == "door is too large for the patient of swallow, beside boy"
    assert dict(why.signals.rows())[of_limits.past_a_limit.wording] == -2.539


def test_a_row_does_not_depend_on_the_others(english, fit_of, table):
    scored = english.score(table, "vf2")
    for row in scored.drop_nulls("vf2")[:40].to_dicts():
        alone = fit_of(row["verb"], row["object"], "patient", {"agent": row["subject"]})
        assert (alone, alone.verdict, alone.reason) == (row["vf2"], row["verdict"], row["reason"])


def test_a_fault_scores_below_any_sure_event_and_has_a_reason(english, table):
    scored = english.score(table, "vf2").drop_nulls("verdict")
    assert set(scored["verdict"]) == set(score.VERDICTS)
    faulty = scored.filter(pl.col("verdict").is_in(["impossible", "violation"]))
    assert faulty["vf2"].max() < 0.25 < scored.filter(verdict="typical")["vf2"].min()
    assert ((scored["p_violation"] > 0.5) == (scored["verdict"] == "violation")).all()
    assert scored["reason"].str.len_chars().min() > 10


def test_the_scene_has_no_say_in_a_violation(fit_of):
    near, far = (
        fit_of("drink", "scalpel", "patient", {"agent": who}) for who in ("surgeon", "banker")
    )
    assert near.p_violation == pytest.approx(far.p_violation, abs=0.01)
    assert near < fit_of("drink", "vinegar", "patient", {"agent": "surgeon"})


@pytest.mark.parametrize(
    ("verb", "noun", "role", "given", "verdict", "reason"),
    [
        ("water", "roses", "patient", {"agent": "gardener"}, "typical", "rose"),
        ("wear", "hat", "patient", {"agent": "accountant"}, "typical", "hat"),
        ("cut", "knife", "instrument", {}, "typical", "usual instrument"),
        ("swim", "pool", "location", {}, "typical", "usual location"),
        ("cut", "bread", "patient", {"agent": "knife"}, "typical", ""),
        ("pour", "gravel", "patient", {"agent": "barista"}, "unlikely", "gravel"),
        ("arrest", "sheriff", "patient", {"agent": "burglar"}, "unlikely", "swapped"),
        ("swallow", "chair", "patient", {"agent": "dentist"}, "impossible", "chair"),
        ("chop", "meat", "patient", {"instrument": "feather"}, "impossible", "feather"),
        ("chop", "meat", "patient", {"instrument": "sadness"}, "violation", "instrument"),
        ("comfort", "syringe", "patient", {"agent": "nurse"}, "violation", "syringe is a tool"),
        ("eat", "mouse", "patient", {"agent": "cheese"}, "violation", "as its agent"),
        ("sleep", "carpet", "patient", {}, "violation", "takes no patient"),
        ("lift", "piano", "patient", {"agent": "mouse"}, "impossible", "lift"),
        ("eat", "soup", "patient", {"agent": "she", "prep:at": "noon"}, "typical", "soup"),
        ("milk", "cow", "patient", {"agent": "farmer", "prep:before": "dawn"}, "typical", "cow"),
        ("listen", "music", "prep:to", {"agent": "she"}, "typical", ""),
    ],
)
def test_everyday_events(fit_of, verb, noun, role, given, verdict, reason):
    fit = fit_of(verb, noun, role, given)
    assert fit.verdict == verdict
    assert reason in fit.reason


@pytest.mark.parametrize(
    "words", ["student devour novel", "student read Dickens", "company hire engineer"]
)
def test_figurative_uses_are_no_violations(fit_of, words):
    subject, verb, obj = words.split()
    assert fit_of(verb, obj, "patient", {"agent": subject}).verdict in ("typical", "unlikely")


def test_a_compound_is_not_its_head(english, fit_of):
    assert english.explain("eat", "hot dogs", "patient").noun == "hot dog"
    assert fit_of("eat", "hot dog", "patient") > fit_of("eat", "dog", "patient")


def test_a_word_that_the_lexicon_lacks_gets_no_verdict(english):
    [row] = english.score(
        {"subject": ["flurble"], "verb": ["eat"], "object": ["soup"]}, "vf2"
    ).to_dicts()
    assert row["vf2"] > 0.5
    assert row["verdict"] is row["p_violation"] is row["reason"] is None
    assert "no verdict" in row["note"]


def test_all_nouns_of_a_slot_score_as_each_does_alone(english, fit_of):
    verb = english.counts.index("verb")["peel"]
    words, assessment = slots.all_nouns(open_lexicon(english.resources), verb, "patient")
    for place in range(0, 3000, 100):
        alone = fit_of("peel", english.counts.word(words[place]), "patient", lemmas=True)
        assert assessment.fit[place] == pytest.approx(alone, abs=1e-4)


@pytest.mark.parametrize("method", ["vf2", "vf3"])
def test_details_and_explain_agree_with_the_score(english, method):
    row = english.score(ROOT / "examples" / "stimuli.csv", method, details=True).row(2, named=True)
    given = {"agent": row["subject"]}
    why = english.explain(row["verb"], row["object"], "patient", given, method=method)
    assert (why.fit, why.verdict, why.reason) == (row[method], "violation", row["reason"])
    assert why.low <= why.fit <= why.high
    assert why.low < why.high
    ends = [row[f"{method}_low"], row[f"{method}_high"]]
    assert [why.low, why.high] == pytest.approx(ends, rel=1e-5)
    assert why.percentile == pytest.approx(row["percentile"], abs=2)
    assert why.signals["effect"].sum() < 0
    assert why.reason in str(why)
    assert "labelled by a language model" in why.methods


def test_the_summary_lists_a_verdict_that_contradicts_its_condition(english):
    table = {
        "condition": ["typical", "unlikely", "filler"],
        "verb": ["peel"] * 3,
        "object": ["potato", "opinion", "freedom"],
    }
    [row] = verbfit.summarise(english.score(table)).against.filter(condition="unlikely").to_dicts()
    assert "judged violation: peel needs" in row["against"]


def test_violations_against_unlikely_events_go_by_p_violation(english, table):
    conditions = random.Random(0).choices(["violation", "unlikely"], k=len(table["verb"]))
    scored = english.score(table | {"condition": conditions}).drop_nulls("verdict")
    bad, good = (scored.filter(condition=c)["p_violation"] for c in ("violation", "unlikely"))
    literal = np.mean([(a > b) + (a == b) / 2 for a in bad for b in good])
    assert english.evaluate(table | {"condition": conditions})["value"][0] == pytest.approx(literal)


def test_coercion_and_blend_build_on_it(english, tmp_path):
    (vectors := tmp_path / "v.txt").write_text("author 1 0\nreader 2 0\nnovel 0 1\nbook 0 2\n")
    table = {"subject": ["author"] * 2, "verb": ["begin", "astonish"], "object": ["novel"] * 2}
    scored = english.score(table, ["vf2", "vf2-coercion", "vf2-blend"], vectors=vectors)
    assert scored["vf2-coercion"][0] > scored["vf2"][0]
    assert scored["vf2-coercion"][1] < 0.25 > scored["vf2-blend"][1]


def test_published_scores_never_change(english):
    pinned = pl.read_csv(ROOT / "tests" / "pinned" / "vf2.csv")
    scored = english.score(pinned["subject", "verb", "object"], "vf2")
    assert scored["vf2"].to_list() == pytest.approx(pinned["fit"].to_list(), abs=1e-5)
    assert scored["verdict"].to_list() == pinned["verdict"].to_list()
