"""Reading an event lexicon, and giving it to a model."""

import random
import shutil
from dataclasses import replace

import pytest
from conftest import ROOT
from corpora import LEXICON, TINY, build, conllu, svo, write_lexicon
from hypothesis import given
from hypothesis import strategies as st

import verbfit
from verbfit.lexicon import stored
from verbfit.lexicon.entries import read_entries, read_origin
from verbfit.store.folder import BUNDLED, read_table
from verbfit.store.manifest import write_manifest

CORPUS = conllu(*(svo(*event) for event in TINY))

#: Nouns that neither the corpus nor the encoder has.
NEW_NOUNS = """\
toy_truck|object|2|4|toddler sandbox playroom|roll
giant_teddy|object|6|3|child
blicket|tool|2|6
"""


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """The bundled counts, with an edited copy of the bundled lexicon."""
    folder = tmp_path_factory.mktemp("edited")
    lexicon = shutil.copytree(ROOT / "lexicon", folder / "lexicon")
    (lexicon / "nouns" / "new.txt").write_text(NEW_NOUNS)
    return verbfit.build(BUNDLED, folder / "model", lexicon=lexicon)


def methods_of(model):
    return model.methods(model.score({"verb": ["eat"], "object": ["fish"]})).paragraph


def rows(folder):
    return [table.rows() for table in read_entries(folder)]


def test_the_bundled_lexicon_is_the_text_in_the_repository(english):
    counts, (verbs, nouns) = english.counts, read_entries(ROOT / "lexicon")
    for name, text in ((stored.VERBS, verbs), (stored.NOUNS, nouns)):
        assert read_table(counts.folder, counts.manifest.lexicon[name]).equals(text)
    assert verbs["verb"].n_unique() == 4000
    assert len(nouns) > 10_000
    assert stored.stated_origin(counts.folder, counts.manifest) == read_origin(ROOT / "lexicon")
    assert "|lexicon:445462ec|" in english.fit("eat", "pizza", "patient").signature


@pytest.mark.parametrize(
    ("part", "line", "message"),
    [
        ("verbs", "sip|patient|drink|tea", "'drink' is no kind"),
        ("verbs", "sip|victim|food|tea", "'victim' is no role"),
        ("verbs", "sip|patient|food", "no typical nouns"),
        ("verbs", "sip|patient|food|tea|tea", "'tea' is in two lists"),
        ("verbs", "sip|patient|food|tea|size<3", "Count the bars"),
        ("verbs", "sip|patient|food|tea||||size<9", "is no limit"),
        ("verbs", "sip|patient|food|tea||||size<patient", "with itself"),
        ("verbs", "sip|agent|being|cat||||alone", "on a patient's line"),
        ("verbs", "Eat|object|food|tea", "also at .*all.txt, line 2"),
        ("verbs", "sip,patient,food,tea", "Count the bars"),
        ("nouns", "tea|liquid|9", "'9' is no size"),
        ("nouns", "tea|being", "'being' is no kind"),
    ],
)
def test_a_bad_line_is_named_before_anything_is_counted(tmp_path, part, line, message):
    folder = write_lexicon(tmp_path / "lexicon")
    (folder / part / "more.txt").write_text(f"# More\n\n{line}\n")
    with pytest.raises(verbfit.TableError, match=rf"more\.txt, line 3: .*{message}"):
        build(tmp_path, CORPUS, lexicon=folder)
    assert not (tmp_path / "model").exists()


@given(st.integers(0, 999), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.booleans())
def test_how_the_files_were_saved_does_not_matter(tmp_path_factory, seed, encoding, upper):
    clean, saved = (write_lexicon(tmp_path_factory.mktemp("lexicon")) for _ in range(2))
    for part, text in LEXICON.items():
        lines = [line.replace("|", " | ") + "||" * (seed % 2) for line in text.splitlines()]
        lines += ["", "|||", "# A comment"]
        random.Random(seed).shuffle(lines)
        for name, some in (("all.txt", lines[:3]), ("more.TXT", lines[3:])):
            text = "\r\n".join(some)
            (saved / part / name).write_bytes((text.upper() if upper else text).encode(encoding))
    assert rows(saved) == rows(clean)


def test_a_lexicon_makes_vf2_the_default_and_is_in_the_signature(tmp_path, tiny):
    assert "method:vf1" in tiny.fit("eat", "fish", "patient").signature
    with pytest.raises(verbfit.OptionError, match="--lexicon"):
        tiny.fit("eat", "fish", "patient", method="vf2")
    signatures = set()
    for name, more in (("a", ""), ("b", "cook|location|site|kitchen\n")):
        folder = write_lexicon(tmp_path / f"lexicon-{name}", verbs=more)
        model = build(tmp_path / name, CORPUS, lexicon=folder)
        shutil.rmtree(folder)
        signatures.add(verbfit.load(model.counts.folder).fit("eat", "fish", "patient").signature)
        assert model.counts.identity == tiny.counts.identity
    assert len(signatures) == 2
    assert all("method:vf2|lexicon:" in signature for signature in signatures)


def test_a_lexicon_in_another_language(tmp_path):
    events = [("katze", "fressen", "fisch"), ("hund", "fressen", "käse"), ("hund", "haben", "idee")]
    for part, text in (
        ("verbs", "fressen|agent|animal|katze hund\nfressen|patient|food|fisch käse"),
        ("nouns", "katze|animal|3|3\nhund|animal|3|3\nfisch|food\nkäse|food\nidee|information"),
    ):
        (tmp_path / part).mkdir()
        (tmp_path / part / "alle.txt").write_text(text, "utf-8")
    corpus = conllu(*(svo(*event) for event in events * 3))
    model = build(tmp_path, corpus, lexicon=tmp_path, language="de")
    good, bad = (model.fit("fressen", noun, "patient") for noun in ("käse", "idee"))
    assert good.verdict == "typical"
    assert good.p_violation < bad.p_violation
    assert "language model, gave" not in model.explain("fressen", "käse", "patient").methods


