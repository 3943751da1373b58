"""The recommended method, and the others that use an event's context."""

import math
from collections import Counter

import literal
import numpy as np
import pytest
from corpora import NOUNS, VERBS, arcs, build, conllu, svo
from scipy.stats import spearmanr

import verbfit
from verbfit._util import sparse, tiles
from verbfit._util.budget import Budget, Shelf
from verbfit.measures import expectations
from verbfit.measures.vf1.score import WEIGHTS
from verbfit.spaces import svd


class Literal:
    """The formulas of docs/fit.md, on the model's own vectors and animacy."""

    def __init__(self, model):
        found, words = model.resources.associations, model.counts.words["word"].to_list()
        self.vector = {word: found.space.vector(n).astype(float) for n, word in enumerate(words)}
        self.animacy = dict(zip(words, found.animacy, strict=True))
        self.frequency = dict(model.counts.words["word", "frequency"].rows())
        self.pos, self.arcs, self.links = (
            dict(model.counts.words["word", "pos"].rows()),
            arcs(model),
            Counter(),
        )
        for (head, _, dependent), count in self.arcs.items():
            if head != dependent and "<" not in head + dependent:
                self.links.update({(head, dependent): count, (dependent, head): count})
        self.sums = Counter()
        for (word, _), count in self.links.items():
            self.sums[word] += count

    def associates(self, word, pos):
        smoothed = sum(total**0.75 for total in self.sums.values())
        return {
            other: max(0, math.log(n * smoothed / self.sums[word] / self.sums[other] ** 0.75))
            * math.log(1 + n)
            for (own, other), n in self.links.items()
            if own == word and self.pos[other] == pos
        }

    def near(self, word, weights):
        terms = (w * math.exp(6 * self.vector[word] @ self.vector[o]) for o, w in weights.items())
        return math.log(sum(terms) / sum(weights.values()))

    def agreement(self, verb, role, noun):
        def share(fillers):
            return sum(n * self.animacy[d] for d, n in fillers), sum(n for _, n in fillers)

        animate, tokens = share(
            [(d, n) for (h, r, d), n in self.arcs.items() if (h, r) == (verb, role)]
        )
        usual = np.divide(*share([(d, n) for (_, r, d), n in self.arcs.items() if r == role]))
        slot = (animate + 2 * usual) / (tokens + 2)
        return slot * self.animacy[noun] + (1 - slot) * (1 - self.animacy[noun])

    def log_odds(self, verb, role, noun):
        fillers = {d: n for (h, r, d), n in self.arcs.items() if (h, r) == (verb, role)}
        verbs = {h: n for (h, r, d), n in self.arcs.items() if (r, d) == (role, noun)}
        signals = [
            self.near(noun, {word: n**0.5 for word, n in fillers.items()}),
            self.near(verb, {word: n**0.5 for word, n in verbs.items()}),
            self.near(verb, self.associates(noun, "verb")),
            math.log(self.agreement(verb, role, noun)),
            math.log(1 + 1e4 * fillers.get(noun, 0) / (self.frequency[verb] + 50)),
            math.log((sum(fillers.values()) + 1) / (self.frequency[verb] + 5)),
        ]
        return WEIGHTS.bias + np.dot(signals, WEIGHTS.signals)

    def vf1(self, agent, verb, patient):
        related = (
            sum(
                self.near(a, self.associates(b, "noun"))
                for a, b in [(agent, patient), (patient, agent)]
            )
            / 2
        )
        context = (
            WEIGHTS.context * (related - WEIGHTS.neutral) * self.agreement(verb, "patient", patient)
        )
        misfit = min(0, self.log_odds(verb, "agent", agent) - WEIGHTS.misfit)
        return 1 / (1 + math.exp(-self.log_odds(verb, "patient", patient) - context - misfit))


@pytest.fixture(autouse=True)
def _vf1_by_default(monkeypatch):
    monkeypatch.setattr("verbfit.measures.methods.has_lexicon", lambda _: False)


def test_vf1_equals_its_formula(small):
    slow = Literal(small)
    for agent, verb, patient in zip(NOUNS[::-3], VERBS, NOUNS[::3], strict=False):
        alone = 1 / (1 + math.exp(-slow.log_odds(verb, "patient", patient)))
        assert small.fit(verb, patient, "patient") == pytest.approx(alone, abs=1e-5)
        given = small.fit(verb, patient, "patient", {"agent": agent})
        assert given == pytest.approx(slow.vf1(agent, verb, patient), abs=1e-5)


def test_the_quick_svd_is_exact_at_full_rank(monkeypatch):
    monkeypatch.setattr(tiles, "_BAND", 3)
    matrix = sparse.unit_rows(sparse.csr_array(np.random.default_rng(0).random((6, 20))))
    shelf, blocks = Shelf(Budget(memory=800)), (matrix[:2], matrix[2:])
    tiled = tiles.Tiled([(tiles.cut(b, shelf), tiles.cut(b.T.tocsr(), shelf)) for b in blocks], 2)
    vectors = svd.reduce_quickly(tiled, 50)
    shelf.close()
    left, values, _ = np.linalg.svd(sparse.unit_rows(matrix).toarray(), full_matrices=False)
    assert vectors @ vectors.T == pytest.approx(left * values**0.5 @ left.T, abs=1e-3)


def test_the_other_arguments_matter(english):
    def fit(noun, **given):
        return english.fit("check", noun, "patient", given)

    assert fit("engine", agent="mechanic") > fit("engine")
    assert fit("spelling", agent="mechanic") < fit("spelling")
    assert (
        english.fit("eat", "bread", "patient", {"agent": "ceiling"})
        < english.fit("eat", "bread", "patient") - 0.1
    )


