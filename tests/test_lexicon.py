"""Reading an event lexicon, and giving it to a model."""

import random
import shutil

import pytest
from conftest import ROOT
from corpora import LEXICON, TINY, build, conllu, svo, write_lexicon
from hypothesis import given
from hypothesis import strategies as st

import verbfit
from verbfit.lexicon import stored
from verbfit.lexicon.entries import read_entries
from verbfit.store.folder import read_table

CORPUS = conllu(*(svo(*event) for event in TINY))


def rows(folder):
    return [table.rows() for table in read_entries(folder)]


def test_the_bundled_lexicon_is_the_text_in_the_repository(english):
    counts, (verbs, nouns) = english.counts, read_entries(ROOT / "lexicon")
    for name, text in ((stored.VERBS, verbs), (stored.NOUNS, nouns)):
        assert read_table(counts.folder, counts.manifest.lexicon[name]).equals(text)
    assert verbs["verb"].n_unique() == 4000
    assert len(nouns) > 10_000


def test_all_bundled_data_stay_within_60_mb():
    files = (ROOT / "src" / "verbfit" / "data").rglob("*")
    assert sum(path.stat().st_size for path in files if path.is_file()) <= 60_000_000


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
        for name, own in (("all.txt", lines[:3]), ("more.TXT", lines[3:])):
            text = "\r\n".join(own)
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