def test_the_lexicon_command_shows_a_verb_and_a_noun(run, english):
    shown = run("lexicon", "Hammered", "--format", "csv").out
    assert "hammer,patient,typical," in shown
    assert set(english.lexicon("hammer")["entry"]) >= {"agent", "patient", "noun"}
    assert english.lexicon("hot dogs").row(0)[:4] == ("hot dog", "noun", "kinds", "food")
    assert "nothing on 'flurble'" in run("lexicon", "flurble").err


@pytest.mark.parametrize(
    ("verb", "noun", "verdict", "reason"),
    [
        ("lift", "toy truck", "typical", "toddler and toy truck go together"),
        ("drink", "toy truck", "violation", "toy truck is an object"),
        ("lift", "giant teddy", "impossible", "giant teddy is too large"),
        ("lift", "blicket", "unlikely", "no usual"),
        ("comfort", "blicket", "violation", "blicket is a tool"),
    ],
)
def test_a_noun_with_only_an_entry_is_judged_by_it(edited, verb, noun, verdict, reason):
    fit = edited.fit(verb, noun, "patient", {"agent": "toddler"})
    assert fit.verdict == verdict
    assert reason in fit.reason
    assert fit.note.startswith(f"'{noun}' has no vector, so it is compared by way of like entries")


def test_such_a_noun_works_in_a_sentence_and_in_every_tool(edited):
    [row] = edited.score({"sentence": ["The toddler lifted the toy truck."]}).to_dicts()
    assert (row["verdict"], row["reason"]) == ("typical", "toddler and toy truck go together")
    assert "like entries: 'toy'," in row["note"]
    assert "fillers" not in row["note"]
    assert "set aside" not in row["note"]
    why = edited.explain("lift", "toy truck", "patient", {"agent": "toddler"})
    table = {"subject": ["toddler", "blicket"], "verb": ["lift"] * 2, "object": ["toy truck"] * 2}
    first, second = edited.score(table, details=True).to_dicts()
    assert first["fit_low"] < first["fit"] == why.fit < first["fit_high"]
    assert second["fit"] < first["fit"]


def test_a_new_noun_moves_no_other_score(edited, english):
    table = {"subject": ["toddler"] * 3, "verb": ["lift"] * 3, "object": ["toy", "truck", "knife"]}
    # The vectors are derived again, and their last digits may depend on the machine.
    before = english.score(table, "vf2")["vf2"].to_list()
    assert edited.score(table)["fit"].to_list() == pytest.approx(before, abs=1e-3)


def test_a_new_noun_without_the_encoder_or_without_any_like_entry(tmp_path):
    folder = write_lexicon(tmp_path / "lexicon", nouns="wug|animal|3|3\ndax|liquid\n")
    with (folder / "verbs" / "all.txt").open("a") as file:
        file.write("chase|prep:mit|any|cat\n")
    model = build(tmp_path, CORPUS, lexicon=folder, language="de")
    fit = model.fit("chase", "wug", "patient")
    assert fit.verdict in ("typical", "unlikely")
    assert "'wug' has no vector, so it is compared" in fit.note
    [row] = model.score({"verb": ["chase"], "role": ["prep:mit"], "noun": ["dax"]}).to_dicts()
    assert (row["fit"], row["note"]) == (None, "no vector for 'dax'")


def test_an_edited_copy_still_says_that_it_is_model_labelled(edited):
    assert not stored.is_bundled(edited.counts.manifest)
    assert (
        'It is not the lexicon that this release ships, and states its origin as: "Based on '
        "verbfit's English event lexicon, whose entries were labelled by a language model.\""
    ) in methods_of(edited)


def test_an_origin_is_quoted_and_passed_on_but_is_no_part_of_the_identity(tmp_path):
    folder = write_lexicon(tmp_path / "lexicon")
    silent = build(tmp_path / "silent", CORPUS, lexicon=folder)
    (folder / "origin.txt").write_text("# Who?\r\nWritten by\r\n Zoë {2025}\r\n", "utf-16")
    stated = build(tmp_path / "stated", CORPUS, lexicon=folder)
    passed_on = build(tmp_path / "passed", CORPUS, lexicon=stated.counts.folder)
    assert "does not state its origin." in methods_of(silent)
    for model in (stated, passed_on):
        assert 'states its origin as: "Written by Zoë {2025}".' in methods_of(model)
    signatures = {m.fit("eat", "fish", "patient").signature for m in (silent, stated, passed_on)}
    assert len(signatures) == 1
    (folder / "origin.txt").write_text("long " * 300)
    with pytest.raises(verbfit.TableError, match="origin.txt has over 1,000 characters"):
        build(tmp_path / "long", CORPUS, lexicon=folder)


def test_the_bundled_entries_are_model_labelled_in_a_model_that_has_no_origin(english, tmp_path):
    """Release 0.2.0 stored none."""
    folder, manifest = shutil.copytree(BUNDLED, tmp_path / "model"), english.counts.manifest
    tables = {name: entry for name, entry in manifest.lexicon.items() if name != stored.ORIGIN}
    write_manifest(folder, replace(manifest, lexicon=tables))
    assert methods_of(verbfit.load(folder)) == methods_of(english)
    assert "An event lexicon, labelled by a language model," in methods_of(english)