def test_scores_do_not_follow_the_verbs_frequency(english):
    verbs = english.counts.words.filter(pos="verb")[:2500:10]
    nouns = english.counts.words.filter(pos="noun")["word"][:2000:100]
    table = english.score(
        [{"verb": v, "object": n} for v in verbs["word"] for n in nouns], lemmas=True
    )
    assert table["fit"].is_between(0, 1).all()
    assert spearmanr(table["fit"], np.repeat(verbs["frequency"], len(nouns))).statistic < 0.3
    assert english.fit("braise", "pork", "patient") > english.fit("make", "pork", "patient") + 0.2


def test_backing_off_is_noted(english):
    assert "backed off to similar verbs" in english.fit("parboil", "kitchen", "location").note
    assert english.fit("parboil", "kitchen", "location") > english.fit(
        "parboil", "theorem", "location"
    )
    assert "'waterbottle' to 'bottle'" in english.fit("fill", "waterbottle", "patient").note
    assert (
        "backed off from the unknown 'blintzes'" in english.fit("eat", "blintzes", "patient").note
    )
    for word, options in [
        ("blintzes", {"method": "bl2010"}),
        ("blintzes", {"lemmas": True}),
        ("flurble", {}),
    ]:
        with pytest.raises(verbfit.UnknownWordError):
            english.fit("eat", word, "patient", **options)
    with pytest.raises(verbfit.NoScoreError, match="no prep:qua[l]+ fillers"):
        english.fit("eat", "bread", "prep:quall")


def test_it_needs_no_taxonomy(tmp_path):
    foods, tools = ["brot", "käse", "obst"], ["axt", "säge", "seil"]
    takes = {"essen": foods[:2], "kaufen": foods, "kochen": foods, "holen": tools, "nutzen": tools}
    model = build(
        tmp_path,
        conllu(*(svo("mann", v, n) for v, own in takes.items() for n in own * 9)),
        language="de",
    )
    assert model.fit("essen", "obst", "patient") > model.fit("essen", "axt", "patient") + 0.1


@pytest.mark.parametrize(("name", "floor"), [("warren2015:", 25), ("pylkkanen2007:", 63)])
def test_violations(english, name, floor):
    assert english.evaluate(name)["hits"][0] >= floor


def test_lenci2011_equals_its_formula(small):
    slow = literal.Plmi(small)
    for agent, verb, patient in zip(NOUNS, VERBS, NOUNS[5:], strict=False):
        by_verb, by_agent = (
            slow.slot((verb, "verb"), ["patient"]),
            slow.slot((agent, "noun"), ["coargument"]),
        )
        both = {noun: weight * by_agent.get(noun, 0) for noun, weight in by_verb.items()}
        best = sorted(filter(both.get, both), key=lambda noun: -both[noun])[:20]
        wanted = literal.cosine(slow.vectors[patient, "noun"], slow.mean(best))
        assert small.fit(
            verb, patient, "patient", {"agent": agent}, method="lenci2011"
        ) == pytest.approx(wanted)
    assert small.fit("eat", "fish", "agent", method="lenci2011") == small.fit(
        "eat", "fish", "agent", method="bl2010"
    )


def test_clusters_are_found():
    truth = np.arange(40) % 4
    points = np.eye(8)[truth] + np.random.default_rng(0).normal(0, 0.05, (40, 8))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    labels = expectations.clusters(points @ points.T)
    assert np.array_equal(labels[:, None] == labels, truth[:, None] == truth)


def test_greenberg2015_equals_its_formula(small):
    slow = literal.Plmi(small)
    fillers = sorted(
        slow.typical(("eat", "verb"), ["patient"]),
        key=lambda noun: small.counts.index("noun")[noun[0]],
    )
    labels = expectations.clusters(
        np.array(
            [[literal.cosine(slow.vectors[a], slow.vectors[b]) for a in fillers] for b in fillers]
        )
    )
    centres = [
        slow.mean([n for n, own in zip(fillers, labels, strict=True) if own == k])
        for k in set(labels)
    ]
    assert len(centres) > 1
    for noun in NOUNS[:8]:
        wanted = max(literal.cosine(slow.vectors[noun, "noun"], centre) for centre in centres)
        assert small.fit("eat", noun, "patient", method="greenberg2015") == pytest.approx(wanted)


def test_coercion(english):
    hidden = english.covert("began", "the article", {"agent": "journalist"}, top=1000)
    assert {"write", "read"} <= set(hidden["verb"][:4])
    assert hidden["probability"].sum() == pytest.approx(1)
    table = english.score(
        {"verb": ["begin", "astonish"], "object": ["beer"] * 2}, ["vf1", "coercion"]
    )
    coerced, violated = table["coercion"] - table["vf1"]
    assert coerced > 0.2 > 0.05 > violated >= 0
    assert table["note"][0] == "hidden verb: drink"


def test_a_blend_with_vectors(small, tmp_path):
    (tmp_path / "v").write_text(
        "".join(f"{noun} {n % 3} {n % 5} 1\n" for n, noun in enumerate(NOUNS[1:]))
    )
    table = small.score(
        {"verb": ["eat"] * 2, "object": NOUNS[:2]}, ["vf1", "blend"], vectors=tmp_path / "v"
    )
    assert (table["vf1"] == table["blend"]).to_list() == [True, False]
    with pytest.raises(verbfit.OptionError, match="--vectors or --lm"):
        small.fit("eat", "fish", "patient", method="blend")
    with pytest.raises(verbfit.OptionError, match="vf1 does not use --vectors"):
        small.fit("eat", "fish", "patient", vectors=tmp_path / "v")
