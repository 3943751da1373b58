"""The sentences behind a count, and the uses of a verb that have no object."""

import gzip
import random

import pytest
from conftest import ROOT
from corpora import VERBS, build, conllu, random_sentences, svo
from scipy.stats import binomtest
from test_roles import CONSTRUCTIONS

import verbfit
from verbfit.corpus.read import sources
from verbfit.roles import is_argument

# A use, and whether its object is omitted; None if it is not counted at all.
USES = {
    "she/PRP/2/nsubj eat/VBD/0/root": True,
    "she/PRP/2/nsubj eat/VBD/0/root at/IN/4/case home/NN/2/obl": True,
    "we/PRP/2/nsubj want/VBD/0/root to/TO/4/mark eat/VB/2/xcomp": True,
    "she/PRP/2/nsubj eat/VBD/0/root fish/NN/2/obj": False,
    "she/PRP/2/nsubj eat/VBD/0/root it/PRP/2/obj": False,
    "she/PRP/2/nsubj eat/VBD/0/root what/WP/4/nsubj come/VBD/2/ccomp": False,
    "fish/NN/0/root she/PRP/3/nsubj eat/VBD/1/acl:relcl": False,
    "acid/NN/2/nsubj eat/VBD/0/root": None,
    "he/PRP/3/nsubj:pass be/VBD/3/aux:pass eat/VBN/0/root": None,
    "I/PRP/2/nsubj eat/VBD/0/root and/CC/4/cc like/VBD/2/conj fish/NN/4/obj": None,
}


def test_examples_find_every_count(small, monkeypatch):
    monkeypatch.setattr(sources, "SHARD_BYTES", 20_000)
    corpus, rng = small.counts.folder.parent / "corpus.conllu", random.Random(0)
    for role in ("agent", "patient", "recipient", "instrument", "location", "prep:on"):
        verb = "give" if role == "recipient" else rng.choice(VERBS)
        fillers = small.fillers(verb, role)
        noun, count = rng.choice(fillers["noun", "count"].rows())
        assert len(small.examples(verb, noun, role, corpus=corpus, top=None)) == count
        assert len(small.examples(verb, role=role, corpus=corpus, top=0)) == fillers["count"].sum()


@pytest.mark.parametrize("scheme", [0, 1])
def test_examples_of_every_construction(tmp_path, scheme):
    model = build(tmp_path, conllu(*(own[scheme] for own in CONSTRUCTIONS.values())))
    counts, corpus = model.counts, tmp_path / "corpus.conllu"
    for head, role, noun, count in counts.arcs.rows():
        if is_argument(role) and role != "recipient" and counts.is_a("noun")[noun]:
            words = counts.word(head), counts.word(noun), role
            assert len(model.examples(*words, corpus=corpus, top=0, lemmas=True)) == count


def test_an_example_has_its_marks_file_and_line(tiny, tmp_path, caplog):
    text = "# one\n" + conllu(
        svo("dog", "chase", "cat"), svo("cat", "eat", "fish") + " ././2/punct"
    )
    (path := tmp_path / "a.conllu.gz").write_bytes(gzip.compress(text.encode()))
    found = tiny.examples("ate", "fish", "patient", corpus=path)
    assert found["sentence", "file", "line"].rows() == [("cat *eat* *fish*.", str(path), 7)]
    assert "This corpus has 1, and the model counted 3" in caplog.text


def test_the_search_stops_when_it_has_enough(small, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(sources, "SHARD_BYTES", 20_000)
    monkeypatch.setattr(sources, "_SAMPLE_BYTES", 1000)
    (path := tmp_path / "a.conllu").write_bytes(
        conllu(*random_sentences(0, 900)).encode() + b"\xff"
    )
    assert len(small.examples("eat", role="patient", corpus=path, top=3)) == 3
    assert "cut short" not in caplog.text
    small.examples("eat", role="patient", corpus=path, top=0)
    assert "cut short" in caplog.text


def test_omission_on_paper(tmp_path):
    model = build(tmp_path, conllu(*list(USES) * 2))
    row = model.selectivity("eat", "patient", measure="omission").row(0, named=True)
    assert (row["count"], row["omission"]) == (14, pytest.approx(3 / 7))
    assert (row["low"], row["high"]) == pytest.approx(
        binomtest(6, 14).proportion_ci(method="wilson")
    )
    found = model.examples("eat", omitted=True, corpus=tmp_path / "corpus.conllu")["sentence"]
    assert found.to_list() == ["she *eat*", "she *eat* at home", "we want to *eat*"] * 2

    halves = [build(tmp_path / n, f"# {n}\n" + conllu(*USES, svo(n, "eat", n))) for n in "ab"]
    merged = verbfit.build([own.counts.folder for own in halves], tmp_path / "c", min_count=1)
    assert merged.selectivity("eat", "patient", measure="omission")["count"][0] == 14


def test_a_particle_that_was_parsed_as_a_preposition_hides_no_object(tmp_path):
    phrase = "she/PRP/2/nsubj {}/VBD/0/ROOT on/IN/2/prep {}/NN/3/pobj"
    uses = [phrase.format("put", "coat"), phrase.format("eat", "train")]
    uses += [f"she/PRP/2/nsubj {verb}/VBD/0/ROOT pie/NN/2/dobj" for verb in ("put", "eat")]
    table = build(tmp_path, conllu(*uses * 10)).selectivity(
        ["put", "eat"], "patient", measure="omission"
    )
    assert table["omission", "count"].rows() == [(0, 10), (0.5, 20)]


def test_omission_in_the_bundled_model(english):
    table = english.selectivity(["eat", "sing", "wear", "make"], "patient", measure="omission")
    assert (table["omission"] > 0.2).to_list() == [True, True, False, False]


def test_a_model_with_no_omissions_says_to_rebuild():
    with pytest.raises(verbfit.ModelError, match="Rebuild"):
        verbfit.load(ROOT / "tests/models/format-1").selectivity(
            None, "patient", measure="omission"
        )
