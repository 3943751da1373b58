import json
import math
import random

import literal
import numpy as np
import pytest
import xxhash
from corpora import NOUNS, VERBS, build, conllu, svo
from scipy.sparse import csr_array

from verbfit import OptionError
from verbfit.measures import density
from verbfit.measures.resnik import Divergence
from verbfit.measures.weights import WEIGHTS
from verbfit.spaces.base import DenseSpace

#: The last nouns have no vector and no class.
COVERED = NOUNS[:-4]
VECTORS = {
    noun: dict(enumerate(np.random.default_rng(n).normal(0.3, 1, 6)))
    for n, noun in enumerate(COVERED)
}
#: A diamond under `thing`, and a cycle above it.
PARENTS = {
    "a": "ab",
    "b": "ab",
    "c": "thing",
    "d": "c",
    "ab": "thing",
    "thing": "top",
    "top": "thing",
}
SENSES = {noun: random.Random(noun).sample("abcd", 1 + n % 2) for n, noun in enumerate(COVERED)}
CLASSES = {noun: {*own, *map(PARENTS.get, own), "thing", "top"} for noun, own in SENSES.items()}


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "glove.txt"
    path.write_text("".join(f"{w} {' '.join(map(str, v.values()))}\n" for w, v in VECTORS.items()))
    return path


@pytest.fixture(scope="module")
def taxonomy(tmp_path_factory):
    path = tmp_path_factory.mktemp("taxonomy") / "classes.csv"
    rows = [f"{noun},{class_}," for noun, own in SENSES.items() for class_ in own]
    path.write_text(
        "\n".join(["word,class,parent", *rows, *(f",{c},{p}" for c, p in PARENTS.items())])
    )
    return path


@pytest.fixture(scope="module")
def slots(small):
    return literal.slot_counts(small, "prep:with")


def weights(slots, verb, name):
    return {
        noun: literal.weight(slots, verb, noun, name) for noun in slots[verb] if noun in VECTORS
    }


def measured(model, measure, **options):
    return model.selectivity(VERBS, "prep:with", measure=measure, lemmas=True, **options)[
        measure
    ].to_list()


def test_sps_on_paper(tiny, tmp_path):
    # All objects: fish 4, meat 2, cat 2, mouse 2. Those of chase: cat 2, mouse 1.
    table = tiny.selectivity(["chase", "cook", "fly"], "patient", measure="sps-word")
    assert table["sps-word"][0] == pytest.approx(2 / 3 * math.log2(10 / 3) + math.log2(5 / 3) / 3)
    assert table["verb", "fillers", "count", "note"].rows() == [
        ("chase", 2, 3, "only 3 filler tokens: too thin to compare"),
        ("cook", 1, 1, "fewer than two fillers"),
        ("fly", None, None, "unknown verb 'fly'"),
    ]
    # Animals are all of chase's objects, and 4 in 10 of all.
    (tmp_path / "t.tsv").write_text(
        "Word\tClass\ncat\tanimal\nmouse\tanimal\nfish\tfood\nmeat\tfood\n"
    )
    table = tiny.selectivity("chase", "patient", measure="sps", taxonomy=tmp_path / "t.tsv")
    assert table["sps"][0] == pytest.approx(math.log2(10 / 4))


def test_sps_equals_its_formula(small, slots, taxonomy):
    wanted = [sum(literal.class_terms(slots, verb, CLASSES).values()) for verb in VERBS]
    assert measured(small, "sps", taxonomy=taxonomy) == pytest.approx(wanted)
    wanted = [sum(literal.class_terms(slots, v, {n: {n} for n in NOUNS}).values()) for v in VERBS]
    assert measured(small, "sps-word") == pytest.approx(wanted)


def test_resnik_equals_its_formula(small, slots, taxonomy):
    terms = literal.class_terms(slots, "cut", CLASSES)
    for noun in COVERED:
        wanted = max(terms.get(class_, 0) for class_ in CLASSES[noun]) / sum(terms.values())
        got = small.fit("cut", noun, "prep:with", method="resnik", taxonomy=taxonomy, lemmas=True)
        assert got == pytest.approx(wanted)


@pytest.mark.parametrize("weight", WEIGHTS)
def test_pisa_and_erk_equal_their_formulas(small, slots, vectors, weight):
    wanted = [literal.pisa(VECTORS, weights(slots, verb, weight)) for verb in VERBS]
    assert measured(small, "pisa", weight=weight, vectors=vectors) == pytest.approx(
        wanted, abs=1e-6
    )

    own = weights(slots, "cut", weight)
    plmi = {
        noun: vector for (noun, pos), vector in literal.Plmi(small).vectors.items() if pos == "noun"
    }
    everyone = {noun: literal.weight(slots, "cut", noun, weight) for noun in slots["cut"]}
    for source, space, fillers in ((vectors, VECTORS, own), (None, plmi, everyone)):
        total = sum(w * literal.cosine(space["soup"], space[noun]) for noun, w in fillers.items())
        got = small.fit("cut", "soup", "prep:with", method="erk2010", weight=weight, vectors=source)
        assert got == pytest.approx(total / sum(fillers.values()), abs=1e-6)


@pytest.mark.parametrize("weight", WEIGHTS[1:])
@pytest.mark.parametrize(("end", "sign"), [("top", -1), ("bottom", 1)])
def test_top_and_bottom(small, slots, vectors, weight, end, sign):
    wanted = []
    for own in (weights(slots, verb, weight) for verb in VERBS):
        ranked = sorted(
            (sign * round(w, 9), xxhash.xxh3_64_intdigest(n.encode()), n) for n, w in own.items()
        )
        wanted.append(literal.pisa(VECTORS, {noun: 1 for *_, noun in ranked[:4]}))
    assert measured(small, "pisa", weight=weight, vectors=vectors, **{end: 4}) == pytest.approx(
        wanted, abs=1e-6
    )


def test_density_equals_its_formula(small, slots, vectors):
    tokens = [
        [n for n, count in slots[verb].items() if n in VECTORS for _ in range(count)]
        for verb in VERBS
    ]
    wanted = [literal.density(VECTORS, own) if len(own) >= 10 else None for own in tokens]
    assert measured(small, "density", vectors=vectors) == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize("measure", ["density", "sps", "sps-word", "pisa"])
def test_a_value_does_not_depend_on_the_verbs_asked_about(small, measure):
    every = small.selectivity(None, "patient", measure=measure, lemmas=True)
    some = small.selectivity(["see", "eat"], "patient", measure=measure, lemmas=True)
    assert some.row(0) in every.rows()
    assert some.row(1) in every.rows()


def test_density_does_not_drift_and_its_interval_covers():
    """One verb, sampled at three sizes. Its usual objects are alike, and its long tail is not."""
    rng, size = np.random.default_rng(0), 2000
    vectors = rng.normal(size=(size, 30))
    vectors[:40] += 1
    space = DenseSpace("", DenseSpace.arrange(size, np.arange(size), vectors))
    taste = 1 / np.arange(2, size + 2) ** 1.1
    taste /= taste.sum()
    truth = np.linalg.norm(taste @ space.units(np.arange(size))) ** 2

    means = []
    for tokens in (20, 200, 2000):
        rows = []
        for sample in rng.multinomial(tokens, taste, 300).astype(float):
            seen = np.flatnonzero(sample)
            value, low, high = density.density(space, seen, sample[seen])
            sps = Divergence(csr_array([sample, np.full(size, 1000)]), None).strength(0)
            rows.append(
                (value, low <= truth <= high, density.pisa(space, seen, np.ones(len(seen))), sps)
            )
        means.append(np.mean(rows, axis=0))
    value, covered, pisa, sps = np.transpose(means)
    assert value == pytest.approx(truth, rel=0.05)
    assert covered == pytest.approx(0.95, abs=0.03)
    assert pisa[0] > 10 * pisa[2]
    assert sps[0] > 1.5 * sps[2]


def test_the_default_space_tells_narrow_from_wide(tmp_path):
    foods, tools = NOUNS[10:15], NOUNS[17:22]
    takes = {"eat": foods, "cook": foods, "drop": tools, "mend": tools, "see": foods + tools}
    model = build(
        tmp_path, conllu(*(svo("man", v, n) for v, nouns in takes.items() for n in nouns * 3))
    )
    for measure in ("density", "pisa"):
        narrow, wide = model.selectivity(["eat", "see"], "patient", measure=measure)[measure]
        assert narrow > wide + 0.2


def test_poor_coverage_is_reported(tiny, tmp_path):
    (tmp_path / "v.txt").write_text("fish 1 0\nmeat 1 1\n")
    [row] = tiny.selectivity(
        "eat", "patient", measure="pisa", vectors=tmp_path / "v.txt"
    ).to_dicts()
    assert row["pisa"] == pytest.approx(math.sqrt(0.5))
    assert "only 2 of 3 fillers are in the vectors" in row["note"]


def test_weights_of_zero_give_no_score(tmp_path):
    model = build(tmp_path, conllu(svo("cat", "eat", "fish"), svo("dog", "eat", "meat")))
    [row] = model.selectivity("eat", "patient", measure="pisa", weight="idf").to_dicts()
    assert (row["pisa"], row["note"]) == (None, "every filler has idf weight 0")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measure": "pisa", "top": 5}, "add --weight"),
        ({"measure": "pisa", "top": 5, "bottom": 5, "weight": "frq"}, "not both"),
        ({"weight": "frq"}, "--measure pisa"),
        ({"measure": "sps", "vectors": "svd"}, "uses no vectors"),
        ({"measure": "pisa", "weight": "tfidf"}, "Choose from: uni"),
    ],
)
def test_options_that_would_be_ignored_are_refused(tiny, options, message):
    with pytest.raises(OptionError, match=message):
        tiny.selectivity("eat", "patient", **options)


def test_the_inverse_question(tiny):
    verbs = tiny.fillers("fish", "patient", inverse=True)
    assert verbs["verb", "count"].rows() == [("eat", 3), ("cook", 1)]
    assert verbs["plmi"][0] == tiny.fillers("eat", "patient")["plmi"][0]


@pytest.mark.parametrize(
    "content", ["eat\r\n\r\n# more\r\nchased\r\n", "My list\nn;Verb\n1;eat\n2;chased\n"]
)
def test_verbs_from_a_file(run, tiny, tmp_path, content):
    (tmp_path / "verbs").write_text(content, encoding="utf-16")
    options = [
        "--role",
        "A1",
        "--measure",
        "sps",
        "--model",
        tiny.counts.folder,
        "--format",
        "json",
    ]
    rows = json.loads(run("selectivity", "--file", tmp_path / "verbs", *options).out)
    assert [(row["verb"], row["fillers"]) for row in rows] == [("eat", 3), ("chased", 2)]
